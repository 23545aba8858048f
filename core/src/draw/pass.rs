//! A walk over a frame's draws: first to bin their clusters, and then once for each tile.

use core::marker::PhantomData;

use bytemuck::{Pod, Zeroable};
use embedded_graphics_core::pixelcolor::Rgb565;

use super::culler::{Cones, Culler};
use super::stats::Stats;
use crate::bins::{self, Blocks, Entry, Groups, Table};
use crate::cursor::Cursor;
use crate::mesh::{Outline, SLOTS};
use crate::raster::faces::Buffers;
use crate::raster::runs::Runs;
use crate::raster::sift::{Cull, Face, Pending, Sides, Sieve, Winding};
use crate::raster::vertices::Vertices;
use crate::target::Canvas;
use crate::tiles::Tiles;
use crate::view::{Placement, Projector, Rect, Window};

/// Working memory for one piece of a cluster.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Scratch {
    pub vertices: Vertices,
    pub faces: [Face; SLOTS],
    pub raster: Buffers,
}

/// What a [`Renderable`](super::Renderable) hands on to its draws.
pub struct Pass<'p, 'm, T = Rgb565> {
    pub(crate) walk: Walk<'p, 'm>,
    target: PhantomData<T>,
}

impl<'p, 'm, T> Pass<'p, 'm, T> {
    pub(crate) fn new(phase: Phase<'p, 'm>) -> Self {
        Self {
            walk: Walk {
                phase,
                gate: None,
                admission: Admission::Whole,
            },
            target: PhantomData,
        }
    }
}

/// A pass, whatever its target.
pub(crate) struct Walk<'p, 'm> {
    pub phase: Phase<'p, 'm>,
    pub gate: Option<&'p mut dyn Gate>,
    /// Of the last draw.
    pub(super) admission: Admission,
}

pub(crate) enum Phase<'p, 'm> {
    Binning {
        table: &'p mut Table<'m>,
        window: &'p mut Window,
        stats: &'p mut Stats,
    },
    Tiling(&'p mut Tiling<'m>, &'p mut Canvas<'m>),
}

impl<'m> Phase<'_, 'm> {
    fn reborrow(&mut self) -> Phase<'_, 'm> {
        match self {
            Phase::Binning {
                table,
                window,
                stats,
            } => Phase::Binning {
                table,
                window,
                stats,
            },
            Phase::Tiling(tiling, canvas) => Phase::Tiling(tiling, canvas),
        }
    }

    /// The same pass, for draws that must go through `gate`.
    pub fn behind<'a, T>(&'a mut self, gate: &'a mut dyn Gate) -> Pass<'a, 'm, T> {
        let mut pass = Pass::new(self.reborrow());
        pass.walk.gate = Some(gate);
        pass
    }
}

/// Sees each draw before it is binned or drawn. Through `dyn`, so that only its users link it.
pub(crate) trait Gate {
    /// If it refuses a draw, it has moved the phase past that draw's clusters.
    fn admit(&mut self, phase: &mut Phase<'_, '_>, batch: &Batch<'_>) -> Admission;

    /// Whether the tile's `depths` within `rect` are known to be nearer than `level`.
    fn hides(&mut self, _depths: &[u16], _rect: Rect, _level: u16) -> bool {
        false
    }

    /// Told that the tile's depths have moved back.
    fn forget(&mut self) {}

    fn role(&self) -> Role {
        Role::Bins
    }
}

/// How much of a draw a gate lets through.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Admission {
    Refused,
    Whole,
    /// Some of its clusters, after which it is to be taken again.
    Part,
}

/// What becomes of the draws behind a gate in the binning phase.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Bins,
    /// Their clusters get numbers, and no entries.
    Counts,
    /// Nothing: there is no frame.
    Surveys,
}

