//! The nearest texel, with and without light.
//!
//! The fractions of `u` and `v` are shifted up to fill their words. The upper half of a product with
//! a side is then the column or the row, and inside the image whatever the word holds.

use crate::kernels::{Job, WithLight};
use crate::simd::{SPREAD, SPREAD_HALF};
use crate::texture::{Image, Uv};

/// The texel at `r3` and `r4` into `$texel`, with the width in `r8`, the height in `r10` and the
/// texels at `r11`. The second product also clears `$spare`, for the third to add to.
macro_rules! fetch {
    ($texel:literal, $spare:literal) => {
        lines!(
            concat!("umull ", $spare, ", ", $texel, ", r4, r10"),
            concat!("umull ", $texel, ", ", $spare, ", ", $texel, ", r8"),
            concat!("umlal ", $spare, ", ", $texel, ", r3, r8"),
            concat!("ldrh ", $texel, ", [r11, ", $texel, ", lsl #1]"),
        )
    };
}

/// Four pixels to a turn. `$odd` holds the run's length modulo four, which picks where to enter.
/// `$draw` may branch to `5f`, and `$again` branches to `3b` for another turn.
macro_rules! unrolled {
    ($odd:literal, step: $step:expr, draw: $draw:expr, again: $again:expr $(,)?) => {
        lines!(
            concat!("tbb [pc, ", $odd, "]"),
            "6:",
            ".byte (24f - 6b) / 2, (21f - 6b) / 2, (22f - 6b) / 2, (23f - 6b) / 2",
            "3:",
            ".irp entry, 24, 23, 22, 21",
            $step,
            "\\entry:",
            $draw,
            "5:",
            ".endr",
            $again,
        )
    };
}

#[inline(never)]
#[cfg_attr(ram_loops, unsafe(link_section = ".data.smalti.texture"))]
pub fn texture(image: Image<'_>, mut job: Job<'_, Uv>) {
    let runs = job.runs.as_ptr_range();
    // SAFETY: only runs inside the buffers are drawn, and every texel is inside the image.
    unsafe {
        kernel!(
            [
                // The stack holds the next run, the end of the runs, the depths and their number.
                "push {{r0-r3}}", "mov r9, r4",
                "b 4f",
                // r0 start, r1 end, r2 depth, r3 u, r4 v, r5 to r7 their steps.
                "2:",
                "ldmia lr!, {{r0-r7}}", "str lr, [sp]",
                "ldrd r12, lr, [sp, #8]",
                "cmp lr, r1", "blo 4f", "subs r1, r1, r0", "bls 4f",
                "add r0, r12, r0, lsl #1",
                "lsls r3, r3, #12", "lsls r4, r4, #12",
                "and r12, r1, #3",
                unrolled!(
                    "r12",
                    step: lines!("add r2, r5", "add r3, r3, r6, lsl #12", "add r4, r4, r7, lsl #12"),
                    draw: lines!(depth_test!("r12", "lr", "5f"), fetch!("r12", "lr"), "strh r12, [r0, r9]"),
                    again: lines!("subs r1, #4", "bgt 3b"),
                ),
                "4:",
                "ldrd lr, r12, [sp]", "cmp lr, r12", "bne 2b",
                "add sp, #16",
            ],
            inout("r0") runs.start => _, inout("r1") runs.end => _,
            inout("r2") job.depths.as_mut_ptr() => _, inout("r3") job.depths.len() => _,
            inout("r4") job.way_to_colors() => _, out("r5") _,
            in("r8") image.width(), in("r10") image.height(), in("r11") image.texels(),
        );
    }
}

/// A lit pixel: `swar::dim_565` by `$light`, which `$find` sets, with the mask in `r6` and the
/// rounding in `r7`.
macro_rules! lit_pixel {
    ($find:literal, $light:literal) => {
        lines!(
            depth_test!("r1", "r12", "5f"),
            fetch!("r1", "r12"),
            $find,
            "orr r1, r1, r1, lsl #16",
            "ands r1, r6",
            concat!("mla r1, r1, ", $light, ", r7"),
            "and r1, r6, r1, lsr #5",
            "orr r1, r1, r1, lsr #16",
            "strh r1, [r0, r9]",
        )
    };
}

#[inline(never)]
#[cfg_attr(ram_loops, unsafe(link_section = ".data.smalti.lit_texture"))]
pub fn lit_texture(image: Image<'_>, mut job: Job<'_, WithLight<Uv>>) {
    let runs = job.runs.as_ptr_range();
    // SAFETY: only runs inside the buffers are drawn, and every texel is inside the image.
    unsafe {
        kernel!(
            [
                // The stack holds the end of the run, the depths, the end of the runs, and the
                // number of depths. The steps stay in the run, which lr points just past.
                "push {{r0-r3}}", "mov lr, r0", "mov r9, r4", "mov r6, r5",
                "movw r7, #{half} & 0xffff", "movt r7, #{half} >> 16",
                "b 4f",
                // r0 start, r1 end, r2 depth, r3 u, r4 v, r5 light.
                "2:",
                "ldmia lr, {{r0-r5}}", "add lr, #40",
                "cmp r12, r1", "blo 4f", "cmp r1, r0", "bls 4f",
                "ldr r12, [sp, #4]",
                "add r12, r12, r1, lsl #1", "str r12, [sp]",
                "subs r1, r1, r0",
                "sub r0, r12, r1, lsl #1",
                "lsls r3, r3, #12", "lsls r4, r4, #12", "add r5, r5, #0x40000",
                "and r12, r1, #3",
                "ldr r1, [lr, #-4]", "cmp r1, #0", "beq 7f",
                unrolled!(
                    "r12",
                    step: lines!(
                        "ldrd r1, r12, [lr, #-16]", "add r2, r1", "add r3, r3, r12, lsl #12",
                        "ldrd r1, r12, [lr, #-8]", "add r4, r4, r1, lsl #12", "add r5, r12",
                    ),
                    draw: lit_pixel!("lsr r12, r5, #19", "r12"),
                    again: lines!("ldr r1, [sp]", "cmp r0, r1", "bne 3b"),
                ),
                "4:",
                "ldrd r1, r12, [sp, #8]", "cmp lr, r1", "bne 2b",
                "b 8f",
                // The light does not step, as on any flat face.
                "7:",
                "lsrs r5, r5, #19",
                unrolled!(
                    "r12",
                    step: lines!(
                        "ldrd r1, r12, [lr, #-16]", "add r2, r1", "add r3, r3, r12, lsl #12",
                        "ldr r1, [lr, #-8]", "add r4, r4, r1, lsl #12",
                    ),
                    draw: lit_pixel!("", "r5"),
                    again: lines!("ldr r1, [sp]", "cmp r0, r1", "bne 3b"),
                ),
                "ldrd r1, r12, [sp, #8]", "cmp lr, r1", "bne 2b",
                "8:",
                "add sp, #16",
            ],
            half = const SPREAD_HALF,
            inout("r0") runs.start => _, inout("r1") job.depths.as_mut_ptr() => _,
            inout("r2") runs.end => _, inout("r3") job.depths.len() => _,
            inout("r4") job.way_to_colors() => _, inout("r5") SPREAD => _,
            in("r8") image.width(), in("r10") image.height(), in("r11") image.texels(),
        );
    }
}
