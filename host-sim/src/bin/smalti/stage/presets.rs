//! Panels that people have: their size, shape, colours and bus.

use std::fmt;

use embedded_graphics_core::geometry::{Point, Size};
use embedded_graphics_core::pixelcolor::{BinaryColor, Gray4, Rgb565};
use smalti::output::DisplayColor;
use smalti_sim::Picture;

use super::repaint::repainted;

/// A panel, and the bus that it is on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Preset {
    /// What `--panel` calls it.
    pub name: &'static str,
    /// In pixels.
    pub size: Size,
    round: bool,
    colors: Colors,
    bus: Bus,
}

/// With the bits of a pixel.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Colors {
    Rgb565 = 16,
    Gray4 = 4,
    Mono = 1,
}

/// With the clock in megahertz.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Bus {
    Spi(f64),
    I2c(f64),
}

impl Preset {
    /// The first five are those of the firmware in `boards`.
    pub const ALL: [Self; 8] = [
        Self::new("display-pack", 320, 240, Colors::Rgb565, Bus::Spi(62.5)),
        Self::new("picosystem", 240, 240, Colors::Rgb565, Bus::Spi(62.5)),
        Self {
            round: true,
            ..Self::new("round", 240, 240, Colors::Rgb565, Bus::Spi(62.5))
        },
        Self::new("esp32c6", 320, 172, Colors::Rgb565, Bus::Spi(40.0)),
        Self::new("ili9341", 320, 240, Colors::Rgb565, Bus::Spi(24.0)),
        Self::new("ssd1327", 128, 128, Colors::Gray4, Bus::Spi(10.0)),
        Self::new("ssd1306", 128, 64, Colors::Mono, Bus::I2c(0.4)),
        Self::new("memory-lcd", 400, 240, Colors::Mono, Bus::Spi(2.0)),
    ];

    const fn new(name: &'static str, width: u32, height: u32, colors: Colors, bus: Bus) -> Self {
        Self {
            name,
            size: Size::new(width, height),
            round: false,
            colors,
            bus,
        }
    }

    /// The most whole frames of this size that the bus carries in a second, commands aside.
    pub fn frame_rate(&self, size: Size) -> f64 {
        let bits = f64::from(size.width) * f64::from(size.height) * f64::from(self.colors as u8);
        match self.bus {
            Bus::Spi(megahertz) => megahertz * 1e6 / bits,
            // A ninth clock acknowledges each byte.
            Bus::I2c(megahertz) => megahertz * 1e6 / (bits * 9.0 / 8.0),
        }
    }

    /// Whether a screen of this size and of this panel's shape has a pixel `at`.
    pub fn has_pixel(&self, size: Size, at: Point) -> bool {
        // In half pixels from the middle.
        let x = 2 * at.x + 1 - size.width as i32;
        let y = 2 * at.y + 1 - size.height as i32;
        !self.round || x * x + y * y <= (size.width.min(size.height) as i32).pow(2)
    }

    /// In this panel's colours, dithered as the renderer does for such a display.
    pub fn show(&self, picture: &Picture) -> Picture {
        repainted(picture, |at, color| match self.colors {
            Colors::Rgb565 => color,
            Colors::Gray4 => Rgb565::from(Gray4::show(color, at)),
            Colors::Mono => Rgb565::from(BinaryColor::show(color, at)),
        })
    }
}

impl Default for Preset {
    fn default() -> Self {
        Self::ALL[0]
    }
}

/// Its colours and its bus.
impl fmt::Display for Preset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let colors = match self.colors {
            Colors::Rgb565 => "RGB565",
            Colors::Gray4 => "16 greys",
            Colors::Mono => "1 bit",
        };
        match self.bus {
            Bus::Spi(megahertz) => write!(f, "{colors}, SPI at {megahertz} MHz"),
            Bus::I2c(megahertz) => write!(f, "{colors}, I2C at {megahertz} MHz"),
        }
    }
}
