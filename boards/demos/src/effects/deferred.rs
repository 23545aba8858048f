//! Many coloured lights, and each pixel lit once by those that are near it.

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::{RgbColor, Size};
use smalti::effects::{Deferred, Forward, Lighting, Lights, PointLight, Post, ToneCurve, ToneMap};
use smalti::materials::Textured;
use smalti::state::{Additive, AlphaBlend};
use smalti::target::{Hdr, WithAttachments};
use smalti::texture::Texture;
use smalti::{Affine, Angle, Camera, Draw, Mesh, Pass, Renderable, Rgba, Vec2, Vec3, scalar};

use super::props::{BALL, PANE};
use super::tonemap::Glow;
use crate::lathe::Lathe;
use crate::wave::{phase, wave};
use crate::{Demo, Input, checked};

const COUNT: usize = 24;
const COLORS: [Rgba; 6] = [
    Rgba::rgb(255, 70, 8),
    Rgba::rgb(8, 110, 255),
    Rgba::rgb(255, 12, 80),
    Rgba::rgb(8, 200, 110),
    Rgba::rgb(255, 160, 30),
    Rgba::rgb(100, 25, 255),
];

static CAMERA: Camera = Camera::perspective(Angle::degrees(40))
    .span_shorter_side()
    .range(scalar(2.0), scalar(30.0))
    .look_at(Vec3::from_f32(0.0, 4.7, 5.6), Vec3::from_f32(0.0, 0.4, 0.1));
/// A small pane that faces the camera.
const SPARK: Affine = Affine::IDENTITY
    .scale(scalar(0.18))
    .rotate_x(Angle::degrees(-38));

static COLUMN: Mesh = COLUMN_SHAPE.mesh();
#[rustfmt::skip]
static COLUMN_SHAPE: Lathe<9, 11> = Lathe::new(&[
    [0.30, -0.10], [0.30, 0.00], [0.29, 0.10], [0.18, 0.18], [0.18, 0.30], [0.15, 1.25],
    [0.16, 1.36], [0.26, 1.46], [0.25, 1.54], [0.00, 1.56], [-0.10, 1.56],
], 1);

static FLOOR: Mesh = {
    const CORNERS: [Vec3; 4] = [
        Vec3::ints(0, 0, 36),
        Vec3::ints(36, 0, 0),
        Vec3::ints(0, 0, -36),
        Vec3::ints(-36, 0, 0),
    ];
    const UVS: [Vec2; 4] = [
        Vec2::ints(0, 0),
        Vec2::ints(36, 0),
        Vec2::ints(36, 36),
        Vec2::ints(0, 36),
    ];
    let mesh = checked(Mesh::new(&CORNERS, &[[0, 1, 2], [0, 2, 3]]));
    checked(checked(mesh.with_normals(&[Vec3::Y; 4])).with_uvs(&UVS))
};
const FLAGSTONES: Texture<&[u16]> = checked(Texture::rgb565(
    &[0xbdf7, 0x8c71, 0x8c71, 0xbdf7],
    Size::new(2, 2),
));

/// Fireflies drift among a ring of columns, around a pearl in a bubble.
#[derive(Clone, Debug)]
pub struct Fireflies {
    millis: u32,
    lights: [PointLight; COUNT],
}

/// Three rings that turn by turns left and right, and rise and fall.
fn firefly(number: usize, millis: u32) -> PointLight {
    let (ring, own) = (number % 3, number as u32);
    let turn = phase(millis, 14_000 + 9000 * ring as u32);
    let turn = if ring == 1 { -turn } else { turn } + Angle::fraction(number as i32, COUNT as u32);
    let bob = wave(millis.wrapping_add(1700 * own), 4000 + 170 * own);
    let out = [scalar(1.3), scalar(2.75), scalar(3.4)][ring];
    let place = Vec3::new(out, scalar(0.65) + bob * scalar(0.4), scalar(0.0));
    let place = Affine::IDENTITY.rotate_y(turn).apply(place);
    PointLight::new(place, scalar(1.35), color(number)).times(scalar(1.5))
}

fn color(number: usize) -> Rgba {
    COLORS[(number + number / 6) % COLORS.len()]
}

impl Renderable<WithAttachments<1, Hdr>> for Fireflies {
    fn submit(&self, pass: &mut Pass<'_, '_, WithAttachments<1, Hdr>>) {
        let middle = |radius| {
            let ball = Affine::IDENTITY.scale(radius);
            CAMERA.place(ball.translate(Vec3::from_f32(0.0, 0.9, 0.0)))
        };
        let marble = Deferred::new(Rgba::rgb(235, 228, 220));
        let turn = phase(self.millis, 90_000) + Angle::degrees(22);
        Draw::new(&BALL, middle(scalar(0.5)), marble.gloss(scalar(1.0))).submit(pass);
        Draw::new(&COLUMN, &CAMERA, marble)
            .instances(8, |column| {
                (Affine::IDENTITY.translate(Vec3::from_f32(2.15, 0.0, 0.0)))
                    .rotate_y(turn + Angle::fraction(column as i32, 8))
            })
            .submit(pass);
        let floor = CAMERA.place(Affine::IDENTITY.rotate_y(turn));
        Draw::new(&FLOOR, floor, Deferred::new(Textured::new(FLAGSTONES))).submit(pass);

        let lights = Lights::new(&self.lights)
            .ambient(Rgba::rgb(3, 4, 9))
            .sun(Vec3::ints(-2, 3, 1), Rgba::rgb(6, 9, 18));
        Lighting::new(&CAMERA, &lights).submit(pass);

        for (number, light) in self.lights.iter().enumerate() {
            let Rgba { r, g, b, .. } = color(number);
            let glow = Glow(Vec3::ints(r.into(), g.into(), b.into()) * scalar(1.0 / 368.0));
            let place = CAMERA.place(SPARK.translate(light.position()));
            Draw::new(&PANE, place, glow).blend(Additive).submit(pass);
        }
        let glass = Forward::new(Rgba::new(220, 240, 255, 100), &lights);
        Draw::new(
            &BALL,
            middle(scalar(0.9)),
            glass.gloss(scalar(1.0)).linear(),
        )
        .blend(AlphaBlend)
        .submit(pass);
        Post::new(ToneMap::new(ToneCurve::Filmic, scalar(1.0))).submit(pass);
    }
}

impl Demo for Fireflies {
    const NAME: &'static str = "deferred";

    type Target = WithAttachments<1, Hdr>;

    fn new(_: Size) -> Self {
        let lights = core::array::from_fn(|number| firefly(number, 0));
        Self { millis: 0, lights }
    }

    fn advance(&mut self, &Input { millis, .. }: &Input) {
        self.millis = millis;
        for (number, light) in self.lights.iter_mut().enumerate() {
            *light = firefly(number, millis);
        }
    }

    fn background(&self) -> Rgb565 {
        Rgb565::BLACK
    }

    fn scene(&self) -> impl Renderable<Self::Target> + '_ {
        self
    }
}
