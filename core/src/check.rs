//! Holds every kernel equal to its scalar form, on whatever CPU this runs.

use core::array;
use core::num::NonZeroU32;

use embedded_graphics_core::geometry::{Point, Size};
use embedded_graphics_core::pixelcolor::Rgb565;

use crate::color::Rgba;
use crate::draw::shade;
use crate::materials::{Flat, Lit, Sun, Textured};
use crate::math::Vec3;
use crate::raster::runs::{Run, Waiting};
use crate::shader::Shader;
use crate::simd::check::{Cases, check_words};
use crate::state::{Nearer, NoStencil, Opaque, State};
use crate::target::{Canvas, Place};
use crate::texture::{Bilinear, Sampler, Texture};
use crate::varying::Varying;

const ROUNDS: u32 = 500;

/// Compares every kernel that this CPU uses with its scalar form, and gives the number of cases.
///
/// # Errors
///
/// The name of the first kernel that differs.
#[cfg(feature = "kernel-check")]
pub fn check_kernels() -> Result<u32, &'static str> {
    check_from(0x9e37_79b9)
}

fn check_from(seed: u32) -> Result<u32, &'static str> {
    let (mut cases, sun) = (Cases::new(seed), Sun::new(Vec3::Y));
    let compared = check_words(&mut cases)?;
    for _ in 0..ROUNDS {
        let texels: [u16; 64] = array::from_fn(|_| cases.word() as u16);
        let size = Size::new(1 + cases.up_to(7), 1 + cases.up_to(7));
        let texture = Texture::rgb565(&texels[..(size.width * size.height) as usize], size);
        let sampler = Sampler::new(texture.map_err(|_| "texture")?);
        let (textured, filtered) = (
            Textured::new(sampler),
            Textured::new(sampler.filter(Bilinear)),
        );
        let flat = Flat::new(bytemuck::cast::<u32, Rgba>(cases.word()));
        agrees(&Lit::new(flat, sun), Some(0), &mut cases).ok_or("lit_color")?;
        agrees(&textured, None, &mut cases).ok_or("texture")?;
        agrees(&Lit::new(textured, sun), Some(2), &mut cases).ok_or("lit_texture")?;
        agrees(&Lit::new(filtered, sun), Some(2), &mut cases).ok_or("lit_bilinear")?;
    }
    Ok(compared + 4 * ROUNDS)
}

/// `light` is the number of the varying that must stay between zero and one.
fn agrees<S: Shader>(shader: &S, light: Option<u32>, cases: &mut Cases) -> Option<()> {
    let runs: [Run<S::Varyings>; 3] = array::from_fn(|_| {
        let (start, depth, depth_step) = (cases.up_to(8), cases.word() >> 3, cases.word() >> 7);
        let end = start + 1 + cases.up_to(7);
        let mut numbers = |shift: u32| {
            let (words, lane) = (
                [cases.word(), cases.word(), cases.word()],
                core::cell::Cell::new(0),
            );
            Varying::zip([], &|[]| {
                let lane = lane.replace(lane.get() + 1);
                (words[lane as usize] >> if Some(lane) == light { shift } else { 0 }) as i32
            })
        };
        let (depth, depth_step) = (depth as i32, depth_step as i32);
        Run {
            start,
            end,
            depth,
            value: numbers(9),
            depth_step,
            step: numbers(12),
        }
    });
    let mut tuned: [[u32; 8]; 2] =
        array::from_fn(|_| array::from_fn(|_| cases.word() & 0x7fff_7fff));
    let mut plain = tuned;
    let state = &State {
        blend: Opaque,
        depth: Nearer,
        stencil: NoStencil,
    };
    let waiting = &Waiting {
        runs: &runs,
        details: &[],
        back: false,
    };
    shade::shade::<Rgb565, _, _, _, _, false>(shader, state, &mut canvas(&mut tuned), waiting);
    shade::each_fragment::<Rgb565, _, _, _, _, false>(
        shader,
        state,
        &mut canvas(&mut plain),
        waiting,
    );
    (tuned == plain).then_some(())
}

fn canvas([colors, depths]: &mut [[u32; 8]; 2]) -> Canvas<'_> {
    let place = Place {
        corner: Point::zero(),
        width: NonZeroU32::MIN,
    };
    Canvas {
        colors,
        depths: bytemuck::must_cast_slice_mut(depths),
        stencils: &mut [],
        place,
    }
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
