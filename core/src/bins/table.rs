//! Fills the bins, and merges entries when they are full.

use super::entry::{Blocks, Entry};
use super::groups::Group;
use crate::simd::keep_rolled;
use crate::tiles::Tiles;

/// The fewest entries that a table works with.
pub const LEAST_ENTRIES: usize = 16;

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
    use bytemuck::Zeroable;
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
