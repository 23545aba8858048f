//! The pixel loops for Helium: eight pixels at a time, in lanes of sixteen bits.
//!
//! Depth and varyings step in 32 bits, so each is found for the even and for the odd pixels, and the
//! two are narrowed into one vector. A tail-predicated loop would cut the last 32-bit lane of an odd
//! run in half, so loops that do this predicate only their loads and stores, with `vctp`.

/// A kernel's assembly, a line to a string. Every vector register is its to use, and so are the
/// registers that `asm!` cannot name. `q7` starts as the numbers of the even pixels.
macro_rules! kernel {
    ([$($line:expr),+ $(,)?], $($operand:tt)+) => {
        core::arch::asm!(
            "push {{r6, r7, r9}}", "movs r6, #0", "vidup.u32 q7, r6, #2",
            $($line,)+
            "pop {{r6, r7, r9}}",
            out("d0") _, out("d1") _, out("d2") _, out("d3") _, out("d4") _, out("d5") _,
            out("d6") _, out("d7") _, out("d8") _, out("d9") _, out("d10") _, out("d11") _,
            out("d12") _, out("d13") _, out("d14") _, out("d15") _, out("lr") _, $($operand)+
        )
    };
}

/// `$value` at the even and at the odd pixels.
macro_rules! ramp {
    ($even:literal, $odd:literal, $value:literal, $step:literal) => {
        lines!(
            concat!("vmul.i32 ", $even, ", q7, ", $step),
            concat!("vadd.i32 ", $even, ", ", $even, ", ", $value),
            concat!("vadd.i32 ", $odd, ", ", $even, ", ", $step),
        )
    };
}

/// The levels of the depth in `r2`, into `q0`. It uses `q2`.
macro_rules! levels {
    ($step:literal) => {
        lines!(
            ramp!("q0", "q2", "r2", $step),
            "vshrnb.i32 q0, q0, #14",
            "vshrnt.i32 q0, q2, #14",
        )
    };
}

/// Tests and stores the levels in `q0` at `$depths`, for the `r12` pixels that are left. One
/// predicated instruction must follow. The predicate is then the pixels that pass. It uses `q2`.
macro_rules! depth_test {
    ($depths:literal) => {
        lines!(
            "vctp.16 r12",
            "vpstttt",
            concat!("vldrht.u16 q2, [", $depths, "]"),
            "vcmpt.u16 hi, q0, q2",
            concat!("vstrht.16 q0, [", $depths, "], #16"),
        )
    };
}

/// A fraction that fills its word, times the number in each lane of `$side`, into `$whole`.
macro_rules! scaled {
    ($whole:literal, $spare:literal, $fraction:literal, $step:literal, $side:literal) => {
        lines!(
            ramp!($whole, $spare, $fraction, $step),
            concat!("vmulh.u32 ", $whole, ", ", $whole, ", ", $side),
            concat!("vmulh.u32 ", $spare, ", ", $spare, ", ", $side),
            concat!("vmovnt.i32 ", $whole, ", ", $spare),
        )
    };
}

/// `$value` at each of four pixels, whose numbers are in `q3`.
macro_rules! short_ramp {
    ($to:literal, $value:literal, $step:literal) => {
        lines!(
            concat!("vmul.i32 ", $to, ", q3, ", $step),
            concat!("vadd.i32 ", $to, ", ", $to, ", ", $value),
        )
    };
}

/// `depth_test!` for the four depths in `q0`. Only the lower halves of lanes mean anything.
macro_rules! short_depth_test {
    ($depths:literal) => {
        lines!(
            "vshr.u32 q0, q0, #14",
            "vctp.32 r12",
            "vpstttt",
            concat!("vldrht.u32 q2, [", $depths, "]"),
            "vcmpt.u16 hi, q0, q2",
            concat!("vstrht.32 q0, [", $depths, "]"),
        )
    };
}

/// Loops over the runs from `lr`, and over their pixels by eights. `$finish` draws a last four or
/// fewer, in lanes of 32 bits that need no narrowing.
///
/// The stack's top holds the end of the runs and the number of pixels. `$run` is the registers
/// that take a run; `$start` then finds its start in `r0` and its length in `r12`.
macro_rules! each_run {
    (
        run: $run:literal, start: $start:expr, draw: $draw:expr, step: $step:expr,
        finish: $finish:expr $(,)?
    ) => {
        lines!(
            "b 4f",
            "3:",
            $draw,
            "subs r12, #8",
            "ble 4f",
            $step,
            "cmp r12, #4",
            "bgt 3b",
            "b 5f",
            "2:",
            concat!("ldmia lr!, {{", $run, "}}"),
            "cmp r12, r1",
            "blo 4f",
            "subs r12, r1, r0",
            "bls 4f",
            $start,
            "cmp r12, #4",
            "bgt 3b",
            "5:",
            "vshr.u32 q3, q7, #1",
            $finish,
            "4:",
            "ldrd r0, r12, [sp]",
            "cmp lr, r0",
            "bne 2b",
        )
    };
}

mod bilinear;
mod color;
mod nearest;
mod tint;

pub use bilinear::lit_bilinear;
pub use color::lit_color;
pub use nearest::{lit_texture, texture};
pub use tint::tint;

/// How many texels or pixels a lane can tell apart.
const REACH: usize = 1 << 16;
