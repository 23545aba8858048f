//! What the hot loops' `link_section` attributes need.

/// Keeps `.data` writable in a program that has no other data. The linker would otherwise take it
/// for the last section of code, and put `riscv-rt`'s `.init.rust` after it, where nothing loads it.
#[used]
#[unsafe(link_section = ".data.smalti")]
static mut WRITABLE: u8 = 0;
