//! One entry of the bins, and the part of the screen that it covers.

use core::ops::Range;

use bytemuck::{Pod, Zeroable};

use crate::raster::sift::Pending;
use crate::simd::{Pair, keep_rolled};
use crate::tiles::{Tiles, Turn};
use crate::view::{Rect, Screen};

/// Marks an entry's number as the start of a run.
const RUN: u32 = 1 << 31;

const QUARTERS: usize = 4;

/// The number of the cluster that comes `count` after `first`. Numbers stop short of `RUN`.
#[inline(always)]
pub fn after(first: u32, count: u32) -> u32 {
    first.saturating_add(count).min(RUN - 1)
}

/// A rectangle of the screen in blocks of 4x4 pixels, both ends inclusive.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(4))]
pub struct Blocks {
    left: u8,
    top: u8,
    right: u8,
    bottom: u8,
}

impl Blocks {
    pub(super) const NONE: Self = Self {
        left: 255,
        top: 255,
        right: 0,
        bottom: 0,
    };

    /// For a `rect` that lies on the screen, or is empty.
    #[inline(never)]
    pub fn new(rect: Rect, screen: Screen) -> Self {
        if rect.is_empty() {
            return Self::NONE;
        }
        let origin = screen.rect.low.0;
        let (low, high) = (
            Pair(rect.low.0 - origin),
            Pair(rect.high.0 - origin - 0x0001_0001),
        );
        let block = |pixel: i32| (pixel >> 2) as u8;
        Self {
            left: block(low.x()),
            top: block(low.y()),
            right: block(high.x()),
            bottom: block(high.y()),
        }
    }

    /// Its pixels on the screen, for one that is not empty.
    pub fn rect(self, screen: Screen) -> Rect {
        let past = Pair::new(i32::from(self.right) + 1, i32::from(self.bottom) + 1);
        let (low, high) = (self.corner(screen), Pair(screen.rect.low.0 + 4 * past.0));
        Rect { low, high }.intersection(screen.rect)
    }

    /// Its top left pixel.
    fn corner(self, screen: Screen) -> Pair {
        Pair(screen.rect.low.0 + 4 * Pair::new(self.left.into(), self.top.into()).0)
    }

    #[inline(always)]
    pub fn meets(&self, other: Self) -> bool {
        self.top <= other.bottom
            && self.left <= other.right
            && self.bottom >= other.top
            && self.right >= other.left
    }

    fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }
}

/// A cluster, or a run of them. Clusters are numbered through the whole frame.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Entry {
    /// The first cluster, and perhaps `RUN`.
    first: u32,
    blocks: Blocks,
    /// The halves of a cluster's mask of triangles; or, for a run, its end and its quarters' turns.
    detail: [u32; 2],
}

impl Entry {
    #[inline(always)]
    pub fn cluster(number: u32, blocks: Blocks) -> Self {
        Self {
            first: number,
            blocks,
            detail: [u32::MAX; 2],
        }
    }

    /// Every tile that it meets looks at all its members, until they say otherwise.
    pub fn run(clusters: Range<u32>, blocks: Blocks) -> Self {
        Self {
            first: clusters.start | RUN,
            blocks,
            detail: [clusters.end, 0],
        }
    }

    #[inline(always)]
    pub fn blocks(&self) -> Blocks {
        self.blocks
    }

    #[inline(always)]
    pub fn clusters(&self) -> Range<u32> {
        let first = self.first & !RUN;
        first..if self.is_run() {
            self.detail[0]
        } else {
            first + 1
        }
    }

    #[inline(always)]
    pub fn is_run(&self) -> bool {
        self.first & RUN != 0
    }

    /// The triangles to draw of each of its clusters.
    #[inline(always)]
    pub fn triangles(&self) -> u64 {
        if self.is_run() {
            u64::MAX
        } else {
            bytemuck::cast(self.detail)
        }
    }

    /// Notes what a visit to its one cluster has left for later tiles.
    pub fn shrink(&mut self, pending: Pending, screen: Screen) {
        self.blocks = Blocks::new(pending.rect, screen);
        self.detail = bytemuck::cast(pending.triangles);
    }

    /// The first of its clusters, `from` one on, that a tile which meets it must look at.
    #[inline(always)]
    pub fn first_due(&self, from: u32, now: Turn) -> Option<u32> {
        match self.is_run() {
            true => self.first_member_due(from, now),
            false => (self.first >= from).then_some(self.first),
        }
    }

    #[inline(never)]
    fn first_member_due(&self, from: u32, now: Turn) -> Option<u32> {
        let (Range { start, end }, shift) = (self.clusters(), self.quarter_shift());
        let mut member = from.saturating_sub(start);
        while member < end - start {
            keep_rolled();
            // A quarter that has been begun already holds a later turn.
            let begun = member >> shift << shift != member;
            if begun || self.turns()[(member >> shift) as usize % QUARTERS] <= now {
                return Some(start + member);
            }
            member = ((member >> shift) + 1) << shift;
        }
        None
    }

    /// Notes the `turn` at which a member of a run is next needed. A tile tells of a quarter's members
    /// in order; if it leaves out the first, the quarter stays due.
    #[inline(never)]
    pub fn postpone(&mut self, cluster: u32, turn: Turn) {
        let (member, shift) = (cluster - self.clusters().start, self.quarter_shift());
        let quarter = &mut self.turns_mut()[(member >> shift) as usize % QUARTERS];
        if member >> shift << shift == member || turn < *quarter {
            *quarter = turn;
        }
    }

    /// A quarter has two to this power of members, so the last ones may be short or empty.
    #[inline(always)]
    fn quarter_shift(&self) -> u32 {
        let Range { start, end } = self.clusters();
        u32::BITS - ((end - start - 1) / QUARTERS as u32).leading_zeros()
    }

    #[inline(always)]
    fn turns(&self) -> &[Turn; QUARTERS] {
        bytemuck::must_cast_ref(&self.detail[1])
    }

    #[inline(always)]
    fn turns_mut(&mut self) -> &mut [Turn; QUARTERS] {
        bytemuck::must_cast_mut(&mut self.detail[1])
    }

    #[inline(never)]
    pub(super) fn join(&self, next: &Self, tiles: &Tiles) -> Self {
        let mut run = Self::run(
            self.first..next.clusters().end,
            self.blocks.union(next.blocks),
        );
        *run.turns_mut() = [Turn::NEVER; QUARTERS];
        run.include(self, tiles);
        run.include(next, tiles);
        run
    }

    /// Brings the turns of a run forward to those of a `part` of it.
    #[inline(never)]
    fn include(&mut self, part: &Self, tiles: &Tiles) {
        let (origin, shift) = (self.clusters().start, self.quarter_shift());
        let (Range { start, end }, step) = (part.clusters(), part.quarter_shift());
        let mut turns = *part.turns();
        if !part.is_run() {
            turns[0] = tiles.turn(part.blocks.corner(tiles.screen));
        }
        // From each cluster at which a quarter of either begins, to the next.
        let mut cluster = start;
        while cluster < end {
            let (own, theirs) = ((cluster - origin) >> shift, (cluster - start) >> step);
            let turn = &mut self.turns_mut()[own as usize % QUARTERS];
            *turn = turns[theirs as usize % QUARTERS].min(*turn);
            cluster = (origin + ((own + 1) << shift)).min(start + ((theirs + 1) << step));
        }
    }
}
