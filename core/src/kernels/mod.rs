//! Whole pixel loops, written by hand for the commonest materials.
//!
//! Each draws what `draw::shade` draws with the material's own `fragment`, which is its scalar form,
//! and gives `false` on a CPU where the compiler's loop is as good. All of them pass over a run that
//! is empty or leaves the tile.
#![cfg_attr(
    asm_stages,
    expect(unsafe_code, reason = "see Unsafe code in docs/architecture.md")
)]

/// Lines of assembly as one string.
#[cfg(any(dsp, thumb1))]
macro_rules! lines {
    ($($line:expr),+ $(,)?) => { concat!($($line, "\n"),+) };
}

#[cfg(dsp)]
mod dsp;
#[cfg(helium)]
mod helium;
#[cfg(rv32)]
mod rv32;
pub mod samples;
#[cfg(thumb1)]
mod thumb1;
#[cfg(swar)]
mod tint;
#[cfg(wide)]
mod wide;

use fixed::types::I8F24;

use crate::color::Rgba;
use crate::raster::runs::Run;
use crate::texture::{Image, Uv};
use crate::varying::Varying;

/// Runs that wait for a kernel, and the RGB565 tile that they lie in.
#[cfg_attr(not(swar), expect(dead_code))]
pub struct Job<'a, V> {
    runs: &'a [Run<V>],
    /// As long as `depths`.
    colors: &'a mut [u16],
    depths: &'a mut [u16],
}

impl<'a, V> Job<'a, V> {
    #[inline(always)]
    pub(crate) fn new(runs: &'a [Run<V>], colors: &'a mut [u16], depths: &'a mut [u16]) -> Self {
        let pixels = colors.len().min(depths.len());
        Self {
            runs,
            colors: &mut colors[..pixels],
            depths: &mut depths[..pixels],
        }
    }
}

/// Guesses from three runs whether the mean length is `least` or more. Only speed may depend on it.
#[cfg(vectors)]
#[inline(always)]
pub fn reach_length<V>(runs: &[Run<V>], least: u32) -> bool {
    let length = |quarter: usize| {
        let run = runs.get(runs.len() * quarter / 4);
        run.map_or(0, |run| run.end.wrapping_sub(run.start))
    };
    // One look turns most of a fine mesh away.
    let middle = length(2);
    middle > least / 3 && middle.wrapping_add(length(1)).wrapping_add(length(3)) >= 3 * least
}

/// A surface's varyings, and the light on it.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct WithLight<V> {
    pub(crate) surface: V,
    pub(crate) light: I8F24,
}

crate::words::made_of_words!([V: Varying] WithLight<V>;);

impl<V: Varying> Varying for WithLight<V> {
    const HAS_CONSTANTS: bool = V::HAS_CONSTANTS;
    const ZERO: Self = Self {
        surface: V::ZERO,
        light: I8F24::ZERO,
    };

    #[inline(always)]
    fn zip<const N: usize>(inputs: [Self; N], lane: &impl Fn([i32; N]) -> i32) -> Self {
        let pairs = crate::varying::pick(inputs, |input| (input.surface, input.light));
        let (surface, light) = Varying::zip(pairs, lane);
        Self { surface, light }
    }

    #[inline(always)]
    fn with_constants(self, last: Self) -> Self {
        Self {
            surface: self.surface.with_constants(last.surface),
            ..self
        }
    }
}

// What the assembly takes for granted.
const _: () = assert!(crate::simd::DEPTH_FRACTION == 14);
const _: () = assert!(size_of::<Run<WithLight<()>>>() == 4 * 6);
const _: () = assert!(size_of::<Run<Uv>>() == 4 * 8);
const _: () = assert!(size_of::<Run<WithLight<Uv>>>() == 4 * 10);

macro_rules! kernels {
    ($($name:ident($input:ty, $varyings:ty);)+) => {$(
        #[inline(always)]
        pub fn $name(input: $input, job: Job<'_, $varyings>) -> bool {
            cfg_select! {
                helium => { helium::$name(input, job); true }
                dsp => { dsp::$name(input, job); true }
                thumb1 => { thumb1::$name(input, job) }
                rv32 => { rv32::$name(input, job); true }
                wide => { wide::$name(input, job) }
                _ => { let _ = (input, job); false }
            }
        }
    )+};
}

kernels! {
    lit_color(Rgba, WithLight<()>);
    texture(Image<'_>, Uv);
    lit_texture(Image<'_>, WithLight<Uv>);
    lit_bilinear(Image<'_>, WithLight<Uv>);
}

/// Blends one RGB565 colour, with an alpha out of 32, into the pixels that pass the depth test.
///
/// `nearest` is the greatest of the tile's depths, if that is known. This may find it.
#[inline(always)]
pub fn tint<V>(paint: (u16, u32), job: Job<'_, V>, nearest: &mut Option<u16>) -> bool {
    cfg_select! {
        helium => { helium::tint(paint, tint::clearance(&job, nearest), job); true }
        wide => { wide::tint(paint, tint::clearance(&job, nearest), job); true }
        swar => { tint::tint(paint, tint::clearance(&job, nearest), job); true }
        _ => { let _ = (paint, job, nearest); false }
    }
}
