//! Perspective-correct weights, exact at the ends of a span and at every few columns between.
//!
//! Weights start from the edge functions, which are exact integers, so no error gathers along a
//! floor that runs to the horizon. The first corner must be the nearest: the weights of the other
//! two are then small wherever the picture is magnified, and so is their error.

use super::{Plane, Shape};
use crate::math::wide;
use crate::simd::{Reciprocal, leading_zeros, mul_high, mul_word};
use crate::view::{Corner, SUBPIXEL_BITS};

/// How much of the second and the third corner a point is, with 30 fraction bits.
#[derive(Clone, Copy)]
pub struct Weights(pub i32, pub i32);

impl Weights {
    /// From the first corner's value and the others' differences from it.
    #[inline(always)]
    pub fn mix(self, first: i32, second: i32, third: i32) -> i32 {
        first.wrapping_add(mul_high(second, self.0).wrapping_add(mul_high(third, self.1)) << 2)
    }

    /// The same for a change in weights, which may be large.
    #[inline]
    pub fn change(self, second: i32, third: i32) -> i32 {
        let sum = ((i64::from(second) * i64::from(self.0)) >> 1)
            + ((i64::from(third) * i64::from(self.1)) >> 1);
        wide::saturate(sum >> 29)
    }
}

/// Segments are at most 2^this columns long.
const LONGEST: u32 = 5;

/// `1 / n`, with 15 fraction bits.
static ONE_OVER: [i16; 64] = {
    let (mut table, mut n) = ([i16::MAX; 64], 2);
    while n < 64 {
        table[n] = (32768 / n) as i16;
        n += 1;
    }
    table
};

/// The step that covers `difference` in `columns`, of which there are at most 32.
#[inline(always)]
pub fn step(difference: i32, columns: i32) -> i32 {
    mul_word(difference, ONE_OVER[columns as usize % 64]) << 1
}

/// The second or the third corner's share of the screen.
#[derive(Clone, Copy)]
struct Share {
    /// Its edge function, which is `Perspective::area` at the corner.
    edge: Plane<i32>,
    /// The first corner's `w` over this one's is `ratio * 2^(-14 - shift)`.
    ratio: i16,
    shift: u32,
}

impl Share {
    #[inline(always)]
    fn weigh(&self, edge: i32) -> i32 {
        mul_word(edge, self.ratio) >> self.shift
    }
}

pub struct Perspective {
    shares: [Share; 2],
    /// 2^30 to 2^31 - 1.
    area: i32,
    /// How fast the sum of the weights changes along a row.
    drift: u32,
    /// The least that sum can be, where that is near enough to serve every row.
    least_sum: Option<u32>,
}

impl Perspective {
    /// For rows from `top`.
    #[inline(never)]
    pub fn new([a, b, c]: [&Corner; 3], shape: &Shape, top: i32) -> Self {
        let scale = leading_zeros(shape.area as u32) - 1;
        let zeros = leading_zeros(a.w);
        let (x, y) = (-shape.first.x(), (top << SUBPIXEL_BITS) - shape.first.y());
        let share = |corner: &Corner, dx: i32, dy: i32| {
            let inverse = Reciprocal::of(corner.w);
            let row = dx.wrapping_mul(x).wrapping_add(dy.wrapping_mul(y)) << scale;
            Share {
                edge: Plane {
                    row,
                    dx: dx << SUBPIXEL_BITS << scale,
                    dy: dy << SUBPIXEL_BITS << scale,
                },
                ratio: (((a.w << zeros >> 16) * (inverse.mantissa as u32 >> 15)) >> 17) as i16,
                shift: zeros - inverse.zeros,
            }
        };
        let (second, third) = (shape.third[1], -shape.second[1]);
        let shares = [
            share(b, second, -shape.third[0]),
            share(c, third, shape.second[0]),
        ];
        // The edges' own steps wrap on a sliver, so this starts from 14 bits above the sub-pixel.
        let drift = |share: &Share, dx: i32| share.weigh(dx << 14) - (dx << 12);
        let drift = (drift(&shares[0], second) + drift(&shares[1], third)).unsigned_abs();
        let drift = (u64::from(drift) << scale >> (14 - SUBPIXEL_BITS)).min(u32::MAX.into()) as u32;
        let area = shape.area << scale;
        let least = shares[0].weigh(area).min(shares[1].weigh(area));
        Self {
            shares,
            area,
            drift,
            least_sum: (least >= area >> 3).then_some(least as u32),
        }
    }

    #[inline(always)]
    pub fn next_row(&mut self) {
        self.shares[0].edge.next_row();
        self.shares[1].edge.next_row();
    }

    /// The second and the third corner's weight and the sum of all three, at a column inside the
    /// triangle. The sum is 1 to 2^29 and a little.
    #[inline(always)]
    fn raw(&self, x: i32) -> (i32, i32, u32) {
        let [second, third] = &self.shares;
        let (e1, e2) = (second.edge.at(x), third.edge.at(x));
        let (w1, w2) = (second.weigh(e1), third.weigh(e2));
        (w1, w2, (((self.area - e1 - e2) >> 2) + w1 + w2 + 1) as u32)
    }

    #[inline(always)]
    pub fn weights(&self, x: i32) -> Weights {
        let (second, third, sum) = self.raw(x);
        let inverse = Reciprocal::of(sum);
        let divide = |weight: i32| mul_word(weight << (inverse.zeros - 1), inverse.short()) << 1;
        Weights(divide(second), divide(third))
    }

    /// The length of this row's segments, a power of two, for a span from `first` to `last`. A
    /// straight line through `n` columns strays by `n^2 * drift / (4 * sum)`: at most a quarter pixel.
    #[inline(always)]
    pub fn segment(&self, first: i32, last: i32) -> i32 {
        let sum = self
            .least_sum
            .unwrap_or_else(|| self.least_sum_between(first, last));
        let mut bits = LONGEST;
        while bits > 0 && self.drift > sum >> (2 * bits) {
            bits -= 1;
        }
        1 << bits
    }

    #[inline(never)]
    fn least_sum_between(&self, first: i32, last: i32) -> u32 {
        self.raw(first).2.min(self.raw(last).2)
    }

    /// How the weights change to the next column and to the next row.
    #[inline(never)]
    pub fn changes(&self, shape: &Shape, x: i32) -> [Weights; 2] {
        let (Weights(second, third), sum) = (self.weights(x), self.raw(x).2);
        let inverse = Reciprocal::of(sum);
        let scale = leading_zeros(shape.area as u32) - 1 + SUBPIXEL_BITS;
        // As in `new`, 14 bits above the sub-pixel; the sum's change then stays below 2^30.
        let change = |e1: i32, e2: i32| {
            let (w1, w2) = (
                self.shares[0].weigh(e1 << 14),
                self.shares[1].weigh(e2 << 14),
            );
            let total = w1 + w2 - ((e1 + e2) << 12);
            let divide = |change: i32, weight: i32| {
                let change = i64::from(change) - ((i64::from(weight) * i64::from(total)) >> 30);
                let exponent = (scale + inverse.zeros) as i32 - 46;
                wide::narrow(change * i64::from(inverse.mantissa), exponent)
            };
            Weights(divide(w1, second), divide(w2, third))
        };
        [
            change(shape.third[1], -shape.second[1]),
            change(-shape.third[0], shape.second[0]),
        ]
    }
}
