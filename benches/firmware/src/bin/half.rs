//! Counts one core's half of a frame, alone. It pays for all that the two cores do alike.
#![no_std]
#![no_main]

use embedded_graphics_core::{pixelcolor::Rgb565, prelude::*};
use smalti::Stats;
use smalti_bench_firmware::protocol::{Failure, Job};
use smalti_bench_firmware::{cpu, effects, harness, host, host::Output};

#[cpu::entry]
fn main() -> ! {
    // SAFETY: this is the only call.
    let (job, model, memory) = unsafe { harness::start(2) };
    let model = harness::model(model);
    let draw = |memory: &mut [u8], output: Option<&Output>| draw_frame(&model, job, memory, output);
    harness::measure((job, memory), |_| {}, draw)
}

#[inline(never)]
fn draw_frame(
    model: &harness::Model,
    job: &Job,
    memory: &mut [u8],
    output: Option<&Output>,
) -> Stats {
    let camera = model.fit_depth(model.camera(), job.size.into());
    let draw = effects::around(model.draw(&camera));
    let (first, second) = memory.split_at_mut(job.memory_bytes as usize);
    let Ok(halves) = &mut harness::renderer(job, first).split(second) else {
        host::fail(Failure::RendererRejected, &[])
    };
    let half = &mut halves[job.variant as usize];
    harness::pull(&mut half.frame(Rgb565::BLACK, &draw), output)
}
