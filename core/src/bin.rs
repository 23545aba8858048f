//! The bins: one table, in drawing order, of the clusters that some tile still needs.
//!
//! Bins of triangles would outgrow the framebuffer that they replace. An entry here is a rectangle
//! and a mask of the cluster's triangles that are still to draw, and both shrink at each visit.
//! When the table is full, neighbours merge into runs of clusters. A run has no masks, but knows for
//! each quarter of its members which tile next needs one, and that tile culls them again. That is
//! slower, and draws the same.
//!
//! Records of bounded groups grow from the table's other end, and take at most half of it.

use core::ops::Range;

use bytemuck::{Pod, Zeroable};

use crate::raster::sift::Pending;
use crate::simd::{Pair, keep_rolled};
use crate::tiles::{Tiles, Turn};
use crate::view::{Rect, Screen};

/// The fewest entries that a table works with.
pub const LEAST_ENTRIES: usize = 16;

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
    const NONE: Self = Self {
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
    fn join(&self, next: &Self, tiles: &Tiles) -> Self {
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

/// What binning found of a bounded group. Groups are numbered in the order in which they open.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Group {
    pub blocks: Blocks,
    /// Nothing in it has a greater stored depth.
    pub level: u32,
    /// The first of each that is not in it.
    pub next_cluster: u32,
    pub next_group: u32,
}

/// A tile's place among the groups.
pub struct Groups<'a> {
    /// The first group's is last.
    records: &'a [Group],
    next: u32,
}

impl<'a> Groups<'a> {
    pub fn new(records: &'a [Entry]) -> Self {
        Self {
            records: bytemuck::must_cast_slice(records),
            next: 0,
        }
    }

    /// `None` for a group that has no record, as all later ones have not.
    pub fn open(&mut self) -> Option<Group> {
        let record = self.records.iter().nth_back(self.next as usize)?;
        self.next += 1;
        Some(*record)
    }

    pub fn resume_at(&mut self, group: u32) {
        self.next = group;
    }
}

pub struct Table<'a> {
    entries: &'a mut [Entry],
    tiles: Tiles,
    length: usize,
    /// Where the records of groups start.
    capacity: usize,
    /// How many clusters a new entry takes. Those before `merged` have taken twice as many.
    members: u32,
    merged: usize,
    /// How many more the last entry takes.
    room: u32,
}

impl<'a> Table<'a> {
    /// There are at least `LEAST_ENTRIES`.
    pub fn new(entries: &'a mut [Entry], tiles: Tiles) -> Self {
        Self {
            capacity: entries.len(),
            entries,
            tiles,
            length: 0,
            members: 1,
            merged: 0,
            room: 0,
        }
    }

    pub fn entries(&mut self) -> &mut [Entry] {
        self.entries.get_mut(..self.length).unwrap_or_default()
    }

    pub fn capacity(&self) -> usize {
        self.capacity
    }

    /// Sets a record aside for the next group and gives its number, unless there is no room.
    pub fn open_group(&mut self) -> Option<usize> {
        if self.capacity <= LEAST_ENTRIES.max(self.entries.len() / 2) {
            return None;
        }
        if self.length == self.capacity {
            self.make_room();
        }
        self.capacity -= 1;
        Some(self.entries.len() - 1 - self.capacity)
    }

    /// Fills that record in, after all that the group holds.
    pub fn close_group(&mut self, number: usize, next_cluster: u32, blocks: Blocks, level: u16) {
        let next_group = (self.entries.len() - self.capacity) as u32;
        if let Some(record) = self.entries.iter_mut().nth_back(number) {
            *record = bytemuck::must_cast(Group {
                blocks,
                level: level.into(),
                next_cluster,
                next_group,
            });
        }
    }

    /// Adds clusters that come after all the others.
    #[inline]
    pub fn push(&mut self, entry: Entry) {
        if self.room > 0
            && let Some(last) = self.entries.get_mut(self.length.wrapping_sub(1))
        {
            *last = last.join(&entry, &self.tiles);
            self.room -= 1;
            return;
        }
        if self.length == self.capacity {
            self.make_room();
        }
        self.entries[self.length] = entry;
        (self.length, self.room) = (self.length + 1, self.members - 1);
    }

    /// Merges only a sixteenth more into pairs, so that a table slightly too small costs little.
    #[cold]
    #[inline(never)]
    fn make_room(&mut self) {
        if self.merged + 2 > self.length {
            (self.merged, self.members) = (0, self.members.saturating_mul(2));
        }
        let (mut read, mut written) = (self.merged, self.merged);
        self.merged += (self.length / 16).min((self.length - self.merged) / 2);
        while let Some(mut entry) = self.entries().get(read).copied() {
            keep_rolled();
            if written < self.merged {
                read += 1;
                entry = entry.join(&self.entries[read], &self.tiles);
            }
            self.entries[written] = entry;
            (read, written) = (read + 1, written + 1);
        }
        self.length = written;
    }
}

#[cfg(test)]
mod tests {
    use embedded_graphics_core::geometry::Size;

    use super::*;

    #[test]
    fn a_full_table_keeps_every_cluster_in_order_and_in_even_runs() {
        for count in [15, 16, 17, 100, 5000] {
            let mut entries = [Entry::zeroed(); LEAST_ENTRIES];
            let mut table =
                Table::new(&mut entries, Tiles::new(Size::new(64, 64), Size::new(8, 8)));
            (0..count).for_each(|cluster| table.push(Entry::cluster(cluster, Blocks::NONE)));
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
