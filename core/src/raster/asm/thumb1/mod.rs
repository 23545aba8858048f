//! The hot stages in assembly, for Cortex-M0+ and M23.
//!
//! Most instructions reach only eight registers, so constants wait on the stack in the order of their
//! use, and one `ldm` fetches several.

use core::mem::offset_of;
use core::ptr;

use super::faces::{FacesJob, FacesKernel};
use super::outlet::Outlet;
use crate::format::Triangle;
use crate::mesh::SLOTS;
use crate::raster::edges::Span;
use crate::raster::lanes::Lanes;
use crate::raster::perspective::LONGEST;
use crate::raster::runs::pitch;
use crate::raster::segments::{ONE_OVER, Strip};
use crate::raster::sift::{Face, Sieve, Sifting};
use crate::raster::small::SMALL_ROWS;
use crate::raster::vertices::Vertices;
use crate::simd::naked::{assemble, files, for_lanes};
use crate::simd::{Pair, TABLES, Tables};
use crate::view::{Plain, Rect};

const _: () = assert!(size_of::<Tables>() == 4 * 512 + 8 * 128 + 256);

assemble!(
    pub project_narrow(&mut Vertices, *const [i16; 3], usize, &Plain, &[u8; 256]),
    files!("common.s", "project.s"),
    WIDE = 0
);
assemble!(
    pub project_wide(&mut Vertices, *const [i32; 3], usize, &Plain, &[u8; 256]),
    files!("common.s", "project.s"),
    WIDE = 1
);

/// Its masks are those of a [`Sifting`], as shifting them would take counts of zeros.
#[repr(C)]
struct SiftJob {
    triangles: *const Triangle,
    wanted: u32,
    faces: *mut Face,
    later: u32,
    later_rect: Rect,
    visible: Rect,
    tile: Rect,
    window: Rect,
    /// Of counter-clockwise and of clockwise faces.
    kinds: [u32; 2],
}

#[inline(always)]
pub fn sift(
    sieve: &Sieve,
    state: &mut Sifting<'_>,
    vertices: &mut Vertices,
    faces: &mut [Face; SLOTS],
) {
    assemble!(
        sift(&mut SiftJob, &mut Vertices),
        files!("common.s", "sift.s")
    );
    let (wanted, count) = (state.wanted, state.count);
    assert!(
        wanted.unbounded_shr(state.triangles.len() as u32) == 0
            && (count <= SLOTS - 32 || count < SLOTS && wanted << (SLOTS - count) == 0)
    );
    let faces = faces.as_mut_ptr();
    let job = &mut SiftJob {
        triangles: state.triangles.as_ptr(),
        wanted,
        faces: faces.wrapping_add(count),
        later: state.later,
        later_rect: state.later_rect,
        visible: sieve.visible,
        tile: sieve.tile,
        window: sieve.window,
        kinds: [
            sieve.sides.counter_clockwise.into(),
            sieve.sides.clockwise.into(),
        ],
    };
    // SAFETY: each wanted bit has a triangle and room for a face, and slots are cut to six bits.
    unsafe {
        sift(job, vertices);
        state.count = job.faces.offset_from_unsigned(faces);
    }
    (state.wanted, state.later, state.later_rect) = (job.wanted, job.later, job.later_rect);
}

#[inline(always)]
pub fn dots<const N: usize>() -> FacesKernel {
    FacesKernel {
        draw: for_lanes!(N, files!("common.s", "faces.s", "dots.s"), (&mut FacesJob<'_>) -> bool),
        runs: 1,
    }
}

#[inline(always)]
pub fn small<const N: usize>() -> FacesKernel {
    FacesKernel {
        draw: for_lanes!(N, files!("common.s", "faces.s", "small.s"), (&mut FacesJob<'_>) -> bool),
        runs: SMALL_ROWS,
    }
}

#[inline(always)]
#[cfg_attr(ram_loops, unsafe(link_section = ".data.smalti.walk"))]
pub fn walk(corners: [Pair; 3], top: i32, spans: &mut [Span]) {
    assemble!(
        walk(&[Pair; 3], i32, *mut Span, *mut Span, &Tables),
        files!("common.s", "walk.s")
    );
    let spans = spans.as_mut_ptr_range();
    if !spans.is_empty() {
        // SAFETY: it fills the spans, and reads only the corners and the tables.
        unsafe { walk(&corners, top, spans.start, spans.end, &TABLES) }
    }
}

/// Each of `ONE_OVER` as a shift, and a factor of fifteen bits.
static STEPPERS: [[i32; 2]; LONGEST as usize + 1] = {
    let (mut table, mut n) = ([[0; 2]; _], 1);
    while n < table.len() {
        table[n] = [n.ilog2() as i32, ONE_OVER[n] << n.ilog2() >> 16];
        n += 1;
    }
    table
};

#[repr(C)]
struct SegmentsJob<'a, const N: usize> {
    /// The two shares at column zero, and their steps across.
    shares: [i32; 4],
    falls: [i32; 2],
    nearest: i32,
    shifts: *const u8,
    /// Counted from 128.
    chords: *const [u32; 2],
    /// For each: its weighed differences and its scale.
    lanes: [[i32; 3]; N],
    /// The index at column zero, a segment's length, depth there, its step across, and a spare word.
    row: [i32; 5],
    /// The first corner's values.
    firsts: [i32; N],
    outlet: Outlet<'a>,
    steppers: *const [i32; 2],
    /// The steps down of the shares, the index and depth.
    downs: [i32; 4],
    /// The next, and the end.
    spans: [*const Span; 2],
    columns: [i32; 2],
    /// Zero if one length serves every row.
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
    let tables = ptr::from_ref(&TABLES);
    let job = &SegmentsJob::<N> {
        shares: [second.row, third.row, second.dx, third.dx],
        falls: perspective.falls.to_words(),
        nearest: perspective.nearest,
        shifts: tables.wrapping_byte_add(offset_of!(Tables, shifts)).cast(),
        chords: tables
            .wrapping_byte_add(offset_of!(Tables, chords) - 8 * 128)
            .cast(),
        lanes: core::array::from_fn(|lane| [each[lane][1], each[lane][2], each[lane][3]]),
        row: [rows.index, survey.segment, rows.depth.row, rows.depth.dx, 0],
        firsts: core::array::from_fn(|lane| each[lane][0]),
        outlet: Outlet::new(runs, pitch(N)),
        steppers: STEPPERS.as_ptr(),
        downs: [second.dy, third.dy, stride, rows.depth.dy],
        spans: [spans.start, spans.end],
        columns: *columns,
        drift: if survey.is_even { 0 } else { survey.drift[0] },
        rises: survey.rises.into(),
    };
    let kernel = for_lanes!(N, files!("common.s", "segments.s"), (*const ()) -> *mut i32);
    // SAFETY: it reads the spans, makes room for each run, and keeps lengths within `STEPPERS`. The
    // chord of any sixteen bits lies within `TABLES`.
    let next = unsafe { kernel(ptr::from_ref(job).cast()) };
    runs.advance_to(next);
}
