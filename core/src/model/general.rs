//! The shader for a baked material that no quicker one suits.

use fixed::types::I16F16;

use super::records::Records;
use super::texture::Skin;
use crate::color::Rgba;
use crate::format::{Material, Mesh, alpha};
use crate::materials::{Masked, Product};
use crate::math::{NormalMatrix, Vec3};
use crate::mesh::Vertex;
use crate::shader::{Fragment, Shader};
use crate::view::Placement;

/// A texture, a colour and an alpha mask, for a target whose pixels are `P`.
pub(super) type General<'a, P> = Masked<Product<Skin<'a, P>, Paint<'a>>>;

#[inline(always)]
pub(super) fn general<'a, P: Copy>(
    records: &Records<'a>,
    (mesh, material): (&Mesh, &Material),
    lit_by: Option<&'a Records<'a>>,
) -> General<'a, P> {
    let [r, g, b, a] = material.color;
    let color = (mesh.colors.count == 0).then_some(Rgba::new(r, g, b, a));
    let cutoff = match material.alpha_mode {
        alpha::MASK => material.alpha_cutoff,
        _ => 0,
    };
    let skin = Skin::new(records, &material.map());
    Masked::new(Product::new(skin, Paint::new(color, lit_by)), cutoff)
}

/// The material's or the mesh's colour under any of the model's lights, found at each vertex.
#[derive(Clone, Copy)]
pub struct Paint<'a> {
    /// `None` for the mesh's.
    color: Option<Rgba>,
    lit_by: Option<&'a Records<'a>>,
    normals: NormalMatrix,
}

impl<'a> Paint<'a> {
    pub fn new(color: Option<Rgba>, lit_by: Option<&'a Records<'a>>) -> Self {
        Self {
            color,
            lit_by,
            normals: NormalMatrix::IDENTITY,
        }
    }
}

impl Shader for Paint<'_> {
    #[doc(hidden)]
    type Varyings = [I16F16; 4];
    type Color = Rgba;

    fn prepare(&mut self, placement: &Placement<'_>) {
        if self.lit_by.is_some() {
            self.normals = placement.normal_matrix();
        }
    }

    #[inline(never)]
    fn varyings(&self, vertex: &Vertex) -> [I16F16; 4] {
        let channels = self.color.unwrap_or(vertex.color).to_unit();
        let Some(records) = self.lit_by else {
            return channels;
        };
        lit(
            channels,
            daylight(records, self.normals.apply(vertex.normal)),
        )
    }

    #[inline(always)]
    fn fragment(&self, fragment: &Fragment<[I16F16; 4]>) -> Option<Rgba> {
        Some(Rgba::from_unit(fragment.varyings))
    }
}

/// Factors keep 14 fraction bits, so that products fit 32.
#[inline(always)]
pub fn times(a: I16F16, b: I16F16) -> I16F16 {
    I16F16::from_bits((a.to_bits() >> 2).wrapping_mul(b.to_bits() >> 2) >> 12)
}

/// The ambient light, and the directional ones that reach a surface.
#[inline(always)]
pub fn daylight(records: &Records<'_>, normal: Vec3) -> [I16F16; 3] {
    let mut total = records.header.ambient;
    for light in records.lights {
        let [x, y, z] = light.toward;
        let facing = times(normal.x, x) + times(normal.y, y) + times(normal.z, z);
        for (total, color) in total.iter_mut().zip(light.color) {
            *total += times(facing.max(I16F16::ZERO), color);
        }
    }
    total
}

#[inline(always)]
pub fn lit(mut channels: [I16F16; 4], light: [I16F16; 3]) -> [I16F16; 4] {
    for (channel, light) in channels.iter_mut().zip(light) {
        *channel = times(*channel, light.min(I16F16::ONE));
    }
    channels
}
