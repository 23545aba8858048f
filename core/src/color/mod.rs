//! The colours that shaders compute in.

mod dither;
mod hdr;

use embedded_graphics_core::pixelcolor::raw::RawU16;
use embedded_graphics_core::pixelcolor::{IntoStorage, Rgb565, Rgb888, RgbColor};
use fixed::types::{I4F28, I16F16, U0F8};

pub(crate) use self::dither::threshold;
pub use self::hdr::{Hdr, Radiance};
use crate::sealed::Sealed;
use crate::simd;

/// Red, green and blue as a display shows them (sRGB-encoded), and straight alpha.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, bytemuck::Pod, bytemuck::Zeroable)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C, align(4))]
pub struct Rgba {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// 0 is clear and 255 opaque.
    pub a: u8,
}

impl Rgba {
    /// Opaque black.
    pub const BLACK: Self = Self::rgb(0, 0, 0);
    /// Opaque white.
    pub const WHITE: Self = Self::rgb(255, 255, 255);
    /// Opaque red.
    pub const RED: Self = Self::rgb(255, 0, 0);
    /// Opaque green.
    pub const GREEN: Self = Self::rgb(0, 255, 0);
    /// Opaque blue.
    pub const BLUE: Self = Self::rgb(0, 0, 255);

    /// A colour of these channels.
    pub const fn new(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// An opaque colour.
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self::new(r, g, b, 255)
    }

    /// From red, green, blue and alpha of 0 to 1. Values beyond are clamped.
    #[inline]
    pub fn from_unit(channels: [I16F16; 4]) -> Self {
        let [r, g, b, a] = channels.map(|channel| (channel.to_bits() >> 8).clamp(0, 255) as u8);
        Self::new(r, g, b, a)
    }

    /// Red, green, blue and alpha as 0 to 1. Each is the middle of the range that
    /// [`from_unit`](Self::from_unit) takes to it, so it survives interpolation.
    #[inline]
    pub fn to_unit(self) -> [I16F16; 4] {
        [self.r, self.g, self.b, self.a].map(|c| I16F16::from_bits(i32::from(c) << 8 | 0x80))
    }

    /// Red, green and blue times alpha, for textures drawn with [`Premultiplied`](crate::state::Premultiplied).
    pub const fn premultiplied(self) -> Self {
        Self::new(
            times(self.r, self.a),
            times(self.g, self.a),
            times(self.b, self.a),
            self.a,
        )
    }

    /// Each channel times that of `other`; white changes nothing.
    #[inline]
    pub fn modulate(self, other: Self) -> Self {
        let (r, g) = (times(self.r, other.r), times(self.g, other.g));
        Self::new(r, g, times(self.b, other.b), times(self.a, other.a))
    }
}

/// Over 255, rounded.
#[inline(always)]
const fn times(a: u8, b: u8) -> u8 {
    ((a as u32 * b as u32 * 257 + 0x8080) >> 16) as u8
}

impl From<Rgb565> for Rgba {
    /// Repeats each channel's bits, so that white stays white.
    #[inline]
    fn from(color: Rgb565) -> Self {
        let (r, g, b) = (color.r(), color.g(), color.b());
        Self::rgb(r << 3 | r >> 2, g << 2 | g >> 4, b << 3 | b >> 2)
    }
}

impl From<Rgb888> for Rgba {
    fn from(color: Rgb888) -> Self {
        Self::rgb(color.r(), color.g(), color.b())
    }
}

/// A colour that a shader can give: [`Rgba`]; `Rgb565`, which is opaque and quicker; or [`Radiance`].
pub trait Color: Copy + Into<Rgba> + Sealed {
    /// The bits of a weight that `bilinear` uses.
    #[doc(hidden)]
    const WEIGHT_BITS: u32;

    /// Darkened by `light`, which is kept from 0 to 1. Alpha stays.
    #[inline(always)]
    #[must_use]
    fn dim(self, light: I16F16) -> Self {
        self.dim_unclamped(share(light))
    }

    /// `amount`, which is kept from 0 to 1, of the way to `other`'s red, green and blue. Alpha stays.
    #[inline(always)]
    #[must_use]
    fn toward(self, other: Rgba, amount: I16F16) -> Self {
        self.toward_unclamped(other, share(amount))
    }

    /// `light` is 0 to 1, but for the rounding of interpolation.
    #[doc(hidden)]
    fn dim_unclamped(self, light: I4F28) -> Self;

    /// So is `amount`.
    #[doc(hidden)]
    fn toward_unclamped(self, other: Rgba, amount: I4F28) -> Self;

    /// The point `(x, y)` of a square with these corners: top left, top right, bottom left and
    /// bottom right.
    #[doc(hidden)]
    fn bilinear(corners: [Self; 4], x: U0F8, y: U0F8) -> Self;

