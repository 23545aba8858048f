//! Kernels for every Cortex-M.
#![expect(
    unsafe_code,
    reason = "LLVM stores one word at a time, at four times the count"
)]

/// Sets every word, four to an instruction.
#[inline(never)]
pub fn fill(words: &mut [u32], word: u32) {
    let (blocks, rest) = words.as_chunks_mut::<32>();
    for block in blocks {
        // SAFETY: eight stores of four words cover the block, which is aligned, and no more.
        unsafe {
            core::arch::asm!(
                ".rept 8", "stmia r0!, {{r1, r2, r3, r4}}", ".endr",
                inout("r0") block.as_mut_ptr() => _,
                in("r1") word, in("r2") word, in("r3") word, in("r4") word,
                options(nostack, preserves_flags),
            );
        }
    }
    for rest in rest {
        super::keep_rolled();
        *rest = word;
    }
}
