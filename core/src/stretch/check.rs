//! Holds the kernels of a stretch equal to their scalar forms.

use core::array;
use core::marker::PhantomData;

use super::{DISCARDED, Part, ROOM, Stretch, scalar};
use crate::color::Color;
use crate::math::Vec2;
use crate::mesh::Vertex;
use crate::shader::{Fragment, Shader};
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

/// A shader whose colour, and whether it discards, depend on all that a fragment is told.
#[derive(Clone)]
pub struct Noise<C> {
    /// A fragment is discarded if these bits of its hash are all set.
    discards: u32,
    color: PhantomData<C>,
}

impl<C> Noise<C> {
    pub fn new(cases: &mut Cases) -> Self {
        Self {
            discards: [1 << 9, 7 << 9, !0][cases.up_to(2) as usize],
            color: PhantomData,
        }
    }
}

impl<C: Color> Shader for Noise<C> {
    type Varyings = Vec2;
    type Color = C;

    fn varyings(&self, _: &Vertex) -> Vec2 {
        Vec2::ZERO
    }

    fn fragment(&self, fragment: &Fragment<Vec2>) -> Option<C> {
        let (Vec2 { x, y }, at) = (fragment.varyings, fragment.position);
        let inputs = [
            x.to_bits(),
            y.to_bits(),
            at.x,
            at.y,
            fragment.depth.to_bits(),
        ];
        let hash = inputs
            .iter()
            .fold(fragment.front_facing.into(), |hash: u32, &input| {
                (hash ^ input as u32)
                    .wrapping_mul(0x9e37_79b9)
                    .rotate_left(15)
            });
        (hash & self.discards != self.discards).then(|| C::from_rgba(bytemuck::must_cast(hash)))
    }
}
