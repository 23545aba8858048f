//! 64-bit intermediates, for work that is done once a draw or less.
//!
//! These are written to be small. LLVM does not unroll a loop that holds a call.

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
    saturate(if exponent < 0 {
        let twice = shift(value, exponent + 1);
        twice - (twice >> 1)
    } else {
        shift(
            saturate(value) as i64,
            if exponent < 31 { exponent } else { 31 },
        )
    })
}

pub const fn saturate(value: i64) -> i32 {
    if value as i32 as i64 == value {
        value as i32
    } else {
        (value >> 63) as i32 ^ i32::MAX
    }
}

/// How many bits `value` takes.
pub const fn width(value: u64) -> i32 {
    64 - value.leading_zeros() as i32
}

/// How many bits the greatest magnitude among `values` takes, once it is lessened by `slack`.
#[inline(never)]
pub const fn widest(mut values: &[i64], slack: u32) -> i32 {
    #[inline(never)]
    const fn magnitude(value: i64, slack: u32) -> u64 {
        value.unsigned_abs().saturating_sub(slack as u64)
    }
    let mut all = 0;
    while let [value, rest @ ..] = values {
        (all, values) = (all | magnitude(*value, slack), rest);
    }
    width(all)
}

/// `dividend / divisor`, for a divisor that is not zero. The compiler's routine takes a kilobyte.
#[inline(never)]
pub const fn quotient(mut dividend: u64, divisor: u64) -> u64 {
    if dividend < divisor {
        return 0;
    }
    let (mut part, mut quotient) = (divisor << (width(dividend) - width(divisor)), 0);
    while part >= divisor {
        quotient <<= 1;
        if dividend >= part {
            (dividend, quotient) = (dividend - part, quotient + 1);
        }
        part >>= 1;
    }
    quotient
}

/// The square root, rounded down. That of `core` takes most of a kilobyte.
#[inline(never)]
pub const fn root(value: u32) -> u32 {
    // Newton's steps fall until they reach it.
    let mut root = 1 << ((33 - value.leading_zeros()) / 2);
    while root != 0 && value / root < root {
        root = (root + value / root) / 2;
    }
    root
}

/// The same for 33 to 63 bits.
const fn long_root(value: u64) -> u64 {
    let excess = (width(value) - 31) / 2;
    let mut root = (root((value >> (2 * excess)) as u32) as u64 + 1) << excess;
    loop {
        let other = quotient(value, root);
        if other >= root {
            return root;
        }
        root = (root + other) / 2;
    }
}

/// On Thumb-1, the compiler's routine widens both first and takes twice as long.
#[cfg_attr(thumb1, inline(never))]
#[cfg_attr(not(thumb1), inline(always))]
pub const fn product(a: i32, b: i32) -> i64 {
    match cfg!(thumb1) {
        true => (crate::simd::halves_mul_high(a, b) as i64) << 32 | a.wrapping_mul(b) as u32 as i64,
        false => a as i64 * b as i64,
    }
}

/// One of the two has components of at most 2^30.
#[inline(never)]
pub const fn dot(a: &[i32; 3], b: &[i32; 3]) -> i64 {
    product(a[0], b[0]) + product(a[1], b[1]) + product(a[2], b[2])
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
    let mut unit = [0; N];
    match scale_to_unit(&mut values, &mut unit) {
        true => Some(unit),
        false => None,
    }
}

#[inline(never)]
const fn scale_to_unit(values: &mut [i64], unit: &mut [i32]) -> bool {
    let bits = widest(values, 0);
    if bits == 0 {
        return false;
    }
    let (mut squares, mut i) = (0, 0);
    while i < values.len() {
        values[i] = shift(values[i], 30 - bits);
        squares += (values[i] as i32 as i64).pow(2) as u64;
        i += 1;
    }
    let length = long_root(squares);
    while i > 0 {
        i -= 1;
        let part = values[i] as i32;
        unit[i] = quotient((part.unsigned_abs() as u64) << 30, length) as i32 * part.signum();
    }
    true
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
    #[inline(never)]
    pub const fn new(value: u64, exponent: i32) -> Self {
        let value = if value == 0 { 1 } else { value };
        let zeros = value.leading_zeros();
        Self {
            mantissa: ((value << zeros) >> 33) as i32,
            exponent: exponent + 33 - zeros as i32,
        }
    }

    #[inline(never)]
    pub const fn ratio(numerator: u64, denominator: u64) -> Self {
        let (over, under) = (Self::new(numerator, 0), Self::new(denominator, 0));
        let quotient = quotient((over.mantissa as u64) << 32, under.mantissa as u64);
        Self::new(quotient, over.exponent - under.exponent - 32)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn quotients_and_roots_are_those_of_core(a: u64, b: u64, shifts in [0..64u32, 0..64]) {
            let (a, b) = (a >> shifts[0], (b >> shifts[1]).max(1));
            prop_assert_eq!(quotient(a, b), a / b);
            prop_assert_eq!(quotient(a / b * b, b), a / b);
            for value in [a as u32, (a as u16 as u32).pow(2), (a as u16 as u32).pow(2).wrapping_sub(1)] {
                prop_assert_eq!(root(value), value.isqrt());
            }
            let long = a >> 1 | 1 << 32;
            prop_assert_eq!(long_root(long), long.isqrt());
        }
    }
}
