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

#[inline(always)]
fn constants(image: Image<'_>) -> [u32; 5] {
    let (width, texels) = (image.width(), image.width() * image.height());
    [
        // From 20 on the stack: the masks of a column and of a row.
        2 * (width - 1),
        2 * (texels - width),
        // From 28: the factors of `u` and `v`.
        width,
        texels >> 6,
        image.texels() as u32,
    ]
}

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

/// Takes the next run's ends: `r0` is the address of its first depth, `r2` that of the one after its
/// last, and `r1` the rest of the run. Branches to `7b` if there is none, and to `2b` unless it is
/// inside the tile.
macro_rules! next_run {
    () => {
        "mov r7, sp\n ldm r7, {{r1, r5-r7}}\n cmp r1, r5\n beq 7b
         ldm r1!, {{r0, r2}}\n cmp r2, r6\n bhi 2b\n cmp r0, r2\n bhs 2b
         lsls r0, #1\n adds r0, r7\n lsls r2, #1\n adds r2, r7"
    };
}

/// Multiplies up depth, `u` and `v` in `r2` to `r4`, and their steps from `r5` to `r7` into `r8` to `r10`.
macro_rules! scale {
    () => {
        "lsls r2, #2\n lsls r5, #2\n mov r8, r5
         ldr r5, [sp, #28]\n muls r3, r5\n muls r6, r5\n mov r9, r6
         ldr r5, [sp, #32]\n muls r4, r5\n muls r7, r5\n mov r10, r7"
    };
}

/// It keeps the flags.
macro_rules! step {
    () => {
        "add r2, r8\n add r3, r9\n add r4, r10"
    };
}

/// The texel, from those at `r12` to `r1`. `$column` masks `r1`, and `r7` is the mask of a row. It
/// uses `r5`.
macro_rules! fetch {
    ($($column:literal),+) => {
        lines!(
            "lsrs r1, r3, #19", $($column,)+
            "lsrs r5, r4, #13", "ands r5, r7", "add r1, r12", "ldrh r1, [r1, r5]",
        )
    };
}

/// Dims the texel in `r1`, and stores it. `r6` is `SPREAD`, and `$weigh` multiplies `r1` by the light
/// and adds the rounding. It uses `r5`.
macro_rules! dim {
    ($($weigh:literal),+) => {
        lines!(
            "lsls r5, r1, #16", "orrs r1, r5", "ands r1, r6", $($weigh,)+
            "lsrs r1, #5", "ands r1, r6", "lsrs r5, r1, #16", "orrs r1, r5",
            "ldr r5, [sp, #16]", "strh r1, [r0, r5]",
        )
    };
}

/// Eight pixels a turn. A run enters its first turn part of the way through.
#[inline(never)]
#[cfg_attr(ram_loops, unsafe(link_section = ".data.smalti.unlit"))]
fn unlit(image: Image<'_>, mut job: Job<'_, Uv>) {
    const CONSTANTS: usize = 5;
    // SAFETY: only runs inside the buffers are drawn, and the masks keep texels inside the image.
    unsafe {
        kernel!(job, constants: constants(image), spare: 0, [
            "ldr r0, [sp, #36]", "mov r12, r0", "ldr r0, [sp, #20]", "mov lr, r0",
            "b 4f",
            "7:", "b 8f",
            "2:", "adds r1, #24", "str r1, [sp]",
            "4:",
            next_run!(), "mov r11, r2",
            "ldm r1!, {{r2-r7}}", "str r1, [sp]", scale!(),
            // r6 is the address of the turn's colours. A pixel and a step take 32 bytes of code.
            "mov r5, r11", "subs r5, r0, r5", "lsls r5, #28", "lsrs r5, #28", "subs r0, r5",
            "ldr r6, [sp, #16]", "adds r6, r0", "ldr r7, [sp, #24]",
            "lsls r5, #4", "add pc, r5", "nop",
            "3:",
            ".irp at, 0, 2, 4, 6, 8, 10, 12, 14",
            depth_test!("r0, #\\at", "r2", "r1", "r5"),
            fetch!("mov r5, lr", "ands r1, r5"), "strh r1, [r6, #\\at]",
            "5:",
            ".if \\at == 14", "adds r0, #16", "cmp r0, r11", "bne 6f", "b 4b", "6:", ".endif",
            step!(),
            ".endr",
            "adds r6, #16", "b 3b",
            "8:",
        ]);
    }
}

/// Where the light does not step, as on any flat face, the two pixels of a word are dimmed together.
#[inline(never)]
#[cfg_attr(ram_loops, unsafe(link_section = ".data.smalti.lit"))]
fn lit(image: Image<'_>, mut job: Job<'_, WithLight<Uv>>) {
    const CONSTANTS: usize = 9;
    let [a, b, c, d, e] = constants(image);
    // From 40: the rounding of the channels in `SPREAD`, and of the other three. The spare word, at
    // 56, is the light or its step.
    let constants = [
        a,
        b,
        c,
        d,
        e,
        SPREAD_HALF,
        SPREAD_HALF.rotate_right(21),
        SPREAD,
        SPREAD,
    ];
    // SAFETY: as in `unlit`. A word is stored only where it is aligned.
    unsafe {
        kernel!(job, constants: constants, spare: 1, [
            "ldr r0, [sp, #36]", "mov r12, r0",
            "b 41f",
            "7:", "b 8f",
            "2:", "adds r1, #32", "str r1, [sp]", "b 4f",
            // The light steps, in lr.
            "9:",
            "str r5, [sp, #56]", "subs r1, #20", "ldr r1, [r1]",
            "movs r5, #1", "lsls r5, #18", "adds r1, r5", "mov lr, r1",
            "ldr r6, [sp, #48]",
            "b 6f",
            "3:",
            step!(), "ldr r1, [sp, #56]", "add lr, r1",
            "6:",
            depth_test!("r0", "r2", "r1", "r5"), fetch!("ldr r5, [sp, #20]", "ands r1, r5"),
            dim!("mov r5, lr", "lsrs r5, #19", "muls r1, r5", "ldr r5, [sp, #40]", "adds r1, r5"),
            "5:",
            "adds r0, #2", "cmp r0, r11", "bls 3b",
            // Otherwise lr is the rounding.
            "41:",
            "ldr r0, [sp, #40]", "mov lr, r0",
            // r11 is the address of the last depth.
            "4:",
            next_run!(), "subs r2, #2", "mov r11, r2",
            "ldm r1!, {{r2-r5}}", "asrs r5, #18", "adds r5, #1", "lsrs r5, #1", "str r5, [sp, #56]",
            "ldm r1!, {{r5-r7}}", scale!(),
            "ldr r7, [sp, #24]", "ldm r1!, {{r5}}", "str r1, [sp]", "cmp r5, #0", "bne 9b",
            "ldr r6, [sp, #20]",
            "42:",
            "cmp r0, r11", "beq 43f", "ldr r5, [sp, #16]", "adds r5, r0", "lsrs r5, #2", "bcc 45f",
            // One pixel.
            "43:",
            depth_test!("r0", "r2", "r1", "r5"),
            "44:",
            fetch!("ands r1, r6"), "ldr r6, [sp, #48]",
            dim!("ldr r5, [sp, #56]", "muls r1, r5", "add r1, lr"),
            "adds r0, #2", "cmp r0, r11", "bhi 4b",
            "ldr r6, [sp, #20]", step!(), "beq 43b",
            // Two.
            "45:",
            depth_test!("r0", "r2", "r1", "r5"), "add r2, r8",
            "lsrs r1, r2, #16", "ldrh r5, [r0, #2]", "cmp r1, r5", "bls 46f", "strh r1, [r0, #2]",
            fetch!("ands r1, r6"), "add r3, r9", "add r4, r10",
            "lsrs r5, r3, #19", "ands r6, r5", "lsrs r5, r4, #13", "ands r5, r7", "add r6, r12",
            "ldrh r5, [r6, r5]", "lsls r5, #16", "orrs r1, r5",
            "add r7, sp, #48", "ldm r7, {{r5-r7}}",
            "ands r5, r1", "muls r5, r7", "add r5, lr", "lsrs r5, #5", "ands r5, r6",
            "bics r1, r6", "lsrs r1, #5", "muls r1, r7", "ldr r7, [sp, #44]", "adds r1, r7",
            "bics r1, r6", "orrs r1, r5",
            "add r7, sp, #16", "ldm r7, {{r5-r7}}", "str r1, [r0, r5]",
            step!(), "adds r0, #4", "cmp r0, r11", "blo 45b", "beq 43b",
            "47:",
            "b 4b",
            // The second is hidden. It comes back to `45` out of step, but gets no further than its test.
            "46:",
            "mov r5, r8", "subs r2, r5", "b 44b",
            // Hidden pixels.
            "5:",
            "adds r0, #2", "cmp r0, r11", "bhi 47b",
            step!(), "lsrs r1, r2, #16", "ldrh r5, [r0]", "cmp r1, r5", "bls 5b",
            "b 42b",
            "8:",
        ]);
    }
}
