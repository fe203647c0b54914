//! Status codes as Rust errors.

use std::fmt;
use std::ptr::{self, NonNull};

use crate::{sys, Status};

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    pub status: Status,
    /// The cause, in English.
    pub message: String,
}

impl Error {
    pub(crate) fn new(status: Status, message: impl Into<String>) -> Self {
        Self { status, message: message.into() }
    }

    pub(crate) fn from_raw(status: sys::visc_status, raw: &sys::visc_error) -> Self {
        let bytes: Vec<u8> = raw.message.iter().map(|letter| letter.to_ne_bytes()[0]).take_while(|&b| b != 0).collect();
        Self::new(Status(status), String::from_utf8_lossy(&bytes))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} ({})", self.message, self.status.name())
    }
}

impl std::error::Error for Error {}

pub(crate) const NO_ERROR: sys::visc_error = sys::visc_error { status: sys::VISC_OK, message: [0; 252] };

pub(crate) fn check(call: impl FnOnce(*mut sys::visc_error) -> sys::visc_status) -> Result<()> {
    let mut error = NO_ERROR;
    match call(&mut error) {
        sys::VISC_OK => Ok(()),
        status => Err(Error::from_raw(status, &error)),
    }
}

/// For a call that writes a handle.
pub(crate) fn create<T>(
    call: impl FnOnce(*mut *mut T, *mut sys::visc_error) -> sys::visc_status,
) -> Result<NonNull<T>> {
    let mut handle = ptr::null_mut();
    check(|error| call(&mut handle, error))?;
    Ok(NonNull::new(handle).expect("a call that succeeds gives a handle"))
}
