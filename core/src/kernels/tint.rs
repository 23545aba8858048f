//! Translucent runs of one colour. A run that is nearer than everything in the tile needs no test.

use super::Job;
use crate::simd::{self, DEPTH_FRACTION, keep_rolled};

/// The tile is scanned for runs that cover one of its pixels in this many. So a few sparks do not
/// pay for a scan.
const WORTH_A_SCAN: usize = 32;

/// A depth from which every fragment passes the test.
#[inline(always)]
pub fn clearance<V>(job: &Job<'_, V>, nearest: &mut Option<u16>) -> i32 {
    if nearest.is_none() {
        let mut pixels = 0u32;
        for run in job.runs {
            keep_rolled();
            pixels = pixels.wrapping_add(run.end.wrapping_sub(run.start));
        }
        if pixels as usize >= job.depths.len() / WORTH_A_SCAN {
            *nearest = Some(simd::greatest(job.depths));
        }
    }
    nearest.map_or(i32::MAX, |level| (i32::from(level) + 1) << DEPTH_FRACTION)
}

#[cfg(not(vectors))]
#[inline(never)]
#[cfg_attr(ram_loops, unsafe(link_section = ".data.smalti.tint"))]
pub fn tint<V>((color, alpha): (u16, u32), clearance: i32, job: Job<'_, V>) {
    let tint = simd::Tint::new(color, alpha);
    for run in job.runs {
        keep_rolled();
        let range = run.start as usize..run.end as usize;
        let Some(pixels) = job.colors.get_mut(range.clone()) else {
            continue;
        };
        let (depth, step) = (run.depth, run.depth_step);
        let last = depth.wrapping_add(step.wrapping_mul(pixels.len() as i32 - 1));
        if depth >= clearance && last >= clearance {
            tint.blend(pixels);
        } else if let Some(depths) = job.depths.get(range) {
            tested(&tint, (pixels, depths), (depth, step));
        }
    }
}

/// Blends each stretch of pixels that pass.
#[cfg(not(vectors))]
#[inline(never)]
#[cfg_attr(ram_loops, unsafe(link_section = ".data.smalti.tested"))]
fn tested(tint: &simd::Tint, (pixels, depths): (&mut [u16], &[u16]), (depth, step): (i32, i32)) {
    // The level fills the upper half.
    let (mut depth, step) = (
        (depth as u32) << (16 - DEPTH_FRACTION),
        (step as u32) << (16 - DEPTH_FRACTION),
    );
    let mut left = depths.iter();
    let mut passes = |&stored: &u16| {
        keep_rolled();
        let level = depth >> 16;
        depth = simd::opaque(depth.wrapping_add(step) as i32) as u32;
        level > u32::from(stored)
    };
    while left.any(&mut passes) {
        let start = depths.len() - left.len() - 1;
        let hidden = !left.all(&mut passes);
        let end = depths.len() - left.len() - usize::from(hidden);
        if let Some(stretch) = pixels.get_mut(start..end) {
            tint.blend(stretch);
        }
    }
}
