//! Division by table: the same bits on every CPU, with or without a divider.

use super::leading_zeros;

/// `2^62 / n` at 256 even steps of `n` from 2^31, and at their end.
pub static RECIPROCALS: [i32; 257] = {
    let (mut table, mut i) = ([i32::MAX; 257], 1);
    while i <= 256 {
        table[i] = ((1u64 << 39) / (256 + i as u64)) as i32;
        i += 1;
    }
    table
};

/// An entry of [`RECIPROCALS`], for a program that would rather divide than hold them.
#[inline(never)]
#[cfg(any(test, divide_for_size))]
fn divided(index: usize) -> i32 {
    let divisor = 256 + index as u32 % 512;
    let (upper, rest) = ((1 << 30) / divisor, (1 << 30) % divisor);
    ((upper << 9) + (rest << 9) / divisor).min(i32::MAX as u32) as i32
}

#[inline(always)]
fn entry(index: usize) -> i32 {
    cfg_select! {
        divide_for_size => { divided(index) }
        _ => { RECIPROCALS[index] }
    }
}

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
        let (zeros, normal, _) = locate(value);
        Self {
            mantissa: Self::of_normal(normal),
            zeros,
        }
    }

    /// The mantissa for a value with its top bit set.
    #[inline(always)]
    pub fn of_normal(normal: u32) -> i32 {
        let (index, along) = ((normal >> 23 & 255) as usize, (normal >> 9 & 0x3fff) as i32);
        let (above, below) = (entry(index), entry(index + 1));
        above - ((((above - below) >> 6) * along) >> 8)
    }

    /// Too small, by less than a 255th.
    #[inline(always)]
    pub fn rough(value: u32) -> Self {
        let (zeros, _, index) = locate(value);
        let above = entry(index);
        Self {
            mantissa: above - (above >> 8),
            zeros,
        }
    }

    /// `2^31 / value`, rounded down.
    #[inline(always)]
    pub fn whole(self) -> i32 {
        self.mantissa >> (31 - self.zeros)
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
    fn dividing_gives_the_table() {
        assert_eq!(core::array::from_fn(super::divided), super::RECIPROCALS);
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
    }
}
