use super::{Mat3, Vec3, curves};

/// What a matrix does to normals, right under uneven and negative scale too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct NormalMatrix {
    /// 14 fraction bits.
    rows: [[i16; 3]; 3],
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
        let rows = matrix.rows.map(|row| row.map(|entry| entry >> 16));
        let [x, y, z] = rows;
        let square = dot(x, x);
        let flaws = [
            dot(y, y) - square,
            dot(z, z) - square,
            dot(x, y),
            dot(y, z),
            dot(z, x),
        ];
        // Rows of one length at right angles: a rotation, perhaps scaled or mirrored.
        if square >= 1 << 24 && flaws.iter().all(|flaw| flaw.abs() < square >> 8) {
            let factor = (1 << 28) / square.isqrt();
            return Self {
                rows: rows.map(|row| row.map(|entry| ((entry * factor) >> 14) as i16)),
                keeps_length: true,
            };
        }
        let sign = if matrix.mirrors() { -1 } else { 1 };
        let rows = matrix.cofactors().rows;
        Self {
            rows: rows.map(|row| row.map(|entry| (sign * (entry >> 16)) as i16)),
            keeps_length: false,
        }
    }

    /// The moved surface's normal, of length one like `normal`.
    pub fn apply(&self, normal: Vec3) -> Vec3 {
        let normal = normal.to_bits();
        let turned = self.rows.map(|row| dot(row.map(i32::from), normal));
        if self.keeps_length {
            return Vec3::from_bits(turned.map(|part| part >> 14));
        }
        curves::direction(Vec3::from_bits(turned)).0
    }

    /// The vector whose dot product with a normal equals that of `direction` with the moved
    /// normal, if there is one. It lets a shader light a mesh without moving its normals.
    pub fn pull_back(&self, direction: Vec3) -> Option<Vec3> {
        let column = |j: usize| self.rows.map(|row| i32::from(row[j]));
        let part = |j| dot(column(j), direction.to_bits()) >> 14;
        self.keeps_length
            .then(|| Vec3::from_bits([part(0), part(1), part(2)]))
    }
}

/// Wraps if a vector is much longer than one.
fn dot(a: [i32; 3], b: [i32; 3]) -> i32 {
    let product = |i: usize| a[i].wrapping_mul(b[i]);
    product(0).wrapping_add(product(1)).wrapping_add(product(2))
}
