//! Counts one frame of a baked model.
#![no_std]
#![no_main]

use embedded_graphics_core::{pixelcolor::Rgb565, prelude::*};
use smalti::Stats;
use smalti_bench_firmware::{cpu, effects, harness, host::Output, protocol::Job};

#[cpu::entry]
fn main() -> ! {
    // SAFETY: this is the only call.
    let (job, model, memory) = unsafe { harness::start(1) };
    let model = harness::model(model);
    let draw = |memory: &mut [u8], output: Option<&Output>| draw_frame(&model, job, memory, output);
    harness::measure((job, memory), |_| {}, draw)
}

/// Everything that is counted. The profiler finds it by name.
#[inline(never)]
#[unsafe(no_mangle)]
fn draw_frame(
    model: &harness::Model,
    job: &Job,
    memory: &mut [u8],
    output: Option<&Output>,
) -> Stats {
    let camera = model.fit_depth(model.camera(), job.size.into());
    let draw = effects::around(model.draw(&camera));
    let mut renderer = harness::renderer(job, memory);
    harness::pull(&mut renderer.frame(Rgb565::BLACK, &draw), output)
}
