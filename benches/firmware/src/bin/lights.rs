//! Counts one frame of `room` under 32 point lights, deferred or forward.
#![no_std]
#![no_main]

#[path = "../lights_scene.rs"]
mod lights_scene;

use embedded_graphics_core::{pixelcolor::Rgb565, prelude::*};
use lights_scene::{DEFERRED, FORWARD, LIGHTS, Room};
use smalti::target::{Target, WithAttachments};
use smalti::{Model, Renderable, Stats};
use smalti_bench_firmware::protocol::{Failure, Job};
use smalti_bench_firmware::{cpu, harness, host, host::Output};

#[cpu::entry]
fn main() -> ! {
    // SAFETY: this is the only call.
    let (job, model, memory) = unsafe { harness::start(1) };
    let model =
        Model::from_bytes(model).unwrap_or_else(|_| host::fail(Failure::ModelRejected, &[]));
    let draw = |memory: &mut [u8], output: Option<&Output>| draw_frame(&model, job, memory, output);
    harness::measure((job, memory), |_| {}, draw)
}

/// Everything that is counted.
#[inline(never)]
fn draw_frame(model: &Model, job: &Job, memory: &mut [u8], output: Option<&Output>) -> Stats {
    let camera = model.fit_depth(model.camera(), job.size.into());
    let room = &Room(model, &camera, &LIGHTS);
    match job.variant {
        DEFERRED => draw::<WithAttachments<1>>(room, job, memory, output),
        FORWARD => draw::<Rgb565>(room, job, memory, output),
        _ => host::fail(Failure::ModelRejected, &[]),
    }
}

#[inline(never)]
fn draw<T: Target<Pixel = u16>>(
    room: &dyn Renderable<T>,
    job: &Job,
    memory: &mut [u8],
    output: Option<&Output>,
) -> Stats {
    let mut renderer = harness::renderer(job, memory);
    harness::pull(&mut renderer.frame(Rgb565::BLACK, room), output)
}
