use crate::support::*;
use visc::*;

struct Idle;

impl Jobs for Idle {
    fn workers(&self) -> u32 {
        2
    }

    fn run(&self, _: u32, _: &(dyn Fn() + Sync)) {}
}

struct Broken;

impl Jobs for Broken {
    fn workers(&self) -> u32 {
        2
    }

    fn run(&self, _: u32, _: &(dyn Fn() + Sync)) {
        panic!("the pool is shut down");
    }
}

#[test]
fn a_level_keeps_locked_vertices_and_compacts() -> Result<()> {
    let (positions, indices) = hills();
    let locks: Vec<_> = (0..positions.len()).map(|vertex| vertex == 100).collect();
    let options = SimplifyOptions { locks: Some((&locks).into()), ..Default::default() };
    let mesh = MeshData::new(&positions, &indices[..]);
    let levels = simplify(&mesh, &[Target::keep(0.25), Target::triangles(50).within(1e-6)], &options)?;
    assert!((115..=128).contains(&levels[0].sources.len()) && levels[0].indices.contains(&100));
    assert_eq!((levels[0].miss, levels[1].miss), (Miss::NONE, Miss::ERROR_LIMIT));

    let mut renumbered = levels[0].indices.clone();
    let kept = compact(&mut renumbered, positions.len() as u32, None)?;
    assert_eq!(renumbered.iter().map(|&vertex| kept[vertex as usize]).collect::<Vec<_>>(), levels[0].indices);
    assert_eq!(kept.len() as u32, renumbered.iter().max().unwrap() + 1);
    Ok(())
}

fn batch(jobs: &dyn Jobs) -> Vec<Result<Vec<Simplified>>> {
    let (positions, indices) = hills();
    let mesh = MeshData::new(&positions, &indices[..]);
    let good = SimplifyTask { mesh, targets: &[Target::error(0.05)], options: Default::default() };
    let short_normals = SimplifyTask { mesh: MeshData { normals: Some((&WALL).into()), ..mesh }, ..good };
    let no_area = SimplifyTask { mesh: MeshData::new(&[[0.0; 3]; 3], Indices::None), ..good };
    simplify_batch(&[short_normals, good, no_area, good], Some(jobs))
}

#[test]
fn each_task_has_its_own_result_whatever_the_jobs_do() {
    let results = batch(&ScopedThreads(2));
    assert_eq!(results, batch(&Idle));
    let statuses: Vec<_> = results.into_iter().map(status).collect();
    assert_eq!(statuses, [Status::ARGUMENT, Status::OK, Status::EMPTY, Status::OK]);
}

#[test]
#[should_panic(expected = "the pool is shut down")]
fn a_panic_in_the_job_system_reaches_the_caller() {
    batch(&Broken);
}
