//! The stencil test. It needs a [`WithStencil`](crate::target::WithStencil) target.

use super::Compare;
use crate::sealed::Sealed;

/// What becomes of a stored stencil value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum StencilOp {
    /// It stays.
    Keep,
    /// It becomes zero.
    Zero,
    /// It becomes the reference value.
    Replace,
    /// It rises by one, up to 255.
    Increment,
    /// It falls by one, down to zero.
    Decrement,
    /// Its bits are flipped.
    Invert,
    /// It rises by one, from 255 to zero.
    IncrementWrap,
    /// It falls by one, from zero to 255.
    DecrementWrap,
}

/// A stencil test, and what it writes. It needs a target [`WithStencil`](crate::target::WithStencil).
///
/// ```
/// # use smalti::state::{Compare, Stencil, StencilOp};
/// # use smalti::{Angle, Camera, Draw, Mesh, Rgba};
/// # let camera = Camera::perspective(Angle::degrees(60));
/// let mark = Stencil::new(Compare::Always, 1).ops(StencilOp::Keep, StencilOp::Keep, StencilOp::Replace);
/// let porthole = Draw::new(&Mesh::SPHERE, &camera, Rgba::BLACK).stencil(mark);
/// let within = Draw::new(&Mesh::CUBE, &camera, Rgba::RED).stencil(Stencil::new(Compare::Equal, 1));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[must_use]
pub struct Stencil {
    compare: Compare,
    reference: u8,
    read_mask: u8,
    write_mask: u8,
    ops: [StencilOp; 3],
}

impl Stencil {
    /// Compares `reference`, on the left, with the stored value, and keeps that as it is.
    pub const fn new(compare: Compare, reference: u8) -> Self {
        Self {
            compare,
            reference,
            read_mask: 255,
            write_mask: 255,
            ops: [StencilOp::Keep; 3],
        }
    }

    /// What is written where the stencil test fails, where the depth test then fails, and where
    /// both pass. A discarded fragment writes nothing.
    pub const fn ops(self, fail: StencilOp, depth_fail: StencilOp, pass: StencilOp) -> Self {
        Self {
            ops: [fail, depth_fail, pass],
            ..self
        }
    }

    /// The bits that are compared, and those that may be written.
    pub const fn masks(self, read_mask: u8, write_mask: u8) -> Self {
        Self {
            read_mask,
            write_mask,
            ..self
        }
    }

    /// Whether the test passes, and the value to store unless the fragment is discarded.
    #[inline(always)]
    pub(crate) fn apply(&self, stored: u8, depth_passes: bool) -> (bool, u8) {
        let masked = |value: u8| u32::from(value & self.read_mask);
        let passes = self.compare.holds(masked(self.reference), masked(stored));
        let new = match self.ops[if passes {
            1 + usize::from(depth_passes)
        } else {
            0
        }] {
            StencilOp::Keep => stored,
            StencilOp::Zero => 0,
            StencilOp::Replace => self.reference,
            StencilOp::Increment => stored.saturating_add(1),
            StencilOp::Decrement => stored.saturating_sub(1),
            StencilOp::Invert => !stored,
            StencilOp::IncrementWrap => stored.wrapping_add(1),
            StencilOp::DecrementWrap => stored.wrapping_sub(1),
        };
        (passes, new & self.write_mask | stored & !self.write_mask)
    }
}

/// A draw's stencil test: [`NoStencil`], a [`Stencil`], or a pair for front and back faces.
pub trait StencilTest: Copy + Sealed {
    #[doc(hidden)]
    const ON: bool = true;

    #[doc(hidden)]
    fn side(&self, back: bool) -> Option<&Stencil>;
}

/// The stencil is neither tested nor written.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct NoStencil;

impl Sealed for NoStencil {}

impl StencilTest for NoStencil {
    const ON: bool = false;

    #[inline(always)]
    fn side(&self, _: bool) -> Option<&Stencil> {
        None
    }
}

impl Sealed for Stencil {}

impl StencilTest for Stencil {
    #[inline(always)]
    fn side(&self, _: bool) -> Option<&Stencil> {
        Some(self)
    }
}

impl Sealed for (Stencil, Stencil) {}

impl StencilTest for (Stencil, Stencil) {
    #[inline(always)]
    fn side(&self, back: bool) -> Option<&Stencil> {
        Some(if back { &self.1 } else { &self.0 })
    }
}
