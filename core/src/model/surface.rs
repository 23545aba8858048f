//! A model's material, as a shader.

use core::fmt;

use fixed::types::I16F16;

use super::general::{General, general};
use super::records::Records;
use crate::color::Rgba;
use crate::format::{Material, Mesh};
use crate::mesh::Vertex;
use crate::shader::{Fragment, Shader};
use crate::texture::Uv;

/// A [`Model`](super::Model)'s material without light: its texture, its colour or its mesh's, and its
/// alpha mask.
#[derive(Clone, Copy)]
pub struct Surface<'a> {
    color: General<'a, Rgba>,
    pub(super) records: &'a Records<'a>,
    pub(super) material: &'a Material,
}

impl<'a> Surface<'a> {
    pub(super) fn new(records: &'a Records<'a>, mesh: &Mesh, material: &'a Material) -> Self {
        Self {
            color: general(records, (mesh, material), None),
            records,
            material,
        }
    }
}

impl Shader for Surface<'_> {
    #[doc(hidden)]
    type Varyings = (Uv, [I16F16; 4]);
    type Color = Rgba;

    const DERIVATIVES: bool = true;

    #[inline(always)]
    fn varyings(&self, vertex: &Vertex) -> Self::Varyings {
        self.color.varyings(vertex)
    }

    #[inline(always)]
    fn fragment(&self, fragment: &Fragment<Self::Varyings>) -> Option<Rgba> {
        self.color.fragment(fragment)
    }
}

impl fmt::Debug for Surface<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Surface({:?})", self.material.color)
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Surface<'_> {
    fn format(&self, out: defmt::Formatter<'_>) {
        defmt::write!(out, "Surface({})", self.material.color);
    }
}
