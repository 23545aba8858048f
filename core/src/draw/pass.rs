//! A walk over a frame's draws: first to bin their clusters, and then once for each tile.

use core::marker::PhantomData;
use core::mem;

use bytemuck::{Pod, Zeroable};
use embedded_graphics_core::pixelcolor::Rgb565;

use crate::bin::{self, Blocks, Entry, Table};
use crate::mesh::{Outline, SLOTS};
use crate::raster::faces::Buffers;
use crate::raster::sift::{Cull, Face, Pending, Sides, Sieve, Vertices, Winding};
use crate::target::Canvas;
use crate::view::{Placement, Projector, Rect, Screen, Viewpoint, Window};

/// What a frame has done so far. Work that several tiles repeat is counted each time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Stats {
    /// Clusters submitted: meshlets, or 64 triangles of a [`Mesh`](crate::Mesh).
    pub clusters: u32,
    /// Those culled by their bounds or their mesh's, before any vertex was read.
    pub clusters_culled: u32,
    /// Entries of the bin table in use. If there are fewer than clusters left after culling, more
    /// memory would make the frame quicker.
    pub bin_entries: u32,
    /// Tiles finished.
    pub tiles: u32,
    /// Times that a tile loaded a cluster.
    pub visits: u32,
    /// Vertices transformed.
    pub vertices: u32,
    /// Triangles, lines and points that reached a tile.
    pub primitives: u32,
}

/// Working memory for one piece of a cluster.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Scratch {
    pub vertices: Vertices,
    pub faces: [Face; SLOTS],
    pub raster: Buffers,
}

/// What a [`Drawable`](super::Drawable) hands on to its draws.
pub struct Pass<'p, 'm, T = Rgb565> {
    pub(crate) walk: Walk<'p, 'm>,
    target: PhantomData<T>,
}

impl<'p, 'm, T> Pass<'p, 'm, T> {
    pub(crate) fn new(walk: Walk<'p, 'm>) -> Self {
        Self {
            walk,
            target: PhantomData,
        }
    }
}

/// A pass, whatever its target.
pub(crate) struct Walk<'p, 'm>(pub Phase<'p, 'm>);

pub(crate) enum Phase<'p, 'm> {
    Binning {
        table: &'p mut Table<'m>,
        window: &'p mut Window,
        stats: &'p mut Stats,
    },
    Tiling(&'p mut Tiling<'m>, &'p mut Canvas<'m>),
}

/// All of a draw that does not depend on its types.
pub(super) struct Batch<'a> {
    pub outline: Outline<'a>,
    pub placement: &'a Placement<'a>,
    pub cull: Cull,
    pub front: Winding,
    /// How many sub-pixels beyond their vertices its primitives may reach.
    pub margin: i32,
}

impl<'m> Walk<'_, 'm> {
    pub(super) fn window(&mut self) -> &mut Window {
        match &mut self.0 {
            Phase::Binning { window, .. } => window,
            Phase::Tiling(tiling, _) => &mut tiling.window,
        }
    }

    /// Passes over a draw of so many clusters, if the tile needs none of them.
    pub(crate) fn skip(&mut self, clusters: u32) -> bool {
        matches!(&mut self.0, Phase::Tiling(..)) && self.tiling(clusters).is_none()
    }

    /// Bins a draw or passes over it, unless the tile needs it.
    #[inline(never)]
    pub(super) fn take(&mut self, batch: &Batch<'_>) -> Option<(&mut Tiling<'m>, &mut Canvas<'m>)> {
        if let Phase::Binning {
            table,
            window,
            stats,
        } = &mut self.0
        {
            bin(batch, table, window, stats);
        }
        self.tiling(batch.outline.clusters)
    }

    fn tiling(&mut self, clusters: u32) -> Option<(&mut Tiling<'m>, &mut Canvas<'m>)> {
        let Phase::Tiling(tiling, canvas) = &mut self.0 else {
            return None;
        };
        let end = bin::after(tiling.cluster, clusters);
        if clusters > 0
            && tiling
                .entries
                .first()
                .is_some_and(|entry| entry.clusters().start < end)
        {
            return Some((tiling, canvas));
        }
        tiling.cluster = end;
        None
    }
}

#[inline(never)]
fn bin(batch: &Batch<'_>, table: &mut Table<'_>, window: &Window, stats: &mut Stats) {
    let first = stats.clusters;
    let clusters = bin::after(first, batch.outline.clusters) - first;
    let projector = Projector::new(batch.placement, &batch.outline.grid, window);
    let mut binned = 0;
    if let Some(culler) = Culler::new(batch, &projector) {
        for cluster in 0..clusters {
            if let Some(rect) = culler.cover(cluster) {
                table.push(first + cluster, Blocks::new(rect, window.screen));
                binned += 1;
            }
        }
    }
    stats.clusters += clusters;
    stats.clusters_culled += clusters - binned;
}

