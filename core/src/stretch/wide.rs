//! A stretch's kernels for a host, through the `wide` crate.

use ::wide::{i32x8, u16x8};

use super::{DISCARDED, Part, Stretch, is_packed};
use crate::color::Color;
use crate::simd::eight::{self, Channels, Ramp, upper_halves};
use crate::state::{Blend, Preset};

#[inline(always)]
pub fn test(stretch: &mut Stretch, part: Part, depths: &[u16], [depth, step]: [i32; 2]) -> usize {
    let (count, depths) = (depths[part.range()].len(), &depths[part.start..]);
    let (mut depth, mut passed, mut at) = (Ramp::of_depth(depth, step), u16x8::ZERO, 0);
    while at < count {
        let levels = upper_halves(depth.take());
        let passes = levels.simd_gt(eight::load(&depths[at..])) & eight::first(count - at);
        stretch.levels.as_chunks_mut().0[at / 8] = levels.to_array();
        // A mask's lane is minus one.
        passed -= passes;
        at += 8;
    }
    passed.reduce_add().into()
}

#[inline(always)]
pub fn merge<C: Color, B: Blend>(
    stretch: &Stretch,
    part: Part,
    [colors, depths]: [&mut [u16]; 2],
    _: &B,
) {
    let Some(preset) = B::PRESET else {
        unreachable!("only presets are staged");
    };
    let (count, mut at) = (colors[part.range()].len(), 0);
    let (colors, depths) = (&mut colors[part.start..], &mut depths[part.start..]);
    while at < count {
        let levels = u16x8::from_array(stretch.levels.as_chunks().0[at / 8]);
        let words: i32x8 = bytemuck::must_cast::<[u32; 8], _>(stretch.colors.as_chunks().0[at / 8]);
        let drawn = !levels.simd_eq(u16x8::splat(DISCARDED)) & eight::first(count - at);
        let (colors, depths) = (&mut colors[at..], &mut depths[at..]);
        let behind = eight::load(colors);
        eight::store(
            colors,
            drawn.select(mix::<C>(preset, words, behind), behind),
        );
        if B::OPAQUE {
            eight::store(depths, drawn.select(levels, eight::load(depths)));
        }
        at += 8;
    }
}

#[inline(always)]
fn mix<C: Color>(preset: Preset, words: i32x8, behind: u16x8) -> u16x8 {
    let (lower, upper) = (upper_halves(words << 16), upper_halves(words));
    let (front, alpha) = if is_packed::<C>() {
        (Channels::of_565(lower).widened(), u16x8::splat(32))
    } else {
        let front = Channels([lower & 255, lower >> 8, upper & 255]);
        (front, ((upper >> 8u32) + 4) >> 3)
    };
    let behind = Channels::of_565(behind);
    let (share, kept) = (front.narrowed().times(alpha), behind.times(32 - alpha));
    let clamped = |sum: Channels| {
        Channels::from_fn(|i| sum.0[i].min(u16x8::splat((1 << Channels::BITS[i]) - 1)))
    };
    let mixed = match preset {
        Preset::Opaque | Preset::AlphaBlend | Preset::Premultiplied if is_packed::<C>() => {
            return lower;
        }
        Preset::Opaque => front.narrowed(),
        Preset::AlphaBlend => share.plus(kept).rounded(5),
        Preset::Premultiplied => clamped(front.narrowed().plus(kept.rounded(5))),
        Preset::Additive => clamped(share.rounded(5).plus(behind)),
        Preset::Multiply => {
            let behind = behind.widened();
            // Over 255, rounded.
            let product =
                |i: usize| (front.0[i] * behind.0[i] + 128).mul_keep_high(u16x8::splat(257));
            Channels::from_fn(product).narrowed()
        }
    };
    mixed.to_565()
}
