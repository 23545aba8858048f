//! Lines: aliased by the diamond-exit rule, or smooth.
//!
//! Both walk the major axis, along which the line runs farther. Every pixel is found from the line's
//! ends alone, so a tile may start anywhere.

use core::ops::Range;

use fixed::types::I16F16;

use super::runs::{Detail, Run, Runs};
use super::weights::{self, Weights};
use crate::simd::{Reciprocal, mul_high};
use crate::varying::Varying;
use crate::view::{Corner, Rect, SUBPIXEL_BITS};

/// Aliased lines are walked in eighths of a sub-pixel, which leaves room to nudge them off ties.
const FINE_BITS: u32 = SUBPIXEL_BITS + 3;
const PIXEL: i32 = 1 << FINE_BITS;
const HALF: i32 = PIXEL / 2;

/// A line, and the part of the tile that it may reach. Coordinates are `[major, minor]`.
pub struct Line<V> {
    /// In sub-pixels.
    ends: [[i32; 2]; 2],
    steep: bool,
    bounds: [Range<i32>; 2],
    /// Whether the second end is the nearer. Values run from the nearer, as a triangle's do.
    backwards: bool,
    depths: [i32; 2],
    basis: [V; 3],
    /// The nearer end's `w` over the other's, with 30 fraction bits.
    ratio: i32,
}

impl<V: Varying> Line<V> {
    pub fn new([a, b]: [Corner; 2], [from, to]: [V; 2], rect: Rect) -> Self {
        let steep = a.at.y().abs_diff(b.at.y()) > a.at.x().abs_diff(b.at.x());
        let axes = |x: i32, y: i32| if steep { [y, x] } else { [x, y] };
        let (low, high) = (
            axes(rect.low.x(), rect.low.y()),
            axes(rect.high.x(), rect.high.y()),
        );
        let backwards = b.w < a.w;
        let ((near, first), (far, second)) = if backwards {
            ((b, to), (a, from))
        } else {
            ((a, from), (b, to))
        };
        Self {
            ends: [axes(a.at.x(), a.at.y()), axes(b.at.x(), b.at.y())],
            steep,
            bounds: [low[0]..high[0], low[1]..high[1]],
            backwards,
            depths: [near.depth, far.depth - near.depth],
            basis: V::basis([&first, &second, &second]),
            ratio: if V::LINEAR {
                1 << 30
            } else {
                weights::ratio(near.w, far.w)
            },
        }
    }

    /// The depth and the varyings at `along` out of 2^30 from the first end, or at the nearer end.
    fn at(&self, along: i64) -> (i32, V) {
        let along = along.clamp(0, 1 << 30) as i32;
        let along = if self.backwards {
            (1 << 30) - along
        } else {
            along
        };
        let far = mul_high(along, self.ratio) << 1;
        let weights = Weights::normalized(far, 0, ((((1 << 30) - along) >> 1) + far + 1) as u32);
        let depth = self.depths[0] + (mul_high(self.depths[1], along) << 2);
        (depth, V::zip(self.basis, &|basis| weights.mix(basis)))
    }

    /// `coverage` is out of 256.
    fn plot(
        &self,
        [major, minor]: [i32; 2],
        (depth, value): (i32, V),
        coverage: u32,
        runs: &mut Runs<'_>,
    ) {
        let index = if self.steep {
            runs.index(minor, major)
        } else {
            runs.index(major, minor)
        } as u32;
        let run = Run {
            start: index,
            end: index + 1,
            depth,
            value,
            ..Run::NONE
        };
        runs.push(
            run,
            Detail {
                coverage,
                ..Detail::NONE
            },
        );
    }

