//! Division by table: the same bits on every CPU, with or without a divider.

use super::leading_zeros;

/// `2^62 / n` at 256 even steps of `n` from 2^31, and a 64th of its fall to the next step.
static TABLE: [[i32; 2]; 256] = {
    let (mut table, mut i, mut above) = ([[0; 2]; 256], 0, i32::MAX);
    while i < 256 {
        let below = ((1u64 << 39) / (257 + i as u64)) as i32;
        table[i] = [above, (above - below) >> 6];
        (i, above) = (i + 1, below);
    }
    table
};

/// `1 / value`, as `mantissa * 2^(zeros - 62)`.
#[derive(Clone, Copy)]
pub struct Reciprocal {
    /// 2^30 to 2^31 - 1.
    pub mantissa: i32,
    /// The value's leading zeros.
    pub zeros: u32,
}

impl Reciprocal {
    /// For a `value` that is not zero. The chord strays by 2^-18, and dropped bits by 2^-21.
    #[inline(always)]
    pub fn of(value: u32) -> Self {
        let (zeros, normal, index) = locate(value);
        let [above, fall] = TABLE[index];
        let along = (normal >> 9 & 0x3fff) as i32;
        Self {
            mantissa: above - ((fall * along) >> 8),
            zeros,
        }
    }

    /// Within 2^-30, for a `value` of 1 to 511: those are in the table.
    #[inline(always)]
    pub fn of_small(value: u32) -> Self {
        let (zeros, _, index) = locate(value);
        Self {
            mantissa: TABLE[index][0],
            zeros,
        }
    }

    /// Too small, by less than a 255th.
    #[inline(always)]
    pub fn rough(value: u32) -> Self {
        let (zeros, _, index) = locate(value);
        let above = TABLE[index][0];
        Self {
            mantissa: above - (above >> 8),
            zeros,
        }
    }

    /// The mantissa's upper half: 2^14 to 2^15 - 1.
    #[inline(always)]
    pub fn short(self) -> i16 {
        (self.mantissa >> 16) as i16
    }
}

#[inline(always)]
fn locate(value: u32) -> (u32, u32, usize) {
    // The low bit tells the compiler that shifts by `zeros` need no mask.
    let zeros = leading_zeros(value | 1);
    let normal = value << zeros;
    (zeros, normal, (normal >> 23 & 255) as usize)
}

#[cfg(test)]
mod tests {
    use super::Reciprocal;

    fn error(reciprocal: Reciprocal, value: u32) -> f64 {
        let scale = f64::from(value << reciprocal.zeros) / (1u64 << 62) as f64;
        f64::from(reciprocal.mantissa) * scale - 1.0
    }

    #[test]
    fn reciprocals_are_as_close_as_they_say() {
        for value in (1..u32::MAX)
            .step_by(4099)
            .chain(1..70_000)
            .chain([u32::MAX])
        {
            assert!(error(Reciprocal::of(value), value).abs() < 9.0 / f64::from(1 << 21));
            assert!((-1.0 / 255.0..0.0).contains(&error(Reciprocal::rough(value), value)));
        }
        for value in 1..512 {
            assert!(error(Reciprocal::of_small(value), value).abs() < 1.0 / f64::from(1 << 30));
        }
    }
}
