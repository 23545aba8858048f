//! Bilinear texels under a light.
//!
//! Filtering is long and runs are short, so it takes two passes. The first tests each run's depths
//! and lists its samples, end to end. The second filters the list with every lane full.

use core::mem::MaybeUninit;

use super::REACH;
use crate::kernels::{Job, WithLight, dsp};
use crate::raster::runs::Run;
use crate::texture::{Image, Uv};

/// The most samples in the list.
const ROOM: usize = 72;

/// Four rows: where each sample is across and down, in 64ths of a texel; its light, out of 256; and
/// its pixel, or 65535 if that is hidden. Each has a vector to spare.
type Samples = MaybeUninit<[[u16; ROOM + 8]; 4]>;

/// The rows are at -240, -80, 80 and 240 bytes from here, which a load's offset can reach.
const MIDDLE: usize = 240;
const _: () = assert!(size_of::<Samples>() == 4 * 160);

/// A lane holds a side's length in 64ths of a texel.
const LONGEST_SIDE: u32 = 1024;

#[inline(never)]
#[cfg_attr(ram_loops, unsafe(link_section = ".data.smalti.lit_bilinear"))]
pub fn lit_bilinear(image: Image<'_>, mut job: Job<'_, WithLight<Uv>>) {
    let (width, height) = (image.width(), image.height());
    let mut samples = Samples::uninit();
    let fits = width.max(height) <= LONGEST_SIDE && (width * height) as usize <= REACH;
    if !fits || job.depths.len() >= REACH {
        return dsp::lit_bilinear(image, job);
    }
    while !job.runs.is_empty() {
        match list(image, &mut job, &mut samples) {
            // SAFETY: `list` has just listed so many samples of this tile.
            count @ 1.. => unsafe { filter(image, job.colors, &mut samples, count) },
            // The next run is too long for the list.
            0 => {
                let (long, rest) = job.runs.split_at(job.runs.len().min(1));
                dsp::lit_bilinear(image, Job::new(long, job.colors, job.depths));
                job.runs = rest;
            }
        }
    }
}

/// Takes the job's runs for as long as they fit, and gives the number of samples.
#[inline(always)]
fn list(image: Image<'_>, job: &mut Job<'_, WithLight<Uv>>, samples: &mut Samples) -> usize {
    let (runs, first) = (
        job.runs.as_ptr_range(),
        samples.as_mut_ptr() as usize + MIDDLE,
    );
    let (next, end): (*const Run<WithLight<Uv>>, usize);
    // SAFETY: only runs inside the buffers are tested, and only if the list has room for them.
    unsafe {
        kernel!(
            [
                // r10 is the end of the list so far. Its limit is on the stack, after the depths.
                "push {{r0-r2, r11}}", "mov lr, r3", "vdup.32 q4, r4", "vdup.32 q5, r5",
                // r2 depth, r3 u, r4 v, r5 light, r6 to r9 their steps, r11 its place in the list.
                each_run!(
                    run: "r0-r9",
                    start: lines!(
                        "mov r11, r10", "add r10, r10, r12, lsl #1",
                        "ldr r1, [sp, #12]", "cmp r10, r1", "bhi 6f",
                        "ldr r1, [sp, #8]", "add r1, r1, r0, lsl #1",
                        "lsls r3, #12", "lsls r4, #12", "lsls r7, #12", "lsl r8, r8, #12",
                    ),
                    draw: lines!(
                        scaled!("q1", "q2", "r3", "r7", "q4"), "vstrh.16 q1, [r11, #-240]",
                        scaled!("q1", "q2", "r4", "r8", "q5"), "vstrh.16 q1, [r11, #-80]",
                        ramp!("q2", "q1", "r5", "r9"), "vsri.32 q1, q2, #16", "vstrh.16 q1, [r11, #80]",
                        levels!("r6"),
                        "vmov.i8 q1, #0xff",
                        depth_test!("r1"), "vidupt.u16 q1, r0, #1",
                        "vstrh.16 q1, [r11, #240]",
                    ),
                    step: lines!(
                        "add r2, r2, r6, lsl #3", "add r3, r3, r7, lsl #3",
                        "add r4, r4, r8, lsl #3", "add r5, r5, r9, lsl #3", "add r11, #16",
                    ),
                    // A narrowing store takes its address from a low register.
                    finish: lines!(
                        short_ramp!("q1", "r3", "r7"), "mov r3, r11",
                        "vmulh.u32 q1, q1, q4", "vstrh.32 q1, [r3, #-240]",
                        short_ramp!("q1", "r4", "r8"), "vmulh.u32 q1, q1, q5", "vstrh.32 q1, [r3, #-80]",
                        short_ramp!("q1", "r5", "r9"), "vshr.u32 q1, q1, #16", "vstrh.32 q1, [r3, #80]",
                        short_ramp!("q0", "r2", "r6"),
                        "vmov.i8 q1, #0xff",
                        short_depth_test!("r1"), "vidupt.u32 q1, r0, #1",
                        "vstrh.32 q1, [r3, #240]",
                    ),
                ),
                "b 7f",
                "6:",
                "sub lr, #40", "mov r10, r11",
                "7:",
                "vmov.i8 q1, #0xff", "vstrh.16 q1, [r10, #240]",
                "mov r0, lr", "add sp, #16",
            ],
            inout("r0") runs.end => next, inout("r1") job.depths.len() => _,
            inout("r2") job.depths.as_mut_ptr() => _, inout("r3") runs.start => _,
            inout("r4") image.width() << 6 => _, inout("r5") image.height() << 6 => _, out("r8") _,
            inout("r10") first => end, inout("r11") first + 2 * ROOM => _, out("r12") _,
        );
        // The runs that were taken are a part of the same slice.
        job.runs = job
            .runs
            .get_unchecked(next.offset_from_unsigned(runs.start)..);
    }
    (end - first) / 2
}

