//! Which pixels a primitive covers, and how values change across them.
//!
//! A triangle's path is chosen from the whole of it, and values are anchored at the triangle or at
//! its spans, never at the tile. So tiles only scissor, and change no pixel.
//!
//! | Triangle | Coverage | Values |
//! |---|---|---|
//! | at most 4 pixels a side | `dots`: edge functions | barycentric weights |
//! | under 32, little perspective | `edges`: spans | `small`: planes |
//! | any other | `edges`: spans | `segments`: exact every few columns |
//!
//! Triangles here run clockwise on the screen and have an area.

mod affine;
#[cfg(asm_stages)]
mod asm;
#[cfg(any(test, feature = "kernel-check"))]
pub mod check;
mod curved;
mod dots;
mod edges;
pub mod faces;
mod fan;
pub mod lanes;
mod level;
mod lines;
pub mod marks;
pub mod paths;
mod perspective;
mod points;
pub mod runs;
pub mod samples;
mod segments;
pub mod sift;
mod small;
mod tuned;
pub mod vertices;
mod weights;

use crate::simd::{self, Offset, Pair};
use crate::view::Corner;

/// The first corner's value, and the other two's differences from it.
#[inline(always)]
fn differences(a: i32, b: i32, c: i32) -> [i32; 3] {
    [a, b - a, c - a]
}

/// A triangle's corners, turned round so that the one with the least `w` comes first.
#[inline(always)]
fn nearest_first<T: Copy>([mut a, mut b, mut c]: [T; 3], w: impl Fn(T) -> u32) -> [T; 3] {
    let least = w(a).min(w(b)).min(w(c));
    while w(a) != least {
        simd::keep_rolled();
        (a, b, c) = (b, c, a);
    }
    [a, b, c]
}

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
    pub fn new([a, b, c]: &[Corner; 3]) -> Self {
        let (second, third) = (Offset::between(a.at, b.at), Offset::between(a.at, c.at));
        let (min, max) = simd::extent(a.at, b.at, c.at);
        let size = Pair(max.0 - min.0);
        Self {
            first: a.at,
            second: [second.x(), second.y()],
            third: [third.x(), third.y()],
            area: second.cross(third),
            extent: size.x().max(size.y()),
        }
    }
}

/// A value that is linear on the screen. It wraps outside the triangle, and is right inside.
#[derive(Clone, Copy)]
pub struct Plane {
    /// At column zero of the current row.
    pub row: i32,
    /// To the next column.
    pub dx: i32,
    /// To the next row.
    pub dy: i32,
}

impl Plane {
    #[inline(always)]
    pub fn at(&self, x: i32) -> i32 {
        self.row.wrapping_add(self.dx.wrapping_mul(x))
    }

    #[inline(always)]
    pub fn next_row(&mut self) {
        self.row = self.row.wrapping_add(self.dy);
    }
}
