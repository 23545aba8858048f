//! One colour under a light.

use crate::color::Rgba;
use crate::kernels::{Job, WithLight};

/// The light in the upper half of `r3` times each channel, packed into `r6`. Green's factor ends in
/// its own rounding, which is too small to change the product.
macro_rules! dim {
    () => {
        lines!(
            "smlatt r6, r3, r10, r8",
            "smlawt r7, r11, r3, r11",
            "lsrs r6, r6, #11",
            "bfi r7, r6, #0, #5",
            "smlatb r6, r3, r10, r8",
            "bfi r6, r7, #0, #11",
        )
    };
}

#[inline(never)]
#[cfg_attr(ram_loops, unsafe(link_section = ".data.smalti.lit_color"))]
pub fn lit_color(Rgba { r, g, b, .. }: Rgba, mut job: Job<'_, WithLight<()>>) {
    let runs = job.runs.as_ptr_range();
    // SAFETY: only runs inside the buffers are drawn.
    unsafe {
        kernel!(
            [
                // r9 is the way to the colours, r12 the depths and lr the next run.
                "push {{r0, r1}}", "mov r9, r2", "mov r12, r3", "mov lr, r4",
                "b 4f",
                // r0 start, r1 end, r2 depth, r3 light, r4 and r5 their steps.
                "2:",
                "ldmia lr!, {{r0-r5}}",
                // The carry is then clear, so r1 becomes the pixels after the first.
                "cmp r1, r7", "bhs 4f", "sbcs r1, r0", "blo 4f",
                "add r0, r12, r0, lsl #1",
                "add r3, r3, #0x8000",
                depth_test!("r6", "r7", "5f"), dim!(), "strh r6, [r0, r9]",
                "5:",
                "cbz r1, 4f",
                "cbz r5, 6f",
                "3:",
                "add r2, r4", "add r3, r5",
                depth_test!("r6", "r7", "5f"), dim!(), "strh r6, [r0, r9]",
                "5:",
                "subs r1, #1", "bne 3b",
                "4:",
                "ldrd r6, r7, [sp]", "cmp lr, r6", "bne 2b",
                "b 7f",
                // The light does not step, as on any flat face.
                "6:",
                dim!(),
                "3:",
                "add r2, r4",
                depth_test!("r5", "r7", "5f"), "strh r6, [r0, r9]",
                "5:",
                "subs r1, #1", "bne 3b",
                "b 4b",
                "7:",
                "add sp, #8",
            ],
            inout("r0") runs.end => _, inout("r1") job.depths.len() + 1 => _,
            inout("r2") job.way_to_colors() => _, inout("r3") job.depths.as_mut_ptr() => _,
            inout("r4") runs.start => _, out("r5") _, in("r8") 128,
            in("r10") u32::from(r) | u32::from(b) << 16, in("r11") u32::from(g) << 11 | 4,
        );
    }
}