/// Finds where a draw's clusters may land, from their bounds alone.
struct Culler<'a> {
    outline: &'a Outline<'a>,
    projector: &'a Projector,
    margin: i32,
    whole: Rect,
    viewpoint: Option<Viewpoint>,
}

impl<'a> Culler<'a> {
    /// `None` if the whole mesh is out of view.
    #[inline(never)]
    fn new(batch: &'a Batch<'a>, projector: &'a Projector) -> Option<Self> {
        let outline = &batch.outline;
        let whole = projector.cover(projector.enclose(&outline.grid.bounds), batch.margin)?;
        // For a lone meshlet, finding the eye costs more than it can save.
        let viewpoint = ((batch.cull, batch.front) == (Cull::Back, Winding::CounterClockwise)
            && outline.meshlets.len() > 1)
            .then(|| Viewpoint::new(batch.placement, &outline.grid))
            .flatten();
        Some(Self {
            outline,
            projector,
            margin: batch.margin,
            whole,
            viewpoint,
        })
    }

    #[inline(never)]
    fn cover(&self, cluster: u32) -> Option<Rect> {
        let meshlets = self.outline.meshlets;
        let Some(meshlet) = meshlets
            .get(cluster as usize)
            .filter(|_| meshlets.len() > 1)
        else {
            return Some(self.whole);
        };
        if self
            .viewpoint
            .as_ref()
            .is_some_and(|eye| eye.is_behind(meshlet))
        {
            return None;
        }
        self.projector
            .cover(self.projector.enclose(&meshlet.bounds), self.margin)
    }
}

/// The walk for one tile.
pub(crate) struct Tiling<'m> {
    pub tile: Rect,
    window: Window,
    pub scratch: &'m mut Scratch,
    pub stats: &'m mut Stats,
    blocks: Blocks,
    /// From the next entry that meets the tile.
    entries: &'m mut [Entry],
    /// The number of the next draw's first cluster.
    cluster: u32,
    /// What that entry's clusters have left for later so far: a run may span draws.
    pending: Pending,
}

/// Draws the wanted triangles of a cluster, and notes those that later tiles need.
pub(super) type Visitor<'a, 'm> = dyn FnMut(&mut Tiling<'m>, &Sieve, (u32, u64), &mut Pending) + 'a;

impl<'m> Tiling<'m> {
    pub fn new(
        (tile, screen): (Rect, Screen),
        entries: &'m mut [Entry],
        scratch: &'m mut Scratch,
        stats: &'m mut Stats,
    ) -> Self {
        let blocks = Blocks::new(tile, screen);
        let entries = bin::seek(entries, blocks);
        Self {
            tile,
            window: Window::new(screen),
            scratch,
            stats,
            blocks,
            entries,
            cluster: 0,
            pending: Pending::NONE,
        }
    }

    /// Calls `visitor` for each of the draw's clusters that may reach the tile.
    #[inline(never)]
    pub(super) fn each_cluster(&mut self, batch: &Batch<'_>, visitor: &mut Visitor<'_, 'm>) {
        let (tile, window, screen) = (self.tile, &self.window, self.window.screen);
        let projector = Projector::new(batch.placement, &batch.outline.grid, window);
        let sieve = Sieve {
            plain: (!batch.outline.meshlets.is_empty())
                .then(|| projector.plain(&batch.outline.grid.bounds))
                .flatten(),
            projector,
            sides: Sides::new(
                batch.cull,
                batch.placement.transform.linear.mirrors() != (batch.front == Winding::Clockwise),
            ),
            visible: window.visible,
            tile,
            window: tile.intersection(window.visible),
        };
        let (first, end) = (
            self.cluster,
            bin::after(self.cluster, batch.outline.clusters),
        );
        let mut culler = None;
        while let Some(&entry) = self.entries.first()
            && entry.clusters().start < end
        {
            let (clusters, mut pending) = (entry.clusters(), self.pending);
            for cluster in
                clusters.start.max(first) - first..clusters.end.min(end).max(first) - first
            {
                if entry.is_run() {
                    let culler = culler.get_or_insert_with(|| Culler::new(batch, &sieve.projector));
                    let Some(rect) = culler.as_ref().and_then(|culler| culler.cover(cluster))
                    else {
                        continue;
                    };
                    if rect.intersection(tile).is_empty() {
                        if rect.outlasts(tile) {
                            pending.rect = pending.rect.union(rect);
                        }
                        continue;
                    }
                }
                self.stats.visits = self.stats.visits.wrapping_add(1);
                visitor(self, &sieve, (cluster, entry.triangles()), &mut pending);
            }
            if clusters.end > end {
                self.pending = pending;
                break;
            }
            if let [entry, rest @ ..] = mem::take(&mut self.entries) {
                entry.shrink(pending, screen);
                (self.entries, self.pending) = (bin::seek(rest, self.blocks), Pending::NONE);
            }
        }
        self.cluster = end;
    }
}