    /// The nearest that it can hold.
    #[doc(hidden)]
    fn from_rgba(color: Rgba) -> Self;

    /// The colour as a display takes it, without alpha.
    fn to_rgb565(self) -> Rgb565;

    /// The colour in linear light, with whatever it has beyond white.
    #[inline(always)]
    fn to_radiance(self) -> Radiance {
        Radiance::from(Into::<Rgba>::into(self))
    }

    /// As much of it as a word holds.
    #[doc(hidden)]
    fn to_word(self) -> u32;

    #[doc(hidden)]
    fn from_word(word: u32) -> Self;
}

impl Sealed for Rgba {}

impl Color for Rgba {
    const WEIGHT_BITS: u32 = 8;

    #[inline(always)]
    fn to_word(self) -> u32 {
        u32::from_le(bytemuck::cast(self))
    }

    #[inline(always)]
    fn from_word(word: u32) -> Self {
        bytemuck::cast(word.to_le())
    }

    #[inline(always)]
    fn toward_unclamped(self, other: Rgba, amount: I4F28) -> Self {
        let (other, amount) = (Rgba { a: self.a, ..other }, steps::<8>(amount).min(256));
        Self::from_word(simd::mix_8888(
            [self.to_word(), other.to_word(), 0, 0],
            [256 - amount, amount, 0, 0],
        ))
    }

    #[inline(always)]
    fn from_rgba(color: Rgba) -> Self {
        color
    }

    #[inline(always)]
    fn dim_unclamped(self, light: I4F28) -> Self {
        Self::from_word(simd::dim_8888(self.to_word(), steps::<8>(light)))
    }

    #[inline(always)]
    fn bilinear([a, b, c, d]: [Self; 4], x: U0F8, y: U0F8) -> Self {
        let words = [a.to_word(), b.to_word(), c.to_word(), d.to_word()];
        Self::from_word(simd::mix_8888(words, weights::<8>(x, y)))
    }

    #[inline(always)]
    fn to_rgb565(self) -> Rgb565 {
        let word = self.to_word();
        from_storage((word << 8 & 0xf800 | word >> 5 & 0x07e0 | word >> 19 & 0x001f) as u16)
    }
}

impl Sealed for Rgb565 {}

impl Color for Rgb565 {
    const WEIGHT_BITS: u32 = 5;

    #[inline(always)]
    fn to_word(self) -> u32 {
        self.into_storage().into()
    }

    #[inline(always)]
    fn from_word(word: u32) -> Self {
        from_storage(word as u16)
    }

    #[inline(always)]
    fn toward_unclamped(self, other: Rgba, amount: I4F28) -> Self {
        from_storage(simd::blend_565(
            other.to_rgb565().into_storage(),
            self.into_storage(),
            steps::<5>(amount).min(32),
        ))
    }

    #[inline(always)]
    fn from_rgba(color: Rgba) -> Self {
        color.to_rgb565()
    }

    #[inline(always)]
    fn dim_unclamped(self, light: I4F28) -> Self {
        from_storage(simd::dim_565(self.into_storage(), steps::<5>(light)))
    }

    #[inline(always)]
    fn bilinear([a, b, c, d]: [Self; 4], x: U0F8, y: U0F8) -> Self {
        let colors = [
            a.into_storage(),
            b.into_storage(),
            c.into_storage(),
            d.into_storage(),
        ];
        from_storage(simd::mix_565(colors, weights::<5>(x, y)))
    }

    #[inline(always)]
    fn to_rgb565(self) -> Rgb565 {
        self
    }
}

#[inline(always)]
fn share(value: I16F16) -> I4F28 {
    // One step short of one rounds to it, and is a limit that CPUs saturate at.
    I4F28::from_bits(value.to_bits().clamp(0, 0xffff) << 12)
}

#[inline(always)]
pub(crate) fn from_storage(bits: u16) -> Rgb565 {
    RawU16::new(bits).into()
}

/// `light` out of `2^BITS`. Rounding absorbs the slight overshoot of interpolation.
#[inline(always)]
fn steps<const BITS: u32>(light: I4F28) -> u32 {
    light.to_bits().wrapping_add(1 << (27 - BITS)) as u32 >> (28 - BITS)
}

/// Bilinear weights that add up to exactly `2^BITS`.
#[inline(always)]
fn weights<const BITS: u32>(x: U0F8, y: U0F8) -> [u32; 4] {
    let (x, y) = (
        u32::from(x.to_bits()) >> (8 - BITS),
        u32::from(y.to_bits()) >> (8 - BITS),
    );
    let both = (x * y + (1 << (BITS - 1))) >> BITS;
    [(1 << BITS) - x - (y - both), x - both, y - both, both]
}
