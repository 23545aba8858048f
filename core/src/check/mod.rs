//! Holds every kernel equal to its scalar form, on whatever CPU this runs.

#[cfg(sample_kernels)]
mod samples;
#[cfg(vectors)]
mod stages;

use core::array;
use core::cell::Cell;
use core::num::NonZeroU32;

use embedded_graphics_core::geometry::{Point, Size};
use embedded_graphics_core::pixelcolor::Rgb565;

use crate::color::Rgba;
use crate::draw::shade;
use crate::materials::{Lit, Sun, Textured};
use crate::math::Vec3;
use crate::raster::check::check_cluster;
use crate::raster::runs::{Run, Waiting};
use crate::shader::Shader;
use crate::simd::DEPTH_FRACTION;
use crate::simd::check::{Cases, check_words};
use crate::state::{AlphaBlend, Blend, Nearer, NoStencil, Opaque, State};
use crate::target::{Canvas, Place};
use crate::texture::{Bilinear, Sampler, Texture};
use crate::varying::Varying;

const ROUNDS: u32 = 600;
/// The most pixels in a tile, and in a run.
const PIXELS: usize = 160;
/// The most runs in a call.
const RUNS: usize = 20;

/// Noise, for more texels than sixteen bits can count.
static TEXELS: [u16; 4096 * 17] = {
    let (mut texels, mut noise, mut i) = ([0; _], 1u32, 0);
    while i < texels.len() {
        noise = noise.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        texels[i] = (noise >> 16) as u16;
        i += 1;
    }
    texels
};

/// Compares every kernel that this CPU uses with its scalar form, and gives the number of cases.
///
/// # Errors
///
/// [`Error::Kernel`](crate::Error::Kernel), with the name of the first that differs.
#[cfg(feature = "kernel-check")]
pub fn check_kernels() -> Result<u32, crate::Error> {
    check_from(0x9e37_79b9).map_err(crate::Error::Kernel)
}

fn check_from(seed: u32) -> Result<u32, &'static str> {
    let (mut cases, sun) = (Cases::new(seed), Sun::new(Vec3::Y));
    let mut compared = check_words(&mut cases)?;
    for _ in 0..ROUNDS {
        let cases = &mut cases;
        compared += check_cluster(cases)?;
        #[cfg(vectors)]
        {
            compared += stages::check_stages(cases)?;
        }
        let sampler = Sampler::new(texture(cases).ok_or("the texture's size")?);
        let (nearest, bilinear) = (
            Textured::new(sampler),
            Textured::new(sampler.filter(Bilinear)),
        );
        let flat = bytemuck::cast::<u32, Rgba>(cases.word());
        agrees(&Lit::new(flat, sun), Some(0), cases).ok_or("lit_color")?;
        agrees(&nearest, None, cases).ok_or("texture")?;
        agrees(&Lit::new(nearest, sun), Some(2), cases).ok_or("lit_texture")?;
        agrees(&Lit::new(bilinear, sun), Some(2), cases).ok_or("lit_bilinear")?;
        #[cfg(sample_kernels)]
        if cases.up_to(7) == 0 {
            samples::agrees(&Lit::new(flat, sun), cases).ok_or("lit_color on samples")?;
            samples::agrees(&Lit::new(nearest, sun), cases).ok_or("lit_texture on samples")?;
        }

        // The opaque draw makes the tile's nearest depth stale.
        let mut tiles = Tiles::new(cases);
        tiles.draw((&flat, AlphaBlend), None, cases).ok_or("tint")?;
        tiles.draw((&flat, Opaque), None, cases).ok_or("flat")?;
        tiles.draw((&flat, AlphaBlend), None, cases).ok_or("tint")?;
    }
    Ok(compared + 7 * ROUNDS)
}

/// Tiny, a power of two, any size, or at a limit of some kernel.
fn texture(cases: &mut Cases) -> Option<Texture<&'static [u16]>> {
    const LIMITS: [u32; 8] = [1, 2, 255, 256, 1024, 1025, 4095, 4096];
    let class = cases.up_to(4);
    let mut side = |most: u32| match class {
        0 => 1 + cases.up_to(3),
        1 | 2 => 1 << cases.up_to(most.ilog2()),
        3 => 1 + cases.up_to(most.min(300) - 1),
        _ => LIMITS[cases.up_to(7) as usize].min(most),
    };
    let first = side(4096);
    let second = side((TEXELS.len() as u32 / first).min(4096));
    let size = match cases.up_to(1) {
        0 => Size::new(first, second),
        _ => Size::new(second, first),
    };
    let count = (first * second) as usize;
    let start = (cases.up_to(1) as usize).min(TEXELS.len() - count);
    Texture::rgb565(&TEXELS[start..start + count], size).ok()
}

fn agrees(shader: &impl Shader, light: Option<u32>, cases: &mut Cases) -> Option<()> {
    Tiles::new(cases).draw((shader, Opaque), light, cases)
}

/// The same tile twice: for the kernels, and for their scalar forms.
struct Tiles {
    tuned: Tile,
    plain: Tile,
    pixels: u32,
    /// Depths have this many bits. With few, many are equal.
    depth_bits: u32,
}

