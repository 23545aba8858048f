//! Images that shaders sample, straight from flash.

mod filter;
mod sampler;
mod wrap;

use embedded_graphics_core::geometry::Size;
use embedded_graphics_core::pixelcolor::Rgb565;

pub use filter::{Bilinear, Filter, Filtering, Nearest, TexelFilter, Trilinear};
pub use sampler::{Sampler, Uv};
pub use wrap::{Repeat, Wrap, Wrapping};

use crate::color::{self, Color, Rgba};
use crate::error::Error;
use crate::format::TEXTURE_SIDE;
use crate::sealed::Sealed;

/// How a texture's texels are stored: `&[u16]` is RGB565, and `&[Rgba]` has alpha.
pub trait Texels: Copy + Sealed {
    /// What sampling gives.
    type Color: Color;

    /// # Safety
    ///
    /// `index` is less than the number of texels.
    #[doc(hidden)]
    #[expect(
        unsafe_code,
        reason = "a bounds check would cost a seventh of a textured pixel"
    )]
    unsafe fn texel(self, index: usize) -> Self::Color;

    #[doc(hidden)]
    fn as_rgb565(&self) -> Option<&[u16]> {
        None
    }
}

impl Sealed for &[u16] {}

#[expect(unsafe_code, reason = "see the trait")]
impl Texels for &[u16] {
    type Color = Rgb565;

    fn as_rgb565(&self) -> Option<&[u16]> {
        Some(self)
    }

    #[inline(always)]
    unsafe fn texel(self, index: usize) -> Rgb565 {
        // SAFETY: the caller keeps `index` in range.
        color::from_storage(unsafe { *self.get_unchecked(index) })
    }
}

impl Sealed for &[Rgba] {}

#[expect(unsafe_code, reason = "see the trait")]
impl Texels for &[Rgba] {
    type Color = Rgba;

    #[inline(always)]
    unsafe fn texel(self, index: usize) -> Rgba {
        // SAFETY: the caller keeps `index` in range.
        unsafe { *self.get_unchecked(index) }
    }
}

/// An image of any size up to 4096 a side, with or without mipmaps.
///
/// Texels run row by row from the top left. Mipmaps, if there are any, follow: each halves both
/// sides (rounding down, but not below 1) until both are 1.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Texture<T> {
    /// Holds every level that `shape` counts.
    texels: T,
    shape: Shape,
}

impl<'a> Texture<&'a [u16]> {
    /// An opaque texture of RGB565 texels, red in the top bits.
    ///
    /// # Errors
    ///
    /// If the size is out of range or does not match the texels.
    pub const fn rgb565(texels: &'a [u16], size: Size) -> Result<Self, Error> {
        match Shape::new(size, texels.len()) {
            Ok(shape) => Ok(Self { texels, shape }),
            Err(error) => Err(error),
        }
    }
}

impl<'a> Texture<&'a [Rgba]> {
    /// A texture with eight bits a channel and alpha.
    ///
    /// # Errors
    ///
    /// If the size is out of range or does not match the texels.
    pub const fn rgba(texels: &'a [Rgba], size: Size) -> Result<Self, Error> {
        match Shape::new(size, texels.len()) {
            Ok(shape) => Ok(Self { texels, shape }),
            Err(error) => Err(error),
        }
    }
}

impl<T> Texture<T> {
    /// The size of the largest level.
    pub const fn size(&self) -> Size {
        Size::new(self.shape.width as u32, self.shape.height as u32)
    }

    /// 1, or more with mipmaps.
    pub const fn levels(&self) -> u32 {
        self.shape.levels as u32
    }
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
struct Shape {
    /// 1 to `TEXTURE_SIDE`, like `height`.
    width: u16,
    height: u16,
    levels: u8,
}

impl Shape {
    const fn new(size: Size, texels: usize) -> Result<Self, Error> {
        let Size { width, height } = size;
        if width == 0 || height == 0 || width > TEXTURE_SIDE || height > TEXTURE_SIDE {
            return Err(Error::TextureSize);
        }
        let mut shape = Self {
            width: width as u16,
            height: height as u16,
            levels: 1,
        };
        let expected = (width * height) as usize;
        if texels != expected {
            shape.levels = (width | height).ilog2() as u8 + 1;
            if texels != shape.level(shape.levels as u32 - 1).start + 1 {
                return Err(Error::TexelCount {
                    given: texels,
                    expected,
                });
            }
        }
        Ok(shape)
    }

    /// The level `index`, or the last if there are fewer.
    #[inline(always)]
    const fn level(self, index: u32) -> Level {
        let mut level = Level {
            start: 0,
            width: self.width as u32,
            height: self.height as u32,
        };
        let mut passed = 0;
        while passed < index && passed + 1 < self.levels as u32 {
            level = Level {
                start: level.start + (level.width * level.height) as usize,
                width: if level.width > 1 { level.width / 2 } else { 1 },
                height: if level.height > 1 {
                    level.height / 2
                } else {
                    1
                },
            };
            passed += 1;
        }
        level
    }
}

/// Where one mipmap lies among the texels.
#[derive(Clone, Copy)]
struct Level {
    start: usize,
    width: u32,
    height: u32,
}
