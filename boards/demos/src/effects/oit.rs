//! Panes of glass that pass through each other, drawn in no order at all.

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::Size;
use smalti::materials::{Lit, Sun};
use smalti::state::{AlphaBlend, Cull};
use smalti::target::WithLayers;
use smalti::{Affine, Angle, Draw, Pass, Renderable, Rgba, Vec3, scalar};

use super::props::{BALL, CAMERA, HOOP, PANE};
use crate::wave::phase;
use crate::{Demo, Input};

const SUN: Sun = Sun::new(Vec3::ints(-3, 4, 5)).ambient(scalar(0.45));
const GLASS: [Rgba; 3] = [
    Rgba::new(255, 50, 90, 150),
    Rgba::new(255, 200, 30, 150),
    Rgba::new(20, 170, 255, 150),
];
/// A golden rectangle. Three at right angles hold the corners of an icosahedron.
const GOLDEN: Affine = Affine::IDENTITY.stretch(Vec3::from_f32(1.17, 0.723, 1.0));
/// It takes x to y, y to z and z to x.
const NEXT_AXIS: Affine = Affine::IDENTITY
    .rotate_x(Angle::degrees(90))
    .rotate_z(Angle::degrees(90));

/// Three crossing panes around a bubble. No order of drawing them is right, so each pixel sorts its own.
#[derive(Clone, Debug)]
pub struct Oit {
    pose: Affine,
}

impl Renderable<WithLayers<4>> for Oit {
    fn submit(&self, pass: &mut Pass<'_, '_, WithLayers<4>>) {
        let place = |own: Affine| CAMERA.place(own.then(&self.pose));
        let hoop = Affine::IDENTITY.scale(scalar(1.38));
        Draw::new(
            &HOOP,
            place(hoop),
            Lit::new(Rgba::from(Rgb565::new(30, 58, 27)), SUN),
        )
        .submit(pass);

        let mut pane = GOLDEN;
        for color in GLASS {
            Draw::new(&PANE, place(pane), color)
                .cull(Cull::None)
                .blend(AlphaBlend)
                .submit(pass);
            pane = pane.then(&NEXT_AXIS);
        }
        let bubble = Lit::new(Rgba::new(255, 255, 255, 130), SUN);
        Draw::new(&BALL, place(Affine::IDENTITY.scale(scalar(0.55))), bubble)
            .blend(AlphaBlend)
            .submit(pass);
    }
}

impl Demo for Oit {
    const NAME: &'static str = "oit";

    type Target = WithLayers<4>;

    fn new(_: Size) -> Self {
        Self { pose: pose(0) }
    }

    fn advance(&mut self, input: &Input) {
        self.pose = pose(input.millis);
    }

    fn background(&self) -> Rgb565 {
        Rgb565::new(2, 5, 7)
    }

    fn scene(&self) -> impl Renderable<Self::Target> + '_ {
        self
    }
}

fn pose(millis: u32) -> Affine {
    let spin = Affine::IDENTITY.rotate_y(phase(millis, 9000) + Angle::degrees(35));
    spin.rotate_x(phase(millis, 23_000) + Angle::degrees(15))
        .rotate_z(Angle::degrees(12))
}
