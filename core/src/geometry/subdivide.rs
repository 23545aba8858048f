//! Triangles cut into smaller ones.

use fixed::types::{I12F20, I16F16};

use crate::color::Rgba;
use crate::math::Vec3;
use crate::mesh::{Primitive, PrimitiveShader, Vertex};
use crate::texture::Uv;

/// Cuts each triangle's edges into equal parts, and the triangle into their square. Neighbours stay
/// joined. To displace the new vertices, wrap the result in [`Deformed`](crate::geometry::Deformed).
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Subdivide {
    parts: u8,
}

impl Subdivide {
    /// Into so many `parts` an edge, or one at least.
    pub const fn new(parts: u8) -> Self {
        Self {
            parts: if parts == 0 { 1 } else { parts },
        }
    }

    /// The vertex that is `second` and `third` parts of those corners. On an edge, the corner
    /// opposite plays no part, so both its triangles find the same.
    fn vertex(&self, corners: &[Vertex; 3], (second, third): (u32, u32)) -> Vertex {
        let weights = [u32::from(self.parts) - second - third, second, third];
        let mean = |part: &dyn Fn(&Vertex) -> i32| {
            let terms = corners.iter().zip(weights);
            let sum: i64 = terms
                .map(|(corner, weight)| i64::from(part(corner)) * i64::from(weight))
                .sum();
            (sum / i64::from(self.parts)) as i32
        };
        let vector = |of: fn(&Vertex) -> Vec3| {
            Vec3::from_bits([0, 1, 2].map(|axis| mean(&|vertex| of(vertex).to_bits()[axis])))
        };
        let uv = |of: fn(Uv) -> I12F20| I12F20::from_bits(mean(&|vertex| of(vertex.uv).to_bits()));
        let channel = |i: usize| mean(&|vertex| bytemuck::bytes_of(&vertex.color)[i].into()) as u8;
        Vertex {
            position: vector(|vertex| vertex.position),
            normal: vector(|vertex| vertex.normal).normalize(),
            uv: Uv {
                u: uv(|uv| uv.u),
                v: uv(|uv| uv.v),
            },
            color: bytemuck::cast::<_, Rgba>([0, 1, 2, 3].map(channel)),
            ..corners[2]
        }
    }
}

impl PrimitiveShader for Subdivide {
    fn outputs(&self) -> u32 {
        u32::from(self.parts).pow(2)
    }

    fn emit(&self, primitive: &Primitive<'_>, number: u32) -> Option<[Vertex; 3]> {
        let corners = primitive.vertices.first_chunk()?;
        // Row `r` from the first corner has `2r + 1` triangles, which point each way in turn.
        let row = number.isqrt();
        let (place, flipped) = ((number - row * row) / 2, (number - row * row) % 2 == 1);
        let grid = match flipped {
            false => [(row, place), (row + 1, place), (row + 1, place + 1)],
            true => [(row, place), (row + 1, place + 1), (row, place + 1)],
        };
        (row < u32::from(self.parts))
            .then(|| grid.map(|(row, place)| self.vertex(corners, (row - place, place))))
    }

    fn reach(&self) -> Option<I16F16> {
        Some(I16F16::ZERO)
    }
}
