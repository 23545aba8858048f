//! Points as squares that face the camera.

use fixed::types::{I12F20, I16F16};

use crate::math::Vec3;
use crate::mesh::{Primitive, PrimitiveShader, Vertex};
use crate::texture::Uv;
use crate::view::Placement;

/// Makes a square that faces the camera of each point: particles, distant trees. Unlike a
/// [`Sprite`](crate::geometry::Sprite), it shrinks with distance and is clipped like any triangle.
///
/// Texture coordinates run from (0, 0) at its top left to (1, 1). A point's
/// [`point_size`](Vertex::point_size) is its side, in the mesh's units.
#[derive(Clone, Copy, Debug)]
pub struct Billboards {
    right: Vec3,
    up: Vec3,
    mirrored: bool,
    largest: I16F16,
}

impl Billboards {
    /// For a mesh drawn at `placement`, whose points are no larger than `largest`.
    pub fn new(placement: &Placement<'_>, largest: I16F16) -> Self {
        let (linear, [right, down, _]) = (&placement.transform.linear, &placement.camera.axes.rows);
        let inverse = linear.cofactors().transpose();
        let local = |axis| Vec3::from_wide(inverse.products(axis), -32).normalize();
        // Cofactors reverse both axes under a mirror. Leaving one so makes the face a front again.
        let mirrored = linear.mirrors();
        Self {
            right: local(right),
            up: if mirrored { local(down) } else { -local(down) },
            mirrored,
            largest,
        }
    }

    /// Keeps them standing along `up`, in the mesh's space, so that they turn only about it.
    pub fn upright(self, up: Vec3) -> Self {
        let up = up.normalize();
        // From the line of sight, which rolling the camera leaves alone, unless that runs along `up`.
        let right = match up.cross(self.right.cross(self.up)) {
            right if right == Vec3::ZERO => self.right,
            right => right.normalize(),
        };
        Self { right, up, ..self }
    }
}

impl PrimitiveShader for Billboards {
    fn outputs(&self) -> u32 {
        2
    }

    fn emit(&self, primitive: &Primitive<'_>, number: u32) -> Option<[Vertex; 3]> {
        let centre = *primitive.vertices.first()?;
        let (half, normal) = (
            centre.point_size.min(self.largest) / 2,
            self.right.cross(self.up).normalize(),
        );
        let corners = if number == 0 {
            [(0, 0), (0, 1), (1, 1)]
        } else {
            [(0, 0), (1, 1), (1, 0)]
        };
        Some(corners.map(|(u, v)| {
            let (right, down) = (
                half.saturating_mul_int(2 * u - 1),
                half.saturating_mul_int(2 * v - 1),
            );
            let position = centre.position + self.right * right - self.up * down;
            Vertex {
                position,
                normal,
                uv: Uv {
                    u: I12F20::ONE * (u ^ i32::from(self.mirrored)),
                    v: I12F20::ONE * v,
                },
                ..centre
            }
        }))
    }

    fn reach(&self) -> Option<I16F16> {
        Some(self.largest)
    }
}
