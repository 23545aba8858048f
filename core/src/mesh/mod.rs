//! Geometry: baked meshlets, plain slices, and either of them moved by a vertex shader.
//!
//! The pipeline sees all three as numbered clusters of up to 64 triangles, which it loads in pieces
//! of up to 64 vertices.

mod assembly;
mod baked;
mod deform;
mod emit;
mod restyled;
mod shapes;
mod slices;
mod style;
mod wireframe;

pub use assembly::{Assembled, Assembly, Indices, Lines, Triangles};
pub(crate) use baked::{BakedMesh, BakedPiece, Positions};
pub(crate) use deform::Pen;
pub use deform::{Deformed, VertexShader};
pub use emit::{Emitted, Primitive, PrimitiveShader};
use fixed::types::{I8F8, I12F20, I16F16};
pub(crate) use restyled::Restyled;
pub use slices::Mesh;
pub(crate) use style::Kind;
pub use style::{Dot, Fill, LineStyle, PointStyle, SmoothStroke, Sprite, Stroke, Style};
pub use wireframe::Wireframe;

use crate::color::Rgba;
use crate::format::{Bounds, Meshlet, Triangle};
use crate::math::Vec3;
use crate::sealed::Sealed;
use crate::simd::keep_rolled;
use crate::texture::Uv;

/// The most vertices in a piece, and the most triangles in a cluster.
pub(crate) const SLOTS: usize = 64;

/// A vertex as shaders see it, in its mesh's own space. Attributes that a shader does not read are
/// never loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Vertex {
    /// Where it is.
    pub position: Vec3,
    /// Of length one; +z if the mesh has none. On a back face it is reversed.
    pub normal: Vec3,
    /// Zero if the mesh has none.
    pub uv: Uv,
    /// White if the mesh has none.
    pub color: Rgba,
    /// Which of the mesh's vertices it is: the key to attributes that a shader keeps itself.
    pub index: usize,
    /// The side of a point, in pixels. It starts as the style's size, and counts as that at most.
    pub point_size: I16F16,
}

#[cfg(feature = "defmt")]
impl defmt::Format for Vertex {
    fn format(&self, out: defmt::Formatter<'_>) {
        defmt::write!(out, "Vertex({=usize} at {})", self.index, self.position);
    }
}

impl Vertex {
    /// With a sprite's texture coordinates at its top left, top right or bottom left corner.
    #[inline(always)]
    fn at_corner<St: Style>(mut self, corner: usize) -> Self {
        if St::KIND == Kind::Sprites {
            let far = |far: bool| if far { I12F20::ONE } else { I12F20::ZERO };
            self.uv = Uv {
                u: far(corner == 1),
                v: far(corner == 2),
            };
        }
        self
    }

    #[inline(always)]
    pub(crate) fn seen_from(mut self, back: bool) -> Self {
        if back {
            let Vec3 { x, y, z } = self.normal;
            self.normal = Vec3::new(x.wrapping_neg(), y.wrapping_neg(), z.wrapping_neg());
        }
        self
    }
}

/// What can be drawn: a [`Mesh`], or what [`Deformed`], [`Emitted`] or [`Wireframe`] makes of one.
pub trait Geometry: Sealed {
    /// How its primitives look.
    type Style: Style;

    /// Whether its outline has meshlets.
    #[doc(hidden)]
    const MESHLETS: bool = false;

    #[doc(hidden)]
    fn style(&self) -> Self::Style;

    #[doc(hidden)]
    type Piece<'a>: Piece
    where
        Self: 'a;

    #[doc(hidden)]
    fn outline(&self) -> Outline<'_>;

    /// Loads some of the triangles that `wanted` has a bit for, at least the first.
    #[doc(hidden)]
    fn piece(&self, cluster: u32, wanted: u64) -> Self::Piece<'_>;
}

/// Triangles of one cluster, and their vertices in numbered slots.
pub trait Piece {
    /// The cluster's triangles that this answers for, including bits past the cluster's end.
    fn taken(&self) -> u64;
    /// Those of them that exist.
    fn present(&self) -> u64 {
        u64::MAX
    }

    /// By their number in the cluster. Those not taken are meaningless.
    fn triangles(&self) -> &[Triangle];
    fn slots(&self) -> usize;
    fn position(&self, slot: usize) -> GridPoint;
    /// As a front or a `back` face has it.
    fn vertex(&self, slot: usize, back: bool) -> Vertex;

    /// Gives `visit` the slot and the vertex of each that is `needed`.
    #[inline(always)]
    fn each_vertex(&self, needed: &[u8], back: bool, mut visit: impl FnMut(usize, &Vertex)) {
        for (slot, &needed) in (0..self.slots()).zip(needed) {
            keep_rolled();
            if needed != 0 {
                visit(slot, &self.vertex(slot, back));
            }
        }
    }

    /// Every slot's position, if they lie in a row and are narrow.
    fn narrow_positions(&self) -> Option<&[[i16; 3]]> {
        None
    }
}

/// A position on its mesh's grid.
#[derive(Clone, Copy)]
pub enum GridPoint {
    /// The upper halves; the lower ones are zero.
    Narrow([i16; 3]),
    Wide([i32; 3]),
}

impl GridPoint {
    /// Both halves.
    #[inline(always)]
    pub fn wide(self) -> [i32; 3] {
        match self {
            Self::Narrow([x, y, z]) => [i32::from(x) << 16, i32::from(y) << 16, i32::from(z) << 16],
            Self::Wide(point) => point,
        }
    }
}

/// What is known of a mesh before any vertex is read.
#[derive(Clone, Copy)]
pub struct Outline<'a> {
    pub grid: Grid,
    pub clusters: u32,
    /// One for each cluster, or none if their bounds are unknown.
    pub meshlets: &'a [Meshlet],
}

/// Positions scaled to fill 32 bits, so that the upper half of a product keeps their precision.
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    /// A grid point is an `I16F16` position's bits, shifted left by this: 0 to 31.
    pub shift: u32,
    /// Holds the upper halves of the grid points.
    pub bounds: Bounds,
}

impl Grid {
    /// The finest grid for positions between these corners.
    pub const fn around(min: Vec3, max: Vec3) -> Self {
        let (min, max) = (min.to_bits(), max.to_bits());
        let (mut magnitudes, mut axis) = (1, 0);
        while axis < 3 {
            magnitudes |= (min[axis] ^ min[axis] >> 31) | (max[axis] ^ max[axis] >> 31);
            axis += 1;
        }
        let shift = magnitudes.leading_zeros() - 1;
        let bounds = Bounds {
            min: cells(min, shift),
            max: cells(max, shift),
        };
        Self { shift, bounds }
    }

    /// The least and the greatest position that the bounds allow.
    pub fn corners(&self) -> (Vec3, Vec3) {
        let corner = |cells: [I8F8; 3], low: i32| {
            Vec3::from_bits(cells.map(|cell| (i32::from(cell.to_bits()) << 16 | low) >> self.shift))
        };
        (corner(self.bounds.min, 0), corner(self.bounds.max, 0xffff))
    }

    #[inline(always)]
    pub fn point(&self, position: Vec3) -> GridPoint {
        let [x, y, z] = position.to_bits();
        GridPoint::Wide([x << self.shift, y << self.shift, z << self.shift])
    }
}

const fn cells([x, y, z]: [i32; 3], shift: u32) -> [I8F8; 3] {
    [
        I8F8::from_bits((x << shift >> 16) as i16),
        I8F8::from_bits((y << shift >> 16) as i16),
        I8F8::from_bits((z << shift >> 16) as i16),
    ]
}
