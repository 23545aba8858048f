//! 64-bit intermediates, for work that is done once a draw or less.

/// `value * 2^exponent`, rounded down. The caller keeps it in range.
#[inline(never)]
pub const fn shift(value: i64, exponent: i32) -> i64 {
    if exponent >= 0 {
        value << if exponent < 63 { exponent } else { 63 }
    } else {
        value >> if exponent > -63 { -exponent } else { 63 }
    }
}

/// `value * 2^exponent`, rounded to nearest and saturated.
#[inline(never)]
pub const fn narrow(value: i64, exponent: i32) -> i32 {
    if exponent < 0 {
        saturate((shift(value, exponent + 1) >> 1) + (shift(value, exponent + 1) & 1))
    } else {
        saturate((saturate(value) as i64) << if exponent < 31 { exponent } else { 31 })
    }
}

pub const fn saturate(value: i64) -> i32 {
    if value > i32::MAX as i64 {
        i32::MAX
    } else if value < i32::MIN as i64 {
        i32::MIN
    } else {
        value as i32
    }
}

/// How many bits `value` takes.
pub const fn width(value: u64) -> i32 {
    64 - value.leading_zeros() as i32
}

/// The greatest magnitude among `values`.
#[inline(never)]
pub const fn largest(values: &[i64]) -> u64 {
    let (mut most, mut i) = (0, 0);
    while i < values.len() {
        if values[i].unsigned_abs() > most {
            most = values[i].unsigned_abs();
        }
        i += 1;
    }
    most
}

/// One of the two has components of at most 2^30.
#[inline(never)]
pub const fn dot(a: &[i32; 3], b: &[i32; 3]) -> i64 {
    a[0] as i64 * b[0] as i64 + a[1] as i64 * b[1] as i64 + a[2] as i64 * b[2] as i64
}

#[inline(never)]
pub const fn cross(a: &[i32; 3], b: &[i32; 3]) -> [i64; 3] {
    [
        a[1] as i64 * b[2] as i64 - a[2] as i64 * b[1] as i64,
        a[2] as i64 * b[0] as i64 - a[0] as i64 * b[2] as i64,
        a[0] as i64 * b[1] as i64 - a[1] as i64 * b[0] as i64,
    ]
}

/// `values` scaled to a length of 2^30, or `None` if all are zero. `N` is at most 4.
pub const fn unit<const N: usize>(mut values: [i64; N]) -> Option<[i32; N]> {
    let bits = width(largest(&values));
    if bits == 0 {
        return None;
    }
    let (mut squares, mut i) = (0, 0);
    while i < N {
        values[i] = shift(values[i], 30 - bits);
        squares += (values[i] * values[i]) as u64;
        i += 1;
    }
    let length = squares.isqrt() as i64;
    let mut unit = [0; N];
    while i > 0 {
        i -= 1;
        unit[i] = ((values[i] << 30) / length) as i32;
    }
    Some(unit)
}

/// A positive number of any size: `mantissa * 2^exponent`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Scaled {
    /// 2^30 to 2^31 - 1.
    pub mantissa: i32,
    pub exponent: i32,
}

impl Scaled {
    /// `value * 2^exponent`. Zero counts as one.
    pub const fn new(value: u64, exponent: i32) -> Self {
        let value = if value == 0 { 1 } else { value };
        let zeros = value.leading_zeros();
        Self {
            mantissa: ((value << zeros) >> 33) as i32,
            exponent: exponent + 33 - zeros as i32,
        }
    }

    pub const fn ratio(numerator: u64, denominator: u64) -> Self {
        let (over, under) = (Self::new(numerator, 0), Self::new(denominator, 0));
        let quotient = ((over.mantissa as u64) << 32) / under.mantissa as u64;
        Self::new(quotient, over.exponent - under.exponent - 32)
    }
}
