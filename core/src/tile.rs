//! A tile's buffers while it is drawn, and the finished tile.

use core::num::NonZeroU32;

use embedded_graphics_core::draw_target::DrawTarget;
use embedded_graphics_core::geometry::Point;
use embedded_graphics_core::pixelcolor::Rgb565;
use embedded_graphics_core::primitives::Rectangle;

use crate::color;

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
    pub place: Place,
}

/// Where a tile lies on the display.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub corner: Point,
    pub width: NonZeroU32,
}

impl Place {
    /// Where a pixel of the buffers is on the display.
    #[inline(always)]
    pub fn point(self, index: u32) -> Point {
        self.corner + Point::new((index % self.width) as i32, (index / self.width) as i32)
    }
}

impl Canvas<'_> {
    /// Both buffers, visibly of one length, so that one bounds check serves both.
    #[inline(always)]
    pub fn buffers(&mut self) -> (&mut [u16], &mut [u16]) {
        let length = self.colors.len().min(self.depths.len());
        (&mut self.colors[..length], &mut self.depths[..length])
    }
}
