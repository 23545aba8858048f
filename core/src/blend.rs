//! How a fragment meets what is already in the tile.

use embedded_graphics_core::pixelcolor::IntoStorage;

use crate::color::{Color, Rgba};
use crate::sealed::Sealed;
use crate::simd;

/// A way to combine colours: [`Opaque`] or [`AlphaBlend`]. It is a type, so that a program links
/// only those that it uses.
pub trait Blend: Copy + Sealed {
    #[doc(hidden)]
    const WRITES_DEPTH: bool;

    #[doc(hidden)]
    fn merge<C: Color>(self, color: C, behind: u16) -> u16;

    /// Tests and merges a whole span of one colour, if there is a kernel for that.
    #[doc(hidden)]
    #[inline(always)]
    fn merge_span<C: Color>(self, _: C, _: (&mut [u16], &[u16]), _depth: (i32, i32)) -> bool {
        false
    }
}

/// The fragment replaces the pixel and its depth. Alpha is ignored.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Opaque;

impl Sealed for Opaque {}

impl Blend for Opaque {
    const WRITES_DEPTH: bool = true;

    #[inline(always)]
    fn merge<C: Color>(self, color: C, _: u16) -> u16 {
        color.to_rgb565().into_storage()
    }
}

/// The fragment covers the pixel as far as its alpha says, in 32 steps, and leaves its depth. Draw
/// these last, from back to front.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct AlphaBlend;

impl Sealed for AlphaBlend {}

impl Blend for AlphaBlend {
    const WRITES_DEPTH: bool = false;

    #[inline(always)]
    fn merge<C: Color>(self, color: C, behind: u16) -> u16 {
        let (color, alpha) = split(color);
        simd::blend_565(color, behind, alpha)
    }

    #[inline(always)]
    fn merge_span<C: Color>(self, color: C, span: (&mut [u16], &[u16]), depth: (i32, i32)) -> bool {
        simd::blend_span(span.0, span.1, depth, split(color));
        true
    }
}

/// RGB565, and alpha out of 32.
#[inline(always)]
fn split<C: Color>(color: C) -> (u16, u32) {
    let Rgba { a, .. } = color.into();
    (color.to_rgb565().into_storage(), (u32::from(a) + 4) >> 3)
}
