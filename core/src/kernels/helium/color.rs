//! One colour under a light: along a run, or across eight runs of one pixel.

use super::REACH;
use crate::color::Rgba;
use crate::kernels::{Job, WithLight};
use crate::raster::runs::Run;

/// The light in `q1` times the channels in `q4`, `q5` and `q6`, packed into `q3`. `r10` rounds. It
/// uses `q2`.
macro_rules! dim {
    () => {
        lines!(
            "vmul.i16 q3, q1, q4",
            "vadd.i16 q3, q3, r10",
            "vmul.i16 q2, q1, q5",
            "vadd.i16 q2, q2, r10",
            "vmlas.i16 q1, q6, r10",
            "vsri.16 q3, q2, #5",
            "vsri.16 q3, q1, #11",
        )
    };
}

/// One field of the eight runs that `q7` points into, into `$even` and `$odd`. The first run is in the last lane.
macro_rules! field {
    ($even:literal, $odd:literal, $offset:literal) => {
        lines!(
            concat!("vldrw.u32 ", $even, ", [q7, #24 + ", $offset, "]"),
            concat!("vldrw.u32 ", $odd, ", [q7, #", $offset, "]"),
        )
    };
}

#[inline(never)]
#[cfg_attr(ram_loops, unsafe(link_section = ".data.smalti.lit_color"))]
pub fn lit_color(Rgba { r, g, b, .. }: Rgba, job: Job<'_, WithLight<()>>) {
    let runs = job.runs.as_ptr_range();
    let dots = job.depths.len() < REACH - 1 && job.runs.first().is_some_and(is_dot);
    let eights = if dots { job.runs.len() / 8 } else { 0 };
    // SAFETY: only whole eights of runs are gathered, and only runs inside the buffers are drawn.
    unsafe {
        kernel!(
            [
                // r8 is the depths, r9 the colours and r11 the eights of runs that may be dots.
                "push {{r0, r1}}", "mov lr, r2", "mov r9, r3",
                "vdup.16 q4, r4", "vdup.16 q5, r5", "vdup.16 q6, r12",
                "cmp r11, #0", "beq 8f",
                // The addresses of runs 6, 4, 2 and 0.
                "mvn r0, #23", "vmul.i32 q7, q7, r0", "add r0, lr, #6 * 24", "vadd.i32 q7, q7, r0",
                "movs r2, #1", "movs r3, #8 * 24", "movw r4, #0xffff",
                "6:",
                field!("q0", "q1", "0"), "vqmovnb.u32 q0, q0", "vqmovnt.u32 q0, q1",
                field!("q2", "q1", "4"), "vqmovnb.u32 q2, q2", "vqmovnt.u32 q2, q1",
                "vsub.i16 q2, q2, q0", "vdup.16 q1, r1",
                "vpt.i16 eq, q2, r2", "vcmpt.u16 hi, q1, q0",
                "vmrs r0, p0", "cmp r0, r4", "bne 7f",
                field!("q1", "q2", "12"), "vrshrnb.i32 q1, q1, #16", "vrshrnt.i32 q1, q2, #16",
                dim!(),
                field!("q1", "q2", "8"), "vshrnb.i32 q1, q1, #14", "vshrnt.i32 q1, q2, #14",
                "vldrh.u16 q2, [r8, q0, uxtw #1]", "vcmp.u16 hi, q1, q2",
                // Of the lanes that hit one pixel the last is stored, which is the first run. Those
                // that are nearer still go again.
                "9:",
                "vpstttt",
                "vstrht.16 q1, [r8, q0, uxtw #1]", "vstrht.16 q3, [r9, q0, uxtw #1]",
                "vldrht.u16 q2, [r8, q0, uxtw #1]", "vcmpt.u16 hi, q1, q2",
                "vmrs r0, p0", "cmp r0, #0", "bne 9b",
                "vadd.i32 q7, q7, r3", "add lr, r3",
                "subs r11, #1", "bne 6b",
                "7:",
                "movs r0, #0", "vidup.u32 q7, r0, #2",
                "8:",
                // r2 depth, r3 light, r4 and r5 their steps.
                each_run!(
                    run: "r0-r5",
                    start: lines!(
                        "add r1, r9, r0, lsl #1", "add r0, r8, r0, lsl #1", "add r3, r3, #0x8000",
                    ),
                    draw: lines!(
                        ramp!("q2", "q1", "r3", "r5"), "vsri.32 q1, q2, #16",
                        dim!(),
                        levels!("r4"),
                        depth_test!("r0"), "vstrht.16 q3, [r1], #16",
                    ),
                    step: lines!("add r2, r2, r4, lsl #3", "add r3, r3, r5, lsl #3"),
                    finish: lines!(
                        short_ramp!("q1", "r3", "r5"), "vshr.u32 q1, q1, #16",
                        short_ramp!("q0", "r2", "r4"), dim!(),
                        short_depth_test!("r0"), "vstrht.32 q3, [r1]",
                    ),
                ),
                "add sp, #8",
            ],
            inout("r0") runs.end => _, inout("r1") job.depths.len() => _,
            inout("r2") runs.start => _, inout("r3") job.colors.as_mut_ptr() => _,
            inout("r4") u32::from(r) => _, inout("r5") u32::from(g) => _,
            inout("r12") u32::from(b) => _,
            in("r8") job.depths.as_mut_ptr(), in("r10") 128, inout("r11") eights => _,
        );
    }
}

#[inline(always)]
fn is_dot<V>(run: &Run<V>) -> bool {
    run.end.wrapping_sub(run.start) == 1
}
