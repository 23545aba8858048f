//! Draws the runner's job twice: once to count it, once to send its pixels.
//!
//! Both frames run the same machine code from the same state, and must leave the same
//! renderer memory behind, so the picture is that of the counted frame.
#![no_std]
#![no_main]

use core::{hint::black_box, slice};

use embedded_graphics_core::{pixelcolor::Rgb565, prelude::*, primitives::Rectangle};
use smalti::{Drawable, Model, Renderer};
use smalti_bench_firmware::protocol::{CALIBRATION_INSTRUCTIONS, Failure, Job, Report, TileHeader};
use smalti_bench_firmware::{cpu, host, stack};

unsafe extern "C" {
    static _job_start: Job;
    static mut _renderer_start: u8;
}

#[cpu::entry]
fn main() -> ! {
    cpu::init();
    // SAFETY: the runner has loaded a job and its model, and has checked that the model
    // and the renderer's memory fit their regions, which nothing else uses.
    let (job, model_bytes, memory) = unsafe {
        let start = &raw const _job_start;
        let job = &*start;
        (
            job,
            slice::from_raw_parts(start.add(1).cast::<u8>(), job.model_bytes as usize),
            slice::from_raw_parts_mut(&raw mut _renderer_start, job.memory_bytes as usize),
        )
    };
    if job.trace_only == 0 {
        stack::paint();
    }
    let Ok(model) = Model::from_bytes(model_bytes) else {
        host::fail(Failure::ModelRejected, &[])
    };

    scrub(memory);
    let mut counted_frame = || draw_frame(&model, job, memory, None);
    if job.trace_only != 0 {
        counted_frame();
        host::finish();
    }
    let frame_ticks = cpu::ticks_of(&mut counted_frame);
    let report = Report {
        frame_ticks,
        stack_bytes: stack::peak_bytes(),
        calibration_ticks: calibrate(),
    };
    let counted_checksum = checksum(memory);

    let mut output = host::Output::create();
    scrub(memory);
    draw_frame(&model, job, memory, Some(&mut output));
    if checksum(memory) != counted_checksum {
        host::fail(Failure::FramesDiffer, &[]);
    }
    output.send(bytemuck::bytes_of(&report));
    host::finish()
}

/// Everything that is counted. The profiler finds it by name.
#[inline(never)]
#[unsafe(no_mangle)]
fn draw_frame(model: &Model, job: &Job, memory: &mut [u8], output: Option<&mut host::Output>) {
    // Hidden from the optimiser, which could otherwise make a copy that draws nothing.
    let mut output = black_box(output);
    let size = Size::from(job.size);
    let camera = model.fit_depth(model.camera(), size);
    let draw = model.draw(&camera);
    let renderer = match job.tile {
        [0, 0] => Renderer::new(size, memory),
        tile => Renderer::with_tile(size, tile.into(), memory),
    };
    let Ok(mut renderer) = renderer else {
        host::fail(Failure::RendererRejected, &[])
    };
    let draws: [&dyn Drawable; 1] = [&draw];
    let mut frame = renderer.frame(Rgb565::BLACK, &draws);
    while let Some(tile) = frame.next_tile() {
        if let Some(output) = &mut output {
            send_tile(output, tile.area(), tile.pixels());
        }
    }
}

#[inline(never)]
fn send_tile(output: &mut host::Output, area: Rectangle, pixels: &[u16]) {
    let header = TileHeader {
        top_left: [area.top_left.x as u32, area.top_left.y as u32],
        size: area.size.into(),
    };
    output.send(bytemuck::bytes_of(&header));
    output.send(bytemuck::cast_slice(pixels));
}

/// The difference between two loops, so that starting and stopping the clock cancel.
#[inline(never)]
fn calibrate() -> u32 {
    let ticks = |instructions| cpu::ticks_of(&mut || cpu::spin(instructions));
    (ticks(2 * CALIBRATION_INSTRUCTIONS) - ticks(CALIBRATION_INSTRUCTIONS)) as u32
}

/// Not zeros: a renderer that relied on cleared memory must not get away with it.
fn scrub(memory: &mut [u8]) {
    memory.fill(0xA5);
}

/// FNV-1a.
#[inline(never)]
fn checksum(memory: &[u8]) -> u32 {
    memory.iter().fold(0x811C_9DC5, |hash, &byte| {
        (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)
    })
}
