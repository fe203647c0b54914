//! Meshes prepared for drawing into pictures.

use std::marker::PhantomData;
use std::ptr::{self, NonNull};

use crate::convert::count;
use crate::error::create;
use crate::{sys, Allocator, Matrix, MeshData, Result, Strided};

pub struct Occluder {
    raw: NonNull<sys::visc_occluder>,
    _allocator: Option<Allocator>,
}

// SAFETY: an occluder never changes, and is tied to no thread.
unsafe impl Send for Occluder {}
// SAFETY: as above.
unsafe impl Sync for Occluder {}

impl Occluder {
    pub fn new(mesh: &MeshData) -> Result<Self> {
        Self::new_in(mesh, None)
    }

    pub fn new_in(mesh: &MeshData, allocator: Option<&Allocator>) -> Result<Self> {
        let mesh = mesh.to_raw()?;
        // SAFETY: `to_raw` checked the arrays' lengths.
        let raw =
            create(|raw, error| unsafe { sys::visc_occluder_create(&mesh, Allocator::raw(allocator), raw, error) })?;
        Ok(Self { raw, _allocator: allocator.cloned() })
    }
}

impl Drop for Occluder {
    fn drop(&mut self) {
        // SAFETY: the handle is ours, and no instance borrows it.
        unsafe { sys::visc_occluder_destroy(self.raw.as_ptr()) }
    }
}

/// An occluder placed in the world. It cannot outlive the occluder:
///
/// ```compile_fail,E0505
/// # fn draw(picture: &mut visc::Picture, wall: visc::Occluder) -> visc::Result<()> {
/// let instances = [visc::Instance::new(&wall, visc::IDENTITY)];
/// drop(wall);
/// picture.draw(&instances, None)
/// # }
/// ```
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Instance<'a> {
    occluder: *const sys::visc_occluder,
    pub transform: Matrix,
    _borrow: PhantomData<&'a Occluder>,
}

crate::convert::same_layout!(Instance, sys::visc_instance, occluder, transform);

// SAFETY: it is an `&Occluder` and a matrix.
unsafe impl Send for Instance<'_> {}
// SAFETY: as above.
unsafe impl Sync for Instance<'_> {}

impl<'a> Instance<'a> {
    /// Keeps a member number of an [`OccluderSet`] unused.
    pub const UNUSED: Self = Self { occluder: ptr::null(), transform: crate::IDENTITY, _borrow: PhantomData };

    pub fn new(occluder: &'a Occluder, transform: Matrix) -> Self {
        Self { occluder: occluder.raw.as_ptr(), transform, _borrow: PhantomData }
    }
}

/// Occluders that stay still, prepared together so that the seams between them do not leak.
pub struct OccluderSet {
    pub(crate) raw: NonNull<sys::visc_occluder_set>,
    _allocator: Option<Allocator>,
}

// SAFETY: a set never changes, and is tied to no thread.
unsafe impl Send for OccluderSet {}
// SAFETY: as above.
unsafe impl Sync for OccluderSet {}

impl OccluderSet {
    /// An instance's place in the array is its member number.
    pub fn new<'a>(instances: impl Into<Strided<'a, Instance<'a>>>) -> Result<Self> {
        Self::new_in(instances, None)
    }

    pub fn new_in<'a>(instances: impl Into<Strided<'a, Instance<'a>>>, allocator: Option<&Allocator>) -> Result<Self> {
        let instances = instances.into();
        let (count, memory) = (count(instances.len())?, Allocator::raw(allocator));
        // SAFETY: the instances borrow their occluders, which the set does not need afterwards.
        let raw = create(|raw, error| unsafe {
            sys::visc_occluder_set_create(instances.pointer(), count, instances.stride(), memory, raw, error)
        })?;
        Ok(Self { raw, _allocator: allocator.cloned() })
    }
}

impl Drop for OccluderSet {
    fn drop(&mut self) {
        // SAFETY: the handle is ours.
        unsafe { sys::visc_occluder_set_destroy(self.raw.as_ptr()) }
    }
}
