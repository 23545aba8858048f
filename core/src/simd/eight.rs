//! Eight neighbouring pixels in the vectors of the `wide` crate, for a host.

use core::{array, hint};

use ::wide::{i16x8, i32x8, u16x8};

use super::DEPTH_FRACTION;

/// A number that steps evenly, at eight pixels.
#[derive(Clone, Copy)]
pub struct Ramp {
    values: i32x8,
    stride: i32x8,
}

impl Ramp {
    #[inline(always)]
    pub fn new(value: i32, step: i32) -> Self {
        // SSE2 has no product of words, so each bit of a pixel's number adds its share.
        let step = i32x8::splat(step);
        let share = |bit: u32| {
            (step << bit) & i32x8::from_array(array::from_fn(|i| -(i as i32 >> bit & 1)))
        };
        Self {
            values: i32x8::splat(value) + share(0) + share(1) + share(2),
            stride: step << 3,
        }
    }

    /// Of a depth, so that its level is the upper half.
    #[inline(always)]
    pub fn of_depth(depth: i32, step: i32) -> Self {
        Self::new(
            depth << (16 - DEPTH_FRACTION),
            step << (16 - DEPTH_FRACTION),
        )
    }

    /// The values here. It moves on to the next eight pixels.
    #[inline(always)]
    pub fn take(&mut self) -> i32x8 {
        let values = self.values;
        self.values += self.stride;
        values
    }
}

#[inline(always)]
pub fn upper_halves(words: i32x8) -> u16x8 {
    i16x8::from_i32x8_saturate(words >> 16).cast_unsigned()
}

/// A mask of the first `count` pixels, or of all eight.
#[inline(always)]
pub fn first(count: usize) -> u16x8 {
    static MASKS: [u16; 16] = [!0, !0, !0, !0, !0, !0, !0, !0, 0, 0, 0, 0, 0, 0, 0, 0];
    load(&MASKS[8usize.saturating_sub(count)..])
}

/// The first eight pixels, with zeros for any that are missing.
#[inline(always)]
pub fn load(pixels: &[u16]) -> u16x8 {
    if let Some(&eight) = pixels.first_chunk() {
        return u16x8::from_array(eight);
    }
    // Here and in `store`, a call would make the loop around it spill its vectors.
    hint::cold_path();
    let bits = (pixels.iter().rev()).fold(0, |bits: u128, &pixel| bits << 16 | u128::from(pixel));
    u16x8::from_array(array::from_fn(|i| (bits >> (16 * i)) as u16))
}

/// Sets those of the first eight pixels that there are.
#[inline(always)]
pub fn store(pixels: &mut [u16], values: u16x8) {
    if let Some(eight) = pixels.first_chunk_mut() {
        *eight = values.to_array();
        return;
    }
    hint::cold_path();
    let mut bits = (values.to_array().iter().rev())
        .fold(0, |bits: u128, &value| bits << 16 | u128::from(value));
    for pixel in pixels {
        *pixel = bits as u16;
        bits >>= 16;
    }
}

/// Red, green and blue.
#[derive(Clone, Copy)]
pub struct Channels(pub [u16x8; 3]);

impl Channels {
    /// The bits of each in RGB565.
    pub const BITS: [u32; 3] = [5, 6, 5];

    #[inline(always)]
    pub fn from_fn(channel: impl Fn(usize) -> u16x8) -> Self {
        Self([channel(0), channel(1), channel(2)])
    }

    #[inline(always)]
    pub fn of_565(colors: u16x8) -> Self {
        Self([colors >> 11, colors >> 5u32 & 63, colors & 31])
    }

    #[inline(always)]
    pub fn to_565(self) -> u16x8 {
        let [red, green, blue] = self.0;
        red << 11u32 | green << 5u32 | blue
    }

    /// Each over `2^bits`, rounded.
    #[inline(always)]
    pub fn rounded(self, bits: u32) -> Self {
        Self::from_fn(|i| (self.0[i] + (1 << (bits - 1))) >> bits)
    }

    /// From eight bits each to those of RGB565.
    #[inline(always)]
    pub fn narrowed(self) -> Self {
        Self::from_fn(|i| self.0[i] >> (8 - Self::BITS[i]))
    }

    /// The other way, by repeating bits.
    #[inline(always)]
    pub fn widened(self) -> Self {
        Self::from_fn(|i| self.0[i] << (8 - Self::BITS[i]) | self.0[i] >> (2 * Self::BITS[i] - 8))
    }

    #[inline(always)]
    pub fn times(self, weight: u16x8) -> Self {
        Self::from_fn(|i| self.0[i] * weight)
    }

    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        Self::from_fn(|i| self.0[i] + other.0[i])
    }
}
