"""Reads visc.h. A declaration of an unknown shape is an error, so nothing is left out unnoticed."""

import os
import re

from .model import Constant, Enum, Function, Header, Struct, Type, Variable

COMMENT = r"/\*(?:(?!\*/).)*\*/"
ITEM = re.compile(rf"\s*({COMMENT}|#[^\n]*|(?:{COMMENT}|[^;{{]|\{{(?:{COMMENT}|[^}}])*+\}})++;)", re.DOTALL)
VARIABLE = re.compile(r"(const )?(\w+)(\**) (\w+)(?:\[(\w+)\])?")


def comment_text(comment: str | None) -> str:
    return " ".join(re.sub(r"\n\s*\*", " ", (comment or "")[2:-2]).split())


def members(body: str, separator: str) -> list[tuple[str, str]]:
    """Each member's code, and the comment above or beside it."""
    pattern = rf"\s*({COMMENT})?\s*([^{separator}/]+){separator}?[ ]*({COMMENT})?"
    found = re.findall(pattern, body.strip(), re.DOTALL)
    return [(code.strip(), comment_text(beside or above)) for above, code, beside in found]


class Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        self.header = Header()
        self.last_alias = ("", "")  # with its comment, while an enum could still follow it

    def parse(self) -> Header:
        body = self.text.split('extern "C" {\n#endif')[1].rsplit("#ifdef __cplusplus", 1)[0].rstrip()
        position, doc = 0, ""
        while position < len(body):
            match = ITEM.match(body, position)
            if not match:
                raise ValueError(f"cannot read visc.h at: {body[position : position + 80]}")
            position, item = match.end(), match[1]
            if item.startswith("/*"):
                doc = "" if item.startswith("/* ----") else comment_text(item)
            else:
                self.declaration(item, doc)
                doc = ""
        return self.header

    def declaration(self, item: str, doc: str) -> None:
        line = " ".join(item.split())
        alias, self.last_alias = self.last_alias, ("", "")
        if match := re.fullmatch(rf"#define (\w+) (\d+)u? ?({COMMENT})?", line):
            self.header.constants.append(Constant(match[1], int(match[2]), "uint32_t", comment_text(match[3]) or doc))
        elif line.startswith("#define VISC_VERSION "):
            major, minor, patch = (self.number(f"VISC_VERSION_{part}") for part in ("MAJOR", "MINOR", "PATCH"))
            self.header.constants.append(Constant("VISC_VERSION", major * 10000 + minor * 100 + patch, "uint32_t"))
        elif match := re.fullmatch(r"typedef struct (\w+) \1;", line):
            self.header.handles.append(match[1])
        elif match := re.fullmatch(r"typedef (\w+) (\w+);", line):
            self.header.aliases[match[2]] = match[1]
            self.last_alias = (match[2], doc)
        elif match := re.fullmatch(r"enum \{(.*)\};", item, re.DOTALL):
            self.enum(match[1], alias[0], alias[1] or doc)
        elif match := re.fullmatch(r"typedef struct (\w+) \{(.*)\} \1;", item, re.DOTALL):
            fields = [self.variable(code, comment) for code, comment in members(match[2], ";")]
            self.header.structs[match[1]] = Struct(match[1], fields, doc)
        elif match := re.fullmatch(r"typedef (.+) \(\*(\w+)\)\((.*)\);", line):
            self.header.callbacks[match[2]] = self.function(match, doc)
        elif match := re.fullmatch(r"VISC_API (.+?) (\w+)\((.*)\);", line):
            self.header.functions[match[2]] = self.function(match, doc)
        else:
            raise ValueError(f"cannot read this declaration in visc.h: {line}")

    def number(self, word: str) -> int:
        return int(word) if word.isdigit() else {c.name: c.value for c in self.header.constants}[word]

    def variable(self, code: str, doc: str = "") -> Variable:
        match = VARIABLE.fullmatch(code.strip())
        if not match:
            raise ValueError(f"cannot read this field or parameter in visc.h: {code}")
        length = self.number(match[5]) if match[5] else 0
        return Variable(match[4], Type(match[2], bool(match[1]), len(match[3]), length), doc)

    def function(self, match: re.Match[str], doc: str) -> Function:
        parameters = [self.variable(code) for code in match[3].split(",") if code != "void"]
        return Function(match[2], self.variable(f"{match[1]} result").type, parameters, doc)

    def enum(self, body: str, alias: str, doc: str) -> None:
        entries = [(*code.split(" = "), comment) for code, comment in members(body, ",")]
        common = os.path.commonprefix([name for name, _, _ in entries if name != "VISC_OK"])
        prefixes = [common[: i + 1] for i, letter in enumerate(common) if letter == "_"]
        flags = next((prefix for prefix in prefixes if f"{prefix} bits" in self.text), None)
        kind = alias or ("uint32_t" if flags else "int32_t")
        constants = [Constant(name, int(value), kind, comment) for name, value, comment in entries]
        if alias:
            self.header.enums[alias] = Enum(alias, self.header.aliases[alias], prefixes[-1], False, constants, doc)
        elif flags:
            name = f"{flags.lower()}flags"
            field = re.search(rf"(\w+) \w+; +/\* {flags} bits", self.text)
            self.header.enums[name] = Enum(name, field[1] if field else kind, flags, True, constants, doc)
        else:
            self.header.constants += constants
