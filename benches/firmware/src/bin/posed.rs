//! Counts one frame of a baked model's clip, from making its pose to the last tile.
#![no_std]
#![no_main]

use embedded_graphics_core::{pixelcolor::Rgb565, prelude::*};
use smalti::model::Pose;
use smalti::{I16F16, Model, Stats};
use smalti_bench_firmware::protocol::{Failure, Job};
use smalti_bench_firmware::{cpu, effects, harness, host, host::Output};

#[cpu::entry]
fn main() -> ! {
    // SAFETY: this is the only call.
    let (job, model, memory) = unsafe { harness::start(1) };
    let model =
        Model::from_bytes(model).unwrap_or_else(|_| host::fail(Failure::ModelRejected, &[]));
    let draw = |memory: &mut [u8], output: Option<&Output>| draw_frame(&model, job, memory, output);
    harness::measure((job, memory), |_| {}, draw)
}

/// Everything that is counted. The pose takes its memory from the renderer's.
#[inline(never)]
#[unsafe(no_mangle)]
fn draw_frame(model: &Model, job: &Job, memory: &mut [u8], output: Option<&Output>) -> Stats {
    let Some((own, memory)) = memory.split_at_mut_checked(model.pose_bytes()) else {
        host::fail(Failure::RendererRejected, &[])
    };
    let (Ok(pose), Some(clip)) = (
        &mut Pose::new(model, own),
        model.clips().nth(job.variant as usize),
    ) else {
        host::fail(Failure::ModelRejected, &[])
    };
    pose.play(clip, I16F16::from_bits(job.seconds));
    let posed = pose.model();
    let camera = posed.fit_depth(posed.camera(), job.size.into());
    let draw = effects::around(posed.draw(&camera));
    let mut renderer = harness::renderer(job, memory);
    harness::pull(&mut renderer.frame(Rgb565::BLACK, &draw), output)
}
