//! A room with no lights but what its surfaces give each other.

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::{RgbColor, Size};
use smalti::effects::{GlobalIllumination, PixelRef, Post, Prepass, Resolution};
use smalti::target::Hdr;
use smalti::{Affine, Angle, Camera, Draw, Error, Mesh, Pass, Renderable, Rgba, Vec3, scalar};

use super::studio::{BLOCK, ORB, ORB_TRIANGLES, Paint, fitting, largest, put};
use crate::wave::{phase, wave};
use crate::{Demo, Input};

const DIVISOR: u32 = 3;
const LARGEST: Resolution = largest(DIVISOR);

const _: () = assert!(2 * ORB_TRIANGLES >= 1000);

/// Those that it gathers.
const FRAMES: u8 = 24;
const WHITE: Paint = Paint::new([0.67, 0.64, 0.6]);
const LENS: Camera = Camera::perspective(Angle::degrees(52))
    .span_shorter_side()
    .range(scalar(1.0), scalar(12.0));

const TALL: Affine = put([0.55, 1.1, 0.55], [0.0, 1.1, 0.0])
    .rotate_y(Angle::degrees(24))
    .translate(Vec3::from_f32(-0.85, 0.0, -0.8));
static FIXTURES: [(&Mesh, Affine, Paint); 8] = [
    (&ORB, put([0.65; 3], [1.05, 0.65, -0.2]), WHITE),
    (&BLOCK, TALL, WHITE),
    (
        &BLOCK,
        put([1.0, 0.04, 0.8], [0.0, 3.58, -0.4]),
        Paint::new([5.0, 4.3, 3.3]),
    ),
    (
        &BLOCK,
        put([0.1, 2.0, 4.0], [-2.1, 1.8, 2.0]),
        Paint::new([0.8, 0.03, 0.025]),
    ),
    (
        &BLOCK,
        put([0.1, 2.0, 4.0], [2.1, 1.8, 2.0]),
        Paint::new([0.03, 0.5, 0.07]),
    ),
    (&BLOCK, put([2.1, 0.1, 4.0], [0.0, -0.1, 2.0]), WHITE),
    (&BLOCK, put([2.1, 0.1, 4.0], [0.0, 3.7, 2.0]), WHITE),
    (&BLOCK, put([2.1, 2.0, 0.1], [0.0, 1.8, -2.1]), WHITE),
];

/// A red wall and a green one tint a white room, where a glowing ball rolls about.
#[derive(Clone, Debug)]
pub struct Ssgi {
    room: Room,
    prepass: Prepass<[u32; Prepass::words_with_colors(LARGEST)]>,
    light: GlobalIllumination<[u32; GlobalIllumination::words(LARGEST)]>,
}

#[derive(Clone, Debug)]
struct Room {
    camera: Camera,
    ball: Affine,
}

impl Room {
    fn at(millis: u32) -> Self {
        const BALL: Affine = put([0.3; 3], [0.45, 0.3, 0.0]);
        let sway = Vec3::X * (wave(millis, 14_000) / 2);
        let eye = sway + const { Vec3::from_f32(0.0, 2.1, 5.3) };
        let round = BALL.rotate_y(phase(millis, 12_000) + Angle::degrees(100));
        Self {
            camera: LENS.look_at(eye, const { Vec3::from_f32(0.0, 1.55, 0.0) }),
            ball: round.translate(const { Vec3::from_f32(-0.1, 0.0, 0.75) }),
        }
    }
}

impl Renderable<Hdr> for Room {
    fn submit(&self, pass: &mut Pass<'_, '_, Hdr>) {
        let ball = (&ORB, self.ball, const { Paint::new([0.35, 1.3, 6.5]) });
        for (mesh, place, paint) in [&ball].into_iter().chain(&FIXTURES) {
            Draw::new(*mesh, self.camera.place(*place), paint.clone()).submit(pass);
        }
    }
}

impl Demo for Ssgi {
    const NAME: &'static str = "ssgi";

    type Target = Hdr;

    #[inline(always)]
    fn new(size: Size) -> Self {
        Self {
            room: Room::at(0),
            prepass: Prepass::with_colors(fitting(size, DIVISOR), [0; _]),
            light: GlobalIllumination::new(const { scalar(4.0) }, const { scalar(0.6) }, [0; _]),
        }
    }

    fn advance(&mut self, input: &Input) {
        self.room = Room::at(input.millis);
    }

    fn prepare(&mut self, memory: &mut [u8]) -> Result<(), Error> {
        self.prepass.render(&self.room.camera, &self.room, memory)?;
        self.light.update(&self.prepass)
    }

    fn settle(&mut self, memory: &mut [u8]) -> Result<(), Error> {
        self.light.restart();
        self.light.set_frames(FRAMES);
        self.prepass.render(&self.room.camera, &self.room, memory)?;
        (1..FRAMES).try_for_each(|_| self.light.update(&self.prepass))
    }

    fn background(&self) -> Rgb565 {
        Rgb565::BLACK
    }

    fn scene(&self) -> impl Renderable<Hdr> + '_ {
        let dither = Post::new(|pixel: PixelRef<'_, Hdr>| {
            Rgba::from(pixel.color()).dithered(pixel.position())
        });
        (&self.room, (self.light.apply(&self.prepass), dither))
    }
}
