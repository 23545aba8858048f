//! Finished tiles, and their way to a display.

mod canvas;
mod display;
mod encoding;

pub use canvas::Translucent;
pub use display::DisplayColor;
use embedded_graphics_core::draw_target::DrawTarget;
use embedded_graphics_core::geometry::Size;
use embedded_graphics_core::pixelcolor::Rgb565;
use embedded_graphics_core::primitives::{PointsIter, Rectangle};
pub use encoding::{Encoding, Gray8Bytes, Mono, Rgb565Be, Rgb565Le, Rgb888Bytes, Rgba8888Bytes};
use fixed::types::I16F16;

use crate::state::depth;
use crate::target::{Pixel, Target};

/// A part of the picture. Its buffers run row by row with no gaps; those that the target lacks are
/// empty.
///
/// It is an embedded-graphics `DrawTarget` with the screen's size and coordinates, which keeps what falls in
/// its [`area`](Self::area). Text and shapes that are drawn on each tile reach the display with the picture,
/// so nothing flickers.
///
/// ```
/// use embedded_graphics::mono_font::{MonoTextStyle, ascii::FONT_6X10};
/// use embedded_graphics::{pixelcolor::Rgb565, prelude::*, text::Text};
/// # let mut display = embedded_graphics::mock_display::MockDisplay::<Rgb565>::new();
/// # let mut memory = [0; 8 * 1024];
/// # let mut renderer = smalti::Renderer::new(display.size(), &mut memory)?;
/// # let scene = ();
///
/// let label = Text::new("Hello", Point::new(2, 12), MonoTextStyle::new(&FONT_6X10, Rgb565::WHITE));
/// let mut frame = renderer.frame(Rgb565::BLUE, &scene);
/// while let Some(mut tile) = frame.next_tile() {
///     label.draw(&mut tile)?;
///     tile.draw_to(&mut display)?;
/// }
/// # assert_eq!(display.get_pixel(Point::new(2, 10)), Some(Rgb565::WHITE));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Tile<'a, T: Target = Rgb565> {
    pub(crate) area: Rectangle,
    pub(crate) screen: Size,
    pub(crate) pixels: &'a mut [T::Pixel],
    pub(crate) depths: &'a [u16],
    pub(crate) stencils: &'a [u8],
}

impl<'a, T: Target> Tile<'a, T> {
    /// Where it lies on the screen.
    pub fn area(&self) -> Rectangle {
        self.area
    }

    /// Its pixels.
    pub fn pixels(&self) -> &[T::Pixel] {
        self.pixels
    }

    /// Its pixels, to draw on.
    pub fn pixels_mut(&mut self) -> &mut [T::Pixel] {
        self.pixels
    }

    /// Its pixels as colours.
    pub fn colors(&self) -> impl ExactSizeIterator<Item = <T::Pixel as Pixel>::Color> {
        self.pixels.iter().map(|pixel| pixel.color())
    }

    /// Its depths, from 0 at the near plane to 1 at the far one.
    pub fn depths(&self) -> impl ExactSizeIterator<Item = I16F16> {
        self.depths.iter().map(|&level| depth::from_level(level))
    }

    /// Its stencil values.
    pub fn stencils(&self) -> &[u8] {
        self.stencils
    }

    /// Its pixels as a display's bytes, rewritten where they lie.
    pub fn encode<E: Encoding<T::Pixel>>(self, _: E) -> &'a [u8] {
        let bytes: &mut [u8] = bytemuck::cast_slice_mut(self.pixels);
        let length = if T::COLOR {
            E::encode(bytes, self.area)
        } else {
            0
        };
        &bytes[..length]
    }

    /// Sends it to a display, with one `fill_contiguous`.
    ///
    /// # Errors
    ///
    /// The display's.
    pub fn draw_to<D: DrawTarget<Color: DisplayColor>>(
        &self,
        display: &mut D,
    ) -> Result<(), D::Error> {
        if !D::Color::DITHERED {
            let anywhere = self.area.top_left;
            return display.fill_contiguous(
                &self.area,
                self.colors().map(|color| D::Color::show(color, anywhere)),
            );
        }
        let colors = self.colors().zip(self.area.points());
        display.fill_contiguous(
            &self.area,
            colors.map(|(color, at)| D::Color::show(color, at)),
        )
    }
}

impl<T: Target> core::fmt::Debug for Tile<'_, T> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_tuple("Tile").field(&self.area).finish()
    }
}

#[cfg(feature = "defmt")]
impl<T: Target> defmt::Format for Tile<'_, T> {
    fn format(&self, out: defmt::Formatter<'_>) {
        defmt::write!(out, "Tile({})", self.area);
    }
}
