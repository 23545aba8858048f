//! One colour under a light.

use crate::color::Rgba;
use crate::kernels::{Job, WithLight};

/// The light in the upper half of `r3` times each channel, packed into `r6`. It uses `r5` and `r7`.
macro_rules! dim {
    () => {
        lines!(
            "lsrs r5, r3, #16",
            "mov r6, r8",
            "muls r6, r5",
            "add r6, r10",
            "mov r7, r9",
            "muls r7, r5",
            "adds r7, #128",
            "lsrs r5, r6, #27",
            "lsrs r6, r6, #11",
            "lsls r6, r6, #6",
            "lsrs r7, r7, #10",
            "orrs r6, r7",
            "lsls r6, r6, #5",
            "orrs r6, r5",
        )
    };
}

#[inline(always)]
pub fn lit_color(color: Rgba, job: Job<'_, WithLight<()>>) -> bool {
    draw(color, job);
    true
}

#[inline(never)]
#[cfg_attr(ram_loops, unsafe(link_section = ".data.smalti.color"))]
fn draw(Rgba { r, g, b, .. }: Rgba, mut job: Job<'_, WithLight<()>>) {
    const CONSTANTS: usize = 3;
    let constants = [u32::from(r) | u32::from(b) << 16, g.into(), 0x0080_0080];
    // SAFETY: only runs inside the buffers are drawn.
    unsafe {
        kernel!(job, constants: constants, spare: 0, [
            // r8 red and blue, r9 green, r10 the rounding, r12 the way to the colours, lr the next run.
            "add r7, sp, #16", "ldmia r7!, {{r0-r3}}",
            "mov r12, r0", "mov r8, r1", "mov r9, r2", "mov r10, r3",
            "ldr r7, [sp]", "mov lr, r7",
            "4:",
            "ldr r6, [sp, #4]", "mov r7, lr", "cmp r7, r6", "beq 8f",
            // r0 start, r1 end and then the length, r2 depth, r3 light, r4 and r11 their steps.
            "ldmia r7!, {{r0-r5}}", "mov lr, r7",
            "ldr r6, [sp, #8]", "cmp r1, r6", "bhi 4b", "subs r1, r1, r0", "bls 4b",
            "ldr r6, [sp, #12]", "lsls r0, r0, #1", "adds r0, r0, r6",
            "lsls r2, r2, #2", "mov r11, r5",
            "movs r6, #1", "lsls r6, r6, #15", "adds r3, r3, r6",
            depth_test!("r0", "r2", "r6", "r7"), dim!(), "mov r7, r12", "strh r6, [r0, r7]",
            "5:",
            "subs r1, #1", "beq 4b",
            "lsls r4, r4, #2",
            "mov r5, r11", "cmp r5, #0", "beq 6f",
            "3:",
            "adds r0, #2", "adds r2, r2, r4", "add r3, r11",
            depth_test!("r0", "r2", "r6", "r7"), dim!(), "mov r7, r12", "strh r6, [r0, r7]",
            "5:",
            "subs r1, #1", "bne 3b",
            "b 4b",
            // The light does not step, as on any flat face.
            "6:",
            dim!(), "mov r3, r12",
            "3:",
            "adds r0, #2", "adds r2, r2, r4",
            depth_test!("r0", "r2", "r5", "r7"), "strh r6, [r0, r3]",
            "5:",
            "subs r1, #1", "bne 3b",
            "b 4b",
            "8:",
        ]);
    }
}
