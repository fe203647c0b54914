"""The view, meshes and allocator that the tests share."""

import ctypes

import numpy as np

import visc

WALL = np.array([[-5, -5, -10], [5, -5, -10], [5, 5, -10], [-5, 5, -10]], np.float32)
QUAD = np.array([[0, 1, 2], [0, 2, 3]], np.uint16)
BEHIND = ((-0.5, -0.5, -21), (0.5, 0.5, -20))
BESIDE = ((14.5, -0.5, -21), (15.5, 0.5, -20))


def translation(x, y, z):
    matrix = np.eye(4, dtype=np.float32)
    matrix[:3, 3] = x, y, z
    return matrix


def view_from(x):
    """From (x, 0, 0) down -Z, with a 90 degree field of view."""
    projection = [[0.5625, 0, 0, 0], [0, 1, 0, 0], [0, 0, -1.0001, -0.10001], [0, 0, -1, 0]]
    return visc.View(flags=visc.ViewFlags.DIRECT3D, view=translation(-x, 0, 0), projection=projection)


def hills():
    """512 triangles of rolling ground over x and y in [-1, 1]."""
    x, y = np.meshgrid(np.linspace(-1, 1, 17), np.linspace(-1, 1, 17))
    positions = np.stack([x, y, 0.1 * np.sin(3 * x) * np.cos(2 * y)], axis=-1).reshape(-1, 3)
    corners = np.arange(17 * 17).reshape(17, 17)[:-1, :-1].reshape(-1, 1)
    return positions, (corners + np.array([0, 1, 18, 0, 18, 17])).reshape(-1, 3)


class CountingAllocator:
    def __init__(self):
        self.blocks, self.refuses = {}, False

    def allocate(self, size, alignment):
        if self.refuses:
            raise MemoryError
        block = ctypes.create_string_buffer(size + alignment)
        address = -(-ctypes.addressof(block) // alignment) * alignment
        self.blocks[address] = block
        return address

    def release(self, address, size, alignment):
        del self.blocks[address]
