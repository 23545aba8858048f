//! Finds a model's arrays in its bytes.

use bytemuck::Pod;
use fixed::types::{I2F30, I16F16};

use crate::error::Error;
use crate::format::{self, Header, Light, Material, Mesh, Part, Section};
use crate::math::{Affine, Mat3, Vec3};
use crate::mesh::{BakedMesh, Positions};

#[derive(Clone, Copy)]
pub struct Records<'a> {
    pub bytes: &'a [u8],
    pub header: &'a Header,
    pub parts: &'a [Part],
    pub meshes: &'a [Mesh],
    pub materials: &'a [Material],
    pub textures: &'a [format::Texture],
    pub lights: &'a [Light],
}

impl<'a> Records<'a> {
    /// Empty if the section lies outside the model.
    pub fn table<T: Pod>(&self, section: Section) -> &'a [T] {
        array(self.bytes, section).unwrap_or_default()
    }

    pub fn new(bytes: &'a [u8]) -> Result<Self, Error> {
        let rest = bytes.strip_prefix(&format::MAGIC).ok_or(Error::NotAModel)?;
        // On a big-endian CPU, which cannot read the records in place, no version is known.
        let version = u32::from_ne_bytes(*rest.first_chunk().ok_or(Error::Truncated)?);
        if version != format::VERSION {
            return Err(Error::Version(version));
        }
        let header = bytes.get(..size_of::<Header>()).ok_or(Error::Truncated)?;
        let header: &Header = bytemuck::try_from_bytes(header).map_err(|_| Error::Misaligned)?;
        let bytes = bytes.get(..header.size as usize).ok_or(Error::Truncated)?;
        let tables = || {
            Some(Self {
                bytes,
                header,
                parts: array(bytes, header.parts)?,
                meshes: array(bytes, header.meshes)?,
                materials: array(bytes, header.materials)?,
                textures: array(bytes, header.textures)?,
                lights: array(bytes, header.lights)?,
            })
        };
        tables().ok_or(Error::Corrupt("header"))
    }

    #[inline(never)]
    pub fn mesh(&self, mesh: &Mesh) -> Option<BakedMesh<'a>> {
        Some(BakedMesh {
            bounds: mesh.bounds,
            meshlets: array(self.bytes, mesh.meshlets)?,
            triangles: array(self.bytes, mesh.triangles)?,
            positions: match mesh.wide {
                0 => Positions::Narrow(array(self.bytes, mesh.positions)?),
                1 => Positions::Wide(array(self.bytes, mesh.positions)?),
                _ => return None,
            },
            normals: array(self.bytes, mesh.normals)?,
            uvs: array(self.bytes, mesh.uvs)?,
            colors: array(self.bytes, mesh.colors)?,
        })
    }
}

pub fn transform(linear: [[I2F30; 3]; 3], exponent: i32, translation: [I16F16; 3]) -> Affine {
    let rows = bytemuck::cast(linear);
    Affine::new(Mat3 { rows, exponent }, vector(translation))
}

pub fn vector([x, y, z]: [I16F16; 3]) -> Vec3 {
    Vec3::new(x, y, z)
}

pub fn array<T: Pod>(bytes: &[u8], section: Section) -> Option<&[T]> {
    let length = (section.count as usize).checked_mul(size_of::<T>())?;
    bytemuck::try_cast_slice(bytes.get(section.offset as usize..)?.get(..length)?).ok()
}
