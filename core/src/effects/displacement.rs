//! Relief that changes a mesh's outline.

use fixed::types::I16F16;

use crate::geometry::VertexShader;
use crate::texture::{Filter, Nearest, Repeat, Sampler, Texels, Wrapping};
use crate::{Rgba, Vertex};

/// Moves each vertex along its normal by a height map, in a [`Deformed`](crate::geometry::Deformed) mesh.
/// [`Subdivide`](crate::geometry::Subdivide) gives a coarse mesh the vertices for it.
///
/// Normals stay as they were: light the relief with a [normal map](crate::materials::NormalMapped).
/// Vertices at one place that differ in normal or in height part, and leave a crack.
#[derive(Clone, Copy, Debug)]
pub struct Displacement<T, F = Nearest, W = Repeat> {
    heights: Sampler<T, F, W>,
    black: I16F16,
    white: I16F16,
}

impl<T: Texels, F: Filter, W: Wrapping> Displacement<T, F, W> {
    /// Reads the red of `heights` at the mesh's texture coordinates. A vertex moves outwards by `black`
    /// where that is 0 and by `white` where it is 255, in the mesh's units.
    pub fn new(heights: impl Into<Sampler<T, F, W>>, black: I16F16, white: I16F16) -> Self {
        Self {
            heights: heights.into(),
            black,
            white,
        }
    }
}

impl<T: Texels, F: Filter, W: Wrapping> VertexShader for Displacement<T, F, W> {
    #[inline]
    fn vertex(&self, mut vertex: Vertex) -> Vertex {
        let Rgba { r, .. } = self.heights.sample(vertex.uv).into();
        let share = I16F16::from_bits(i32::from(r) * 257 + i32::from(r >> 7));
        let height = (self.black * (I16F16::ONE - share)).saturating_add(self.white * share);
        vertex.position += vertex.normal * height;
        vertex
    }

    fn reach(&self) -> Option<I16F16> {
        Some(self.black.saturating_abs().max(self.white.saturating_abs()))
    }
}

#[cfg(feature = "defmt")]
impl<T, F, W> defmt::Format for Displacement<T, F, W> {
    fn format(&self, out: defmt::Formatter<'_>) {
        let heights = [self.black.to_bits(), self.white.to_bits()];
        defmt::write!(out, "Displacement({}/2^16)", heights);
    }
}
