//! Ready-made primitive shaders, and wireframes with their hidden lines removed.

use fixed::types::{I12F20, I16F16};

use crate::color::Rgba;
use crate::draw::{Draw, Drawable, Pass};
use crate::materials::Flat;
use crate::math::Vec3;
use crate::mesh::{Fill, Geometry, LineStyle, Primitive, PrimitiveShader, Vertex, Wireframe};
use crate::raster::sift::Cull;
use crate::shader::Shader;
use crate::state::{AlphaBlend, Compare, Depth};
use crate::target::Target;
use crate::texture::Uv;
use crate::view::Placement;

/// Makes a square that faces the camera of each point: particles, distant trees. Unlike a
/// [`Sprite`](crate::Sprite), it shrinks with distance and is clipped like any triangle.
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

/// Cuts each triangle's edges into equal parts, and the triangle into their square. Neighbours stay
/// joined. To displace the new vertices, wrap the result in [`Deformed`](crate::Deformed).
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

/// A mesh's edges, without those that it hides. Its faces write depth and no colour, so draw it
/// before anything that they should hide too.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct HiddenLines<'a, G, S, L> {
    mesh: &'a G,
    placement: Placement<'a>,
    shader: S,
    style: L,
}

impl<'a, G: Geometry<Style = Fill>, S: Shader, L: LineStyle> HiddenLines<'a, G, S, L> {
    /// As [`Draw::new`], in lines of this style.
    pub fn new(mesh: &'a G, placement: impl Into<Placement<'a>>, shader: S, style: L) -> Self {
        Self {
            mesh,
            placement: placement.into(),
            shader,
            style,
        }
    }
}

impl<T: Target, G: Geometry<Style = Fill>, S: Shader, L: LineStyle> Drawable<T>
    for HiddenLines<'_, G, S, L>
{
    fn submit(&self, pass: &mut Pass<'_, '_, T>) {
        // A line's pixels lie up to this far from its edge, over a face that may slope towards the eye.
        let slope = self.style.size().max(I16F16::ONE) / 2 + I16F16::ONE;
        let faces = Draw::new(self.mesh, self.placement, Flat::new(Rgba::BLACK)).cull(Cull::None);
        faces
            .color_mask([false; 4])
            .depth(Depth::new(Compare::Less).bias(2, slope))
            .submit(pass);
        let edges = Wireframe::new(self.mesh, self.style);
        let edges = Draw::new(&edges, self.placement, self.shader.clone()).cull(Cull::None);
        match L::SMOOTH {
            true => edges.blend(AlphaBlend).submit(pass),
            false => edges.submit(pass),
        }
    }
}
