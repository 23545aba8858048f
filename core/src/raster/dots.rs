//! Triangles of a few pixels, where any set-up would cost more than testing each pixel of the box.
//!
//! One loop lists the covered pixels of many triangles, and another gives each its values. Apart,
//! both fit the registers.

use bytemuck::{Pod, Zeroable};

use super::runs::{Detail, Runs};
use super::sift::{Face, Vertices};
use crate::format::Triangle;
use crate::math::wide;
use crate::mesh::SLOTS;
use crate::simd::{Offset, Pair, Reciprocal, keep_rolled, mul_top, mul_word, mul_word_add, opaque};
use crate::varying::Varying;
use crate::view::SUBPIXEL_BITS;

/// No tiny triangle covers more pixels.
const MOST: usize = 16;
/// How many dots are listed at a time.
pub const DOTS: usize = 32;

/// A covered pixel.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Dot {
    index: i32,
    /// The second corner's edge function in the lower half, and the third's in the upper.
    edges: i32,
    /// The first word of its `Face`.
    face: u32,
    /// Twice the triangle's area, or one more.
    area: i32,
}

impl Dot {
    #[inline(always)]
    fn slots(&self) -> Triangle {
        let [a, b, c, _] = self.face.to_ne_bytes();
        [a, b, c]
    }
}

/// An edge function: not negative on the pixels that the top-left rule gives to the triangle.
/// Within a tiny triangle's box it fits fifteen bits.
#[derive(Clone, Copy)]
struct Edge {
    value: i32,
    /// For each sub-pixel, like `dy`.
    dx: i32,
    dy: i32,
}

impl Edge {
    #[inline(always)]
    fn new(origin: Pair, from: Pair, to: Pair) -> Self {
        let back = Offset::between(to, from);
        // A right edge loses its ties. A bottom edge's are outside the box already.
        Self {
            value: back.cross(Offset::between(origin, from)) + (back.y() >> 31),
            dx: back.y(),
            dy: -back.x(),
        }
    }
}

/// Lists the pixels of `faces` for as long as they are of this `kind` and there is room. Gives the
/// faces that are left, and the number of dots. Raster pixel (0, 0) would have index `origin`.
#[inline(never)]
pub fn cover<'f>(
    (mut faces, kind): (&'f [Face], u8),
    vertices: &Vertices,
    &(origin, stride): &(i32, i32),
    dots: &mut [Dot; DOTS],
) -> (&'f [Face], usize) {
    let mut count = 0;
    while let [face, rest @ ..] = faces
        && face.kind == kind
        && count <= DOTS - MOST
    {
        faces = rest;
        let (left, top) = (face.rect.low.x(), face.rect.low.y());
        let corner = Pair(face.rect.low.0 << SUBPIXEL_BITS);
        let [a, b, c] = face.slots;
        let (a, b, c) = (vertices.at(a), vertices.at(b), vertices.at(c));
        let (first, second, third) = (
            Edge::new(corner, b, c),
            Edge::new(corner, c, a),
            Edge::new(corner, a, b),
        );
        // One or two ties are in the sum.
        let area = opaque(first.value + second.value + third.value + 2);
        // A negative lower half borrows from the upper one, but that pixel is outside anyway.
        let pack = |lower: i32, upper: i32| opaque(lower + (upper << 16));
        let (across, down) = (pack(second.dx, third.dx), pack(second.dy, third.dy));
        let (width, mut rows) = (face.rect.size().x(), face.rect.size().y());
        let (mut lone, mut edges) = (first.value, pack(second.value, third.value));
        let (lone_down, down) = (first.dy - first.dx * width, down - across * width);
        let mut index = origin + top * stride + left;
        loop {
            let end = index + width;
            while {
                keep_rolled();
                if (lone | edges) as u32 & 0x8000_8000 == 0 {
                    dots[count % DOTS] = Dot {
                        index,
                        edges,
                        face: bytemuck::must_cast_ref::<_, [u32; 3]>(face)[0],
                        area,
                    };
                    count += 1;
                }
                lone = opaque(lone + (first.dx << SUBPIXEL_BITS));
                edges = opaque(edges + (across << SUBPIXEL_BITS));
                index = opaque(index + 1);
                index != end
            } {}
            rows -= 1;
            if rows == 0 {
                break;
            }
            index += stride - width;
            lone += lone_down << SUBPIXEL_BITS;
            edges += down << SUBPIXEL_BITS;
        }
    }
    (faces, count)
}

/// Makes a run of each dot.
#[inline(never)]
pub fn emit<V: Varying, const D: usize>(
    dots: &[Dot],
    vertices: &Vertices,
    values: &[V; SLOTS],
    runs: &mut Runs<'_, V, D>,
) {
    for dot in dots {
        keep_rolled();
        let basis = || V::basis(super::of(values, dot.slots()));
        let run = runs.next(|| {
            let [a, b, c] = vertices.corners(dot.slots());
            let edges = [
                [c.at.y() - a.at.y(), a.at.y() - b.at.y()],
                [a.at.x() - c.at.x(), b.at.x() - a.at.x()],
            ];
            let slope = |axis: usize, [_, b, c]: [i32; 3]| slope([b, c], edges[axis], inverse(dot));
            let depths = super::differences(a.depth, b.depth, c.depth);
            let varyings = |axis: usize| V::zip(basis(), &|basis| slope(axis, basis));
            Detail::new(
                [varyings(0), varyings(1)],
                [slope(0, depths), slope(1, depths)],
            )
        });
        (run.start, run.end) = (dot.index as u32, dot.index as u32 + 1);
        // With 15 fraction bits.
        let second = mul_word(inverse(dot), dot.edges as i16) as i16;
        let third = mul_top(inverse(dot), dot.edges) as i16;
        let mix =
            |[a, b, c]: [i32; 3]| a.wrapping_add(mul_word_add(b, second, mul_word(c, third)) << 1);
        let [a, b, c] = vertices.corners(dot.slots());
        run.depth = mix(super::differences(a.depth, b.depth, c.depth));
        run.value = V::zip(basis(), &mix);
    }
}

/// 2^31 over the area: too small if anything, so that values stay between the corners'.
#[inline(always)]
fn inverse(dot: &Dot) -> i32 {
    let inverse = Reciprocal::rough(dot.area as u32);
    inverse.mantissa >> (31 - inverse.zeros)
}

/// A value's change for each pixel, from the edge functions' for each sub-pixel.
#[inline(never)]
fn slope([b, c]: [i32; 2], [second, third]: [i32; 2], inverse: i32) -> i32 {
    let sum = i64::from(b) * i64::from(second) + i64::from(c) * i64::from(third);
    wide::saturate(((sum >> 8) * i64::from(inverse)) >> (23 - SUBPIXEL_BITS))
}
