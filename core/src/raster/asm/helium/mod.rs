//! The hot stages in assembly, for Helium: four points, triangles or rows at a time.
//!
//! A triangle's runs may come in another order than the scalar form's, but never those of one row.

use core::ptr;

use super::faces::{FacesJob, FacesKernel};
use super::mainline::{self, DepthJob, SiftJob};
use super::outlet::Outlet;
use crate::format::Triangle;
use crate::mesh::SLOTS;
use crate::raster::dots::MOST_DOTS;
use crate::raster::edges::Span;
use crate::raster::lanes::Lanes;
use crate::raster::runs::pitch;
use crate::raster::segments::{ONE_OVER, Strip};
use crate::raster::sift::{Face, Sieve, Sifting};
use crate::raster::vertices::Vertices;
use crate::simd::Offset;
use crate::simd::naked::{assemble, files, for_lanes};
use crate::view::Plain;

/// The words in a vector.
pub const WIDTH: usize = 4;

/// Helium neither divides nor counts bits.
#[repr(C)]
pub struct Tables {
    /// `2^31 / n`, in the middle of each of 256 even steps of `n` from 2^15.
    seeds: [u16; 256],
    /// `2^30 / n`.
    slopes: [i32; 512],
    /// How many bits of each byte are set.
    ones: [u8; 256],
}

pub static TABLES: Tables = {
    let (mut seeds, mut slopes, mut ones, mut n) = ([0; 256], [0; 512], [0; 256], 0);
    while n < seeds.len() {
        seeds[n] = ((1 << 31) / ((256 + n as u32) * 128 + 64)) as u16;
        ones[n] = n.count_ones() as u8;
        n += 1;
    }
    n = 1;
    while n < slopes.len() {
        slopes[n] = (1 << 30) / n as i32;
        n += 1;
    }
    Tables {
        seeds,
        slopes,
        ones,
    }
};

#[inline(always)]
pub fn need(vertices: &mut Vertices, triangles: &[Triangle], wanted: u64) -> u32 {
    assemble!(
        need(&mut Vertices, *const Triangle, u64) -> u32,
        include_str!("need.s")
    );
    let absent = u64::MAX.unbounded_shl(triangles.len() as u32);
    // SAFETY: each wanted bit has a triangle, and slots are cut to six bits.
    unsafe { need(vertices, triangles.as_ptr(), wanted & !absent) }
}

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
assemble!(pub depth_rows(&DepthJob<'_>) -> *mut i32, files!("masks.s", "depth.s"));

#[inline(always)]
pub fn sift(
    sieve: &Sieve,
    state: &mut Sifting<'_>,
    vertices: &mut Vertices,
    faces: &mut [Face; SLOTS],
) {
    assemble!(
        sift(&mut SiftJob, &mut Vertices),
        files!("masks.s", "sift.s")
    );
    mainline::sift(sift, sieve, state, vertices, faces);
}

#[inline(always)]
pub fn dots<const N: usize>() -> FacesKernel {
    FacesKernel {
        draw: for_lanes!(N, include_str!("dots.s"), (&mut FacesJob<'_>) -> bool),
        // If there is no room for four faces, it takes one.
        runs: MOST_DOTS,
    }
}

#[inline(always)]
pub fn small<const N: usize>() -> FacesKernel {
    FacesKernel {
        draw: for_lanes!(N, files!("masks.s", "small.s"), (&mut FacesJob<'_>) -> bool),
        runs: WIDTH,
    }
}

#[repr(C)]
struct SegmentsJob<'a, const N: usize> {
    outlet: Outlet<'a>,
    seeds: *const u16,
    /// The shares' steps across.
    across: [i32; 2],
    falls: [i32; 2],
    nearest: i32,
    /// The shares, the index and depth at column zero; and their steps down.
    rows: [i32; 4],
    downs: [i32; 4],
    spans: *const Span,
    count: usize,
    columns: [i32; 2],
    length: i32,
    /// Zero if `length` serves every row.
    drift: u32,
    rises: u32,
    depth_step: i32,
    one_over: *const i32,
    /// For each: its weighed differences, twice its scale, its scale and its first corner's value.
    lanes: [[i32; 5]; N],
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
    let ([second, third], stride) = (&perspective.shares, runs.stride);
    let Some(each) = each.first_chunk::<N>() else {
        return;
    };
    let job = &mut SegmentsJob::<N> {
        outlet: Outlet::new(runs, WIDTH * pitch(N)),
        seeds: TABLES.seeds.as_ptr().wrapping_sub(256),
        across: [second.dx, third.dx],
        falls: [perspective.falls.x(), perspective.falls.y()],
        nearest: perspective.nearest,
        rows: [second.row, third.row, rows.index, rows.depth.row],
        downs: [second.dy, third.dy, stride, rows.depth.dy],
        spans: rows.spans.as_ptr(),
        count: rows.spans.len(),
        columns: *columns,
        length: survey.segment,
        drift: if survey.is_even { 0 } else { survey.drift[0] },
        rises: survey.rises.into(),
        depth_step: rows.depth.dx,
        one_over: ONE_OVER.as_ptr(),
        lanes: core::array::from_fn(|lane| {
            let [first, low, high, scale, _] = each[lane];
            let weighed = Offset::from_words([low, high]);
            [weighed.x(), weighed.y(), scale << 1, scale, first]
        }),
    };
    let kernel = for_lanes!(N, files!("masks.s", "segments.s"), (*mut ()) -> *mut i32);
    // SAFETY: it reads the spans, makes room for each four runs, and keeps within the tables.
    let next = unsafe { kernel(ptr::from_mut(job).cast()) };
    runs.advance_to(next);
}
