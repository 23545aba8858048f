//! The hot stages in assembly, for RV32IM.
//!
//! They keep a triangle's x and y apart and in registers, and branch to a copy of the code for each
//! order of its corners where other CPUs would select.

use core::mem::offset_of;

use super::faces::{FacesJob, FacesKernel};
use super::outlet::Outlet;
use crate::format::Triangle;
use crate::mesh::SLOTS;
use crate::raster::Plane;
use crate::raster::edges::Span;
use crate::raster::lanes::{Lane, Lanes};
use crate::raster::perspective::LONGEST;
use crate::raster::runs::pitch;
use crate::raster::segments::{ONE_OVER, Strip};
use crate::raster::sift::{Face, Sieve, Sifting};
use crate::raster::vertices::Vertices;
use crate::simd::naked_rv32::body;
use crate::view::Plain;

/// `body!`, with the macros of `common.s`.
macro_rules! stage {
    ([$($file:literal),+], $($symbols:tt)+) => {
        body!(
            [
                include_str!("common.s"),
                $(include_str!($file),)+
                ".purgem open\n.purgem volatiles\n.purgem flusher\n.purgem order",
            ],
            $($symbols)+
        )
    };
}

const _: () = assert!(size_of::<Lane>() == 20 && size_of::<Plane>() == 12 && LONGEST == 63);

/// In one place, so that one register finds them all.
#[repr(C)]
struct Tables {
    /// Each byte's leading zeros.
    zeros: [u8; 256],
    /// By a nearness's top byte: the shift down to sixteen bits, and the one up for its inverse.
    to_short: [u8; 256],
    from_short: [u8; 256],
    one_over: [i32; LONGEST as usize + 1],
}

static TABLES: Tables = {
    const fn by_zeros(base: i8, each: i8) -> [u8; 256] {
        let (mut table, mut byte) = ([0; 256], 0);
        while byte < 256 {
            table[byte] = (base + each * (byte as u8).leading_zeros() as i8) as u8;
            byte += 1;
        }
        table
    }
    Tables {
        zeros: by_zeros(0, 1),
        to_short: by_zeros(16, -1),
        from_short: by_zeros(3, 1),
        one_over: ONE_OVER,
    }
};

pub use self::{project as project_narrow, project as project_wide};

/// `T` is `i16` or `i32`.
#[unsafe(naked)]
#[cfg_attr(ram_loops, unsafe(link_section = ".data.smalti.project"))]
pub unsafe extern "C" fn project<T>(_: &mut Vertices, _: *const [T; 3], _: usize, _: &Plain) {
    stage!(["project.s"], WIDE = size_of::<T>() / 4)
}

