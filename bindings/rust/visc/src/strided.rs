//! Arrays whose elements may lie inside bigger ones.

use std::marker::PhantomData;
use std::ptr;

use crate::convert::size;

/// A borrowed array with a stride. Slices, arrays and vectors convert to it, and
/// [`Strided::field`] picks one field of the engine's own structs. Nothing is copied.
#[derive(Clone, Copy, Debug)]
pub struct Strided<'a, T> {
    first: *const T,
    len: usize,
    stride: u32,
    _borrow: PhantomData<&'a T>,
}

// SAFETY: it is a number of `&T`.
unsafe impl<T: Sync> Send for Strided<'_, T> {}
// SAFETY: as above.
unsafe impl<T: Sync> Sync for Strided<'_, T> {}

impl<'a, T> Strided<'a, T> {
    /// The same field of each item, as in `Strided::field(&vertices, |vertex| &vertex.position)`.
    ///
    /// # Panics
    /// If `field` does not give the same place inside every item. For a plain field, an optimised
    /// build drops the check.
    pub fn field<Item>(items: &'a [Item], field: impl Fn(&'a Item) -> &'a T) -> Self {
        let offset_in =
            |item: &'a Item| (ptr::from_ref(field(item)) as usize).wrapping_sub(ptr::from_ref(item) as usize);
        let offset = items.first().map_or(0, offset_in);
        let room = std::mem::size_of::<Item>().checked_sub(std::mem::size_of::<T>());
        let is_field = room.is_some_and(|room| offset <= room) && items.iter().all(|item| offset_in(item) == offset);
        assert!(is_field, "Strided::field needs the same field of every item");
        let stride = std::mem::size_of::<Item>().try_into().expect("an item is smaller than 4 GiB");
        Self { first: items.as_ptr().wrapping_byte_add(offset).cast(), len: items.len(), stride, _borrow: PhantomData }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub(crate) fn pointer<Raw>(&self) -> *const Raw {
        self.first.cast()
    }

    pub(crate) fn stride(&self) -> u32 {
        self.stride
    }

    /// The pointer and stride of an optional array that must have `wanted` elements.
    pub(crate) fn optional<Raw>(array: &Option<Self>, name: &str, wanted: usize) -> crate::Result<(*const Raw, u32)> {
        let Some(array) = array else { return Ok((ptr::null(), 0)) };
        crate::convert::expect_length(name, array.len, wanted)?;
        Ok((array.pointer(), array.stride))
    }
}

impl<'a, T> From<&'a [T]> for Strided<'a, T> {
    fn from(items: &'a [T]) -> Self {
        Self { first: items.as_ptr(), len: items.len(), stride: size::<T>(), _borrow: PhantomData }
    }
}

impl<'a, T, const N: usize> From<&'a [T; N]> for Strided<'a, T> {
    fn from(items: &'a [T; N]) -> Self {
        items.as_slice().into()
    }
}

impl<'a, T> From<&'a Vec<T>> for Strided<'a, T> {
    fn from(items: &'a Vec<T>) -> Self {
        items.as_slice().into()
    }
}
