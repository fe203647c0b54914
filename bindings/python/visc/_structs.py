"""Fills in C structs."""

import ctypes as c
import operator
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

S = TypeVar("S", bound=c.Structure)


def fitting(kind: Any, value: int, name: str) -> int:
    """ctypes wraps a number that is out of range, which would turn -1 into four billion."""
    number = operator.index(value)
    if kind(number).value != number:
        raise OverflowError(f"{name} is {number}, which does not fit {kind.__name__}")
    return number


def _filled(array: Any, values: Sequence[float], name: str) -> Any:
    """A vector needs all its numbers; an array with one for each level may stop early."""
    if len(values) > array._length_ or len(values) < array._length_ == 3:
        raise ValueError(f"{name} has {len(values)} numbers, where there is room for {array._length_}")
    return array(*values)


def build(struct: type[S], /, **fields: Any) -> S:
    """The struct with its `size` set. Fields that are not given are zero."""
    kinds: dict[str, Any] = {field[0]: field[1] for field in struct._fields_}
    if "size" in kinds:
        fields["size"] = c.sizeof(struct)
    for name, value in fields.items():
        kind = kinds[name]
        if issubclass(kind, c.Array):
            fields[name] = _filled(kind, value, name)
        elif kind in (c.c_int32, c.c_uint32, c.c_uint64):
            fields[name] = fitting(kind, value, name)
    return struct(**fields)


def initialised(struct: type[S], init: Callable[..., None]) -> S:
    value = struct()
    init(c.byref(value), c.sizeof(struct))
    return value
