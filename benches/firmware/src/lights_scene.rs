//! `room` under 32 point lights. The firmware, the runner and the tests all compile this file.

use smalti::effects::{Deferred, Forward, Lighting, Lights, PointLight};
use smalti::materials::Textured;
use smalti::target::{Target, WithAttachments};
use smalti::texture::Texture;
use smalti::{Camera, Draw, Model, Pass, Renderable, Rgba, Shader, Vec3, scalar};

/// The jobs' variants.
pub const DEFERRED: u32 = 0;
pub const FORWARD: u32 = 1;

/// The room is 10 by 3 by 14 metres, and the baker has centred it and made it 16,000 long.
const METRE: f32 = 16_000.0 / 14.0;
const RADIUS: f32 = 1.75 * METRE;
const AMBIENT: Rgba = Rgba::rgb(40, 40, 48);

/// Eight rows of four down the room, by turns near the floor and near the ceiling.
const fn lamp(number: usize) -> ([f32; 3], Rgba) {
    const COLORS: [Rgba; 5] = [
        Rgba::rgb(255, 90, 60),
        Rgba::rgb(90, 255, 120),
        Rgba::rgb(90, 140, 255),
        Rgba::rgb(255, 220, 130),
        Rgba::rgb(230, 110, 255),
    ];
    let (row, column) = (number / 4, number % 4);
    let x = [-3.9, -1.1, 1.1, 3.9][column];
    let y = [-0.8, 0.8][(row + column) % 2];
    let z = 1.5 * row as f32 - 6.0;
    ([x * METRE, y * METRE, z * METRE], COLORS[number % 5])
}

pub static POINTS: [PointLight; 32] = {
    let dark = PointLight::new(Vec3::ZERO, scalar(0.0), Rgba::BLACK);
    let (mut points, mut number) = ([dark; 32], 0);
    while number < points.len() {
        let ([x, y, z], color) = lamp(number);
        points[number] = PointLight::new(Vec3::from_f32(x, y, z), scalar(RADIUS), color);
        number += 1;
    }
    points
};

pub static LIGHTS: Lights = Lights::new(&POINTS).ambient(AMBIENT);

/// The model, its camera and its lights. It is deferred on a target with attachments, and else forward.
pub struct Room<'a>(pub &'a Model<'a>, pub &'a Camera, pub &'a Lights<'a>);

impl<'a> Room<'a> {
    fn parts<T: Target, S: Shader>(
        &self,
        pass: &mut Pass<'_, '_, T>,
        shader: impl Fn(Texture<&'a [u16]>) -> S,
    ) {
        for part in self.0.parts() {
            let texture = part.plain_texture().expect("the room's textures are plain");
            Draw::new(part.mesh(), self.1.place(part.transform()), shader(texture)).submit(pass);
        }
    }
}

impl Renderable<WithAttachments<1>> for Room<'_> {
    fn submit(&self, pass: &mut Pass<'_, '_, WithAttachments<1>>) {
        self.parts(pass, |texture| Deferred::new(Textured::new(texture)));
        Lighting::new(self.1, self.2).submit(pass);
    }
}

impl Renderable for Room<'_> {
    fn submit(&self, pass: &mut Pass<'_, '_>) {
        self.parts(pass, |texture| Forward::new(Textured::new(texture), self.2));
    }
}
