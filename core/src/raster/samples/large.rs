//! Any triangle: its whole pixels take the usual way to runs, and each on its rim is found exactly.

use super::slices::{self, ROWS, Slices};
use super::{Brush, Kit, Tilt, covers};
use crate::raster::curved;
use crate::raster::edges::{SPAN_BITS, Span};
use crate::raster::fan::Part;
use crate::raster::lanes::Lanes;
use crate::raster::level::Rows;
use crate::raster::paths::Spans;
use crate::raster::perspective::{Perspective, Precise, Quick, Sample};
use crate::raster::segments::{self, Strip};
use crate::raster::weights::ratio;
use crate::raster::{Plane, Shape, affine, nearest_first};
use crate::simd::{Pair, keep_rolled};
use crate::view::{Corner, Rect};

/// A triangle on its way to runs.
pub struct Large<'a> {
    /// The fourth gives constants.
    pub slots: [usize; 4],
    /// It gives the samples and their depth. The nearest corner comes first, unless it was clipped.
    pub outline: [Corner; 3],
    /// What gives its varyings instead, if it was clipped.
    pub part: Option<Part<'a>>,
    /// From the first row on, if that has been found already.
    pub depth: Option<(Plane, Tilt)>,
    pub back: bool,
}

impl Large<'_> {
    #[inline(never)]
    pub fn draw<const N: usize>(&self, mut rect: Rect, kit: &mut Kit<'_>, brush: &mut dyn Brush) {
        let top = rect.low.y();
        while !rect.is_empty() {
            let (some, rest) = rect.split_after_rows(rect.size().y().min(ROWS as i32));
            self.some_rows::<N>((some, top), kit, brush);
            rect = rest;
        }
    }

    #[inline(always)]
    fn some_rows<const N: usize>(
        &self,
        (rect, top): (Rect, i32),
        kit: &mut Kit<'_>,
        brush: &mut dyn Brush,
    ) {
        let rows: &mut [[Pair; N]] = bytemuck::must_cast_slice_mut(kit.room).as_chunks_mut().0;
        let rows = &mut rows[..(rect.size().y() as usize).min(ROWS)];
        if !slices::walk(self.outline.map(|corner| corner.at), rect.low.y(), rows) {
            return;
        }
        let (columns, shape) = ([rect.low.x(), rect.high.x()], &Shape::new(&self.outline));
        let (inner, outer) = kit.spans.split_at_mut(ROWS);
        let [first, end] = measure(rows, columns, inner, outer);
        let (Some(rows), Some(inner), Some(outer), true) = (
            rows.get(first..end),
            inner.get(first..end),
            outer.get(first..end),
            first < end,
        ) else {
            return;
        };
        let y = rect.low.y() + first as i32;
        let (mut depth, tilt) = self.depth.unwrap_or_else(|| {
            let [dx, dy] = affine::depth_slopes(&self.outline, shape);
            let tilt = Tilt::new::<N>(|[x, y]| {
                let change = dx.wrapping_mul(x.into());
                (change.wrapping_add(dy.wrapping_mul(y.into())) >> 12) as i32
            });
            let mut plane = affine::depth_plane(&self.outline, shape, top);
            plane.row = plane.row.wrapping_sub(tilt.allowance());
            (plane, tilt)
        });
        depth.row = depth.row.wrapping_add(depth.dy.wrapping_mul(y - top));

        brush.ready(tilt, true);
        let lanes = &mut kit.stock.lanes(brush, self.back);
        lanes.gather(&self.slots);
        let whole = Rows {
            spans: inner,
            index: lanes.runs.index(0, y),
            depth,
        };
        let way = match &kit.paths.spans {
            Spans::Curved(way) => Some(way),
            Spans::Level(_) => None,
        };
        let ([a, b, c], shape) = match self.part {
            Some(part) => {
                let part @ [a, b, c] = nearest_first(part, |placed| placed.0.w);
                curved::rebase(lanes.each, part);
                ([a.0.w, b.0.w, c.0.w], &Shape::new(&[a.0, b.0, c.0]))
            }
            None => (self.outline.map(|corner| corner.w), shape),
        };
        let ratios = match way.is_some_and(|way| !way.linear) {
            true => [ratio(a, b), ratio(a, c)],
            false => [1 << 30; 2],
        };
        let mild = way.and_then(|way| way.mild);
        let wishes = [mild.is_some(), lanes.runs.is_detailed()];
        let (perspective, survey) = Perspective::new((shape, ratios), y, lanes.each, wishes);
        let strip = &Strip {
            rows: whole,
            columns,
            perspective,
            survey,
        };
        rim(strip, rows, outer, lanes);
        lanes.runs.flush();

        brush.ready(tilt, false);
        let lanes = &mut kit.stock.lanes(brush, self.back);
        match (&kit.paths.spans, mild) {
            (Spans::Level(emit), _) => emit(&whole, &columns, lanes),
            (_, Some(emit)) if strip.survey.is_mild => emit(strip, lanes),
            (Spans::Curved(way), _) => segments::emit_any(strip, lanes, way.describer),
        }
        lanes.runs.flush();
    }
}

