//! Holds the kernels of a stretch equal to their scalar forms.

use core::array;

use super::{DISCARDED, Part, ROOM, Stretch, scalar};
use crate::color::Color;
use crate::simd::check::Cases;
use crate::state::Blend;

/// Longer than any stretch, to show a store past its end.
const PIXELS: usize = ROOM + 12;

/// Compares one stretch, and gives the name of the kernel that differs.
pub fn check_stretch<C: Color>(blend: &impl Blend, cases: &mut Cases) -> Result<(), &'static str> {
    let [start, length, spare] = [1, ROOM as u32 + 2, 8].map(|most| cases.up_to(most) as usize);
    let part = Part::new(start, length);
    let (count, tile) = (part.count, ..part.range().end + spare);
    // With few bits, many depths are equal.
    let shift = [0, 14][cases.up_to(1) as usize];
    let mut buffers: [[u16; PIXELS]; 2] =
        [0, shift].map(|shift| array::from_fn(|_| cases.word() as u16 >> shift));
    let depth = [2 + shift as u32, 2 + cases.up_to(29)].map(|shift| cases.word() as i32 >> shift);
    let mut tuned = Stretch {
        levels: array::from_fn(|_| cases.word() as u16),
        colors: array::from_fn(|_| cases.word()),
    };
    let mut plain = tuned.clone();

    let depths = &buffers[1][tile];
    if super::test(&mut tuned, part, depths, depth) != scalar::test(&mut plain, part, depths, depth)
        || tuned.levels[..count] != plain.levels[..count]
    {
        return Err("stretch::test");
    }

    for level in &mut plain.levels {
        if cases.up_to(3) == 0 {
            *level = DISCARDED;
        }
    }
    let mut expected = buffers;
    let [colors, depths] = buffers.each_mut().map(|buffer| &mut buffer[tile]);
    super::merge::<C, _>(&plain, part, [colors, depths], blend);
    let [colors, depths] = expected.each_mut().map(|buffer| &mut buffer[tile]);
    scalar::merge::<C, _>(&plain, part, [colors, depths], blend);
    (buffers == expected).then_some(()).ok_or("stretch::merge")
}
