//! Results and failures, sent to the runner through semihosting.

use core::panic::PanicInfo;

use semihosting::{fs::File, io::Write, process};

use crate::protocol::{FAILURE_FILE, Failure, OUTPUT_FILE};

/// The file that the runner reads once QEMU has exited.
pub struct Output(File);

impl Output {
    /// Starts an empty file.
    pub fn create() -> Self {
        Self(File::create(OUTPUT_FILE).unwrap_or_else(|_| fail(Failure::Output, &[])))
    }

    /// Appends `bytes`.
    pub fn send(&self, bytes: &[u8]) {
        if !write(&self.0, bytes) {
            fail(Failure::Output, &[]);
        }
    }
}

#[inline(never)]
fn write(mut file: &File, bytes: &[u8]) -> bool {
    file.write_all(bytes).is_ok()
}

/// Ends QEMU with success.
pub fn finish() -> ! {
    process::exit(0)
}

/// Ends QEMU with `failure` as its exit code.
#[inline(never)]
pub fn fail(failure: Failure, detail: &[u8]) -> ! {
    // The exit code still tells the runner what happened if the detail is lost.
    if let Ok(file) = File::create(FAILURE_FILE) {
        write(&file, detail);
    }
    process::exit(failure as i32)
}

#[cfg(feature = "panic-messages")]
#[panic_handler]
fn panic(info: &PanicInfo) -> ! {
    let _ = File::create(FAILURE_FILE).and_then(|mut file| write!(file, "{info}"));
    process::exit(Failure::Panic as i32)
}

// Ignoring the argument lets LTO drop every message, location and formatter.
#[cfg(not(feature = "panic-messages"))]
#[panic_handler]
fn panic(_: &PanicInfo) -> ! {
    fail(Failure::Panic, &[])
}