/// Makes each row [`Slices`], and finds its span of whole pixels and the `columns` that it touches. Gives
/// the rows from the first to the last that touch any.
#[inline(never)]
pub fn measure<const N: usize>(
    rows: &mut [[Pair; N]],
    [left, right]: [i32; 2],
    inner: &mut [Span],
    outer: &mut [Span],
) -> [usize; 2] {
    for ((row, inner), outer) in rows.iter_mut().zip(inner).zip(&mut *outer) {
        keep_rolled();
        let slices = Slices::new(*row);
        let ([from, to], whole) = slices.columns();
        (*row, *inner, *outer) = (
            slices.0,
            whole,
            [from.max(left) as u32, to.min(right) as u32],
        );
    }
    let mut outer = outer.iter().take(rows.len());
    let touches = |[from, to]: &Span| {
        keep_rolled();
        from < to
    };
    let first = outer.position(touches).unwrap_or(rows.len());
    [
        first,
        first + outer.rposition(touches).map_or(1, |last| last + 2),
    ]
}

/// Makes a run of each pixel that is partly covered.
#[inline(always)]
fn rim<const N: usize>(
    strip: &Strip<'_>,
    rows: &[[Pair; N]],
    outer: &[Span],
    lanes: &mut Lanes<'_>,
) {
    #[cfg(sample_kernels)]
    if N == 4 && strip.survey.is_mild {
        use crate::raster::asm::samples::rim;
        let rows = (rows.as_flattened(), outer);
        return match lanes.each.len() {
            1 => rim::<1>(strip, rows, lanes),
            2 => rim::<2>(strip, rows, lanes),
            _ => rim::<3>(strip, rows, lanes),
        };
    }
    match strip.survey.is_mild {
        true => scalar_rim::<N, Quick>(strip, rows, outer, lanes),
        false => scalar_rim::<N, Precise>(strip, rows, outer, lanes),
    }
}

#[inline(never)]
pub fn scalar_rim<const N: usize, S: Sample>(
    strip: &Strip<'_>,
    rows: &[[Pair; N]],
    outer: &[Span],
    Lanes { each, runs, .. }: &mut Lanes<'_>,
) {
    let (mut perspective, survey) = (strip.perspective, &strip.survey);
    let (mut index, mut depth, steps) = (strip.rows.index, strip.rows.depth, survey.steps());
    for ((row, &[from, to]), inner) in rows.iter().zip(outer).zip(strip.rows.spans) {
        keep_rolled();
        let [start, stop] = inner.map(|x| (x >> SPAN_BITS) as i32);
        let (mut x, to) = (from as i32, to as i32);
        loop {
            keep_rolled();
            if x >= start && x < stop {
                x = stop;
            }
            if x >= to {
                break;
            }
            let mask = Slices(*row).mask(x);
            if mask != 0 {
                let [across, down] = covers::<N>()[mask as usize].place.map(i32::from);
                let mut moved = perspective;
                for (corner, share) in moved.shares.iter_mut().enumerate() {
                    share.row = (share.row)
                        .wrapping_add(steps[0][corner].wrapping_mul(across))
                        .wrapping_add(steps[1][corner].wrapping_mul(down));
                }
                let sample = S::new(&moved, survey, x);
                if let [start, end, level, values @ ..] = runs.next(each.len()) {
                    (*start, *end, *level) = (index + x, mask as i32, depth.at(x));
                    for (value, lane) in values.iter_mut().zip(&**each) {
                        keep_rolled();
                        *value = sample.value(lane);
                    }
                }
                if !S::MILD && runs.is_detailed() {
                    segments::describe(strip, &moved, x, each, runs);
                }
            }
            x += 1;
        }
        depth.next_row();
        perspective.next_row();
        index += runs.stride;
    }
}
