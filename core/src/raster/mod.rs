//! Which pixels a triangle covers, and how values change across them.
//!
//! A triangle's path is chosen from the whole of it, and values are anchored at the triangle or at
//! fixed columns, never at the tile. So tiles only scissor, and change no pixel.
//!
//! | Triangle | Coverage | Values |
//! |---|---|---|
//! | at most 4 pixels a side | `dots`: edge functions | barycentric weights |
//! | under 32, little perspective | `edges`: spans | `affine`: planes |
//! | any other | `edges`: spans | `perspective`: exact every few columns |
//!
//! Triangles here run clockwise on the screen and have an area.

pub mod affine;
pub mod dots;
pub mod edges;
pub mod perspective;
pub mod sift;

use crate::simd::{self, Pair};
use crate::view::Corner;

/// A triangle's shape, in sub-pixels from its first corner.
#[derive(Clone, Copy)]
pub struct Shape {
    pub first: Pair,
    pub second: [i32; 2],
    pub third: [i32; 2],
    /// Twice the area: 1 to 2^30.
    pub area: i32,
    /// The longer side of its box.
    pub extent: i32,
}

impl Shape {
    /// Triangles of less extent are small.
    pub const SMALL: i32 = 512;

    #[inline(always)]
    pub fn new([a, b, c]: [&Corner; 3]) -> Self {
        let from_first = |to: Pair| [to.x() - a.at.x(), to.y() - a.at.y()];
        let (second, third) = (from_first(b.at), from_first(c.at));
        let (min, max) = simd::extent(a.at, b.at, c.at);
        let size = Pair(max.0 - min.0);
        Self {
            first: a.at,
            second,
            third,
            area: second[0] * third[1] - second[1] * third[0],
            extent: size.x().max(size.y()),
        }
    }
}

/// A value that is linear on the screen. It wraps outside the triangle, and is right inside.
#[derive(Clone, Copy)]
pub struct Plane<V> {
    /// At column zero of the current row.
    pub row: V,
    /// To the next column.
    pub dx: V,
    /// To the next row.
    pub dy: V,
}

impl Plane<i32> {
    #[inline(always)]
    pub fn at(&self, x: i32) -> i32 {
        self.row.wrapping_add(self.dx.wrapping_mul(x))
    }

    #[inline(always)]
    pub fn next_row(&mut self) {
        self.row = self.row.wrapping_add(self.dy);
    }
}
