//! Triangles that are drawn row by row.

use super::affine::{self, Slopes};
use super::edges::{self, ROWS, Span};
use super::perspective::{self, Perspective};
use super::runs::{Detail, Run, Runs};
use super::{Plane, Rows, Shape, Triangle};
use crate::simd::keep_rolled;
use crate::varying::Varying;
use crate::view::{Corner, Rect};

/// Makes runs of a triangle's pixels within `rect`, by the quickest path that suits it.
#[inline(always)]
pub fn emit<V: Varying, const D: usize>(
    triangle: Triangle<'_, V>,
    rect: Rect,
    buffer: &mut [Span; ROWS],
    runs: &mut Runs<'_, V, D>,
) {
    let Triangle { corners, values } = triangle;
    let shape = Shape::new(&corners);
    let slopes = Slopes::new(&shape, rect.low.y());
    let Some(slopes) = slopes.filter(|_| affine::is_flat(&corners, shape.extent)) else {
        let triangle = &Triangle { corners, values };
        return emit_any(&triangle.corners, triangle, rect, buffer, runs);
    };
    let depth = slopes.plane(super::differences(
        corners[0].depth,
        corners[1].depth,
        corners[2].depth,
    ));
    let basis = V::basis(values);
    let plane = Plane {
        row: V::zip(basis, &|basis| slopes.plane(basis).row),
        dx: V::zip(basis, &|basis| slopes.plane(basis).dx),
        dy: V::zip(basis, &|basis| slopes.plane(basis).dy),
    };
    let spans = &mut buffer[..(rect.size().y() as usize).min(ROWS)];
    edges::walk_small(
        [corners[0].at, corners[1].at, corners[2].at],
        rect.low.y(),
        spans,
    );
    affine_rows(&Rows { spans, rect, depth }, &plane, runs);
}

/// The same for any triangle, with no short cuts. `outline` gives the pixels and their depth.
#[inline(never)]
pub fn emit_any<V: Varying, const D: usize>(
    outline: &[Corner; 3],
    triangle: &Triangle<'_, V>,
    mut rest: Rect,
    buffer: &mut [Span; ROWS],
    runs: &mut Runs<'_, V, D>,
) {
    while !rest.is_empty() {
        let rect;
        (rect, rest) = rest.split_after_rows(rest.size().y().min(ROWS as i32));
        let rows = Rows::new(outline, rect, buffer);
        if size_of::<V>() == 0 {
            affine_rows(
                &rows,
                &Plane {
                    row: V::ZERO,
                    dx: V::ZERO,
                    dy: V::ZERO,
                },
                runs,
            );
        } else {
            perspective_rows(&rows, triangle, runs);
        }
    }
}

#[inline(always)]
fn affine_rows<V: Varying, const D: usize>(
    rows: &Rows<'_>,
    plane: &Plane<V>,
    runs: &mut Runs<'_, V, D>,
) {
    let (left, right) = (rows.rect.low.x(), rows.rect.high.x());
    let (mut depth, mut row) = (rows.depth, plane.row);
    let (mut index, stride) = (runs.index(0, rows.rect.low.y()), runs.stride);
    for &[start, end] in rows.spans {
        keep_rolled();
        let (start, end) = (i32::from(start).max(left), i32::from(end).min(right));
        if start < end {
            let run = Run {
                start: (index + start) as u32,
                end: (index + end) as u32,
                depth: depth.at(start),
                value: row.advance(plane.dx, start),
                depth_step: depth.dx,
                step: plane.dx,
            };
            runs.push(run, || {
                Detail::new([plane.dx, plane.dy], [depth.dx, depth.dy])
            });
        }
        depth.next_row();
        (row, index) = (row.advance(plane.dy, 1), index + stride);
    }
}

#[inline(never)]
fn perspective_rows<V: Varying, const D: usize>(
    rows: &Rows<'_>,
    triangle: &Triangle<'_, V>,
    runs: &mut Runs<'_, V, D>,
) {
    let corners = if V::LINEAR {
        &triangle.corners.map(|corner| Corner {
            w: 1 << 30,
            ..corner
        })
    } else {
        &triangle.corners
    };
    let (mut perspective, [a, b, c]) = Perspective::new(corners, rows.rect.low.y(), D > 0);
    let values = |corner: u8| {
        triangle.values[usize::from(corner).min(2)].with_constants(*triangle.values[2])
    };
    let basis = V::basis([&values(a), &values(b), &values(c)]);
    let (mut index, mut depth) = (runs.index(0, rows.rect.low.y()), rows.depth);
    for &[start, end] in rows.spans {
        let (start, last) = (i32::from(start), i32::from(end) - 1);
        let (x, stop) = (
            start.max(rows.rect.low.x()),
            (last + 1).min(rows.rect.high.x()),
        );
        if x < stop {
            let sample = |x: i32| {
                let weights = perspective.weights(x, D > 0);
                V::zip(basis, &|basis| weights.mix(basis))
            };
            let mask = perspective.segment(start, last) - 1;
            let mut node = (x & !mask).max(start);
            let (mut value, mut skipped) = (sample(node), x - node);
            while node < stop {
                keep_rolled();
                let next = (node | mask) + 1;
                let columns = next.min(last) - node;
                let run = runs.next(|| {
                    let [dx, dy] = perspective.changes(node + columns / 2);
                    let change =
                        |by: perspective::Weights| V::zip(basis, &|basis| by.change(basis));
                    Detail::new([change(dx), change(dy)], [depth.dx, depth.dy])
                });
                (run.start, run.end) = ((index + node) as u32, (index + next.min(stop)) as u32);
                (run.depth, run.depth_step, run.value) = (depth.at(node), depth.dx, value);
                value = sample(node + columns);
                run.step = V::zip([run.value, value], &perspective::stepper(columns));
                if skipped != 0 {
                    core::hint::cold_path();
                    run.skip(core::mem::take(&mut skipped));
                }
                node = next;
            }
        }
        depth.next_row();
        perspective.next_row();
        index += runs.stride;
    }
}
