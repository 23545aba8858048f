//! Triangles whose varyings are planes: small ones with little perspective, and any with none.

use super::affine::{self, Slopes};
use super::edges::{self, ROWS, Span};
use super::lanes::{Lane, Lanes};
use super::runs::{self, Runs, pitch};
use super::sift::Face;
use super::vertices::Vertices;
use super::{Plane, Shape, differences};
use crate::simd::keep_rolled;

/// The most rows of a small triangle.
pub const SMALL_ROWS: usize = 32;

/// A triangle's rows within the tile.
#[derive(Clone, Copy)]
pub struct Rows<'a> {
    pub spans: &'a [Span],
    /// The index of column zero of the first row.
    pub index: i32,
    pub depth: Plane,
}

/// Where a stretch of small triangles ends.
pub struct Stop<'f> {
    pub rest: &'f [Face],
    /// Whether the first of those is like the ones before, but too large or too deep for planes.
    pub at_large: bool,
}

/// Makes runs of `faces` for as long as they are small and of the first one's kind, cut or not. For `N`
/// lanes, with room for `SMALL_ROWS` runs.
#[inline(never)]
#[cfg_attr(ram_loops, unsafe(link_section = ".data.smalti.small"))]
#[cfg(any(not(asm_stages), feature = "kernel-check"))]
pub fn emit<'f, const N: usize>(
    faces: &'f [Face],
    vertices: &Vertices,
    lanes: &mut Lanes<'_>,
    spans: &mut [Span; ROWS],
) -> Stop<'f> {
    each(
        faces,
        vertices,
        lanes,
        spans,
        #[inline(always)]
        |face, slopes, rows, lanes| {
            if let Some(values) = super::lanes::by_slot::<N>(lanes.values) {
                let mut planes = super::lanes::bases(values, face);
                for lane in &mut planes {
                    flatten(lane, slopes);
                }
                step(rows, &mut planes, &mut lanes.runs, || {});
            }
        },
    )
}

/// The same for any lanes.
#[inline(never)]
#[cfg_attr(ram_loops, unsafe(link_section = ".data.smalti.small_any"))]
pub fn emit_any<'f>(
    faces: &'f [Face],
    vertices: &Vertices,
    lanes: &mut Lanes<'_>,
    spans: &mut [Span; ROWS],
) -> Stop<'f> {
    each(
        faces,
        vertices,
        lanes,
        spans,
        |face, slopes, rows, lanes| {
            lanes.gather_face(face);
            for lane in &mut *lanes.each {
                keep_rolled();
                flatten(lane, slopes);
            }
            emit_planes(rows, lanes);
        },
    )
}

#[inline(always)]
fn each<'f>(
    mut rest: &'f [Face],
    vertices: &Vertices,
    lanes: &mut Lanes<'_>,
    spans: &mut [Span; ROWS],
    emit: impl Fn(&Face, &Slopes, &Rows<'_>, &mut Lanes<'_>),
) -> Stop<'f> {
    let kind = rest.first().map(|face| face.kind() | Face::CUT);
    while let [face, after @ ..] = rest
        && Some(face.kind() | Face::CUT) == kind
    {
        let (corners @ [a, b, c], rect) = (vertices.corners(face.slots()), face.rect);
        let (shape, top) = (Shape::new(&corners), rect.low.y());
        let slopes = Slopes::new(&shape, top);
        let Some(slopes) = slopes.filter(|_| affine::is_flat(&corners, shape.extent)) else {
            return Stop {
                rest,
                at_large: true,
            };
        };
        let depth = slopes.plane(differences(a.depth, b.depth, c.depth));
        let spans = &mut spans[..(rect.size().y() as usize).min(ROWS)];
        edges::walk_small([a.at, b.at, c.at], top, spans);
        if face.has(Face::CUT) {
            edges::cut(spans, rect);
        }
        let index = lanes.runs.index(0, top);
        emit(
            face,
            &slopes,
            &Rows {
                spans,
                index,
                depth,
            },
            lanes,
        );
        rest = after;
    }
    Stop {
        rest,
        at_large: false,
    }
}

