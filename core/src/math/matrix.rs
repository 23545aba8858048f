use core::ops::Mul;

use fixed::types::I16F16;

use super::{Angle, Vec3, wide};

/// A 3x3 matrix: rotation, scale, shear and mirroring.
///
/// The entries share one exponent, so a matrix keeps 30 bits at any scale.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[must_use]
pub struct Mat3 {
    /// Each at most 2^30 in magnitude; an entry is `rows[i][j] * 2^(exponent - 30)`.
    pub(crate) rows: [[i32; 3]; 3],
    /// Within `EXPONENT_LIMIT` of zero.
    pub(crate) exponent: i32,
}

const ONE: i32 = 1 << 30;
const EXPONENT_LIMIT: i32 = 128;

impl Mat3 {
    /// Changes nothing.
    pub const IDENTITY: Self = Self {
        rows: [[ONE, 0, 0], [0, ONE, 0], [0, 0, ONE]],
        exponent: 0,
    };

    /// The matrix that takes the three axes to these vectors.
    pub const fn from_columns(x: Vec3, y: Vec3, z: Vec3) -> Self {
        Self::from_wide(&[x.to_wide(), y.to_wide(), z.to_wide()], -16).transpose()
    }

    /// Scales each axis. A negative factor mirrors it.
    pub const fn from_scale(factors: Vec3) -> Self {
        let [x, y, z] = factors.to_wide();
        Self::from_wide(&[[x, 0, 0], [0, y, 0], [0, 0, z]], -16)
    }

    /// Rows and columns swapped, which undoes a rotation.
    pub const fn transpose(&self) -> Self {
        let [[a, b, c], [d, e, f], [g, h, i]] = self.rows;
        Self {
            rows: [[a, d, g], [b, e, h], [c, f, i]],
            exponent: self.exponent,
        }
    }

    /// The matrix times `vector`.
    pub const fn apply(&self, vector: Vec3) -> Vec3 {
        Vec3::from_wide(self.products(&vector.to_bits()), self.exponent - 30)
    }

    /// One component of [`apply`](Self::apply).
    pub(crate) const fn apply_row(&self, row: usize, vector: Vec3) -> I16F16 {
        I16F16::from_bits(wide::narrow(
            wide::dot(&self.rows[row], &vector.to_bits()),
            self.exponent - 30,
        ))
    }

    /// This matrix and then `next`; the same as `next * self`.
    pub const fn then(&self, next: &Self) -> Self {
        let (columns, [x, y, z]) = (self.transpose(), &next.rows);
        let rows = [
            columns.products(x),
            columns.products(y),
            columns.products(z),
        ];
        Self::from_wide(&rows, self.exponent + next.exponent - 60)
    }

    /// The dot product of each row with `vector`.
    #[inline(never)]
    pub(crate) const fn products(&self, vector: &[i32; 3]) -> [i64; 3] {
        let [x, y, z] = &self.rows;
        [
            wide::dot(x, vector),
            wide::dot(y, vector),
            wide::dot(z, vector),
        ]
    }

    /// The inverse's transpose times the determinant, leaving `exponent` out.
    #[inline(never)]
    pub(crate) const fn cofactors(&self) -> Self {
        let [x, y, z] = &self.rows;
        Self::from_wide(
            &[wide::cross(y, z), wide::cross(z, x), wide::cross(x, y)],
            -60,
        )
    }

    /// Whether it turns a right hand into a left one.
    #[inline(never)]
    pub(crate) const fn mirrors(&self) -> bool {
        let [x, y, z] = &self.rows;
        // The determinant has 92 bits, so it is summed in two parts.
        let [a, b, c] = wide::cross(y, z);
        let upper = [(a >> 31) as i32, (b >> 31) as i32, (c >> 31) as i32];
        let lower = [
            a as i32 & i32::MAX,
            b as i32 & i32::MAX,
            c as i32 & i32::MAX,
        ];
        wide::dot(x, &upper) + (wide::dot(x, &lower) >> 31) < 0
    }

    /// From entries `rows[i][j] * 2^exponent`.
    #[inline(never)]
    pub(crate) const fn from_wide(rows: &[[i64; 3]; 3], exponent: i32) -> Self {
        let excess = wide::widest(rows.as_flattened(), 1) - 30;
        let exponent = exponent + excess + 30;
        Self {
            rows: narrow(rows, -excess),
            exponent: if exponent.abs() > EXPONENT_LIMIT {
                EXPONENT_LIMIT * exponent.signum()
            } else {
                exponent
            },
        }
    }

    /// A turn about the x, y or z axis. A quaternion's root and divisions would take far more code.
    pub(super) const fn about_axis(axis: usize, angle: Angle) -> Self {
        let (sin, cos) = angle.precise_sin_cos();
        let (mut turn, from, to) = (Self::IDENTITY, (axis + 1) % 3, (axis + 2) % 3);
        (turn.rows[from][from], turn.rows[from][to]) = (cos.to_bits(), -sin.to_bits());
        (turn.rows[to][from], turn.rows[to][to]) = (sin.to_bits(), cos.to_bits());
        turn
    }

    /// From a rotation's entries with 59 fraction bits. The exponent is zero.
    pub(super) const fn from_rotation(rows: [[i64; 3]; 3]) -> Self {
        Self {
            rows: narrow(&rows, -29),
            exponent: 0,
        }
    }
}

#[inline(never)]
const fn narrow(wide: &[[i64; 3]; 3], exponent: i32) -> [[i32; 3]; 3] {
    #[inline(never)]
    const fn entry(value: i64, exponent: i32) -> i32 {
        match wide::narrow(value, exponent) {
            ONE.. => ONE,
            narrow if narrow < -ONE => -ONE,
            narrow => narrow,
        }
    }
    let (mut rows, mut i) = ([[0; 3]; 3], 0);
    while i < 9 {
        rows.as_flattened_mut()[i] = entry(wide.as_flattened()[i], exponent);
        i += 1;
    }
    rows
}

impl Default for Mat3 {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl Mul for Mat3 {
    type Output = Self;

    fn mul(self, first: Self) -> Self {
        first.then(&self)
    }
}
