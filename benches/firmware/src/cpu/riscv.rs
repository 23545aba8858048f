//! RISC-V: `minstret` as the clock, one tick an instruction.

use core::arch::asm;

use riscv::register::{mepc, minstret};
pub use riscv_rt::entry;

use crate::{host, protocol::Failure};

/// Nothing to do: this machine runs as it comes out of reset.
pub fn init() {}

/// Clock ticks that `work` takes.
#[inline(never)]
pub fn ticks_of(work: &mut dyn FnMut()) -> u64 {
    let start = minstret::read64();
    work();
    minstret::read64() - start
}

/// Executes an even, positive number of `instructions`.
pub fn spin(instructions: u32) {
    // SAFETY: the loop touches one register.
    unsafe {
        asm!(
            "2:",
            "addi {left}, {left}, -2",
            "bnez {left}, 2b",
            left = inout(reg) instructions => _,
            options(nomem, nostack),
        );
    }
}

/// The lowest address that the stack now uses.
#[inline(always)]
pub fn stack_pointer() -> usize {
    let pointer;
    // SAFETY: this only copies a register.
    unsafe { asm!("mv {}, sp", out(reg) pointer, options(nomem, nostack)) };
    pointer
}

#[unsafe(export_name = "ExceptionHandler")]
extern "C" fn fault(_: &riscv_rt::TrapFrame) -> ! {
    host::fail(Failure::Fault, &mepc::read().to_le_bytes())
}
