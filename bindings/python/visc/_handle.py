"""Owns a C handle, and turns breaches of the threading rules into exceptions."""

import ctypes as c
import threading
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NoReturn, Self

from ._errors import StateError, call
from ._types import Status


def _destroy(destroy: Callable[[int], None], address: int, *_kept_until_now: object) -> None:
    destroy(address)


class Handle:
    """Freed by `close`, at the end of a `with` block, or when it is collected."""

    def __init__(
        self, create: Callable[..., int], destroy: Callable[[int], None], *arguments: Any, keep: object = None
    ) -> None:
        address = c.c_void_p()
        call(create, *arguments, c.byref(address))
        assert address.value is not None
        self._address, self._kept = address.value, keep
        self._finalizer = weakref.finalize(self, _destroy, destroy, address.value, keep)
        # At exit, a daemon thread may still be in a call.
        self._finalizer.atexit = False  # type: ignore[misc, unused-ignore]
        self._lock = threading.Lock()
        self._readers, self._is_written = 0, False

    def close(self) -> None:
        with self._lock:
            if self._finalizer.alive:
                self._require(is_free=not self._readers and not self._is_written)
                self._finalizer()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __reduce__(self) -> NoReturn:
        raise TypeError(f"a {type(self).__name__} cannot be copied or pickled")

    def _require(self, *, is_free: bool) -> None:
        if not self._finalizer.alive:
            raise StateError(Status.STATE, f"the {type(self).__name__} is closed")
        if not is_free:
            raise StateError(Status.STATE, f"another call is using the {type(self).__name__}")

    @contextmanager
    def _reading(self) -> Iterator[int]:
        with self._lock:
            self._require(is_free=not self._is_written)
            self._readers += 1
        try:
            yield self._address
        finally:
            with self._lock:
                self._readers -= 1

    @contextmanager
    def _writing(self) -> Iterator[int]:
        with self._lock:
            self._require(is_free=not self._readers and not self._is_written)
            self._is_written = True
        try:
            yield self._address
        finally:
            self._is_written = False

    def _read(self, function: Callable[..., int], *arguments: Any) -> None:
        with self._reading() as address:
            call(function, address, *arguments)

    def _write(self, function: Callable[..., int], *arguments: Any) -> None:
        with self._writing() as address:
            call(function, address, *arguments)
