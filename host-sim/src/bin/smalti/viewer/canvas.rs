//! The window's pixels, and text and boxes on them.

use std::convert::Infallible;

use embedded_graphics::mono_font::iso_8859_1::{FONT_7X13, FONT_7X13_BOLD};
use embedded_graphics::mono_font::{MonoFont, MonoTextStyle};
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use embedded_graphics::text::{Baseline, Text};

pub const BACKDROP: Rgb888 = Rgb888::new(38, 41, 48);
pub const CARD: Rgb888 = Rgb888::new(24, 26, 31);
pub const RULE: Rgb888 = Rgb888::new(66, 71, 82);
pub const DIM: Rgb888 = Rgb888::new(146, 153, 166);
pub const BRIGHT: Rgb888 = Rgb888::new(232, 235, 240);
pub const ACCENT: Rgb888 = Rgb888::new(104, 204, 196);
pub const ALARM: Rgb888 = Rgb888::new(142, 36, 42);

/// A character's width, and the distance between lines.
pub const LETTER: i32 = 7;
pub const LINE: i32 = 16;

/// A window's worth of pixels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Canvas {
    size: Size,
    pixels: Vec<u32>,
}

impl Canvas {
    pub(super) fn new(size: Size) -> Self {
        let count = size.width as usize * size.height as usize;
        Self {
            size,
            pixels: vec![BACKDROP.into_storage(); count],
        }
    }

    /// Row by row from the top, each `0x00RRGGBB`.
    pub fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    pub(super) fn fill(&mut self, area: Rectangle, color: Rgb888) {
        let area = area.intersection(&self.bounding_box());
        for y in area.rows() {
            let start = y as usize * self.size.width as usize + area.top_left.x as usize;
            self.pixels[start..][..area.size.width as usize].fill(color.into_storage());
        }
    }

    /// From its top left corner.
    pub(super) fn text(&mut self, text: &str, at: Point, color: Rgb888) {
        self.write(text, at, color, &FONT_7X13);
    }

    pub(super) fn bold(&mut self, text: &str, at: Point, color: Rgb888) {
        self.write(text, at, color, &FONT_7X13_BOLD);
    }

    fn write(&mut self, text: &str, at: Point, color: Rgb888, font: &MonoFont<'_>) {
        let style = MonoTextStyle::new(font, color);
        let Ok(_) = Text::with_baseline(text, at, style, Baseline::Top).draw(self);
    }
}

impl OriginDimensions for Canvas {
    fn size(&self) -> Size {
        self.size
    }
}

impl DrawTarget for Canvas {
    type Color = Rgb888;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb888>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        let Size { width, height } = self.size;
        for Pixel(Point { x, y }, color) in pixels {
            if (x as u32) < width && (y as u32) < height {
                self.pixels[y as usize * width as usize + x as usize] = color.into_storage();
            }
        }
        Ok(())
    }
}

/// A side that would be negative is zero.
pub fn area(x: i32, y: i32, width: i32, height: i32) -> Rectangle {
    let size = Size::new(width.max(0) as u32, height.max(0) as u32);
    Rectangle::new(Point::new(x, y), size)
}

pub fn text_width(text: &str) -> i32 {
    text.chars().count() as i32 * LETTER
}

/// Cut to fit `width` pixels, with dots where it was cut.
pub fn shortened(text: &str, width: i32) -> String {
    if text_width(text) <= width {
        return text.to_owned();
    }
    let kept = (width / LETTER - 3).max(0) as usize;
    text.chars().take(kept).chain("...".chars()).collect()
}
