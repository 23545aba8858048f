//! Raster coordinates.
//!
//! They start 1024 pixels left of and above the screen's middle, so everything inside the guard band
//! is positive and, with four sub-pixel bits, fits a [`Pair`]. Pixel centres are whole numbers.

use embedded_graphics_core::geometry::Size;

use crate::simd::{self, Pair};

pub const SUBPIXEL_BITS: u32 = 4;

const ONE_EACH: u32 = 0x0001_0001;

/// Whole pixels from `low` up to, but not including, `high`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Rect {
    pub low: Pair,
    pub high: Pair,
}

impl Rect {
    /// Its union with another is that other.
    pub const EMPTY: Self = Self {
        low: Pair::new(4095, 4095),
        high: Pair::new(0, 0),
    };

    /// The pixels whose centres lie in a box of sub-pixel corners, leaving out its right and bottom
    /// edges as the fill rule does.
    #[inline(always)]
    pub fn of_centres((min, max): (Pair, Pair)) -> Self {
        let ceil =
            |pair: Pair| Pair((pair.0 + 15 * ONE_EACH) >> SUBPIXEL_BITS & (0xfff * ONE_EACH));
        Self {
            low: ceil(min),
            high: ceil(max),
        }
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        !Pair(self.low.0 + ONE_EACH).at_most(self.high)
    }

    #[inline(always)]
    pub fn contains(self, other: Self) -> bool {
        self.low.at_most(other.low) & other.high.at_most(self.high)
    }

    #[inline(always)]
    pub fn intersection(self, other: Self) -> Self {
        Self {
            low: simd::pair_max(self.low, other.low),
            high: simd::pair_min(self.high, other.high),
        }
    }

    #[inline(always)]
    pub fn union(self, other: Self) -> Self {
        Self {
            low: simd::pair_min(self.low, other.low),
            high: simd::pair_max(self.high, other.high),
        }
    }

    /// Whether this reaches a tile after `tile`, in reading order.
    #[inline(always)]
    pub fn outlasts(self, tile: Self) -> bool {
        let bottom = self.high.y();
        bottom > tile.high.y() || (self.high.x() > tile.high.x() && bottom > tile.low.y())
    }

    /// Its first `rows`, and the rest.
    pub fn split_after_rows(self, rows: i32) -> (Self, Self) {
        let cut = self.low.y() + rows;
        (
            Self {
                high: Pair::new(self.high.x(), cut),
                ..self
            },
            Self {
                low: Pair::new(self.low.x(), cut),
                ..self
            },
        )
    }

    /// For one that is not empty.
    #[inline(always)]
    pub fn size(self) -> Pair {
        Pair(self.high.0 - self.low.0)
    }
}

/// Where the screen lies in raster coordinates.
#[derive(Clone, Copy, Debug)]
pub struct Screen {
    pub rect: Rect,
}

impl Screen {
    /// Each side is 1 to 2040.
    pub fn new(size: Size) -> Self {
        let (width, height) = (size.width as i32, size.height as i32);
        let (left, top) = (1024 - width / 2, 1024 - height / 2);
        let rect = Rect {
            low: Pair::new(left, top),
            high: Pair::new(left + width, top + height),
        };
        Self { rect }
    }

    /// The middle, in sub-pixels.
    pub fn centre(self) -> Pair {
        Pair((self.rect.low.0 + self.rect.high.0 - ONE_EACH) << (SUBPIXEL_BITS - 1))
    }
}
