//! The caller's own allocator.

use std::alloc::{GlobalAlloc, Layout};
use std::ffi::c_void;
use std::ptr;
use std::sync::Arc;

use crate::convert::size;
use crate::sys;

/// Serves a handle's memory in place of the C++ heap. Each handle keeps its allocator alive.
#[derive(Clone)]
pub struct Allocator {
    raw: sys::visc_allocator,
    _owner: Arc<dyn GlobalAlloc + Send + Sync>,
}

// SAFETY: `raw` only points at `_owner`'s value, which is Send and Sync.
unsafe impl Send for Allocator {}
// SAFETY: as above.
unsafe impl Sync for Allocator {}

impl Allocator {
    pub fn new<A: GlobalAlloc + Send + Sync + 'static>(allocator: Arc<A>) -> Self {
        let raw = sys::visc_allocator {
            size: size::<sys::visc_allocator>(),
            allocate: Some(allocate::<A>),
            release: Some(release::<A>),
            context: Arc::as_ptr(&allocator).cast_mut().cast(),
        };
        Self { raw, _owner: allocator }
    }

    pub(crate) fn raw(allocator: Option<&Self>) -> *const sys::visc_allocator {
        allocator.map_or(ptr::null(), |allocator| &allocator.raw)
    }
}

fn layout(bytes: usize, alignment: usize) -> Option<Layout> {
    Layout::from_size_align(bytes.max(1), alignment).ok()
}

unsafe extern "C" fn allocate<A: GlobalAlloc>(context: *mut c_void, bytes: usize, alignment: usize) -> *mut c_void {
    // SAFETY: `context` is a live A, and the layout is never empty.
    layout(bytes, alignment).map_or(ptr::null_mut(), |layout| unsafe { (*context.cast::<A>()).alloc(layout).cast() })
}

unsafe extern "C" fn release<A: GlobalAlloc>(context: *mut c_void, block: *mut c_void, bytes: usize, alignment: usize) {
    if let Some(layout) = layout(bytes, alignment) {
        // SAFETY: visc passes the size and alignment that it allocated the block with.
        unsafe { (*context.cast::<A>()).dealloc(block.cast(), layout) }
    }
}
