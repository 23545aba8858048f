//! Draws a lit cube and sends its tiles, with no clock or stack gauge: this one is for its size.
#![no_std]
#![no_main]

use core::hint::black_box;

use embedded_graphics_core::{pixelcolor::Rgb565, prelude::*};
use smalti::Renderer;
use smalti_bench_firmware::protocol::{Failure, Report};
use smalti_bench_firmware::{cpu, cube_scene, harness, host};

// The compiler's routines for copying and clearing memory take 1.4 KB. These go a byte at a time.
#[cfg(target_arch = "arm")]
core::arch::global_asm!(
    ".macro entry name",
    ".irp alignment, , 4, 8",
    ".global \\name\\alignment",
    ".thumb_func",
    "\\name\\alignment:",
    ".endr",
    ".endm",
    ".section .text.copy_and_clear",
    "1: subs r2, #1",
    "ldrb r3, [r1, r2]",
    "strb r3, [r0, r2]",
    "entry __aeabi_memcpy",
    "cmp r2, #0",
    "bne 1b",
    "bx lr",
    "2: subs r1, #1",
    "strb r2, [r0, r1]",
    "entry __aeabi_memclr",
    "movs r2, #0",
    "cmp r1, #0",
    "bne 2b",
    "bx lr",
);

#[cpu::entry]
fn main() -> ! {
    cpu::init();
    static mut MEMORY: [u8; 26 * 1024] = [0; _];
    // SAFETY: `main` runs once.
    let memory = unsafe { &mut *core::ptr::addr_of_mut!(MEMORY) };
    let Ok(mut renderer) = Renderer::with_tile(cube_scene::SIZE, Size::new(80, 60), memory) else {
        host::fail(Failure::RendererRejected, &[])
    };
    // A real program's cube turns, so the compiler must not know the angle.
    let draw = cube_scene::draw(black_box(cube_scene::TURN));
    let output = host::Output::create();
    let mut frame = renderer.frame(Rgb565::BLACK, &draw);
    while let Some(tile) = frame.next_tile() {
        harness::send_tile(&output, tile.area(), tile.pixels());
    }
    output.send(&[0; size_of::<Report>()]);
    host::finish()
}
