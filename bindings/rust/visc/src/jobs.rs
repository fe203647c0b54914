//! The caller's job system.

use std::any::Any;
use std::ffi::c_void;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use crate::convert::size;
use crate::error::check;
use crate::{sys, Result};

/// Lends threads to a call. Answers never depend on it.
pub trait Jobs: Sync {
    /// How many threads can work at once.
    fn workers(&self) -> u32;

    /// Calls `work` on up to `threads` threads, as `rayon::broadcast` would. Each call takes jobs
    /// until none is left, and any that remain afterwards run on the calling thread.
    fn run(&self, threads: u32, work: &(dyn Fn() + Sync));
}

/// Starts so many threads for each batch. That suits loading; in a frame, use the engine's pool.
#[derive(Clone, Copy, Debug)]
pub struct ScopedThreads(pub u32);

impl Jobs for ScopedThreads {
    fn workers(&self) -> u32 {
        self.0
    }

    fn run(&self, threads: u32, work: &(dyn Fn() + Sync)) {
        std::thread::scope(|scope| {
            for _ in 1..threads {
                scope.spawn(work);
            }
            work();
        });
    }
}

struct Context<'a> {
    jobs: &'a dyn Jobs,
    panic: Mutex<Option<Box<dyn Any + Send>>>,
}

struct Batch {
    job: unsafe extern "C" fn(*mut c_void, u32),
    data: *mut c_void,
    count: u32,
    next: AtomicU64,
}

// SAFETY: visc lets any thread run a job.
unsafe impl Sync for Batch {}

impl Batch {
    fn work(&self) {
        loop {
            let index = self.next.fetch_add(1, Ordering::Relaxed);
            if index >= self.count.into() {
                return;
            }
            // SAFETY: the counter hands out each index once, whatever the `Jobs` does.
            unsafe { (self.job)(self.data, index as u32) }
        }
    }
}

unsafe extern "C" fn run(context: *mut c_void, job: sys::visc_job_fn, data: *mut c_void, count: u32) {
    // SAFETY: `check_with_jobs` keeps the context alive for the whole call.
    let context = unsafe { &*context.cast::<Context>() };
    let Some(job) = job else { return };
    let batch = Batch { job, data, count, next: AtomicU64::new(0) };
    let share_out = || context.jobs.run(context.jobs.workers().min(count), &|| batch.work());
    if let Err(payload) = panic::catch_unwind(AssertUnwindSafe(share_out)) {
        context.panic.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(payload);
    }
    batch.work();
}

/// Makes a call that takes jobs. A panic cannot cross C, so it goes on once the call has returned.
pub(crate) fn check_with_jobs(
    jobs: Option<&dyn Jobs>,
    call: impl FnOnce(*const sys::visc_jobs, *mut sys::visc_error) -> sys::visc_status,
) -> Result<()> {
    let Some(jobs) = jobs else { return check(|error| call(std::ptr::null(), error)) };
    let context = Context { jobs, panic: Mutex::new(None) };
    let raw = sys::visc_jobs {
        size: size::<sys::visc_jobs>(),
        workers: jobs.workers(),
        run: Some(run),
        context: std::ptr::from_ref(&context).cast_mut().cast(),
    };
    let result = check(|error| call(&raw, error));
    match context.panic.into_inner().unwrap_or_else(PoisonError::into_inner) {
        Some(payload) => panic::resume_unwind(payload),
        None => result,
    }
}
