//! Textured pixel loops for images of any size, in plain Rust. They win by shifting each number once
//! for a run, to where a pixel needs only one instruction to take it.

use crate::kernels::{Job, WithLight};
use crate::raster::runs::Run;
use crate::simd::{self, DEPTH_FRACTION, opaque};
use crate::texture::{Image, Uv};

/// A run's pixels, with its depth shifted so that the level is the upper half.
struct Span<'a> {
    colors: &'a mut [u16],
    depths: &'a mut [u16],
    depth: Ramp,
}

/// A number that steps along a run.
#[derive(Clone, Copy)]
struct Ramp {
    value: u32,
    step: u32,
}

impl Ramp {
    #[inline(always)]
    fn new(value: i32, step: i32, shift: u32) -> Self {
        Self {
            value: (value << shift) as u32,
            step: opaque(step << shift) as u32,
        }
    }

    /// Their fractions fill the word.
    #[inline(always)]
    fn of_uv(value: Uv, step: Uv) -> [Self; 2] {
        [
            Self::new(value.u.to_bits(), step.u.to_bits(), 12),
            Self::new(value.v.to_bits(), step.v.to_bits(), 12),
        ]
    }

    /// To be cut to five fraction bits, which then rounds it.
    #[inline(always)]
    fn of_light<V>(run: &Run<WithLight<V>>) -> Self {
        let value = run.value.light.to_bits().wrapping_add(1 << 18);
        Self::new(value, run.step.light.to_bits(), 0)
    }

    #[inline(always)]
    fn advance(&mut self) {
        self.value = opaque(self.value.wrapping_add(self.step) as i32) as u32;
    }
}

impl Span<'_> {
    #[inline(always)]
    fn draw<const N: usize>(mut self, mut ramps: [Ramp; N], shade: impl Fn([u32; N]) -> u16) {
        for (color, stored) in self.colors.iter_mut().zip(self.depths) {
            let level = self.depth.value >> 16;
            if level > u32::from(*stored) {
                *stored = level as u16;
                *color = shade(core::array::from_fn(|i| ramps[i].value));
            } else {
                // Not rare, but this keeps drawn pixels on the straight path.
                core::hint::cold_path();
            }
            self.depth.advance();
            ramps.iter_mut().for_each(Ramp::advance);
        }
    }
}

#[inline(always)]
fn each_run<V>(job: Job<'_, V>, draw: impl Fn(&Run<V>, Span<'_>)) {
    for run in job.runs {
        let (start, end) = (run.start as usize, run.end as usize);
        if start < end && end <= job.depths.len() {
            let span = Span {
                colors: &mut job.colors[..job.depths.len()][start..end],
                depths: &mut job.depths[start..end],
                depth: Ramp::new(run.depth, run.depth_step, 16 - DEPTH_FRACTION),
            };
            draw(run, span);
        }
    }
}

/// Less than `whole`.
#[inline(always)]
fn part(fraction: u32, whole: u32) -> u32 {
    ((u64::from(fraction) * u64::from(whole)) >> 32) as u32
}

#[inline(always)]
fn nearest(image: Image<'_>, u: u32, v: u32) -> u16 {
    let index = part(v, image.height()) * image.width() + part(u, image.width());
    // SAFETY: the column and the row are inside the image.
    unsafe { *image.texels().add(index as usize) }
}

#[inline(never)]
#[cfg_attr(ram_loops, unsafe(link_section = ".data.smalti.texture"))]
pub fn texture(image: Image<'_>, job: Job<'_, Uv>) {
    each_run(job, |run, span| {
        span.draw(Ramp::of_uv(run.value, run.step), |[u, v]| {
            nearest(image, u, v)
        });
    });
}

#[inline(never)]
#[cfg_attr(ram_loops, unsafe(link_section = ".data.smalti.lit_texture"))]
pub fn lit_texture(image: Image<'_>, job: Job<'_, WithLight<Uv>>) {
    each_run(job, |run, span| {
        let [u, v] = Ramp::of_uv(run.value.surface, run.step.surface);
        let light = Ramp::of_light(run);
        let lit = |u, v, light: u32| simd::dim_565(nearest(image, u, v), light >> 19);
        match light.step {
            0 => span.draw([u, v], |[u, v]| lit(u, v, light.value)),
            _ => span.draw([u, v, light], |[u, v, light]| lit(u, v, light)),
        }
    });
}

#[inline(never)]
#[cfg_attr(ram_loops, unsafe(link_section = ".data.smalti.lit_bilinear"))]
pub fn lit_bilinear(image: Image<'_>, job: Job<'_, WithLight<Uv>>) {
    let (width, height) = (image.width(), image.height());
    // `Wrap::straddle`.
    let straddle = |fraction: u32, side: u32| {
        let texels = part(fraction, side << 16).wrapping_sub(0x7c00);
        (texels >> 16, texels >> 11 & 31)
    };
    // SAFETY: both uses keep inside the image.
    let at = |index: usize| unsafe { simd::spread(*image.texels().add(index)) };
    let shade = |[u, v, light]: [u32; 3]| {
        let ((x, across), (y, down)) = (straddle(u, width), straddle(v, height));
        let [a, b, c, d] = if x < width - 1 && y < height - 1 {
            let (top, stride) = ((y * width + x) as usize, width as usize);
            [at(top), at(top + 1), at(top + stride), at(top + stride + 1)]
        } else {
            core::hint::cold_path();
            let neighbours = |first: u32, last: u32| match first < last {
                true => [first, first + 1],
                false => [last, 0],
            };
            let [left, right] = neighbours(x, width - 1);
            let [top, bottom] = neighbours(y, height - 1);
            let at = |x: u32, y: u32| at((y * width + x) as usize);
            [
                at(left, top),
                at(right, top),
                at(left, bottom),
                at(right, bottom),
            ]
        };
        // `swar::mix_565` as the first texel and three differences.
        let (right, below) = (b.wrapping_sub(a), c.wrapping_sub(a));
        let sum = simd::weigh(simd::SPREAD_HALF.wrapping_add(a << 5), right, across);
        let sum = simd::weigh(sum, below, down);
        let twist = d.wrapping_sub(c).wrapping_sub(right);
        let mixed = simd::weigh(sum, twist, (across * down + 16) >> 5) >> 5 & simd::SPREAD;
        simd::gather(simd::weigh(simd::SPREAD_HALF, mixed, light >> 19))
    };
    each_run(job, |run, span| {
        let [u, v] = Ramp::of_uv(run.value.surface, run.step.surface);
        span.draw([u, v, Ramp::of_light(run)], shade);
    });
}
