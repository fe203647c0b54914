"""Loads the shared library. ctypes releases the GIL for the length of every call into it."""

import ctypes
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

_SUFFIX = {"win32": ".dll", "darwin": ".dylib"}.get(sys.platform, ".so")
_PATH = os.environ.get("VISC_LIBRARY") or str(Path(__file__).with_name(f"libvisc{_SUFFIX}"))

try:
    _library = ctypes.CDLL(_PATH)
except OSError as error:
    raise ImportError(f"cannot load {_PATH}: install visc with pip, or set VISC_LIBRARY to a built library") from error


def declare(name: str, result: Any, *parameters: Any) -> Callable[..., Any]:
    function = getattr(_library, name)
    function.restype, function.argtypes = result, parameters
    return function  # type: ignore[no-any-return]
