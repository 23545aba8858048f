//! Arithmetic for cores with no 64-bit product or no leading-zero count, whose library calls cost
//! several times as much.

#[inline(always)]
pub fn mul_word(a: i32, b: i16) -> i32 {
    (a >> 16) * i32::from(b) + (((a & 0xffff) * i32::from(b)) >> 16)
}

#[inline(always)]
pub fn mul_high(a: i32, b: i32) -> i32 {
    let (a_high, a_low, b_high, b_low) = (a >> 16, a & 0xffff, b >> 16, b & 0xffff);
    let first = a_high * b_low + ((a_low as u32 * b_low as u32) >> 16) as i32;
    let second = a_low * b_high + (first & 0xffff);
    a_high * b_high + (first >> 16) + (second >> 16)
}

/// The table's answer is too great by one at most.
#[inline(always)]
pub fn short_inverse(value: u32) -> i16 {
    let (divisor, mut quotient) = (
        value >> 16 | 1 << 15,
        super::Reciprocal::of(value & !0xffff | 1 << 31).short() as u32,
    );
    while (quotient * divisor) >> 30 != 0 {
        quotient -= 1;
    }
    quotient as i16
}

static BYTE_ZEROS: [u8; 256] = {
    let (mut zeros, mut byte) = ([0; 256], 0);
    while byte < 256 {
        zeros[byte] = (byte as u8).leading_zeros() as u8;
        byte += 1;
    }
    zeros
};

#[inline(always)]
pub fn leading_zeros(value: u32) -> u32 {
    let (byte, above) = match (value >> 16, value >> 8) {
        (0, 0) => (value, 24),
        (0, byte) => (byte, 16),
        (upper, _) if upper >> 8 == 0 => (upper, 8),
        (upper, _) => (upper >> 8, 0),
    };
    above + u32::from(BYTE_ZEROS[byte as usize & 255])
}
