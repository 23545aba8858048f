//! A watch face: the time, in front of a turning globe.

mod globe;
mod halo;
mod stamp;
mod strokes;

use core::array;
use core::cmp::Ordering;

use embedded_graphics::mono_font::ascii::FONT_6X10;
use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::{Point, RgbColor, Size};
use embedded_graphics::primitives::Rectangle;
use globe::{GLOBE, MAP};
use halo::halo;
use smalti::materials::{Lit, Sun, Textured};
use smalti::output::Tile;
use smalti::{Affine, Angle, Camera, Draw, Renderable, Vec3, scalar};
use strokes::{BEAD, COLON, DIGITS, DOT};

use crate::label::Label;
use crate::wave::phase;
use crate::{Demo, Input};

/// From so far that each triangle is drawn as a plane. An orthographic camera would take longer to
/// project the vertices.
static CAMERA: Camera = {
    // From a distance of ten, the tangent to the globe's edge is one over the root of 99.
    let tangent = 0.1005 * 120.0 / GLOBE_RADIUS as f32;
    Camera::perspective(Angle::radians(
        2.0 * tangent * (1.0 - tangent * tangent / 3.0),
    ))
    .span_shorter_side()
    .range(scalar(4.0), scalar(16.0))
    .look_at(Vec3::ints(0, 0, 10), Vec3::ZERO)
};
const SUN: Sun = Sun::new(Vec3::ints(-4, 3, 5))
    .strength(scalar(0.92))
    .ambient(scalar(0.2));
const TILT: Affine = Affine::IDENTITY
    .rotate_x(Angle::degrees(18))
    .rotate_z(Angle::degrees(-16));

/// Radii are in pixels of a 240x240 screen.
const GLOBE_RADIUS: i32 = 80;
const FIGURES_RADIUS: i32 = 97;
const DIAL_RADIUS: i32 = 112;

const MILLIS_A_TURN: u32 = 16_000;
/// 10:09:24, in seconds.
const START: u32 = (10 * 60 + 9) * 60 + 24;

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
    pose: Affine,
    digits: [u8; 4],
    second: u8,
}

impl Watch {
    #[inline(never)]
    fn print_dot(&self, second: u8, place: Point, tile: &mut Tile<'_>) {
        let color = match second.cmp(&self.second) {
            Ordering::Less => GOLD,
            Ordering::Equal => Rgb565::WHITE,
            Ordering::Greater => SLATE,
        };
        if second == self.second || second.is_multiple_of(5) {
            BEAD.print(place, color, tile);
        } else {
            DOT.print(place, color, tile);
        }
    }
}

impl Demo for Watch {
    const NAME: &'static str = "watch";

    type Target = Rgb565;

    fn new(size: Size) -> Self {
        let (centre, side) = (Point::zero() + size / 2, size.width.min(size.height) as i32);
        let on_dial = |second: u32, radius: i32| {
            let hand = Vec3::ints(0, (radius * side / 240) as i16, 0);
            let tip = Affine::IDENTITY.rotate_z(-phase(second, 60)).apply(hand);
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
        self.pose = Affine::IDENTITY.rotate_y(turn).then(&TILT);
        let seconds = START + input.millis / 1000;
        let (hour, minute) = (seconds / 3600 % 24, seconds / 60 % 60);
        self.digits = [hour / 10, hour % 10, minute / 10, minute % 10].map(|digit| digit as u8);
        self.second = (seconds % 60) as u8;
    }

    fn background(&self) -> Rgb565 {
        Rgb565::BLACK
    }

    fn scene(&self) -> impl Renderable + '_ {
        Draw::new(
            &GLOBE,
            CAMERA.place(self.pose),
            Lit::new(Textured::new(MAP), SUN),
        )
    }

    fn overlay(&self, tile: &mut Tile<'_>) {
        halo(self.centre, self.globe_radius, tile);
        // Most dots miss any one tile, by more than a bead's radius.
        let Rectangle { top_left, size } = tile.area().offset(4);
        for (second, &[x, y]) in self.dial.iter().enumerate() {
            if ((i32::from(y) - top_left.y) as u32) < size.height
                && ((i32::from(x) - top_left.x) as u32) < size.width
            {
                self.print_dot(second as u8, Point::new(x.into(), y.into()), tile);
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
