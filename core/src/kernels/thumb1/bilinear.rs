//! Bilinear texels under a light.

use super::has_power_of_two_sides;
use crate::kernels::{Job, WithLight};
use crate::simd::{SPREAD, SPREAD_HALF};
use crate::texture::{Image, Uv};

#[inline(always)]
pub fn lit_bilinear(image: Image<'_>, job: Job<'_, WithLight<Uv>>) -> bool {
    has_power_of_two_sides(image) && {
        draw(image, job);
        true
    }
}

#[inline(never)]
#[cfg_attr(ram_loops, unsafe(link_section = ".data.smalti.bilinear"))]
fn draw(image: Image<'_>, mut job: Job<'_, WithLight<Uv>>) {
    const CONSTANTS: usize = 9;
    let (width, height) = (image.width(), image.height());
    let constants = [
        // From 20: the masks of a column's bytes and of a row's number, the stride, and the texels.
        2 * (width - 1),
        height - 1,
        2 * width,
        image.texels() as u32,
        // From 36.
        SPREAD,
        SPREAD_HALF,
        width,
        height,
        // What `Wrap::straddle` takes off.
        0x7c000,
    ];
    // SAFETY: only runs inside the buffers are drawn, and the masks keep texels inside the image.
    unsafe {
        kernel!(job, constants: constants, spare: 4, [
            "ldr r0, [sp, #40]", "mov lr, r0",
            "b 4f",
            "7:",
            "b 8f",
            "4:",
            "ldr r7, [sp]", "ldr r6, [sp, #4]", "cmp r7, r6", "beq 7b",
            "ldmia r7!, {{r0-r5}}", "movs r6, #16", "adds r6, r6, r7", "str r6, [sp]",
            locate!("r12", "r6"),
            // r8 depth, r9 and r10 the column and the row with 20 fraction bits, r11 light. Their
            // steps go in the spare words, from 56.
            "lsls r2, r2, #2", "mov r8, r2",
            "movs r6, #1", "lsls r6, r6, #18", "adds r5, r5, r6", "mov r11, r5",
            "ldr r1, [sp, #44]", "ldr r2, [sp, #48]", "ldr r6, [sp, #52]",
            "muls r3, r1", "subs r3, r3, r6", "mov r9, r3",
            "muls r4, r2", "subs r4, r4, r6", "mov r10, r4",
            "ldmia r7!, {{r3-r6}}", "lsls r3, r3, #2", "muls r4, r1", "muls r5, r2",
            "add r7, sp, #56", "stmia r7!, {{r3-r6}}",
            "movs r7, r0",
            "b 6f",
            "3:",
            "add r6, sp, #56", "ldmia r6!, {{r0-r3}}",
            "add r8, r0", "add r9, r1", "add r10, r2", "add r11, r3",
            "6:",
            "mov r0, r8", depth_test!("r7", "r0", "r0", "r1"),
            // The rows in r0 and r1, and the columns in r3 and r4.
            "add r6, sp, #20", "ldmia r6!, {{r2-r5}}",
            "mov r0, r10", "lsrs r0, r0, #20", "ands r0, r3", "adds r1, r0, #1", "ands r1, r3",
            "muls r0, r4", "muls r1, r4", "adds r0, r0, r5", "adds r1, r1, r5",
            "mov r6, r9", "lsrs r3, r6, #19", "ands r3, r2", "adds r4, r3, #2", "ands r4, r2",
            "ldrh r2, [r0, r3]", "ldrh r0, [r0, r4]", "ldrh r3, [r1, r3]", "ldrh r1, [r1, r4]",
            "ldr r5, [sp, #36]",
            ".irp texel, r0, r1, r2, r3",
            "lsls r4, \\texel, #16", "orrs \\texel, r4", "ands \\texel, r5",
            ".endr",
            // `swar::mix_565` as the first texel and three differences, summed in r2.
            "subs r1, r1, r3", "subs r0, r0, r2", "subs r3, r3, r2", "subs r1, r1, r0",
            "lsls r2, r2, #5",
            "lsls r6, r6, #12", "lsrs r6, r6, #27", "muls r0, r6", "adds r2, r2, r0",
            "mov r4, r10", "lsls r4, r4, #12", "lsrs r4, r4, #27", "muls r3, r4", "adds r2, r2, r3",
            "muls r4, r6", "adds r4, #16", "lsrs r4, r4, #5", "muls r1, r4", "adds r2, r2, r1",
            "add r2, lr", "lsrs r2, r2, #5", "ands r2, r5",
            // `swar::dim_565`.
            "mov r0, r11", "lsrs r0, r0, #19", "muls r2, r0",
            "add r2, lr", "lsrs r2, r2, #5", "ands r2, r5", "lsrs r0, r2, #16", "orrs r2, r0",
            "ldr r0, [sp, #16]", "strh r2, [r7, r0]",
            "5:",
            "adds r7, #2", "cmp r7, r12", "bne 3b",
            "b 4b",
            "8:",
        ]);
    }
}
