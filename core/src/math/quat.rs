use core::ops::Mul;

use fixed::types::I2F30;

use super::{Angle, Mat3, Vec3, wide};

/// A rotation, as a quaternion that always has a length of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Quat([I2F30; 4]);

impl Quat {
    /// No rotation.
    pub const IDENTITY: Self = Self([I2F30::ZERO, I2F30::ZERO, I2F30::ZERO, I2F30::ONE]);

    /// From `[x, y, z, w]` of any length. All zeros give [`IDENTITY`](Self::IDENTITY).
    pub const fn from_xyzw([x, y, z, w]: [I2F30; 4]) -> Self {
        Self::from_wide([bits(x), bits(y), bits(z), bits(w)])
    }

    /// The components `[x, y, z, w]`.
    pub const fn to_xyzw(self) -> [I2F30; 4] {
        self.0
    }

    /// A turn about `axis`, counter-clockwise when the axis points at you. A zero axis gives none.
    pub const fn from_axis_angle(axis: Vec3, angle: Angle) -> Self {
        let Some([x, y, z]) = wide::unit(axis.to_wide()) else {
            return Self::IDENTITY;
        };
        let (sin, cos) = angle.half().precise_sin_cos();
        let sin = bits(sin);
        Self::from_wide([
            x as i64 * sin,
            y as i64 * sin,
            z as i64 * sin,
            bits(cos) << 30,
        ])
    }

    /// This rotation and then `next`; the same as `next * self`.
    pub const fn then(self, next: Self) -> Self {
        let ([ax, ay, az, aw], [bx, by, bz, bw]) = (next.to_wide(), self.to_wide());
        Self::from_wide([
            aw * bx + ax * bw + ay * bz - az * by,
            aw * by - ax * bz + ay * bw + az * bx,
            aw * bz + ax * by - ay * bx + az * bw,
            aw * bw - ax * bx - ay * by - az * bz,
        ])
    }

    /// The rotation that undoes this one.
    pub const fn inverse(self) -> Self {
        let [x, y, z, w] = self.0;
        Self([x.wrapping_neg(), y.wrapping_neg(), z.wrapping_neg(), w])
    }

    /// `vector`, turned.
    pub const fn rotate(self, vector: Vec3) -> Vec3 {
        self.to_matrix().apply(vector)
    }

    /// The same rotation as a matrix.
    pub const fn to_matrix(self) -> Mat3 {
        let [x, y, z, w] = self.to_wide();
        // Halves of the usual entries, with 60 fraction bits.
        let half = 1 << 59;
        Mat3::from_rotation([
            [half - y * y - z * z, x * y - z * w, x * z + y * w],
            [x * y + z * w, half - x * x - z * z, y * z - x * w],
            [x * z - y * w, y * z + x * w, half - x * x - y * y],
        ])
    }

    pub(super) const fn from_wide(components: [i64; 4]) -> Self {
        match wide::unit(components) {
            Some([x, y, z, w]) => Self([
                I2F30::from_bits(x),
                I2F30::from_bits(y),
                I2F30::from_bits(z),
                I2F30::from_bits(w),
            ]),
            None => Self::IDENTITY,
        }
    }

    const fn to_wide(self) -> [i64; 4] {
        let [x, y, z, w] = self.0;
        [bits(x), bits(y), bits(z), bits(w)]
    }
}

const fn bits(value: I2F30) -> i64 {
    value.to_bits() as i64
}

impl Default for Quat {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl Mul for Quat {
    type Output = Self;

    fn mul(self, first: Self) -> Self {
        first.then(self)
    }
}
