//! The pixel loops for the Cortex-M DSP extension. They use all fourteen registers, and load a run
//! with one instruction. Against the compiler's, they take a sixth to a quarter less for a pixel,
//! and half as much for a run.
#![expect(unsafe_code, reason = "assembly")]

use embedded_graphics_core::geometry::Size;

use super::{Image, Job, WithLight};
use crate::color::Rgba;
use crate::raster::runs::Run;
use crate::texture::Uv;

/// Loops over a job's runs and their pixels.
///
/// `load` takes the next run from `lr` into `r0` (start), `r1` (end), `r2` (depth) and on; `draw`
/// stores the colour of a pixel that has passed the depth test, and `step` moves on. Both may use `r12`
/// and `lr`. The two `words` start in `r10` and `r11`, and the rest lies on the stack:
///
/// | 0 | 4 | 8 | 12 | 16 | 20 | 24 |
/// |---|---|---|---|---|---|---|
/// | next run | end of runs | depths | pixels | colours - depths - 2 | `extra[0]` | `extra[1]` |
macro_rules! pixel_loop {
    (
        $job:ident, words: $words:expr, extra: $extra:expr,
        before: [$($before:literal),*], load: [$($load:literal),+],
        draw: [$($draw:literal),+], step: [$($step:literal),+] $(,)?
    ) => {{
        let (runs, pixels) = ($job.runs.as_ptr_range(), $job.colors.len().min($job.depths.len()));
        let (colors, depths) = ($job.colors.as_mut_ptr() as usize, $job.depths.as_mut_ptr() as usize);
        let (words, extra): ([usize; 2], [usize; 2]) = ($words, $extra);
        // SAFETY: a run that is empty or ends past the buffers is passed over, and each kernel keeps
        // inside what else it reads. The registers that `asm!` cannot name are restored.
        unsafe {
            macro_rules! with_cpu {
                ($cpu:literal) => {
                    core::arch::asm!(
                        $cpu,
                        "push {{r6, r7, r9}}",
                        "push {{r0, r1, r2, r3, r4, r5, r8}}",
                        $($before,)*
                        "b 4f",
                        "2:",
                        $($load,)+
                        "str lr, [sp]",
                        "ldrd r12, lr, [sp, #8]",
                        "cmp lr, r1", "it hs", "cmphs r1, r0", "bls 4f",
                        "add r0, r12, r0, lsl #1",
                        "add r1, r12, r1, lsl #1",
                        "3:",
                        "ldrh r12, [r0], #2",
                        "cmp r12, r2, lsr #14",
                        "bhs 5f",
                        $($draw,)+
                        "lsr r12, r2, #14",
                        "strh r12, [r0, #-2]",
                        "5:",
                        $($step,)+
                        "cmp r0, r1",
                        "bne 3b",
                        "4:",
                        "ldrd lr, r12, [sp]",
                        "cmp lr, r12",
                        "bne 2b",
                        "add sp, #28",
                        "pop {{r6, r7, r9}}",
                        inout("r0") runs.start => _, inout("r1") runs.end => _,
                        inout("r2") depths => _, inout("r3") pixels => _,
                        inout("r4") colors.wrapping_sub(depths).wrapping_sub(2) => _,
                        inout("r5") extra[0] => _, inout("r8") extra[1] => _,
                        inout("r10") words[0] => _, inout("r11") words[1] => _,
                        out("r12") _, out("lr") _,
                    )
                };
            }
            #[cfg(optional_dsp)]
            with_cpu!(".cpu cortex-m33");
            #[cfg(not(optional_dsp))]
            with_cpu!("");
        }
    }};
}

const _: () = assert!(crate::simd::DEPTH_FRACTION == 14);
const _: () = assert!(size_of::<Run<WithLight<()>>>() == 4 * 6);
const _: () = assert!(size_of::<Run<Uv>>() == 4 * 8);
const _: () = assert!(size_of::<Run<WithLight<Uv>>>() == 4 * 10);

