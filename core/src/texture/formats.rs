//! How texels are stored. Every format is sampled where it lies.

use embedded_graphics_core::geometry::Size;
use embedded_graphics_core::pixelcolor::Rgb565;

use super::{Packing, Shape, Texture};
use crate::color::{self, Color, Rgba};
use crate::error::Error;
use crate::sealed::Sealed;

/// A format of texels. Each has a constructor of [`Texture`].
pub trait Texels: Copy + Sealed {
    /// What sampling gives.
    type Color: Color;

    /// Whether texels lie in blocks of 4x4, and not in rows.
    #[doc(hidden)]
    const BLOCKS: bool = false;

    /// # Safety
    ///
    /// `index` is less than the number of texels.
    #[doc(hidden)]
    unsafe fn texel(self, index: usize) -> Self::Color;

    #[doc(hidden)]
    fn as_rgb565(&self) -> Option<&[u16]> {
        None
    }
}

impl Sealed for &[u16] {}

impl Texels for &[u16] {
    type Color = Rgb565;

    #[inline(always)]
    unsafe fn texel(self, index: usize) -> Rgb565 {
        // SAFETY: the caller keeps `index` in range.
        color::from_storage(unsafe { *self.get_unchecked(index) })
    }

    fn as_rgb565(&self) -> Option<&[u16]> {
        Some(self)
    }
}

impl Sealed for &[Rgba] {}

impl Texels for &[Rgba] {
    type Color = Rgba;

    #[inline(always)]
    unsafe fn texel(self, index: usize) -> Rgba {
        // SAFETY: the caller keeps `index` in range.
        unsafe { *self.get_unchecked(index) }
    }
}

/// Formats that decode to [`Rgba`].
macro_rules! decoded {
    ($($(#[$doc:meta])* $name:ident($($field:ty),+), blocks: $blocks:literal, $decode:expr;)+) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        #[cfg_attr(feature = "defmt", derive(defmt::Format))]
        pub struct $name<'a>($(pub(super) &'a [$field]),+);

        impl Sealed for $name<'_> {}

        impl Texels for $name<'_> {
            type Color = Rgba;

            const BLOCKS: bool = $blocks;

            #[inline(always)]
            unsafe fn texel(self, index: usize) -> Rgba {
                let decode: fn(Self, usize) -> Option<Rgba> = $decode;
                decode(self, index).unwrap_or_default()
            }
        }
    )+};
}

decoded! {
    /// The texels of [`Texture::precise`].
    Precise(u16), blocks: false, |texels, index| Some(expand(*texels.0.get(index)?));
    /// The texels of [`Texture::rgba4444`].
    Rgba4444(u16), blocks: false, |texels, index| {
        let texel = *texels.0.get(index)?;
        let channel = |shift: u32| (texel >> shift & 15) as u8 * 17;
        Some(Rgba::new(channel(12), channel(8), channel(4), channel(0)))
    };
    /// The texels of [`Texture::luminance`].
    Luminance(u8), blocks: false, |texels, index| texels.0.get(index).map(|&grey| Rgba::rgb(grey, grey, grey));
    /// The texels of [`Texture::alpha`].
    Alpha(u8), blocks: false, |texels, index| texels.0.get(index).map(|&a| Rgba { a, ..Rgba::WHITE });
    /// The texels of [`Texture::palette8`].
    Palette8(u8, Rgba), blocks: false, |texels, index| texels.1.get(usize::from(*texels.0.get(index)?)).copied();
    /// The texels of [`Texture::palette4`].
    Palette4(u8, Rgba), blocks: false, |texels, index| {
        texels.1.get(usize::from(nibble(*texels.0.get(index / 2)?, index))).copied()
    };
    /// The texels of [`Texture::bc1`].
    Bc1([u8; 8]), blocks: true, |texels, index| Some(bc1(texels.0.get(index / 16)?, index % 16));
}

#[inline(always)]
fn expand(texel: u16) -> Rgba {
    color::from_storage(texel).into()
}

#[inline(always)]
const fn nibble(byte: u8, index: usize) -> u8 {
    if index.is_multiple_of(2) {
        byte >> 4
    } else {
        byte & 15
    }
}

