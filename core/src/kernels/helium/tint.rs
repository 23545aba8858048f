//! Translucent runs of one colour.

use core::mem::offset_of;

use crate::kernels::Job;
use crate::raster::runs::Run;

/// Blends the pixels in `q0` into `q1`. Each channel's sum fills its lane.
macro_rules! blend {
    () => {
        lines!(
            "vshr.u16 q1, q0, #11",
            "vmlas.i16 q1, q6, r6",
            "vand q2, q0, q3",
            "vmlas.i16 q2, q5, r7",
            "vand q0, q0, q4",
            "vmlas.i16 q0, q6, r9",
            "vsri.16 q1, q2, #5",
            "vsri.16 q1, q0, #11",
        )
    };
}

/// Runs that are at least as near as `clearance` at both ends are not tested.
#[inline(never)]
#[cfg_attr(ram_loops, unsafe(link_section = ".data.smalti.tint"))]
pub fn tint<V>((color, alpha): (u16, u32), clearance: i32, job: Job<'_, V>) {
    let runs = job.runs.as_ptr_range();
    let front = |channel: u16| u32::from(channel) * alpha + 16;
    // SAFETY: only runs inside the buffers are drawn.
    unsafe {
        kernel!(
            [
                "mov r6, r0", "mov r7, r1", "mov r9, r2",
                "vdup.16 q5, r3", "vshl.i16 q6, q5, #6",
                "mov r0, #0x07e0", "vdup.16 q3, r0", "vmov.i16 q4, #0x1f",
                "b 4f",
                // r0 start, r1 end and then the length, r2 depth, r3 its step.
                "2:",
                "ldmia r4, {{r0-r2}}", "ldr r3, [r4, #{step}]", "add r4, r4, #{size}",
                "cmp r8, r1", "blo 4f", "subs r1, r1, r0", "bls 4f",
                "sub lr, r1, #1", "mla lr, r3, lr, r2",
                "cmp r2, r12", "blt 5f", "cmp lr, r12", "blt 5f",
                "add r0, r10, r0, lsl #1",
                "dlstp.16 lr, r1",
                "3:",
                "vldrh.u16 q0, [r0]", blend!(), "vstrh.16 q1, [r0], #16",
                "letp lr, 3b",
                "4:",
                "cmp r4, r5", "bne 2b",
                "b 7f",
                "5:",
                "add lr, r10, r0, lsl #1", "add r0, r11, r0, lsl #1",
                "3:",
                levels!("r3"),
                "vctp.16 r1", "vpsttt",
                "vldrht.u16 q2, [r0], #16", "vcmpt.u16 hi, q0, q2", "vldrht.u16 q0, [lr]",
                blend!(), "vpst", "vstrht.16 q1, [lr], #16",
                "add r2, r2, r3, lsl #3", "subs r1, #8", "bgt 3b",
                "b 4b",
                "7:",
            ],
            step = const offset_of!(Run<V>, depth_step), size = const size_of::<Run<V>>(),
            inout("r0") front(color >> 11) << 6 => _, inout("r1") front(color >> 5 & 63) << 5 => _,
            inout("r2") front(color & 31) << 6 => _, inout("r3") 32 - alpha => _,
            inout("r4") runs.start => _, in("r5") runs.end, in("r8") job.depths.len(),
            in("r10") job.colors.as_mut_ptr(), in("r11") job.depths.as_ptr(), in("r12") clearance,
        );
    }
}