/// Adds a texel's share to the sums in `q0`, `q1` and `q2`. It uses `q3`.
macro_rules! weigh {
    ($add:literal, $texel:literal, $weight:literal) => {
        lines!(
            concat!("vshr.u16 q3, ", $texel, ", #11"),
            concat!("vmul.i16 q3, q3, ", $weight),
            concat!($add, ".i16 q0, q0, q3"),
            concat!("vshr.u16 q3, ", $texel, ", #5"),
            concat!("vmul.i16 q3, q3, ", $weight),
            concat!($add, ".i16 q1, q1, q3"),
            concat!("vmul.i16 q3, ", $texel, ", ", $weight),
            concat!($add, ".i16 q2, q2, q3"),
        )
    };
}

/// # Safety
///
/// `list` has listed `count` samples, at least one, of the tile that has these `colors`.
#[inline(always)]
unsafe fn filter(image: Image<'_>, colors: &mut [u16], samples: &mut Samples, count: usize) {
    let (width, height) = (image.width(), image.height());
    // SAFETY: a lane past the count is marked as hidden, and every lane's texels are wrapped into
    // the image.
    unsafe {
        kernel!(
            [
                "dls lr, r12",
                "movs r6, #31", "mvn r7, #0", "mov r9, #1024", "mov r12, #512",
                "3:",
                // `Wrap::straddle` and `Wrap::neighbours`: columns q0 and q1, and rows q2 and q3.
                "vldrh.u16 q6, [r0, #-240]", "vsub.i16 q6, q6, r6",
                "vshr.u16 q0, q6, #6", "vsub.i16 q1, q0, r7",
                "vptt.u16 cs, q0, r1", "vdupt.16 q0, r1", "vmovt.i16 q1, #0",
                "vldrh.u16 q7, [r0, #-80]", "vsub.i16 q7, q7, r6",
                "vshr.u16 q4, q7, #6", "vmul.i16 q2, q4, r3", "vadd.i16 q3, q2, r3",
                "vptt.u16 cs, q4, r2", "vdupt.16 q2, r4", "vmovt.i16 q3, #0",
                // The top left texel waits in the list. q4, q5 and q2 take the other three.
                "vadd.i16 q4, q0, q2", "vldrh.u16 q5, [r10, q4, uxtw #1]", "vstrh.16 q5, [r0, #-240]",
                "vadd.i16 q2, q1, q2", "vldrh.u16 q4, [r10, q2, uxtw #1]",
                "vadd.i16 q0, q0, q3", "vldrh.u16 q5, [r10, q0, uxtw #1]",
                "vadd.i16 q1, q1, q3", "vldrh.u16 q2, [r10, q1, uxtw #1]",
                // `color::weights`: the first waits too, negated, and q6, q7 and q3 take the others.
                "vshl.i16 q6, q6, #10", "vshr.u16 q6, q6, #11",
                "vshl.i16 q7, q7, #10", "vshr.u16 q7, q7, #11",
                "vmul.i16 q3, q6, q7", "vrshr.u16 q3, q3, #5",
                "vsub.i16 q7, q7, q3",
                "vadd.i16 q0, q6, q7", "vadd.i16 q0, q0, r5", "vstrh.16 q0, [r0, #-80]",
                "vsub.i16 q6, q6, q3",
                // The sums of red, of red and green, and of all three, modulo 2^16.
                "vshr.u16 q0, q2, #11", "vmul.i16 q0, q0, q3",
                "vshr.u16 q1, q2, #5", "vmul.i16 q1, q1, q3",
                "vmul.i16 q2, q2, q3",
                weigh!("vadd", "q4", "q6"), weigh!("vadd", "q5", "q7"),
                "vldrh.u16 q4, [r0, #-240]", "vldrh.u16 q6, [r0, #-80]", weigh!("vsub", "q4", "q6"),
                // Their differences are green and blue.
                "vmla.i16 q2, q1, r5", "vmla.i16 q1, q0, r8",
                "vrshr.u16 q0, q0, #5", "vrshr.u16 q1, q1, #5", "vrshr.u16 q2, q2, #5",
                // The light, so that each product fills its lane.
                "vldrh.u16 q3, [r0, #80]", "vrshr.s16 q3, q3, #3",
                "vshl.i16 q4, q3, #6", "vmlas.i16 q0, q4, r9",
                "vshl.i16 q3, q3, #5", "vmlas.i16 q1, q3, r12", "vmlas.i16 q2, q4, r9",
                "vsri.16 q0, q1, #5", "vsri.16 q0, q2, #11",
                // Of the lanes that hit one pixel the last is stored, and it is the nearest.
                "vldrh.u16 q1, [r0, #240]", "adds r0, #16",
                "vpt.i16 ne, q1, r7", "vstrht.16 q0, [r11, q1, uxtw #1]",
                "le lr, 3b",
            ],
            inout("r0") samples.as_mut_ptr() as usize + MIDDLE => _,
            in("r1") width - 1, in("r2") height - 1, in("r3") width, in("r4") (height - 1) * width,
            in("r5") -32, in("r8") -64, in("r10") image.texels(), in("r11") colors.as_mut_ptr(),
            inout("r12") count.div_ceil(8) => _,
        );
    }
}