/// Two RGB565 colours, and two bits a texel that choose them or what lies between.
fn bc1(block: &[u8; 8], texel: usize) -> Rgba {
    let (first, second) = (
        u16::from_le_bytes([block[0], block[1]]),
        u16::from_le_bytes([block[2], block[3]]),
    );
    // The second colour's share, out of 2^15.
    let share = match (
        block[4 + texel / 4 % 4] >> (texel % 4 * 2) & 3,
        first > second,
    ) {
        (0, _) => return expand(first),
        (1, _) => return expand(second),
        (2, true) => 10923,
        (_, true) => 21845,
        (2, false) => 16384,
        (_, false) => return Rgba::new(0, 0, 0, 0),
    };
    let (a, b) = (expand(first), expand(second));
    let mix = |a: u8, b: u8| {
        (i32::from(a) + (((i32::from(b) - i32::from(a)) * share + (1 << 14)) >> 15)) as u8
    };
    Rgba::rgb(mix(a.r, b.r), mix(a.g, b.g), mix(a.b, b.b))
}

macro_rules! constructors {
    ($($(#[$doc:meta])* $name:ident($unit:ty) -> $format:ty, $packing:ident, $($wrap:ident)?;)+) => {$(
        impl<'a> Texture<$format> {
            $(#[$doc])*
            ///
            /// # Errors
            ///
            /// If the size is out of range or does not match the texels.
            pub const fn $name(texels: &'a [$unit], size: Size) -> Result<Self, Error> {
                match Shape::new(size, texels.len(), Packing::$packing) {
                    Ok(shape) => Ok(Self { texels: $($wrap)?(texels), shape }),
                    Err(error) => Err(error),
                }
            }
        }
    )+};
}

constructors! {
    /// An opaque texture of RGB565 texels, red in the top bits. It is the quickest.
    rgb565(u16) -> &'a [u16], Whole, ;
    /// Eight bits a channel, with alpha.
    rgba(Rgba) -> &'a [Rgba], Whole, ;
    /// Four bits a channel, from red in the top bits to alpha.
    rgba4444(u16) -> Rgba4444<'a>, Whole, Rgba4444;
    /// Opaque greys.
    luminance(u8) -> Luminance<'a>, Whole, Luminance;
    /// White, with this alpha.
    alpha(u8) -> Alpha<'a>, Whole, Alpha;
    /// BC1 (DXT1) blocks of 4x4 texels, with its one bit of alpha. Each level is padded to whole
    /// blocks, as in a DDS file.
    bc1([u8; 8]) -> Bc1<'a>, Blocks, Bc1;
}

impl<'a> Texture<&'a [u16]> {
    /// The same texels, filtered and lit in eight bits a channel: slower, for an [`Rgba`] target
    /// or a dithered draw.
    pub const fn precise(self) -> Texture<Precise<'a>> {
        Texture {
            texels: Precise(self.texels),
            shape: self.shape,
        }
    }
}

macro_rules! palettes {
    ($($(#[$doc:meta])* $name:ident -> $format:ident, $packing:ident;)+) => {$(
        impl<'a> Texture<$format<'a>> {
            $(#[$doc])*
            ///
            /// # Errors
            ///
            /// If the size is out of range or does not match the indices, or one is beyond the palette.
            pub const fn $name(indices: &'a [u8], palette: &'a [Rgba], size: Size) -> Result<Self, Error> {
                match paletted(indices, palette.len(), size, Packing::$packing) {
                    Ok(shape) => Ok(Self { texels: $format(indices, palette), shape }),
                    Err(error) => Err(error),
                }
            }
        }
    )+};
}

palettes! {
    /// A byte a texel, which picks its colour.
    palette8 -> Palette8, Whole;
    /// Two texels a byte, the first in the upper half, with no gap between rows or levels.
    palette4 -> Palette4, Halves;
}

const fn paletted(
    indices: &[u8],
    colors: usize,
    size: Size,
    packing: Packing,
) -> Result<Shape, Error> {
    let shape = match Shape::new(size, indices.len(), packing) {
        Ok(shape) => shape,
        Err(error) => return Err(error),
    };
    let (mut texel, count) = (0, shape.texels(false));
    while texel < count {
        let index = if matches!(packing, Packing::Halves) {
            nibble(indices[texel / 2], texel)
        } else {
            indices[texel]
        };
        if index as usize >= colors {
            return Err(Error::PaletteIndex { texel });
        }
        texel += 1;
    }
    Ok(shape)
}
