//! The temple at night, under a spot light or around a lantern.

use core::marker::PhantomData;

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::Size;
use smalti::effects::shadow::{Omnidirectional, Projection, ShadowCamera, ShadowMap, Spot};
use smalti::materials::{Light, Shadowed};
use smalti::{Affine, Angle, Camera, Draw, Error, Mesh, Pass, Renderable, Rgba, Vec3, scalar};

use super::temple::{FLOOR, ORB, PAVING, Poses};
use crate::wave::phase;
use crate::{Demo, Input, checked};

const AMBIENT: Rgba = Rgba::rgb(36, 42, 84);
const FLAME: Rgba = Rgba::rgb(255, 226, 170);
/// One square of 156 texels a side, or six of 64.
const TEXELS: usize = ShadowCamera::<Omnidirectional>::texels(64);

const CAMERA: Camera = Camera::perspective(Angle::degrees(42))
    .span_shorter_side()
    .range(scalar(2.0), scalar(40.0))
    .look_at(Vec3::ints(0, 7, 6), Vec3::from_f32(0.0, 0.2, 0.0));

/// A kind of lamp, which circles the temple's axis.
pub trait Lamp: Projection {
    const NAME: &'static str;
    /// Where it is at first.
    const START: Vec3;

    fn at(position: Vec3) -> (Light, ShadowCamera<Self>);
}

impl Lamp for Spot {
    const NAME: &'static str = "spotlight";
    const START: Vec3 = Vec3::ints(-3, 5, -1);

    fn at(position: Vec3) -> (Light, ShadowCamera<Self>) {
        const CUTOFF: Angle = Angle::degrees(29);
        let direction = const { Vec3::from_f32(0.0, 0.6, 0.0) } - position;
        (
            Light::spot(position, direction, CUTOFF, const { scalar(2.0) }),
            ShadowCamera::spot(position, direction, CUTOFF, const { scalar(10.0) }),
        )
    }
}

impl Lamp for Omnidirectional {
    const NAME: &'static str = "lantern";
    const START: Vec3 = Vec3::from_f32(0.3, 1.35, 1.0);

    fn at(position: Vec3) -> (Light, ShadowCamera<Self>) {
        let [constant, square] = const { [scalar(0.35), scalar(0.03)] };
        (
            Light::point(position).attenuation(constant, square, square),
            ShadowCamera::point(position, const { scalar(5.0) }),
        )
    }
}

/// The temple, by the light of one lamp.
#[derive(Clone, Debug)]
pub struct Night<L> {
    millis: u32,
    depths: [u16; TEXELS],
    lamp: PhantomData<L>,
}

impl<L: Lamp> Night<L> {
    fn position(&self) -> Vec3 {
        (Affine::IDENTITY.rotate_y(phase(self.millis, 13_000))).apply(L::START)
    }
}

struct Scene<'a, L: Lamp> {
    poses: Poses,
    position: Vec3,
    light: Light,
    map: ShadowMap<'a, L>,
}

impl<L: Lamp> Renderable for Scene<'_, L> {
    fn submit(&self, pass: &mut Pass<'_, '_>) {
        let mut draw = |mesh: &Mesh<'_>, pose, color: Rgba| {
            let shader = Shadowed::new(color, AMBIENT, &self.light, self.map);
            Draw::new(mesh, CAMERA.place(pose), shader.per_pixel())
                .dither()
                .submit(pass);
        };
        self.poses.each_caster(&mut draw);
        for (tiles, &color) in FLOOR.as_flattened().iter().zip(PAVING.as_flattened()) {
            draw(tiles, self.poses.temple, color);
        }
        let bulb = Affine::IDENTITY.scale(const { scalar(0.09) });
        Draw::new(&ORB, CAMERA.place(bulb.translate(self.position)), FLAME).submit(pass);
    }
}

impl<L: Lamp> Demo for Night<L> {
    const NAME: &'static str = L::NAME;

    type Target = Rgb565;

    fn new(_: Size) -> Self {
        Self {
            millis: 0,
            depths: [0; _],
            lamp: PhantomData,
        }
    }

    fn advance(&mut self, input: &Input) {
        self.millis = input.millis;
    }

    fn prepare(&mut self, memory: &mut [u8]) -> Result<(), Error> {
        let (poses, (_, shadows)) = (Poses::at(self.millis), L::at(self.position()));
        shadows.render(&mut self.depths, memory, |camera, pass| {
            poses.cast(camera, pass)
        })?;
        Ok(())
    }

    fn background(&self) -> Rgb565 {
        Rgb565::new(0, 2, 3)
    }

    fn scene(&self) -> impl Renderable + '_ {
        let (light, shadows) = L::at(self.position());
        Scene {
            poses: Poses::at(self.millis),
            position: self.position(),
            light: light.color(FLAME),
            map: checked(shadows.map(&self.depths)),
        }
    }
}
