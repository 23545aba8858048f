//! Neon that glows, and its reflection in a polished floor.

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::{RgbColor, Size};
use smalti::effects::{
    Bloom, Filter, PixelRef, Post, Prepass, Reflective, Resolution, ToneCurve, ToneMap,
};
use smalti::target::Hdr;
use smalti::{
    Affine, Angle, Camera, Draw, Error, Fragment, I16F16, Mesh, Pass, Radiance, Renderable, Rgba,
    Shader, Vec3, Vertex, scalar,
};

use super::studio::{BLOCK, BLOCK_TRIANGLES, ORB, ORB_TRIANGLES, Paint, fitting, largest, put};
use crate::lathe::{Lathe, circle};
use crate::wave::{degrees, wave};
use crate::{Demo, Input};

const DIVISOR: u32 = 2;
const LARGEST: Resolution = largest(DIVISOR);

/// Where each stands from left to right, and its light.
const BARS: [(I16F16, Paint); 6] = [
    (scalar(-2.05), Paint::new([1.6, 0.4, 9.0])),
    (scalar(-1.7), Paint::new([0.1, 1.6, 8.0])),
    (scalar(-1.35), Paint::new([0.1, 4.0, 3.5])),
    (scalar(1.35), Paint::new([5.5, 3.6, 0.15])),
    (scalar(1.7), Paint::new([7.0, 1.4, 0.1])),
    (scalar(2.05), Paint::new([8.0, 0.25, 0.25])),
];
const BAR_RADIUS: I16F16 = scalar(0.07);
/// A ring of radius one, about the y axis.
static RING: Mesh = RING_SHAPE.mesh();
static RING_SHAPE: Lathe<7, 41> = Lathe::new(&circle::<9>(1.0, 0.08), 1);
const _: () = assert!(2 * 6 * 40 + ORB_TRIANGLES + BARS.len() * BLOCK_TRIANGLES >= 1000);

const LENS: Camera = Camera::perspective(Angle::degrees(44))
    .span_shorter_side()
    .range(scalar(1.0), scalar(60.0));

/// A small sun bounces in a ring of neon, between bars that dance.
#[derive(Clone, Debug)]
pub struct Neon {
    lamps: Lamps,
    prepass: Prepass<[u32; Prepass::words_with_colors(LARGEST)]>,
    bloom: Bloom<[u32; BLOOM_WORDS]>,
}

/// A narrow screen's levels round up by more.
const BLOOM_WORDS: usize = Bloom::words(LARGEST) * 9 / 8;

#[derive(Clone, Debug)]
struct Lamps {
    camera: Camera,
    sun: Affine,
    bars: [Affine; BARS.len()],
}

impl Lamps {
    fn at(millis: u32) -> Self {
        let turn = Affine::IDENTITY.rotate_y(degrees(wave(millis, 16_000) * 20));
        let eye = turn.apply(const { Vec3::from_f32(0.0, 1.15, 6.3) });
        let hop = Vec3::Y * (wave(millis, 3000).abs() * const { scalar(0.75) });
        let bars = core::array::from_fn(|bar| {
            let beat = wave(millis, 2300 + 370 * bar as u32);
            let height = beat / 4 + const { scalar(0.6) };
            (Affine::IDENTITY.stretch(Vec3::new(BAR_RADIUS, height, BAR_RADIUS)))
                .translate(Vec3::new(BARS[bar].0, height, I16F16::ZERO))
        });
        Self {
            camera: LENS.look_at(eye, const { Vec3::from_f32(0.0, 0.25, 0.0) }),
            sun: const { put([0.28; 3], [0.0, 0.43, 0.0]) }.translate(hop),
            bars,
        }
    }
}

impl Renderable<Hdr> for Lamps {
    fn submit(&self, pass: &mut Pass<'_, '_, Hdr>) {
        const UPRIGHT: Affine = (Affine::IDENTITY.scale(scalar(0.92)))
            .rotate_x(Angle::degrees(90))
            .translate(Vec3::from_f32(0.0, 1.0, 0.0));
        let mut draw = |mesh, place, paint| {
            Draw::new(mesh, self.camera.place(place), paint).submit(pass);
        };
        draw(&ORB, self.sun, const { Paint::new([9.0, 6.0, 3.0]) });
        draw(&RING, UPRIGHT, const { Paint::new([6.0, 0.2, 2.2]) });
        for (place, (_, paint)) in self.bars.into_iter().zip(BARS) {
            draw(&BLOCK, place, paint);
        }
    }
}

/// Dark squares that fade into the night, on a block of [`FLOOR`]'s size.
#[derive(Clone)]
struct Slate;

const FLOOR: Affine = put([32.0, 1.0, 32.0], [0.0, -1.0, 0.0]).rotate_y(Angle::degrees(45));

impl Shader for Slate {
    type Varyings = [I16F16; 2];
    type Color = Radiance;

    fn varyings(&self, vertex: &Vertex) -> [I16F16; 2] {
        [vertex.position.x * 32, vertex.position.z * 32]
    }

    #[inline(always)]
    fn fragment(&self, fragment: &Fragment<[I16F16; 2]>) -> Option<Radiance> {
        let [x, z] = fragment.varyings;
        let is_pale = (x.to_bits() ^ z.to_bits()) >> 16 & 1 == 0;
        let near = (I16F16::ONE - (x * x + z * z) / 48).max(I16F16::ZERO);
        let light = near * near / if is_pale { 28 } else { 90 };
        Some(Radiance::new([light * 3 / 4, light * 3 / 4, light * 2]))
    }
}

impl Renderable<Hdr> for Neon {
    fn submit(&self, pass: &mut Pass<'_, '_, Hdr>) {
        self.lamps.submit(pass);
        let (reach, thickness) = const { (scalar(8.0), scalar(0.15)) };
        // It fails only for a prepass without colours.
        if let Ok(polished) = Reflective::new(Slate, &self.prepass, reach, thickness) {
            let polished = polished.reflectance(const { scalar(0.004) });
            Draw::new(&BLOCK, self.lamps.camera.place(FLOOR), polished).submit(pass);
        }
        self.bloom.apply().submit(pass);
        Post::new(|pixel: PixelRef<'_, Hdr>| {
            let mapped = const { ToneMap::new(ToneCurve::Filmic, scalar(0.7)) }.color(pixel);
            Rgba::from(mapped.unwrap_or_default()).dithered(pixel.position())
        })
        .submit(pass);
    }
}

impl Demo for Neon {
    const NAME: &'static str = "bloom";

    type Target = Hdr;

    #[inline(always)]
    fn new(size: Size) -> Self {
        Self {
            lamps: Lamps::at(0),
            prepass: Prepass::with_colors(fitting(size, DIVISOR), [0; _]),
            bloom: Bloom::new(fitting(size, DIVISOR), [0; _]),
        }
    }

    fn advance(&mut self, input: &Input) {
        self.lamps = Lamps::at(input.millis);
    }

    fn prepare(&mut self, memory: &mut [u8]) -> Result<(), Error> {
        self.prepass
            .render(&self.lamps.camera, &self.lamps, memory)?;
        self.bloom.set_strength(const { scalar(0.5) });
        self.bloom.render(&self.lamps, memory)
    }

    fn background(&self) -> Rgb565 {
        Rgb565::BLACK
    }

    fn scene(&self) -> impl Renderable<Hdr> + '_ {
        self
    }
}
