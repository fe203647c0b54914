import copy
import gc
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import visc
from support import BEHIND, QUAD, WALL, CountingAllocator, view_from


def test_a_set_outlives_its_occluders():
    with visc.Occluder(visc.MeshData(WALL, QUAD)) as wall:
        still = visc.OccluderSet([None, wall])
    picture = visc.Picture(64, 32, kernel=visc.Kernel.PORTABLE)
    picture.begin(view_from(0))
    picture.draw_set(still, [1])
    assert picture.info == visc.PictureInfo(width=64, height=32, kernel=visc.Kernel.PORTABLE)
    assert 10 <= picture.depths()[16, 32] < 10.2 and np.isinf(picture.depths()[0, 0])
    assert picture.rgba()[16, 32, 2] > 0
    with pytest.raises(visc.StateError, match="closed"):
        picture.draw([wall])
    with pytest.raises(TypeError):
        copy.copy(picture)


def test_errors_name_their_cause():
    with pytest.raises(ValueError, match=r"77.*VISC_ERROR_INDEX") as caught:
        visc.Occluder(visc.MeshData(WALL, [0, 1, 77]))
    assert caught.value.status is visc.Status.INDEX


def test_collection_releases_every_block():
    allocator = CountingAllocator()
    wall = visc.Occluder(visc.MeshData(WALL, QUAD), allocator=allocator)
    handles = [wall, visc.OccluderSet([wall], allocator=allocator), visc.Picture(allocator=allocator)]
    with visc.Scene(allocator=allocator) as scene:
        handles.append(visc.Camera(scene))
    assert allocator.blocks
    allocator.refuses = True
    with pytest.raises(MemoryError):
        visc.Picture(allocator=allocator)
    del wall, handles, scene
    gc.collect()
    assert not allocator.blocks


def test_an_edit_during_a_cull_is_refused():
    entered, resume = threading.Event(), threading.Event()

    class Pausing(CountingAllocator):
        def allocate(self, size, alignment):
            if threading.current_thread() is not threading.main_thread():
                entered.set()
                resume.wait(60)
            return super().allocate(size, alignment)

    scene = visc.Scene(allocator=Pausing())
    camera = visc.Camera(scene)
    ids = scene.add_objects([visc.Object(box=visc.Box(*BEHIND))] * 100)
    with ThreadPoolExecutor(1) as pool:
        frame = pool.submit(camera.cull, view_from(0))
        try:
            assert entered.wait(60)
            for breach in (lambda: scene.remove_objects(ids), scene.close, camera.close, camera.stats):
                with pytest.raises(visc.StateError, match="another call"):
                    breach()
        finally:
            resume.set()
    assert len(frame.result().draws) == 100


def test_calls_release_the_gil():
    """With thread switches off, the other thread can run only while a call has let go of the GIL."""
    picture, calling, seen, go = visc.Picture(), [True], [], threading.Event()
    picture.begin(view_from(0))
    boxes, visible = np.array([BEHIND] * 5000, np.float32), np.empty(5000, bool)
    other = threading.Thread(target=lambda: go.wait() and seen.append(calling[0]))
    other.start()
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        go.set()
        for _ in range(50000):
            if seen:
                break
            picture.test(boxes, out=visible)
        calling[0] = False
    finally:
        sys.setswitchinterval(interval)
    other.join()
    assert seen == [True]