#[inline(always)]
pub fn sift(
    sieve: &Sieve,
    state: &mut Sifting<'_>,
    vertices: &mut Vertices,
    faces: &mut [Face; SLOTS],
) {
    #[unsafe(naked)]
    #[cfg_attr(ram_loops, unsafe(link_section = ".data.smalti.sift"))]
    unsafe extern "C" fn triangles(
        _: *const (),
        _: *mut (),
        _: &mut Vertices,
        _: *mut Face,
        _: *const Triangle,
    ) -> *mut Face {
        stage!(
            ["sift.s"],
            CLOCKWISE = offset_of!(Sieve, sides.clockwise),
            COUNTER_CLOCKWISE = offset_of!(Sieve, sides.counter_clockwise),
            VISIBLE = offset_of!(Sieve, visible),
            TILE = offset_of!(Sieve, tile),
            WINDOW = offset_of!(Sieve, window),
            WANTED = offset_of!(Sifting<'static>, wanted),
            LATER = offset_of!(Sifting<'static>, later),
            LATER_RECT = offset_of!(Sifting<'static>, later_rect),
            LARGE = Face::LARGE,
            CUT = Face::CUT,
        )
    }
    let (wanted, count, list) = (state.wanted, state.count, state.triangles);
    assert!(list.len() >= 32 || wanted >> list.len() == 0);
    assert!(count <= SLOTS - 32 || count < SLOTS && wanted << (SLOTS - count) == 0);
    let faces = faces.as_mut_ptr();
    // SAFETY: each wanted bit has a triangle and room for a face, and slots are cut to six bits.
    state.count = unsafe {
        let (sieve, state) = ((&raw const *sieve).cast(), (&raw mut *state).cast());
        triangles(sieve, state, vertices, faces.add(count), list.as_ptr())
            .offset_from_unsigned(faces)
    };
}

pub use self::{dots_and_small as dots, dots_and_small as small};

/// One kernel takes both kinds, which often alternate.
#[inline(always)]
pub fn dots_and_small<const N: usize>() -> FacesKernel {
    #[unsafe(naked)]
    #[cfg_attr(ram_loops, unsafe(link_section = ".data.smalti.faces"))]
    unsafe extern "C" fn kernel<const N: usize>(_: &mut FacesJob<'_>, _: &Tables) -> bool {
        stage!(
            ["dots.s", "small.s", "faces.s"],
            LANES = N,
            ZEROS = offset_of!(Tables, zeros),
            BACK = Face::BACK,
            CLIP = Face::CLIP,
            CUT = Face::CUT,
        )
    }
    #[cfg_attr(ram_loops, unsafe(link_section = ".data.smalti.with_tables"))]
    unsafe extern "C" fn with_tables<const N: usize>(job: &mut FacesJob<'_>) -> bool {
        // SAFETY: the caller vouches for the job.
        unsafe { kernel::<N>(job, &TABLES) }
    }
    const { assert!(N <= 3) };
    FacesKernel {
        draw: with_tables::<N>,
        runs: 1,
    }
}

#[inline(never)]
#[cfg_attr(ram_loops, unsafe(link_section = ".data.smalti.segments"))]
pub fn segments<const N: usize>(strip: &Strip<'_>, Lanes { each, runs, .. }: &mut Lanes<'_>) {
    #[unsafe(naked)]
    #[cfg_attr(ram_loops, unsafe(link_section = ".data.smalti.segments_rows"))]
    unsafe extern "C" fn rows<const N: usize>(
        strip: *const (),
        lanes: &[Lane; N],
        outlet: &Outlet<'_>,
        spans: *const Span,
        end: *const Span,
        stride: i32,
        tables: &Tables,
    ) -> *mut i32 {
        stage!(
            ["segments.s"],
            LANES = N,
            LONGEST = LONGEST,
            TO_SHORT = offset_of!(Tables, to_short),
            FROM_SHORT = offset_of!(Tables, from_short),
            ONE_OVER = offset_of!(Tables, one_over),
            ROW = offset_of!(Plane, row),
            DX = offset_of!(Plane, dx),
            DY = offset_of!(Plane, dy),
            STRIP_INDEX = offset_of!(Strip<'static>, rows.index),
            STRIP_DEPTH = offset_of!(Strip<'static>, rows.depth),
            STRIP_COLUMNS = offset_of!(Strip<'static>, columns),
            STRIP_SHARES = offset_of!(Strip<'static>, perspective.shares),
            STRIP_FALLS = offset_of!(Strip<'static>, perspective.falls),
            STRIP_NEAREST = offset_of!(Strip<'static>, perspective.nearest),
            STRIP_SEGMENT = offset_of!(Strip<'static>, survey.segment),
            STRIP_IS_EVEN = offset_of!(Strip<'static>, survey.is_even),
            STRIP_DRIFT = offset_of!(Strip<'static>, survey.drift),
            STRIP_RISES = offset_of!(Strip<'static>, survey.rises),
        )
    }
    const { assert!(N <= 3) };
    let (spans, stride) = (strip.rows.spans.as_ptr_range(), runs.stride);
    let Some(each) = each.first_chunk::<N>().filter(|_| !spans.is_empty()) else {
        return;
    };
    let (strip, outlet) = ((&raw const *strip).cast(), &Outlet::new(runs, pitch(N)));
    // SAFETY: it reads the spans, makes room for each run, and keeps lengths within the table.
    let next = unsafe { rows(strip, each, outlet, spans.start, spans.end, stride, &TABLES) };
    runs.advance_to(next);
}
