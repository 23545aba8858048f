//! Light far beyond white, cut off on the left and tone-mapped on the right.

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::{Point, Size};
use smalti::effects::{Filter, PixelRef, Post, ToneCurve, ToneMap};
use smalti::output::Tile;
use smalti::state::Additive;
use smalti::target::Hdr;
use smalti::{
    Affine, Angle, Draw, Fragment, I16F16, Pass, Radiance, Renderable, Shader, Vec3, Vertex, scalar,
};

use super::props::{BALL, CAMERA, CAPTION, PANE};
use crate::wave::{phase, wave};
use crate::{Demo, Input};

/// In linear light, where one is white.
const EMBERS: [Vec3; 3] = [
    Vec3::from_f32(9.0, 2.2, 0.4),
    Vec3::from_f32(0.4, 2.6, 9.0),
    Vec3::from_f32(6.0, 0.6, 4.0),
];

/// Three embers circle a stone, while the exposure rises and falls.
#[derive(Clone, Debug)]
pub struct Tonemap {
    size: Size,
    millis: u32,
}

/// A ball of radius one at the origin, lit at each vertex by the embers at these places.
#[derive(Clone)]
struct Stone([Vec3; 3]);

impl Shader for Stone {
    type Varyings = Vec3;
    type Color = Radiance;

    fn varyings(&self, vertex: &Vertex) -> Vec3 {
        let sky = Vec3::from_f32(0.02, 0.025, 0.05) * (vertex.normal.y + scalar(1.2));
        self.0
            .into_iter()
            .zip(EMBERS)
            .fold(sky, |light, (place, ember)| {
                let way = place - vertex.position;
                // It wraps a little past the edge, which hides the mesh there.
                let facing = (way.dot(vertex.normal) + scalar(0.45)).max(I16F16::ZERO);
                light + ember * (facing * facing / (way.dot(way) * 3 + scalar(1.0)))
            })
    }

    fn fragment(&self, fragment: &Fragment<Vec3>) -> Option<Radiance> {
        let Vec3 { x, y, z } = fragment.varyings;
        Some(Radiance::new([x, y, z]))
    }
}

/// A round glow on a pane, four times the ember's light in its middle.
#[derive(Clone)]
pub(super) struct Glow(pub Vec3);

impl Shader for Glow {
    type Varyings = [I16F16; 2];
    type Color = Radiance;

    fn varyings(&self, vertex: &Vertex) -> [I16F16; 2] {
        [vertex.position.x, vertex.position.y]
    }

    fn fragment(&self, fragment: &Fragment<[I16F16; 2]>) -> Option<Radiance> {
        let [x, y] = fragment.varyings;
        let inside = Some(I16F16::ONE - x * x - y * y).filter(|inside| inside.is_positive())?;
        let (square, core) = (
            inside * inside,
            (inside * 5 - scalar(4.0)).max(I16F16::ZERO),
        );
        let Vec3 { x, y, z } = self.0 * (square * square / 8 + core * core * core * 4);
        Some(Radiance::new([x, y, z]))
    }
}

impl Renderable<Hdr> for Tonemap {
    fn submit(&self, pass: &mut Pass<'_, '_, Hdr>) {
        let places = [0, 1, 2].map(|ember| {
            let turn =
                phase(self.millis, 5000 + 1300 * ember) + Angle::degrees(50 - 105 * ember as i32);
            let orbit = Affine::IDENTITY
                .rotate_y(turn)
                .rotate_z(Angle::degrees(25 - 35 * ember as i32));
            orbit.apply(Vec3::from_f32(0.0, 0.0, 1.45))
        });
        Draw::new(&BALL, &CAMERA, Stone(places)).submit(pass);
        for (place, ember) in places.into_iter().zip(EMBERS) {
            let pane = Affine::IDENTITY.scale(scalar(0.5)).translate(place);
            Draw::new(&PANE, CAMERA.place(pane), Glow(ember))
                .blend(Additive)
                .submit(pass);
        }

        let exposure = scalar(1.0) + wave(self.millis, 12_000) * scalar(0.75);
        let curve = |at: Point| match at.x < self.size.width as i32 / 2 {
            true => ToneCurve::Clamp,
            false => ToneCurve::Reinhard,
        };
        Post::new(|pixel: PixelRef<'_, Hdr>| {
            let mapped = ToneMap::new(curve(pixel.position()), exposure).color(pixel);
            mapped.unwrap_or(pixel.color())
        })
        .submit(pass);
    }
}

impl Demo for Tonemap {
    const NAME: &'static str = "tonemap";

    type Target = Hdr;

    fn new(size: Size) -> Self {
        Self { size, millis: 0 }
    }

    fn advance(&mut self, input: &Input) {
        self.millis = input.millis;
    }

    fn background(&self) -> Rgb565 {
        Rgb565::new(1, 2, 3)
    }

    fn scene(&self) -> impl Renderable<Hdr> + '_ {
        self
    }

    fn overlay(&self, tile: &mut Tile<'_, Hdr>) {
        let quarter = self.size.width as i32 / 4;
        CAPTION.text("clamped", Point::new(quarter, 10), tile);
        CAPTION.text("tone-mapped", Point::new(3 * quarter, 10), tile);
    }
}
