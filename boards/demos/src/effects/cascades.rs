//! A long avenue, whose shadows are fine at the eye and go on into the distance.

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::Size;
use smalti::cull::Aabb;
use smalti::effects::shadow::{Cascades, ShadowCamera, ShadowMap};
use smalti::materials::{Fog, Fogged, Light, Shadowed};
use smalti::target::Target;
use smalti::{
    Affine, Angle, Camera, Color, Draw, Error, Pass, Renderable, Rgba, Shader, Vec3, scalar,
};

use super::studio::{BLOCK, put};
use super::temple::{COLUMN, MARBLE, ORB};
use crate::wave::wave;
use crate::{Demo, Input, checked};

const PAIRS: u32 = 14;
const TOWARD_SUN: Vec3 = Vec3::ints(-8, 6, -3);
static SUN: Light = Light::directional(TOWARD_SUN).color(Rgba::rgb(250, 225, 130));
const AMBIENT: Rgba = Rgba::rgb(112, 120, 172);
const SKY: Rgba = Rgba::rgb(173, 207, 239);
const HAZE: Fog = Fog::linear(SKY, scalar(6.0), scalar(34.0));

const CASTERS: Aabb = Aabb::new(Vec3::ints(-2, 0, -27), Vec3::ints(2, 2, 1));
const TEXELS: usize = ShadowCamera::<Cascades<3>>::texels(96);
const LENS: Camera = Camera::perspective(Angle::degrees(50))
    .span_shorter_side()
    .range(scalar(1.0), scalar(36.0));

/// The camera walks up and down between two rows of columns.
#[derive(Clone, Debug)]
pub struct Avenue {
    size: Size,
    camera: Camera,
    depths: [u16; TEXELS],
}

fn camera(millis: u32) -> Camera {
    let eye = const { Vec3::from_f32(0.5, 2.1, 2.0) } + Vec3::Z * (wave(millis, 16_000) * 2);
    LENS.look_at(eye, eye + const { Vec3::from_f32(-0.3, -1.5, -5.0) })
}

/// Draws the columns and the orbs upon them, each with the shader of its colour.
fn monuments<T: Target, S: Shader>(
    camera: &Camera,
    paint: impl Fn(Rgba) -> S,
    pass: &mut Pass<'_, '_, T>,
) {
    const ON_TOP: Affine = put([0.22; 3], [0.0, 1.68, 0.0]);
    let place = |number: u32| {
        let side = const { [scalar(-1.3), scalar(1.3)] }[number as usize % 2];
        Affine::IDENTITY.translate(Vec3::X * side - Vec3::ints(0, 0, number as i16 / 2 * 2))
    };
    Draw::new(&COLUMN, camera, paint(MARBLE))
        .instances(2 * PAIRS, place)
        .submit(pass);
    for (side, color) in (0..).zip([Rgba::rgb(240, 70, 60), Rgba::rgb(40, 190, 195)]) {
        Draw::new(&ORB, camera, paint(color))
            .instances(PAIRS, |pair| ON_TOP.then(&place(2 * pair + side)))
            .submit(pass);
    }
}

impl Avenue {
    fn shadows(&self) -> ShadowCamera<Cascades<3>> {
        ShadowCamera::directional(TOWARD_SUN, CASTERS).cascades(&self.camera, self.size)
    }
}

struct Scene<'a>(&'a Camera, ShadowMap<'a, Cascades<3>>);

impl Renderable for Scene<'_> {
    fn submit(&self, pass: &mut Pass<'_, '_>) {
        const GROUND: Affine = put([40.0, 1.0, 24.0], [0.0, -1.0, -14.0]);
        let paint = |color| Fogged::new(Shadowed::new(color, AMBIENT, &SUN, self.1), HAZE);
        monuments(self.0, paint, pass);
        Draw::new(
            &BLOCK,
            self.0.place(GROUND),
            paint(Rgba::rgb(236, 190, 128)),
        )
        .submit(pass);
    }
}

impl Demo for Avenue {
    const NAME: &'static str = "cascades";

    type Target = Rgb565;

    fn new(size: Size) -> Self {
        Self {
            size,
            camera: camera(0),
            depths: [0; _],
        }
    }

    fn advance(&mut self, input: &Input) {
        self.camera = camera(input.millis);
    }

    fn prepare(&mut self, memory: &mut [u8]) -> Result<(), Error> {
        self.shadows()
            .render(&mut self.depths, memory, |camera, pass| {
                monuments(camera, |color| color, pass);
            })?;
        Ok(())
    }

    fn background(&self) -> Rgb565 {
        SKY.to_rgb565()
    }

    fn scene(&self) -> impl Renderable + '_ {
        Scene(&self.camera, checked(self.shadows().map(&self.depths)))
    }
}
