//! A round temple in a low sun, whose shadows are drawn anew for each frame.

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::Size;
use smalti::cull::Aabb;
use smalti::effects::shadow::{Directional, ShadowCamera, ShadowMap};
use smalti::materials::{Light, Shadow, Shadowed};
use smalti::{
    Affine, Angle, Camera, Color, Draw, Error, Fragment, I16F16, Pass, Placement, Renderable, Rgba,
    Shader, Vec3, Vertex, scalar,
};

use super::temple::{FLOOR, PAVING, Poses};
use crate::wave::{degrees, wave};
use crate::{Demo, Input, checked};

const TOWARD_SUN: Vec3 = Vec3::ints(-8, 7, 0);
static SUN: Light = Light::directional(TOWARD_SUN).color(Rgba::rgb(235, 218, 110));
const AMBIENT: Rgba = Rgba::rgb(104, 112, 172);

/// The floor casts no shadow, so the map need not cover it.
const CASTERS: Aabb = Aabb::new(
    Vec3::from_f32(-1.94, 0.0, -1.94),
    Vec3::from_f32(1.94, 1.66, 1.94),
);
const SHADOWS: ShadowCamera<Directional> = ShadowCamera::directional(TOWARD_SUN, CASTERS);
const TEXELS: usize = ShadowCamera::<Directional>::texels(144);

/// The sun falls evenly on a floor, so it has just two colours, and is much quicker than [`Shadowed`].
#[derive(Clone)]
struct Paving<W> {
    sunny: Rgba,
    shady: Rgb565,
    shadow: W,
}

impl<W: Shadow> Shader for Paving<W> {
    type Varyings = W::Varyings;
    type Color = Rgb565;

    fn prepare(&mut self, placement: &Placement<'_>) {
        self.shadow.prepare(placement);
    }

    fn varyings(&self, vertex: &Vertex) -> W::Varyings {
        self.shadow.varyings(vertex)
    }

    #[inline(always)]
    fn fragment(&self, fragment: &Fragment<W::Varyings>) -> Option<Rgb565> {
        Some(match self.shadow.light(fragment) {
            light if light == I16F16::ONE => self.sunny.to_rgb565(),
            light if light == I16F16::ZERO => self.shady,
            light => (self.shady).toward(self.sunny, light),
        })
    }
}

/// The temple turns under the sun, and rings tumble in it.
#[derive(Clone, Debug)]
pub struct Shadows {
    millis: u32,
    depths: [u16; TEXELS],
}

struct Scene<'a> {
    poses: Poses,
    camera: Camera,
    map: ShadowMap<'a, Directional>,
}

impl Renderable for Scene<'_> {
    fn submit(&self, pass: &mut Pass<'_, '_>) {
        self.poses.each_caster(|mesh, pose, color| {
            let shader = Shadowed::new(color, AMBIENT, &SUN, self.map);
            Draw::new(mesh, self.camera.place(pose), shader).submit(pass);
        });
        for (tiles, &sunny) in FLOOR.as_flattened().iter().zip(PAVING.as_flattened()) {
            let paving = Paving {
                sunny,
                shady: sunny.modulate(AMBIENT).to_rgb565(),
                shadow: self.map,
            };
            Draw::new(tiles, self.camera.place(self.poses.temple), paving).submit(pass);
        }
    }
}

impl Demo for Shadows {
    const NAME: &'static str = "shadows";

    type Target = Rgb565;

    fn new(_: Size) -> Self {
        Self {
            millis: 0,
            depths: [0; _],
        }
    }

    fn advance(&mut self, input: &Input) {
        self.millis = input.millis;
    }

    fn prepare(&mut self, memory: &mut [u8]) -> Result<(), Error> {
        let poses = Poses::at(self.millis);
        SHADOWS.render(&mut self.depths, memory, |camera, pass| {
            poses.cast(camera, pass)
        })?;
        Ok(())
    }

    fn background(&self) -> Rgb565 {
        Rgb565::new(2, 10, 9)
    }

    fn scene(&self) -> impl Renderable + '_ {
        let sway =
            Affine::IDENTITY.rotate_y(degrees(wave(self.millis, 26_000) * 22) + Angle::degrees(16));
        let eye = sway.apply(Vec3::from_f32(0.0, 6.6, 7.0));
        Scene {
            poses: Poses::at(self.millis),
            camera: Camera::perspective(Angle::degrees(38))
                .span_shorter_side()
                .range(scalar(2.0), scalar(40.0))
                .look_at(eye, Vec3::from_f32(0.6, 0.15, 0.0)),
            map: checked(SHADOWS.map(&self.depths)),
        }
    }
}
