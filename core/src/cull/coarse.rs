//! The upper level of a tile's depth: for each cell of pixels, a depth that none lies beyond.
//!
//! Drawing never updates it. While draws only bring pixels nearer an old value stays true, so a
//! cell is read again only when its value is too weak to hide what is asked about.

use crate::simd::{DEPTH_FRACTION, Pair, keep_rolled};
use crate::view::{Clip, Projector, Rect};

const CELLS: usize = 128;

/// A stored depth, in which greater is nearer, that nothing within a box can exceed.
pub fn nearest_level(projector: &Projector, least: Clip) -> u16 {
    // A division's error is relative to the distance, however few distances the levels span.
    let z = least.z.saturating_sub(least.z.saturating_abs() >> 12);
    if z <= projector.near {
        return u16::MAX;
    }
    let z = z.min(projector.far).max(projector.near);
    level_above(projector.project(Clip { x: 0, y: 0, z }).depth)
}

/// A stored depth that no pixel exceeds, of a triangle with no corner nearer than `depth`.
#[inline(always)]
pub fn level_above(depth: i32) -> u16 {
    let level = depth.max(0) >> DEPTH_FRACTION;
    // A triangle's plane is rounded, by a few levels and by a small part of its range.
    (level + (level >> 9) + 4).min(0xffff) as u16
}

/// Whether all the pixels of `rect`, which lies in the tile, are nearer than `level`. It asks the one in
/// the middle first, which settles most that are not.
#[inline(always)]
pub fn covers(depths: &[u16], tile: Rect, rect: Rect, level: u16) -> bool {
    let (low, high, stride) = (
        Pair(rect.low.0 - tile.low.0),
        Pair(rect.high.0 - tile.low.0),
        tile.size().x(),
    );
    let middle = ((low.y() + high.y()) >> 1) * stride + ((low.x() + high.x()) >> 1);
    depths
        .get(middle as usize)
        .is_some_and(|&depth| depth > level)
        && least_above(depths, stride as usize, Rect { low, high }, level).is_some()
}

pub struct CoarseDepth {
    tile: Rect,
    /// A cell's side is two to this power.
    shift: u32,
    columns: i32,
    /// No pixel of a cell has a lower level.
    floors: [u16; CELLS],
}

impl CoarseDepth {
    /// With cells of 8x8 pixels, or larger ones in a large tile.
    pub fn new(tile: Rect) -> Self {
        let cells = |side: i32, shift: u32| ((side - 1) >> shift) + 1;
        let (size, mut shift) = (tile.size(), 3);
        while cells(size.x(), shift) * cells(size.y(), shift) > CELLS as i32 {
            shift += 1;
        }
        Self {
            tile,
            shift,
            columns: cells(size.x(), shift),
            floors: [0; CELLS],
        }
    }

    /// For when pixels may have moved farther away.
    pub fn forget(&mut self) {
        self.floors = [0; CELLS];
    }

    /// Whether the middle of the tile's part of `rect` is too far away to hide anything.
    pub fn is_open(&self, depths: &[u16], rect: Rect) -> bool {
        let rect = rect.intersection(self.tile);
        if rect.is_empty() {
            return false;
        }
        let (low, high) = self.local(rect);
        let (x, y) = ((low.x() + high.x()) >> 1, (low.y() + high.y()) >> 1);
        depths.get((y * self.tile.size().x() + x) as usize) == Some(&0)
    }

    /// Whether all of the tile's pixels in `rect` are nearer than `level`.
    #[inline(never)]
    pub fn hides(&mut self, depths: &[u16], rect: Rect, level: u16) -> bool {
        let rect = rect.intersection(self.tile);
        if rect.is_empty() {
            return true;
        }
        let ((low, high), size, shift) = (self.local(rect), self.tile.size(), self.shift);
        for row in low.y() >> shift..((high.y() - 1) >> shift) + 1 {
            for column in low.x() >> shift..((high.x() - 1) >> shift) + 1 {
                keep_rolled();
                let floor = &mut self.floors[(row * self.columns + column) as usize % CELLS];
                if *floor > level {
                    continue;
                }
                let cell = Rect {
                    low: Pair::new(column << shift, row << shift),
                    high: Pair::new((column + 1) << shift, (row + 1) << shift),
                };
                let part = cell.intersection(Rect { low, high });
                let Some(least) = least_above(depths, size.x() as usize, part, level) else {
                    return false;
                };
                if part == cell.intersection(Rect { high: size, ..cell }) {
                    *floor = least;
                }
            }
        }
        true
    }

    /// The corners of `rect`, from the tile's.
    fn local(&self, rect: Rect) -> (Pair, Pair) {
        let origin = self.tile.low.0;
        (Pair(rect.low.0 - origin), Pair(rect.high.0 - origin))
    }
}

/// The lowest level in `part`, if all are above `level`.
#[inline(never)]
fn least_above(depths: &[u16], stride: usize, part: Rect, level: u16) -> Option<u16> {
    let mut start = part.low.y() as usize * stride + part.low.x() as usize;
    let (size, mut least) = (part.size(), u16::MAX);
    for _ in 0..size.y() {
        keep_rolled();
        let row = depths.get(start..)?.get(..size.x() as usize)?;
        let (fours, rest) = row.as_chunks::<4>();
        for &[a, b, c, d] in fours {
            keep_rolled();
            least = least.min(a).min(b).min(c).min(d);
        }
        for &depth in rest {
            keep_rolled();
            least = least.min(depth);
        }
        if least <= level {
            return None;
        }
        start += stride;
    }
    Some(least)
}
