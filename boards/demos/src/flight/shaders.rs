//! Two shaders that do little at each pixel.

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::pixelcolor::raw::RawU16;
use embedded_graphics::prelude::IntoStorage;
use smalti::fixed::types::I32F0;
use smalti::texture::Uv;
use smalti::{Constant, Fragment, I16F16, Placement, Rgba, Shader, Vertex};

use super::{FOG_END, FOG_START, HAZE};
use crate::sky::mix;

/// The colour of each triangle's last vertex, in fog that is found once for the triangle.
#[derive(Clone, Default)]
pub struct Facets {
    /// The camera's z in the mesh's space, for a mesh that lies along the valley.
    eye: I16F16,
}

impl Shader for Facets {
    /// The bits of the finished pixel.
    type Varyings = Constant<I32F0>;
    type Color = Rgb565;

    fn prepare(&mut self, placement: &Placement<'_>) {
        self.eye = placement.camera().eye().z - placement.transform().translation.z;
    }

    fn varyings(&self, vertex: &Vertex) -> Self::Varyings {
        let ahead = (self.eye - vertex.position.z).to_bits() >> 8;
        let fog = (ahead - (FOG_START << 8)) / (FOG_END - FOG_START);
        let Rgba { r, g, b, .. } = mix(vertex.color, HAZE, fog.clamp(0, 256));
        Constant(Rgb565::new(r >> 3, g >> 2, b >> 3).into_storage().into())
    }

    #[inline(always)]
    fn fragment(&self, fragment: &Fragment<Self::Varyings>) -> Option<Rgb565> {
        Some(RawU16::new(fragment.varyings.0.to_bits() as u16).into())
    }
}

/// A round light within a square of texture coordinates.
#[derive(Clone)]
pub struct Glow {
    color: Rgba,
    /// Within this square of a radius, out of 256, it is solid.
    core: i32,
    /// The alpha that it would have in the middle without that core, out of 256.
    aura: i32,
}

impl Glow {
    pub const SUN: Self = Self {
        color: Rgba::rgb(255, 245, 205),
        core: 40,
        aura: 170,
    };
    pub const SPARK: Self = Self {
        color: Rgba::rgb(255, 240, 190),
        core: 20,
        aura: 230,
    };
}

impl Shader for Glow {
    type Varyings = Uv;
    type Color = Rgba;

    fn varyings(&self, vertex: &Vertex) -> Uv {
        vertex.uv
    }

    #[inline(always)]
    fn fragment(&self, fragment: &Fragment<Uv>) -> Option<Rgba> {
        let Uv { u, v } = fragment.varyings;
        let (x, y) = ((u.to_bits() >> 11) - 256, (v.to_bits() >> 11) - 256);
        let square = (x * x + y * y) >> 8;
        let left = Some(256 - square).filter(|&left| left > 0)?;
        let alpha = ((left * left * self.aura) >> 16) + ((self.core - square) * 24).max(0);
        Some(Rgba {
            a: alpha.min(255) as u8,
            ..self.color
        })
    }
}
