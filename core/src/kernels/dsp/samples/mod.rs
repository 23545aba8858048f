//! Pixel loops for four samples a pixel. Each `.s` file names its scalar form.

use crate::color::Rgba;
use crate::kernels::WithLight;
use crate::kernels::samples::{Job, Work};
use crate::raster::runs::Run;
use crate::raster::samples::{Cover, Patch, Tilt, covers};
use crate::simd::SPREAD_HALF;
use crate::simd::naked::assemble;
use crate::texture::{Image, Uv};

/// A file, within the macro that it may need.
macro_rules! with_keep_nearer {
    ($file:literal) => {
        concat!(
            include_str!("keep_nearer.s"),
            include_str!($file),
            ".purgem keep_nearer"
        )
    };
}

assemble!(
    color_patch(&PatchJob, &Patch<WithLight<()>>, *const u32, usize) -> bool,
    with_keep_nearer!("color_patch.s")
);
assemble!(
    texture_whole(&RunsJob),
    with_keep_nearer!("texture_whole.s")
);
assemble!(texture_rim(&RunsJob), with_keep_nearer!("texture_rim.s"));
assemble!(
    fill_records(*mut [u32; 4], *mut [u32; 4], u32, u32),
    include_str!("fill_records.s")
);
assemble!(
    resolve_records(*const [u32; 4], *const [u32; 4], *mut u16, *mut u16),
    include_str!("resolve_records.s")
);

#[repr(C)]
struct PatchJob {
    records: *mut [u32; 4],
    count: usize,
    color: Rgba,
    stride: usize,
    covers: *const Cover,
}

#[inline(always)]
pub fn lit_color(color: Rgba, job: Job<'_, WithLight<()>>) -> bool {
    let Work::Patch(patch, masks, stride) = job.work else {
        return false;
    };
    let job = &PatchJob {
        records: job.records.as_mut_ptr(),
        count: job.records.len(),
        color,
        stride: stride.get() as usize,
        covers: covers::<4>().as_ptr(),
    };
    // SAFETY: a mask has at most eight pixels, and it draws nothing unless each row has records for so many.
    unsafe { color_patch(job, patch, masks.as_ptr(), masks.len()) }
}

#[repr(C)]
struct RunsJob {
    size: [u32; 2],
    texels: *const u16,
    half: u32,
    runs: [*const Run<WithLight<Uv>>; 2],
    records: *mut [u32; 4],
    count: usize,
    tilt: Tilt,
    covers: *const Cover,
}

#[inline(always)]
pub fn lit_texture(image: Image<'_>, job: Job<'_, WithLight<Uv>>) -> bool {
    let (kernel, runs): (unsafe extern "C" fn(&RunsJob), _) = match job.work {
        Work::Whole(runs) => (texture_whole, runs.as_ptr_range()),
        Work::Rim(runs) => (texture_rim, runs.as_ptr_range()),
        Work::Patch(..) => return false,
    };
    let job = &RunsJob {
        size: [image.width(), image.height()],
        texels: image.texels(),
        half: SPREAD_HALF,
        runs: [runs.start, runs.end],
        records: job.records.as_mut_ptr(),
        count: job.records.len(),
        tilt: job.tilt,
        covers: covers::<4>().as_ptr(),
    };
    // SAFETY: only runs inside the records are drawn, and every texel is inside the image.
    unsafe { kernel(job) };
    true
}

#[inline(always)]
pub fn fill(records: &mut [[u32; 4]], [depths, colors]: [u32; 2]) -> usize {
    let count = records.len() / 16 * 16;
    if count > 0 {
        let records = records[..count].as_mut_ptr_range();
        // SAFETY: each turn stores sixteen records.
        unsafe { fill_records(records.start, records.end, depths, colors) }
    }
    count
}

#[inline(always)]
pub fn resolve(records: &[[u32; 4]], colors: &mut [u16], depths: &mut [u16]) -> usize {
    let count = records.len().min(colors.len()).min(depths.len()) / 8 * 8;
    if count > 0 {
        let (records, colors) = (records[..count].as_ptr_range(), colors.as_mut_ptr());
        // SAFETY: each turn takes eight pixels, and its stores need no alignment.
        unsafe { resolve_records(records.start, records.end, colors, depths.as_mut_ptr()) }
    }
    count
}