#[inline(never)]
pub fn lit_color(Rgba { r, g, b, .. }: Rgba, job: Job<'_, WithLight<()>>) {
    pixel_loop!(
        job, words: [usize::from(r) | usize::from(b) << 16, g.into()], extra: [0, 0],
        // r8 rounds, and r9 is the way to the colours.
        before: ["mov r8, #0x00800080", "mov r9, r4"],
        // r3 light, r4 and r5 the steps.
        load: ["ldmia lr!, {{r0-r5}}", "add r3, r3, #0x8000"],
        draw: [
            "lsr lr, r3, #16",
            "mla r6, r10, lr, r8",
            "mla r7, r11, lr, r8",
            "and r12, r6, #0xf800",
            "orr r12, r12, r6, lsr #27",
            "ubfx r7, r7, #10, #6",
            "orr r12, r12, r7, lsl #5",
            "strh r12, [r0, r9]"
        ],
        step: ["add r2, r4", "add r3, r5"],
    );
}

/// Both sides in a word, and where the texels are.
fn words((texels, Size { width, height }): Image<'_>) -> [usize; 2] {
    assert!(width | height < 1 << 15 && (1..=texels.len()).contains(&((width * height) as usize)));
    [(width | height << 16) as usize, texels.as_ptr() as usize]
}

#[inline(never)]
pub fn texture(image: Image<'_>, job: Job<'_, Uv>) {
    pixel_loop!(
        job, words: words(image), extra: [0, 0],
        before: ["mov r9, r4"],
        // r3 u, r4 v, r5 to r7 the steps.
        load: ["ldmia lr!, {{r0-r7}}"],
        draw: [
            "ubfx r12, r3, #4, #16",
            "ubfx lr, r4, #4, #16",
            "smulwb r12, r12, r10",
            "smulwt lr, lr, r10",
            "smlabb r12, lr, r10, r12",
            "ldrh r12, [r11, r12, lsl #1]",
            "strh r12, [r0, r9]"
        ],
        step: ["add r2, r5", "add r3, r6", "add r4, r7"],
    );
}

#[inline(never)]
pub fn lit_texture(image: Image<'_>, job: Job<'_, WithLight<Uv>>) {
    let [size, texels] = words(image);
    // The mask and the rounding of `swar::dim_565`.
    pixel_loop!(
        job, words: [size, 0x07e0_f81f], extra: [texels, 0x0200_8010],
        before: [],
        // r3 u, r4 v, r5 light, r6 to r9 the steps.
        load: ["ldmia lr!, {{r0-r9}}", "add r5, r5, #0x40000"],
        draw: [
            "ubfx r12, r3, #4, #16",
            "ubfx lr, r4, #4, #16",
            "smulwb r12, r12, r10",
            "smulwt lr, lr, r10",
            "smlabb r12, lr, r10, r12",
            "ldr lr, [sp, #20]",
            "ldrh r12, [lr, r12, lsl #1]",
            "lsr lr, r5, #19",
            "orr r12, r12, r12, lsl #16",
            "and r12, r12, r11",
            "mul r12, r12, lr",
            "ldr lr, [sp, #24]",
            "add r12, lr",
            "and r12, r11, r12, lsr #5",
            "ldr lr, [sp, #16]",
            "orr r12, r12, r12, lsr #16",
            "strh r12, [r0, lr]"
        ],
        step: ["add r2, r6", "add r3, r7", "add r4, r8", "add r5, r9"],
    );
}

