//! Costly lighting, at full rate only where the eye looks.

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::{Point, Size};
use smalti::effects::{Coarse, Foveated};
use smalti::materials::{Highlight, Light, Shaded, Textured};
use smalti::output::Tile;
use smalti::target::WithBlocks;
use smalti::{Affine, Angle, Draw, Mesh, Renderable, Rgba, Vec3, scalar};

use super::props::{CAMERA, CAPTION};
use crate::lathe::{Lathe, circle};
use crate::still_life::MOSAIC;
use crate::wave::{phase, wave};
use crate::{Demo, Input};

static RING: Mesh = SHAPE.mesh();
static SHAPE: Lathe<13, 29> = Lathe::new(&circle::<15>(1.05, 0.5), 5);

static LIGHTS: [Light; 2] = [
    Light::point(Vec3::ints(-3, 3, 4)).color(Rgba::rgb(255, 235, 200)),
    Light::point(Vec3::ints(4, -2, 2)).color(Rgba::rgb(150, 110, 200)),
];

/// A glazed ring that is shaded ever more coarsely away from a wandering cross, and keeps sharp edges.
#[derive(Clone, Debug)]
pub struct Fovea {
    size: Size,
    millis: u32,
}

impl Fovea {
    fn side(&self) -> u16 {
        self.size.width.min(self.size.height) as u16
    }

    fn gaze(&self) -> Point {
        let swing = |millis, period| (wave(millis, period) * i32::from(self.side() / 4)).to_num();
        let away = Point::new(
            swing(self.millis.wrapping_add(5500), 7000),
            swing(self.millis, 5000),
        );
        away + self.size / 2
    }
}

impl Demo for Fovea {
    const NAME: &'static str = "foveated";

    type Target = WithBlocks;

    fn new(size: Size) -> Self {
        Self { size, millis: 0 }
    }

    fn advance(&mut self, input: &Input) {
        self.millis = input.millis;
    }

    fn background(&self) -> Rgb565 {
        Rgb565::new(3, 4, 5)
    }

    fn scene(&self) -> impl Renderable<WithBlocks> + '_ {
        let pose = Affine::IDENTITY
            .rotate_y(phase(self.millis, 20_000))
            .rotate_x(Angle::degrees(42));
        let glaze = Shaded::new(Textured::new(MOSAIC), Rgba::rgb(70, 70, 85), &LIGHTS)
            .highlight(Highlight::blinn_phong(Rgba::WHITE, scalar(50.0)))
            .per_pixel();
        let rates = Foveated::new(self.gaze(), self.side() / 6, self.side() * 2 / 5);
        Draw::new(&RING, CAMERA.place(pose), Coarse::new(glaze, rates))
    }

    fn overlay(&self, tile: &mut Tile<'_, WithBlocks>) {
        CAPTION.text("+", self.gaze(), tile);
    }
}
