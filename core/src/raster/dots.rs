//! Triangles of a few pixels, where any set-up would cost more than testing each pixel of the box.

use super::lanes::{Lane, Lanes};
use super::runs::{Runs, pitch};
use super::sift::Face;
use super::vertices::Vertices;
use crate::math::wide;
use crate::simd::{Offset, Pair, keep_rolled, mul_top, mul_word, mul_word_add, one_over, opaque};
use crate::view::SUBPIXEL_BITS;

/// No tiny triangle covers more pixels.
pub const MOST_DOTS: usize = 16;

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

/// A tiny triangle's edges, from the first pixel of its box.
struct Tiny {
    edges: [Edge; 3],
    /// 2^30 over the area: too small if anything, so that values stay between the corners'.
    inverse: i32,
    /// The basis of its depth.
    depths: [i32; 3],
}

/// Makes runs of `faces` for as long as they are of the first one's kind, and gives the rest. For `N`
/// lanes.
#[inline(never)]
#[cfg_attr(ram_loops, unsafe(link_section = ".data.smalti.dots"))]
#[cfg(any(not(asm_stages), feature = "kernel-check"))]
pub fn emit<'f, const N: usize>(
    faces: &'f [Face],
    vertices: &Vertices,
    lanes: &mut Lanes<'_>,
) -> &'f [Face] {
    let (Some(values), runs) = (super::lanes::by_slot::<N>(lanes.values), &mut lanes.runs) else {
        return &[];
    };
    let (mut rest, kind) = (faces, faces.first().map(Face::kind));
    while let [face, after @ ..] = rest
        && Some(face.kind()) == kind
    {
        Tiny::new(face, vertices).plot(face, &super::lanes::bases(values, face), runs);
        rest = after;
    }
    rest
}

/// The same for any lanes, and one face.
#[inline(never)]
#[cfg_attr(ram_loops, unsafe(link_section = ".data.smalti.dots_any"))]
pub fn emit_any<'f>(faces: &'f [Face], vertices: &Vertices, lanes: &mut Lanes<'_>) -> &'f [Face] {
    let [face, rest @ ..] = faces else {
        return faces;
    };
    lanes.gather_face(face);
    let (tiny, Lanes { each, runs, .. }) = (Tiny::new(face, vertices), lanes);
    tiny.plot(face, each, runs);
    if runs.is_detailed() {
        runs.describe(each.len(), tiny.slopes(&tiny.depths), |lane| {
            tiny.slopes(&each[lane])
        });
    }
    rest
}

impl Tiny {
    #[inline(always)]
    fn new(face: &Face, vertices: &Vertices) -> Self {
        let ([a, b, c], corner) = (
            vertices.corners(face.slots()),
            Pair(face.rect.low.0 << SUBPIXEL_BITS),
        );
        let edges = [
            Edge::new(corner, b.at, c.at),
            Edge::new(corner, c.at, a.at),
            Edge::new(corner, a.at, b.at),
        ];
        // One or two ties are in the sum, so this is twice the area, or one more.
        let area = edges[0].value + edges[1].value + edges[2].value + 2;
        Self {
            edges,
            inverse: one_over(area as u32),
            depths: super::differences(a.depth, b.depth, c.depth),
        }
    }

    /// Makes a run of each pixel that it covers.
    #[inline(always)]
    fn plot(&self, face: &Face, bases: &[Lane], runs: &mut Runs<'_>) {
        let ([first, second, third], rect) = (self.edges, face.rect);
        // A negative lower half borrows from the upper one, but that pixel is outside anyway.
        let pack = |lower: i32, upper: i32| opaque(lower + (upper << 16));
        let (across, down) = (pack(second.dx, third.dx), pack(second.dy, third.dy));
        let (width, mut rows) = (rect.size().x(), rect.size().y());
        let (mut lone, mut edges) = (first.value, pack(second.value, third.value));
        let (lone_down, down) = (first.dy - first.dx * width, down - across * width);
        let (mut index, skip) = (runs.index(rect.low.x(), rect.low.y()), runs.stride - width);
        let pitch = pitch(bases.len());
        let mut free = runs.room(MOST_DOTS * pitch);
        loop {
            let end = index + width;
            while {
                keep_rolled();
                if (lone | edges) as u32 & 0x8000_8000 == 0 && free.len() >= pitch {
                    // With 14 fraction bits.
                    let second = mul_word(self.inverse, edges as i16) as i16;
                    let third = mul_top(self.inverse, edges) as i16;
                    let mix = |basis: &[i32]| {
                        basis[0].wrapping_add(
                            mul_word_add(basis[1], second, mul_word(basis[2], third)) << 2,
                        )
                    };
                    let run;
                    (run, free) = free.split_at_mut(pitch);
                    (run[0], run[1], run[2]) = (index, index + 1, mix(&self.depths));
                    for (value, basis) in run[3..].iter_mut().zip(bases) {
                        *value = mix(basis);
                    }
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
            index += skip;
            lone += lone_down << SUBPIXEL_BITS;
            edges += down << SUBPIXEL_BITS;
        }
        let free = free.len();
        runs.leave(free);
    }

    /// A basis's changes to the next column and to the next row.
    #[inline(never)]
    fn slopes(&self, basis: &[i32]) -> [i32; 2] {
        let [_, second, third] = self.edges;
        [[second.dx, third.dx], [second.dy, third.dy]].map(|[second, third]| {
            let sum =
                i64::from(basis[1]) * i64::from(second) + i64::from(basis[2]) * i64::from(third);
            wide::saturate(((sum >> 8) * i64::from(self.inverse)) >> (22 - SUBPIXEL_BITS))
        })
    }
}
