//! The nearest texel, with and without light.

use super::REACH;
use crate::kernels::{Job, WithLight, dsp};
use crate::texture::{Image, Uv};

/// Tests the depth, and gathers into `q0` the texels of the pixels that pass. `r10` and `q4` hold the
/// width, `q5` the height and `r11` the texels.
macro_rules! fetch {
    ($depth_step:literal, $u_step:literal, $v_step:literal) => {
        lines!(
            scaled!("q1", "q2", "r3", $u_step, "q4"),
            scaled!("q2", "q3", "r4", $v_step, "q5"),
            "vmla.i16 q1, q2, r10",
            levels!($depth_step),
            depth_test!("r0"),
            "vldrht.u16 q0, [r11, q1, uxtw #1]",
        )
    };
}

/// The same for four pixels.
macro_rules! short_fetch {
    ($depth_step:literal, $u_step:literal, $v_step:literal) => {
        lines!(
            short_ramp!("q1", "r3", $u_step),
            "vmulh.u32 q1, q1, q4",
            short_ramp!("q2", "r4", $v_step),
            "vmulh.u32 q2, q2, q5",
            "vmla.i32 q1, q2, r10",
            short_ramp!("q0", "r2", $depth_step),
            short_depth_test!("r0"),
            "vldrht.u32 q0, [r11, q1, uxtw #1]",
        )
    };
}

/// Dims the texels in `q0` by the light in `q2`, which is out of 32. `q6` masks green.
///
/// Each channel times the light is in units of 2^11, so that the upper half of the product is out of
/// 32. Blue is too small to change red's.
macro_rules! dim {
    () => {
        lines!(
            "vbic q1, q0, q6",
            "vrmulh.u16 q1, q1, q2",
            "vand q3, q0, q6",
            "vshl.i16 q0, q0, #11",
            "vrmulh.u16 q0, q0, q2",
            "vshl.i16 q2, q2, #6",
            "vrmulh.u16 q3, q3, q2",
            "vsli.16 q3, q1, #6",
            "vsli.16 q0, q3, #5",
        )
    };
}

#[inline(never)]
#[cfg_attr(ram_loops, unsafe(link_section = ".data.smalti.texture"))]
pub fn texture(image: Image<'_>, job: Job<'_, Uv>) {
    if (image.width() * image.height()) as usize > REACH {
        return dsp::texture(image, job);
    }
    let runs = job.runs.as_ptr_range();
    // SAFETY: only runs inside the buffers are drawn, and every texel is inside the image.
    unsafe {
        kernel!(
            [
                "push {{r0, r1}}", "mov lr, r2", "mov r9, r3", "vdup.32 q4, r10", "vdup.32 q5, r4",
                // r2 depth, r3 u, r4 v, r5 to r7 their steps.
                each_run!(
                    run: "r0-r7",
                    start: lines!(
                        "add r1, r9, r0, lsl #1", "add r0, r8, r0, lsl #1",
                        "lsls r3, #12", "lsls r4, #12", "lsls r6, #12", "lsls r7, #12",
                    ),
                    draw: lines!(fetch!("r5", "r6", "r7"), "vpst", "vstrht.16 q0, [r1], #16"),
                    step: lines!(
                        "add r2, r2, r5, lsl #3", "add r3, r3, r6, lsl #3", "add r4, r4, r7, lsl #3",
                    ),
                    finish: lines!(short_fetch!("r5", "r6", "r7"), "vpst", "vstrht.32 q0, [r1]"),
                ),
                "add sp, #8",
            ],
            inout("r0") runs.end => _, inout("r1") job.depths.len() => _,
            inout("r2") runs.start => _, inout("r3") job.colors.as_mut_ptr() => _,
            inout("r4") image.height() => _, out("r5") _, in("r8") job.depths.as_mut_ptr(),
            in("r10") image.width(), in("r11") image.texels(), out("r12") _,
        );
    }
}

#[inline(never)]
#[cfg_attr(ram_loops, unsafe(link_section = ".data.smalti.lit_texture"))]
pub fn lit_texture(image: Image<'_>, job: Job<'_, WithLight<Uv>>) {
    if (image.width() * image.height()) as usize > REACH {
        return dsp::lit_texture(image, job);
    }
    let runs = job.runs.as_ptr_range();
    let (colors, depths) = (job.colors.as_mut_ptr(), job.depths.as_mut_ptr());
    // SAFETY: only runs inside the buffers are drawn, and every texel is inside the image.
    unsafe {
        kernel!(
            [
                "push {{r0-r3}}", "mov lr, r4",
                "vdup.32 q4, r10", "vdup.32 q5, r5", "vdup.16 q6, r8",
                // r2 depth, r3 u, r4 v, r5 light, r6 to r9 their steps.
                each_run!(
                    run: "r0-r9",
                    start: lines!(
                        "ldr r1, [sp, #8]", "add r0, r1, r0, lsl #1", "ldr r1, [sp, #12]", "add r1, r0",
                        "lsls r3, #12", "lsls r4, #12", "lsls r7, #12", "lsl r8, r8, #12",
                    ),
                    draw: lines!(
                        fetch!("r6", "r7", "r8"),
                        ramp!("q1", "q2", "r5", "r9"), "vsri.32 q2, q1, #16", "vrshr.s16 q2, q2, #3",
                        dim!(),
                        "vpst", "vstrht.16 q0, [r1], #16",
                    ),
                    step: lines!(
                        "add r2, r2, r6, lsl #3", "add r3, r3, r7, lsl #3",
                        "add r4, r4, r8, lsl #3", "add r5, r5, r9, lsl #3",
                    ),
                    finish: lines!(
                        short_fetch!("r6", "r7", "r8"),
                        short_ramp!("q2", "r5", "r9"), "vrshr.s32 q2, q2, #19",
                        dim!(),
                        "vpst", "vstrht.32 q0, [r1]",
                    ),
                ),
                "add sp, #16",
            ],
            inout("r0") runs.end => _, inout("r1") job.depths.len() => _, inout("r2") depths => _,
            inout("r3") (colors as usize).wrapping_sub(depths as usize) => _,
            inout("r4") runs.start => _, inout("r5") image.height() => _, inout("r8") 0x07e0 => _,
            in("r10") image.width(), in("r11") image.texels(), out("r12") _,
        );
    }
}