/// For any number of rows, and lanes that are planes already.
#[inline(never)]
#[cfg_attr(ram_loops, unsafe(link_section = ".data.smalti.small_planes"))]
pub fn emit_planes(rows: &Rows<'_>, Lanes { each, runs, .. }: &mut Lanes<'_>) {
    in_parts(rows, runs, |rows, runs| {
        step(rows, each, runs, keep_rolled);
        runs.describe(each.len(), [rows.depth.dx, rows.depth.dy], |lane| {
            [each[lane][1], each[lane][2]]
        });
    });
}

/// For any number of rows, no details, and lanes that do not change.
#[inline(never)]
pub fn emit_level(rows: &Rows<'_>, Lanes { each, runs, .. }: &mut Lanes<'_>) {
    let Rows {
        spans,
        mut index,
        mut depth,
    } = *rows;
    for &span in spans {
        keep_rolled();
        let (start, end) = edges::columns(span);
        if start < end {
            // Each half of the rest has depth, and then the lanes.
            if let [first, after, rest @ ..] = runs.next(each.len()) {
                let (values, steps) = rest.split_at_mut(rest.len() / 2);
                let (mut next, mut lanes) = ((depth.at(start), depth.dx), each.iter());
                (*first, *after) = (index + start, index + end);
                for (value, step) in values.iter_mut().zip(steps) {
                    keep_rolled();
                    (*value, *step) = next;
                    next = (lanes.next().map_or(0, |lane| lane[0]), 0);
                }
            }
        }
        depth.next_row();
        index += runs.stride;
    }
}

/// For any number of rows, and no lanes or details.
#[inline(never)]
#[cfg_attr(ram_loops, unsafe(link_section = ".data.smalti.small_depth"))]
#[cfg(any(not(helium), feature = "kernel-check"))]
pub fn emit_depth(rows: &Rows<'_>, lanes: &mut Lanes<'_>) {
    in_parts(rows, &mut lanes.runs, |rows, runs| {
        step(rows, &mut [], runs, || {})
    });
}

#[inline(always)]
fn in_parts(rows: &Rows<'_>, runs: &mut Runs<'_>, mut emit: impl FnMut(&Rows<'_>, &mut Runs<'_>)) {
    const AT_A_TIME: usize = super::dots::MOST_DOTS;
    let mut part = *rows;
    for spans in rows.spans.chunks(AT_A_TIME) {
        keep_rolled();
        part.spans = spans;
        emit(&part, runs);
        part.index += runs.stride * AT_A_TIME as i32;
        part.depth.row = part
            .depth
            .row
            .wrapping_add(part.depth.dy.wrapping_mul(AT_A_TIME as i32));
    }
}

/// Turns a basis into a plane's three words.
#[inline(always)]
fn flatten(lane: &mut Lane, slopes: &Slopes) {
    Plane {
        row: lane[0],
        dx: lane[1],
        dy: lane[2],
    } = slopes.plane([lane[0], lane[1], lane[2]]);
}

/// Makes a run of each span, and leaves the planes at the next row. Each loop over them calls `rolled`.
#[inline(always)]
fn step(rows: &Rows<'_>, planes: &mut [Lane], runs: &mut Runs<'_>, rolled: impl Fn()) {
    let (
        Rows {
            spans,
            mut index,
            mut depth,
        },
        stride,
    ) = (*rows, runs.stride);
    let pitch = pitch(planes.len());
    let mut free = runs.room(spans.len() * pitch);
    for &span in spans {
        keep_rolled();
        let (start, end) = edges::columns(span);
        if start < end && free.len() >= pitch {
            let run;
            (run, free) = free.split_at_mut(pitch);
            let [values, steps] = runs::fill(
                run,
                [index + start, index + end],
                [depth.at(start), depth.dx],
            );
            for ((value, step), &[row, dx, ..]) in values.iter_mut().zip(steps).zip(&*planes) {
                rolled();
                (*value, *step) = (row.wrapping_add(dx.wrapping_mul(start)), dx);
            }
        }
        for [row, _, dy, ..] in &mut *planes {
            rolled();
            *row = row.wrapping_add(*dy);
        }
        depth.next_row();
        index += stride;
    }
    let free = free.len();
    runs.leave(free);
}
