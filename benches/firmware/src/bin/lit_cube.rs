//! Draws a lit cube and sends its tiles, with no clock or stack gauge: this one is for its size.
#![no_std]
#![no_main]

use core::hint::black_box;

use embedded_graphics_core::{pixelcolor::Rgb565, prelude::*};
use smalti::{Drawable, Renderer};
use smalti_bench_firmware::protocol::{Failure, Report};
use smalti_bench_firmware::{cpu, cube_scene, harness, host};

#[cpu::entry]
fn main() -> ! {
    cpu::init();
    let mut memory = [0; 26 * 1024];
    let Ok(mut renderer) = Renderer::new(cube_scene::SIZE, &mut memory) else {
        host::fail(Failure::RendererRejected, &[])
    };
    // A real program's cube turns, so the compiler must not know the angle.
    let draw = cube_scene::draw(black_box(cube_scene::TURN));
    let draws: [&dyn Drawable; 1] = [&draw];
    let output = host::Output::create();
    let mut frame = renderer.frame(Rgb565::BLACK, &draws);
    while let Some(tile) = frame.next_tile() {
        harness::send_tile(&output, tile.area(), tile.pixels());
    }
    output.send(&[0; size_of::<Report>()]);
    host::finish()
}
