//! What lies beyond a texture's edge.

use fixed::types::{I12F20, U0F8};

use crate::sealed::Sealed;

const ONE: i32 = 1 << 20;
const FRACTION: i32 = ONE - 1;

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
    /// The coordinate in texels, with 20 fraction bits: less than `side`, which is 1 to 4096.
    #[inline(always)]
    fn fold(self, coordinate: I12F20, side: u32) -> u32 {
        let bits = coordinate.to_bits();
        let inside = match self {
            Self::Repeat => bits & FRACTION,
            Self::Mirror => (bits ^ (bits << 11 >> 31)) & FRACTION,
            Self::Clamp => bits.clamp(0, FRACTION),
        };
        inside as u32 * side
    }

    /// The texel that holds `coordinate`: less than `side`.
    #[inline(always)]
    pub(super) fn nearest(self, coordinate: I12F20, side: u32) -> u32 {
        if self == Self::Repeat && !cfg!(thumb1) {
            // The same value in one long multiply, whose shift a loop absorbs into its step.
            return ((u64::from((coordinate.to_bits() as u32) << 12) * u64::from(side)) >> 32)
                as u32;
        }
        self.fold(coordinate, side) >> 20
    }

    /// The texels whose centres lie either side of `coordinate`, both less than `side`, and how
    /// far it is from the first to the second.
    #[inline(always)]
    pub(super) fn straddle(self, coordinate: I12F20, side: u32) -> (u32, u32, U0F8) {
        // Half a texel on, a coordinate's whole part is the second texel: 0 to `side`.
        let onward = (self.fold(coordinate, side) >> 12) + 128;
        let (second, along) = (onward >> 8, U0F8::from_bits(onward as u8));
        let (first, last) = (second.wrapping_sub(1), side - 1);
        match self {
            _ if first < last => (first, second, along),
            Self::Repeat => (last, 0, along),
            _ => (second.min(last), second.min(last), along),
        }
    }
}

#[cfg(test)]
mod tests {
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
    fn every_coordinate_lands_on_the_texel_that_opengl_gives() {
        let near_zero = (-3 * ONE..3 * ONE).step_by(1021);
        let coordinates = near_zero.chain([i32::MIN, i32::MAX, -1, 0, FRACTION, ONE]);
        for mode in [Wrap::Repeat, Wrap::Mirror, Wrap::Clamp] {
            for side in [1, 2, 5, 64, 4095, 4096] {
                for bits in coordinates.clone() {
                    let coordinate = I12F20::from_bits(bits);
                    // A step of the coordinate spans up to 1/256 of a texel: either end will do.
                    let ends = [0, 1].map(|end| ((i64::from(bits) + end) * side - end) >> 20);
                    let nearest = mode.nearest(coordinate, side as u32);
                    let (first, second, _) = mode.straddle(coordinate, side as u32);
                    let allowed =
                        [ends[0], ends[1], ends[1] + 1].map(|end| wrapped(mode, end, side));
                    let on_boundary = (i64::from(bits) + 1) * side % i64::from(ONE) == 0;
                    assert!(allowed[..2 + usize::from(on_boundary)].contains(&nearest));
                    assert!(first.max(second) < side as u32);
                    assert!(nearest == first || nearest == second);
                }
            }
        }
    }
}
