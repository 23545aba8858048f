//! What lies beyond a texture's edge.

use fixed::types::{I12F20, U0F8};

use crate::sealed::Sealed;

const ONE: i32 = 1 << 20;

/// What a coordinate outside 0 to 1 samples.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Wrap {
    /// The image repeats.
    #[default]
    Repeat,
    /// Every other repeat is mirrored.
    Mirror,
    /// The edge goes on for ever.
    Clamp,
}

/// Repeats both ways, with no test for any other [`Wrap`].
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Repeat;

/// A sampler's wrap modes: [`Repeat`], one [`Wrap`] for both axes, or one for each.
pub trait Wrapping: Copy + Sealed {
    #[doc(hidden)]
    fn modes(self) -> [Wrap; 2];
}

impl Sealed for Repeat {}

impl Wrapping for Repeat {
    #[inline(always)]
    fn modes(self) -> [Wrap; 2] {
        [Wrap::Repeat; 2]
    }
}

impl Sealed for Wrap {}

impl Wrapping for Wrap {
    #[inline(always)]
    fn modes(self) -> [Wrap; 2] {
        [self; 2]
    }
}

impl Sealed for [Wrap; 2] {}

impl Wrapping for [Wrap; 2] {
    #[inline(always)]
    fn modes(self) -> [Wrap; 2] {
        self
    }
}

impl Wrap {
    /// Where in the image a coordinate lands, out of 2^20.
    #[inline(always)]
    fn fold(self, coordinate: I12F20) -> u32 {
        let bits = coordinate.to_bits();
        let inside = match self {
            Self::Repeat => bits,
            Self::Mirror => bits ^ (bits << 11 >> 31),
            Self::Clamp => bits.clamp(0, ONE - 1),
        };
        (inside & (ONE - 1)) as u32
    }

    /// The texel that `coordinate` falls in: less than `side`, which is at most 4096.
    #[inline(always)]
    pub(super) fn nearest(self, coordinate: I12F20, side: u32) -> u32 {
        if cfg!(thumb1) {
            (self.fold(coordinate) * side) >> 20
        } else {
            // The shift drops the whole part, so this takes no mask.
            ((u64::from(self.fold(coordinate) << 12) * u64::from(side)) >> 32) as u32
        }
    }

    /// The texel whose centre comes last before `coordinate`, and how far on that is to the next.
    /// Before the first centre, it is beyond any `side`. The distance rounds when cut to `bits`.
    #[inline(always)]
    pub(super) fn straddle(self, coordinate: I12F20, side: u32, bits: u32) -> (u32, U0F8) {
        let texels =
            ((self.fold(coordinate) * side) >> 4).wrapping_sub((1 << 15) - (1 << (15 - bits)));
        (texels >> 16, U0F8::from_bits((texels >> 8) as u8))
    }

    /// The texel that [`straddle`](Self::straddle) gave and the next, both less than `side`.
    #[inline(always)]
    pub(super) fn neighbours(self, first: u32, side: u32) -> [u32; 2] {
        let last = side - 1;
        match self {
            _ if first < last => [first, first + 1],
            Self::Repeat => [last, 0],
            _ if first == last => [last, last],
            _ => [0, 0],
        }
    }
}

#[cfg(test)]
mod tests {
    extern crate std;

    use super::*;

    /// OpenGL's rule, on whole texels.
    fn wrapped(mode: Wrap, texel: i64, side: i64) -> u32 {
        let twice = texel.rem_euclid(2 * side);
        (match mode {
            Wrap::Repeat => texel.rem_euclid(side),
            Wrap::Mirror => twice.min(2 * side - 1 - twice),
            Wrap::Clamp => texel.clamp(0, side - 1),
        }) as u32
    }

    #[test]
    fn every_coordinate_lands_on_the_texels_that_opengl_gives() {
        // The middles of the steps that sampling resolves, so that none lies on a texel's edge.
        let steps =
            (-3 << 16..3 << 16)
                .step_by(61)
                .chain([i32::MIN >> 4, i32::MAX >> 4, -1, 0, 0xffff]);
        for mode in [Wrap::Repeat, Wrap::Mirror, Wrap::Clamp] {
            for side in [1, 2, 5, 64, 4095, 4096] {
                for step in steps.clone() {
                    let coordinate = I12F20::from_bits(step << 4 | 8);
                    let texels = coordinate.to_num::<f64>() * f64::from(side);
                    let exact =
                        |offset: f64| wrapped(mode, (texels + offset).floor() as i64, side.into());
                    let (first, along) = mode.straddle(coordinate, side, 8);
                    let [first, second] = mode.neighbours(first, side);
                    assert!(first.max(second) < side);
                    // How much of the sample is of the texel that holds the coordinate.
                    let share =
                        |texel: u32, weight: f64| if texel == exact(0.0) { weight } else { 0.0 };
                    let ours =
                        share(first, 1.0 - along.to_num::<f64>()) + share(second, along.to_num());
                    let along = (texels - 0.5).rem_euclid(1.0);
                    let theirs = share(exact(-0.5), 1.0 - along) + share(exact(0.5), along);
                    let step = f64::from(side) / 65536.0;
                    assert!(
                        (ours - theirs).abs() <= step + 1.0 / 256.0,
                        "{mode:?} {side} {coordinate}"
                    );
                }
            }
        }
    }
}
