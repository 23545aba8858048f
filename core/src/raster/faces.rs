//! Sends each face of a piece down the path that suits it.

use super::affine;
use super::curved::Large;
use super::edges::{ROWS, Span};
use super::fan::{Fan, Part, Placed};
use super::lanes::Lanes;
use super::level::Rows;
use super::paths::{Paths, Shortcuts, Spans};
use super::sift::{Face, Locator, Sieve};
use super::small::SMALL_ROWS;
use super::vertices::Vertices;
use super::{Shape, nearest_first, tuned};
use crate::simd::{self, Pair};
use crate::view::{Corner, Rect};

const SMALL_BOX: Pair = Pair::new(SMALL_ROWS as i32, SMALL_ROWS as i32);

/// Working memory for one triangle.
pub type Buffers = [Span; ROWS];

/// Fills in the varyings of the marked slots, for a front face or (`true`) a back face.
///
/// A `dyn FnMut` would link a second copy of the closure, for `FnOnce`.
pub trait Source {
    fn fill(&mut self, needed: &[u8], back: bool, values: &mut [i32]);
}

impl<F: FnMut(&[u8], bool, &mut [i32])> Source for F {
    fn fill(&mut self, needed: &[u8], back: bool, values: &mut [i32]) {
        self(needed, back, values);
    }
}

/// What the faces of a piece are drawn with.
pub struct Faces<'a, 'l> {
    pub sieve: &'a Sieve,
    /// Those of the faces are marked as needed.
    pub vertices: &'a Vertices,
    pub position: &'a dyn Locator,
    pub source: &'a mut dyn Source,
    pub paths: &'a Paths,
    pub lanes: &'a mut Lanes<'l>,
    pub spans: &'a mut Buffers,
    /// Whether the varyings are those of back faces, once there are any.
    pub side: Option<bool>,
}

impl Faces<'_, '_> {
    /// Makes runs of them, in order.
    #[inline(never)]
    pub fn emit(&mut self, mut faces: &[Face]) {
        while let [face, rest @ ..] = faces {
            if face.has(Face::CLIP) {
                self.clip(face);
                faces = rest;
                continue;
            }
            self.turn(face.has(Face::BACK));
            if let Some(Shortcuts { tiny, small, .. }) = &self.paths.shortcuts {
                if !face.has(Face::LARGE) {
                    faces = tiny(faces, self.vertices, self.lanes);
                    continue;
                }
                // A box with more rows or columns than a small one has need not be looked into.
                if face.rect.size().at_most(SMALL_BOX) {
                    let stop = small(faces, self.vertices, self.lanes, self.spans);
                    faces = stop.rest;
                    if !stop.at_large {
                        continue;
                    }
                }
            }
            if let [face, rest @ ..] = faces {
                self.large(face);
                faces = rest;
            }
        }
    }

    /// Back faces have other normals, so varyings are found again whenever the side changes.
    #[inline(always)]
    fn turn(&mut self, back: bool) {
        if self.side != Some(back) {
            self.turn_over(back);
        }
    }

    #[cold]
    #[inline(never)]
    fn turn_over(&mut self, back: bool) {
        self.side = Some(back);
        self.lanes.runs.turn(back);
        self.source
            .fill(self.vertices.needed(), back, self.lanes.values);
    }

    #[inline(never)]
    fn large(&mut self, face: &Face) {
        let slots = nearest_first(face.slots(), |slot| self.vertices.w[slot]);
        let corners = &self.vertices.corners(slots);
        self.any(
            &[slots[0], slots[1], slots[2], face.slots()[2]],
            corners,
            None,
            face.rect,
        );
    }

    /// Draws a face within `rect`. Its `outline` gives the pixels and their depth. A clipped face is
    /// drawn in parts, each with a triangle that gives its varyings.
    #[inline(always)]
    fn any(
        &mut self,
        slots: &[usize; 4],
        outline: &[Corner; 3],
        part: Option<&Part<'_>>,
        mut rect: Rect,
    ) {
        while !rect.is_empty() {
            rect = self.some_rows(slots, outline, part, rect);
        }
    }

    /// The same for as many rows as there are spans for. Gives the rest.
    #[inline(never)]
    fn some_rows(
        &mut self,
        slots: &[usize; 4],
        outline: &[Corner; 3],
        part: Option<&Part<'_>>,
        rect: Rect,
    ) -> Rect {
        let (shape, lanes) = (&Shape::new(outline), &mut *self.lanes);
        let count = rect.size().y().min(ROWS as i32);
        let ((rect, rest), top) = (rect.split_after_rows(count), rect.low.y());
        let spans = &mut self.spans[..(count as usize).min(ROWS)];
        let walk = match &self.paths.shortcuts {
            Some(shortcuts) if shape.extent < Shape::SMALL => shortcuts.walk,
            _ => tuned::walk,
        };
        walk([outline[0].at, outline[1].at, outline[2].at], top, spans);
        let (index, depth) = (
            lanes.runs.index(0, top),
            affine::depth_plane(outline, shape, top),
        );
        lanes.gather(slots);
        let rows = Rows {
            spans,
            index,
            depth,
        };
        match &self.paths.spans {
            Spans::Level(emit) => emit(&rows, &[rect.low.x(), rect.high.x()], lanes),
            Spans::Curved(way) => {
                let corners = outline;
                (way.emit)(
                    way,
                    &Large {
                        rows,
                        rect,
                        corners,
                        shape,
                        part,
                    },
                    lanes,
                );
            }
        }
        rest
    }

    /// Clips a face, and fans what is left into triangles.
    #[inline(never)]
    fn clip(&mut self, face: &Face) {
        let mut fan = Fan::new();
        self.sieve.fan(
            face.triangle(),
            self.position,
            self.paths.straighten,
            &mut fan,
        );
        let total = fan.area();
        let Some(side) = self.sieve.sides.of(total) else {
            return;
        };
        let mut number = 0;
        while let Some(([a, b, c], area)) = fan.part(number) {
            number += 1;
            let rect = Rect::of_centres(simd::extent(a.0.at, b.0.at, c.0.at))
                .intersection(self.sieve.window);
            if area != 0 && area ^ total >= 0 && !rect.is_empty() {
                self.turn(side == Face::BACK);
                let (b, c) = if total > 0 { (b, c) } else { (c, b) };
                let mut part = [a, b, c];
                if let Some(replace) = self.paths.stand_in {
                    replace(&fan, &mut part);
                }
                // Copied whole, they would link `memmove`.
                let corner = |&(Corner { at, depth, w }, _): &Placed| Corner {
                    at,
                    depth: simd::opaque(depth),
                    w,
                };
                let [first, second, last] = face.slots();
                self.any(
                    &[first, second, last, last],
                    &[corner(a), corner(b), corner(c)],
                    Some(&part),
                    rect,
                );
            }
        }
    }
}
