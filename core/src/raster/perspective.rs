//! Perspective-correct weights, exact at the ends of a span and at every few columns between.
//!
//! Weights start from the edge functions, which are exact integers, so no error gathers along a
//! floor that runs to the horizon. The nearest corner comes first: the weights of the other
//! two are then small wherever the picture is magnified, and so is their error.

use super::{Plane, Shape};
use crate::math::wide;
use crate::simd::{Reciprocal, leading_zeros, mul_high, mul_word, short_inverse};
use crate::view::{Corner, SUBPIXEL_BITS};

/// How much of the second and the third corner a point is, with 29 fraction bits.
#[derive(Clone, Copy)]
pub struct Weights(pub i32, pub i32);

impl Weights {
    /// From the first corner's value and the others' differences from it.
    #[inline(always)]
    pub fn mix(self, [first, second, third]: [i32; 3]) -> i32 {
        first.wrapping_add(mul_high(second, self.0).wrapping_add(mul_high(third, self.1)) << 3)
    }

    /// The same for a change in weights, which may be large.
    #[inline]
    pub fn change(self, [_, second, third]: [i32; 3]) -> i32 {
        let sum = ((i64::from(second) * i64::from(self.0)) >> 1)
            + ((i64::from(third) * i64::from(self.1)) >> 1);
        wide::saturate(sum >> 28)
    }
}

/// Segments are at most 2^this columns long.
const LONGEST: u32 = 5;

/// `1 / n`, with 15 fraction bits.
static ONE_OVER: [i16; 64] = {
    let (mut table, mut n) = ([i16::MAX; 64], 2);
    while n < 64 {
        table[n] = ((32768 + n / 2) / n) as i16;
        n += 1;
    }
    table
};

/// What gives the step that covers a difference in so many `columns`: at most 32.
#[inline(always)]
pub fn stepper(columns: i32) -> impl Fn([i32; 2]) -> i32 {
    let one_over = ONE_OVER[columns as usize % 64];
    // Adding `columns` rounds the step.
    move |[from, to]| mul_word(to.wrapping_sub(from).wrapping_add(columns), one_over) << 1
}

/// The second or the third corner's share of the screen.
#[derive(Clone, Copy)]
struct Share {
    /// Its edge function, which is `Perspective::area` at the corner.
    edge: Plane<i32>,
    /// The first corner's `w` over this one's, with 30 fraction bits.
    ratio: i32,
}

impl Share {
    #[inline(always)]
    fn weigh(&self, edge: i32) -> i32 {
        mul_high(edge, self.ratio)
    }
}

pub struct Perspective {
    shares: [Share; 2],
    /// 2^30 to 2^31 - 1.
    area: i32,
    /// How fast the sum of the weights changes along a row; and, if derivatives are wanted, either way.
    drift: [u32; 2],
    /// The length of segments, where that sum varies little enough for one to serve every row.
    segment: Option<i32>,
    shape: Shape,
}

impl Perspective {
    /// For rows from `top`, with the order in which it takes the corners.
    #[inline(never)]
    pub fn new([a, b, c]: &[Corner; 3], top: i32, derivatives: bool) -> (Self, [u8; 3]) {
        let (corners, order) = if a.w <= b.w.min(c.w) {
            ([*a, *b, *c], [0, 1, 2])
        } else if b.w <= c.w {
            ([*b, *c, *a], [1, 2, 0])
        } else {
            ([*c, *a, *b], [2, 0, 1])
        };
        let ([a, b, c], shape) = (&corners, Shape::new(&corners));
        let scale = leading_zeros(shape.area as u32) - 1;
        let (x, y) = (-shape.first.x(), (top << SUBPIXEL_BITS) - shape.first.y());
        let share = |corner: &Corner, dx: i32, dy: i32| {
            let row = dx.wrapping_mul(x).wrapping_add(dy.wrapping_mul(y)) << scale;
            Share {
                edge: Plane {
                    row,
                    dx: dx << SUBPIXEL_BITS << scale,
                    dy: dy << SUBPIXEL_BITS << scale,
                },
                ratio: ratio(a.w, corner.w),
            }
        };
        let (second, third) = (shape.third[1], -shape.second[1]);
        let shares = [
            share(b, second, -shape.third[0]),
            share(c, third, shape.second[0]),
        ];
        // The edges' own steps wrap on a sliver, so this starts from 14 bits above the sub-pixel.
        let drift = |share: &Share, dx: i32| share.weigh(dx << 14) - (dx << 12);
        let drift = |second: i32, third: i32| {
            let drift = (drift(&shares[0], second) + drift(&shares[1], third)).unsigned_abs();
            (u64::from(drift) << scale >> (14 - SUBPIXEL_BITS)).min(u32::MAX.into()) as u32
        };
        let across = drift(second, third);
        let drift = [
            across,
            if derivatives {
                across.max(drift(-shape.third[0], shape.second[0]))
            } else {
                0
            },
        ];
        let area = shape.area << scale;
        let least = shares[0].weigh(area).min(shares[1].weigh(area));
        let segment = (least >= area >> 4).then(|| segment(drift, least as u32));
        (
            Self {
                shares,
                area,
                drift,
                segment,
                shape,
            },
            order,
        )
    }

