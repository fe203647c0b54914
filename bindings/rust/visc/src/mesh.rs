//! A borrowed triangle list.

use crate::convert::{count, size};
use crate::{sys, Error, MeshFlags, Result, Status, Strided};

/// Three for each triangle.
#[derive(Clone, Copy, Debug)]
pub enum Indices<'a> {
    /// The vertices, in order.
    None,
    U16(Strided<'a, u16>),
    U32(Strided<'a, u32>),
}

impl<'a> From<&'a [u16]> for Indices<'a> {
    fn from(indices: &'a [u16]) -> Self {
        Self::U16(indices.into())
    }
}

impl<'a> From<&'a [u32]> for Indices<'a> {
    fn from(indices: &'a [u32]) -> Self {
        Self::U32(indices.into())
    }
}

#[derive(Clone, Copy, Debug)]
pub struct MeshData<'a> {
    pub positions: Strided<'a, [f32; 3]>,
    pub indices: Indices<'a>,
    /// Used only to simplify.
    pub normals: Option<Strided<'a, [f32; 3]>>,
    /// Used only to simplify.
    pub uvs: Option<Strided<'a, [f32; 2]>>,
    pub flags: MeshFlags,
}

impl<'a> MeshData<'a> {
    pub fn new(positions: impl Into<Strided<'a, [f32; 3]>>, indices: impl Into<Indices<'a>>) -> Self {
        Self { positions: positions.into(), indices: indices.into(), normals: None, uvs: None, flags: MeshFlags::NONE }
    }

    pub(crate) fn to_raw(self) -> Result<sys::visc_mesh_data> {
        let vertex_count = self.positions.len();
        let (indices, corners, index_stride, index_size) = match self.indices {
            Indices::None => (std::ptr::null(), vertex_count, 0, 0),
            Indices::U16(array) => (array.pointer(), array.len(), array.stride(), 2),
            Indices::U32(array) => (array.pointer(), array.len(), array.stride(), 4),
        };
        if corners % 3 != 0 {
            return Err(Error::new(Status::ARGUMENT, format!("{corners} corners do not make whole triangles")));
        }
        let (normals, normal_stride) = Strided::optional(&self.normals, "normals", vertex_count)?;
        let (uvs, uv_stride) = Strided::optional(&self.uvs, "uvs", vertex_count)?;
        Ok(sys::visc_mesh_data {
            size: size::<sys::visc_mesh_data>(),
            flags: self.flags.0,
            vertex_count: count(vertex_count)?,
            triangle_count: count(corners / 3)?,
            positions: self.positions.pointer(),
            normals,
            uvs,
            indices,
            position_stride: self.positions.stride(),
            normal_stride,
            uv_stride,
            index_stride,
            index_size,
            reserved: 0,
        })
    }
}
