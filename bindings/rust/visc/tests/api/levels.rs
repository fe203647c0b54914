use crate::support::*;
use visc::*;

/// Radius 1 at distance 10 spans a tenth of the view, which is level 2.
const SPHERE: Sphere = Sphere { center: [0.0, 0.0, -10.0], radius: 1.0 };

fn generated_scene(flags: SceneFlags) -> Result<(Scene, Camera, Id)> {
    let (positions, indices) = hills();
    let mut scene = Scene::new(&SceneOptions { flags, ..Default::default() })?;
    let mesh =
        scene.add_mesh(&MeshData::new(&positions, &indices[..]), &MeshOptions { user: 7, ..Default::default() })?;
    let object = scene.add_object(&Object {
        mesh: Some(mesh),
        transform: translation(0.0, 0.0, -10.0),
        ..Default::default()
    })?;
    let sphere = Sphere { center: [0.0; 3], radius: 1.0 };
    scene.set_group(object, &LodOptions { source: LodSource::GENERATED, sphere, ..Default::default() })?;
    let camera = Camera::new(&scene, &Default::default())?;
    Ok((scene, camera, mesh))
}

#[test]
fn plain_functions_choose_a_level() -> Result<()> {
    let (mut shares, mut choices) = ([0.0], [LodChoice::default()]);
    lod_measure(&view_from(0.0), 1.0, &[SPHERE], &mut shares)?;
    lod_choose(&Default::default(), 0b1111, &shares, &mut choices)?;
    assert!((shares[0] - 0.1).abs() < 1e-6);
    assert_eq!(choices, [LodChoice { level: 2, next_level: 2, weight: 1.0 }]);
    assert_eq!((lod_level_from_name("Rock_LOD1"), lod_level_from_name("Rock")), (Some(1), None));
    Ok(())
}

#[test]
fn named_children_are_levels() -> Result<()> {
    let mut scene = Scene::new(&Default::default())?;
    let child =
        |name: &str| Object { name: name.into(), batch_parent: Some(0), bounds: Some(BEHIND), ..Default::default() };
    let ids = scene.add_objects(&[Object::default(), child("a_LOD0"), child("a_LOD2")])?;
    let options = LodOptions { sphere: SPHERE, ..Default::default() };
    scene.set_group(ids[0], &options)?;
    assert_eq!(scene.group(ids[0])?, options);
    assert_eq!((scene.group_info(ids[0])?.level_mask, scene.group_objects(ids[0], 2)?), (0b101, vec![ids[2]]));

    let mut camera = Camera::new(&scene, &Default::default())?;
    let mut frame = camera.cull(&scene, &view_from(0.0), None)?;
    assert_eq!((frame.level_for(ids[0])?, frame.group_result(ids[0])?.choice.level), (Some(2), 2));

    scene.set_options(&SceneOptions { preview_level: 0, ..scene.options()? })?;
    assert_eq!(camera.cull(&scene, &view_from(0.0), None)?.draws()[0].object, ids[1]);
    scene.remove_group(ids[0])?;
    assert_eq!(status(scene.group(ids[0])), Status::ARGUMENT);
    Ok(())
}

#[test]
fn a_frame_reports_the_levels_to_upload() -> Result<()> {
    let (scene, mut camera, mesh) = generated_scene(SceneFlags::NONE)?;
    scene.build_levels(Some(&ScopedThreads(2)))?;
    let frame = camera.cull(&scene, &view_from(0.0), None)?;
    let level = scene.build_level(mesh, 2)?;
    assert!(level.user == 7 && (3..=3 * 103).contains(&level.indices.len()));
    assert_eq!(frame.uploads().collect::<Vec<_>>(), [level]);
    Ok(())
}

#[test]
fn a_deferred_level_is_built_on_another_thread_during_an_edit() -> Result<()> {
    let (mut scene, mut camera, mesh) = generated_scene(SceneFlags::DEFER_LEVELS)?;
    let wanted: Vec<_> = camera.cull(&scene, &view_from(0.0), None)?.requests().map(|r| (r.mesh, r.level)).collect();
    assert_eq!(wanted, [(mesh, 2)]);

    let builder = scene.level_builder();
    let worker = std::thread::spawn(move || builder.build(mesh, 2));
    scene.add_object(&Object::default())?;
    assert!(!worker.join().unwrap()?.indices.is_empty());
    scene.mark_level_ready(mesh, 2)?;
    assert_eq!(camera.cull(&scene, &view_from(0.0), None)?.draws()[0].mesh_level, 2);
    Ok(())
}
