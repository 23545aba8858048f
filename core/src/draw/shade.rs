//! The pixel loop: depth test, fragment shader, blend.

use crate::blend::Blend;
use crate::kernels::Job;
use crate::raster::runs::{Derivatives, Run};
use crate::shader::{Fragment, Shader};
use crate::simd::{DEPTH_FRACTION, keep_rolled, opaque};
use crate::tile::Canvas;
use crate::varying::Varying;

#[inline(always)]
pub fn shade<S: Shader, B: Blend>(
    shader: &S,
    blend: B,
    canvas: &mut Canvas<'_>,
    runs: &[Run<S::Varyings>],
    derivatives: &[Derivatives<S::Varyings>],
) {
    if !(B::WRITES_DEPTH
        && shader.kernel(Job {
            runs,
            colors: canvas.colors,
            depths: canvas.depths,
        }))
    {
        each_fragment(shader, blend, canvas, runs, derivatives);
    }
}

#[inline(never)]
pub fn each_fragment<S: Shader, B: Blend>(
    shader: &S,
    blend: B,
    canvas: &mut Canvas<'_>,
    runs: &[Run<S::Varyings>],
    derivatives: &[Derivatives<S::Varyings>],
) {
    let place = canvas.place;
    let (colors, depths) = canvas.buffers();
    for (number, run) in runs.iter().enumerate() {
        let range = run.start as usize..run.end as usize;
        let (colors, depths) = (&mut colors[range.clone()], &mut depths[range]);
        if let Some(color) = shader.uniform()
            && blend.merge_span(color, (colors, depths), (run.depth, run.depth_step))
        {
            continue;
        }
        let [dx, dy] = match derivatives.get(number) {
            Some(&derivatives) if S::DERIVATIVES => derivatives,
            _ => [Varying::ZERO; 2],
        };
        let mut fragment = Fragment {
            varyings: run.value,
            dx,
            dy,
            position: place.point(run.start),
        };
        let (mut depth, depth_step) = (run.depth, opaque(run.depth_step));
        let step = Varying::zip([run.step], &|[step]| opaque(step));
        for (pixel, stored) in colors.iter_mut().zip(depths) {
            keep_rolled();
            if depth as u32 >> DEPTH_FRACTION > u32::from(*stored)
                && let Some(color) = shader.fragment(&fragment)
            {
                *pixel = blend.merge(color, *pixel);
                if B::WRITES_DEPTH {
                    depth = opaque(depth);
                    *stored = (depth >> DEPTH_FRACTION) as u16;
                }
            } else {
                // Not rare, but this keeps drawn pixels on the straight path.
                core::hint::cold_path();
            }
            depth = opaque(depth.wrapping_add(depth_step));
            fragment.varyings = fragment.varyings.advance(step, 1);
            fragment.position.x += 1;
        }
    }
}
