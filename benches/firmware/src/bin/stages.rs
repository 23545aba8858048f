//! Counts the second frame of a model under a stage, after an uncounted one that leaves its history.
#![no_std]
#![no_main]

#[path = "../stages_scene.rs"]
mod stages_scene;

use core::slice;
use core::sync::atomic::AtomicU32;

use embedded_graphics_core::{pixelcolor::Rgb565, prelude::*};
use smalti::effects::Temporal;
use smalti::target::Target;
use smalti::{Model, Renderable, Stats};
use smalti_bench_firmware::protocol::{Failure, Job};
use smalti_bench_firmware::{cpu, harness, host, host::Output};
use stages_scene::Screen;

/// The renderer's region has room for 2 MiB, and the history is its second half.
const HALF_BYTES: usize = 1 << 20;

unsafe extern "C" {
    static _renderer_start: AtomicU32;
}

#[cpu::entry]
fn main() -> ! {
    // SAFETY: this is the only call.
    let (job, model, memory) = unsafe { harness::start(1) };
    let (size, model) = (
        job.size.into(),
        Model::from_bytes(model).and_then(Model::basic),
    );
    let (Ok(model), ..=HALF_BYTES) = (model, memory.len().max(4 * Temporal::words(size))) else {
        host::fail(Failure::ModelRejected, &[])
    };
    // SAFETY: it lies within the region and beyond the renderer's memory, and any bits are a word.
    let history = unsafe {
        slice::from_raw_parts(
            (&raw const _renderer_start).wrapping_byte_add(HALF_BYTES),
            Temporal::words(size),
        )
    };
    let draw = |number, memory: &mut [u8], output: Option<&Output>| {
        let mut stats = Stats::default();
        let screen = Tiles(job, memory, output, &mut stats);
        match stages_scene::frame((job.variant, number), (&model, size), history, screen) {
            Ok(()) => stats,
            Err(_) => host::fail(Failure::RendererRejected, &[]),
        }
    };
    harness::measure(
        (job, memory),
        |memory| _ = draw(0, memory, None),
        |memory, output| draw(1, memory, output),
    )
}

struct Tiles<'a>(&'a Job, &'a mut [u8], Option<&'a Output>, &'a mut Stats);

impl Screen for Tiles<'_> {
    #[inline(never)]
    fn show<T: Target<Pixel = u16>>(self, scene: &dyn Renderable<T>) {
        let mut renderer = harness::renderer(self.0, self.1);
        *self.3 = harness::pull(&mut renderer.frame(Rgb565::BLACK, scene), self.2);
    }
}
