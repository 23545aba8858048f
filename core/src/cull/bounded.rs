//! Groups of draws in boxes, which nest to make a hierarchy.
//!
//! Binning leaves a record of each group in the bin table: where it lies, and where its clusters
//! and inner groups end. By that a tile passes over a group without asking what it holds. A group
//! that finds no room for a record is culled again in each tile: slower, and the same picture.

use core::cell::Cell;

use super::Aabb;
use super::coarse::nearest_level;
use crate::bins::{self, Blocks, Entry, Group};
use crate::draw::{Admission, Batch, Gate, Pass, Phase, Renderable, Role, Walk};
use crate::target::Target;
use crate::view::{Placement, Projector, Rect, SUBPIXEL_BITS, Window};

/// Anything, inside a box. It may hold more of them, to any depth that the stack allows.
///
/// If the box is out of view, what it holds is never asked for its draws; nor is it by a tile that
/// it misses or, within a [`SkipHidden`](super::SkipHidden), by one in which the box is hidden.
///
/// The box is a promise: it must hold all that is drawn, wide lines and points too, as the same
/// camera sees it in the same viewport. What lies outside may be missing. Only some tiles enter it, so
/// keep what [`effects`](crate::effects) do to whole tiles outside: stages, filters, averages and `WithoutExtras`.
///
/// ```
/// # use smalti::cull::{Aabb, Bounded};
/// # use smalti::{Angle, Camera, Draw, Mesh, Rgba, Affine, Vec3};
/// # let mesh = Mesh::new(&[Vec3::ZERO, Vec3::X, Vec3::Y], &[[0, 1, 2]])?;
/// # let camera = Camera::perspective(Angle::degrees(60));
/// let fence = Draw::new(&mesh, &camera, Rgba::WHITE)
///     .instances(50, |post| Affine::IDENTITY.translate(Vec3::ints(post as i16, 0, 0)));
/// let fence = Bounded::new(Aabb::new(Vec3::ZERO, Vec3::ints(50, 1, 0)), &camera, fence);
/// # Ok::<(), smalti::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Bounded<'a, D, V = ()> {
    hull: Hull<'a>,
    visibility: V,
    scene: D,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
struct Hull<'a> {
    bounds: Aabb,
    placement: Placement<'a>,
}

impl<'a, D> Bounded<'a, D> {
    /// `placement` places the box alone: the draws inside have their own.
    pub fn new(bounds: Aabb, placement: impl Into<Placement<'a>>, scene: D) -> Self {
        let placement = placement.into();
        Self {
            hull: Hull { bounds, placement },
            visibility: (),
            scene,
        }
    }

    /// Notes in `visibility` whether the box shows, and takes what it holds as a hint.
    pub fn track(self, visibility: &Visibility) -> Bounded<'a, D, &Visibility> {
        Bounded {
            hull: self.hull,
            visibility,
            scene: self.scene,
        }
    }
}

/// Whether a [tracked](Bounded::track) group showed in the last frame.
///
/// A group that was hidden is expected to stay so: it is binned as one box, and not cluster by
/// cluster. Each tile still tests that box, so a wrong hint costs time and never a pixel.
///
/// Two cores each keep their own, which answer for their own tiles.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Visibility(Cell<Sighting>);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
enum Sighting {
    #[default]
    OutOfView,
    Hidden,
    Shown,
}

impl Visibility {
    /// With no hint.
    pub const fn new() -> Self {
        Self(Cell::new(Sighting::OutOfView))
    }

    /// Whether any of the box may have shown, over what was drawn before it, in the tiles so far.
    /// A frame that culls an outer group leaves the answer as it was.
    pub fn is_visible(&self) -> bool {
        self.0.get() == Sighting::Shown
    }
}

impl<T: Target, D: Renderable<T>> Renderable<T> for Bounded<'_, D> {
    fn submit(&self, pass: &mut Pass<'_, '_, T>) {
        self.hull.submit(None, &self.scene, pass);
    }
}

impl<T: Target, D: Renderable<T>> Renderable<T> for Bounded<'_, D, &Visibility> {
    fn submit(&self, pass: &mut Pass<'_, '_, T>) {
        self.hull
            .submit(Some(&self.visibility.0), &self.scene, pass);
    }
}

