"""Meshes prepared for drawing into pictures."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager

import numpy as np
from numpy.typing import ArrayLike

from . import _arrays as arrays
from . import _raw as raw
from ._callbacks import Allocator, raw_allocator
from ._handle import Handle
from ._mesh import MeshData

_INSTANCE = np.dtype([("occluder", np.uintp), ("transform", np.float32, 16)], align=True)


class Occluder(Handle):
    """It never changes, so any threads may share it."""

    def __init__(self, mesh: MeshData, *, allocator: Allocator | None = None) -> None:
        memory = raw_allocator(allocator)
        super().__init__(raw.visc_occluder_create, raw.visc_occluder_destroy, mesh._raw, memory, keep=memory)


@contextmanager
def instances(occluders: Sequence[Occluder | None], transforms: ArrayLike | None) -> Iterator[tuple[int, int, int]]:
    """The pointer, count and stride of C instances, whose occluders stay open meanwhile."""
    records = np.zeros(len(occluders), _INSTANCE)
    if transforms is None:
        records["transform"] = np.eye(4).ravel()
    else:
        rows = arrays.matrices(transforms, "transforms").expect(len(occluders), "transforms")
        records["transform"] = rows.array.reshape(-1, 16)
    with ExitStack() as stack:
        if any(not isinstance(each, Occluder | None) for each in occluders):
            raise TypeError("occluders must be Occluder objects")
        addresses = {each: stack.enter_context(each._reading()) if each else 0 for each in set(occluders)}
        records["occluder"] = [addresses[each] for each in occluders]
        yield records.ctypes.data, len(records), _INSTANCE.itemsize


class OccluderSet(Handle):
    """Occluders that stay still, prepared together so that the seams between them do not leak.

    An occluder's place in the sequence is its member number, and None keeps a number unused.
    """

    def __init__(
        self,
        occluders: Sequence[Occluder | None],
        transforms: ArrayLike | None = None,
        *,
        allocator: Allocator | None = None,
    ) -> None:
        memory = raw_allocator(allocator)
        with instances(occluders, transforms) as placed:
            super().__init__(raw.visc_occluder_set_create, raw.visc_occluder_set_destroy, *placed, memory, keep=memory)
