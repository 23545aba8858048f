//! The pixel loops for a host: eight pixels at a time, through the `wide` crate.
//!
//! A run's last vector reaches past its end, and stores there what it loaded. The opaque loops
//! leave runs to the compiler's loop if those would fill too few lanes.

mod texels;

use core::array;

use ::wide::{i32x8, u16x8};

use self::texels::{Grid, fraction};
use super::{Job, WithLight, reach_length};
use crate::color::Rgba;
use crate::raster::runs::Run;
use crate::simd::eight::{self, Channels, Ramp, upper_halves};
use crate::texture::{Image, Uv};

/// The shortest runs on which an opaque loop wins. A filter repays its set-up sooner.
const SHORTEST: u32 = 5;
const SHORTEST_FILTERED: u32 = 3;

#[inline(never)]
pub fn lit_color(Rgba { r, g, b, .. }: Rgba, job: Job<'_, WithLight<()>>) -> bool {
    let color = Channels([r, g, b].map(|channel| u16x8::splat(channel.into())));
    let lanes = |varyings: WithLight<()>| [varyings.light.to_bits()];
    opaque(
        job,
        SHORTEST,
        lanes,
        #[inline(always)]
        |[light]| {
            let lit = color.times(upper_halves(light + (1 << 15)));
            lit.rounded(8).narrowed().to_565()
        },
    )
}

/// With no gather instruction and no arithmetic on the texels, the compiler's loop is as good.
#[inline(always)]
pub fn texture(_: Image<'_>, _: Job<'_, Uv>) -> bool {
    false
}

#[inline(never)]
pub fn lit_texture(image: Image<'_>, job: Job<'_, WithLight<Uv>>) -> bool {
    let Some(grid) = Grid::new(image) else {
        return false;
    };
    opaque(
        job,
        SHORTEST,
        lit_lanes,
        #[inline(always)]
        |[u, v, light]| dim(Channels::of_565(grid.nearest([u, v])), light),
    )
}

#[inline(never)]
pub fn lit_bilinear(image: Image<'_>, job: Job<'_, WithLight<Uv>>) -> bool {
    let Some(grid) = Grid::new(image) else {
        return false;
    };
    opaque(
        job,
        SHORTEST_FILTERED,
        lit_lanes,
        #[inline(always)]
        |[u, v, light]| dim(grid.bilinear([u, v]), light),
    )
}

/// Runs that are at least as near as `clearance` at both ends are not tested.
#[inline(never)]
pub fn tint<V>((color, alpha): (u16, u32), clearance: i32, job: Job<'_, V>) {
    let front = Channels::of_565(u16x8::splat(color)).times(u16x8::splat(alpha as u16));
    let kept = u16x8::splat(32 - alpha as u16);
    let blend = |behind| {
        let behind = Channels::of_565(behind).times(kept);
        behind.plus(front).rounded(5).to_565()
    };
    for run in job.runs {
        let (mut at, end) = (run.start as usize, run.end as usize);
        let Some(pixels) = job.colors.get_mut(at..end) else {
            continue;
        };
        let (depth, step) = (run.depth, run.depth_step);
        let last = depth.wrapping_add(step.wrapping_mul(pixels.len() as i32 - 1));
        if depth >= clearance && last >= clearance {
            let (eights, rest) = pixels.as_chunks_mut();
            for pixels in eights {
                *pixels = blend(u16x8::from_array(*pixels)).to_array();
            }
            let left = rest.len();
            let colors = &mut job.colors[end - left..];
            let behind = eight::load(colors);
            eight::store(colors, eight::first(left).select(blend(behind), behind));
            continue;
        }
        let mut depth = Ramp::of_depth(depth, step);
        while at < end {
            let (colors, stored) = (&mut job.colors[at..], eight::load(&job.depths[at..]));
            let passes = upper_halves(depth.take()).simd_gt(stored) & eight::first(end - at);
            let behind = eight::load(colors);
            eight::store(colors, passes.select(blend(behind), behind));
            at += 8;
        }
    }
}

/// Draws the colours that `shade` makes of the `lanes` of the varyings.
#[inline(always)]
fn opaque<V: Copy, const N: usize>(
    Job {
        runs,
        colors,
        depths,
    }: Job<'_, V>,
    shortest: u32,
    lanes: impl Fn(V) -> [i32; N],
    shade: impl Fn([i32x8; N]) -> u16x8,
) -> bool {
    if !reach_length(runs, shortest) {
        return false;
    }
    let colors = &mut colors[..depths.len()];
    for &Run {
        start,
        end,
        depth,
        value,
        depth_step,
        step,
    } in runs
    {
        let (mut at, end) = (start as usize, end as usize);
        if end > depths.len() {
            continue;
        }
        let mut depth = Ramp::of_depth(depth, depth_step);
        let (values, steps) = (lanes(value), lanes(step));
        let mut ramps: [Ramp; N] = array::from_fn(|i| Ramp::new(values[i], steps[i]));
        while at < end {
            let (colors, depths) = (&mut colors[at..], &mut depths[at..]);
            let (levels, stored) = (upper_halves(depth.take()), eight::load(depths));
            let passes = levels.simd_gt(stored) & eight::first(end - at);
            let values = array::from_fn(|i| ramps[i].take());
            if passes.any() {
                eight::store(depths, passes.select(levels, stored));
                eight::store(colors, passes.select(shade(values), eight::load(colors)));
            }
            at += 8;
        }
    }
    true
}

#[inline(always)]
fn lit_lanes(WithLight { surface, light }: WithLight<Uv>) -> [i32; 3] {
    [fraction(surface.u), fraction(surface.v), light.to_bits()]
}

/// `light` has 24 fraction bits.
#[inline(always)]
fn dim(color: Channels, light: i32x8) -> u16x8 {
    let light = upper_halves(light + (1 << 18)) >> 3;
    color.times(light).rounded(5).to_565()
}