    #[inline(always)]
    pub fn next_row(&mut self) {
        self.shares[0].edge.next_row();
        self.shares[1].edge.next_row();
    }

    /// The second and the third corner's weight and the sum of all three, at a column inside the
    /// triangle. The sum is 1 to 2^29 and a little.
    #[inline(always)]
    fn raw(&self, x: i32, may_stray: bool) -> (i32, i32, u32) {
        let [second, third] = &self.shares;
        let (mut e1, mut e2) = (second.edge.at(x), third.edge.at(x));
        if may_stray {
            // A sliver's pixel may lie just outside its stand-in.
            e1 = e1.max(0).min(self.area);
            e2 = e2.max(0).min(self.area - e1);
        }
        let (w1, w2) = (second.weigh(e1), third.weigh(e2));
        (w1, w2, (((self.area - e1 - e2) >> 2) + w1 + w2 + 1) as u32)
    }

    #[inline(always)]
    pub fn weights(&self, x: i32, may_stray: bool) -> Weights {
        let (second, third, sum) = self.raw(x, may_stray);
        normalize(second, third, sum)
    }

    /// The length of this row's segments, for a span from `first` to `last`.
    #[inline(always)]
    pub fn segment(&self, first: i32, last: i32) -> i32 {
        self.segment
            .unwrap_or_else(|| self.segment_between(first, last))
    }

    #[inline(never)]
    fn segment_between(&self, first: i32, last: i32) -> i32 {
        segment(
            self.drift,
            self.raw(first, true).2.min(self.raw(last, true).2),
        )
    }

    /// How the weights change to the next column and to the next row.
    #[inline(never)]
    pub fn changes(&self, x: i32) -> [Weights; 2] {
        let (Weights(second, third), sum) = (self.weights(x, true), self.raw(x, true).2);
        let shape = &self.shape;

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
                let change = i64::from(change) - ((i64::from(weight) * i64::from(total)) >> 29);
                let exponent = (scale + inverse.zeros) as i32 - 47;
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

/// The longest power of two of columns through which a straight line strays by at most a quarter of
/// a pixel. Through `n` it strays by `n^2 * drift / (4 * sum)`. Derivatives are held along it, and
/// `n * either / sum` is about how much they change meanwhile: at most a quarter.
#[inline(always)]
fn segment([drift, either]: [u32; 2], sum: u32) -> i32 {
    let mut bits = LONGEST;
    while bits > 0 && (drift > sum >> (2 * bits) || either > sum >> (bits + 2)) {
        bits -= 1;
    }
    1 << bits
}

/// `near / far`, with 30 fraction bits. `near` is the lesser, and not zero.
#[inline(always)]
pub fn ratio(near: u32, far: u32) -> i32 {
    let (zeros, inverse) = (leading_zeros(near), Reciprocal::of(far));
    (mul_high((near << zeros >> 1) as i32, inverse.mantissa) << 1) >> (zeros - inverse.zeros)
}

/// Two weights over the sum of all three, which is 1 to 2^30.
#[inline(always)]
pub fn normalize(second: i32, third: i32, sum: u32) -> Weights {
    let zeros = leading_zeros(sum << 1 | 1);
    let inverse = short_inverse(sum << 1 << zeros);
    Weights(
        mul_word(second << zeros, inverse),
        mul_word(third << zeros, inverse),
    )
}
