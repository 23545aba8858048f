//! Sends a piece's lines and points, or its triangles' edges, to be rasterized.

use fixed::types::I16F16;

use super::faces::Source;
use super::fan::{self, Fan};
use super::lanes::Lanes;
use super::lines::Line;
use super::points;
use super::runs::Runs;
use super::sift::{self, Face, Locator, Pending, Sieve};
use super::vertices::{self, OUTSIDE, Vertices};
use super::weights::Weights;
use crate::clip;
use crate::format::Triangle;
use crate::mesh::{Kind, SLOTS, Style};
use crate::simd;
use crate::varying::Varying;
use crate::view::{Corner, Rect};
use crate::words;

pub struct Marks<'a, St> {
    pub sieve: &'a Sieve,
    pub style: St,
    pub position: &'a dyn Locator,
    /// The size of the point in a slot.
    pub size: &'a dyn Fn(usize) -> I16F16,
}

impl<St: Style> Marks<'_, St> {
    /// Makes runs of the wanted primitives, adds those that reach a later tile to `pending`, and
    /// counts those that reach this one.
    #[inline(never)]
    pub fn emit<V: Varying>(
        &self,
        (primitives, wanted): (&[Triangle], u64),
        vertices: &mut Vertices,
        source: &mut dyn Source,
        pending: &mut Pending,
        Lanes { values, runs, .. }: &mut Lanes<'_>,
    ) -> usize {
        vertices.need(primitives, wanted, SLOTS);
        let (mut side, mut count) = (None, 0);
        for (number, &slots) in primitives
            .iter()
            .enumerate()
            .filter(|(n, _)| wanted >> n & 1 != 0)
        {
            let Some(back) = self.side(slots, vertices) else {
                continue;
            };
            // The part of `rect` that lies in this tile, with the varyings made ready for it.
            let mut visible = |rect: Rect, values: &mut [i32], runs: &mut Runs<'_>| {
                let rect = self.sieve.divide(rect, |rect| {
                    pending.triangles |= 1 << number;
                    pending.rect = pending.rect.union(rect);
                })?;
                if side.replace(back) != Some(back) {
                    runs.turn(back);
                    source.fill(vertices.needed(), back, values);
                }
                count += 1;
                Some(rect)
            };
            if const { matches!(St::KIND, Kind::Points | Kind::Sprites) } {
                let [centre, ..] = vertices.corners(vertices::slots(slots));
                let size = (self.size)(usize::from(slots[0]) % SLOTS).min(self.style.size());
                if centre.at != OUTSIDE
                    && let Some(square) = points::Square::new(centre, size)
                    && let Some(rect) = visible(square.rect(), values, runs)
                {
                    square.emit(basis::<V>(values, slots), rect, runs);
                }
                continue;
            }
            let edges = [[0, 1], [1, 2], [2, 0]];
            for &[from, to] in &edges[..if St::KIND == Kind::Edges { 3 } else { 1 }] {
                let ends = [slots[from], slots[to], slots[2]];
                if let Some((corners, weights)) = self.segment(ends, vertices, V::LINEAR)
                    && let (a, b) = (corners[0].at, corners[1].at)
                    && let Some(rect) = visible(
                        Rect::around(simd::extent(a, b, b), self.style.margin()),
                        values,
                        runs,
                    )
                {
                    let basis = basis::<V>(values, ends);
                    let values = weights.map(|weights| V::zip(basis, &|basis| weights.mix(basis)));
                    let line = Line::new(corners, values, rect);
                    match St::SMOOTH {
                        true => line.emit_smooth(self.style.size(), runs),
                        false => line.emit(self.style.size(), runs),
                    }
                }
            }
        }
        count
    }

    /// Whether a primitive is a back face, or `None` if it is culled.
    fn side(&self, slots: Triangle, vertices: &Vertices) -> Option<bool> {
        if St::KIND != Kind::Edges {
            return Some(false);
        }
        let [a, b, c] = vertices
            .corners(vertices::slots(slots))
            .map(|corner| corner.at);
        let area = match [a, b, c].contains(&OUTSIDE) {
            true => {
                let mut fan = Fan::new();
                self.sieve.fan(slots, self.position, None, &mut fan);
                fan.area()
            }
            false => simd::cross(a, b, c),
        };
        self.sieve
            .sides
            .of_edges(area)
            .map(|side| side == Face::BACK)
    }

    /// What clipping leaves of the line between the first two slots, and where its ends lie in it.
    fn segment(
        &self,
        slots: Triangle,
        vertices: &Vertices,
        linear: bool,
    ) -> Option<([Corner; 2], [Weights; 2])> {
        let [a, b, _] = vertices.corners(vertices::slots(slots));
        if a.at != OUTSIDE && b.at != OUTSIDE {
            return Some(([a, b], [Weights(0, 0), Weights(1 << 29, 0)]));
        }
        let clips @ [a, b, _] = sift::clips(&self.sieve.projector, slots, self.position);
        let ends = clip::segment(&self.sieve.projector, a, b)?;
        let [(a, from), (b, to)] = ends.map(|cut| {
            self.sieve
                .place(&cut, &clips, linear.then_some(fan::straighten))
        });
        Some(([a, b], [from, to]))
    }
}

fn basis<V: Varying>(values: &mut [i32], slots: Triangle) -> [V; 3] {
    let values: &[V; SLOTS] = words::first_mut(values);
    V::basis(vertices::slots(slots).map(|slot| &values[slot]))
}
