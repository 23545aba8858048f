//! Translucent scales that slide past a reading: speed, height and heading.

use embedded_graphics::mono_font::ascii::{FONT_6X10, FONT_7X13_BOLD};
use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use smalti::I16F16;
use smalti::output::Tile;

use crate::label::Label;

const SMOKE: Rgb565 = Rgb565::new(1, 3, 5);
const AMBER: Rgb565 = Rgb565::new(31, 53, 5);
const FIGURE: Label = Label::new(&FONT_6X10, Rgb565::WHITE);
const READING: Label = Label::new(&FONT_7X13_BOLD, AMBER);

/// Pixels between ticks. Every other one is numbered.
const PITCH: i32 = 15;
const WIDTH: u32 = 34;

#[derive(Clone, Debug)]
pub struct Tapes([Tape; 3]);

impl Tapes {
    pub fn new(screen: Size, knots: I16F16, feet: I16F16, heading: I16F16) -> Self {
        let (width, height) = (screen.width as i32, screen.height as i32);
        let upright = Size::new(WIDTH, screen.height.min(screen.width) * 9 / 16);
        let level = Size::new(screen.width * 5 / 8, 22);
        let inset = WIDTH as i32 / 2 + width / 80;
        let tape = |edge, (x, y), size, value, step| Tape {
            edge,
            area: Rectangle::with_center(Point::new(x, y), size),
            value,
            step,
        };
        Self([
            tape(Edge::Left, (inset - 1, height / 2), upright, knots, 5),
            tape(
                Edge::Right,
                (width - inset - 1, height / 2),
                upright,
                feet,
                50,
            ),
            tape(Edge::Bottom, (width / 2, height - 16), level, heading, 5),
        ])
    }

    pub fn draw(&self, tile: &mut Tile<'_>) {
        for tape in &self.0 {
            if tile.meets(tape.area) {
                tape.draw(tile);
            }
        }
    }
}

/// Of the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Edge {
    Left,
    Right,
    Bottom,
}

#[derive(Clone, Debug)]
struct Tape {
    edge: Edge,
    area: Rectangle,
    value: I16F16,
    /// From one tick to the next.
    step: i32,
}

impl Tape {
    /// Stays within its area, so that tiles may be passed over by it.
    fn draw(&self, tile: &mut Tile<'_>) {
        let Ok(()) = tile.translucent(130).fill_solid(&self.area, SMOKE);
        let (centre, Size { width, height }) = (self.area.center(), self.area.size);
        let (along, inward, length, tick_size) = match self.edge {
            Edge::Left => (Point::new(0, -1), Point::new(1, 0), height, Size::new(5, 1)),
            Edge::Right => (
                Point::new(0, -1),
                Point::new(-1, 0),
                height,
                Size::new(5, 1),
            ),
            Edge::Bottom => (Point::new(1, 0), Point::new(0, -1), width, Size::new(1, 5)),
        };
        let reach = length as i32 / 2;
        let (rim, covered) = if self.edge == Edge::Bottom {
            (8, 25)
        } else {
            (14, 12)
        };
        let position: i32 = (self.value / self.step * PITCH).round().to_num();
        for tick in (position - reach) / PITCH..=(position + reach) / PITCH {
            let offset = tick * PITCH - position;
            let (place, room) = (centre + along * offset, reach - offset.abs());
            let fade = |margin: i32| ((room - margin) * 20).clamp(0, 255) as u8;
            let mark = Rectangle::with_center(place + inward * rim, tick_size);
            let Ok(()) = tile.translucent(fade(1)).fill_solid(&mark, Rgb565::WHITE);
            // A figure also fades before it slides under the reading.
            let alpha = fade(10).min(((offset.abs() - covered) * 50).clamp(0, 255) as u8);
            if tick % 2 == 0 && alpha > 0 {
                let label = Label { alpha, ..FIGURE };
                label.number(self.shown(tick * self.step), place - inward * 3, tile);
            }
        }
        let window = Rectangle::with_center(centre, Size::new(WIDTH, 18));
        let Ok(()) = tile.fill_solid(&window.intersection(&self.area), AMBER);
        let Ok(()) = tile.fill_solid(&window.offset(-1).intersection(&self.area), SMOKE);
        if self.area.contains(window.top_left) {
            READING.number(self.shown(self.value.round().to_num()), centre, tile);
        }
    }

    fn shown(&self, value: i32) -> u16 {
        match self.edge {
            Edge::Bottom => value.rem_euclid(360) as u16,
            _ => value.max(0) as u16,
        }
    }
}
