//! Coverage at four samples a pixel.

use core::ptr;

use crate::mesh::SLOTS;
use crate::raster::asm::outlet::Outlet;
use crate::raster::edges::Span;
use crate::raster::lanes::{Lane, Lanes};
use crate::raster::runs::pitch;
use crate::raster::samples::{Cover, Masks, Patch, covers};
use crate::raster::segments::Strip;
use crate::raster::sift::Face;
use crate::raster::vertices::Vertices;
use crate::simd::naked::{assemble, files, for_lanes};
use crate::simd::{Offset, Pair};
use crate::varying::Varying;
use crate::view::Rect;

/// Gives whether it has done what `Patch::plan` does.
#[inline(always)]
pub fn plan<V: Varying>(
    face: &Face,
    vertices: &Vertices,
    values: &[V; SLOTS],
    patch: &mut Patch<V>,
) -> bool {
    if V::COUNT > 3 || V::HAS_CONSTANTS {
        return false;
    }
    let kernel = for_lanes!(V::COUNT % 4, files!("shape.s", "plan.s"), (&Face, &Vertices, *const (), *mut ()) -> bool);
    // SAFETY: slots are cut to six bits, and the values and the patch have so many lanes.
    unsafe {
        kernel(
            face,
            vertices,
            values.as_ptr().cast(),
            ptr::from_mut(patch).cast(),
        )
    }
}

/// Fills in the masks but for level edges, and gives whether there are any. It does nothing for a `rect`
/// with too many rows.
#[inline(always)]
pub fn cover(corners: &[Pair; 3], rect: Rect, masks: &mut Masks) -> bool {
    assemble!(
        cover(&[Pair; 3], u32, u32, &mut Masks) -> u32,
        include_str!("cover.s")
    );
    // SAFETY: it writes eight masks, or one for each row.
    rect.size().y() as usize <= masks.len()
        && unsafe { cover(corners, rect.low.0, rect.high.0, masks) != 0 }
}

#[repr(C)]
struct RimJob<'a> {
    index: i32,
    depth: i32,
    stride: i32,
    depth_steps: [i32; 2],
    shares: [i32; 2],
    share_steps: [[i32; 2]; 2],
    falls: Offset,
    nearest: i32,
    each: *const Lane,
    signs: u32,
    outlet: Outlet<'a>,
    spans: [*const Span; 2],
    count: usize,
    covers: *const Cover,
    slices: *const Pair,
}

/// For a mild triangle of `LANES` lanes: one to three.
#[inline(never)]
pub fn rim<const LANES: usize>(
    strip: &Strip<'_>,
    (slices, outer): (&[Pair], &[Span]),
    Lanes { each, runs, .. }: &mut Lanes<'_>,
) {
    let kernel = for_lanes!(LANES, include_str!("rim.s"), (&RimJob<'_>) -> *mut i32);
    let Strip {
        rows, perspective, ..
    } = strip;
    let count = rows.spans.len().min(outer.len()).min(slices.len() / 4);
    if count == 0 || each.len() != LANES || LANES == 0 {
        return;
    }
    runs.flush();
    let job = &RimJob {
        index: rows.index,
        depth: rows.depth.row,
        stride: runs.stride,
        depth_steps: [rows.depth.dx, rows.depth.dy],
        shares: perspective.shares.map(|share| share.row),
        share_steps: strip.survey.steps(),
        falls: perspective.falls,
        nearest: perspective.nearest,
        each: each.as_ptr(),
        signs: 0x800f_800f,
        outlet: Outlet::new(runs, pitch(LANES)),
        spans: [rows.spans.as_ptr(), outer.as_ptr()],
        count,
        covers: covers::<4>().as_ptr(),
        slices: slices.as_ptr(),
    };
    // SAFETY: it reads so many rows and lanes. There is room for one run, and it makes room for each next.
    runs.advance_to(unsafe { kernel(job) });
}
