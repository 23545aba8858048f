//! The RP2040 boards as their makers describe them. Nothing here is taken from the firmware.

use embedded_graphics_core::geometry::{OriginDimensions, Point, Size};
use embedded_graphics_core::primitives::Rectangle;
use serde::Serialize;
use smalti_sim::Glass;

/// GPIO numbers.
#[derive(Serialize)]
pub struct Pins {
    clock: u8,
    out: u8,
    select: u8,
    data: u8,
    reset: Option<u8>,
    backlight: u8,
    pub tearing: Option<u8>,
    /// Left, right, up and down.
    pub buttons: Option<[u8; 4]>,
}

pub struct Board {
    /// Its binary's.
    pub name: &'static str,
    pub pins: Pins,
    pub glass: Glass,
    /// Whether the first row of the controller's memory is at the viewer's left, not at the top.
    pub is_sideways: bool,
    pub is_round: bool,
}

const SQUARE: Size = Size::new(240, 240);
const ST7789: Size = Size::new(240, 320);

const fn ips(memory: Size, visible: Size) -> Glass {
    Glass::new(memory, Rectangle::new(Point::zero(), visible)).inverted(true)
}

pub static BOARDS: [Board; 3] = [
    Board {
        name: "display-pack",
        pins: Pins {
            clock: 18,
            out: 19,
            select: 17,
            data: 16,
            reset: None,
            backlight: 20,
            tearing: None,
            buttons: Some([12, 14, 13, 15]),
        },
        glass: ips(ST7789, ST7789),
        is_sideways: true,
        is_round: false,
    },
    Board {
        name: "picosystem",
        pins: Pins {
            clock: 6,
            out: 7,
            select: 5,
            data: 9,
            reset: Some(4),
            backlight: 12,
            tearing: Some(8),
            buttons: Some([22, 21, 23, 20]),
        },
        glass: ips(ST7789, SQUARE),
        is_sideways: false,
        is_round: false,
    },
    Board {
        name: "waveshare-round",
        pins: Pins {
            clock: 10,
            out: 11,
            select: 9,
            data: 8,
            reset: Some(12),
            backlight: 25,
            tearing: None,
            buttons: None,
        },
        glass: ips(SQUARE, SQUARE).bgr(true),
        is_sideways: false,
        is_round: true,
    },
];

impl Board {
    /// As the viewer holds it.
    pub fn screen(&self) -> Size {
        let Size { width, height } = self.glass.size();
        match self.is_sideways {
            true => Size::new(height, width),
            false => Size::new(width, height),
        }
    }
}
