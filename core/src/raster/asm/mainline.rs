//! The jobs that the DSP and Helium back ends lay out alike.

use super::cpu;
use super::outlet::Outlet;
use crate::format::Triangle;
use crate::mesh::SLOTS;
use crate::raster::edges::Span;
use crate::raster::lanes::Lanes;
use crate::raster::level::Rows;
use crate::raster::runs::pitch;
use crate::raster::sift::{Face, Sieve, Sifting};
use crate::raster::vertices::Vertices;
use crate::view::Rect;

#[repr(C)]
pub struct SiftJob {
    /// The triangle that the lowest bit of `wanted` stands for. Both are left at one to be clipped.
    triangles: *const Triangle,
    wanted: u32,
    faces: *mut Face,
    /// A bit for each triangle that reaches a later tile. The highest of `wanted` has the highest.
    later: u32,
    later_rect: Rect,
    window: Rect,
    visible: Rect,
    tile: Rect,
    /// The top bytes of counter-clockwise and of clockwise faces.
    kinds: [u32; 2],
}

/// Has `kernel` do what `scalar_sift` does.
#[inline(always)]
pub fn sift(
    kernel: unsafe extern "C" fn(&mut SiftJob, &mut Vertices),
    sieve: &Sieve,
    state: &mut Sifting<'_>,
    vertices: &mut Vertices,
    faces: &mut [Face; SLOTS],
) {
    let (wanted, spare) = (state.wanted, state.wanted.leading_zeros());
    let (count, before) = (32 - spare as usize, wanted.trailing_zeros() as usize);
    assert!(wanted != 0 && count <= state.triangles.len() && state.count + count - before <= SLOTS);
    let faces = faces.as_mut_ptr();
    let job = &mut SiftJob {
        triangles: state.triangles.as_ptr().wrapping_add(before),
        wanted: wanted >> before,
        faces: faces.wrapping_add(state.count),
        later: 0,
        later_rect: state.later_rect,
        window: sieve.window,
        visible: sieve.visible,
        tile: sieve.tile,
        kinds: [
            u32::from(sieve.sides.counter_clockwise) << 24,
            u32::from(sieve.sides.clockwise) << 24,
        ],
    };
    // SAFETY: each wanted bit has a triangle and room for a face, and slots are cut to six bits.
    unsafe { kernel(job, vertices) }
    state.wanted = job
        .wanted
        .wrapping_shl(job.wanted.leading_zeros().wrapping_sub(spare));
    (state.later, state.later_rect) = (state.later | job.later >> spare, job.later_rect);
    state.count = (job.faces.addr() - faces.addr()) / size_of::<Face>();
}

#[repr(C)]
pub struct DepthJob<'a> {
    outlet: Outlet<'a>,
    /// The index and depth at column zero.
    row: [i32; 2],
    spans: *const Span,
    count: usize,
    depth_step: i32,
    /// The steps down of the index and depth.
    downs: [i32; 2],
    right: i32,
    left: i32,
}

#[inline(never)]
#[cfg_attr(ram_loops, unsafe(link_section = ".data.smalti.depth_rows"))]
pub fn depth_rows(rows: &Rows<'_>, &[left, right]: &[i32; 2], Lanes { runs, .. }: &mut Lanes<'_>) {
    let job = &DepthJob {
        row: [rows.index, rows.depth.row],
        spans: rows.spans.as_ptr(),
        count: rows.spans.len(),
        depth_step: rows.depth.dx,
        downs: [runs.stride, rows.depth.dy],
        right,
        left,
        outlet: Outlet::new(runs, cpu::WIDTH * pitch(0)),
    };
    // SAFETY: it reads the spans, and makes room before it writes.
    let next = unsafe { cpu::depth_rows(job) };
    runs.advance_to(next);
}
