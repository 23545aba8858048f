//! Directions with 14 fraction bits, quick enough for each pixel.

use fixed::types::I16F16;

use super::{Vec3, curves};
use crate::simd::{leading_zeros, mul_word};

/// `2^30 / sqrt(n)` at 128 even steps of a word `n`, and at their end. The first quarter is not read.
static INVERSE_ROOTS: [i16; 129] = {
    let (mut table, mut i) = ([i16::MAX; 129], 33);
    while i <= 128 {
        table[i] = ((1u64 << 37) / i as u64).isqrt().div_ceil(2) as i16;
        i += 1;
    }
    table
};

/// One over a vector's length, to about 2^-13: `mantissa * 2^(shift - 30)`.
#[derive(Clone, Copy)]
pub struct InverseLength {
    mantissa: i16,
    shift: u32,
}

impl InverseLength {
    #[inline(always)]
    pub fn of_square(square: u32) -> Self {
        let shift = leading_zeros(square | 1) / 2;
        let normal = square << (2 * shift);
        let (index, along) = ((normal >> 25) as usize, (normal >> 17 & 255) as i32);
        let (above, below) = (INVERSE_ROOTS[index], INVERSE_ROOTS[index + 1]);
        Self {
            mantissa: above - ((i32::from(above - below) * along) >> 8) as i16,
            shift,
        }
    }

    /// With 15 fraction bits, from the vector's dot product with a direction.
    #[inline(always)]
    pub fn cosine(self, dot: i32) -> i32 {
        mul_word(dot << self.shift, self.mantissa) >> 13
    }
}

/// Of a direction and a vector whose parts are at most 2^15.
#[inline(always)]
pub fn dot(a: &[i32; 3], b: &[i32; 3]) -> i32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// Of a vector whose parts are at most 2^15.
#[inline(always)]
pub fn square(&[x, y, z]: &[i32; 3]) -> u32 {
    (x * x) as u32 + (y * y) as u32 + (z * z) as u32
}

/// Of any vector. Zero stays zero.
#[inline(always)]
pub fn direction([x, y, z]: [i32; 3]) -> [i32; 3] {
    let zeros = leading_zeros(((x ^ x >> 31) | (y ^ y >> 31) | (z ^ z >> 31) | 1) as u32);
    let short = |part: i32| (part << (zeros - 1)) >> 16;
    let vector @ [x, y, z] = [short(x), short(y), short(z)];
    let InverseLength { mantissa, shift } = InverseLength::of_square(square(&vector));
    let unit = |part: i32| mul_word(part << shift, mantissa);
    [unit(x), unit(y), unit(z)]
}

impl Vec3 {
    /// As [`normalize`](Self::normalize), but only to about 2^-12, and quick enough for each pixel.
    #[inline(always)]
    pub fn fast_normalize(self) -> Self {
        let [x, y, z] = direction(self.to_bits());
        Self::from_bits([x << 2, y << 2, z << 2])
    }

    /// As [`dot`](Self::dot), for vectors no longer than one, and quick enough for each pixel.
    #[inline(always)]
    pub fn fast_dot(self, other: Self) -> I16F16 {
        curves::cosine(self, other)
    }
}
