//! Sends each face of a piece down the path that suits it.

use super::large::Large;
use super::patch::{self, COLUMNS, Masks, Misfit, Patch};
use super::{Brush, Patcher, ROOM, Tilt, touched};
use crate::mesh::SLOTS;
use crate::raster::faces::{Buffers, Source};
use crate::raster::fan::Fan;
use crate::raster::lanes::{Lane, Lanes};
use crate::raster::paths::Paths;
use crate::raster::runs::Runs;
use crate::raster::sift::{Face, Locator, Sieve};
use crate::raster::vertices::Vertices;
use crate::raster::{Plane, nearest_first};
use crate::simd::{self, Pair};
use crate::varying::Varying;
use crate::view::Rect;
use crate::words;

/// A draw's [`Lanes`], but for their sink.
pub struct Stock<'a> {
    pub tile: Rect,
    pub values: &'a mut [i32],
    pub constants: &'a [i32],
    pub each: &'a mut [Lane],
    pub runs: &'a mut [i32],
    pub details: &'a mut [i32],
}

impl Stock<'_> {
    #[inline(always)]
    pub(super) fn lanes<'a>(&'a mut self, brush: &'a mut dyn Brush, back: bool) -> Lanes<'a> {
        let mut runs = Runs::new(self.tile, [self.runs, self.details], brush);
        runs.turn(back);
        Lanes {
            values: self.values,
            constants: self.constants,
            each: self.each,
            runs,
        }
    }

    pub(super) fn reborrow(&mut self) -> Stock<'_> {
        Stock {
            values: self.values,
            each: self.each,
            runs: self.runs,
            details: self.details,
            ..*self
        }
    }
}

/// What triangles are drawn with.
pub struct Kit<'a> {
    pub(super) stock: Stock<'a>,
    pub(super) paths: &'a Paths,
    pub(super) spans: &'a mut Buffers,
    /// For a large one's slices, or a small one's masks.
    pub(super) room: &'a mut [u32; ROOM],
}

impl<'a> Kit<'a> {
    #[inline(always)]
    pub fn new(
        stock: &'a mut Stock<'_>,
        paths: &'a Paths,
        (spans, room): (&'a mut Buffers, &'a mut [u32; ROOM]),
    ) -> Self {
        Self {
            stock: stock.reborrow(),
            paths,
            spans,
            room,
        }
    }
}

/// What the faces of a piece are drawn with.
pub struct Faces<'a> {
    pub sieve: &'a Sieve,
    /// Those of the faces are marked as needed.
    pub vertices: &'a Vertices,
    pub position: &'a dyn Locator,
    pub source: &'a mut dyn Source,
    pub kit: Kit<'a>,
    /// Whether the varyings are those of back faces, once there are any.
    pub side: Option<bool>,
}

