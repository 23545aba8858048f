//! Counts one frame of an effect's demo, with the passes before it. Its buffers are on the stack.
#![no_std]
#![no_main]

use core::cell::RefCell;
use core::convert::Infallible;

use smalti::Stats;
use smalti_bench_firmware::protocol::{Failure, Job};
use smalti_bench_firmware::{cpu, harness, host, host::Output};
use smalti_demos::internal::{Audience, show_effect};
use smalti_demos::{Demo, Input};

#[cpu::entry]
fn main() -> ! {
    // SAFETY: this is the only call.
    let (job, _, memory) = unsafe { harness::start(1) };
    show_effect(job.variant as usize, Counter(job, memory));
    host::fail(Failure::ModelRejected, &[])
}

struct Counter<'a>(&'a Job, &'a mut [u8]);

impl Audience for Counter<'_> {
    type Output = Infallible;

    #[inline(never)]
    fn watch<D: Demo + 'static>(self) -> Infallible {
        let Self(job, memory) = self;
        let mut demo = D::new(job.size.into());
        let (demo, input) = (RefCell::new(&mut demo), Input::at(job.seconds as u32));
        let settle = |memory: &mut [u8]| {
            demo.borrow_mut().advance(&input);
            accepted(demo.borrow_mut().settle(memory));
        };
        let draw = |memory: &mut [u8], output: Option<&Output>| {
            draw_frame::<D>((job, &input), &mut demo.borrow_mut(), memory, output)
        };
        harness::measure((job, memory), settle, draw)
    }
}

fn accepted(pass: Result<(), smalti::Error>) {
    pass.unwrap_or_else(|_| host::fail(Failure::RendererRejected, &[]));
}

/// Everything that is counted.
#[inline(never)]
fn draw_frame<D: Demo>(
    (job, input): (&Job, &Input),
    demo: &mut D,
    memory: &mut [u8],
    output: Option<&Output>,
) -> Stats {
    demo.advance(input);
    accepted(demo.prepare(memory));
    let (mut renderer, scene) = (harness::renderer(job, memory), demo.scene());
    let mut frame = renderer.frame(demo.background(), &scene);
    let output = core::hint::black_box(output);
    while let Some(mut tile) = frame.next_tile() {
        demo.overlay(&mut tile);
        let area = tile.area();
        let pixels = bytemuck::cast_slice(tile.encode(smalti::output::Rgb565Le));
        if let Some(output) = output {
            harness::send_tile(output, area, pixels);
        }
    }
    frame.stats()
}
