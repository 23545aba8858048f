//! Kernels that sweep a whole buffer of a tile. For Cortex-M, LLVM would move one word at a time.

use core::mem::MaybeUninit;

use super::keep_rolled;

/// Sets every word.
#[cfg(not(helium))]
#[inline(never)]
#[cfg_attr(ram_loops, unsafe(link_section = ".data.smalti.fill"))]
pub fn fill(words: &mut [MaybeUninit<u32>], word: u32) {
    let (blocks, rest) = words.as_chunks_mut::<64>();
    #[cfg(not(cortex_m))]
    for block in blocks {
        *block = [MaybeUninit::new(word); 64];
    }
    #[cfg(cortex_m)]
    if !blocks.is_empty() {
        let blocks = blocks.as_mut_ptr_range();
        // SAFETY: each turn stores one block, which is aligned, and no more.
        unsafe {
            #[cfg(thumb1)]
            core::arch::asm!(
                "mov r12, r2", "push {{r6, r7}}",
                ".irp copy, r2, r3, r4, r5, r6, r7", "movs \\copy, r1", ".endr",
                "2:", ".rept 9", "stmia r0!, {{r1-r7}}", ".endr", "stmia r0!, {{r1}}", "cmp r0, r12", "bne 2b",
                "pop {{r6, r7}}",
                inout("r0") blocks.start => _, in("r1") word, inout("r2") blocks.end => _,
                out("r3") _, out("r4") _, out("r5") _, out("r12") _,
            );
            #[cfg(not(thumb1))]
            core::arch::asm!(
                "2:", ".rept 8", "stmia r0!, {{r1-r5, r8, r12, lr}}", ".endr", "cmp r0, r10", "bne 2b",
                inout("r0") blocks.start => _, in("r10") blocks.end,
                in("r1") word, in("r2") word, in("r3") word, in("r4") word,
                in("r5") word, in("r8") word, in("r12") word, in("lr") word,
                options(nostack),
            );
        }
    }
    for rest in rest {
        keep_rolled();
        rest.write(word);
    }
}

/// Sets every word: four vectors to a store, and then a predicated tail.
#[cfg(helium)]
#[inline(never)]
#[cfg_attr(ram_loops, unsafe(link_section = ".data.smalti.fill"))]
pub fn fill(words: &mut [MaybeUninit<u32>], word: u32) {
    // SAFETY: the blocks and the tail together are the slice.
    unsafe {
        core::arch::asm!(
            "vdup.32 q0, {word}", "vmov q1, q0", "vmov q2, q0", "vmov q3, q0",
            "wls lr, {blocks}, 3f",
            "2:", ".rept 8", "vstmia {at}!, {{d0-d7}}", ".endr", "le lr, 2b",
            "3:",
            "wlstp.32 lr, {rest}, 5f",
            "4:", "vstrw.32 q0, [{at}], #16", "letp lr, 4b",
            "5:",
            at = inout(reg) words.as_mut_ptr() => _, word = in(reg) word,
            blocks = in(reg) words.len() / 128, rest = in(reg) words.len() % 128,
            out("d0") _, out("d1") _, out("d2") _, out("d3") _,
            out("d4") _, out("d5") _, out("d6") _, out("d7") _, out("lr") _,
            options(nostack),
        );
    }
}

/// Zero if there are none.
#[inline(never)]
pub fn greatest(levels: &[u16]) -> u16 {
    let (first, words, last) = bytemuck::pod_align_to::<u16, u32>(levels);
    let (blocks, rest) = words.as_chunks();
    let mut most = greatest_in(blocks);
    for part in [first, bytemuck::must_cast_slice(rest), last] {
        for &level in part {
            keep_rolled();
            most = most.max(level);
        }
    }
    most
}

#[cfg(helium)]
#[inline(always)]
fn greatest_in(blocks: &[[u32; 16]]) -> u16 {
    let mut most = 0u32;
    // SAFETY: each turn loads one block.
    unsafe {
        core::arch::asm!(
            "vmov.i16 q0, #0",
            "wls lr, {blocks}, 3f",
            "2:", ".rept 4", "vldrh.u16 q1, [{at}], #16", "vmax.u16 q0, q0, q1", ".endr", "le lr, 2b",
            "3:",
            "vmaxv.u16 {most}, q0",
            at = inout(reg) blocks.as_ptr() => _, blocks = in(reg) blocks.len(), most = inout(reg) most,
            out("d0") _, out("d1") _, out("d2") _, out("d3") _, out("lr") _,
            options(nostack, readonly),
        );
    }
    most as u16
}

/// Each half of a word keeps its own greatest.
#[cfg(all(dsp, not(helium)))]
#[inline(always)]
fn greatest_in(blocks: &[[u32; 16]]) -> u16 {
    let mut most = 0u32;
    if !blocks.is_empty() {
        let blocks = blocks.as_ptr_range();
        // SAFETY: each turn loads one block, which is aligned.
        unsafe {
            core::arch::asm!(
                #[cfg(optional_dsp)]
                ".cpu cortex-m33",
                "2:",
                ".rept 2",
                "ldmia r0!, {{r2-r5, r8, r10-r12}}",
                ".irp word, r2, r3, r4, r5, r8, r10, r11, r12",
                "uqsub16 \\word, \\word, r1", "add r1, \\word",
                ".endr",
                ".endr",
                "cmp r0, lr", "bne 2b",
                inout("r0") blocks.start => _, inout("r1") most, in("lr") blocks.end,
                out("r2") _, out("r3") _, out("r4") _, out("r5") _,
                out("r8") _, out("r10") _, out("r11") _, out("r12") _,
                options(nostack, readonly),
            );
        }
    }
    (most as u16).max((most >> 16) as u16)
}

#[cfg(wide)]
#[inline(always)]
fn greatest_in(blocks: &[[u32; 16]]) -> u16 {
    let vectors = |&block| bytemuck::must_cast::<[u32; 16], [wide::u16x8; 4]>(block);
    let most = (blocks.iter().map(vectors)).fold(wide::u16x8::ZERO, |most, [a, b, c, d]| {
        most.max(a.max(b).max(c.max(d)))
    });
    most.reduce_max()
}

/// No level exceeds the union of their bits, which settles most blocks.
#[cfg(not(any(dsp, wide)))]
#[inline(always)]
fn greatest_in(blocks: &[[u32; 8]]) -> u16 {
    let mut most = 0;
    for block in blocks {
        keep_rolled();
        let bits = block.iter().fold(0, |bits, word| bits | word);
        if bits >> 16 > most || bits & 0xffff > most {
            for &level in bytemuck::must_cast_ref::<_, [u16; 16]>(core::hint::black_box(block)) {
                if u32::from(level) > most {
                    core::hint::cold_path();
                    most = super::opaque(level.into()) as u32;
                }
            }
        }
    }
    most as u16
}
