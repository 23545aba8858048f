//! Which pixels a primitive covers, and how values change across them.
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

mod affine;
mod dots;
mod edges;
pub mod faces;
mod fan;
mod lines;
pub mod marks;
mod perspective;
mod points;
pub mod runs;
pub mod sift;
mod spans;

use edges::{ROWS, Span};

use crate::mesh::SLOTS;
use crate::simd::{self, Offset, Pair};
use crate::view::{Corner, Rect};

/// Corners that run clockwise, and the varyings at each.
struct Triangle<'a, V> {
    corners: [Corner; 3],
    values: [&'a V; 3],
}

#[inline(always)]
fn of<V>(values: &[V; SLOTS], [a, b, c]: [u8; 3]) -> [&V; 3] {
    let of = |slot: u8| &values[usize::from(slot) % SLOTS];
    [of(a), of(b), of(c)]
}

/// The first corner's value, and the other two's differences from it.
#[inline(always)]
fn differences(a: i32, b: i32, c: i32) -> [i32; 3] {
    [a, b - a, c - a]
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

/// A triangle's spans on some rows, to be cut to `rect`.
struct Rows<'a> {
    spans: &'a [Span],
    /// Its top is the first row.
    rect: Rect,
    depth: Plane<i32>,
}

impl<'a> Rows<'a> {
    /// For a `rect` of at most `ROWS` rows.
    #[inline(never)]
    fn new(corners: &[Corner; 3], rect: Rect, buffer: &'a mut [Span; ROWS]) -> Self {
        let (top, spans) = (
            rect.low.y(),
            &mut buffer[..(rect.size().y() as usize).min(ROWS)],
        );
        let (shape, at) = (
            Shape::new(corners),
            [corners[0].at, corners[1].at, corners[2].at],
        );
        if shape.extent < Shape::SMALL {
            edges::walk_small(at, top, spans);
        } else {
            edges::walk(at, top, spans);
        }
        Self {
            spans,
            rect,
            depth: affine::depth_plane(corners, &shape, top),
        }
    }
}
