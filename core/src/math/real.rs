//! Numbers with an exponent of their own, for work that is done once a frame.

use core::ops::{Add, Mul, Sub};

use fixed::types::I16F16;

use super::wide;

pub type Vector = [Real; 3];

pub fn dot(a: &Vector, b: &Vector) -> Real {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

pub fn cross(a: &Vector, b: &Vector) -> Vector {
    [(1, 2), (2, 0), (0, 1)].map(|(i, j)| a[i] * b[j] - a[j] * b[i])
}

/// `mantissa * 2^exponent`, with 30 bits whatever the scene's units.
#[derive(Clone, Copy)]
pub struct Real {
    pub mantissa: i32,
    pub exponent: i32,
}

impl Real {
    pub const ZERO: Self = Self {
        mantissa: 0,
        exponent: -1 << 16,
    };

    #[inline(never)]
    pub fn new(value: i64, exponent: i32) -> Self {
        if value == 0 {
            return Self::ZERO;
        }
        let excess = wide::width(value.unsigned_abs()) - 30;
        Self {
            mantissa: wide::narrow(value, -excess),
            exponent: exponent + excess,
        }
    }

    /// Of what is not zero.
    #[inline(never)]
    pub fn inverse(self) -> Self {
        let quotient = wide::quotient(1 << 61, self.mantissa.unsigned_abs().max(1).into()) as i64;
        Self::new(
            quotient * i64::from(self.mantissa.signum()),
            -61 - self.exponent,
        )
    }
}

impl From<I16F16> for Real {
    fn from(value: I16F16) -> Self {
        Self::new(value.to_bits().into(), -16)
    }
}

impl Add for Real {
    type Output = Self;

    #[inline(never)]
    fn add(self, other: Self) -> Self {
        let exponent = self.exponent.max(other.exponent) - 30;
        let aligned = |term: Self| wide::shift(term.mantissa.into(), term.exponent - exponent);
        Self::new(aligned(self) + aligned(other), exponent)
    }
}

impl Sub for Real {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.add(Self {
            mantissa: -other.mantissa,
            ..other
        })
    }
}

impl Mul for Real {
    type Output = Self;

    #[inline(never)]
    fn mul(self, other: Self) -> Self {
        let exponent = self.exponent.saturating_add(other.exponent);
        Self::new(wide::product(self.mantissa, other.mantissa), exponent)
    }
}
