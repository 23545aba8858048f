//! A tile as something for embedded-graphics to draw on.

use core::convert::Infallible;

use embedded_graphics_core::Pixel as Dot;
use embedded_graphics_core::draw_target::DrawTarget;
use embedded_graphics_core::geometry::{OriginDimensions, Point, Size};
use embedded_graphics_core::pixelcolor::Rgb565;
use embedded_graphics_core::primitives::Rectangle;
use fixed::types::I4F28;

use super::Tile;
use crate::color::Color;
use crate::target::{Pixel, Target};

impl<T: Target> Tile<'_, T> {
    /// Whether anything drawn within `area` would show in it. Text and images are quicker to leave out
    /// than to draw outside it.
    pub fn meets(&self, area: Rectangle) -> bool {
        !self.area.intersection(&area).is_zero_sized()
    }

    /// The same tile, on which colours cover `alpha` out of 255.
    pub fn translucent(&mut self, alpha: u8) -> Translucent<'_, T> {
        Translucent {
            area: self.area,
            screen: self.screen,
            pixels: self.pixels,
            alpha,
        }
    }
}

/// A [`Tile`] that blends what is drawn on it.
pub struct Translucent<'a, T: Target = Rgb565> {
    area: Rectangle,
    screen: Size,
    pixels: &'a mut [T::Pixel],
    alpha: u8,
}

impl<T: Target> Translucent<'_, T> {
    #[inline(always)]
    fn paint(&mut self, index: usize, color: <T::Pixel as Pixel>::Ink) {
        let amount = I4F28::from_bits((i32::from(self.alpha) + i32::from(self.alpha >> 7)) << 20);
        if let Some(pixel) = self.pixels.get_mut(index) {
            *pixel = match self.alpha {
                u8::MAX => Pixel::from_ink(color),
                _ => Pixel::from_color(pixel.color().toward_unclamped(color.into(), amount)),
            };
        }
    }

    /// Of a pixel of the screen, if it is the tile's.
    #[inline(always)]
    fn index(&self, at: Point) -> Option<usize> {
        let Rectangle { top_left, size } = self.area;
        let (x, y) = (
            at.x.wrapping_sub(top_left.x) as u32,
            at.y.wrapping_sub(top_left.y) as u32,
        );
        (x < size.width && y < size.height).then(|| (y * size.width + x) as usize)
    }

    /// Gives `row` the index of each row's first pixel within `part`, which lies in the tile.
    #[inline(always)]
    fn each_row(&mut self, part: Rectangle, mut row: impl FnMut(&mut Self, usize)) {
        if let Some(first) = self.index(part.top_left).filter(|_| !part.is_zero_sized()) {
            for y in 0..part.size.height {
                row(self, first + (y * self.area.size.width) as usize);
            }
        }
    }
}

/// The whole screen's, so that what is laid out by it does not depend on tiles.
impl<T: Target> OriginDimensions for Translucent<'_, T> {
    fn size(&self) -> Size {
        self.screen
    }
}

impl<T: Target> DrawTarget for Translucent<'_, T> {
    type Color = <T::Pixel as Pixel>::Ink;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Dot<Self::Color>>>(
        &mut self,
        dots: I,
    ) -> Result<(), Infallible> {
        for Dot(at, color) in dots {
            if let Some(index) = self.index(at) {
                self.paint(index, color);
            }
        }
        Ok(())
    }

    fn fill_contiguous<I: IntoIterator<Item = Self::Color>>(
        &mut self,
        area: &Rectangle,
        colors: I,
    ) -> Result<(), Infallible> {
        let (part, mut colors) = (self.area.intersection(area), colors.into_iter());
        let (width, stride) = (part.size.width as usize, area.size.width as usize);
        let above = part.top_left.y.abs_diff(area.top_left.y) as usize;
        let beside = part.top_left.x.abs_diff(area.top_left.x) as usize;
        let mut skipped = above.saturating_mul(stride).saturating_add(beside);
        self.each_row(part, |tile, first| {
            if skipped > 0 {
                colors.nth(skipped - 1);
            }
            for (index, color) in (first..first + width).zip(&mut colors) {
                tile.paint(index, color);
            }
            skipped = stride - width;
        });
        Ok(())
    }

    fn fill_solid(&mut self, area: &Rectangle, color: Self::Color) -> Result<(), Infallible> {
        let part = self.area.intersection(area);
        self.each_row(part, |tile, first| {
            for index in first..first + part.size.width as usize {
                tile.paint(index, color);
            }
        });
        Ok(())
    }
}

/// The whole screen's, so that what is laid out by it does not depend on tiles.
impl<T: Target> OriginDimensions for Tile<'_, T> {
    fn size(&self) -> Size {
        self.screen
    }
}

/// In the screen's coordinates. Whatever falls outside the tile is dropped.
impl<T: Target> DrawTarget for Tile<'_, T> {
    type Color = <T::Pixel as Pixel>::Ink;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Dot<Self::Color>>>(
        &mut self,
        dots: I,
    ) -> Result<(), Infallible> {
        self.translucent(u8::MAX).draw_iter(dots)
    }

    fn fill_contiguous<I: IntoIterator<Item = Self::Color>>(
        &mut self,
        area: &Rectangle,
        colors: I,
    ) -> Result<(), Infallible> {
        self.translucent(u8::MAX).fill_contiguous(area, colors)
    }

    fn fill_solid(&mut self, area: &Rectangle, color: Self::Color) -> Result<(), Infallible> {
        self.translucent(u8::MAX).fill_solid(area, color)
    }
}

impl<T: Target> core::fmt::Debug for Translucent<'_, T> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_tuple("Translucent")
            .field(&self.area)
            .field(&self.alpha)
            .finish()
    }
}

#[cfg(feature = "defmt")]
impl<T: Target> defmt::Format for Translucent<'_, T> {
    fn format(&self, out: defmt::Formatter<'_>) {
        defmt::write!(out, "Translucent({}, {=u8})", self.area, self.alpha);
    }
}
