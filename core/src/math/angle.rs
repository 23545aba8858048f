use core::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

use fixed::types::{I2F30, I16F16, U0F32};

use super::wide;

/// An angle. It wraps at a full turn, so it can be added to for ever.
///
/// ```
/// # use smalti::Angle;
/// let mut hand = Angle::degrees(270);
/// hand += Angle::fraction(1, 4) * 2;
/// assert_eq!(hand, Angle::degrees(90));
/// assert_eq!(hand.sin_cos().0, 1);
/// ```
///
/// embedded-graphics has an `Angle` of its own, for arcs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Angle(U0F32);

impl Angle {
    /// No turn.
    pub const ZERO: Self = Self(U0F32::ZERO);

    /// Whole degrees.
    pub const fn degrees(degrees: i32) -> Self {
        Self::fraction(degrees, 360)
    }

    /// `steps` of a turn that has `per_turn` of them: `fraction(milliseconds, 4000)` goes round
    /// in four seconds. With no steps to a turn, it is zero.
    pub const fn fraction(steps: i32, per_turn: u32) -> Self {
        if per_turn == 0 {
            return Self::ZERO;
        }
        let bits = wide::quotient((steps.unsigned_abs() as u64) << 32, per_turn as u64) as u32;
        Self(U0F32::from_bits(if steps < 0 {
            bits.wrapping_neg()
        } else {
            bits
        }))
    }

    /// A part of a turn.
    pub const fn from_turns(turns: U0F32) -> Self {
        Self(turns)
    }

    /// The part of a turn that this is.
    pub const fn turns(self) -> U0F32 {
        self.0
    }

    /// Half of this, taken as lying between no turn and a full one.
    pub(crate) const fn half(self) -> Self {
        Self(U0F32::from_bits(self.0.to_bits() >> 1))
    }

    /// The sine and the cosine.
    pub const fn sin_cos(self) -> (I16F16, I16F16) {
        const fn rounded(value: I2F30) -> I16F16 {
            I16F16::from_bits((value.to_bits() + (1 << 13)) >> 14)
        }
        let (sin, cos) = self.precise_sin_cos();
        (rounded(sin), rounded(cos))
    }

    /// The same within 2^-27, for what is far away or seen through a long lens.
    pub const fn precise_sin_cos(self) -> (I2F30, I2F30) {
        // The nearest quarter turn, and the rest in radians: at most pi/4.
        let quarter = self.0.to_bits().wrapping_add(1 << 29) >> 30;
        let rest = self.0.to_bits().wrapping_sub(quarter << 30) as i32;
        let x = times(rest, I2F30::FRAC_PI_2.to_bits());
        let square = times(x, x);
        let (sin, cos) = (times(x, series(square, 11)), series(square, 10));
        let (sin, cos) = match quarter {
            0 => (sin, cos),
            1 => (cos, -sin),
            2 => (-sin, -cos),
            _ => (-cos, sin),
        };
        (I2F30::from_bits(sin), I2F30::from_bits(cos))
    }
}

/// Taylor's series for `cos x` (even `last`) or `sin x / x` (odd), from the term in `1 / last!`.
#[inline(never)]
const fn series(square: i32, mut last: i32) -> i32 {
    let mut sum = 1 << 30;
    while last > 1 {
        sum = (1 << 30) - times(square, sum) / (last * (last - 1));
        last -= 2;
    }
    sum
}

/// With 30 fraction bits.
#[inline(never)]
const fn times(a: i32, b: i32) -> i32 {
    ((a as i64 * b as i64) >> 30) as i32
}

impl Add for Angle {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl Sub for Angle {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}

impl Neg for Angle {
    type Output = Self;

    fn neg(self) -> Self {
        Self(self.0.wrapping_neg())
    }
}

impl Mul<i32> for Angle {
    type Output = Self;

    fn mul(self, times: i32) -> Self {
        Self(self.0.wrapping_mul_int(times as u32))
    }
}

impl AddAssign for Angle {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Angle {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
