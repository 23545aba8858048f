//! Whole pixel loops, written by hand for the commonest opaque materials.
//!
//! Each draws what `draw::shade` draws with the material's own `fragment`, which is its scalar form,
//! and gives `false` on a CPU where the compiler's loop is as good.

#[cfg(dsp)]
mod dsp;

use embedded_graphics_core::geometry::Size;
use fixed::types::I8F24;

use crate::color::Rgba;
use crate::raster::runs::Run;

use crate::texture::Uv;
use crate::varying::Varying;

/// Runs that wait for a kernel, and the RGB565 tile that they lie in.
pub struct Job<'a, V> {
    pub(crate) runs: &'a [Run<V>],
    pub(crate) colors: &'a mut [u16],
    pub(crate) depths: &'a mut [u16],
}

/// A surface's varyings, and the light on it.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct WithLight<V> {
    pub(crate) surface: V,
    pub(crate) light: I8F24,
}

impl<V: Varying> Varying for WithLight<V> {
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

/// The largest level of an RGB565 texture that repeats.
type Image<'a> = (&'a [u16], Size);

macro_rules! kernels {
    ($($name:ident($input:ty, $varyings:ty);)+) => {$(
        #[inline(always)]
        pub fn $name(input: $input, job: Job<'_, $varyings>) -> bool {
            #[cfg(dsp)]
            dsp::$name(input, job);
            #[cfg(not(dsp))]
            let _ = (input, job.runs, job.colors, job.depths);
            cfg!(dsp)
        }
    )+};
}

kernels! {
    lit_color(Rgba, WithLight<()>);
    texture(Image<'_>, Uv);
    lit_texture(Image<'_>, WithLight<Uv>);
    lit_bilinear(Image<'_>, WithLight<Uv>);
}
