//! A watch face: the time, in front of a turning globe.

mod globe;
mod stamp;
mod strokes;

use core::array;

use embedded_graphics::mono_font::ascii::FONT_6X10;
use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::{Point, RgbColor, Size};
use globe::{GLOBE, MAP};
use smalti::materials::{Lit, Sun, Textured};
use smalti::output::Tile;
use smalti::{Angle, Camera, Draw, Drawable, Transform, Vec3, scalar};
use stamp::halo;
use strokes::{BEAD, COLON, DIGITS, DOT};

use crate::label::Label;
use crate::wave::phase;
use crate::{Demo, Input};

/// Without perspective, texture coordinates need no division.
static CAMERA: Camera = Camera::orthographic(scalar(120.0 / GLOBE_RADIUS as f32))
    .span_shorter_side()
    .range(scalar(1.0), scalar(5.0))
    .look_at(Vec3::ints(0, 0, 3), Vec3::ZERO);
const SUN: Sun = Sun::new(Vec3::ints(-4, 3, 5))
    .strength(scalar(0.92))
    .ambient(scalar(0.2));
const TILT: Transform = Transform::IDENTITY
    .rotate_x(Angle::degrees(18))
    .rotate_z(Angle::degrees(-16));

/// Radii are in pixels of a 240x240 screen.
const GLOBE_RADIUS: i32 = 81;
const FIGURES_RADIUS: i32 = 97;
const DIAL_RADIUS: i32 = 112;

const MILLIS_A_TURN: u32 = 16_000;
/// 10:09:24, in seconds.
const START: u32 = (10 * 60 + 9) * 60 + 24;

const AIR: Rgb565 = Rgb565::new(9, 40, 31);
const GOLD: Rgb565 = Rgb565::new(31, 50, 9);
const SLATE: Rgb565 = Rgb565::new(8, 21, 16);
const FIGURE: Label = Label::new(&FONT_6X10, Rgb565::new(17, 39, 25));

/// A lit, textured globe behind the time, within a ring of seconds. It suits a round screen.
#[derive(Clone, Debug)]
pub struct Watch {
    centre: Point,
    globe_radius: i32,
    /// Where each second's dot is.
    dial: [[i16; 2]; 60],
    figures: [(&'static str, Point); 4],
    pose: Transform,
    digits: [u8; 4],
    second: u8,
}

impl Demo for Watch {
    const NAME: &'static str = "watch";

    fn new(size: Size) -> Self {
        let (centre, side) = (Point::zero() + size / 2, size.width.min(size.height) as i32);
        let on_dial = |second: u32, radius: i32| {
            let hand = Vec3::ints(0, (radius * side / 240) as i16, 0);
            let tip = Transform::IDENTITY.rotate_z(-phase(second, 60)).apply(hand);
            centre + Point::new(tip.x.round().to_num(), -tip.y.round().to_num::<i32>())
        };
        let mut watch = Self {
            centre,
            globe_radius: GLOBE_RADIUS * side / 240,
            dial: array::from_fn(|second| {
                let Point { x, y } = on_dial(second as u32, DIAL_RADIUS);
                [x as i16, y as i16]
            }),
            figures: [("60", 0), ("15", 15), ("30", 30), ("45", 45)]
                .map(|(text, second)| (text, on_dial(second, FIGURES_RADIUS))),
            pose: TILT,
            digits: [0; 4],
            second: 0,
        };
        watch.advance(&Input::at(0));
        watch
    }

    fn advance(&mut self, input: &Input) {
        let turn = phase(input.millis, MILLIS_A_TURN) + Angle::degrees(80);
        self.pose = Transform::IDENTITY.rotate_y(turn).then(&TILT);
        let seconds = START + input.millis / 1000;
        let (hour, minute) = (seconds / 3600 % 24, seconds / 60 % 60);
        self.digits = [hour / 10, hour % 10, minute / 10, minute % 10].map(|digit| digit as u8);
        self.second = (seconds % 60) as u8;
    }

    fn background(&self) -> Rgb565 {
        Rgb565::BLACK
    }

    fn scene(&self) -> impl Drawable + '_ {
        Draw::new(
            &GLOBE,
            CAMERA.place(self.pose),
            Lit::new(Textured::new(MAP), SUN),
        )
    }

    fn overlay(&self, tile: &mut Tile<'_>) {
        halo(self.centre, self.globe_radius, AIR, tile);
        for (second, [x, y]) in (0..).zip(self.dial) {
            let place = Point::new(x.into(), y.into());
            let color = if second <= self.second { GOLD } else { SLATE };
            match second {
                _ if second == self.second => BEAD.print(place, Rgb565::WHITE, tile),
                0 | 5 | 10 | 15 | 20 | 25 | 30 | 35 | 40 | 45 | 50 | 55 => {
                    BEAD.print(place, color, tile)
                }
                _ => DOT.print(place, color, tile),
            }
        }
        // On a small face, the time takes their room.
        if self.globe_radius >= 70 {
            for (text, place) in self.figures {
                FIGURE.text(text, place, tile);
            }
        }
        for (digit, x) in self.digits.into_iter().zip([-47, -20, 20, 47]) {
            DIGITS[usize::from(digit)].print(self.centre + Point::new(x, 0), Rgb565::WHITE, tile);
        }
        COLON.print(self.centre, Rgb565::WHITE, tile);
    }
}
