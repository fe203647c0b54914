//! A scene's LOD groups.

use crate::convert::Twin;
use crate::error::check;
use crate::{sys, GroupInfo, Id, LodOptions, Result, Scene};

impl Scene {
    /// Makes the object a group, or changes its group. It governs its subtree, down to the next group.
    pub fn set_group(&mut self, object: Id, options: &LodOptions) -> Result<()> {
        // SAFETY: both pointers are valid.
        check(|error| unsafe { sys::visc_scene_set_group(self.raw_mut(), object.raw(), &options.to_raw(), error) })
    }

    /// The objects stay.
    pub fn remove_group(&mut self, object: Id) -> Result<()> {
        // SAFETY: the handle is valid.
        check(|error| unsafe { sys::visc_scene_remove_group(self.raw_mut(), object.raw(), error) })
    }

    pub fn group(&self, object: Id) -> Result<LodOptions> {
        // SAFETY: both pointers are valid.
        LodOptions::read(|options, error| unsafe {
            sys::visc_scene_get_group(self.raw(), object.raw(), options, error)
        })
    }

    pub fn group_info(&self, object: Id) -> Result<GroupInfo> {
        // SAFETY: both pointers are valid.
        GroupInfo::read(|info, error| unsafe { sys::visc_scene_get_group_info(self.raw(), object.raw(), info, error) })
    }

    /// The objects drawn at a level. `LEVEL_NONE` lists those that are left out.
    pub fn group_objects(&self, object: Id, level: i32) -> Result<Vec<Id>> {
        let list = |ids: &mut [sys::visc_id]| {
            let (capacity, mut count) = (ids.len() as u32, 0);
            // SAFETY: visc is told the slice's length.
            check(|error| unsafe {
                let ids = ids.as_mut_ptr();
                sys::visc_scene_get_group_objects(self.raw(), object.raw(), level, ids, capacity, &mut count, error)
            })
            .map(|()| count as usize)
        };
        let mut ids = vec![0; list(&mut [])?];
        list(&mut ids)?;
        Ok(ids.into_iter().map(Id::given).collect())
    }
}
