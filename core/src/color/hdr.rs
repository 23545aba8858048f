//! Light beyond white, and the sRGB curve.

use embedded_graphics_core::pixelcolor::Rgb565;
use fixed::types::{I4F28, I16F16, U0F8};

use super::{Color, Rgba};
use crate::sealed::Sealed;

/// Linear red, green and blue, in which one is white, and straight alpha. As any other colour it is
/// cut at white and sRGB-encoded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Radiance {
    /// Each is 0 to 64.
    rgb: [I16F16; 3],
    alpha: u8,
}

/// The most that a channel holds: a float of four bits of exponent and six of fraction.
const BRIGHTEST: I16F16 = I16F16::from_bits(127 << 15);

impl Radiance {
    /// Opaque. Each channel is kept between zero and nearly 64.
    #[inline]
    pub fn new(rgb: [I16F16; 3]) -> Self {
        Self {
            rgb: rgb.map(|channel| channel.clamp(I16F16::ZERO, BRIGHTEST)),
            alpha: u8::MAX,
        }
    }

    /// With this alpha, from 0 for clear to 255.
    pub const fn with_alpha(self, alpha: u8) -> Self {
        Self { alpha, ..self }
    }

    /// Red, green and blue.
    pub const fn rgb(self) -> [I16F16; 3] {
        self.rgb
    }

    /// From 0 for clear to 255.
    pub const fn alpha(self) -> u8 {
        self.alpha
    }

    /// So many times as bright.
    #[inline]
    pub fn times(self, factor: I16F16) -> Self {
        Self::new(self.rgb.map(|channel| channel.saturating_mul(factor))).with_alpha(self.alpha)
    }

    /// So many 256ths of this, plus so many of `other`, with this alpha. Each is at most 256.
    #[inline]
    pub(crate) fn mix(self, own: u32, other: Self, theirs: u32) -> Self {
        let part = |color: Self, at: usize, share: u32| {
            (color.rgb[at].to_bits() as u32 * share + 128) >> 8
        };
        let channel =
            |at| I16F16::from_bits((part(self, at, own) + part(other, at, theirs)) as i32);
        Self::new([0, 1, 2].map(channel)).with_alpha(self.alpha)
    }
}

impl From<Rgba> for Radiance {
    #[inline]
    fn from(Rgba { r, g, b, a }: Rgba) -> Self {
        let linear = |channel: u8| I16F16::from_bits(LINEAR[usize::from(channel)].into());
        Self {
            rgb: [r, g, b].map(linear),
            alpha: a,
        }
    }
}

impl From<Radiance> for Rgba {
    #[inline]
    fn from(Radiance { rgb, alpha }: Radiance) -> Self {
        let [r, g, b] = rgb.map(|channel| ENCODED[(channel.to_bits() as usize >> 4).min(4095)]);
        Self::new(r, g, b, alpha)
    }
}

impl Sealed for Radiance {}

impl Color for Radiance {
    const WEIGHT_BITS: u32 = 8;

    fn dim_unclamped(self, light: I4F28) -> Self {
        self.times(I16F16::from_num(light))
    }

    fn bilinear([a, b, c, d]: [Self; 4], x: U0F8, y: U0F8) -> Self {
        let between = |from: Self, to: Self, share: U0F8| {
            let share = u32::from(share.to_bits());
            let alpha = u32::from(from.alpha) * (256 - share) + u32::from(to.alpha) * share;
            from.mix(256 - share, to, share)
                .with_alpha(((alpha + 128) >> 8) as u8)
        };
        between(between(a, b, x), between(c, d, x), y)
    }

    fn toward_unclamped(self, other: Rgba, amount: I4F28) -> Self {
        let amount = (amount.to_bits() >> 20).clamp(0, 256) as u32;
        self.mix(256 - amount, other.into(), amount)
    }

    fn from_rgba(color: Rgba) -> Self {
        color.into()
    }

    #[inline]
    fn to_rgb565(self) -> Rgb565 {
        Rgba::from(self).to_rgb565()
    }

    #[inline(always)]
    fn to_radiance(self) -> Self {
        self
    }

    /// If it is opaque, a pixel with its lowest bit set; or else eight bits a channel, up to white.
    fn to_word(self) -> u32 {
        match self.alpha {
            u8::MAX => Hdr::pack(self).0 | 1,
            _ => Rgba::from(self).to_word() & !1,
        }
    }

