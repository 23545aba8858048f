//! Tiles by their number, in reading order.

use core::num::NonZeroU32;

use embedded_graphics_core::geometry::Size;

use crate::simd::Pair;
use crate::view::{Rect, Screen};

/// A tile's number, as far as a byte goes: the last tiles of very many share one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Turn(u8);

impl Turn {
    pub const FIRST: Self = Self(0);
    /// After every tile's.
    pub const NEVER: Self = Self(u8::MAX);
}

/// How a screen is cut.
#[derive(Clone, Copy)]
pub struct Tiles {
    pub screen: Screen,
    size: Size,
}

impl Tiles {
    pub fn new(screen: Size, size: Size) -> Self {
        Self {
            screen: Screen::new(screen),
            size,
        }
    }

    /// Of the tile that holds a pixel of the screen.
    #[inline(never)]
    pub fn turn(&self, pixel: Pair) -> Turn {
        let (rect, Size { width, height }) = (self.screen.rect, self.size);
        let over =
            |length: i32, side| length as u32 / NonZeroU32::new(side).unwrap_or(NonZeroU32::MIN);
        let (at, columns) = (
            Pair(pixel.0 - rect.low.0),
            over(rect.size().x() - 1, width) + 1,
        );
        Turn((over(at.y(), height) * columns + over(at.x(), width)).min(254) as u8)
    }

    /// Of the first tile after `tile` that meets `rect`, which lies on the screen or is empty.
    pub fn turn_after(&self, tile: Rect, rect: Rect) -> Turn {
        if !rect.outlasts(tile) {
            return Turn::NEVER;
        }
        let (left, top) = (rect.low.x(), rect.low.y());
        self.turn(match top < tile.high.y() && rect.high.x() > tile.high.x() {
            true => Pair::new(left.max(tile.high.x()), tile.low.y()),
            false => Pair::new(left, top.max(tile.high.y())),
        })
    }
}
