//! The bins: one table, in drawing order, of the clusters that some tile still needs.
//!
//! Bins of triangles would outgrow the framebuffer that they replace. An entry here is a rectangle
//! and a mask of the cluster's triangles that are still to draw, and both shrink at each visit.
//! When the table is full, neighbours merge into runs of clusters, whose members are culled again
//! in each tile. That is slower, and draws the same.

use core::ops::Range;

use bytemuck::{Pod, Zeroable};

use crate::raster::sift::Pending;
use crate::simd::Pair;
use crate::view::{Rect, Screen};

/// The fewest entries that a table works with.
pub const LEAST_ENTRIES: usize = 16;

/// Marks an entry's number as the start of a run.
const RUN: u32 = 1 << 31;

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
    const NONE: Self = Self {
        left: 255,
        top: 255,
        right: 0,
        bottom: 0,
    };

    /// For a `rect` that lies on the screen, or is empty.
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

    #[inline(always)]
    fn meets(&self, other: Self) -> bool {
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
    /// The halves of a cluster's mask of triangles; or, for a run, its end and nothing.
    detail: [u32; 2],
}

impl Entry {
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

    /// Notes what a visit to all its clusters has left for later tiles.
    pub fn shrink(&mut self, pending: Pending, screen: Screen) {
        self.blocks = Blocks::new(pending.rect, screen);
        if !self.is_run() {
            self.detail = bytemuck::cast(pending.triangles);
        }
    }

    fn join(self, next: Self) -> Self {
        Self {
            first: self.first | RUN,
            blocks: self.blocks.union(next.blocks),
            detail: [next.clusters().end, 0],
        }
    }
}

pub struct Table<'a> {
    entries: &'a mut [Entry],
    length: usize,
    /// How many clusters a new entry takes. Those before `merged` have taken twice as many.
    members: u32,
    merged: usize,
    /// How many more the last entry takes.
    room: u32,
}

impl<'a> Table<'a> {
    /// There are at least `LEAST_ENTRIES`.
    pub fn new(entries: &'a mut [Entry]) -> Self {
        Self {
            entries,
            length: 0,
            members: 1,
            merged: 0,
            room: 0,
        }
    }

    pub fn entries(&mut self) -> &mut [Entry] {
        self.entries.get_mut(..self.length).unwrap_or_default()
    }

    /// Adds a cluster that comes after all the others.
    pub fn push(&mut self, cluster: u32, blocks: Blocks) {
        let entry = Entry {
            first: cluster,
            blocks,
            detail: [u32::MAX; 2],
        };
        if self.room > 0
            && let Some(last) = self.entries().last_mut()
        {
            *last = last.join(entry);
            self.room -= 1;
            return;
        }
        if self.length == self.entries.len() {
            self.make_room();
        }
        self.entries[self.length] = entry;
        (self.length, self.room) = (self.length + 1, self.members - 1);
    }

    /// Merges only a sixteenth more into pairs, so that a table slightly too small costs little.
    #[cold]
    fn make_room(&mut self) {
        if self.merged + 2 > self.length {
            (self.merged, self.members) = (0, self.members.saturating_mul(2));
        }
        let rest = &mut self.entries[self.merged..self.length];
        let pairs = (self.length / 16).min(rest.len() / 2);
        for i in 0..rest.len() - pairs {
            rest[i] = if i < pairs {
                rest[2 * i].join(rest[2 * i + 1])
            } else {
                rest[i + pairs]
            };
        }
        (self.merged, self.length) = (self.merged + pairs, self.length - pairs);
    }
}

/// `entries` from the first that meets `tile`.
#[inline]
pub fn seek(entries: &mut [Entry], tile: Blocks) -> &mut [Entry] {
    let passed = entries
        .iter()
        .take_while(|entry| !entry.blocks.meets(tile))
        .count();
    &mut entries[passed..]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_table_keeps_every_cluster_in_order_and_in_even_runs() {
        for count in [15, 16, 17, 100, 5000] {
            let mut entries = [Entry::zeroed(); LEAST_ENTRIES];
            let mut table = Table::new(&mut entries);
            (0..count).for_each(|cluster| table.push(cluster, Blocks::NONE));
            let mut next = 0;
            for entry in table.entries() {
                assert_eq!(entry.clusters().start, next);
                assert!(entry.clusters().len() as u32 <= 1 + count / 4);
                next = entry.clusters().end;
            }
            assert_eq!(next, count);
        }
    }
}
