//! The depth test. Stored levels are reversed, 65535 at the near plane; settings never show that.

use fixed::types::I16F16;

use super::Compare;
use crate::math::wide;
use crate::sealed::Sealed;
use crate::simd::DEPTH_FRACTION;

/// The stored level of a depth from 0 (near) to 1. The far plane is level 2, and 1 lies beyond it.
#[inline(always)]
pub fn to_level(depth: I16F16) -> u16 {
    match depth.to_bits() {
        ..0 => u16::MAX,
        bits @ 0..0x1_0000 => !((bits - ((3 * bits) >> 16)) as u16),
        _ => 0,
    }
}

#[inline(always)]
pub fn from_level(level: u16) -> I16F16 {
    let steps = i32::from(!level);
    // Adding two makes `to_level` undo this where the two skip a step.
    I16F16::from_bits((steps + ((3 * steps + 2) >> 16)).min(1 << 16))
}

/// A draw's depth test: [`Nearer`], a [`Depth`] or a [`BiasedDepth`].
pub trait DepthTest: Copy + Sealed {
    #[doc(hidden)]
    const STANDARD: bool = false;
    #[doc(hidden)]
    const BIASED: bool = false;

    #[doc(hidden)]
    fn passes(&self, level: u32, stored: u32) -> bool;

    #[doc(hidden)]
    fn writes(&self, opaque: bool) -> bool;

    /// How much farther a surface whose depth changes by `slope` a pixel is taken to be.
    #[doc(hidden)]
    fn offset(&self, _slope: u32) -> i32 {
        0
    }
}

/// The test of a draw that sets none: [`Compare::Less`], writing depth unless the draw blends.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Nearer;

impl Sealed for Nearer {}

impl DepthTest for Nearer {
    const STANDARD: bool = true;

    #[inline(always)]
    fn passes(&self, level: u32, stored: u32) -> bool {
        level > stored
    }

    #[inline(always)]
    fn writes(&self, opaque: bool) -> bool {
        opaque
    }
}

/// A depth test, in which less is nearer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[must_use]
pub struct Depth {
    compare: Compare,
    write: bool,
}

impl Depth {
    /// Neither tests nor writes.
    pub const OFF: Self = Self::new(Compare::Always).write(false);

    /// Tests by `compare`, and writes the depth of fragments that pass.
    pub const fn new(compare: Compare) -> Self {
        Self {
            compare,
            write: true,
        }
    }

    /// Whether fragments that pass write their depth.
    pub const fn write(self, write: bool) -> Self {
        Self { write, ..self }
    }

    /// Pushes surfaces away by `units` of the sixteen-bit depth, and by `slope` times their depth's
    /// greatest change from a pixel to the next, as `glPolygonOffset(slope, units)` does. Lines
    /// and points have no slope.
    pub const fn bias(self, units: i16, slope: I16F16) -> BiasedDepth {
        BiasedDepth {
            depth: self,
            units,
            slope,
        }
    }
}

impl Sealed for Depth {}

impl DepthTest for Depth {
    #[inline(always)]
    fn passes(&self, level: u32, stored: u32) -> bool {
        self.compare.holds(stored, level)
    }

    #[inline(always)]
    fn writes(&self, _: bool) -> bool {
        self.write
    }
}

/// A depth test with a bias, from [`Depth::bias`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BiasedDepth {
    depth: Depth,
    units: i16,
    slope: I16F16,
}

impl Sealed for BiasedDepth {}

impl DepthTest for BiasedDepth {
    const BIASED: bool = true;

    #[inline(always)]
    fn passes(&self, level: u32, stored: u32) -> bool {
        self.depth.passes(level, stored)
    }

    #[inline(always)]
    fn writes(&self, _: bool) -> bool {
        self.depth.write
    }

    #[inline(always)]
    fn offset(&self, slope: u32) -> i32 {
        let sloped = (i64::from(self.slope.to_bits()) * i64::from(slope)) >> 16;
        wide::saturate(sloped + (i64::from(self.units) << DEPTH_FRACTION))
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for BiasedDepth {
    fn format(&self, out: defmt::Formatter<'_>) {
        defmt::write!(
            out,
            "{}.bias({}, {}/2^16)",
            self.depth,
            self.units,
            self.slope.to_bits()
        );
    }
}
