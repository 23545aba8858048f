//! Short texts that only the tiles under them pay for.

use embedded_graphics::mono_font::{MonoFont, MonoTextStyle};
use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use embedded_graphics::text::{Baseline, Text};
use smalti::output::Tile;
use smalti::target::Target;

/// How a text looks.
#[derive(Clone, Copy)]
pub struct Label {
    pub font: &'static MonoFont<'static>,
    pub color: Rgb565,
    pub alpha: u8,
}

impl Label {
    pub const fn new(font: &'static MonoFont<'static>, color: Rgb565) -> Self {
        Self {
            font,
            color,
            alpha: u8::MAX,
        }
    }

    pub fn text(self, text: &str, centre: Point, tile: &mut Tile<'_, impl Target>) {
        let Size { width, height } = self.font.character_size;
        let area = Rectangle::with_center(centre, Size::new(width * text.len() as u32, height));
        if tile.meets(area) {
            let style = MonoTextStyle::new(self.font, self.color.into());
            let text = Text::with_baseline(text, area.top_left, style, Baseline::Top);
            let Ok(_) = text.draw(&mut tile.translucent(self.alpha));
        }
    }

    /// Without `core::fmt`, which takes kilobytes of flash.
    pub fn number(self, mut number: u16, centre: Point, tile: &mut Tile<'_>) {
        let mut digits = [b'0'; 5];
        let widest = self.font.character_size.component_mul(Size::new(5, 1));
        if !tile.meets(Rectangle::with_center(centre, widest)) {
            return;
        }
        let first = digits.len() - 1 - number.checked_ilog10().unwrap_or(0) as usize;
        for digit in digits[first..].iter_mut().rev() {
            *digit += (number % 10) as u8;
            number /= 10;
        }
        self.text(
            str::from_utf8(&digits[first..]).unwrap_or_default(),
            centre,
            tile,
        );
    }
}
