//! Sends each face of a piece down the path that suits it.

use super::affine;
use super::edges::{self, ROWS, Span};
use super::fan::{Fan, Part};
use super::lanes::Lanes;
use super::paths::{Large, Paths};
use super::perspective::Perspective;
use super::segments::Strip;
use super::sift::{Face, Locator, Sieve};
use super::small::{Rows, SMALL_ROWS};
use super::vertices::Vertices;
use super::weights::ratio;
use super::{Shape, nearest_first, tuned};
use crate::simd::{self, Pair, keep_rolled};
use crate::view::{Corner, Rect};

const SMALL_BOX: Pair = Pair::new(SMALL_ROWS as i32, SMALL_ROWS as i32);

/// Working memory for one triangle.
pub type Buffers = [Span; ROWS];

/// Fills in the varyings of the marked slots, for a front face or (`true`) a back face.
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
            if !face.has(Face::LARGE) {
                faces = (self.paths.tiny)(faces, self.vertices, self.lanes);
                continue;
            }
            // A box with more rows or columns than a small one has need not be looked into.
            if face.rect.size().at_most(SMALL_BOX) {
                let stop = (self.paths.small)(faces, self.vertices, self.lanes, self.spans);
                faces = stop.rest;
                if !stop.at_large {
                    continue;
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
            [slots[0], slots[1], slots[2], face.slots()[2]],
            corners,
            None,
            face.rect,
        );
    }

    /// Draws a face within `rest`. Its `outline` gives the pixels and their depth. A clipped face is
    /// drawn in parts, each with a triangle that gives its varyings. The nearest corners come first.
    #[inline(never)]
    fn any(
        &mut self,
        slots: [usize; 4],
        outline: &[Corner; 3],
        part: Option<&Part>,
        mut rest: Rect,
    ) {
        let (shape, lanes) = (&Shape::new(outline), &mut *self.lanes);
        while !rest.is_empty() {
            let (count, top, rect);
            count = rest.size().y().min(ROWS as i32);
            ((rect, rest), top) = (rest.split_after_rows(count), rest.low.y());
            let (at, spans) = (
                [outline[0].at, outline[1].at, outline[2].at],
                &mut self.spans[..(count as usize).min(ROWS)],
            );
            match shape.extent < Shape::SMALL {
                true => edges::walk_small(at, top, spans),
                false => tuned::walk(at, top, spans),
            }
            let (index, depth) = (
                lanes.runs.index(0, top),
                affine::depth_plane(outline, shape, top),
            );
            let (mild, any, describer) = match self.paths.large {
                Large::Plain(emit) => {
                    edges::cut(spans, rect);
                    emit(
                        &Rows {
                            spans,
                            index,
                            depth,
                        },
                        lanes,
                    );
                    continue;
                }
                Large::Curved {
                    mild,
                    any,
                    describer,
                } => (mild, any, describer),
            };
            lanes.gather(slots);
            let (corners, shape) = match part {
                Some(part) => (&part.corners, part.rebase(lanes.each)),
                None => (outline, shape),
            };
            let ratios = match self.paths.linear {
                true => [1 << 30; 2],
                false => [
                    ratio(corners[0].w, corners[1].w),
                    ratio(corners[0].w, corners[2].w),
                ],
            };
            let (perspective, survey) = Perspective::new(
                (shape, ratios),
                top,
                lanes.each,
                [mild.is_some(), describer.is_some()],
            );
            let strip = &Strip {
                rows: Rows {
                    spans,
                    index,
                    depth,
                },
                columns: [rect.low.x(), rect.high.x()],
                perspective,
                survey,
            };
            match mild {
                Some(emit) if strip.survey.is_mild => emit(strip, lanes),
                _ => any(strip, lanes, describer),
            }
        }
    }

    /// Clips a face, and fans what is left into triangles.
    #[inline(never)]
    fn clip(&mut self, face: &Face) {
        let mut fan = Fan::new();
        self.sieve
            .fan(face.triangle(), self.position, self.paths.linear, &mut fan);
        let total = fan.area();
        let Some(side) = self.sieve.sides.of(total) else {
            return;
        };
        for ([a, b, c], area) in fan.parts() {
            keep_rolled();
            let rect = Rect::of_centres(simd::extent(a.0.at, b.0.at, c.0.at))
                .intersection(self.sieve.window);
            if area != 0 && area ^ total >= 0 && !rect.is_empty() {
                self.turn(side == Face::BACK);
                let placed = if total > 0 { [a, b, c] } else { [a, c, b] };
                let own = &Part::new(placed);
                let stand_in = self.paths.stand_in.map(|find| find(&fan, placed));
                let [a, b, c] = face.slots();
                self.any(
                    [a, b, c, c],
                    &own.corners,
                    Some(stand_in.as_ref().unwrap_or(own)),
                    rect,
                );
            }
        }
    }
}
