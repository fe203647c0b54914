use std::sync::atomic::Ordering::SeqCst;
use std::sync::Arc;

use crate::support::*;
use visc::*;

fn picture_of_wall() -> Result<Picture> {
    let wall = Occluder::new(&MeshData::new(&WALL, QUAD))?;
    let mut picture = Picture::new(&Default::default())?;
    picture.begin(&view_from(0.0))?;
    picture.draw(&[Instance::new(&wall, IDENTITY)], None)?;
    Ok(picture)
}

#[test]
fn the_crate_and_the_library_are_one_version() {
    assert_eq!(version(), VERSION);
    assert_eq!(env!("CARGO_PKG_VERSION"), format!("{VERSION_MAJOR}.{VERSION_MINOR}.{VERSION_PATCH}"));
    assert!(Kernel::best().is_supported());
    assert_eq!((Kernel::PORTABLE.name(), Kernel(99).name()), ("portable", "unknown"));
}

#[test]
fn threads_share_a_finished_picture() -> Result<()> {
    let picture = picture_of_wall()?;
    std::thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| {
                let mut visible = [true, false];
                picture.test(&[BEHIND, BESIDE], &mut visible, None).unwrap();
                assert_eq!(visible, [false, true]);
            });
        }
    });
    Ok(())
}

#[test]
fn fields_of_the_engines_structs_are_read_in_place() -> Result<()> {
    let props = [("a", BESIDE, translation(-15.0, 0.0, 0.0)), ("b", BESIDE, IDENTITY)];
    let (boxes, transforms) = (Strided::field(&props, |prop| &prop.1), Strided::field(&props, |prop| &prop.2));
    let mut visible = [true, false];
    picture_of_wall()?.test_local(boxes, transforms, &mut visible, Some(&ScopedThreads(2)))?;
    assert_eq!(visible, [false, true]);
    Ok(())
}

#[test]
#[should_panic(expected = "same field")]
fn a_value_outside_the_item_is_no_field() {
    Strided::field(&[Box::new(1u32), Box::new(2)], |item| &**item);
}

#[test]
fn a_set_outlives_its_occluders() -> Result<()> {
    let set = {
        let wall = Occluder::new(&MeshData::new(&WALL, QUAD))?;
        OccluderSet::new(&[Instance::UNUSED, Instance::new(&wall, IDENTITY)])?
    };
    let mut picture = Picture::new(&PictureOptions { width: 64, height: 32, kernel: Kernel::PORTABLE })?;
    picture.begin(&view_from(0.0))?;
    picture.draw_set(&set, &[1], None)?;
    assert_eq!(picture.info(), PictureInfo { width: 64, height: 32, kernel: Kernel::PORTABLE });

    let (mut depths, mut rgba, centre) = (vec![0.0; 64 * 32], vec![0; 4 * 64 * 32], 16 * 64 + 32);
    picture.read_depths(&mut depths)?;
    picture.read_rgba(&mut rgba)?;
    assert!((10.0..10.2).contains(&depths[centre]) && depths[0].is_infinite());
    assert!(rgba[4 * centre + 2] > 0 && rgba[2] == 0);
    assert_eq!(status(picture.read_depths(&mut depths[1..])), Status::ARGUMENT);
    assert_eq!(status(picture.draw_set(&set, &[2], None)), Status::INDEX);
    Ok(())
}

#[test]
fn errors_name_their_cause_and_leave_everything_visible() -> Result<()> {
    let error = Occluder::new(&MeshData::new(&WALL, [0u32, 1, 77].as_slice())).err().unwrap();
    assert_eq!(error.status, Status::INDEX);
    assert!(error.to_string().contains("77") && error.to_string().contains("VISC_ERROR_INDEX"), "{error}");
    assert_eq!(status(Occluder::new(&MeshData::new(&WALL, Indices::None))), Status::ARGUMENT);

    let mut visible = [false];
    assert_eq!(status(picture_of_wall()?.test(&[BEHIND; 2], &mut visible, None)), Status::ARGUMENT);
    assert_eq!(visible, [true]);
    Ok(())
}

#[test]
fn dropping_releases_every_byte() -> Result<()> {
    let counting = Arc::new(Counting::default());
    {
        let allocator = Allocator::new(counting.clone());
        let wall = Occluder::new_in(&MeshData::new(&WALL, QUAD), Some(&allocator))?;
        let _set = OccluderSet::new_in(&[Instance::new(&wall, IDENTITY)], Some(&allocator))?;
        let _picture = Picture::new_in(&Default::default(), Some(&allocator))?;
        let scene = Scene::new_in(&Default::default(), Some(&allocator))?;
        let _camera = Camera::new(&scene, &Default::default())?;
        drop(scene);
        assert!(counting.bytes.load(SeqCst) > 0);
        counting.refuses.store(true, SeqCst);
        assert_eq!(status(Picture::new_in(&Default::default(), Some(&allocator))), Status::OUT_OF_MEMORY);
    }
    assert_eq!((counting.bytes.load(SeqCst), Arc::strong_count(&counting)), (0, 1));
    Ok(())
}
