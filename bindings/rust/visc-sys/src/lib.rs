//! The C API of visc, as `visc.h` declares it. The header states each call's rules.
//! The `visc` crate is the safe way in.

#![no_std]
#![allow(non_camel_case_types)]

#[rustfmt::skip]
mod generated;
#[cfg(target_pointer_width = "64")]
#[rustfmt::skip]
mod layout;

pub use generated::*;
