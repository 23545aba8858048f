//! Blends one colour into pixels, two to a word.
//!
//! A word holds one pixel's red and blue and the other's green already spread. The other three
//! channels are a shift or a rotation away.

#[cfg(not(rv32))]
use super::swar::gather;
use super::swar::{SPREAD, SPREAD_HALF, spread, weigh};

/// Blends the pair of pixels in each register, and keeps the flags.
#[cfg(dsp)]
macro_rules! blend {
    ($($pair:literal),+) => { concat!($(
        "and {spare}, {mask}, ", $pair, ", ror #16\n",
        "and ", $pair, ", ", $pair, ", {mask}\n",
        "mla {spare}, {spare}, {keep}, {front}\n",
        "mla ", $pair, ", ", $pair, ", {keep}, {front}\n",
        "and {spare}, {mask}, {spare}, lsr #5\n",
        "and ", $pair, ", {mask}, ", $pair, ", lsr #5\n",
        "orr ", $pair, ", ", $pair, ", {spare}, ror #16\n",
    )+) };
}

/// Blends the pair of pixels in each register. `r1` is the share that is kept, `r2` the mask, and
/// `r12` and `lr` the colour's share of each three channels. It uses `r3`.
#[cfg(thumb1)]
macro_rules! blend {
    ($pairs:literal) => {
        concat!(
            ".irp pair, ", $pairs, "\n",
            "movs r3, \\pair\n ands r3, r2\n muls r3, r1\n add r3, r12\n lsrs r3, r3, #5\n ands r3, r2\n",
            "bics \\pair, r2\n lsrs \\pair, \\pair, #5\n muls \\pair, r1\n add \\pair, lr\n",
            "bics \\pair, r2\n orrs \\pair, r3\n",
            ".endr",
        )
    };
}

/// A colour, ready to blend.
pub struct Tint {
    /// Its share of the channels in `SPREAD`, with the rounding.
    front: u32,
    /// The share of the pixel behind, out of 32.
    keep: u32,
}

impl Tint {
    /// `alpha` is 0 to 32.
    #[inline(always)]
    pub fn new(color: u16, alpha: u32) -> Self {
        Self {
            front: weigh(SPREAD_HALF, spread(color), alpha),
            keep: 32 - alpha,
        }
    }

    #[cfg(rv32)]
    #[inline(always)]
    pub fn blend(&self, pixels: &mut [u16]) {
        let pixels = pixels.as_mut_ptr_range();
        // SAFETY: a pixel at either end is taken alone if it shares its word with one outside, and the
        // words between are each taken once.
        unsafe {
            core::arch::asm!(
                include_str!("tint_rv32.s"),
                at = inout(reg) pixels.start => _, end = inout(reg) pixels.end => _,
                mask = in(reg) SPREAD, odd_mask = in(reg) !SPREAD,
                front = in(reg) self.front, odd_front = in(reg) self.front.rotate_right(21),
                keep = in(reg) self.keep,
                // It shifts as it weighs. If all is kept it is one short, which the rounding makes up.
                share = in(reg) (self.keep << 27).wrapping_sub(self.keep >> 5),
                twelve = in(reg) 12, even = out(reg) _, odd = out(reg) _,
                options(nostack),
            );
        }
    }

    #[cfg(not(rv32))]
    #[inline(always)]
    pub fn blend(&self, pixels: &mut [u16]) {
        let one = |pixel: &mut u16| *pixel = gather(weigh(self.front, spread(*pixel), self.keep));
        let mut pixels = pixels;
        if pixels.as_ptr().addr() & 2 != 0
            && let Some(first) = pixels.split_off_first_mut()
        {
            one(first);
        }
        if pixels.len() % 2 == 1
            && let Some(last) = pixels.split_off_last_mut()
        {
            one(last);
        }
        if let Ok(pairs) = bytemuck::try_cast_slice_mut(pixels) {
            self.blend_pairs(pairs);
        }
    }

    #[cfg(not(any(dsp, thumb1, rv32)))]
    #[inline(always)]
    fn blend_pairs(&self, pairs: &mut [u32]) {
        let blend = |pair: &mut u32| {
            let even = *pair & SPREAD;
            *pair = weigh(self.front, even, self.keep) >> 5 & SPREAD
                | weigh(self.front.rotate_right(21), (*pair ^ even) >> 5, self.keep) & !SPREAD;
        };
        let (blocks, rest) = pairs.as_chunks_mut::<4>();
        for block in blocks {
            super::keep_rolled();
            block.iter_mut().for_each(blend);
        }
        rest.iter_mut().for_each(blend);
    }

    #[cfg(thumb1)]
    #[inline(always)]
    fn blend_pairs(&self, pairs: &mut [u32]) {
        // SAFETY: one word and then two are taken as the length's lowest bits say, and then fours.
        // The registers that `asm!` cannot name are restored.
        unsafe {
            core::arch::asm!(
                "mov r12, r3", "movs r5, #21", "rors r3, r5", "mov lr, r3",
                "lsls r3, r4, #2", "adds r3, r3, r0", "mov r8, r3",
                "lsrs r4, r4, #1", "bcc 2f",
                "ldr r5, [r0]", blend!("r5"), "stmia r0!, {{r5}}",
                "2:",
                "lsrs r4, r4, #1", "bcc 3f",
                "ldr r4, [r0]", "ldr r5, [r0, #4]", blend!("r4, r5"), "stmia r0!, {{r4, r5}}",
                "3:",
                "cmp r0, r8", "beq 5f",
                "push {{r6, r7}}",
                "4:",
                "ldmia r0!, {{r4-r7}}", "subs r0, #16", blend!("r4, r5, r6, r7"), "stmia r0!, {{r4-r7}}",
                "cmp r0, r8", "bne 4b",
                "pop {{r6, r7}}",
                "5:",
                inout("r0") pairs.as_mut_ptr() => _, in("r1") self.keep, in("r2") SPREAD,
                inout("r3") self.front => _, inout("r4") pairs.len() => _,
                out("r5") _, out("r8") _, out("r12") _, out("lr") _,
            );
        }
    }

    #[cfg(dsp)]
    #[inline(always)]
    fn blend_pairs(&self, pairs: &mut [u32]) {
        // SAFETY: one word and then two are taken as the length's lowest bits say, and then fours.
        unsafe {
            core::arch::asm!(
                "lsrs {count}, {count}, #1", "bcc 2f",
                "ldr r2, [{at}]", blend!("r2"), "str r2, [{at}], #4",
                "2:",
                "lsrs {count}, {count}, #1", "bcc 3f",
                "ldmia {at}, {{r2, r3}}", blend!("r2", "r3"), "stmia {at}!, {{r2, r3}}",
                "3:",
                "beq 5f",
                "4:",
                "ldmia {at}, {{r2-r5}}", blend!("r2", "r3", "r4", "r5"), "stmia {at}!, {{r2-r5}}",
                "subs {count}, #1", "bne 4b",
                "5:",
                at = inout(reg) pairs.as_mut_ptr() => _, count = inout(reg) pairs.len() => _,
                mask = in(reg) SPREAD, keep = in(reg) self.keep, front = in(reg) self.front,
                spare = out(reg) _, out("r2") _, out("r3") _, out("r4") _, out("r5") _,
                options(nostack),
            );
        }
    }
}
