//! An attitude indicator.

mod attitude;
mod lines;
mod tapes;

use attitude::Attitude;
use embedded_graphics::mono_font::ascii::FONT_6X10;
use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::{Point, RgbColor, Size};
use lines::{BANK_SCALE, Fading, GRID, LADDER, POINTER, SKYLINE, WINGS, WINGS_EDGE, rung};
use smalti::output::Tile;
use smalti::state::AlphaBlend;
use smalti::{Affine, Angle, Camera, Draw, I16F16, Pass, Renderable, Rgba, Vec3, scalar};
use tapes::Tapes;

use crate::label::Label;
use crate::sky::Sky;
use crate::wave::{degrees, wave};
use crate::{Demo, Input};

/// At a distance of one, it sees half a unit to each side.
static LENS: Camera = Camera::perspective(Angle::radians(0.9273))
    .span_shorter_side()
    .range(scalar(0.25), scalar(64.0));

static SKY: Sky = Sky::new(&[
    (0, Rgba::rgb(30, 16, 14)),
    (72, Rgba::rgb(66, 34, 22)),
    (112, Rgba::rgb(140, 76, 34)),
    (127, Rgba::rgb(205, 130, 62)),
    (128, Rgba::rgb(140, 205, 250)),
    (146, Rgba::rgb(48, 138, 230)),
    (184, Rgba::rgb(16, 62, 165)),
    (255, Rgba::rgb(8, 20, 80)),
]);
const AMBER: Rgba = Rgba::rgb(255, 214, 40);

/// Sky, ground and a pitch ladder that follow [`Input::attitude`], or sway by themselves without it.
#[derive(Clone, Debug)]
pub struct Horizon {
    size: Size,
    camera: Camera,
    pitch: I16F16,
    /// Turns the ladder to lie ahead.
    ahead: Affine,
    /// Turns the pointer to the sky.
    upright: Affine,
    /// The pitch of each numbered rung near the middle, where its number goes, and how strongly.
    numbers: [(u16, Point, u8); 8],
    tapes: Tapes,
}

impl Demo for Horizon {
    const NAME: &'static str = "horizon";

    type Target = Rgb565;

    fn new(size: Size) -> Self {
        Self::showing(size, &Input::at(0))
    }

    fn advance(&mut self, input: &Input) {
        *self = Self::showing(self.size, input);
    }

    fn background(&self) -> Rgb565 {
        Rgb565::BLACK
    }

    fn scene(&self) -> impl Renderable + '_ {
        self
    }

    fn overlay(&self, tile: &mut Tile<'_>) {
        for (pitch, place, alpha) in self.numbers {
            if alpha > 0 {
                Label {
                    alpha,
                    ..Label::new(&FONT_6X10, Rgb565::WHITE)
                }
                .number(pitch, place, tile);
            }
        }
        self.tapes.draw(tile);
    }
}

impl Horizon {
    fn showing(size: Size, input: &Input) -> Self {
        let Attitude {
            rotation,
            heading,
            pitch,
            bank,
        } = Attitude::new(
            input
                .attitude
                .unwrap_or_else(|| attitude::sway(input.millis)),
        );
        let ahead = Affine::IDENTITY.rotate_y(-degrees(heading));
        let seen = ahead.rotate(rotation.inverse());
        let side = size.width.min(size.height) as i32;
        let numbers = core::array::from_fn(|number| {
            let tens = (pitch / 10).to_num::<i32>() - 1 + number as i32 / 2;
            let place = seen.apply(rung(10 * tens, if number % 2 == 0 { -17 } else { 17 }));
            let pixels = |offset: I16F16| (offset * side / -place.z).round().to_num();
            let offset = Point::new(pixels(place.x), pixels(-place.y));
            // The overlay lies on top, so a number fades before it would cover the wings.
            let clear = ((offset.y.abs() - 5) * 64).clamp(0, 255) as u8;
            let alpha = match tens.abs() {
                1..9 => lines::strength(I16F16::from_num(10 * tens) - pitch).min(clear),
                _ => 0,
            };
            (10 * tens.unsigned_abs() as u16, offset + size / 2, alpha)
        });
        // No sensor gives these two, so they are made up.
        let knots = I16F16::from_num(124) - pitch / 2;
        let feet = I16F16::from_num(3500) + wave(input.millis, 40_000) * 420;
        Self {
            size,
            camera: LENS.pose(Vec3::ZERO, rotation),
            pitch,
            ahead,
            upright: Affine::IDENTITY.rotate_z(degrees(bank)),
            numbers,
            tapes: Tapes::new(size, knots, feet, heading),
        }
    }
}

#[doc(hidden)]
impl Renderable for Horizon {
    fn submit(&self, pass: &mut Pass<'_, '_>) {
        let (camera, white) = (&self.camera, Rgba::WHITE);
        // What blends writes no depth, so the lines lie on each other in this order.
        SKY.submit(camera, pass);
        Draw::new(&GRID, camera, lines::Distant)
            .blend(AlphaBlend)
            .submit(pass);
        Draw::new(&SKYLINE, camera.place(self.ahead), white)
            .blend(AlphaBlend)
            .submit(pass);
        Draw::new(
            &LADDER,
            camera.place(self.ahead),
            Fading { pitch: self.pitch },
        )
        .blend(AlphaBlend)
        .submit(pass);
        Draw::new(&BANK_SCALE, &LENS, white)
            .blend(AlphaBlend)
            .submit(pass);
        Draw::new(&POINTER, LENS.place(self.upright), AMBER)
            .blend(AlphaBlend)
            .submit(pass);
        Draw::new(&WINGS_EDGE, &LENS, Rgba::BLACK)
            .blend(AlphaBlend)
            .submit(pass);
        Draw::new(&WINGS, &LENS, AMBER)
            .blend(AlphaBlend)
            .submit(pass);
    }
}