#[inline(never)]
pub fn lit_bilinear(image: Image<'_>, job: Job<'_, WithLight<Uv>>) {
    let [size, texels] = words(image);
    let (width, height) = (size & 0xffff, size >> 16);
    // What r10 points at. The last two words take the four texels of a sample that wraps.
    let mut table = [
        width,
        height,
        width - 1,
        height - 1,
        texels,
        0x0200_8010,
        0,
        0,
    ];
    pixel_loop!(
        job, words: [table.as_mut_ptr() as usize, 0x07e0_f81f], extra: [0, 0],
        before: [],
        // r3 u, r4 v, r5 light. The steps are loaded again after each pixel, which frees r6 to r9.
        load: ["ldmia lr!, {{r0-r9}}", "add r5, r5, #0x40000"],
        draw: [
            // `Wrap::straddle` into r6 and r7.
            "ldmia r10, {{r8, r9, r12, lr}}",
            "ubfx r6, r3, #4, #16", "mul r6, r6, r8", "sub r6, r6, #0x7c00",
            "ubfx r7, r4, #4, #16", "mul r7, r7, r9", "sub r7, r7, #0x7c00",
            "cmp r12, r6, lsr #16", "it hi", "cmphi lr, r7, lsr #16", "bhi 6f",
            // `Wrap::neighbours`: columns r12 and r6, rows lr and r7.
            "push {{r6, r7}}",
            "lsr r6, r6, #16", "cmp r6, r12", "itte lo", "movlo r12, r6", "addlo r6, #1", "movhs r6, #0",
            "lsr r7, r7, #16", "cmp r7, lr", "itte lo", "movlo lr, r7", "addlo r7, #1", "movhs r7, #0",
            "ldr r9, [r10, #16]",
            "mul lr, lr, r8", "add lr, r9, lr, lsl #1",
            "mul r7, r7, r8", "add r7, r9, r7, lsl #1",
            "ldrh r8, [lr, r12, lsl #1]", "strh r8, [r10, #24]",
            "ldrh r8, [lr, r6, lsl #1]", "strh r8, [r10, #26]",
            "ldrh r8, [r7, r12, lsl #1]", "strh r8, [r10, #28]",
            "ldrh r8, [r7, r6, lsl #1]", "strh r8, [r10, #30]",
            "add r12, r10, #24", "add lr, r10, #28",
            "pop {{r6, r7}}",
            "b 7f",
            // r12 points at the upper two texels, and lr at the lower two.
            "6:",
            "lsr r12, r7, #16", "mul r12, r12, r8", "add r12, r12, r6, lsr #16",
            "ldr lr, [r10, #16]", "add r12, lr, r12, lsl #1", "add lr, r12, r8, lsl #1",
            "7:",
            // `color::weights` and `swar::mix_565`, summed in r9.
            "ubfx r6, r6, #11, #5", "ubfx r7, r7, #11, #5",
            "mul r8, r6, r7", "add r8, #16", "lsr r8, r8, #5",
            "ldrh r9, [lr, #2]", "orr r9, r9, r9, lsl #16", "and r9, r9, r11", "mul r9, r9, r8",
            "sub r7, r7, r8",
            "ldrh lr, [lr]", "orr lr, lr, lr, lsl #16", "and lr, lr, r11", "mla r9, lr, r7, r9",
            "sub r8, r6, r8",
            "ldrh lr, [r12, #2]", "orr lr, lr, lr, lsl #16", "and lr, lr, r11", "mla r9, lr, r8, r9",
            "add r6, r7", "rsb r6, r6, #32",
            "ldrh lr, [r12]", "orr lr, lr, lr, lsl #16", "and lr, lr, r11", "mla r9, lr, r6, r9",
            "ldr r8, [r10, #20]", "add r9, r8", "and r9, r11, r9, lsr #5",
            // `swar::dim_565`.
            "lsr lr, r5, #19", "mla r9, r9, lr, r8", "and r9, r11, r9, lsr #5",
            "ldr lr, [sp, #16]", "orr r9, r9, r9, lsr #16", "strh r9, [r0, lr]"
        ],
        step: ["ldr lr, [sp]", "ldmdb lr, {{r6-r9}}", "add r2, r6", "add r3, r7", "add r4, r8", "add r5, r9"],
    );
}
