//! Levels of detail without a scene.

use std::ffi::CString;

use crate::convert::{count, expect_length, Twin};
use crate::error::check;
use crate::{sys, LodChoice, LodOptions, Result, Sphere, Strided, View};

/// Writes how much of the view's height each world sphere spans, times `bias`.
pub fn lod_measure<'a>(
    view: &View,
    bias: f32,
    spheres: impl Into<Strided<'a, Sphere>>,
    shares: &mut [f32],
) -> Result<()> {
    let spheres = spheres.into();
    expect_length("shares", shares.len(), spheres.len())?;
    let count = count(spheres.len())?;
    // SAFETY: the lengths agree.
    check(|error| unsafe {
        sys::visc_lod_measure(
            &view.to_raw(),
            bias,
            spheres.pointer(),
            count,
            spheres.stride(),
            shares.as_mut_ptr(),
            error,
        )
    })
}

/// Chooses among the levels in `level_mask`. With hysteresis, `choices` holds the last frame's.
pub fn lod_choose<'a>(
    options: &LodOptions,
    level_mask: u32,
    shares: impl Into<Strided<'a, f32>>,
    choices: &mut [LodChoice],
) -> Result<()> {
    let shares = shares.into();
    expect_length("choices", choices.len(), shares.len())?;
    let (count, choices) = (count(shares.len())?, choices.as_mut_ptr().cast());
    // SAFETY: the lengths agree.
    check(|error| unsafe {
        sys::visc_lod_choose(&options.to_raw(), level_mask, shares.pointer(), count, shares.stride(), choices, error)
    })
}

/// The number in a name such as `Rock_LOD1`.
pub fn lod_level_from_name(name: &str) -> Option<u32> {
    let name = CString::new(name).ok()?;
    // SAFETY: the name is zero-terminated.
    unsafe { sys::visc_lod_level_from_name(name.as_ptr()) }.try_into().ok()
}
