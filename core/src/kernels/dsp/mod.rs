//! The opaque pixel loops for the Cortex-M DSP extension. They use all fourteen registers, and load
//! a run with one instruction.

/// A kernel's assembly, a line to a string. The registers that `asm!` cannot name are its to use.
macro_rules! kernel {
    ([$($line:expr),+ $(,)?], $($operand:tt)+) => {
        core::arch::asm!(
            #[cfg(all(optional_dsp, not(helium)))]
            ".cpu cortex-m33",
            "push {{r6, r7, r9}}", $($line,)+ "pop {{r6, r7, r9}}",
            out("r12") _, out("lr") _, $($operand)+
        )
    };
}

/// Tests the depth in `r2` at `r0`, and moves `r0` on. Stores it, or branches to `$hidden`.
macro_rules! depth_test {
    ($level:literal, $stored:literal, $hidden:literal) => {
        lines!(
            concat!("ldrh ", $stored, ", [r0], #2"),
            concat!("ubfx ", $level, ", r2, #14, #16"),
            concat!("cmp ", $level, ", ", $stored),
            concat!("bls ", $hidden),
            concat!("strh ", $level, ", [r0, #-2]"),
        )
    };
}

mod bilinear;
#[cfg(not(helium))]
mod color;
mod nearest;
#[cfg(sample_kernels)]
pub mod samples;

pub use bilinear::lit_bilinear;
#[cfg(not(helium))]
pub use color::lit_color;
pub use nearest::{lit_texture, texture};

use super::Job;

impl<V> Job<'_, V> {
    /// From just past a pixel's depth to its colour, in bytes.
    #[inline(always)]
    fn way_to_colors(&mut self) -> usize {
        let (colors, depths) = (self.colors.as_mut_ptr(), self.depths.as_mut_ptr());
        (colors as usize).wrapping_sub(depths as usize + 2)
    }
}
