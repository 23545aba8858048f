//! What each kernel computes, written for the reader.

#[cfg(not(swar))]
use core::mem::MaybeUninit;

use super::Pair;

/// The upper half of a product.
#[inline(always)]
pub fn mul_high(a: i32, b: i32) -> i32 {
    ((i64::from(a) * i64::from(b)) >> 32) as i32
}

/// `a * b / 2^16`, rounded down.
#[inline(always)]
pub fn mul_word(a: i32, b: i16) -> i32 {
    mul_high(a, i32::from(b) << 16)
}

/// `2^46 / value` within 2^-14, for a `value` with its top bit set.
#[inline(always)]
pub fn short_inverse(value: u32) -> i16 {
    (((1 << 30) - 1) / (value >> 16 | 1 << 15)) as i16
}

/// For a `value` that is not zero.
#[inline(always)]
pub fn leading_zeros(value: u32) -> u32 {
    value.leading_zeros()
}

/// For a `value` of at least 2^24.
#[inline(always)]
pub fn few_leading_zeros(value: u32) -> u32 {
    value.leading_zeros()
}

/// `2^30 / value`, for a `value` that is not zero.
#[inline(always)]
pub fn one_over(value: u32) -> i32 {
    (1u32 << 30).checked_div(value).unwrap_or(0) as i32
}

/// `across * 2^20 / down` within one and a half, for sides below 512 and a `down` of at least 1.
#[inline(always)]
#[cfg_attr(
    thumb1,
    expect(dead_code, reason = "its form is held to this bound instead")
)]
pub fn short_slope(across: i32, down: i32) -> i32 {
    (across << 20) / (down as u32 % 512).max(1) as i32
}

/// Divides by 1 to 2^15, where the dividend is below 2^31 and the quotient below 2^17.
#[derive(Clone, Copy)]
pub struct Divisor(u32);

impl Divisor {
    #[inline(always)]
    pub fn new(divisor: u32) -> Self {
        Self(divisor.max(1))
    }

    /// The quotient and the remainder.
    #[inline(always)]
    pub fn divide(self, dividend: u32) -> (u32, u32) {
        (dividend / self.0, dividend % self.0)
    }
}

#[inline(always)]
pub fn pair_min(a: Pair, b: Pair) -> Pair {
    Pair::new(a.x().min(b.x()), a.y().min(b.y()))
}

#[inline(always)]
pub fn pair_max(a: Pair, b: Pair) -> Pair {
    Pair::new(a.x().max(b.x()), a.y().max(b.y()))
}

/// The least and the greatest coordinates of three points.
#[inline(always)]
pub fn extent(a: Pair, b: Pair, c: Pair) -> (Pair, Pair) {
    let range = |a: i32, b: i32, c: i32| (a.min(b).min(c), a.max(b).max(c));
    let (x, y) = (range(a.x(), b.x(), c.x()), range(a.y(), b.y(), c.y()));
    (Pair::new(x.0, y.0), Pair::new(x.1, y.1))
}

/// From one point to another.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Offset(i32, i32);

impl Offset {
    /// Each fits sixteen bits.
    #[inline(always)]
    pub fn new(x: i32, y: i32) -> Self {
        Self(x, y)
    }

    #[inline(always)]
    pub fn of_upper_halves(x: i32, y: i32) -> Self {
        Self(x >> 16, y >> 16)
    }

    /// How the two are shared between the words depends on the CPU.
    #[inline(always)]
    pub fn to_words(self) -> [i32; 2] {
        [self.0, self.1]
    }

    #[inline(always)]
    pub fn from_words([x, y]: [i32; 2]) -> Self {
        Self(x, y)
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> i32 {
        (self.0 * other.0).wrapping_add(self.1 * other.1)
    }

    #[inline(always)]
    pub fn dot_add(self, other: Self, sum: i32) -> i32 {
        self.dot(other).wrapping_add(sum)
    }

    #[inline(always)]
    pub fn between(from: Pair, to: Pair) -> Self {
        Self(to.x() - from.x(), to.y() - from.y())
    }

    #[inline(always)]
    pub fn x(self) -> i32 {
        self.0
    }

    #[inline(always)]
    pub fn y(self) -> i32 {
        self.1
    }

    /// Positive if `other` lies clockwise of this on the screen.
    #[inline(always)]
    pub fn cross(self, other: Self) -> i32 {
        self.0 * other.1 - self.1 * other.0
    }
}

#[cfg(not(swar))]
pub fn fill(words: &mut [MaybeUninit<u32>], word: u32) {
    words.fill(MaybeUninit::new(word));
}

/// The weighted sum of RGB565 colours, with weights out of 32, rounded.
fn weigh_565(terms: &[(u16, u32)]) -> u16 {
    let channel = |shift: u32, mask: u32| {
        let weighed = terms
            .iter()
            .map(|&(color, weight)| (u32::from(color) >> shift & mask) * weight);
        ((weighed.sum::<u32>() + 16) / 32) << shift
    };
    (channel(11, 31) | channel(5, 63) | channel(0, 31)) as u16
}

/// `light` is 0 to 32.
pub fn dim_565(color: u16, light: u32) -> u16 {
    weigh_565(&[(color, light)])
}

/// `alpha` is 0 to 32.
pub fn blend_565(color: u16, behind: u16, alpha: u32) -> u16 {
    weigh_565(&[(color, alpha), (behind, 32 - alpha)])
}

/// Each channel stops at white.
pub fn add_565(a: u16, b: u16) -> u16 {
    let channel = |mask: u16| (u32::from(a & mask) + u32::from(b & mask)).min(mask.into()) as u16;
    channel(0xf800) | channel(0x07e0) | channel(0x001f)
}

/// The weights add up to 32.
pub fn mix_565(colors: [u16; 4], weights: [u32; 4]) -> u16 {
    weigh_565(&[0, 1, 2, 3].map(|i| (colors[i], weights[i])))
}

/// `light` is 0 to 256. Alpha, the top byte, is kept.
pub fn dim_8888(color: u32, light: u32) -> u32 {
    let [r, g, b, a] = color.to_le_bytes();
    let dim = |channel: u8| ((u32::from(channel) * light + 128) / 256) as u8;
    u32::from_le_bytes([dim(r), dim(g), dim(b), a])
}

/// The weights add up to 256.
pub fn mix_8888(colors: [u32; 4], weights: [u32; 4]) -> u32 {
    u32::from_le_bytes([0, 1, 2, 3].map(|channel| {
        let weighed = (0..4).map(|i| u32::from(colors[i].to_le_bytes()[channel]) * weights[i]);
        ((weighed.sum::<u32>() + 128) / 256) as u8
    }))
}

/// Zero if there are none.
#[cfg(swar)]
pub fn greatest(levels: &[u16]) -> u16 {
    levels.iter().copied().max().unwrap_or(0)
}
