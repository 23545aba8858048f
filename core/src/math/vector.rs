use core::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

use fixed::types::I16F16;

use super::wide;

/// A pair of numbers, such as texture coordinates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Vec2 {
    /// Across.
    pub x: I16F16,
    /// Down, on a texture or the screen.
    pub y: I16F16,
}

impl Vec2 {
    /// Both components are zero.
    pub const ZERO: Self = Self::ints(0, 0);

    /// A vector of these components.
    pub const fn new(x: I16F16, y: I16F16) -> Self {
        Self { x, y }
    }

    /// A vector of whole numbers.
    pub const fn ints(x: i16, y: i16) -> Self {
        Self::new(whole(x), whole(y))
    }
}

/// A point or a direction. Axes are right-handed, as in OpenGL and glTF.
///
/// Each component runs to ±32,768, and arithmetic saturates there.
///
/// ```
/// # use smalti::{Vec3, scalar};
/// let mut point = Vec3::ints(1, 2, 3) * 2;
/// point += Vec3::from_f32(0.5, 0.0, 0.0);
/// point -= Vec3::Y * scalar(1.5);
/// assert_eq!(point / 2, Vec3::from_f32(1.25, 1.25, 3.0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct Vec3 {
    /// Right.
    pub x: I16F16,
    /// Up.
    pub y: I16F16,
    /// Towards a camera that has not been turned.
    pub z: I16F16,
}

impl Vec3 {
    /// The origin.
    pub const ZERO: Self = Self::ints(0, 0, 0);
    /// Right.
    pub const X: Self = Self::ints(1, 0, 0);
    /// Up.
    pub const Y: Self = Self::ints(0, 1, 0);
    /// Towards a camera that has not been turned.
    pub const Z: Self = Self::ints(0, 0, 1);

    /// A vector of these components.
    pub const fn new(x: I16F16, y: I16F16, z: I16F16) -> Self {
        Self { x, y, z }
    }

    /// A vector of whole numbers.
    pub const fn ints(x: i16, y: i16, z: i16) -> Self {
        Self::new(whole(x), whole(y), whole(z))
    }

    /// The dot product. It saturates if the lengths multiply to more than 32,768.
    pub const fn dot(self, other: Self) -> I16F16 {
        let (a, b) = (self.to_wide(), other.to_wide());
        // A product is at most 2^62, so the sum of their quarters fits.
        let sum = ((a[0] * b[0]) >> 2) + ((a[1] * b[1]) >> 2) + ((a[2] * b[2]) >> 2);
        I16F16::from_bits(wide::narrow(sum, -14))
    }

    /// The cross product.
    pub const fn cross(self, other: Self) -> Self {
        Self::from_wide(wide::cross(&self.to_bits(), &other.to_bits()), -16)
    }

    /// The distance from the origin.
    pub const fn length(self) -> I16F16 {
        let [x, y, z] = self.to_wide();
        let squares = (x * x) as u64 + (y * y) as u64 + (z * z) as u64;
        I16F16::from_bits(wide::saturate(squares.isqrt() as i64))
    }

    /// The same direction with a length of one. Zero stays zero.
    pub const fn normalize(self) -> Self {
        match wide::unit(self.to_wide()) {
            Some([x, y, z]) => Self::from_wide([x as i64, y as i64, z as i64], -14),
            None => Self::ZERO,
        }
    }

    /// The sum: `+` for constants.
    pub const fn plus(self, other: Self) -> Self {
        Self::new(
            self.x.saturating_add(other.x),
            self.y.saturating_add(other.y),
            self.z.saturating_add(other.z),
        )
    }

    /// The multiple: `*` for constants.
    pub const fn times(self, factor: I16F16) -> Self {
        Self::new(
            self.x.saturating_mul(factor),
            self.y.saturating_mul(factor),
            self.z.saturating_mul(factor),
        )
    }

    pub(crate) const fn from_bits([x, y, z]: [i32; 3]) -> Self {
        Self::new(
            I16F16::from_bits(x),
            I16F16::from_bits(y),
            I16F16::from_bits(z),
        )
    }

    pub(crate) const fn to_bits(self) -> [i32; 3] {
        [self.x.to_bits(), self.y.to_bits(), self.z.to_bits()]
    }

    pub(crate) const fn from_wide([x, y, z]: [i64; 3], exponent: i32) -> Self {
        Self::from_bits([
            wide::narrow(x, exponent),
            wide::narrow(y, exponent),
            wide::narrow(z, exponent),
        ])
    }

    pub(crate) const fn to_wide(self) -> [i64; 3] {
        let [x, y, z] = self.to_bits();
        [x as i64, y as i64, z as i64]
    }
}

const fn whole(value: i16) -> I16F16 {
    I16F16::from_bits((value as i32) << 16)
}

macro_rules! operators {
    ($vector:ident: $($axis:ident),+) => {
        impl Add for $vector {
            type Output = Self;

            fn add(self, other: Self) -> Self {
                Self { $($axis: self.$axis.saturating_add(other.$axis)),+ }
            }
        }

        impl Sub for $vector {
            type Output = Self;

            fn sub(self, other: Self) -> Self {
                Self { $($axis: self.$axis.saturating_sub(other.$axis)),+ }
            }
        }

        impl Neg for $vector {
            type Output = Self;

            fn neg(self) -> Self {
                Self { $($axis: self.$axis.saturating_neg()),+ }
            }
        }

        impl Mul<I16F16> for $vector {
            type Output = Self;

            fn mul(self, factor: I16F16) -> Self {
                Self { $($axis: self.$axis.saturating_mul(factor)),+ }
            }
        }

        impl Mul<i32> for $vector {
            type Output = Self;

            fn mul(self, factor: i32) -> Self {
                Self { $($axis: self.$axis.saturating_mul_int(factor)),+ }
            }
        }

        /// Dividing by zero panics, as it does for a number.
        impl Div<i32> for $vector {
            type Output = Self;

            fn div(self, divisor: i32) -> Self {
                Self { $($axis: self.$axis.saturating_div_int(divisor)),+ }
            }
        }

        impl AddAssign for $vector {
            fn add_assign(&mut self, other: Self) {
                *self = *self + other;
            }
        }

        impl SubAssign for $vector {
            fn sub_assign(&mut self, other: Self) {
                *self = *self - other;
            }
        }
    };
}

operators!(Vec2: x, y);
operators!(Vec3: x, y, z);
