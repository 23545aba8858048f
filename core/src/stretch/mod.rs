//! Kernels on either side of any shader, for CPUs with vectors: a depth test before it, and
//! packing, blending and storing after it.
//!
//! They work on a stretch of a run. `scalar` specifies them, and `check` holds the others equal to it.

#[cfg(any(test, feature = "kernel-check"))]
pub mod check;
#[cfg(helium)]
mod helium;
#[cfg(any(test, feature = "kernel-check"))]
mod scalar;
#[cfg(wide)]
mod wide;

#[cfg(wide)]
pub use self::wide::{merge, test};
use core::ops::Range;

use embedded_graphics_core::pixelcolor::IntoStorage;
#[cfg(helium)]
pub use helium::{merge, test};

use crate::color::{Color, Rgba};
use crate::simd::opaque;

/// The most pixels in a stretch: a whole number of vectors.
pub const ROOM: usize = 32;

/// The level of a discarded pixel. It is nearer than nothing, so none that passes the test has it.
pub const DISCARDED: u16 = 0;

/// A stretch's fragments, on their way to the tile.
#[derive(Clone)]
#[repr(C, align(4))]
pub struct Stretch {
    pub levels: [u16; ROOM],
    /// From [`word`].
    pub colors: [u32; ROOM],
}

impl Stretch {
    #[inline(always)]
    pub fn new() -> Self {
        // Plain zeros would call `memset`, which takes far longer than a few vector stores.
        let zero = opaque(0);
        Self {
            levels: [zero as u16; ROOM],
            colors: [zero as u32; ROOM],
        }
    }
}

/// Where a stretch lies in the tile's buffers. A kernel panics if it lies outside.
#[derive(Clone, Copy)]
pub struct Part {
    start: usize,
    /// At most `ROOM`.
    count: usize,
}

impl Part {
    /// As much as fits of `length` pixels.
    #[inline(always)]
    pub fn new(start: usize, length: usize) -> Self {
        Self {
            start,
            count: length.min(ROOM),
        }
    }

    #[inline(always)]
    pub fn count(self) -> usize {
        self.count
    }

    #[inline(always)]
    fn range(self) -> Range<usize> {
        self.start..self.start + self.count
    }
}

/// RGB565 in the lower half, or four bytes with red lowest.
#[inline(always)]
pub fn word<C: Color>(color: C) -> u32 {
    if is_packed::<C>() {
        color.to_rgb565().into_storage().into()
    } else {
        u32::from_le(bytemuck::must_cast::<Rgba, u32>(color.into()))
    }
}

/// Whether it is RGB565 already.
pub const fn is_packed<C: Color>() -> bool {
    size_of::<C>() == 2
}
