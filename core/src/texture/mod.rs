//! Images that shaders sample, straight from flash.
#![expect(unsafe_code, reason = "see Unsafe code in docs/architecture.md")]

mod cube;
mod filter;
mod formats;
mod sampler;
mod stored;
mod wrap;

pub use cube::CubeMap;
use embedded_graphics_core::geometry::Size;
pub use filter::{Anisotropic, Bilinear, Filter, Filtering, Nearest, TexelFilter, Trilinear};
pub use formats::{Alpha, Bc1, Luminance, Palette4, Palette8, Precise, Rgba4444, Texels};
pub(crate) use sampler::Image;
pub use sampler::{Sampler, Uv};
pub(crate) use stored::Stored;
pub use wrap::{Repeat, Wrap, Wrapping};

use crate::error::Error;
use crate::format::TEXTURE_SIDE;

/// An image of any size up to 4096 a side, with or without mipmaps.
///
/// Texels run row by row from the top left. Mipmaps, if there are any, follow: each halves both
/// sides (rounding down, but not below 1) until both are 1.
///
/// ```
/// # use embedded_graphics_core::geometry::Size;
/// use smalti::materials::Textured;
/// use smalti::texture::{Bilinear, Sampler, Texture};
///
/// static CHEQUER: [u16; 4] = [0xffff, 0x001f, 0x001f, 0xffff];
/// let texture = Texture::rgb565(&CHEQUER, Size::new(2, 2))?;
/// let sharp = Textured::new(texture);
/// let smooth = Textured::new(Sampler::new(texture).filter(Bilinear));
/// # Ok::<(), smalti::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Texture<T> {
    /// Holds every level that `shape` counts.
    texels: T,
    shape: Shape,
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

/// What an element of a texture's slice holds.
#[derive(Clone, Copy)]
enum Packing {
    Whole,
    /// Two texels.
    Halves,
    /// 4x4 texels.
    Blocks,
}

impl Shape {
    #[inline(never)]
    const fn new(size: Size, given: usize, packing: Packing) -> Result<Self, Error> {
        let Size { width, height } = size;
        if width == 0 || height == 0 || width > TEXTURE_SIDE || height > TEXTURE_SIDE {
            return Err(Error::TextureSize);
        }
        let mut shape = Self {
            width: width as u16,
            height: height as u16,
            levels: 1,
        };
        let expected = shape.elements(packing);
        if given != expected {
            shape.levels = (width | height).ilog2() as u8 + 1;
            if given != shape.elements(packing) {
                return Err(Error::TexelCount { given, expected });
            }
        }
        Ok(shape)
    }

    const fn elements(self, packing: Packing) -> usize {
        match packing {
            Packing::Whole => self.texels(false),
            Packing::Halves => self.texels(false).div_ceil(2),
            Packing::Blocks => self.texels(true) / 16,
        }
    }

    /// Of all its levels.
    const fn texels(self, blocks: bool) -> usize {
        // With a call in it, the loop is not unrolled.
        #[inline(never)]
        const fn next(level: &mut Level, blocks: bool) {
            *level = level.next(blocks);
        }
        let (mut level, mut left) = (self.level(0, blocks), self.levels);
        while left > 0 {
            next(&mut level, blocks);
            left -= 1;
        }
        level.start
    }

    /// The level `index`, or the last if there are fewer.
    #[inline(always)]
    const fn level(self, index: u32, blocks: bool) -> Level {
        let mut level = Level {
            start: 0,
            width: self.width as u32,
            height: self.height as u32,
        };
        let mut passed = 0;
        while passed < index && passed + 1 < self.levels as u32 {
            level = level.next(blocks);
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

impl Level {
    #[inline(always)]
    const fn next(self, blocks: bool) -> Self {
        Self {
            start: self.end(blocks),
            width: if self.width > 1 { self.width / 2 } else { 1 },
            height: if self.height > 1 { self.height / 2 } else { 1 },
        }
    }

    #[inline(always)]
    const fn end(self, blocks: bool) -> usize {
        let padded = if blocks {
            16 * self.width.div_ceil(4) * self.height.div_ceil(4)
        } else {
            self.width * self.height
        };
        self.start + padded as usize
    }

    /// Less than `end`, for a texel inside the level.
    #[inline(always)]
    const fn index(self, x: u32, y: u32, blocks: bool) -> usize {
        let block = y / 4 * self.width.div_ceil(4) + x / 4;
        self.start
            + if blocks {
                16 * block + y % 4 * 4 + x % 4
            } else {
                y * self.width + x
            } as usize
    }
}
