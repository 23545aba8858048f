//! Peak stack use: paint the free stack, then find the deepest word that changed.

use crate::{cpu, host, protocol::Failure};

const PAINT: u32 = 0xC5AC_CE55;

/// Room for `paint`'s own frame, which may be pushed after it reads the stack pointer.
const OWN_FRAME_BYTES: usize = 64;

unsafe extern "C" {
    // Both runtimes put the stack between the (empty) heap and the end of RAM.
    static mut __sheap: u32;
    static mut _stack_start: u32;
}

/// Paints the stack below the caller.
#[inline(never)]
pub fn paint() {
    let in_use = cpu::stack_pointer() - OWN_FRAME_BYTES;
    let mut word = &raw mut __sheap;
    while word.addr() < in_use {
        // SAFETY: nothing lives between the statics and this function's frame.
        unsafe { word.write_volatile(PAINT) };
        word = word.wrapping_add(1);
    }
}

/// The most bytes that the stack has held since [`paint`], callers' frames included.
#[inline(never)]
pub fn peak_bytes() -> u32 {
    let bottom = &raw const __sheap;
    let mut word = bottom;
    // SAFETY: the scan stays in the stack, because it ends where the paint does.
    while unsafe { word.read_volatile() } == PAINT {
        word = word.wrapping_add(1);
    }
    if word == bottom {
        host::fail(Failure::StackOverflow, &[]);
    }
    ((&raw const _stack_start).addr() - word.addr()) as u32
}
