//! The records of bounded groups.

use bytemuck::{Pod, Zeroable};

use super::entry::{Blocks, Entry};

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
