"""Formatting that the writers share. No formatter runs on their output, so it is wrapped here."""

import textwrap

WIDTH = 120


def comment(prefix: str, text: str) -> list[str]:
    return textwrap.wrap(text, WIDTH, initial_indent=prefix, subsequent_indent=prefix)


def call(opening: str, arguments: list[str], closing: str) -> list[str]:
    """One line if it fits, or else a line for each argument."""
    line = opening + ", ".join(arguments) + closing
    if len(line) <= WIDTH:
        return [line]
    indent = opening[: len(opening) - len(opening.lstrip())]
    return [opening, ",\n".join(f"{indent}    {argument}" for argument in arguments), indent + closing]


def join(lines: list[str]) -> str:
    return "\n".join(lines).rstrip() + "\n"