impl Faces<'_> {
    /// Draws them in order, at `N` samples a pixel.
    #[inline(never)]
    pub fn emit<V: Varying, const N: usize>(&mut self, faces: &[Face], brush: &mut dyn Patcher<V>) {
        let (mut faces, patch) = (faces, &mut { Patch::NONE });
        while let [face, rest @ ..] = faces {
            if face.has(Face::CLIP) {
                self.clip::<N>(face, brush);
                faces = rest;
                continue;
            }
            patch.back = face.has(Face::BACK);
            self.turn(patch.back);
            let Kit { stock, room, .. } = &mut self.kit;
            let values = words::first_mut(stock.values);
            let Some(masks) = room.first_chunk_mut() else {
                return;
            };
            let misfit;
            (faces, misfit) = patches::<V, N>(
                faces,
                (self.vertices, values),
                stock.tile,
                (patch, masks),
                brush,
            );
            if let (Some(misfit), [face, rest @ ..]) = (misfit, faces) {
                let [first, dx, dy] = patch.depth;
                let row = first.wrapping_sub(dx.wrapping_mul(face.rect.low.x()));
                let depth =
                    matches!(misfit, Misfit::Values).then_some((Plane { row, dx, dy }, patch.tilt));
                self.large::<N>(face, depth, brush);
                faces = rest;
            }
        }
    }

    #[inline(always)]
    fn turn(&mut self, back: bool) {
        if self.side != Some(back) {
            core::hint::cold_path();
            self.side = Some(back);
            self.source
                .fill(self.vertices.needed(), back, self.kit.stock.values);
        }
    }

    #[inline(never)]
    fn large<const N: usize>(
        &mut self,
        face: &Face,
        depth: Option<(Plane, Tilt)>,
        brush: &mut dyn Brush,
    ) {
        let slots @ [a, b, c] = nearest_first(face.slots(), |slot| self.vertices.w[slot]);
        let large = Large {
            slots: [a, b, c, face.slots()[2]],
            outline: self.vertices.corners(slots),
            part: None,
            depth,
            back: face.has(Face::BACK),
        };
        large.draw::<N>(face.rect, &mut self.kit, brush);
    }

    /// Clips a face, and fans what is left into triangles.
    #[inline(never)]
    fn clip<const N: usize>(&mut self, face: &Face, brush: &mut dyn Brush) {
        let (mut fan, sieve, paths) = (Fan::new(), self.sieve, self.kit.paths);
        sieve.fan(face.triangle(), self.position, paths.straighten, &mut fan);
        let total = fan.area();
        let Some(side) = sieve.sides.of(total) else {
            return;
        };
        let [first, second, last] = face.slots();
        for ([a, b, c], area) in (0..).map_while(|number| fan.part(number)) {
            let rect =
                touched::<N>(simd::extent(a.0.at, b.0.at, c.0.at)).intersection(sieve.window);
            if area != 0 && area ^ total >= 0 && !rect.is_empty() {
                let (b, c) = if total > 0 { (b, c) } else { (c, b) };
                let (mut part, back) = ([a, b, c], side == Face::BACK);
                if let Some(replace) = paths.stand_in {
                    replace(&fan, &mut part);
                }
                let large = Large {
                    slots: [first, second, last, last],
                    outline: [a.0, b.0, c.0],
                    part: Some(part),
                    depth: None,
                    back,
                };
                self.turn(back);
                large.draw::<N>(rect, &mut self.kit, brush);
            }
        }
    }
}

/// Draws `faces` for as long as they are small and of the first one's kind. Gives the rest, and what is
/// wrong with the first of those if it is of that kind.
#[inline(never)]
fn patches<'f, V: Varying, const N: usize>(
    mut faces: &'f [Face],
    (vertices, values): (&Vertices, &[V; SLOTS]),
    tile: Rect,
    (patch, masks): (&mut Patch<V>, &mut Masks),
    brush: &mut dyn Patcher<V>,
) -> (&'f [Face], Option<Misfit>) {
    let (kind, stride) = (faces.first().map(Face::kind), tile.size().x());
    while let [face, rest @ ..] = faces
        && Some(face.kind()) == kind
    {
        let is_planned = cfg_select! {
            sample_kernels => { N == 4 && crate::raster::asm::samples::plan(face, vertices, values, patch) }
            _ => { false }
        };
        if !is_planned && let Err(misfit) = patch.plan::<N>(face, vertices, values) {
            return (faces, Some(misfit));
        }
        let (mut rect, within) = (face.rect, Pair(face.rect.low.0 - tile.low.0));
        patch.start = (within.y() * stride + within.x()) as u32;
        while rect.size().x() > COLUMNS {
            core::hint::cold_path();
            let high = Pair::new(rect.low.x() + COLUMNS, rect.high.y());
            brush.patch(
                patch,
                patch::cover::<N>(&patch.corners, Rect { high, ..rect }, masks),
            );
            rect.low.0 += COLUMNS as u32;
            patch.advance();
        }
        brush.patch(patch, patch::cover::<N>(&patch.corners, rect, masks));
        faces = rest;
    }
    (faces, None)
}
