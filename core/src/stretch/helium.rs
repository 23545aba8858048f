//! A stretch's kernels for Helium: tail-predicated loops of eight pixels.
#![expect(unsafe_code, reason = "see Unsafe code in docs/architecture.md")]

use core::arch::asm;

use super::{DISCARDED, Part, Stretch, is_packed};
use crate::color::Color;
use crate::simd::DEPTH_FRACTION;
use crate::state::{Blend, Preset};

#[inline(always)]
pub fn test(stretch: &mut Stretch, part: Part, depths: &[u16], [depth, step]: [i32; 2]) -> usize {
    let (depths, mut passed) = (&depths[part.range()], 0);
    // SAFETY: the loop loads and stores only so many pixels as both buffers hold.
    unsafe {
        asm!(
            // q0 and q1 are the depths of the even and of the odd pixels. The tail's predicate cuts
            // their lanes only once they have been read for the last time.
            "vidup.u32 q0, r2, #2", "vmul.i32 q0, q0, {step}", "vadd.i32 q0, q0, {depth}",
            "vadd.i32 q1, q0, {step}", "lsl {step}, {step}, #3", "vmov.i16 q4, #1", "movs r2, #0",
            "wlstp.16 lr, lr, 3f",
            "2:",
            "vshrnb.i32 q2, q0, #{fraction}", "vshrnt.i32 q2, q1, #{fraction}",
            "vadd.i32 q0, q0, {step}", "vldrh.u16 q3, [{depths}], #16", "vadd.i32 q1, q1, {step}",
            "vpt.u16 hi, q2, q3", "vaddvat.u16 r2, q4",
            "vstrh.16 q2, [{levels}], #16",
            "letp lr, 2b",
            "3:",
            fraction = const DEPTH_FRACTION,
            depth = in(reg) depth, step = inout(reg) step => _,
            depths = inout(reg) depths.as_ptr() => _, levels = inout(reg) &raw mut stretch.levels => _,
            inout("lr") part.count => _, inout("r2") passed,
            out("d0") _, out("d1") _, out("d2") _, out("d3") _, out("d4") _, out("d5") _,
            out("d6") _, out("d7") _, out("d8") _, out("d9") _,
            options(nostack),
        );
    }
    passed
}

/// Blends one channel, from and to the top `$bits` of `$front`. The pixels behind are in `q3`, with
/// this channel `$below` bits from their top. `q4` weighs, and `q5` is spare.
#[rustfmt::skip]
macro_rules! channel {
    ($front:literal, $bits:literal, $below:literal) => {
        concat!(
            "vshl.i16 q5, q3, #", $below, "\n",
            ".if {preset} == {multiply}\n",
            // Eight bits times eight, over 255 and rounded.
            "vsri.16 q5, q5, #", $bits, "\n vshr.u16 q5, q5, #8\n",
            "vshr.u16 ", $front, ", ", $front, ", #8\n",
            "vmul.i16 q5, q5, ", $front, "\n vadd.i16 q5, q5, q4\n",
            "vshr.u16 ", $front, ", q5, #8\n vadd.i16 ", $front, ", ", $front, ", q5\n",
            ".else\n",
            "vshr.u16 q5, q5, #16 - ", $bits, "\n",
            "vshr.u16 ", $front, ", ", $front, ", #16 - ", $bits, "\n",
            ".if {preset} == {alpha_blend}\n vsub.i16 ", $front, ", ", $front, ", q5\n .endif\n",
            ".if {preset} == {premultiplied}\n",
            "vmul.i16 q5, q5, q4\n vrshr.u16 q5, q5, #5\n",
            ".else\n",
            "vmul.i16 ", $front, ", ", $front, ", q4\n vrshr.s16 ", $front, ", ", $front, ", #5\n",
            ".endif\n",
            "vadd.i16 ", $front, ", ", $front, ", q5\n",
            // Saturating stops a sum at white.
            "vqshl.u16 ", $front, ", ", $front, ", #16 - ", $bits, "\n",
            ".endif",
        )
    };
}

#[inline(always)]
pub fn merge<C: Color, B: Blend>(
    stretch: &Stretch,
    part: Part,
    [colors, depths]: [&mut [u16]; 2],
    _: &B,
) {
    const { assert!(DISCARDED == 0) };
    assert!(B::PRESET.is_some(), "only presets are staged");
    let (colors, depths) = (&mut colors[part.range()], &mut depths[part.range()]);
    // SAFETY: the loop touches only so many pixels as every buffer holds. `vld2` takes no predicate,
    // but the stretch's colours are a whole number of vectors.
    unsafe {
        asm!(
            "wlstp.16 lr, lr, 3f",
            "2:",
            "vld20.16 {{q0, q1}}, [{words}]", "vld21.16 {{q0, q1}}, [{words}]!",
            // An RGB565 colour is opaque, so it often replaces the pixel as it is.
            ".if {packed} && {preset} != {additive} && {preset} != {multiply}",
            "vldrh.u16 q3, [{levels}], #16",
            "vpt.i16 ne, q3, zr", "vstrht.16 q0, [{colors}], #16",
            ".else",
            // Red, green and blue go to the tops of q2, q0 and q1, and alpha out of 32 to q4.
            ".if {packed}",
            "vmov q2, q0", "vshl.i16 q1, q0, #11", "vshl.i16 q0, q0, #5",
            "vsri.16 q2, q2, #5", "vsri.16 q0, q0, #6", "vsri.16 q1, q1, #5", "vmov.i16 q4, #32",
            ".else",
            ".if {preset} != {opaque} && {preset} != {multiply}",
            "vshr.u16 q4, q1, #8", "vrshr.u16 q4, q4, #3",
            ".endif",
            "vshl.i16 q2, q0, #8", "vshl.i16 q1, q1, #8",
            ".endif",
            ".if {preset} == {premultiplied}", "vmov.i16 q5, #32", "vsub.i16 q4, q5, q4", ".endif",
            ".if {preset} == {multiply}", "vmov.i16 q4, #128", ".endif",
            ".if {preset} != {opaque}",
            "vldrh.u16 q3, [{colors}]",
            channel!("q2", 5, 0), channel!("q0", 6, 5), channel!("q1", 5, 11),
            ".endif",
            "vsri.16 q2, q0, #5", "vldrh.u16 q3, [{levels}], #16", "vsri.16 q2, q1, #11",
            "vpt.i16 ne, q3, zr", "vstrht.16 q2, [{colors}], #16",
            ".endif",
            ".if {preset} == {opaque}", "vpst", "vstrht.16 q3, [{depths}], #16", ".endif",
            "letp lr, 2b",
            "3:",
            packed = const is_packed::<C>() as u8,
            preset = const match B::PRESET { Some(preset) => preset, None => Preset::Opaque } as u8,
            opaque = const Preset::Opaque as u8, alpha_blend = const Preset::AlphaBlend as u8,
            premultiplied = const Preset::Premultiplied as u8,
            additive = const Preset::Additive as u8, multiply = const Preset::Multiply as u8,
            words = inout(reg) &raw const stretch.colors => _,
            levels = inout(reg) &raw const stretch.levels => _,
            colors = inout(reg) colors.as_mut_ptr() => _, depths = inout(reg) depths.as_mut_ptr() => _,
            inout("lr") part.count => _,
            out("d0") _, out("d1") _, out("d2") _, out("d3") _, out("d4") _, out("d5") _,
            out("d6") _, out("d7") _, out("d8") _, out("d9") _, out("d10") _, out("d11") _,
            options(nostack),
        );
    }
}
