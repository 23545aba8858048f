//! Passes over clusters and triangles that lie behind what a tile has already drawn.

use core::cell::LazyCell;

use super::coarse::{CoarseDepth, covers, level_above, nearest_level};
use crate::bins::Entry;
use crate::draw::{Admission, Batch, Gate, Pass, Phase, Renderable};
use crate::mesh::SLOTS;
use crate::raster::runs::Runs;
use crate::raster::sift::{Face, Pending};
use crate::raster::vertices::Vertices;
use crate::simd::keep_rolled;
use crate::target::Target;
use crate::view::{Projector, Rect};

/// How many of a draw's clusters are drawn before they may hide its others. Each stop costs about a
/// fifth of a cluster.
const STRETCH: usize = 8;

/// Anything, with a hierarchical depth test ahead of its vertices. The picture is the same.
///
/// A tile passes over a cluster, or a [`Bounded`](super::Bounded) group, whose box is behind all that
/// has been drawn there so far, and then over such triangles of the others. So it pays when what is near comes first: see
/// [`Sorted`](super::Sorted). One around a whole scene is quicker than one around each part.
///
/// Lines, points, and draws that use the stencil, a depth bias, their own depth or a test that
/// farther fragments can pass are never passed over.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct SkipHidden<D>(D);

impl<D> SkipHidden<D> {
    /// Around `scene`.
    pub const fn new(scene: D) -> Self {
        Self(scene)
    }
}

impl<T: Target, D: Renderable<T>> Renderable<T> for SkipHidden<D> {
    fn submit(&self, pass: &mut Pass<'_, '_, T>) {
        let (Phase::Tiling(tiling, _), None) = (&pass.walk.phase, &pass.walk.gate) else {
            return self.0.submit(pass);
        };
        let mut occluder = Occluder {
            coarse: CoarseDepth::new(tiling.tile),
            unfinished: None,
        };
        self.0.submit(&mut pass.walk.phase.behind(&mut occluder));
        if let Phase::Tiling(tiling, _) = &mut pass.walk.phase {
            tiling.drop_hidden = None;
        }
    }
}

struct Occluder {
    coarse: CoarseDepth,
    /// The first cluster of a draw that has been let through in part.
    unfinished: Option<u32>,
}

/// What a tile would see of a cluster.
enum Sight {
    Some,
    /// It misses the tile, and covers this at most.
    Elsewhere(Rect),
    /// It is behind the tile's pixels, and covers this at most.
    Hidden(Rect),
}

impl Gate for Occluder {
    fn admit(&mut self, phase: &mut Phase<'_, '_>, batch: &Batch<'_>) -> Admission {
        let Phase::Tiling(tiling, canvas) = phase else {
            return Admission::Whole;
        };
        tiling.drop_hidden = batch.hideable.then_some(drop_hidden);
        if let Some(first) = self.unfinished.take() {
            (tiling.cluster, tiling.stop) = (first, u32::MAX);
        }
        let (first, end) = (tiling.cluster, tiling.after(batch.outline.clusters));
        if tiling.cursor.next >= end {
            return Admission::Whole;
        }
        if !batch.hideable {
            self.coarse.forget();
            return Admission::Whole;
        }

        let (outline, window, tile) = (&batch.outline, &tiling.window, tiling.tile);
        let projector = LazyCell::new(|| Projector::new(batch.placement, &outline.grid, window));
        let look: &mut dyn FnMut(u32, &Entry) -> Sight = &mut |cluster, entry| {
            let mut rect = entry
                .blocks()
                .rect(window.screen)
                .intersection(window.visible);
            if !entry.is_run() && self.coarse.is_open(canvas.depths, rect) {
                return Sight::Some;
            }
            let meshlet = outline.meshlets.get((cluster - first) as usize);
            let (least, greatest) =
                projector.enclose(meshlet.map_or(&outline.grid.bounds, |it| &it.bounds));
            if entry.is_run() {
                // A run's rectangle is that of all its members.
                rect = projector
                    .cover(&(least, greatest), 0)
                    .unwrap_or(Rect::EMPTY);
            }
            if rect.intersection(tile).is_empty() {
                Sight::Elsewhere(rect)
            } else if self
                .coarse
                .hides(canvas.depths, rect, nearest_level(&projector, least))
            {
                Sight::Hidden(rect)
            } else {
                Sight::Some
            }
        };

        let cursor = &mut tiling.cursor;
        while let Some(entry) = cursor.before(end)
            && let Sight::Elsewhere(rect) | Sight::Hidden(rect) = look(cursor.next, entry)
        {
            let triangles = entry.triangles();
            cursor.leave(Pending { triangles, rect });
        }
        let mut shown = 1;
        for (cluster, entry) in cursor.upcoming().take_while(|&(cluster, _)| cluster < end) {
            match (shown < STRETCH).then(|| look(cluster, entry)) {
                Some(Sight::Some) => shown += 1,
                Some(Sight::Elsewhere(_)) => {}
                Some(Sight::Hidden(_)) | None => {
                    (self.unfinished, tiling.stop) = (Some(first), cluster);
                    return Admission::Part;
                }
            }
        }
        Admission::Whole
    }

    fn forget(&mut self) {
        self.coarse.forget();
    }

    fn hides(&mut self, depths: &[u16], rect: Rect, level: u16) -> bool {
        self.coarse.hides(depths, rect, level)
    }
}

/// Drops each face that is behind all the pixels in its box. A tiny one costs less to draw.
fn drop_hidden(
    (faces, count): (&mut [Face; SLOTS], usize),
    vertices: &Vertices,
    tile: Rect,
    runs: &Runs<'_>,
) -> usize {
    let (depths, mut kept) = (runs.depths(), 0);
    for number in 0..count.min(SLOTS) {
        keep_rolled();
        let face = faces[number];
        let is_hidden = face.has(Face::LARGE) && {
            let [a, b, c] = vertices.corners(face.slots());
            covers(
                depths,
                tile,
                face.rect,
                level_above(a.depth.max(b.depth).max(c.depth)),
            )
        };
        if !is_hidden {
            (faces[kept % SLOTS], kept) = (face, kept + 1);
        }
    }
    kept
}
