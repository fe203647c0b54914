//! A scene's objects.

use std::ffi::{CStr, CString};
use std::ptr;

use crate::convert::{count, expect_length, initialised, size, Twin};
use crate::error::check;
use crate::{
    sys, Aabb, Error, Id, Matrix, ObjectFlags, ObjectInfo, OccluderMode, Result, Scene, ShadowMode, Status, Strided,
};

/// With neither a mesh nor bounds, an object only holds others.
#[derive(Clone, Debug, PartialEq)]
pub struct Object {
    /// `HAS_BOX` follows `bounds`, whatever is given here.
    pub flags: ObjectFlags,
    pub name: String,
    /// Returned in the lists.
    pub user: u64,
    pub parent: Option<Id>,
    /// When adding: the index of an earlier object of the batch, in place of `parent`.
    pub batch_parent: Option<u32>,
    pub mesh: Option<Id>,
    /// A mesh that occludes for it, and lies inside every level and pose.
    pub stand_in: Option<Id>,
    /// To its parent's space, or the world's.
    pub transform: Matrix,
    /// In its own space, in place of its mesh's box.
    pub bounds: Option<Aabb>,
    /// A camera sees it if their masks share a bit.
    pub layers: u32,
    pub occluder_mode: OccluderMode,
    pub shadow_mode: ShadowMode,
    /// In a group of children: a level, `LEVEL_AUTO` to go by name, or `LEVEL_NONE` to ignore the name.
    pub level: i32,
    /// What the statistics count when it has no mesh.
    pub triangle_count: u32,
}

impl Default for Object {
    fn default() -> Self {
        Self::from_raw(&initialised(sys::visc_object_init), String::new())
    }
}

