//! One tile's way through the bin table, from each cluster that may reach it to the next.

use core::{hint, iter, mem};

use crate::bins::{Blocks, Entry};
use crate::raster::sift::Pending;
use crate::tiles::{Tiles, Turn};
use crate::view::Rect;

pub struct Cursor<'m> {
    /// The next cluster that may reach the tile, or `u32::MAX`.
    pub next: u32,
    /// From that cluster's.
    entries: &'m mut [Entry],
    pub blocks: Blocks,
    /// Later tiles need only what outlasts this.
    pub tile: Rect,
    turn: Turn,
    tiles: Tiles,
}

impl<'m> Cursor<'m> {
    pub fn new(entries: &'m mut [Entry], tile: Rect, tiles: Tiles) -> Self {
        let mut cursor = Self {
            next: 0,
            entries,
            blocks: Blocks::new(tile, tiles.screen),
            tile,
            turn: tiles.turn(tile.low),
            tiles,
        };
        cursor.advance(0);
        cursor
    }

    /// The next cluster's entry, if that cluster comes before `end`.
    #[inline(always)]
    pub fn before(&self, end: u32) -> Option<&Entry> {
        self.entries.first().filter(|_| self.next < end)
    }

    /// Notes what later tiles need of the next cluster, and moves on.
    #[inline(always)]
    pub fn leave(&mut self, pending: Pending) {
        match self.entries.first_mut() {
            Some(run) if run.is_run() => {
                run.postpone(self.next, self.tiles.turn_after(self.tile, pending.rect));
            }
            Some(entry) => entry.shrink(pending, self.tiles.screen),
            None => {}
        }
        self.advance(self.next + 1);
    }

    /// Leaves the clusters before `end` to later tiles, as they are.
    pub fn pass_over(&mut self, end: u32) {
        if self.next < end {
            if let Some(run) = self.entries.first_mut().filter(|entry| entry.is_run()) {
                run.postpone(self.next, Turn::FIRST);
            }
            self.advance(end);
        }
    }

    /// The clusters after the next that may reach the tile, and their entries.
    pub fn upcoming(&self) -> impl Iterator<Item = (u32, &Entry)> {
        let (mut entries, mut cluster) = (&*self.entries, self.next);
        iter::from_fn(move || {
            (entries, cluster) = self.seek(entries, cluster.checked_add(1)?);
            Some((cluster, entries.first()?))
        })
    }

    #[inline(never)]
    fn advance(&mut self, from: u32) {
        let entries = mem::take(&mut self.entries);
        let (rest, next) = self.seek(entries, from);
        let passed = entries.len() - rest.len();
        (self.entries, self.next) = (entries.get_mut(passed..).unwrap_or_default(), next);
    }

    /// The first cluster that may reach the tile, `from` one on, and `entries` from its own.
    #[inline(always)]
    fn seek<'a>(&self, mut entries: &'a [Entry], from: u32) -> (&'a [Entry], u32) {
        while let [entry, rest @ ..] = entries {
            if entry.blocks().meets(self.blocks) {
                // Most of a table's entries miss any one tile.
                hint::cold_path();
                if let Some(cluster) = entry.first_due(from, self.turn) {
                    return (entries, cluster);
                }
            }
            entries = rest;
        }
        (entries, u32::MAX)
    }
}
