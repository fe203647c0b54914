//! Occlusion culling for an engine with its own scene.

use std::marker::PhantomData;
use std::mem::ManuallyDrop;
use std::ptr::NonNull;

use crate::convert::{count, expect_length, initialised, Twin};
use crate::error::{check, create};
use crate::jobs::check_with_jobs;
use crate::{sys, Aabb, Allocator, Instance, Jobs, Kernel, Matrix, OccluderSet, PictureInfo, Result, Strided, View};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PictureOptions {
    pub width: u32,
    pub height: u32,
    pub kernel: Kernel,
}

impl Default for PictureOptions {
    fn default() -> Self {
        let raw = initialised(sys::visc_picture_options_init);
        Self { width: raw.width, height: raw.height, kernel: Kernel(raw.kernel) }
    }
}

/// Each frame: begin with a view, draw occluders, test boxes.
pub struct Picture {
    raw: NonNull<sys::visc_picture>,
    _allocator: Option<Allocator>,
}

// SAFETY: a picture is tied to no thread.
unsafe impl Send for Picture {}
// SAFETY: `&self` reaches only the calls that take a const handle, which may run at once.
unsafe impl Sync for Picture {}

impl Picture {
    pub fn new(options: &PictureOptions) -> Result<Self> {
        Self::new_in(options, None)
    }

    pub fn new_in(options: &PictureOptions, allocator: Option<&Allocator>) -> Result<Self> {
        let options = sys::visc_picture_options {
            width: options.width,
            height: options.height,
            kernel: options.kernel.0,
            allocator: Allocator::raw(allocator),
            ..initialised(sys::visc_picture_options_init)
        };
        // SAFETY: the picture keeps the allocator alive.
        let raw = create(|raw, error| unsafe { sys::visc_picture_create(&options, raw, error) })?;
        Ok(Self { raw, _allocator: allocator.cloned() })
    }

    /// Empties the picture and sets its view.
    pub fn begin(&mut self, view: &View) -> Result<()> {
        // SAFETY: the handle is ours alone.
        check(|error| unsafe { sys::visc_picture_begin(self.raw.as_ptr(), &view.to_raw(), error) })
    }

    /// Any order is safe; nearest first is fastest.
    pub fn draw<'a>(&mut self, instances: impl Into<Strided<'a, Instance<'a>>>, jobs: Option<&dyn Jobs>) -> Result<()> {
        let instances = instances.into();
        let count = count(instances.len())?;
        // SAFETY: the handle is ours alone, and the instances borrow their occluders.
        check_with_jobs(jobs, |jobs, error| unsafe {
            sys::visc_picture_draw(self.raw.as_ptr(), instances.pointer(), count, instances.stride(), jobs, error)
        })
    }

    pub fn draw_set<'a>(
        &mut self,
        set: &OccluderSet,
        members: impl Into<Strided<'a, u32>>,
        jobs: Option<&dyn Jobs>,
    ) -> Result<()> {
        let (picture, set, members) = (self.raw.as_ptr(), set.raw.as_ptr(), members.into());
        let count = count(members.len())?;
        // SAFETY: the picture is ours alone, and visc checks the member numbers.
        check_with_jobs(jobs, |jobs, error| unsafe {
            sys::visc_picture_draw_set(picture, set, members.pointer(), count, members.stride(), jobs, error)
        })
    }

    /// Writes whether each world box may be seen. After an error, all may.
    pub fn test<'a>(
        &self,
        boxes: impl Into<Strided<'a, Aabb>>,
        visible: &mut [bool],
        jobs: Option<&dyn Jobs>,
    ) -> Result<()> {
        let (picture, boxes) = (self.raw.as_ptr(), boxes.into());
        let count = answer_count(&[("boxes", boxes.len())], visible)?;
        // SAFETY: the lengths agree, and visc writes only 0 and 1.
        check_with_jobs(jobs, |jobs, error| unsafe {
            let visible = visible.as_mut_ptr().cast();
            sys::visc_picture_test(picture, boxes.pointer(), count, boxes.stride(), visible, jobs, error)
        })
    }

    /// The same for local boxes, each with its affine transform.
    pub fn test_local<'a>(
        &self,
        boxes: impl Into<Strided<'a, Aabb>>,
        transforms: impl Into<Strided<'a, Matrix>>,
        visible: &mut [bool],
        jobs: Option<&dyn Jobs>,
    ) -> Result<()> {
        let (boxes, transforms) = (boxes.into(), transforms.into());
        let count = answer_count(&[("boxes", boxes.len()), ("transforms", transforms.len())], visible)?;
        // SAFETY: the lengths agree, and visc writes only 0 and 1.
        check_with_jobs(jobs, |jobs, error| unsafe {
            sys::visc_picture_test_local(
                self.raw.as_ptr(),
                boxes.pointer(),
                transforms.pointer(),
                count,
                boxes.stride(),
                transforms.stride(),
                visible.as_mut_ptr().cast(),
                jobs,
                error,
            )
        })
    }

    pub fn info(&self) -> PictureInfo {
        // SAFETY: both pointers are valid.
        PictureInfo::read(|info, error| unsafe { sys::visc_picture_get_info(self.raw.as_ptr(), info, error) })
            .expect("a live picture has a size")
    }

    /// Writes width * height view depths, top row first, and infinity where the picture is empty.
    pub fn read_depths(&self, depths: &mut [f32]) -> Result<()> {
        // SAFETY: visc is told the slice's length.
        check(|error| unsafe {
            sys::visc_picture_read_depths(self.raw.as_ptr(), depths.as_mut_ptr(), depths.len(), error)
        })
    }

    /// Writes 4 * width * height bytes, top row first.
    pub fn read_rgba(&self, rgba: &mut [u8]) -> Result<()> {
        // SAFETY: visc is told the slice's length.
        check(|error| unsafe { sys::visc_picture_read_rgba(self.raw.as_ptr(), rgba.as_mut_ptr(), rgba.len(), error) })
    }
}

/// Like a failure in visc itself, lengths that disagree leave no old answers behind.
fn answer_count(inputs: &[(&str, usize)], visible: &mut [bool]) -> Result<u32> {
    let agreed = inputs.iter().try_for_each(|&(name, length)| expect_length(name, length, visible.len()));
    agreed.and_then(|()| count(visible.len())).inspect_err(|_| visible.fill(true))
}

impl Drop for Picture {
    fn drop(&mut self) {
        // SAFETY: the handle is ours; a `PictureRef` never drops its picture.
        unsafe { sys::visc_picture_destroy(self.raw.as_ptr()) }
    }
}

/// A camera's picture, to test against and to read.
pub struct PictureRef<'a>(ManuallyDrop<Picture>, PhantomData<&'a Picture>);

impl PictureRef<'_> {
    /// # Safety
    /// The picture must stay alive and unchanged for the chosen lifetime.
    pub(crate) unsafe fn new(raw: NonNull<sys::visc_picture>) -> Self {
        Self(ManuallyDrop::new(Picture { raw, _allocator: None }), PhantomData)
    }
}

impl std::ops::Deref for PictureRef<'_> {
    type Target = Picture;

    fn deref(&self) -> &Picture {
        &self.0
    }
}
