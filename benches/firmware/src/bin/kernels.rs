//! Compares this CPU's kernels with their scalar forms, and sends the number of cases.
#![no_std]
#![no_main]

use smalti_bench_firmware::{cpu, host, protocol::Failure};

#[cpu::entry]
fn main() -> ! {
    cpu::init();
    match smalti::check_kernels() {
        Ok(cases) => host::Output::create().send(&cases.to_le_bytes()),
        Err(smalti::Error::Kernel(name)) => host::fail(Failure::KernelDiffers, name.as_bytes()),
        Err(_) => host::fail(Failure::KernelDiffers, &[]),
    }
    host::finish()
}
