//! One run for each span, where no lane needs perspective.

use super::Plane;
use super::dots::MOST_DOTS;
use super::edges::{self, Span};
use super::lanes::{Lane, Lanes};
use super::runs::{self, Runs, pitch};
use crate::simd::keep_rolled;

/// A triangle's rows within the tile.
#[derive(Clone, Copy)]
pub struct Rows<'a> {
    pub spans: &'a [Span],
    /// The index of column zero of the first row.
    pub index: i32,
    pub depth: Plane,
}

/// Makes runs of any number of rows, from the first of two columns up to the second.
pub type Emitter = fn(&Rows<'_>, &[i32; 2], &mut Lanes<'_>);

/// For lanes that are planes already.
#[inline(never)]
#[cfg_attr(ram_loops, unsafe(link_section = ".data.smalti.level_planes"))]
pub fn emit_planes(rows: &Rows<'_>, columns: &[i32; 2], Lanes { each, runs, .. }: &mut Lanes<'_>) {
    in_parts(rows, runs, |rows, runs| {
        step(rows, Some(columns), each, runs, keep_rolled);
        runs.describe(each.len(), [rows.depth.dx, rows.depth.dy], |lane| {
            [each[lane][1], each[lane][2]]
        });
    });
}

/// For no details, and lanes that do not change.
#[inline(never)]
pub fn emit_constants(
    rows: &Rows<'_>,
    columns: &[i32; 2],
    Lanes { each, runs, .. }: &mut Lanes<'_>,
) {
    let Rows {
        spans,
        mut index,
        mut depth,
    } = *rows;
    for &span in spans {
        keep_rolled();
        let (start, end) = within(span, columns);
        // Each half of the rest has depth, and then the lanes.
        if start < end
            && let [first, after, rest @ ..] = runs.next(each.len())
        {
            let (values, steps) = rest.split_at_mut(rest.len() / 2);
            let (mut next, mut lanes) = ((depth.at(start), depth.dx), each.iter());
            (*first, *after) = (index + start, index + end);
            for (value, step) in values.iter_mut().zip(steps) {
                keep_rolled();
                (*value, *step) = next;
                next = (lanes.next().map_or(0, |lane| lane[0]), 0);
            }
        }
        depth.next_row();
        index += runs.stride;
    }
}

/// For no lanes or details.
#[inline(never)]
#[cfg_attr(ram_loops, unsafe(link_section = ".data.smalti.level_depth"))]
#[cfg(any(not(dsp), feature = "kernel-check"))]
pub fn emit_depth(rows: &Rows<'_>, &columns: &[i32; 2], lanes: &mut Lanes<'_>) {
    in_parts(rows, &mut lanes.runs, |rows, runs| {
        step(rows, Some(&columns), &mut [], runs, || {})
    });
}

#[inline(always)]
fn within(span: Span, &[left, right]: &[i32; 2]) -> (i32, i32) {
    let (start, end) = edges::columns(span);
    (start.max(left), end.min(right))
}

#[inline(always)]
fn in_parts(rows: &Rows<'_>, runs: &mut Runs<'_>, mut emit: impl FnMut(&Rows<'_>, &mut Runs<'_>)) {
    const AT_A_TIME: usize = MOST_DOTS;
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

/// Makes a run of each span, and leaves the planes at the next row. Each loop over them calls `rolled`.
#[inline(always)]
pub fn step(
    rows: &Rows<'_>,
    columns: Option<&[i32; 2]>,
    planes: &mut [Lane],
    runs: &mut Runs<'_>,
    rolled: impl Fn(),
) {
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
        let (start, end) = columns.map_or(edges::columns(span), |columns| within(span, columns));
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
