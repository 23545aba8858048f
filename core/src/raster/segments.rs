//! Triangles with perspective: each span is cut into segments that are exact at both ends.
//!
//! Segments are counted from the span's own start, wherever the tile begins.

use super::edges;
use super::lanes::{Lane, Lanes};
use super::level::Rows;
use super::perspective::{LONGEST, Perspective, Precise, Sample, Survey};
use super::runs::{self, Runs};
use crate::simd::{few_leading_zeros, keep_rolled, mul_high, mul_word};

/// `2^31 / n`, less a little. Only its first fifteen bits are kept, as a Cortex-M0+ multiplies by.
pub static ONE_OVER: [i32; LONGEST as usize + 1] = {
    let (mut table, mut n) = ([0; LONGEST as usize + 1], 1);
    while n < table.len() {
        let (whole, spare) = (i32::MAX / n as i32, 16 - n.ilog2());
        table[n] = whole >> spare << spare;
        n += 1;
    }
    table
};

/// What gives half the step that covers a difference in so many `columns`.
#[inline(always)]
fn half_stepper(columns: i32) -> impl Fn(i32) -> i32 {
    let one_over = ONE_OVER[columns as usize % ONE_OVER.len()];
    let bits = match cfg!(thumb1) {
        true => 7u32.wrapping_sub(few_leading_zeros((columns as u32 | 1) << 24)),
        false => 0,
    };
    // The two give the same bits.
    move |difference| match cfg!(thumb1) {
        true => mul_word(difference, (one_over << bits >> 16) as i16) >> bits,
        false => mul_high(difference, one_over),
    }
}

/// Some rows of a triangle.
pub struct Strip<'a> {
    /// Their spans are whole.
    pub rows: Rows<'a>,
    /// The columns to cut them to.
    pub columns: [i32; 2],
    pub perspective: Perspective,
    pub survey: Survey,
}

/// Gives the newest run its details, from the column in its middle.
pub type Describer = fn(&Strip<'_>, &Perspective, i32, &[Lane], &mut Runs<'_>);

/// For a mild triangle of `N` lanes.
#[inline(never)]
#[cfg_attr(ram_loops, unsafe(link_section = ".data.smalti.segments"))]
#[cfg(any(not(asm_stages), feature = "kernel-check"))]
pub fn emit<const N: usize>(strip: &Strip<'_>, lanes: &mut Lanes<'_>) {
    if let Some(&(mut each)) = lanes.each.first_chunk::<N>() {
        each_segment::<super::perspective::Quick>(strip, &mut each, &mut lanes.runs, None);
    }
}

/// For any other.
#[inline(never)]
#[cfg_attr(ram_loops, unsafe(link_section = ".data.smalti.segments_any"))]
pub fn emit_any(strip: &Strip<'_>, lanes: &mut Lanes<'_>, describer: Option<Describer>) {
    each_segment::<Precise>(strip, lanes.each, &mut lanes.runs, describer);
}

#[inline(never)]
pub fn describe(
    strip: &Strip<'_>,
    perspective: &Perspective,
    x: i32,
    lanes: &[Lane],
    runs: &mut Runs<'_>,
) {
    let (changes, depth) = (perspective.changes(&strip.survey, x), strip.rows.depth);
    runs.describe(lanes.len(), [depth.dx, depth.dy], |lane| {
        changes(&lanes[lane])
    });
}

/// A lane's last word holds its value at the segment's start.
#[inline(always)]
fn each_segment<S: Sample>(
    strip: &Strip<'_>,
    lanes: &mut [Lane],
    runs: &mut Runs<'_>,
    describer: Option<Describer>,
) {
    let (
        Rows {
            spans,
            mut index,
            mut depth,
        },
        [left, right],
    ) = (strip.rows, strip.columns);
    let (mut perspective, survey) = (strip.perspective, &strip.survey);
    let mut length = survey.segment;
    let rolled = || {
        if !S::MILD {
            keep_rolled();
        }
    };
    for &span in spans {
        keep_rolled();
        let (mut node, end) = edges::columns(span);
        let (start, stop, last) = (node.max(left), end.min(right), end - 1);
        // The last segment takes in its end too, unless derivatives are held along it.
        let limit = if describer.is_some() { end } else { last };
        if start < stop {
            if !survey.is_even {
                let farthest = if survey.rises { node } else { last };
                length = survey.fit(S::nearness(&perspective, survey, farthest), length);
            }
            while node + length <= start && node + length < limit {
                keep_rolled();
                node += length;
            }
            let sample = S::new(&perspective, survey, node);
            for lane in &mut *lanes {
                rolled();
                lane[4] = sample.value(lane);
            }
            loop {
                keep_rolled();
                let (next, after) = match node + length {
                    next if next < limit => (next, next.min(stop)),
                    _ => (last, stop),
                };
                let (from, half_step) = (node.max(start), half_stepper(next - node));
                let run = runs.next(lanes.len());
                let [values, steps] = runs::fill(
                    run,
                    [index + from, index + after],
                    [depth.at(from), depth.dx],
                );
                let (sample, skipped) = (S::new(&perspective, survey, next), from - node);
                for ((lane, value), step) in lanes.iter_mut().zip(values).zip(steps) {
                    rolled();
                    let (before, now) = (lane[4], sample.value(lane));
                    let change = now.wrapping_sub(before);
                    // Adding the columns rounds the step.
                    let by = match S::MILD {
                        true => half_step((change << 1).wrapping_add(next - node)),
                        false => half_step(change.wrapping_add(next - node)) << 1,
                    };
                    (*value, *step, lane[4]) =
                        (before.wrapping_add(by.wrapping_mul(skipped)), by, now);
                }
                if let Some(describe) = describer {
                    describe(strip, &perspective, (node + next) >> 1, lanes, runs);
                }
                if after == stop {
                    break;
                }
                node = next;
            }
        }
        depth.next_row();
        perspective.next_row();
        index += runs.stride;
    }
}
