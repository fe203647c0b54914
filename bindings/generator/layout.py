"""Asks the C compiler for every struct's layout. Each binding's tests compare their own with it."""

import os
import subprocess
import tempfile
from pathlib import Path

from .model import NOTICE, Header

Layout = dict[str, tuple[int, int]]  # "struct" or "struct.field" to offset and size


def measure(header: Header, include: Path) -> Layout:
    lines = []
    for name, struct in header.structs.items():
        lines.append(f'printf("{name} 0 %zu\\n", sizeof({name}));')
        for field in struct.fields:
            offset, size = f"offsetof({name}, {field.name})", f"sizeof((({name}*)0)->{field.name})"
            lines.append(f'printf("{name}.{field.name} %zu %zu\\n", {offset}, {size});')
    source = '#include <stdio.h>\n#include "visc.h"\nint main(void) {\n' + "\n".join(lines) + "\n}\n"
    with tempfile.TemporaryDirectory() as folder:
        probe = Path(folder) / "probe"
        compiler = [os.environ.get("CC", "cc"), f"-I{include}", "-x", "c", "-", "-o", str(probe)]
        subprocess.run(compiler, input=source, text=True, check=True)
        rows = subprocess.run([probe], text=True, check=True, capture_output=True).stdout.splitlines()
    return {name: (int(offset), int(size)) for name, offset, size in map(str.split, rows)}


def table(layout: Layout) -> str:
    rows = [f"{name} {offset} {size}\n" for name, (offset, size) in layout.items()]
    return f"# {NOTICE}\n# Offsets and sizes on a 64-bit target, from the C compiler.\n" + "".join(rows)
