//! A triangle's span on each row, exact by the top-left rule.
//!
//! A span starts at the first pixel centre on or after the left edge, and stops before the first on
//! or after the right edge. Rows go the same way. So both sides are one ceiling, of the same edge
//! for the two triangles that share it.

use crate::simd::{Pair, Reciprocal, keep_rolled, mul_high, opaque};
use crate::view::SUBPIXEL_BITS;

/// The most rows that are walked at a time.
pub const ROWS: usize = 64;

/// The first column of a span, and the one after its last.
pub type Span = [u16; 2];

const SUBPIXELS: i32 = 1 << SUBPIXEL_BITS;

/// Fills `spans` for the rows from `top`, which all cross the triangle.
#[inline(never)]
pub fn walk(corners: [Pair; 3], top: i32, spans: &mut [Span]) {
    each_edge(corners, top, spans, exact);
}

/// The same for a triangle that is under 512 sub-pixels a side.
#[inline(never)]
pub fn walk_small(corners: [Pair; 3], top: i32, spans: &mut [Span]) {
    each_edge(corners, top, spans, short);
}

/// An edge from its upper end.
#[derive(Clone, Copy)]
struct Edge {
    x: i32,
    across: i32,
    /// At least 1.
    down: i32,
    /// From the upper end to the first row: less than `down`.
    lead: i32,
    /// 0 for the left and 1 for the right.
    side: usize,
}

#[inline(always)]
fn each_edge(corners: [Pair; 3], top: i32, spans: &mut [Span], step: impl Fn(Edge, &mut [Span])) {
    // A pair's word sorts by y. Each swap turns the triangle over.
    let [mut upper, mut middle, mut lower] = corners;
    let mut middle_side = 1;
    let mut order = |a: &mut Pair, b: &mut Pair| {
        if a.0 > b.0 {
            (*a, *b, middle_side) = (*b, *a, middle_side ^ 1);
        }
    };
    order(&mut upper, &mut middle);
    order(&mut middle, &mut lower);
    order(&mut upper, &mut middle);

    let edge = |from: Pair, to: Pair, row: i32, side: usize| Edge {
        x: from.x(),
        across: to.x() - from.x(),
        down: to.y() - from.y(),
        lead: (row << SUBPIXEL_BITS) - from.y(),
        side,
    };
    step(edge(upper, lower, top, middle_side ^ 1), spans);
    let above = (((middle.y() + SUBPIXELS - 1) >> SUBPIXEL_BITS) - top).max(0) as usize;
    let (first, second) = spans.split_at_mut(above.min(spans.len()));
    if !first.is_empty() {
        step(edge(upper, middle, top, middle_side), first);
    }
    if !second.is_empty() {
        step(edge(middle, lower, top + above as i32, middle_side), second);
    }
}

/// Steps a quotient and its remainder.
#[inline(always)]
fn exact(
    Edge {
        x,
        across,
        down,
        lead,
        side,
    }: Edge,
    spans: &mut [Span],
) {
    let divisor = down << SUBPIXEL_BITS;
    // The edge's x is positive and below 2^15, so this is too below 2^30 + `divisor`.
    let scaled = (x * down + across * lead + divisor - 1) as u32;
    let (mut column, rest) = (scaled / divisor as u32, scaled % divisor as u32);
    let (step, carry) = (
        across.div_euclid(down),
        across.rem_euclid(down) << SUBPIXEL_BITS,
    );
    let mut rest = rest as i32 - divisor;
    for span in spans {
        keep_rolled();
        span[side] = column as u16;
        (column, rest) = (column.wrapping_add_signed(step), rest + carry);
        if rest >= 0 {
            (column, rest) = (column.wrapping_add(1), rest - divisor);
        }
    }
}

/// Steps x with 20 fraction bits. An edge passes a pixel centre exactly or by at least
/// 2^16 / `down`, which is over 128 steps, and the slope gathers less than 64 in error over its 32
/// rows. So lowering x by 64 makes the ceiling exact, however the slope was rounded.
#[inline(always)]
fn short(
    Edge {
        x,
        across,
        down,
        lead,
        side,
    }: Edge,
    spans: &mut [Span],
) {
    let slope = if cfg!(thumb1) {
        slope_by_table(across, down)
    } else {
        (across << 20) / down.max(1)
    };
    let mut at = ((x << 16) + ((slope * lead) >> SUBPIXEL_BITS)) as u32 + ((1 << 20) - 64);
    for span in spans {
        keep_rolled();
        span[side] = (at >> 20) as u16;
        at = opaque(at.wrapping_add_signed(slope) as i32) as u32;
    }
}

#[inline(always)]
fn slope_by_table(across: i32, down: i32) -> i32 {
    let inverse = Reciprocal::of_small(down as u32);
    mul_high(across << 22, inverse.mantissa) >> (32 - inverse.zeros)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_edges_step_as_exact_ones_do() {
        for down in 1..512 {
            for across in -511..512 {
                let error = i64::from(slope_by_table(across, down)) * i64::from(down)
                    - (i64::from(across) << 20);
                assert!(error.abs() * 2 <= i64::from(down) * 3, "{across}/{down}");
                let (x, lead) = (
                    16_000 + (across * 7 + down).rem_euclid(16),
                    (across & 15) % down,
                );
                let rows = (down - lead + 15) as usize / 16;
                let edge = Edge {
                    x,
                    across,
                    down,
                    lead,
                    side: 0,
                };
                let (mut quick, mut plain) = ([[0; 2]; 32], [[0; 2]; 32]);
                short(edge, &mut quick[..rows]);
                exact(edge, &mut plain[..rows]);
                assert_eq!(quick, plain, "{across}/{down}");
            }
        }
    }
}
