//! A tile's buffers while it is drawn, and the finished tile.

use embedded_graphics_core::draw_target::DrawTarget;
use embedded_graphics_core::pixelcolor::Rgb565;
use embedded_graphics_core::primitives::Rectangle;

use crate::color;
use crate::view::{Rect, Screen};

/// A finished part of the picture.
#[derive(Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Tile<'a> {
    pub(crate) area: Rectangle,
    pub(crate) pixels: &'a mut [u16],
}

impl Tile<'_> {
    /// Where it lies on the screen.
    pub fn area(&self) -> Rectangle {
        self.area
    }

    /// Its RGB565 pixels, row by row with no gaps, red in the top bits.
    pub fn pixels(&self) -> &[u16] {
        self.pixels
    }

    /// The same pixels as colours.
    pub fn colors(&self) -> impl ExactSizeIterator<Item = Rgb565> {
        self.pixels.iter().map(|&pixel| color::from_storage(pixel))
    }

    /// Sends it to a display, with one `fill_contiguous`.
    ///
    /// # Errors
    ///
    /// The display's.
    pub fn draw_to<D: DrawTarget<Color: From<Rgb565>>>(
        &self,
        display: &mut D,
    ) -> Result<(), D::Error> {
        display.fill_contiguous(&self.area, self.colors().map(Into::into))
    }
}

/// The colour and depth of the tile being drawn.
pub(crate) struct Canvas<'a> {
    pub colors: &'a mut [u16],
    /// As long as `colors`.
    pub depths: &'a mut [u16],
    pub rect: Rect,
    pub screen: Screen,
}

impl Canvas<'_> {
    #[inline(always)]
    pub fn stride(&self) -> i32 {
        self.rect.size().x()
    }

    /// Where a raster pixel is in the buffers, or would be.
    #[inline(always)]
    pub fn index(&self, x: i32, y: i32) -> i32 {
        (y - self.rect.low.y()) * self.stride() + x - self.rect.low.x()
    }

    /// Both buffers, visibly of one length, so that one bounds check serves both.
    #[inline(always)]
    pub fn buffers(&mut self) -> (&mut [u16], &mut [u16]) {
        let length = self.colors.len().min(self.depths.len());
        (&mut self.colors[..length], &mut self.depths[..length])
    }
}

/// Sets every pixel, 32 at a time so that stores outnumber the loop's own instructions.
#[inline(never)]
pub(crate) fn clear(words: &mut [u32], pixel: u16) {
    let word = u32::from(pixel) * 0x0001_0001;
    let (blocks, rest) = words.as_chunks_mut::<16>();
    for block in blocks {
        *block = [word; 16];
    }
    rest.fill(word);
}
