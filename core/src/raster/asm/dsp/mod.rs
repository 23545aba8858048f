//! The hot stages in assembly, for Cortex-M with the DSP extension.
//!
//! They keep to fourteen registers by loading constants several at a time from a block that is laid
//! out for it, and take half the compiler's count.

use core::ptr;

use super::faces::{FacesJob, FacesKernel};
use super::mainline::{self, DepthJob, SiftJob};
use super::outlet::Outlet;
use crate::mesh::SLOTS;
use crate::raster::dots::MOST_DOTS;
use crate::raster::edges::Span;
use crate::raster::lanes::Lanes;
use crate::raster::runs::pitch;
use crate::raster::segments::{ONE_OVER, Strip};
use crate::raster::sift::{Face, Sieve, Sifting};
use crate::raster::small::SMALL_ROWS;
use crate::raster::vertices::Vertices;
use crate::simd::naked::{assemble, files, for_lanes};
use crate::view::Plain;

pub mod samples;

/// The rows that `depth_rows` takes at a time.
pub const WIDTH: usize = 1;

assemble!(
    pub project_narrow(&mut Vertices, *const [i16; 3], usize, &Plain),
    include_str!("project.s"),
    WIDE = 0
);
assemble!(
    pub project_wide(&mut Vertices, *const [i32; 3], usize, &Plain),
    include_str!("project.s"),
    WIDE = 1
);
assemble!(pub depth_rows(&DepthJob<'_>) -> *mut i32, include_str!("depth.s"));

#[inline(always)]
pub fn sift(
    sieve: &Sieve,
    state: &mut Sifting<'_>,
    vertices: &mut Vertices,
    faces: &mut [Face; SLOTS],
) {
    assemble!(
        sift(&mut SiftJob, &mut Vertices),
        include_str!("sift.s"),
        REACH = 0
    );
    mainline::sift(sift, sieve, state, vertices, faces);
}

#[inline(always)]
pub fn sift_samples<const N: usize>(
    sieve: &Sieve,
    state: &mut Sifting<'_>,
    vertices: &mut Vertices,
    faces: &mut [Face; SLOTS],
) {
    assemble!(
        two(&mut SiftJob, &mut Vertices),
        include_str!("sift.s"),
        REACH = 4
    );
    assemble!(
        four(&mut SiftJob, &mut Vertices),
        include_str!("sift.s"),
        REACH = 6
    );
    mainline::sift(
        if N == 2 { two } else { four },
        sieve,
        state,
        vertices,
        faces,
    );
}

#[inline(always)]
pub fn dots<const N: usize>() -> FacesKernel {
    FacesKernel {
        draw: for_lanes!(N, files!("faces.s", "dots.s"), (&mut FacesJob<'_>) -> bool),
        runs: MOST_DOTS,
    }
}

#[inline(always)]
pub fn small<const N: usize>() -> FacesKernel {
    FacesKernel {
        draw: for_lanes!(N, files!("faces.s", "shape.s", "small.s"), (&mut FacesJob<'_>) -> bool),
        runs: SMALL_ROWS,
    }
}

#[repr(C)]
struct SegmentsJob<'a, const N: usize> {
    /// The two shares at column zero, and their steps across.
    shares: [i32; 4],
    falls: i32,
    nearest: i32,
    /// For each: its weighed differences, its scale and its first corner's value.
    lanes: [[i32; 3]; N],
    /// The index and the depth at column zero, and depth's step across.
    row: [i32; 3],
    length: i32,
    one_over: *const i32,
    outlet: Outlet<'a>,
    /// The steps down of the shares, the index and depth.
    downs: [i32; 4],
    /// The next, and the end.
    spans: [*const Span; 2],
    columns: [i32; 2],
    /// Zero if `length` serves every row.
    drift: u32,
    rises: u32,
}

#[inline(never)]
#[cfg_attr(ram_loops, unsafe(link_section = ".data.smalti.segments"))]
pub fn segments<const N: usize>(strip: &Strip<'_>, Lanes { each, runs, .. }: &mut Lanes<'_>) {
    let Strip {
        rows,
        columns,
        perspective,
        survey,
    } = strip;
    let ([second, third], spans, stride) =
        (&perspective.shares, rows.spans.as_ptr_range(), runs.stride);
    let Some(each) = each.first_chunk::<N>().filter(|_| !spans.is_empty()) else {
        return;
    };
    let job = &SegmentsJob::<N> {
        shares: [second.row, third.row, second.dx, third.dx],
        falls: perspective.falls.to_words()[0],
        nearest: perspective.nearest,
        lanes: core::array::from_fn(|lane| [each[lane][1], each[lane][3], each[lane][0]]),
        row: [rows.index, rows.depth.row, rows.depth.dx],
        length: survey.segment,
        one_over: ONE_OVER.as_ptr(),
        outlet: Outlet::new(runs, pitch(N)),
        downs: [second.dy, third.dy, stride, rows.depth.dy],
        spans: [spans.start, spans.end],
        columns: *columns,
        drift: if survey.is_even { 0 } else { survey.drift[0] },
        rises: survey.rises.into(),
    };
    let kernel = for_lanes!(N, include_str!("segments.s"), (*const ()) -> *mut i32);
    // SAFETY: it reads the spans, makes room for each run, and keeps lengths within the table.
    let next = unsafe { kernel(ptr::from_ref(job).cast()) };
    runs.advance_to(next);
}
