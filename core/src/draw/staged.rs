//! The pixel loop in three stages, for CPUs with vectors.
//!
//! A kernel tests a stretch of a run, the shader colours it, and a kernel blends and stores it.
//! The shader's loop then has no depth test, and the compiler may vectorize it too.

use core::{hint, slice};

use fixed::types::I16F16;

use crate::kernels::reach_length;
use crate::raster::runs::{Run, Waiting};
use crate::shader::{Fragment, Shader};
use crate::simd::keep_rolled;
use crate::state::{Blend, depth};
use crate::stretch::{self, DISCARDED, Part, ROOM, Stretch};
use crate::target::Canvas;
use crate::varying::Varying;

/// Whether the runs are long enough to repay the stages' set-up.
#[inline(always)]
pub fn pays<S: Shader, B: Blend>(shader: &S, runs: &[Run<S::Varyings>]) -> bool {
    let needs_packing = !stretch::is_packed::<S::Color>() && shader.uniform().is_none();
    let least = match (needs_packing, B::OPAQUE) {
        (false, true) if cfg!(wide) => return false,
        (false, _) => 16,
        (true, true) => 10,
        (true, false) => 6,
    };
    // A host's vectors take more instructions to set up and to mask.
    reach_length(runs, if cfg!(wide) { 2 * least } else { least })
}

/// Draws what `each_fragment` draws with the standard tests and a preset blend. A run that is partly
/// hidden goes to `unstaged`, so that no hidden pixel is shaded.
#[inline(never)]
#[cfg_attr(ram_loops, unsafe(link_section = ".data.smalti.each_stretch"))]
pub fn each_stretch<S: Shader, B: Blend>(
    (shader, blend): (&S, &B),
    canvas: &mut Canvas<'_>,
    waiting: &Waiting<'_, S::Varyings>,
    unstaged: impl Fn(&mut Canvas<'_>, &Waiting<'_, S::Varyings>),
) {
    let pixels = canvas.depths.len().min(2 * canvas.colors.len());
    let mut stretch = Stretch::new();
    for (number, mut run) in waiting.runs.iter().enumerate() {
        let details = waiting.details.get(number..).unwrap_or_default();
        let mut rest;
        while run.start < run.end && run.end as usize <= pixels {
            keep_rolled();
            let length = (run.end - run.start) as usize;
            let part = Part::new(run.start as usize, length);
            let depth = [run.depth, run.depth_step];
            let passed = stretch::test(&mut stretch, part, canvas.depths, depth);
            if passed == part.count() {
                let [dx, dy] = match details.first() {
                    Some(detail) if S::DERIVATIVES => detail.derivatives,
                    _ => [Varying::ZERO; 2],
                };
                let first = Fragment {
                    varyings: run.value,
                    dx,
                    dy,
                    position: canvas.place.point(run.start),
                    depth: I16F16::ZERO,
                    front_facing: !waiting.back,
                };
                color(shader, (first, run.step), &mut stretch, part);
                let colors = bytemuck::must_cast_slice_mut(canvas.colors);
                stretch::merge::<S::Color, B>(&stretch, part, [colors, canvas.depths], blend);
            } else if passed > 0 {
                hint::cold_path();
                let runs = slice::from_ref(run);
                unstaged(
                    canvas,
                    &Waiting {
                        runs,
                        details,
                        ..*waiting
                    },
                );
                break;
            }
            if length <= ROOM {
                break;
            }
            rest = after_stretch(run);
            run = &rest;
        }
    }
}

#[inline(always)]
fn color<S: Shader>(
    shader: &S,
    (mut fragment, step): (Fragment<S::Varyings>, S::Varyings),
    stretch: &mut Stretch,
    part: Part,
) {
    let fragments = stretch.levels.iter_mut().zip(&mut stretch.colors);
    for (level, word) in fragments.take(part.count()) {
        fragment.depth = depth::from_level(*level);
        match shader.fragment(&fragment) {
            Some(color) => *word = stretch::word(color),
            None => *level = DISCARDED,
        }
        fragment.varyings = fragment.varyings.advance(step, 1);
        fragment.position.x += 1;
    }
}

/// What is left of a long run after its first stretch.
#[inline(always)]
fn after_stretch<V: Varying>(run: &Run<V>) -> Run<V> {
    Run {
        start: run.start + ROOM as u32,
        depth: (run.depth).wrapping_add(run.depth_step.wrapping_mul(ROOM as i32)),
        value: run.value.advance(run.step, ROOM as i32),
        ..*run
    }
}
