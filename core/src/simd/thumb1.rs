//! Arithmetic for cores with no 64-bit product or no leading-zero count, whose library calls cost
//! several times as much.

use super::Reciprocal;

#[inline(always)]
pub fn mul_word(a: i32, b: i16) -> i32 {
    (a >> 16) * i32::from(b) + (((a & 0xffff) * i32::from(b)) >> 16)
}

#[inline(always)]
pub const fn mul_high(a: i32, b: i32) -> i32 {
    let (a_high, a_low, b_high, b_low) = (a >> 16, a & 0xffff, b >> 16, b & 0xffff);
    let first = a_high * b_low + ((a_low as u32 * b_low as u32) >> 16) as i32;
    let second = a_low * b_high + (first & 0xffff);
    a_high * b_high + (first >> 16) + (second >> 16)
}

/// What stands in for division, behind one address for the stages in assembly.
#[repr(C)]
pub struct Tables {
    /// `2^30 / n`.
    one_over: [i32; 512],
    /// Lines along and just above `2^45 / n`, each for 256 of the `n` from 2^15: the value at zero, and
    /// the fall for each `n`.
    pub chords: [[u32; 2]; 128],
    /// By a word's top byte, the shift that leaves its first sixteen bits.
    pub shifts: [u8; 256],
}

pub static TABLES: Tables = Tables {
    one_over: {
        let (mut table, mut n) = ([0; 512], 1);
        while n < 512 {
            table[n] = (1 << 30) / n as i32;
            n += 1;
        }
        table
    },
    chords: {
        let (mut table, mut i) = ([[0; 2]; 128], 0);
        while i < 128 {
            let start = 256 * (128 + i as u64);
            let fall = (1 << 45) / (start * (start + 256));
            table[i] = [
                ((1u64 << 45).div_ceil(start) + fall * start) as u32,
                fall as u32,
            ];
            i += 1;
        }
        table
    },
    shifts: {
        let (mut table, mut byte) = ([0; 256], 0);
        while byte < 256 {
            table[byte] = 16 - (byte as u8).leading_zeros() as u8;
            byte += 1;
        }
        table
    },
};

/// A chord's answer is too great by one at most.
#[inline(always)]
pub fn short_inverse(value: u32) -> i16 {
    let (divisor, [start, fall]) = (
        value >> 16 | 1 << 15,
        TABLES.chords[value as usize >> 24 & 127],
    );
    let quotient = (start - fall * divisor) >> 15;
    (quotient - ((quotient * divisor) >> 30)) as i16
}

#[inline(always)]
pub fn one_over(value: u32) -> i32 {
    match TABLES.one_over.get(value as usize) {
        Some(&inverse) => inverse,
        None => ((1 << 30) / value) as i32,
    }
}

#[inline(always)]
pub fn short_slope(across: i32, down: i32) -> i32 {
    mul_word(TABLES.one_over[down as usize % 512], (across << 6) as i16)
}

#[derive(Clone, Copy)]
pub struct Divisor(u32, Reciprocal);

impl Divisor {
    #[inline(always)]
    pub fn new(divisor: u32) -> Self {
        Self(divisor.max(1), Reciprocal::of(divisor.max(1)))
    }

    /// The reciprocal's answer is within two.
    #[inline(never)]
    pub fn divide(self, dividend: u32) -> (u32, u32) {
        let Self(divisor, Reciprocal { mantissa, zeros }) = self;
        let mut quotient = (mul_high(dividend as i32, mantissa) as u32) << 1 >> (31 - zeros);
        let mut rest = dividend.wrapping_sub(quotient * divisor) as i32;
        while rest < 0 {
            super::keep_rolled();
            (quotient, rest) = (quotient - 1, rest + divisor as i32);
        }
        while rest >= divisor as i32 {
            super::keep_rolled();
            (quotient, rest) = (quotient + 1, rest - divisor as i32);
        }
        (quotient, rest as u32)
    }
}

pub static BYTE_ZEROS: [u8; 256] = {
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

#[inline(always)]
pub fn few_leading_zeros(value: u32) -> u32 {
    BYTE_ZEROS[value as usize >> 24].into()
}
