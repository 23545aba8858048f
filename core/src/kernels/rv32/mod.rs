//! The opaque pixel loops for RV32IM.

mod any_size;

use super::{Job, WithLight};
use crate::color::Rgba;
use crate::raster::runs::Run;
use crate::simd::naked_rv32::body;
use crate::simd::{SPREAD, SPREAD_HALF, leading_zeros};
use crate::texture::{Image, Uv};

#[inline(never)]
#[cfg_attr(ram_loops, unsafe(link_section = ".data.smalti.lit_color"))]
pub fn lit_color(Rgba { r, g, b, .. }: Rgba, job: Job<'_, WithLight<()>>) {
    let (runs, depths) = (job.runs.as_ptr_range(), job.depths.as_mut_ptr());
    // SAFETY: only runs inside the buffers are drawn.
    unsafe {
        core::arch::asm!(
            include_str!("color.s"),
            run = inout(reg) runs.start => _,
            end = in(reg) runs.end,
            depths = in(reg) depths,
            pixels = in(reg) job.depths.len(),
            to_colors = in(reg) (job.colors.as_mut_ptr() as usize).wrapping_sub(depths as usize),
            blue_red = in(reg) u32::from(b) | u32::from(r) << 16,
            green = in(reg) u32::from(g),
            rounding = in(reg) 1 << 15,
            halves = in(reg) 0x0080_0080,
            fives = in(reg) 0xf800_f800u32,
            // The upper half of a product with this is two shifts and their sum.
            gather = in(reg) 1 << 21 | 1 << 16,
            one = in(reg) 1,
            at = out(reg) _, left = out(reg) _, a = out(reg) _, b = out(reg) _,
            depth = out(reg) _, depth_step = out(reg) _, light = out(reg) _, light_step = out(reg) _,
            options(nostack),
        );
    }
}

/// Each is a loop in assembly for images whose sides are powers of two, and `any_size`'s for others.
macro_rules! textured {
    ($($name:ident($varyings:ty), $file:literal, LIGHT = $light:literal;)+) => {$(
        #[inline(always)]
        pub fn $name(image: Image<'_>, job: Job<'_, $varyings>) {
            #[unsafe(naked)]
            #[cfg_attr(ram_loops, unsafe(link_section = concat!(".data.smalti.masked_", stringify!($name))))]
            unsafe extern "C" fn masked(
                runs: *const Run<$varyings>,
                end: *const Run<$varyings>,
                depths: *mut u16,
                colors: *mut u16,
                pixels: usize,
                texels: *const u16,
                column_bits: u32,
                row_bits: u32,
            ) {
                body!(
                    [
                        include_str!("image.s"),
                        include_str!($file),
                        ".irp name, constants, ramps, locate, spread, dim, step\n.purgem \\name\n.endr",
                    ],
                    LIGHT = $light,
                    SPREAD = SPREAD,
                    SPREAD_HALF = SPREAD_HALF,
                )
            }
            let (width, height, runs) = (image.width(), image.height(), job.runs.as_ptr_range());
            if width & (width - 1) | height & (height - 1) != 0 {
                return any_size::$name(image, job);
            }
            // SAFETY: only runs inside the buffers are drawn. Masks keep each texel inside the image,
            // and its neighbours are read without them only if it is in neither last column nor row.
            unsafe {
                masked(
                    runs.start,
                    runs.end,
                    job.depths.as_mut_ptr(),
                    job.colors.as_mut_ptr(),
                    job.depths.len(),
                    image.texels(),
                    31 - leading_zeros(width),
                    31 - leading_zeros(height),
                );
            }
        }
    )+};
}

textured! {
    texture(Uv), "nearest.s", LIGHT = 0;
    lit_texture(WithLight<Uv>), "nearest.s", LIGHT = 1;
    lit_bilinear(WithLight<Uv>), "bilinear.s", LIGHT = 1;
}
