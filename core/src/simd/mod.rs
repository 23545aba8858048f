//! The kernels, in the form that suits this CPU.
//!
//! `scalar` specifies each of them, and `check` holds every other form equal to it, bit for bit.
//! Kernels are a few words or a whole span wide: code over a lane type compiles to slower code than
//! plain loops.
#![expect(unsafe_code, reason = "see Unsafe code in docs/architecture.md")]

#[cfg(swar)]
mod bulk;
#[cfg(any(test, feature = "kernel-check"))]
pub mod check;
#[cfg(dsp)]
mod dsp;
#[cfg(wide)]
pub mod eight;
pub mod halves;
mod hint;
#[cfg(any(dsp, thumb1))]
pub mod naked;
#[cfg(rv32)]
pub mod naked_rv32;
mod reciprocal;
#[cfg_attr(not(any(test, feature = "kernel-check")), allow(dead_code))]
mod scalar;
#[cfg(swar)]
mod swar;
#[cfg_attr(not(any(test, feature = "kernel-check")), allow(dead_code))]
mod thumb1;
#[cfg(all(swar, not(vectors)))]
mod tint;

#[cfg(swar)]
pub use bulk::{fill as fill_new, greatest};
#[cfg(dsp)]
pub use dsp::{Offset, extent, mul_top, mul_word, mul_word_add, pair_max, pair_min};
pub use hint::{keep_rolled, opaque, rolled};
pub use reciprocal::{RECIPROCALS, Reciprocal};
#[cfg(not(any(dsp, thumb1)))]
pub use scalar::mul_word;
#[cfg(not(thumb1))]
pub use scalar::{Divisor, mul_high, one_over, short_inverse, short_slope};
#[cfg(not(dsp))]
pub use scalar::{Offset, extent, pair_max, pair_min};
#[cfg(not(swar))]
pub use scalar::{add_565, blend_565, dim_565, dim_8888, fill as fill_new, mix_565, mix_8888};
#[cfg(not(no_clz))]
pub use scalar::{few_leading_zeros, leading_zeros};
#[cfg(any(dsp, thumb1, rv32))]
pub use swar::{SPREAD, SPREAD_HALF};
#[cfg(swar)]
pub use swar::{add_565, blend_565, dim_565, dim_8888, mix_565, mix_8888};
#[cfg(rv32)]
pub use swar::{gather, spread, weigh};
pub use thumb1::mul_high as halves_mul_high;
#[cfg(thumb1)]
pub use thumb1::{
    BYTE_ZEROS, Divisor, TABLES, Tables, mul_high, mul_word, one_over, short_inverse, short_slope,
};
#[cfg(no_clz)]
pub use thumb1::{few_leading_zeros, leading_zeros};
#[cfg(all(swar, not(vectors)))]
pub use tint::Tint;

/// Sets every word, by the loop that also serves memory that is not yet set.
#[inline(always)]
pub fn fill(words: &mut [u32], word: u32) {
    // SAFETY: only `word` is written.
    fill_new(
        unsafe { &mut *(core::ptr::from_mut(words) as *mut [_]) },
        word,
    );
}

/// [`mul_word`] by the upper half of `b`.
#[cfg(not(dsp))]
#[inline(always)]
pub fn mul_top(a: i32, b: i32) -> i32 {
    mul_word(a, (b >> 16) as i16)
}

/// [`mul_word`] and a wrapping sum.
#[cfg(not(dsp))]
#[inline(always)]
pub fn mul_word_add(a: i32, b: i16, sum: i32) -> i32 {
    mul_word(a, b).wrapping_add(sum)
}

/// Twice a triangle's area, positive if it runs clockwise on the screen. At most 2^30.
#[inline(always)]
pub fn cross(a: Pair, b: Pair, c: Pair) -> i32 {
    Offset::between(a, b).cross(Offset::between(a, c))
}

/// The fraction bits of an interpolated depth. The sixteen above them are stored.
pub const DEPTH_FRACTION: u32 = 14;

/// Two coordinates of 15 bits in a word: x below, y above. The spare bits catch borrows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Pair(pub u32);

impl Pair {
    #[inline(always)]
    pub const fn new(x: i32, y: i32) -> Self {
        Self(x as u32 | (y as u32) << 16)
    }

    #[inline(always)]
    pub const fn x(self) -> i32 {
        (self.0 & 0xffff) as i32
    }

    #[inline(always)]
    pub const fn y(self) -> i32 {
        (self.0 >> 16) as i32
    }

    /// Whether neither coordinate exceeds that of `other`.
    #[inline(always)]
    pub const fn at_most(self, other: Self) -> bool {
        other.0.wrapping_sub(self.0) & 0x8000_8000 == 0
    }
}
