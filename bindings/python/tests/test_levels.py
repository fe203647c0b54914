from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

import visc
from support import BEHIND, hills, translation, view_from


def generated_scene(flags):
    """Radius 1 at distance 10 spans a tenth of the view, which is level 2."""
    scene = visc.Scene(visc.SceneOptions(flags=flags))
    mesh = scene.add_mesh(visc.MeshData(*hills()), visc.MeshOptions(user=7))
    group = scene.add_object(visc.Object(mesh=mesh, transform=translation(0, 0, -10)))
    scene.set_group(group, visc.LodOptions(source=visc.LodSource.GENERATED, sphere=visc.Sphere((0, 0, 0), 1)))
    return scene, visc.Camera(scene), mesh


def test_plain_functions_choose_a_level():
    shares = visc.lod_measure(view_from(0), [[0, 0, -10, 1]])
    assert shares == pytest.approx([0.1])
    chosen = visc.lod_choose(shares)
    assert chosen.tolist() == [(2, 2, 1)]
    sticky = visc.LodOptions(hysteresis=0.1)
    assert visc.lod_choose([0.155], sticky, previous=chosen)["level"].tolist() == [2]
    assert visc.lod_choose([0.155], sticky)["level"].tolist() == [1]
    assert (visc.lod_level_from_name("Rock_LOD1"), visc.lod_level_from_name("Rock")) == (1, None)


def test_named_children_are_levels():
    scene = visc.Scene()
    children = [visc.Object(name=name, batch_parent=0, box=visc.Box(*BEHIND)) for name in ("a_LOD0", "a_LOD2")]
    group, fine, coarse = scene.add_objects([visc.Object(), *children])
    options = visc.LodOptions(sphere=visc.Sphere((0, 0, -10), 1))
    scene.set_group(group, options)
    assert scene.get_group(group) == options
    assert (scene.group_info(group).level_mask, scene.group_objects(group, 2).tolist()) == (0b101, [coarse])

    camera = visc.Camera(scene)
    camera.cull(view_from(0))
    assert camera.level_for(group) == camera.group_result(group).choice.level == 2
    scene.options = replace(scene.options, preview_level=0)
    assert camera.cull(view_from(0)).draws["object"].tolist() == [fine]
    scene.remove_group(group)
    with pytest.raises(visc.InputError):
        scene.get_group(group)


def test_a_frame_reports_the_levels_to_upload():
    scene, camera, mesh = generated_scene(visc.SceneFlags.NONE)
    with ThreadPoolExecutor(1) as pool:
        scene.build_levels(jobs=visc.Jobs(pool, 2))
    (upload,) = camera.cull(view_from(0)).uploads
    assert (upload.mesh, upload.user, upload.level) == (mesh, 7, 2) and 0 < len(upload.indices) <= 103
    assert np.array_equal(upload.indices, scene.build_level(mesh, 2).indices)


def test_a_deferred_level_is_built_on_another_thread_during_an_edit():
    scene, camera, mesh = generated_scene(visc.SceneFlags.DEFER_LEVELS)
    (request,) = camera.cull(view_from(0)).requests
    with ThreadPoolExecutor(1) as pool:
        built = pool.submit(scene.build_level, request.mesh, request.level)
        scene.add_object(visc.Object())
    scene.mark_level_ready(mesh, built.result().level)
    assert camera.cull(view_from(0)).draws["mesh_level"].tolist() == [2]
