//! Metals and paints under the built-in sky.

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::{RgbColor, Size};
use smalti::materials::{Environment, Pbr};
use smalti::{Affine, Angle, Camera, Draw, I16F16, Mesh, Pass, Renderable, Rgba, Vec3, scalar};

use crate::lathe::{Lathe, semicircle};
use crate::sky::Sky;
use crate::wave::{degrees, phase, wave};
use crate::{Demo, Input, checked};

/// `smalti_bake::environment::Options::new().side(32).bake_daylight()`.
static DAYLIGHT: Environment = checked(Environment::from_bytes(include_bytes!("daylight.smenv")));

/// Its colours, blurred and dimmed. `Environment::sky` would show the sky itself, at several times the cost.
static BACKDROP: Sky = Sky::new(&[
    (0, Rgba::rgb(20, 13, 9)),
    (70, Rgba::rgb(30, 21, 15)),
    (112, Rgba::rgb(74, 54, 38)),
    (130, Rgba::rgb(104, 92, 86)),
    (150, Rgba::rgb(58, 80, 116)),
    (190, Rgba::rgb(16, 34, 78)),
    (255, Rgba::rgb(10, 24, 64)),
]);

const SPOKES: usize = 18;
/// Seen along its axis, it is round with few rings.
static BALL: Mesh = SHAPE.mesh();
static SHAPE: Lathe<7, { SPOKES + 1 }> = Lathe::new(&semicircle::<9>(), 1).closed_in_bands(3);

/// Base colour, metallic and roughness. The first is the hub's.
const MATERIALS: [(Rgba, I16F16, I16F16); 7] = [
    (Rgba::rgb(235, 236, 240), scalar(1.0), scalar(0.0)),
    (Rgba::rgb(255, 205, 110), scalar(1.0), scalar(0.2)),
    (Rgba::rgb(175, 12, 18), scalar(0.0), scalar(0.2)),
    (Rgba::rgb(190, 196, 206), scalar(1.0), scalar(0.6)),
    (Rgba::rgb(90, 130, 235), scalar(1.0), scalar(0.2)),
    (Rgba::rgb(245, 160, 125), scalar(1.0), scalar(0.4)),
    (Rgba::rgb(10, 105, 70), scalar(0.0), scalar(0.4)),
];

const _: () = assert!(MATERIALS.len() * 10 * SPOKES >= 1000);

const LENS: Camera = Camera::perspective(Angle::degrees(40))
    .span_shorter_side()
    .range(scalar(3.0), scalar(40.0));
const DISTANCE: I16F16 = scalar(9.25);

/// A wheel of balls turns about a mirror, while the camera swings round it.
#[derive(Clone, Debug)]
pub struct Bearing {
    camera: Camera,
    balls: [Affine; MATERIALS.len()],
}

impl Renderable for Bearing {
    fn submit(&self, pass: &mut Pass<'_, '_>) {
        for (place, (color, metallic, roughness)) in self.balls.iter().zip(MATERIALS) {
            let material = Pbr::new(color, &DAYLIGHT)
                .metallic(metallic)
                .roughness(roughness);
            Draw::new(&BALL, self.camera.place(*place), material)
                .dither()
                .submit(pass);
        }
        BACKDROP.submit(&self.camera, pass);
    }
}

impl Bearing {
    fn at(millis: u32) -> Self {
        let from_eye = Affine::IDENTITY
            .translate(Vec3::Z * DISTANCE)
            .rotate_x(degrees(wave(millis, 11_000) * 8))
            .rotate_y(degrees(wave(millis, 26_000) * 75 - scalar(25.0)));
        let hub = Affine::IDENTITY
            .rotate_x(Angle::degrees(90))
            .translate(-Vec3::Z * DISTANCE);
        let mut balls = [hub.rotate_x(degrees(scalar(13.2))); MATERIALS.len()];
        for (spoke, ball) in (0..).zip(&mut balls) {
            let turn = phase(millis, 20_000) + Angle::fraction(spoke, 6);
            *ball = if spoke == 0 { hub } else { ball.rotate_z(turn) }.then(&from_eye);
        }
        let camera = LENS.look_at(from_eye.translation, Vec3::ZERO);
        Self { camera, balls }
    }
}

impl Demo for Bearing {
    const NAME: &'static str = "pbr";

    type Target = Rgb565;

    fn new(_: Size) -> Self {
        Self::at(0)
    }

    fn advance(&mut self, input: &Input) {
        *self = Self::at(input.millis);
    }

    fn background(&self) -> Rgb565 {
        Rgb565::BLACK
    }

    fn scene(&self) -> impl Renderable + '_ {
        self
    }
}