impl Object {
    fn from_raw(raw: &sys::visc_object, name: String) -> Self {
        let flags = ObjectFlags(raw.flags);
        Self {
            flags: flags.without(ObjectFlags::HAS_BOX),
            name,
            user: raw.user,
            parent: Id::from_raw(raw.parent),
            batch_parent: raw.batch_parent.checked_sub(1),
            mesh: Id::from_raw(raw.mesh),
            stand_in: Id::from_raw(raw.stand_in),
            transform: raw.transform,
            bounds: flags.contains(ObjectFlags::HAS_BOX).then_some(Aabb { min: raw.r#box.min, max: raw.r#box.max }),
            layers: raw.layers,
            occluder_mode: OccluderMode(raw.occluder_mode),
            shadow_mode: ShadowMode(raw.shadow_mode),
            level: raw.level,
            triangle_count: raw.triangle_count,
        }
    }

    /// Adds the name that the result points at to `names`.
    fn to_raw(&self, names: &mut Vec<CString>) -> Result<sys::visc_object> {
        let mut name = ptr::null();
        if !self.name.is_empty() {
            let refuse = |_| Error::new(Status::ARGUMENT, format!("the name {:?} holds a zero byte", self.name));
            names.push(CString::new(self.name.as_str()).map_err(refuse)?);
            name = names[names.len() - 1].as_ptr();
        }
        let has_box = if self.bounds.is_some() { ObjectFlags::HAS_BOX } else { ObjectFlags::NONE };
        let Aabb { min, max } = self.bounds.unwrap_or(Aabb { min: [0.0; 3], max: [0.0; 3] });
        Ok(sys::visc_object {
            size: size::<sys::visc_object>(),
            flags: (self.flags.without(ObjectFlags::HAS_BOX) | has_box).0,
            name,
            user: self.user,
            parent: self.parent.map_or(0, Id::raw),
            mesh: self.mesh.map_or(0, Id::raw),
            stand_in: self.stand_in.map_or(0, Id::raw),
            transform: self.transform,
            r#box: sys::visc_box { min, max },
            layers: self.layers,
            occluder_mode: self.occluder_mode.0,
            shadow_mode: self.shadow_mode.0,
            level: self.level,
            triangle_count: self.triangle_count,
            batch_parent: self.batch_parent.map_or(0, |index| index.saturating_add(1)),
        })
    }
}

const OBJECT_STRIDE: u32 = size::<sys::visc_object>();

fn to_raw(objects: &[Object], names: &mut Vec<CString>) -> Result<Vec<sys::visc_object>> {
    objects.iter().map(|object| object.to_raw(names)).collect()
}

/// Every batch does all or nothing.
impl Scene {
    pub fn add_object(&mut self, object: &Object) -> Result<Id> {
        Ok(self.add_objects(std::slice::from_ref(object))?[0])
    }

    pub fn add_objects(&mut self, objects: &[Object]) -> Result<Vec<Id>> {
        let (count, mut names, mut ids) = (count(objects.len())?, Vec::new(), vec![0; objects.len()]);
        let raw = to_raw(objects, &mut names)?;
        // SAFETY: the lengths agree, and `names` outlives the call.
        check(|error| unsafe {
            sys::visc_scene_add_objects(self.raw_mut(), raw.as_ptr(), count, OBJECT_STRIDE, ids.as_mut_ptr(), error)
        })?;
        Ok(ids.into_iter().map(Id::given).collect())
    }

    /// Removes everything under them too.
    pub fn remove_objects(&mut self, ids: &[Id]) -> Result<()> {
        let count = count(ids.len())?;
        // SAFETY: an `Id` is a C id.
        check(|error| unsafe { sys::visc_scene_remove_objects(self.raw_mut(), ids.as_ptr().cast(), count, error) })
    }

    /// Replaces every field, parent and name included.
    pub fn set_objects(&mut self, ids: &[Id], objects: &[Object]) -> Result<()> {
        expect_length("objects", objects.len(), ids.len())?;
        let (count, mut names) = (count(ids.len())?, Vec::new());
        let raw = to_raw(objects, &mut names)?;
        // SAFETY: the lengths agree, and `names` outlives the call.
        check(|error| unsafe {
            sys::visc_scene_set_objects(self.raw_mut(), ids.as_ptr().cast(), raw.as_ptr(), count, OBJECT_STRIDE, error)
        })
    }

    pub fn set_transforms<'a>(&mut self, ids: &[Id], transforms: impl Into<Strided<'a, Matrix>>) -> Result<()> {
        let transforms = transforms.into();
        expect_length("transforms", transforms.len(), ids.len())?;
        let (count, ids) = (count(ids.len())?, ids.as_ptr().cast());
        // SAFETY: the lengths agree.
        check(|error| unsafe {
            sys::visc_scene_set_transforms(self.raw_mut(), ids, transforms.pointer(), count, transforms.stride(), error)
        })
    }

    /// Sets each object's `bounds`.
    pub fn set_boxes<'a>(&mut self, ids: &[Id], boxes: impl Into<Strided<'a, Aabb>>) -> Result<()> {
        let boxes = boxes.into();
        expect_length("boxes", boxes.len(), ids.len())?;
        let (count, ids) = (count(ids.len())?, ids.as_ptr().cast());
        // SAFETY: the lengths agree.
        check(|error| unsafe {
            sys::visc_scene_set_boxes(self.raw_mut(), ids, boxes.pointer(), count, boxes.stride(), error)
        })
    }

    pub fn object(&self, id: Id) -> Result<Object> {
        let mut raw = initialised(sys::visc_object_init);
        // SAFETY: both pointers are valid.
        check(|error| unsafe { sys::visc_scene_get_object(self.raw(), id.raw(), &mut raw, error) })?;
        // SAFETY: the name lasts until the next edit, which `&self` holds off.
        let name = (!raw.name.is_null()).then(|| unsafe { CStr::from_ptr(raw.name) }.to_string_lossy().into_owned());
        Ok(Object::from_raw(&raw, name.unwrap_or_default()))
    }

    /// What follows from an object's place in the tree.
    pub fn object_info(&self, id: Id) -> Result<ObjectInfo> {
        // SAFETY: both pointers are valid.
        ObjectInfo::read(|info, error| unsafe { sys::visc_scene_get_object_info(self.raw(), id.raw(), info, error) })
    }
}
