//! A triangle's span on each row, exact by the top-left rule.
//!
//! A span starts at the first pixel centre on or after the left edge, and stops before the first on
//! or after the right edge. Rows go the same way. So both sides are one ceiling, of the same edge
//! for the two triangles that share it.

use crate::simd::{Divisor, Pair, keep_rolled, opaque, short_slope};
use crate::view::{Rect, SUBPIXEL_BITS};

/// The most rows that are walked at a time.
pub const ROWS: usize = 64;

/// The fraction bits of a span's ends.
pub const SPAN_BITS: u32 = 20;

/// The first column of a span and the one after its last, each with a fraction to drop.
pub type Span = [u32; 2];

const SUBPIXELS: i32 = 1 << SUBPIXEL_BITS;

#[inline(always)]
pub fn columns([start, end]: Span) -> (i32, i32) {
    ((start >> SPAN_BITS) as i32, (end >> SPAN_BITS) as i32)
}

/// Fills `spans` for the rows from `top`, which all cross the triangle.
#[inline(never)]
#[cfg_attr(ram_loops, unsafe(link_section = ".data.smalti.walk"))]
#[cfg_attr(all(thumb1, not(feature = "kernel-check")), expect(dead_code))]
pub fn walk(corners: [Pair; 3], top: i32, spans: &mut [Span]) {
    halves::<Long>(corners, top, spans);
}

/// The same for a triangle that is under 512 sub-pixels a side.
#[inline(never)]
#[cfg_attr(ram_loops, unsafe(link_section = ".data.smalti.walk_small"))]
pub fn walk_small(corners: [Pair; 3], top: i32, spans: &mut [Span]) {
    halves::<Short>(corners, top, spans);
}

/// Cuts spans to the columns of `rect`. One that misses them ends before it starts.
#[inline(never)]
#[cfg_attr(ram_loops, unsafe(link_section = ".data.smalti.cut"))]
pub fn cut(spans: &mut [Span], rect: Rect) {
    let (left, right) = (rect.low.0 << SPAN_BITS, rect.high.0 << SPAN_BITS);
    for [start, end] in spans {
        keep_rolled();
        (*start, *end) = (left.max(*start), right.min(*end));
    }
}

/// Where an edge crosses one row after another.
trait Edge: Copy {
    /// The edge runs `across` and `down` from `x`, and the first row is `lead` below that: less than
    /// `down`.
    fn new(x: i32, across: i32, down: i32, lead: i32) -> Self;

    /// This row's end of a span.
    fn next(&mut self) -> u32;
}

#[inline(always)]
fn halves<E: Edge>(corners: [Pair; 3], top: i32, spans: &mut [Span]) {
    // A pair's word sorts by y. Turning the corners round keeps them clockwise.
    let [a, b, c] = corners;
    let [upper, right, left] = match a.0 <= b.0 {
        true if a.0 <= c.0 => [a, b, c],
        false if b.0 <= c.0 => [b, c, a],
        _ => [c, a, b],
    };
    let edge = |from: Pair, to: Pair, row: i32| {
        let lead = (row << SUBPIXEL_BITS) - from.y();
        E::new(from.x(), to.x() - from.x(), to.y() - from.y(), lead)
    };
    let bends_right = right.0 < left.0;
    let (middle, lower) = if bends_right {
        (right, left)
    } else {
        (left, right)
    };
    let mut long = edge(upper, lower, top);
    let above = (((middle.y() + SUBPIXELS - 1) >> SUBPIXEL_BITS) - top).max(0) as usize;
    let (mut spans, mut rest) = spans.split_at_mut(above.min(spans.len()));
    let (mut from, mut to, mut row) = (upper, middle, top);
    loop {
        keep_rolled();
        if !spans.is_empty() {
            let short = edge(from, to, row);
            let (mut start, mut end) = if bends_right {
                (long, short)
            } else {
                (short, long)
            };
            for span in spans {
                keep_rolled();
                *span = [start.next(), end.next()];
            }
            long = if bends_right { start } else { end };
        }
        if rest.is_empty() {
            return;
        }
        (spans, from, to, row) = (
            core::mem::take(&mut rest),
            middle,
            lower,
            top + above as i32,
        );
    }
}

/// Steps x with 32 more fraction bits than a span's. An edge passes a pixel centre exactly or by at
/// least two of a span's steps, and rounding down gathers less than one.
#[derive(Clone, Copy)]
struct Long {
    at: u64,
    slope: u64,
}

impl Edge for Long {
    #[inline(never)]
    fn new(x: i32, across: i32, down: i32, lead: i32) -> Self {
        let divisor = Divisor::new(down as u32);
        // The edge's x is positive and below 2^15.
        let (whole, rest) = divisor.divide((x * down + across * lead) as u32);
        let at = (whole << 16) + divisor.divide(rest << 16).0 + ((1 << SPAN_BITS) - 1);
        // Whole turns of 2^15 make the slope positive, and fall off the top.
        let (whole, rest) = divisor.divide((across + (down << 15)) as u32);
        let (upper, rest) = divisor.divide(rest << 16);
        let fraction = upper << 16 | divisor.divide(rest << 16).0;
        Self {
            at: u64::from(at) << 32,
            slope: (u64::from(whole) << 32 | u64::from(fraction)) << SPAN_BITS,
        }
    }

    #[inline(always)]
    fn next(&mut self) -> u32 {
        let end = (self.at >> 32) as u32;
        self.at = self.at.wrapping_add(self.slope);
        end
    }
}

/// Steps x with a span's fraction bits. An edge passes a pixel centre exactly or by at least
/// 2^16 / `down`, which is over 128 steps, and the slope gathers less than 64 in error over its 32
/// rows. So lowering x by 64 makes the ceiling exact, however the slope was rounded.
#[derive(Clone, Copy)]
struct Short {
    at: i32,
    slope: i32,
}

impl Edge for Short {
    #[inline(always)]
    fn new(x: i32, across: i32, down: i32, lead: i32) -> Self {
        let slope = short_slope(across, down);
        let at = (x << 16) + ((slope * lead) >> SUBPIXEL_BITS);
        Self {
            at: at.wrapping_add((1 << SPAN_BITS) - 64),
            slope,
        }
    }

    #[inline(always)]
    fn next(&mut self) -> u32 {
        let end = self.at;
        self.at = opaque(end.wrapping_add(self.slope));
        end as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_exact<E: Edge>(x: i32, across: i32, down: i32, lead: i32) {
        let mut edge = E::new(x, across, down, lead);
        for below in (lead..down).step_by(16).take(ROWS) {
            let ceiling = ((x * down + across * below) as u32).div_ceil(16 * down as u32);
            assert_eq!(
                edge.next() >> SPAN_BITS,
                ceiling,
                "{across}/{down} from {x}"
            );
        }
    }

    #[test]
    fn short_edges_are_exact() {
        for down in 1..512 {
            for across in -511..512 {
                let x = 16_000 + (across * 7i32 + down).rem_euclid(16);
                assert_exact::<Short>(x, across, down, (across & 15) % down);
            }
        }
    }

    #[test]
    fn long_edges_are_exact() {
        for down in (1..40)
            .chain((40..0x7ff0).step_by(97))
            .chain([0x4000, 0x7fef])
        {
            for to in (0..0x7ff0).step_by(251).chain([16_384, 0x7fef]) {
                for x in [0, 16_384, 16_384 + down % 16, 0x7fef] {
                    assert_exact::<Long>(x, to - x, down, 0);
                    assert_exact::<Long>(x, to - x, down, (to * 31) % down);
                }
            }
        }
    }
}