/// All of a draw that does not depend on its types.
pub(crate) struct Batch<'a> {
    pub outline: Outline<'a>,
    pub placement: &'a Placement<'a>,
    /// Present if it has meshlets.
    pub cones: Option<&'static Cones>,
    pub cull: Cull,
    pub front: Winding,
    /// How many sub-pixels beyond their vertices its primitives may reach.
    pub margin: i32,
    /// Whether it changes nothing where its box is behind the tile's depth, and moves no depth back.
    pub hideable: bool,
    /// Whether it can change places with another such draw, but for ties in depth.
    pub commutes: bool,
}

impl Batch<'_> {
    /// `None` if the whole mesh is out of view.
    #[inline(never)]
    fn culler(&self, projector: &Projector) -> Option<Culler<'_>> {
        let culls_backs = (self.cull, self.front) == (Cull::Back, Winding::CounterClockwise);
        let eye = culls_backs.then_some(self.placement);
        Culler::new((&self.outline, self.margin), projector, self.cones, eye)
    }
}

impl<'m> Walk<'_, 'm> {
    pub(crate) fn window(&mut self) -> &mut Window {
        match &mut self.phase {
            Phase::Binning { window, .. } => window,
            Phase::Tiling(tiling, _) => &mut tiling.window,
        }
    }

    /// The same pass, for draws on another target whose buffers begin as this one's do.
    pub(crate) fn retarget<T>(&mut self) -> Pass<'_, 'm, T> {
        match &mut self.gate {
            Some(gate) => self.phase.behind(*gate),
            None => Pass::new(self.phase.reborrow()),
        }
    }

    /// Passes over a draw of so many clusters, if the tile needs none of them.
    pub(crate) fn skip(&mut self, clusters: u32) -> bool {
        matches!(&mut self.phase, Phase::Tiling(..)) && self.tiling(clusters).is_none()
    }

    /// Bins a draw or passes over it, unless the tile needs it.
    #[inline(never)]
    pub(super) fn take(&mut self, batch: &Batch<'_>) -> Option<(&mut Tiling<'m>, &mut Canvas<'m>)> {
        if let Some(gate) = &mut self.gate {
            self.admission = gate.admit(&mut self.phase, batch);
            if self.admission == Admission::Refused {
                return None;
            }
        }
        if let Phase::Binning {
            table,
            window,
            stats,
        } = &mut self.phase
        {
            bin(batch, table, window, stats);
        }
        self.tiling(batch.outline.clusters)
    }

    fn tiling(&mut self, clusters: u32) -> Option<(&mut Tiling<'m>, &mut Canvas<'m>)> {
        let Phase::Tiling(tiling, canvas) = &mut self.phase else {
            return None;
        };
        let end = tiling.after(clusters);
        if tiling.cursor.next < end {
            return Some((tiling, canvas));
        }
        tiling.cluster = end;
        None
    }
}

#[inline(never)]
fn bin(batch: &Batch<'_>, table: &mut Table<'_>, window: &Window, stats: &mut Stats) {
    let first = stats.clusters;
    let clusters = bins::after(first, batch.outline.clusters) - first;
    let projector = Projector::new(batch.placement, &batch.outline.grid, window);
    let mut binned = 0;
    if let Some(culler) = &batch.culler(&projector) {
        for cluster in 0..clusters {
            if let Some(rect) = culler.cover(&projector, cluster) {
                let blocks = Blocks::new(rect, window.screen);
                table.push(Entry::cluster(first + cluster, blocks));
                binned += 1;
            }
        }
    }
    stats.clusters += clusters;
    stats.clusters_culled += clusters - binned;
}

/// The walk for one tile.
pub(crate) struct Tiling<'m> {
    pub tile: Rect,
    pub window: Window,
    pub scratch: &'m mut Scratch,
    pub stats: &'m mut Stats,
    pub cursor: Cursor<'m>,
    pub groups: Groups<'m>,
    /// The number of the next draw's first cluster.
    pub cluster: u32,
    /// A cluster before which the next draw is to stop, or `u32::MAX`.
    pub stop: u32,
    /// Present if the next draw's faces are to be tested before they are set up.
    pub drop_hidden: Option<FaceFilter>,
    /// Present if tiles overlap.
    pub(super) survey: Option<Survey>,
}

