//! A gyroscope, with its edges smoothed in four ways.

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::{Point, Size};
use embedded_graphics::primitives::Rectangle;
use smalti::effects::{Fxaa, Pattern, Post, Supersampled, WithoutExtras};
use smalti::materials::{Lit, Sun};
use smalti::output::Tile;
use smalti::target::{Target, WithApron, WithSamples, WithSums};
use smalti::{Affine, Angle, Draw, Pass, Renderable, Rgba, Vec3, Windowed, scalar};

use super::props::{BALL, CAMERA, CAPTION, HOOP};
use crate::wave::phase;
use crate::{Demo, Input};

const SUN: Sun = Sun::new(Vec3::ints(-3, 4, 5)).ambient(scalar(0.4));
const METALS: [Rgb565; 3] = [
    Rgb565::new(31, 50, 9),
    Rgb565::new(27, 58, 31),
    Rgb565::new(31, 28, 11),
];

/// Room for all four at once. A program that wants one needs only its part of this.
type Room = WithApron<4, WithSums<WithSamples<4>>>;

/// No anti-aliasing, FXAA, MSAA and SSAA, side by side.
#[derive(Clone, Debug)]
pub struct Antialias {
    quarters: [Rectangle; 4],
    gyroscope: Gyroscope,
}

#[derive(Clone, Copy, Debug)]
struct Gyroscope {
    millis: u32,
}

impl<T: Target> Renderable<T> for Gyroscope {
    fn submit(&self, pass: &mut Pass<'_, '_, T>) {
        let mut draw = |mesh, pose, color| {
            Draw::new(mesh, CAMERA.place(pose), Lit::new(Rgba::from(color), SUN)).submit(pass);
        };
        let mut gimbal = Affine::IDENTITY.scale(scalar(1.8));
        for (metal, period) in METALS.into_iter().zip([17_000, 11_000, 7000]) {
            let turn = phase(self.millis, period) + Angle::degrees(35);
            let inner = Affine::IDENTITY
                .scale(scalar(0.76))
                .rotate_x(turn)
                .rotate_y(Angle::degrees(90));
            gimbal = inner.then(&gimbal);
            draw(&HOOP, gimbal, metal);
        }
        draw(
            &BALL,
            Affine::IDENTITY.scale(scalar(0.45)),
            Rgb565::new(7, 40, 31),
        );
    }
}

impl Renderable<Room> for Antialias {
    fn submit(&self, pass: &mut Pass<'_, '_, Room>) {
        let [none, fxaa, msaa, ssaa] = self
            .quarters
            .map(|area| Windowed::new(self.gyroscope).viewport(area));
        WithoutExtras::new([none, fxaa]).submit(pass);
        msaa.submit(pass);
        Supersampled::new(WithoutExtras::new(ssaa), Pattern::<4>::ROTATED_GRID).submit(pass);
        Windowed::new(Post::new(Fxaa))
            .scissor(self.quarters[1])
            .submit(pass);
    }
}

impl Demo for Antialias {
    const NAME: &'static str = "antialias";

    type Target = Room;

    fn new(size: Size) -> Self {
        let quarter = |[x, y]: [u32; 2]| {
            Rectangle::new(
                Point::zero() + Size::new(x, y).component_mul(size / 2),
                size / 2,
            )
        };
        Self {
            quarters: [[0, 0], [1, 0], [0, 1], [1, 1]].map(quarter),
            gyroscope: Gyroscope { millis: 0 },
        }
    }

    fn advance(&mut self, input: &Input) {
        self.gyroscope.millis = input.millis;
    }

    fn background(&self) -> Rgb565 {
        Rgb565::new(1, 4, 6)
    }

    fn scene(&self) -> impl Renderable<Room> + '_ {
        self
    }

    fn overlay(&self, tile: &mut Tile<'_, Room>) {
        for (name, area) in ["none", "FXAA", "MSAA", "SSAA"]
            .into_iter()
            .zip(self.quarters)
        {
            CAPTION.text(name, area.top_left + Point::new(18, 9), tile);
        }
    }
}
