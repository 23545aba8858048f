//! The opaque pixel loops for Cortex-M0+, where most instructions reach only eight registers and the
//! compiler's loops spill. Steps and constants wait in the upper registers, which can still be added.

/// A kernel's assembly, a line to a string, with every register to use.
///
/// The stack's top holds the [`Bounds`], then `$constants` from 20, and then `$spare` more words.
macro_rules! kernel {
    ($job:ident, constants: $constants:expr, spare: $spare:literal, [$($line:expr),+ $(,)?]) => {{
        let frame = super::Frame(super::Bounds::of(&mut $job), $constants);
        core::arch::asm!(
            "mov r2, r9", "push {{r2, r6, r7}}",
            "sub sp, #4 * ({words} + {spare})", "mov r1, sp",
            ".rept {words} / 4", "ldmia r0!, {{r2-r5}}", "stmia r1!, {{r2-r5}}", ".endr",
            ".rept {words} % 4", "ldmia r0!, {{r2}}", "stmia r1!, {{r2}}", ".endr",
            $($line,)+
            "add sp, #4 * ({words} + {spare})",
            "pop {{r2, r6, r7}}", "mov r9, r2",
            words = const 5 + CONSTANTS, spare = const $spare,
            inout("r0") &raw const frame as *const super::Frame<CONSTANTS> => _,
            out("r1") _, out("r2") _, out("r3") _, out("r4") _, out("r5") _,
            out("r8") _, out("r10") _, out("r11") _, out("r12") _, out("lr") _,
        )
    }};
}

/// Tests the level in the upper half of `$depth` at `$at`. Stores it, or branches to `5f`.
macro_rules! depth_test {
    ($at:literal, $depth:literal, $level:literal, $stored:literal) => {
        lines!(
            concat!("lsrs ", $level, ", ", $depth, ", #16"),
            concat!("ldrh ", $stored, ", [", $at, "]"),
            concat!("cmp ", $level, ", ", $stored),
            "bls 5f",
            concat!("strh ", $level, ", [", $at, "]"),
        )
    };
}

/// From a run's start in `r0` and end in `r1`, to the address of its first depth in `r0` and of the
/// one after its last in `$end`. Branches to `4b` unless it is inside the tile.
macro_rules! locate {
    ($end:literal, $spare:literal) => {
        lines!(
            concat!("ldr ", $spare, ", [sp, #8]"),
            concat!("cmp r1, ", $spare),
            "bhi 4b",
            "cmp r0, r1",
            "bhs 4b",
            concat!("ldr ", $spare, ", [sp, #12]"),
            "lsls r0, r0, #1",
            concat!("adds r0, r0, ", $spare),
            "lsls r1, r1, #1",
            concat!("adds r1, r1, ", $spare),
            concat!("mov ", $end, ", r1"),
        )
    };
}

mod bilinear;
mod color;
mod nearest;

pub use bilinear::lit_bilinear;
pub use color::lit_color;
pub use nearest::{lit_texture, texture};

use super::Job;
use crate::texture::Image;

#[repr(C)]
struct Frame<const N: usize>(Bounds, [u32; N]);

#[repr(C)]
struct Bounds {
    next_run: usize,
    end_of_runs: usize,
    pixels: usize,
    depths: usize,
    /// From a pixel's depth to its colour, in bytes.
    way_to_colors: usize,
}

impl Bounds {
    #[inline(always)]
    fn of<V>(job: &mut Job<'_, V>) -> Self {
        let (runs, depths) = (job.runs.as_ptr_range(), job.depths.as_mut_ptr() as usize);
        Self {
            next_run: runs.start as usize,
            end_of_runs: runs.end as usize,
            pixels: job.depths.len(),
            depths,
            way_to_colors: (job.colors.as_mut_ptr() as usize).wrapping_sub(depths),
        }
    }
}

/// Whether masks can wrap its coordinates, as these loops need.
#[inline(always)]
fn has_power_of_two_sides(image: Image<'_>) -> bool {
    let (width, height) = (image.width(), image.height());
    width & (width - 1) | height & (height - 1) == 0
}