    fn from_word(word: u32) -> Self {
        match word & 1 {
            0 => Rgba::from_word(word).into(),
            _ => Hdr(word).unpack(),
        }
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Radiance {
    fn format(&self, out: defmt::Formatter<'_>) {
        let bits = self.rgb.map(I16F16::to_bits);
        defmt::write!(out, "Radiance({}/2^16, {=u8})", bits, self.alpha);
    }
}

/// A target of [`Radiance`] without alpha, and its pixel: three small floats in a word.
///
/// Other colours are decoded from sRGB as they are drawn. The preset blends work in linear light, and
/// any other only below white.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, bytemuck::Pod, bytemuck::Zeroable)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(transparent)]
pub struct Hdr(u32);

impl Sealed for Hdr {}

impl Hdr {
    /// Red and green have seven bits of fraction, and blue six.
    #[inline]
    pub(crate) fn pack(color: Radiance) -> Self {
        let float = |value: u32, bits: u32| {
            let exponent = (31 - bits).saturating_sub((value | 1).leading_zeros());
            // A carry out of the fraction goes into the exponent, as it should.
            (exponent << bits) + ((value + (1 << exponent >> 1)) >> exponent)
        };
        let [r, g, b] = color.rgb.map(|channel| channel.to_bits() as u32);
        Self(float(r, 7) << 21 | float(g, 7) << 10 | float(b >> 1, 6))
    }

    #[inline]
    pub(crate) fn unpack(self) -> Radiance {
        let value = |float: u32, bits: u32| {
            let exponent = (float >> bits).saturating_sub(1);
            (float - (exponent << bits)) << exponent
        };
        let rgb = [
            value(self.0 >> 21, 7),
            value(self.0 >> 10 & 0x7ff, 7),
            value(self.0 & 0x3ff, 6) << 1,
        ];
        Radiance::new(rgb.map(|bits| I16F16::from_bits(bits as i32)))
    }
}

/// The sRGB curve, from 0 to 1. Only the compiler runs it.
const fn decode(encoded: f64) -> f64 {
    if encoded <= 0.04045 {
        return encoded / 12.92;
    }
    // The power of 2.4 is a square times that square's fifth root.
    let square = (encoded + 0.055) * (encoded + 0.055) / (1.055 * 1.055);
    let (mut root, mut step) = (1.0, 0);
    while step < 16 {
        (root, step) = (
            (4.0 * root + square / (root * root * root * root)) / 5.0,
            step + 1,
        );
    }
    square * root
}

/// Out of 65,535.
static LINEAR: [u16; 256] = {
    let (mut table, mut level) = ([0; 256], 0);
    while level < 256 {
        table[level] = (decode(level as f64 / 255.0) * 65535.0 + 0.5) as u16;
        level += 1;
    }
    table
};

/// By 4,096ths of white.
static ENCODED: [u8; 4096] = {
    let (mut table, mut index, mut level) = ([255; 4096], 0, 0);
    while level < 255 {
        let end = decode((level as f64 + 0.5) / 255.0) * 4096.0;
        while index as f64 + 0.5 < end {
            (table[index], index) = (level, index + 1);
        }
        level += 1;
    }
    table
};

#[cfg(test)]
mod tests {
    extern crate std;

    use super::*;

    #[test]
    fn the_curve_is_srgb_and_loses_no_level() {
        for level in 0..=u8::MAX {
            let (color, share) = (
                Rgba::new(level, 255 - level, level, 9),
                f64::from(level) / 255.0,
            );
            let exact = if level < 11 {
                share / 12.92
            } else {
                ((share + 0.055) / 1.055).powf(2.4)
            };
            assert!((Radiance::from(color).rgb[0].to_num::<f64>() - exact).abs() < 3e-5);
            assert_eq!(Rgba::from(Radiance::from(color)), color);
        }
    }

    #[test]
    fn a_pixel_keeps_each_channel_to_a_part_in_128() {
        for bits in (0..1 << 23).step_by(37).chain([i32::MAX]) {
            let color = Radiance::new([bits, bits / 3, bits].map(I16F16::from_bits));
            let pixel = Hdr::pack(color);
            for (kept, exact) in pixel.unpack().rgb.into_iter().zip(color.rgb) {
                assert!(
                    kept.dist(exact) <= exact / 128 + I16F16::DELTA,
                    "{exact} is kept as {kept}"
                );
            }
            assert_eq!(Hdr::pack(pixel.unpack()), pixel);
        }
    }
}
