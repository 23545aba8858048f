//! Cortex-M: SysTick as the clock, because QEMU has no cycle counter.

use core::arch::asm;
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

use cortex_m::peripheral::{Peripherals, syst::SystClkSource};
pub use cortex_m_rt::entry;
use cortex_m_rt::{ExceptionFrame, exception};

use crate::{host, protocol::Failure};

/// SysTick counts down through 24 bits.
const PERIOD: u32 = 1 << 24;

static WRAPS: AtomicU32 = AtomicU32::new(0);

fn peripherals() -> Peripherals {
    // SAFETY: only this module uses the core's peripherals, and never from a handler.
    unsafe { Peripherals::steal() }
}

/// Makes the emulated CPU as strict as the real one.
pub fn init() {
    // QEMU's stand-in for the Cortex-M0+ is an M3, which would forgive unaligned access.
    if cfg!(feature = "cortex-m0plus") {
        const UNALIGN_TRP: u32 = 1 << 3;
        // SAFETY: Armv6-M code never relies on unaligned access.
        unsafe { peripherals().SCB.ccr.modify(|ccr| ccr | UNALIGN_TRP) };
    }
}

/// Clock ticks that `work` takes. The clock restarts, so equal work gives equal ticks.
#[inline(never)]
pub fn ticks_of(work: &mut dyn FnMut()) -> u64 {
    let mut systick = peripherals().SYST;
    WRAPS.store(0, Relaxed);
    systick.set_clock_source(SystClkSource::Core);
    systick.set_reload(PERIOD - 1);
    systick.clear_current();
    systick.enable_interrupt();
    systick.enable_counter();
    work();
    // Stopped first, so that no wrap can fall between the two reads.
    systick.disable_counter();
    cortex_m::asm::isb();
    let since_wrap = (PERIOD - systick.cvr.read()) % PERIOD;
    u64::from(WRAPS.load(Relaxed)) * u64::from(PERIOD) + u64::from(since_wrap)
}

/// Executes an even, positive number of `instructions`.
pub fn spin(instructions: u32) {
    // SAFETY: the loop touches one register and the flags.
    unsafe {
        asm!("2:", "subs r0, #2", "bne 2b", inout("r0") instructions => _, options(nomem, nostack));
    }
}

/// The lowest address that the stack now uses.
#[inline(always)]
pub fn stack_pointer() -> usize {
    cortex_m::register::msp::read() as usize
}

#[exception]
fn SysTick() {
    WRAPS.store(WRAPS.load(Relaxed) + 1, Relaxed);
}

#[exception]
unsafe fn HardFault(frame: &ExceptionFrame) -> ! {
    host::fail(Failure::Fault, &frame.pc().to_le_bytes())
}
