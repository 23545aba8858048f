//! Bilinear texels under a light.

use crate::kernels::{Job, WithLight};
use crate::simd::{SPREAD, SPREAD_HALF};
use crate::texture::{Image, Uv};

/// What the loop has no registers for. It is copied to the top of the stack.
#[repr(C)]
struct Constants {
    /// The last column and row that have another after them, in halves.
    inner: u32,
    /// For each axis, what turns a signed fraction's product into `Wrap::straddle`'s.
    offsets: [i32; 2],
    /// Width and height, in halves.
    size: u32,
    /// The bytes to the next column and row, in halves.
    strides: u32,
    /// The first two rows.
    rows: [usize; 2],
    rounding: u32,
}

#[inline(never)]
#[cfg_attr(ram_loops, unsafe(link_section = ".data.smalti.lit_bilinear"))]
pub fn lit_bilinear(image: Image<'_>, mut job: Job<'_, WithLight<Uv>>) {
    let (width, height, texels) = (image.width(), image.height(), image.texels() as usize);
    // Along a side of one every sample wraps and its weights do not matter, so it is put outside.
    let offset = |side: u32| match side {
        1 => -2 << 16,
        _ => (side << 15) as i32 - 0x7c00,
    };
    let constants = Constants {
        inner: width.saturating_sub(2) | height.saturating_sub(2) << 16,
        offsets: [offset(width), offset(height)],
        size: width | height << 16,
        strides: 2 | width << 17,
        rows: [texels, texels + 2 * width as usize],
        rounding: SPREAD_HALF,
    };
    let runs = job.runs.as_ptr_range();
    // SAFETY: only runs inside the buffers are drawn. Texels are read in pairs only from a column
    // and a row that have another after them, and otherwise one by one, wrapped.
    unsafe {
        kernel!(
            [
                // From 32, after the constants: the way to the colours, the next run, the end of
                // the runs, the depths and their number.
                "push {{r0-r4}}",
                "ldmia r5, {{r0-r7}}", "push {{r0-r7}}",
                "b 4f",
                // r0 start, r1 end, r2 depth, r3 u, r4 v, r5 light.
                "2:",
                "ldmia lr, {{r0-r5}}", "add lr, #40", "str lr, [sp, #36]",
                "ldrd r6, r7, [sp, #44]",
                "cmp r7, r1", "blo 4f", "subs r1, r1, r0", "bls 4f",
                "add r0, r6, r0, lsl #1",
                // The fractions fill their words, less a half.
                "mov r6, #0x80000000", "add r3, r6, r3, lsl #12", "add r4, r6, r4, lsl #12",
                "add r5, r5, #0x40000",
                "b 6f",
                "5:",
                "ldr lr, [sp, #36]", "subs r1, #1", "beq 4f",
                "3:",
                "ldmdb lr, {{r6-r9}}",
                "add r2, r6", "add r3, r3, r7, lsl #12", "add r4, r4, r8, lsl #12", "add r5, r9",
                "6:",
                depth_test!("r6", "r7", "5b"),
                // `Wrap::straddle` into r7 and r8, and their whole parts into the halves of r9.
                "ldmia sp, {{r6-r10, r12, lr}}",
                "smlawb r7, r3, r9, r7", "smlawt r8, r4, r9, r8",
                "pkhtb r9, r8, r7, asr #16",
                "uqsub16 r6, r9, r6", "cbz r6, 7f",
                // `Wrap::neighbours` into the halves of r9 and lr.
                "ldr r6, [sp, #12]", "sub r6, r6, #0x00010001",
                "uqsub16 lr, r9, r6", "sub r9, r9, lr",
                "add lr, r9, #0x00010001", "usub16 r6, r6, lr", "mov r6, #0", "sel lr, lr, r6",
                "smlatt r6, r9, r10, r12", "smlatt r10, lr, r10, r12",
                "uxth r9, r9", "uxth lr, lr",
                "ldrh r12, [r6, r9, lsl #1]", "ldrh r6, [r6, lr, lsl #1]", "orr r12, r12, r6, lsl #16",
                "ldrh r9, [r10, r9, lsl #1]", "ldrh lr, [r10, lr, lsl #1]", "orr lr, r9, lr, lsl #16",
                "b 8f",
                "7:",
                "smuad r9, r9, r10", "ldr r12, [r12, r9]", "ldr lr, [lr, r9]",
                // r12 has the upper two texels and lr the lower two. `color::weights` and
                // `swar::mix_565`, summed in r9; the rounding's low bits also round the weight.
                "8:",
                "ldr r10, [sp, #28]",
                "ubfx r7, r7, #11, #5", "ubfx r8, r8, #11, #5",
                "mla r6, r7, r8, r10", "ubfx r6, r6, #5, #5",
                "pkhtb r9, lr, lr, asr #16", "and r9, r9, r11", "mla r9, r9, r6, r10",
                "sub r8, r8, r6",
                "pkhbt lr, lr, lr, lsl #16", "and lr, lr, r11", "mla r9, lr, r8, r9",
                "subs r6, r7, r6",
                "pkhtb lr, r12, r12, asr #16", "and lr, lr, r11", "mla r9, lr, r6, r9",
                "add r7, r8", "rsb r7, r7, #32",
                "pkhbt lr, r12, r12, lsl #16", "and lr, lr, r11", "mla r9, lr, r7, r9",
                "and r9, r11, r9, lsr #5",
                // `swar::dim_565`.
                "lsrs r6, r5, #19", "mla r9, r9, r6, r10", "and r9, r11, r9, lsr #5",
                "ldrd r6, lr, [sp, #32]",
                "orr r9, r9, r9, lsr #16", "strh r9, [r0, r6]",
                "subs r1, #1", "bne 3b",
                "4:",
                "ldrd lr, r12, [sp, #36]", "cmp lr, r12", "bne 2b",
                "add sp, #52",
            ],
            inout("r0") job.way_to_colors() => _,
            inout("r1") runs.start => _, inout("r2") runs.end => _,
            inout("r3") job.depths.as_mut_ptr() => _, inout("r4") job.depths.len() => _,
            inout("r5") &raw const constants => _, out("r8") _, out("r10") _, in("r11") SPREAD,
        );
    }
}
