//! Points of a triangle or a line, as shares of its corners.

use crate::simd::{Reciprocal, leading_zeros, mul_high, mul_word, short_inverse};

/// How much of the second and the third corner a point is, with 29 fraction bits.
#[derive(Clone, Copy)]
pub struct Weights(pub i32, pub i32);

impl Weights {
    /// Two weights over the sum of all three, which is 1 to 2^30.
    #[inline(always)]
    pub fn normalized(second: i32, third: i32, sum: u32) -> Self {
        let zeros = leading_zeros(sum << 1 | 1);
        let inverse = short_inverse(sum << 1 << zeros);
        Self(
            mul_word(second << zeros, inverse),
            mul_word(third << zeros, inverse),
        )
    }

    /// From the first corner's value and the others' differences from it.
    #[inline(always)]
    pub fn mix(self, [first, second, third]: [i32; 3]) -> i32 {
        first.wrapping_add(mul_high(second, self.0).wrapping_add(mul_high(third, self.1)) << 3)
    }
}

/// `near / far`, with 30 fraction bits. `near` is the lesser, and not zero.
#[inline(never)]
pub fn ratio(near: u32, far: u32) -> i32 {
    let (zeros, inverse) = (leading_zeros(near), Reciprocal::of(far));
    (mul_high((near << zeros >> 1) as i32, inverse.mantissa) << 1) >> (zeros - inverse.zeros)
}
