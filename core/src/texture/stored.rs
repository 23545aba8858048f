//! Texels whose format is known only at run time, as a baked model's is. All the formats that lie in
//! rows share one copy of the filters, and making such a texture links no decoder.

use embedded_graphics_core::geometry::Size;

use super::formats::{Bc1, Luminance, Palette4, Palette8, Rgba4444};
use super::{Packing, Shape, Texels, Texture};
use crate::color::Rgba;
use crate::format::texel;
use crate::sealed::Sealed;

#[derive(Clone, Copy)]
pub struct Stored<'a> {
    /// The texels, padded to whole words, which any format can be read from.
    words: &'a [Rgba],
    palette: &'a [Rgba],
    /// One of [`texel`], but not RGB565.
    format: u16,
}

impl<'a> Texture<Stored<'a>> {
    /// A texture of the first `count` elements of `bytes`, which are aligned to a word. An index
    /// beyond the palette is clear, so this need not read the texels.
    pub(crate) fn stored(
        format: u16,
        (bytes, count): (&'a [u8], usize),
        palette: &'a [Rgba],
        size: Size,
    ) -> Option<Self> {
        let (element, packing) = match format {
            texel::RGBA8888 => (4, Packing::Whole),
            texel::RGBA4444 => (2, Packing::Whole),
            texel::LUMINANCE | texel::PALETTE8 => (1, Packing::Whole),
            texel::PALETTE4 => (1, Packing::Halves),
            texel::BC1 => (8, Packing::Blocks),
            _ => return None,
        };
        // This bounds `count`, so the product cannot overflow.
        let shape = Shape::new(size, count, packing).ok()?;
        let words = bytemuck::try_cast_slice(bytes.get(..(count * element + 3) & !3)?).ok()?;
        Some(Self {
            texels: Stored {
                words,
                palette,
                format,
            },
            shape,
        })
    }

    /// Blocks are addressed in another way, so they must be sampled as this.
    #[inline(always)]
    pub(crate) fn as_bc1(&self) -> Option<Texture<Bc1<'a>>> {
        (self.texels.format == texel::BC1).then(|| Texture {
            texels: Bc1(bytemuck::cast_slice(self.texels.words).as_chunks().0),
            shape: self.shape,
        })
    }
}

impl Stored<'_> {
    #[inline(never)]
    fn decode(&self, index: usize) -> Rgba {
        let bytes = bytemuck::cast_slice(self.words);
        // SAFETY: these formats check their index.
        unsafe {
            match self.format {
                texel::RGBA4444 => Rgba4444(bytemuck::cast_slice(self.words)).texel(index),
                texel::LUMINANCE => Luminance(bytes).texel(index),
                texel::PALETTE8 => Palette8(bytes, self.palette).texel(index),
                _ => Palette4(bytes, self.palette).texel(index),
            }
        }
    }
}

impl Sealed for Stored<'_> {}

impl Texels for Stored<'_> {
    type Color = Rgba;

    #[inline(always)]
    unsafe fn texel(self, index: usize) -> Rgba {
        if self.format == texel::RGBA8888 {
            self.words.get(index).copied().unwrap_or_default()
        } else {
            self.decode(index)
        }
    }
}
