//! Powers and directions for shading: quick, and good to about 2^-13.

use fixed::types::I16F16;

use super::{Vec3, wide};

/// `2^-power`, for a `power` that is not negative.
pub fn exp2_negative(power: I16F16) -> I16F16 {
    let (whole, part) = (
        power.to_bits().max(0) >> 16,
        (power.to_bits().max(0) & 0xffff) >> 1,
    );
    // A cubic through both ends of the octave, with 15 fraction bits.
    let fall = ((22662 - (((7570 - ((1292 * part) >> 15)) * part) >> 15)) * part) >> 14;
    I16F16::from_bits(((1 << 16) - fall) >> whole.min(31))
}

/// `base^exponent`, for a `base` of 0 to 1 and an `exponent` that is not negative.
pub fn power(base: I16F16, exponent: I16F16) -> I16F16 {
    let bits = base.to_bits().min(1 << 16);
    if bits <= 0 {
        return if exponent == I16F16::ZERO {
            I16F16::ONE
        } else {
            I16F16::ZERO
        };
    }
    // `base` is `(1 - t) / 2^octaves`, with `t` below a half. High exponents magnify errors near one,
    // so the logarithm is `t` times a cubic, and exact there.
    let octaves = (bits - 1).leading_zeros().min(31) as i32 - 16;
    let t = ((1 << 16) - (bits << octaves)).max(0);
    let slope = 47274 + (((24240 + (((9258 + ((30270 * t) >> 16)) * t) >> 16)) * t) >> 16);
    let minus_log = (octaves << 16) + ((slope as u32 * t as u32) >> 15) as i32;
    exp2_negative(I16F16::from_bits(minus_log).saturating_mul(exponent))
}

/// The same direction with a length of one, and the length that it had. Zero stays zero.
pub fn direction(vector: Vec3) -> (Vec3, I16F16) {
    let [x, y, z] = vector.to_bits();
    let zeros = (x.unsigned_abs() | y.unsigned_abs() | z.unsigned_abs() | 1).leading_zeros();
    // Fifteen bits each, so that the squares add up within a word.
    let scale = |part: i32| {
        if zeros < 17 {
            part >> (17 - zeros)
        } else {
            part << (zeros - 17)
        }
    };
    let (x, y, z) = (scale(x), scale(y), scale(z));
    let squares = (x * x) as u32 + (y * y) as u32 + (z * z) as u32;
    let root = wide::root(squares).max(1);
    let root = root + u32::from(squares > root * root + root);
    let factor = (((1 << 31) - 1) / root) as i32;
    let unit = |part: i32| (part.wrapping_mul(factor) >> 14) / 2;
    let length = (u64::from(root) << 17 >> zeros).min(i32::MAX as u64) as i32;
    (
        Vec3::from_bits([unit(x), unit(y), unit(z)]),
        I16F16::from_bits(if squares == 0 { 0 } else { length }),
    )
}

/// The dot product of two vectors no longer than one.
#[inline(always)]
pub fn cosine(a: Vec3, b: Vec3) -> I16F16 {
    let times = |a: I16F16, b: I16F16| (a.to_bits() >> 1).wrapping_mul(b.to_bits() >> 1);
    I16F16::from_bits(
        times(a.x, b.x)
            .wrapping_add(times(a.y, b.y))
            .wrapping_add(times(a.z, b.z))
            >> 14,
    )
}

#[cfg(test)]
mod tests {
    extern crate std;

    use super::*;

    #[test]
    fn powers_are_within_half_a_level_of_eight_bits() {
        for bits in (0..=1 << 16).step_by(8) {
            let base = I16F16::from_bits(bits);
            for exponent in [0.0, 0.5, 1.0, 2.0, 7.5, 32.0, 128.0] {
                let ours: f64 = power(base, I16F16::from_num(exponent)).to_num();
                let exact = base.to_num::<f64>().powf(exponent);
                assert!(
                    (ours - exact).abs() < 0.5 / 255.0,
                    "{base}^{exponent} = {ours}"
                );
            }
        }
    }

    #[test]
    fn directions_have_a_length_of_one_at_any_scale() {
        for shift in 0..31 {
            for parts in [
                [i32::MAX, 0, 0],
                [i32::MIN; 3],
                [1 << 30, -(1 << 30) - 77, 123_456_789],
            ] {
                let vector = Vec3::from_bits(parts.map(|part| part >> shift));
                let (unit, length) = direction(vector);
                assert!(
                    (unit - vector.normalize()).length() < I16F16::from_bits(16),
                    "{vector:?}"
                );
                assert!(length.dist(vector.length()) <= vector.length() / 4096 + I16F16::DELTA);
            }
        }
    }
}