    /// A pixel is drawn if the line leaves the diamond around its centre. A wider line is moved by
    /// half its extra width, and each such pixel repeated along the minor axis.
    #[inline(never)]
    pub fn emit(&self, width: I16F16, runs: &mut Runs<'_>) {
        let width = ((width.to_bits() + 0x8000) >> 16).max(1);
        // OpenGL nudges left, and less far down. One is even and one odd, so no end lies on a diamond.
        let nudge = if self.steep { [1, -2] } else { [-2, 1] };
        let mirror = if self.ends[1][0] < self.ends[0][0] {
            -1
        } else {
            1
        };
        let [from, to] = self.ends.map(|[major, minor]| {
            [
                mirror * (8 * major + nudge[0]),
                8 * minor + nudge[1] - (width - 1) * HALF,
            ]
        });
        let (length, rise) = (to[0] - from[0], to[1] - from[1]);
        if length == 0 {
            return;
        }
        // The first column whose diamond the line has not left by this point.
        let upcoming = |[major, minor]: [i32; 2]| {
            let offset = |at: i32| ((at + HALF) & (PIXEL - 1)) - HALF;
            let past = offset(major) > 0 && offset(major) + offset(minor).abs() > HALF;
            ((major + HALF) >> FINE_BITS) + i32::from(past)
        };
        let Range { start, end } = self.bounds[0];
        let (start, end) = if mirror < 0 {
            (1 - end, 1 - start)
        } else {
            (start, end)
        };
        let columns = upcoming(from).max(start)..upcoming(to).min(end);

        let (divisor, lead) = (length * PIXEL, columns.start * PIXEL - from[0]);
        let scaled =
            i64::from(from[1] + HALF) * i64::from(length) + i64::from(lead) * i64::from(rise);
        let mut row = scaled.div_euclid(divisor.into()) as i32;
        let mut rest = (scaled - i64::from(row) * i64::from(divisor)) as i32;
        let share = Share::of(length as u32);
        for column in columns {
            let rows = row.max(self.bounds[1].start)..(row + width).min(self.bounds[1].end);
            if !rows.is_empty() {
                let sample = self.at(share.apply((column * PIXEL - from[0]).into(), 30));
                rows.for_each(|row| self.plot([mirror * column, row], sample, 256, runs));
            }
            rest += rise * PIXEL;
            let carry = i32::from(rest >= divisor) - i32::from(rest < 0);
            (row, rest) = (row + carry, rest - carry * divisor);
        }
    }

    /// A rectangle. A pixel's coverage is that of a square of its size, turned to lie along the line.
    #[inline(never)]
    pub fn emit_smooth(&self, width: I16F16, runs: &mut Runs<'_>) {
        let [from, to] = self.ends;
        let [run, rise] = [to[0] - from[0], to[1] - from[1]];
        if run == 0 {
            return;
        }
        // Lengths from here on are in 256ths of a pixel.
        let squares = (run * run) as u64 + (rise * rise) as u64;
        let (length, half) = ((squares << 8).isqrt() as i32, width.to_bits() >> 9);
        let per_length = Share::of(length as u32);
        let overlap = |low: i32, high: i32| (high.clamp(-128, 128) - low.clamp(-128, 128)) as u32;
        // At 45 degrees, the line is 1.42 times as wide along the minor axis.
        let reach = (((half + 128) * 3) >> 9) + 2;
        for major in self.bounds[0].clone() {
            let ahead = (major << SUBPIXEL_BITS) - from[0];
            let middle = (from[1] + ahead * rise / run) >> SUBPIXEL_BITS;
            for minor in (middle - reach).max(self.bounds[1].start)
                ..(middle + reach + 1).min(self.bounds[1].end)
            {
                let aside = (minor << SUBPIXEL_BITS) - from[1];
                let project = |a: i32, b: i32| {
                    let dot = i64::from(ahead) * i64::from(a) + i64::from(aside) * i64::from(b);
                    (per_length.apply(dot, 9) as i32 + 1) >> 1
                };
                let (along, across) = (project(run, rise), project(rise, -run));
                let coverage =
                    (overlap(across - half, across + half) * overlap(-along, length - along)) >> 8;
                if coverage > 0 {
                    self.plot(
                        [major, minor],
                        self.at(per_length.apply(along.into(), 30)),
                        coverage,
                        runs,
                    );
                }
            }
        }
    }
}

/// Divides by a length.
#[derive(Clone, Copy)]
struct Share(Reciprocal);

impl Share {
    fn of(length: u32) -> Self {
        Self(Reciprocal::of(length))
    }

    /// `part / length`, with `bits` fraction bits: at most 30. `part` is below 2^32 in magnitude.
    fn apply(self, part: i64, bits: u32) -> i64 {
        (part * i64::from(self.0.mantissa)) >> (62 - self.0.zeros - bits)
    }
}