impl Hull<'_> {
    #[inline(always)]
    fn submit<T: Target>(
        &self,
        sighting: Option<&Cell<Sighting>>,
        scene: &dyn Renderable<T>,
        pass: &mut Pass<'_, '_, T>,
    ) {
        if let Phase::Binning { .. } = pass.walk.phase {
            self.bin(sighting, scene, pass);
        } else if self.enter(sighting, &mut pass.walk) {
            scene.submit(pass);
        }
    }

    /// The pixels that the box may cover and its nearest level, unless it is out of view.
    #[inline(never)]
    fn view(&self, window: &Window) -> Option<(Rect, u16)> {
        let grid = self.bounds.grid();
        let mut projector = Projector::new(&self.placement, &grid, window);
        // A box far from its origin has a coarse unit, which can push its near plane past the far one.
        projector.far = projector.far.max(projector.near);
        let (least, greatest) = projector.enclose(&grid.bounds);
        // The draws inside round differently.
        let rect = projector.cover(&(least, greatest), 1 << SUBPIXEL_BITS)?;
        Some((rect, nearest_level(&projector, least)))
    }

    #[inline(never)]
    fn bin<T: Target>(
        &self,
        sighting: Option<&Cell<Sighting>>,
        scene: &dyn Renderable<T>,
        pass: &mut Pass<'_, '_, T>,
    ) {
        let role = pass.walk.gate.as_ref().map_or(Role::Bins, |it| it.role());
        if role == Role::Surveys {
            return scene.submit(pass);
        }
        let Walk { phase, gate, .. } = &mut pass.walk;
        let Phase::Binning {
            table,
            window,
            stats,
        } = phase
        else {
            return;
        };
        let (view, number, first) = (self.view(window), table.open_group(), stats.clusters);
        let now = match (view, number) {
            (None, _) => Sighting::OutOfView,
            (Some(_), Some(_)) => Sighting::Hidden,
            // With no record, no tile can test it.
            (Some(_), None) => Sighting::Shown,
        };
        let was = sighting.map(|sighting| sighting.replace(now));
        let mut census = Census {
            outer: gate.as_mut().map(|gate| &mut **gate as _),
            counts: role == Role::Bins && now == Sighting::Hidden && was == Some(now),
            hideable: true,
        };
        if view.is_some() {
            scene.submit(&mut phase.behind(&mut census));
        }

        let (
            Phase::Binning {
                table,
                window,
                stats,
            },
            Some(number),
        ) = (phase, number)
        else {
            return;
        };
        let (rect, level) = match view {
            Some(view) if census.hideable => view,
            // Nothing is nearer than this level, and the tiles go by the draws' own rectangles.
            Some(_) => (window.visible, u16::MAX),
            None => (Rect::EMPTY, 0),
        };
        let blocks = Blocks::new(rect, window.screen);
        if census.counts && stats.clusters > first {
            table.push(Entry::run(first..stats.clusters, blocks));
        }
        table.close_group(number, stats.clusters, blocks, level);
    }

    /// Passes over the group, unless the tile needs it.
    #[inline(never)]
    fn enter(&self, sighting: Option<&Cell<Sighting>>, walk: &mut Walk<'_, '_>) -> bool {
        let Phase::Tiling(tiling, canvas) = &mut walk.phase else {
            return true;
        };
        let Some(Group {
            blocks,
            level,
            next_cluster,
            next_group,
        }) = tiling.groups.open()
        else {
            return self.view(&tiling.window).is_some();
        };
        let needed = tiling.cursor.next < next_cluster;
        // The box is tested even where nothing in it lands, so that a hint cannot change the answer.
        let unanswered = sighting.filter(|sighting| sighting.get() == Sighting::Hidden);
        let shows = (needed || unanswered.is_some())
            && blocks.meets(tiling.cursor.blocks)
            && !walk.gate.as_mut().is_some_and(|gate| {
                gate.hides(
                    canvas.depths,
                    blocks.rect(tiling.window.screen),
                    level as u16,
                )
            });
        if shows && let Some(sighting) = unanswered {
            sighting.set(Sighting::Shown);
        }
        if shows && needed {
            return true;
        }
        tiling.cursor.pass_over(next_cluster);
        tiling.cluster = next_cluster;
        tiling.groups.resume_at(next_group);
        false
    }
}

/// Sees a group's draws on their way to the bins.
struct Census<'a> {
    outer: Option<&'a mut dyn Gate>,
    /// Whether their clusters are only counted, to be binned as one run.
    counts: bool,
    /// Whether all so far are.
    hideable: bool,
}

impl Gate for Census<'_> {
    fn admit(&mut self, phase: &mut Phase<'_, '_>, batch: &Batch<'_>) -> Admission {
        self.hideable &= batch.hideable;
        let outer = self.outer.as_mut();
        let admission = outer.map_or(Admission::Whole, |outer| outer.admit(phase, batch));
        if self.counts
            && let Phase::Binning { stats, .. } = phase
        {
            stats.clusters = bins::after(stats.clusters, batch.outline.clusters);
            return Admission::Refused;
        }
        admission
    }

    fn role(&self) -> Role {
        match &self.outer {
            _ if self.counts => Role::Counts,
            Some(outer) => outer.role(),
            None => Role::Bins,
        }
    }
}
