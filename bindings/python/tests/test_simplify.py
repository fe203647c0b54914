from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import visc
from support import CountingAllocator, hills


def test_a_level_keeps_locked_vertices_and_compacts():
    positions, indices = hills()
    allocator = CountingAllocator()
    options = visc.SimplifyOptions(locks=np.arange(len(positions)) == 100, materials=[0] * 512, allocator=allocator)
    targets = [0.25, visc.Target(triangles=50, max_error=1e-6)]
    quarter, limited = visc.simplify_levels(visc.MeshData(positions, indices), targets, options)
    assert 115 <= len(quarter.indices) == len(quarter.sources) <= 128 and 100 in quarter.indices
    assert (quarter.miss, limited.miss) == (visc.Miss.NONE, visc.Miss.ERROR_LIMIT)
    assert not allocator.blocks

    renumbered, kept = visc.compact(quarter.indices, len(positions))
    assert np.array_equal(kept[renumbered], quarter.indices) and len(kept) == renumbered.max() + 1


def test_each_task_of_a_batch_has_its_own_result():
    good, no_area = visc.MeshData(*hills()), visc.MeshData(np.zeros((3, 3)))
    tasks = [visc.SimplifyTask(mesh, [0.5]) for mesh in (good, no_area, good)]
    with ThreadPoolExecutor(1) as pool:
        first, failure, last = visc.simplify_batch(tasks, jobs=visc.Jobs(pool, 2))
    assert failure.status is visc.Status.EMPTY
    for (level,) in (first, last):
        assert np.array_equal(level.indices, visc.simplify(good, 0.5).indices)

    with pytest.raises(RuntimeError, match="after shutdown"):
        visc.simplify_batch(tasks, jobs=visc.Jobs(pool, 2))
