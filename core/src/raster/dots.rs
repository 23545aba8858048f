//! Triangles of a few pixels, where any set-up would cost more than testing each pixel of the box.

use crate::simd::{Reciprocal, mul_word};
use crate::view::{Corner, Rect, SUBPIXEL_BITS};

/// How much of the second and the third corner a pixel is, with 15 fraction bits.
#[derive(Clone, Copy)]
pub struct Weights(i16, i16);

impl Weights {
    #[inline(always)]
    pub fn mix(self, first: i32, second: i32, third: i32) -> i32 {
        let half = mul_word(second.wrapping_sub(first), self.0)
            .wrapping_add(mul_word(third.wrapping_sub(first), self.1));
        first.wrapping_add(half << 1)
    }
}

/// Whether perspective moves nothing in a tiny triangle by a quarter of a pixel.
#[inline(always)]
pub fn is_flat([a, b, c]: [&Corner; 3]) -> bool {
    let leeway = a.w >> 4;
    let least = a.w - leeway;
    (b.w.wrapping_sub(least) | c.w.wrapping_sub(least)) >> 1 < leeway << 1
}

/// An edge function: not negative on the pixels that the top-left rule gives to the triangle.
#[derive(Clone, Copy)]
struct Edge {
    value: i32,
    dx: i32,
    dy: i32,
}

impl Edge {
    #[inline(always)]
    fn new((ax, ay): (i32, i32), (bx, by): (i32, i32)) -> Self {
        let (across, down) = (bx - ax, by - ay);
        // Zero for a left or a top edge, else minus one.
        let tie = (across - (down << 16) - 1) >> 31;
        Self {
            value: ax * by - ay * bx + tie,
            dx: -down << SUBPIXEL_BITS,
            dy: across << SUBPIXEL_BITS,
        }
    }
}

/// Calls `dot` with the column and row, counted from `rect`'s corner, of each covered pixel in it.
#[inline(always)]
pub fn cover([a, b, c]: [&Corner; 3], rect: Rect, mut dot: impl FnMut(i32, i32, Weights)) {
    let (left, top) = (rect.low.x() << SUBPIXEL_BITS, rect.low.y() << SUBPIXEL_BITS);
    let local = |corner: &Corner| (corner.at.x() - left, corner.at.y() - top);
    let (a, b, c) = (local(a), local(b), local(c));
    let (mut first, mut second, mut third) = (Edge::new(b, c), Edge::new(c, a), Edge::new(a, b));
    // Two of the three ties at most: so this is the area, or one more.
    let area = first.value + second.value + third.value + 2;
    let inverse = Reciprocal::rough(area as u32);
    let inverse = inverse.mantissa >> (31 - inverse.zeros);
    let weight = |edge: i32| ((edge * inverse) >> 16) as i16;
    let size = rect.size();
    for row in 0..size.y() {
        let (mut e0, mut e1, mut e2) = (first.value, second.value, third.value);
        for column in 0..size.x() {
            if e0 | e1 | e2 >= 0 {
                dot(column, row, Weights(weight(e1), weight(e2)));
            }
            (e0, e1, e2) = (e0 + first.dx, e1 + second.dx, e2 + third.dx);
        }
        first.value += first.dy;
        second.value += second.dy;
        third.value += third.dy;
    }
}
