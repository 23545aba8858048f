//! Keeps the optimiser from making loops larger or slower.

/// Keeps the loop that holds it rolled. LLVM unrolls loops four times for Cortex-M, which costs flash,
/// and time too where a shader's values no longer fit in registers.
#[inline(always)]
pub fn keep_rolled() {
    #[cfg(target_arch = "arm")]
    // SAFETY: there are no instructions.
    unsafe {
        core::arch::asm!("", options(nomem, nostack, preserves_flags));
    }
}

/// `value`, with where it came from forgotten. It stops LLVM from writing a loop out, trading
/// one addition in it for several values, or calling `memset`. `black_box` would go through memory.
#[inline(always)]
pub fn opaque(value: i32) -> i32 {
    #[cfg(any(target_arch = "arm", target_arch = "riscv32"))]
    // SAFETY: there are no instructions.
    let value = unsafe {
        let mut value = value;
        core::arch::asm!("/* {} */", inout(reg) value, options(pure, nomem, nostack, preserves_flags));
        value
    };
    value
}

/// `0..count`, for a cold loop that LLVM would write out in full because it is short.
#[inline(always)]
pub fn rolled(count: usize) -> impl Iterator<Item = usize> {
    cfg_select! {
        for_size => { 0..count }
        _ => {
            let mut next = 0;
            core::iter::from_fn(move || {
                keep_rolled();
                let now = opaque(next) as usize;
                next = (now as i32).wrapping_add(1);
                (now < count).then_some(now)
            })
        }
    }
}
