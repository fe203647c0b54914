//! One viewpoint on a scene.

use std::ptr::NonNull;
use std::sync::Arc;

use crate::convert::Twin;
use crate::error::{check, create};
use crate::frame::blank_frame;
use crate::jobs::check_with_jobs;
use crate::scene::Shared;
use crate::{sys, CameraOptions, Error, Frame, Jobs, Result, Scene, Status, View};

/// It has its own results and its own memory of levels. Every call reads the scene, and so takes
/// it by reference: cameras may work at once, but not during an edit.
pub struct Camera {
    pub(crate) raw: NonNull<sys::visc_camera>,
    scene: Arc<Shared>,
}

// SAFETY: a camera is tied to no thread, and may be destroyed while its scene is in use.
unsafe impl Send for Camera {}
// SAFETY: `&self` reaches only the calls that take a const handle, which may run at once.
unsafe impl Sync for Camera {}

impl Camera {
    pub fn new(scene: &Scene, options: &CameraOptions) -> Result<Self> {
        // SAFETY: the camera keeps the scene's allocator alive.
        let raw = create(|raw, error| unsafe { sys::visc_camera_create(scene.raw(), &options.to_raw(), raw, error) })?;
        Ok(Self { raw, scene: scene.shared.clone() })
    }

    /// The handle, given proof that its scene is not being edited.
    fn raw_in(&self, scene: &Scene) -> Result<*mut sys::visc_camera> {
        if !Arc::ptr_eq(&self.scene, &scene.shared) {
            return Err(Error::new(Status::ARGUMENT, "the camera belongs to another scene"));
        }
        Ok(self.raw.as_ptr())
    }

    pub fn options(&self, scene: &Scene) -> Result<CameraOptions> {
        let camera = self.raw_in(scene)?;
        // SAFETY: both pointers are valid.
        CameraOptions::read(|options, error| unsafe { sys::visc_camera_get_options(camera, options, error) })
    }

    /// Takes effect at the next cull.
    pub fn set_options(&mut self, scene: &Scene, options: &CameraOptions) -> Result<()> {
        let camera = self.raw_in(scene)?;
        // SAFETY: the camera is ours alone.
        check(|error| unsafe { sys::visc_camera_set_options(camera, &options.to_raw(), error) })
    }

    /// Makes the draw list.
    pub fn cull<'a>(&'a mut self, scene: &'a Scene, view: &View, jobs: Option<&dyn Jobs>) -> Result<Frame<'a>> {
        let (camera, mut raw) = (self.raw_in(scene)?, blank_frame());
        // SAFETY: the camera is ours alone.
        check_with_jobs(jobs, |jobs, error| unsafe {
            sys::visc_camera_cull(camera, &view.to_raw(), jobs, &mut raw, error)
        })?;
        Frame::new(self, scene, raw)
    }

    /// Lists what either eye may see, at one level for both.
    pub fn cull_stereo<'a>(
        &'a mut self,
        scene: &'a Scene,
        [left, right]: &[View; 2],
        jobs: Option<&dyn Jobs>,
    ) -> Result<Frame<'a>> {
        let (camera, mut raw) = (self.raw_in(scene)?, blank_frame());
        // SAFETY: the camera is ours alone.
        check_with_jobs(jobs, |jobs, error| unsafe {
            sys::visc_camera_cull_stereo(camera, &left.to_raw(), &right.to_raw(), jobs, &mut raw, error)
        })?;
        Frame::new(self, scene, raw)
    }

    /// Lists the shadow casters of `viewer` that this light may see, at the viewer's levels.
    pub fn cull_light<'a>(&'a mut self, viewer: &'a Frame, view: &View, jobs: Option<&dyn Jobs>) -> Result<Frame<'a>> {
        let (light, mut raw) = (self.raw_in(viewer.scene)?, blank_frame());
        // SAFETY: the light is ours alone, and the viewer stays as it is while the result lives.
        check_with_jobs(jobs, |jobs, error| unsafe {
            sys::visc_camera_cull_light(light, viewer.camera.raw.as_ptr(), &view.to_raw(), jobs, &mut raw, error)
        })?;
        Frame::new(self, viewer.scene, raw)
    }
}

impl Drop for Camera {
    fn drop(&mut self) {
        // SAFETY: the handle is ours, and no frame borrows it.
        unsafe { sys::visc_camera_destroy(self.raw.as_ptr()) }
    }
}
