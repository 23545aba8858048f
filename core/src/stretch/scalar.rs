//! What each kernel computes.

use embedded_graphics_core::geometry::Point;

use super::{DISCARDED, Part, Stretch, is_packed};
use crate::color::{self, Color, Rgba};
use crate::simd::DEPTH_FRACTION;
use crate::state::Blend;

/// Gives each pixel its level, and counts those that are nearer than `depths` has.
pub fn test(
    stretch: &mut Stretch,
    part: Part,
    depths: &[u16],
    [mut depth, step]: [i32; 2],
) -> usize {
    let mut passed = 0;
    for (level, &stored) in stretch.levels.iter_mut().zip(&depths[part.range()]) {
        *level = (depth >> DEPTH_FRACTION) as u16;
        passed += usize::from(*level > stored);
        depth = depth.wrapping_add(step);
    }
    passed
}

/// Blends the pixels that are not discarded into `colors`. An opaque blend also stores the level.
pub fn merge<C: Color, B: Blend>(
    stretch: &Stretch,
    part: Part,
    [colors, depths]: [&mut [u16]; 2],
    blend: &B,
) {
    let (colors, depths) = (&mut colors[part.range()], &mut depths[part.range()]);
    let fragments = stretch.levels.iter().zip(stretch.colors);
    for ((&level, word), (pixel, depth)) in fragments.zip(colors.iter_mut().zip(depths)) {
        if level == DISCARDED {
            continue;
        }
        *pixel = if is_packed::<C>() {
            blend.mix_565(color::from_storage(word as u16), *pixel, Point::zero())
        } else {
            let [r, g, b, a] = word.to_le_bytes();
            blend.mix_565(Rgba::new(r, g, b, a), *pixel, Point::zero())
        };
        if B::OPAQUE {
            *depth = level;
        }
    }
}
