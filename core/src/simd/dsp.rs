//! Kernels on the Cortex-M DSP extension, which works on both halves of a word at once.
#![expect(unsafe_code, reason = "the intrinsics are unstable")]

use super::Pair;

macro_rules! dsp {
    ($($line:literal),+; $($operands:tt)+) => {
        // SAFETY: the build script found the extension. These instructions touch only their
        // operands and the flags, which `asm!` takes as clobbered.
        unsafe {
            #[cfg(optional_dsp)]
            core::arch::asm!(".cpu cortex-m33", $($line),+, $($operands)+ options(pure, nomem, nostack));
            #[cfg(not(optional_dsp))]
            core::arch::asm!($($line),+, $($operands)+ options(pure, nomem, nostack));
        }
    };
}

#[inline(always)]
pub fn pair_min(a: Pair, b: Pair) -> Pair {
    let excess: u32;
    dsp!("uqsub16 {}, {}, {}"; lateout(reg) excess, in(reg) a.0, in(reg) b.0,);
    Pair(a.0 - excess)
}

#[inline(always)]
pub fn pair_max(a: Pair, b: Pair) -> Pair {
    let excess: u32;
    dsp!("uqsub16 {}, {}, {}"; lateout(reg) excess, in(reg) a.0, in(reg) b.0,);
    Pair(b.0 + excess)
}

#[inline(always)]
pub fn extent(a: Pair, b: Pair, c: Pair) -> (Pair, Pair) {
    let (low, high) = (pair_min(a, b), pair_max(a, b));
    (pair_min(low, c), pair_max(high, c))
}

#[inline(always)]
pub fn cross(a: Pair, b: Pair, c: Pair) -> i32 {
    let area: i32;
    dsp!(
        "ssub16 {ab}, {b}, {a}", "ssub16 {area}, {c}, {a}", "smusdx {area}, {ab}, {area}";
        a = in(reg) a.0, b = in(reg) b.0, c = in(reg) c.0, ab = out(reg) _, area = lateout(reg) area,
    );
    area
}
