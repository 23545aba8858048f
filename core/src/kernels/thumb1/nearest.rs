//! The nearest texel, with and without light.
//!
//! Each run's `u` and `v` are multiplied up, so that a fixed shift and a mask make each a byte offset.

use core::ops::RangeInclusive;

use super::has_power_of_two_sides;
use crate::kernels::{Job, WithLight};
use crate::simd::{SPREAD, SPREAD_HALF};
use crate::texture::{Image, Uv};

/// With fewer, `v` would lose fraction bits; with more, its row would not fit.
const TEXELS: RangeInclusive<u32> = 1 << 6..=1 << 18;

#[inline(always)]
fn suits(image: Image<'_>) -> bool {
    has_power_of_two_sides(image) && TEXELS.contains(&(image.width() * image.height()))
}

/// From 20 on the stack: the factors of `u` and `v`, the masks of a column and of a row, the texels,
/// and the mask and the rounding of `swar::dim_565`.
#[inline(always)]
fn constants(image: Image<'_>) -> [u32; CONSTANTS] {
    let (width, texels) = (image.width(), image.width() * image.height());
    [
        width,
        texels >> 6,
        2 * (width - 1),
        2 * (texels - width),
        image.texels() as u32,
        SPREAD,
        SPREAD_HALF,
    ]
}

const CONSTANTS: usize = 7;

#[inline(always)]
pub fn texture(image: Image<'_>, job: Job<'_, Uv>) -> bool {
    suits(image) && {
        unlit(image, job);
        true
    }
}

#[inline(always)]
pub fn lit_texture(image: Image<'_>, job: Job<'_, WithLight<Uv>>) -> bool {
    suits(image) && {
        lit(image, job);
        true
    }
}

/// Takes the steps of depth, `u` and `v` from `r7` into `r8`, `r9` and `r10`, and multiplies up both
/// them and the values in `r2`, `r3` and `r4`. It uses `r1`, `r5` and `r6`.
macro_rules! scale {
    () => {
        lines!(
            "ldmia r7!, {{r1, r5}}",
            "lsls r2, r2, #2",
            "lsls r1, r1, #2",
            "mov r8, r1",
            "ldr r6, [sp, #20]",
            "muls r3, r6",
            "muls r5, r6",
            "mov r9, r5",
            "ldr r6, [sp, #24]",
            "ldr r5, [r7]",
            "muls r4, r6",
            "muls r5, r6",
            "mov r10, r5",
        )
    };
}

#[inline(never)]
#[cfg_attr(ram_loops, unsafe(link_section = ".data.smalti.unlit"))]
fn unlit(image: Image<'_>, mut job: Job<'_, Uv>) {
    // SAFETY: only runs inside the buffers are drawn, and the masks keep texels inside the image.
    unsafe {
        kernel!(job, constants: constants(image), spare: 0, [
            "ldr r0, [sp, #36]", "mov r12, r0", "ldr r0, [sp, #16]", "mov lr, r0",
            "4:",
            "ldr r7, [sp]", "ldr r6, [sp, #4]", "cmp r7, r6", "beq 8f",
            // r0 start, r1 end, r2 depth, r3 u, r4 v.
            "ldmia r7!, {{r0-r4}}", "movs r6, #12", "adds r6, r6, r7", "str r6, [sp]",
            locate!("r11", "r6"), scale!(),
            "ldr r6, [sp, #28]", "ldr r7, [sp, #32]",
            "b 6f",
            "3:",
            "add r2, r8", "add r3, r9", "add r4, r10",
            "6:",
            depth_test!("r0", "r2", "r1", "r5"),
            "lsrs r1, r3, #19", "ands r1, r6", "lsrs r5, r4, #13", "ands r5, r7",
            "add r1, r12", "ldrh r1, [r1, r5]",
            "mov r5, lr", "strh r1, [r0, r5]",
            "5:",
            "adds r0, #2", "cmp r0, r11", "bne 3b",
            "b 4b",
            "8:",
        ]);
    }
}

/// A lit pixel, and the loop's end. `$light` puts the light in `r5`, and `$round` adds the rounding
/// to `r1`. `r6` is `SPREAD`, and `r7` the mask of a row.
macro_rules! lit_pixel {
    (light: $light:expr, round: $round:expr) => {
        lines!(
            depth_test!("r0", "r2", "r1", "r5"),
            "lsrs r1, r3, #19",
            "ldr r5, [sp, #28]",
            "ands r1, r5",
            "lsrs r5, r4, #13",
            "ands r5, r7",
            "add r1, r12",
            "ldrh r1, [r1, r5]",
            "lsls r5, r1, #16",
            "orrs r1, r5",
            "ands r1, r6",
            $light,
            "muls r1, r5",
            $round,
            "lsrs r1, r1, #5",
            "ands r1, r6",
            "lsrs r5, r1, #16",
            "orrs r1, r5",
            "ldr r5, [sp, #16]",
            "strh r1, [r0, r5]",
            "5:",
            "adds r0, #2",
            "cmp r0, r11",
            "bne 3b",
            "b 4b",
        )
    };
}

#[inline(never)]
#[cfg_attr(ram_loops, unsafe(link_section = ".data.smalti.lit"))]
fn lit(image: Image<'_>, mut job: Job<'_, WithLight<Uv>>) {
    // SAFETY: only runs inside the buffers are drawn, and the masks keep texels inside the image.
    unsafe {
        kernel!(job, constants: constants(image), spare: 1, [
            "ldr r0, [sp, #36]", "mov r12, r0",
            "4:",
            "ldr r7, [sp]", "ldr r6, [sp, #4]", "cmp r7, r6", "beq 8f",
            // r0 start, r1 end, r2 depth, r3 u, r4 v, lr light.
            "ldmia r7!, {{r0-r5}}", "movs r6, #16", "adds r6, r6, r7", "str r6, [sp]",
            "movs r6, #1", "lsls r6, r6, #18", "adds r5, r5, r6", "mov lr, r5",
            locate!("r11", "r6"), scale!(),
            "ldr r1, [r7, #4]", "ldr r6, [sp, #40]", "ldr r7, [sp, #32]",
            "cmp r1, #0", "beq 7f",
            // The spare word is the light's step.
            "str r1, [sp, #48]",
            "b 6f",
            "3:",
            "add r2, r8", "add r3, r9", "add r4, r10", "ldr r1, [sp, #48]", "add lr, r1",
            "6:",
            lit_pixel!(
                light: lines!("mov r5, lr", "lsrs r5, r5, #19"),
                round: lines!("ldr r5, [sp, #44]", "adds r1, r1, r5")
            ),
            // The light does not step, as on any flat face. The spare word takes it.
            "7:",
            "mov r1, lr", "lsrs r1, r1, #19", "str r1, [sp, #48]", "ldr r1, [sp, #44]", "mov lr, r1",
            "b 6f",
            "3:",
            "add r2, r8", "add r3, r9", "add r4, r10",
            "6:",
            lit_pixel!(light: "ldr r5, [sp, #48]", round: "add r1, lr"),
            "8:",
        ]);
    }
}
