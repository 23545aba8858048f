//! Triangles whose varyings are planes: small ones with little perspective, and any with none.

use super::affine::{self, Slopes};
use super::edges::{self, ROWS, Span};
use super::lanes::{Lane, Lanes};
use super::level::{self, Rows};
use super::sift::Face;
use super::vertices::Vertices;
use super::{Plane, Shape, differences};
use crate::simd::keep_rolled;

/// The most rows of a small triangle.
pub const SMALL_ROWS: usize = 32;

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
                level::step(rows, None, &mut planes, &mut lanes.runs, || {});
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
            level::emit_planes(rows, &[0, i32::MAX], lanes);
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

/// Turns a basis into a plane's three words.
#[inline(always)]
fn flatten(lane: &mut Lane, slopes: &Slopes) {
    Plane {
        row: lane[0],
        dx: lane[1],
        dy: lane[2],
    } = slopes.plane([lane[0], lane[1], lane[2]]);
}