/// Follows a visit to a cluster, and says whether to visit it again. It is not given the visitor, which
/// could then not be inlined.
type Survey = fn(&mut Tiling<'_>, &mut Sieve, &mut Pending) -> bool;

/// Drops some of so many faces in a tile, and counts the rest.
pub(crate) type FaceFilter = fn((&mut [Face; SLOTS], usize), &Vertices, Rect, &Runs<'_>) -> usize;

/// Draws the wanted triangles of a cluster, and notes those that later tiles need.
pub(super) trait Visitor {
    fn visit(
        &mut self,
        tiling: &mut Tiling<'_>,
        sieve: &Sieve,
        cluster: (u32, u64),
        pending: &mut Pending,
    );
}

impl<F: FnMut(&mut Tiling<'_>, &Sieve, (u32, u64), &mut Pending)> Visitor for F {
    fn visit(
        &mut self,
        tiling: &mut Tiling<'_>,
        sieve: &Sieve,
        cluster: (u32, u64),
        pending: &mut Pending,
    ) {
        self(tiling, sieve, cluster, pending);
    }
}

impl<'m> Tiling<'m> {
    pub fn new(
        (tile, tiles): (Rect, Tiles),
        (entries, groups): (&'m mut [Entry], Groups<'m>),
        scratch: &'m mut Scratch,
        stats: &'m mut Stats,
    ) -> Self {
        Self {
            tile,
            window: Window::new(tiles.screen),
            scratch,
            stats,
            cursor: Cursor::new(entries, tile, tiles),
            groups,
            cluster: 0,
            stop: u32::MAX,
            drop_hidden: None,
            survey: None,
        }
    }

    /// For tiles that overlap: a later one may need whatever outlasts `horizon`.
    pub fn overlap(&mut self, horizon: Rect) {
        self.cursor.tile = horizon;
        self.survey = Some(super::apron::start_survey);
    }

    /// The number that follows the next so many clusters.
    #[inline(always)]
    pub fn after(&self, clusters: u32) -> u32 {
        bins::after(self.cluster, clusters)
    }

    /// Calls `visitor` for each of the draw's clusters that may reach the tile. `quicken` is
    /// [`Sieve::quicken`].
    #[inline(never)]
    pub(super) fn each_cluster(
        &mut self,
        batch: &Batch<'_>,
        quicken: Option<fn(&mut Sieve, &Outline<'_>)>,
        visitor: &mut dyn Visitor,
    ) {
        let (tile, window) = (self.tile, &self.window);
        let mut sieve = Sieve {
            projector: Projector::new(batch.placement, &batch.outline.grid, window),
            plain: None,
            sides: Sides::new(
                batch.cull,
                batch.placement.transform.linear.mirrors() != (batch.front == Winding::Clockwise),
            ),
            visible: window.visible,
            tile,
            window: tile.intersection(window.visible),
        };
        if let Some(quicken) = quicken {
            quicken(&mut sieve, &batch.outline);
        }
        let (first, end) = (self.cluster, self.after(batch.outline.clusters));
        let mut culler = None;
        while let Some(entry) = self.cursor.before(end.min(self.stop)) {
            let (cluster, triangles) = (self.cursor.next - first, entry.triangles());
            let cover = match entry.is_run() {
                true => (culler
                    .get_or_insert_with(|| batch.culler(&sieve.projector))
                    .as_ref())
                .and_then(|culler| culler.cover(&sieve.projector, cluster))
                .unwrap_or(Rect::EMPTY),
                false => tile,
            };
            let mut pending = Pending::NONE;
            if cover.intersection(tile).is_empty() {
                pending.rect = cover;
            } else {
                self.stats.visits = self.stats.visits.wrapping_add(1);
                loop {
                    visitor.visit(self, &sieve, (cluster, triangles), &mut pending);
                    if !(self.survey).is_some_and(|turn| turn(self, &mut sieve, &mut pending)) {
                        break;
                    }
                }
            }
            self.cursor.leave(pending);
        }
        self.cluster = end;
    }
}