/// Its buffers are longer than its pixels, to show a store past their end.
#[derive(Clone, Copy)]
struct Tile {
    colors: [u32; PIXELS / 2 + 8],
    depths: [u32; PIXELS / 2 + 8],
    nearest: Option<u16>,
}

impl Tile {
    fn with_canvas(&mut self, pixels: u32, draw: impl FnOnce(&mut Canvas<'_>)) {
        let mut canvas = Canvas {
            colors: &mut self.colors,
            depths: &mut bytemuck::must_cast_slice_mut(&mut self.depths)[..pixels as usize],
            stencils: &mut [],
            place: Place {
                corner: Point::zero(),
                width: NonZeroU32::MAX,
            },
            nearest: self.nearest,
        };
        draw(&mut canvas);
        self.nearest = canvas.nearest;
    }
}

impl Tiles {
    fn new(cases: &mut Cases) -> Self {
        let depth_bits = [2, 16, 16][cases.up_to(2) as usize];
        // The farther these are, the more runs are nearer than all of them.
        let stored = ((1 << depth_bits) - 1) >> cases.up_to(3);
        let tile = Tile {
            colors: array::from_fn(|_| cases.word()),
            depths: array::from_fn(|_| cases.word() & (stored | stored << 16)),
            nearest: None,
        };
        Self {
            tuned: tile,
            plain: tile,
            pixels: PIXELS as u32 - cases.up_to(9),
            depth_bits,
        }
    }

    /// `light` is the number of the varying that must stay between zero and one.
    fn draw<S: Shader>(
        &mut self,
        (shader, blend): (&S, impl Blend),
        light: Option<u32>,
        cases: &mut Cases,
    ) -> Option<()> {
        let longest = [1, 1, 4, 20, 20, 100][cases.up_to(5) as usize];
        let runs: [Run<S::Varyings>; RUNS] = array::from_fn(|_| self.run(longest, light, cases));
        let waiting = &Waiting {
            runs: &runs[..cases.up_to(RUNS as u32) as usize],
            details: &[],
            back: false,
        };
        let state = &State {
            blend,
            depth: Nearer,
            stencil: NoStencil,
        };
        self.tuned.with_canvas(self.pixels, |canvas| {
            shade::shade::<Rgb565, _, _, _, _, false>(shader, state, canvas, waiting);
        });
        self.plain.with_canvas(self.pixels, |canvas| {
            shade::each_fragment::<Rgb565, _, _, _, _, false>(shader, state, canvas, waiting);
        });
        let (tuned, plain) = (&self.tuned, &self.plain);
        (tuned.colors == plain.colors && tuned.depths == plain.depths).then_some(())
    }

    fn run<V: Varying>(&self, longest: u32, light: Option<u32>, cases: &mut Cases) -> Run<V> {
        let length = 1 + cases.up_to(longest - 1);
        // Crowded against the tile's end, so that runs overlap.
        let start = self.pixels - length - cases.up_to((4 * longest).min(self.pixels - length));
        let (start, end) = match cases.up_to(99) {
            0 => (start, start),
            1 => (start + length, start),
            2 => (self.pixels + 1 - length, self.pixels + 1),
            3 => (start | 1 << 16, (start + length) | 1 << 16),
            4 => (length.wrapping_neg(), 0),
            _ => (start, start + length),
        };
        let depths = (1 << (self.depth_bits + DEPTH_FRACTION)) - 1;
        let (depth, depth_step) = ramp(depths, length, cases);
        let lanes: [(i32, i32); 3] = array::from_fn(|lane| match Some(lane as u32) == light {
            // Interpolation overshoots a little.
            true => {
                let (value, step) = ramp((1 << 24) + 600, length, cases);
                (value - 300, step)
            }
            // Fine steps stay near where they start, which is often a seam.
            false => (cases.word() as i32, cases.word() as i32 >> cases.up_to(24)),
        });
        let varying = |part: fn((i32, i32)) -> i32| {
            let lane = Cell::new(0);
            V::zip([], &|[]| part(lanes[lane.replace(lane.get() + 1)]))
        };
        Run {
            start,
            end,
            depth,
            value: varying(|(value, _)| value),
            depth_step,
            step: varying(|(_, step)| step),
        }
    }
}

/// A value and a step that stay between zero and `most` for `length` pixels.
fn ramp(most: u32, length: u32, cases: &mut Cases) -> (i32, i32) {
    let mut point = || match cases.up_to(15) {
        0 => most as i32,
        _ => cases.up_to(most) as i32,
    };
    let (first, last) = (point(), point());
    let step = match length {
        _ if cases.up_to(3) == 0 => 0,
        1 => cases.word() as i32,
        _ => (last - first) / (length as i32 - 1),
    };
    (first, step)
}

#[cfg(test)]
proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config {
        cases: 32,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Default::default()
    })]

    #[test]
    fn each_kernel_equals_its_scalar_form(seed in 1..=u32::MAX) {
        let outcome = check_from(seed);
        proptest::prop_assert!(outcome.is_ok_and(|cases| cases > 70_000), "{outcome:?}");
    }
}
