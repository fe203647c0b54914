"""Checks the manual against the project's files, which are given as arguments.

A code block must be quoted from a source file, a relative link must lead somewhere, and a name
that starts with visc_ or VISC_ must exist.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

SUFFIXES = {
    "c": {".c", ".h"},
    "cpp": {".cpp", ".hpp"},
    "csharp": {".cs"},
    "python": {".py"},
    "rust": {".rs"},
}
BLOCK = re.compile(r"^ *```(\w*)\n(.*?)^ *```", re.MULTILINE | re.DOTALL)
GAP = re.compile(r"^(?:\.\.\.|/\* \.\.\. \*/|// \.\.\.|# \.\.\.)\n", re.MULTILINE)
LINK = re.compile(r"\]\((?!\w+:)([^)#\s]*)(?:#([^)\s]*))?\)")
NAME = re.compile(r"(?:\b|(?<=-D))(?:visc_[a-z0-9_]+|VISC_[A-Z0-9_]+)")


def bare_lines(text: str) -> str:
    return "".join(line.strip() + "\n" for line in text.splitlines() if line.strip())


def quotes(block: str, source: str) -> bool:
    source = "\n" + source
    start = 0
    for part in GAP.split(bare_lines(block)):
        start = source.find("\n" + part, start)
        if start < 0:
            return False
        start += len(part)
    return True


def anchors(page: str) -> set[str]:
    headings = re.findall(r"^#+ (.*)", page, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def faults(path: Path, texts: dict[Path, str], names: set[str]) -> Iterator[tuple[int, str]]:
    """Yields the offset and description of each fault in a page."""
    page = texts[path]
    for block in BLOCK.finditer(page):
        suffixes = SUFFIXES.get(block[1], set())
        sources = (bare_lines(text) for file, text in texts.items() if file.suffix in suffixes)
        if suffixes and not any(quotes(block[2], source) for source in sources):
            yield block.start(), f"no {block[1]} file holds this snippet"
    prose = BLOCK.sub(lambda block: " " * len(block[0]), page)
    for link in LINK.finditer(prose):
        target = path.parent / link[1] if link[1] else path
        if not target.exists():
            yield link.start(), f"{link[1]} does not exist"
        elif link[2] and target.suffix == ".md" and link[2] not in anchors(target.read_text("utf-8")):
            yield link.start(), f"{target.name} has no heading #{link[2]}"
    for name in NAME.finditer(page):
        is_prefix = name[0].endswith("_") and any(known.startswith(name[0]) for known in names)
        if name[0] not in names and not is_prefix:
            yield name.start(), f"no source file mentions {name[0]}"


def main() -> int:
    files = [Path(name) for name in sys.argv[1:]]
    texts = {file: file.read_text("utf-8", "replace") for file in files if file.is_file()}
    pages = [file for file in texts if file.suffix == ".md"]
    names = {name for file in texts if file not in pages for name in NAME.findall(f"{file}\n{texts[file]}")}
    count = 0
    for page in pages:
        for offset, fault in faults(page, texts, names):
            line = texts[page].count("\n", 0, offset) + 1
            print(f"{page}:{line}: {fault}")
            count += 1
    snippets = sum(block[1] in SUFFIXES for page in pages for block in BLOCK.finditer(texts[page]))
    print(f"{len(pages)} pages, {snippets} snippets, {count} faults")
    return 1 if count or not pages else 0


if __name__ == "__main__":
    sys.exit(main())
