//! Sends each face of a piece down the path that suits it.

use super::Shape;
use super::affine;
use super::edges::{self, ROWS, Span};
use super::fan::{Fan, Placed};
use super::lanes::Lanes;
use super::paths::{Large, Paths};
use super::perspective::Perspective;
use super::segments::Strip;
use super::sift::{Face, Locator, Sieve};
use super::small::{Rows, SMALL_ROWS};
use super::vertices::Vertices;
use crate::simd::{self, Pair, keep_rolled};
use crate::view::{Corner, Rect};

const SMALL_BOX: Pair = Pair::new(SMALL_ROWS as i32, SMALL_ROWS as i32);

/// Working memory for one triangle.
pub type Buffers = [Span; ROWS];

/// Fills in the varyings of the marked slots, for a front face or (`true`) a back face.
pub type Source<'a> = dyn FnMut(&[u8], bool, &mut [i32]) + 'a;

/// What the faces of a piece are drawn with.
pub struct Faces<'a, 'l> {
    pub sieve: &'a Sieve,
    /// Those of the faces are marked as needed.
    pub vertices: &'a Vertices,
    pub position: &'a Locator<'a>,
    pub source: &'a mut Source<'a>,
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
            core::hint::cold_path();
            self.side = Some(back);
            self.lanes.runs.turn(back);
            (self.source)(self.vertices.needed(), back, self.lanes.values);
        }
    }

    #[inline(never)]
    fn large(&mut self, face: &Face) {
        let corners = &self.vertices.corners(face.slots());
        self.any(face, [corners; 2], None, face.rect);
    }

    /// Draws a face, or the `part` of it that has these corners, within `rest`. The `outline` gives
    /// the pixels and their depth, and `corners` their varyings.
    #[inline(never)]
    fn any(
        &mut self,
        face: &Face,
        [outline, corners]: [&[Corner; 3]; 2],
        part: Option<[&Placed; 3]>,
        mut rest: Rect,
    ) {
        let (shape, lanes) = (Shape::new(outline), &mut *self.lanes);
        let mut corners = *corners;
        if self.paths.linear {
            corners.iter_mut().for_each(|corner| corner.w = 1 << 30);
        }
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
                false => edges::walk(at, top, spans),
            }
            let (index, depth) = (
                lanes.runs.index(0, top),
                affine::depth_plane(outline, &shape, top),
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
            lanes.gather(face.slots());
            if let Some(part) = part {
                for lane in &mut *lanes.each {
                    let basis = [lane[0], lane[1], lane[2]];
                    for (value, (_, weights)) in lane.iter_mut().zip(part) {
                        keep_rolled();
                        *value = weights.mix(basis);
                    }
                    (lane[1], lane[2]) =
                        (lane[1].wrapping_sub(lane[0]), lane[2].wrapping_sub(lane[0]));
                }
            }
            let (perspective, survey) = Perspective::new(
                &corners,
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
        let mut fan = Fan::EMPTY;
        self.sieve
            .fan(face.triangle(), self.position, self.paths.linear, &mut fan);
        let total = fan.area();
        let Some(side) = self.sieve.sides.of(total) else {
            return;
        };
        for ([a, b, c], area) in fan.parts() {
            keep_rolled();
            let (b, c) = if total > 0 { (b, c) } else { (c, b) };
            let rect = Rect::of_centres(simd::extent(a.0.at, b.0.at, c.0.at))
                .intersection(self.sieve.window);
            if area.signum() == total.signum() && !rect.is_empty() {
                self.turn(side == Face::BACK);
                let part = self
                    .paths
                    .stand_in
                    .map_or([a, b, c], |find| find(&fan, [a, b, c]));
                let corners = [part[0].0, part[1].0, part[2].0];
                self.any(face, [&[a.0, b.0, c.0], &corners], Some(part), rect);
            }
        }
    }
}
