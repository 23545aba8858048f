//! Ambient occlusion and contact shadows, from depth alone.

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::Size;
use smalti::effects::{AmbientOcclusion, ContactShadows, Prepass, Resolution};
use smalti::materials::{Lit, Sun};
use smalti::{Affine, Angle, Camera, Draw, Error, I16F16, Pass, Renderable, Rgba, Vec3, scalar};

use super::studio::{BLOCK, BLOCK_TRIANGLES, ORB, ORB_TRIANGLES, fitting, largest, put};
use crate::wave::{phase, wave};
use crate::{Demo, Input};

const DIVISOR: u32 = 2;
const LARGEST: Resolution = largest(DIVISOR);

const SIDE: u32 = 7;
/// The pillar that each stands on, and its colour.
const ORBS: [(u32, Rgba); 4] = [
    (24, Rgba::rgb(255, 110, 80)),
    (36, Rgba::rgb(70, 200, 205)),
    (40, Rgba::rgb(255, 200, 70)),
    (11, Rgba::rgb(130, 150, 255)),
];
const _: () =
    assert!((SIDE * SIDE) as usize * BLOCK_TRIANGLES + ORBS.len() * ORB_TRIANGLES >= 1000);

const TOWARD_SUN: Vec3 = Vec3::from_f32(-0.7, 0.75, 0.3);
const SUN: Sun = Sun::new(TOWARD_SUN)
    .ambient(scalar(0.74))
    .strength(scalar(0.33));
const LENS: Camera = Camera::perspective(Angle::degrees(34))
    .span_shorter_side()
    .range(scalar(5.0), scalar(40.0));

/// Pillars of plaster rise and fall, and carry four balls.
#[derive(Clone, Debug)]
pub struct Ssao {
    pillars: Pillars,
    prepass: Prepass<[u32; Prepass::words(LARGEST)]>,
    occlusion: AmbientOcclusion<[u32; AmbientOcclusion::words(LARGEST)]>,
    shadows: ContactShadows<[u32; ContactShadows::words(LARGEST)]>,
}

#[derive(Clone, Debug)]
struct Pillars {
    camera: Camera,
    heights: [I16F16; (SIDE * SIDE) as usize],
}

impl Pillars {
    fn at(millis: u32) -> Self {
        let turn = Affine::IDENTITY.rotate_y(phase(millis, 40_000) + Angle::degrees(24));
        let eye = turn.apply(const { Vec3::from_f32(0.0, 7.4, 9.2) });
        let heights = core::array::from_fn(|pillar| {
            let [x, z] = [pillar as u32 % SIDE, pillar as u32 / SIDE];
            let ring = x.abs_diff(SIDE / 2).max(z.abs_diff(SIDE / 2)) as i32;
            let swell = wave(millis.wrapping_add(1900 * x * x + 2900 * z), 7000);
            swell * const { scalar(0.42) } + (5 - ring) * const { scalar(0.36) }
        });
        let camera = LENS.look_at(eye, const { Vec3::from_f32(0.0, 0.75, 0.0) });
        Self { camera, heights }
    }

    /// The middle of a pillar's top.
    fn top(&self, pillar: u32) -> Vec3 {
        let [x, z] = [pillar % SIDE, pillar / SIDE].map(|at| at as i16 - SIDE as i16 / 2);
        Vec3::ints(x, 0, z) + Vec3::Y * self.heights[pillar as usize]
    }
}

impl Renderable for Pillars {
    fn submit(&self, pass: &mut Pass<'_, '_>) {
        const ON_TOP: Affine = put([0.5; 3], [0.0, 0.5, 0.0]);
        const BELOW: Affine = put([0.5, 1.2, 0.5], [0.0, -1.2, 0.0]);
        const FLOOR: Affine = put([30.0, 1.0, 30.0], [0.0, -1.0, 0.0]);
        let plaster = |color| Lit::new(color, SUN);
        for (pillar, color) in ORBS {
            let place = self.camera.place(ON_TOP.translate(self.top(pillar)));
            Draw::new(&ORB, place, plaster(color)).submit(pass);
        }
        Draw::new(&BLOCK, &self.camera, plaster(Rgba::rgb(255, 247, 235)))
            .instances(SIDE * SIDE, |pillar| BELOW.translate(self.top(pillar)))
            .submit(pass);
        let floor = self.camera.place(FLOOR);
        Draw::new(&BLOCK, floor, plaster(Rgba::rgb(176, 204, 220))).submit(pass);
    }
}

impl Demo for Ssao {
    const NAME: &'static str = "ssao";

    type Target = Rgb565;

    #[inline(always)]
    fn new(size: Size) -> Self {
        Self {
            pillars: Pillars::at(0),
            prepass: Prepass::new(fitting(size, DIVISOR), [0; _]),
            occlusion: AmbientOcclusion::new(const { scalar(1.4) }, [0; _]),
            shadows: ContactShadows::new(const { scalar(0.6) }, const { scalar(0.6) }, [0; _]),
        }
    }

    fn advance(&mut self, input: &Input) {
        self.pillars = Pillars::at(input.millis);
    }

    fn prepare(&mut self, memory: &mut [u8]) -> Result<(), Error> {
        (self.prepass).render(&self.pillars.camera, &self.pillars, memory)?;
        self.occlusion.set_strength(const { scalar(1.1) });
        self.occlusion.update(&self.prepass)?;
        self.shadows.set_strength(const { scalar(0.3) });
        self.shadows.update(&self.prepass, TOWARD_SUN)
    }

    fn background(&self) -> Rgb565 {
        Rgb565::new(21, 49, 26)
    }

    fn scene(&self) -> impl Renderable + '_ {
        let (occlusion, shadows) = (&self.occlusion, &self.shadows);
        let effects = (occlusion.apply(&self.prepass), shadows.apply(&self.prepass));
        (&self.pillars, effects)
    }
}
