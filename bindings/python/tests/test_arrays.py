import tracemalloc

import numpy as np
import pytest

import visc
from support import BEHIND, BESIDE, QUAD, WALL, translation, view_from
from visc import _arrays


@pytest.fixture
def picture():
    picture = visc.Picture()
    picture.begin(view_from(0))
    picture.draw([visc.Occluder(visc.MeshData(WALL, QUAD))])
    return picture


def test_fields_of_records_are_read_in_place(picture):
    records = np.zeros(20000, [("tag", "u1"), ("box", "f4", (2, 3)), ("transform", "f4", 16)])
    records["box"], records["transform"] = BESIDE, np.eye(4).ravel()
    records["transform"][::2, 12] = -15
    visible = np.empty(len(records), bool)
    tracemalloc.start()
    picture.test(records["box"], records["transform"], out=visible)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20000
    assert visible.tolist() == [False, True] * 10000


@pytest.mark.parametrize(
    ("arrange", "expected"),
    [
        (lambda boxes: boxes[::-1], [True, False]),
        (lambda boxes: np.broadcast_to(boxes[0], (3, 2, 3)), [False] * 3),
        (np.asfortranarray, [False, True]),
        (lambda boxes: boxes.astype(">f4"), [False, True]),
        (lambda boxes: boxes.reshape(2, 6).tolist(), [False, True]),
        (lambda _: [], []),
    ],
)
def test_any_layout_means_the_same(picture, arrange, expected):
    assert picture.test(arrange(np.array([BEHIND, BESIDE], np.float32))).tolist() == expected


def test_matrices_are_indexed_by_row_and_column(picture):
    moved = translation(-15, 0, 0)
    for transforms in ([moved], [moved.ravel("F")], np.ascontiguousarray([moved.T]).transpose(0, 2, 1)):
        assert picture.test([BESIDE], transforms).tolist() == [False]


def test_boxes_of_doubles_are_rounded_outward():
    exact = np.sort(np.random.default_rng(1).normal(size=(100, 2, 3)), axis=1)
    rounded = _arrays.boxes(exact).array
    assert (rounded[:, 0] <= exact[:, 0]).all() and (rounded[:, 1] >= exact[:, 1]).all()
    assert np.allclose(rounded, exact)


@pytest.mark.parametrize(
    ("make", "kind", "cause"),
    [
        (lambda: visc.MeshData(WALL[:, :2]), ValueError, "positions has shape"),
        (lambda: visc.MeshData(WALL), ValueError, "whole triangles"),
        (lambda: visc.MeshData(WALL, QUAD, normals=WALL[:3]), ValueError, "normals has 3"),
        (lambda: visc.MeshData(WALL, [0, 1, 2**32 + 2]), OverflowError, "indices"),
        (lambda: visc.MeshData(WALL, [0, 1, 2.5]), TypeError, "indices"),
        (lambda: visc.Picture(2**32 + 64), OverflowError, "width"),
        (lambda: visc.Scene().get_object(-1), OverflowError, "id"),
        (lambda: visc.OccluderSet([visc.Picture()]), TypeError, "Occluder"),
    ],
)
def test_what_c_could_not_notice_is_refused(make, kind, cause):
    with pytest.raises(kind, match=cause):
        make()


def test_a_refusal_leaves_no_old_answers(picture):
    visible = np.zeros(1, bool)
    with pytest.raises(ValueError, match="out must be"):
        picture.test([BEHIND, BEHIND], out=visible)
    assert visible.all()
    with pytest.raises(ValueError, match="matrix has shape"):
        picture.begin(visc.View(flags=visc.ViewFlags.NONE, view=[1], projection=[1]))
    with pytest.raises(visc.StateError):
        picture.test([BEHIND])
