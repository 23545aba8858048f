use super::{Mat3, Vec3, curves, wide};
use crate::simd::rolled;

/// What a matrix does to normals, right under uneven and negative scale too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct NormalMatrix {
    /// 14 fraction bits.
    rows: [[i32; 3]; 3],
    keeps_length: bool,
}

impl NormalMatrix {
    /// Leaves normals as they are.
    pub const IDENTITY: Self = Self {
        rows: [[1 << 14, 0, 0], [0, 1 << 14, 0], [0, 0, 1 << 14]],
        keeps_length: true,
    };

    /// For surfaces that `matrix` moves.
    pub fn new(matrix: &Mat3) -> Self {
        let (mut rows, mut keeps_length) = (matrix.rows, true);
        scale(&mut rows, 1, 16);
        // Rows of one length at right angles: a rotation, perhaps scaled or mirrored.
        let (square, mut previous) = (dot(&rows[0], &rows[0]), &rows[2]);
        for i in rolled(3) {
            let row = &rows[i];
            let flaw = (dot(row, row) - square).abs().max(dot(row, previous).abs());
            keeps_length &= square >= 1 << 24 && flaw < square >> 8;
            previous = row;
        }
        if keeps_length {
            scale(
                &mut rows,
                (1 << 28) / wide::root(square as u32).max(1) as i32,
                14,
            );
        } else {
            rows = matrix.cofactors().rows;
            scale(&mut rows, if matrix.mirrors() { -1 } else { 1 }, 16);
        }
        Self { rows, keeps_length }
    }

    /// The moved surface's normal, of length one like `normal`.
    #[inline(never)]
    pub fn apply(&self, normal: Vec3) -> Vec3 {
        let ([x, y, z], normal) = (&self.rows, &normal.to_bits());
        let turned = [dot(x, normal), dot(y, normal), dot(z, normal)];
        if self.keeps_length {
            return Vec3::from_bits([turned[0] >> 14, turned[1] >> 14, turned[2] >> 14]);
        }
        curves::direction(Vec3::from_bits(turned)).0
    }

    /// The vector whose dot product with a normal equals that of `direction` with the moved
    /// normal. It lets a shader light a mesh without moving its normals. Under uneven scale or shear
    /// there is none, and the shader must [`apply`](Self::apply) this to each.
    pub fn pull_back(&self, direction: Vec3) -> Option<Vec3> {
        let [x, y, z] = &self.rows;
        let part = |j: usize| dot(&[x[j], y[j], z[j]], &direction.to_bits()) >> 14;
        self.keeps_length
            .then(|| Vec3::from_bits([part(0), part(1), part(2)]))
    }
}

impl Default for NormalMatrix {
    fn default() -> Self {
        Self::IDENTITY
    }
}

#[inline(never)]
fn scale(rows: &mut [[i32; 3]; 3], factor: i32, shift: u32) {
    for i in rolled(9) {
        let entry = &mut rows.as_flattened_mut()[i];
        *entry = (*entry * factor) >> shift;
    }
}

/// Wraps if a vector is much longer than one.
#[inline(always)]
fn dot(a: &[i32; 3], b: &[i32; 3]) -> i32 {
    let product = |i: usize| a[i].wrapping_mul(b[i]);
    product(0).wrapping_add(product(1)).wrapping_add(product(2))
}
