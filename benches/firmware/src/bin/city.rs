//! Counts one frame of the city, after an uncounted one that leaves it its hints.
#![no_std]
#![no_main]

use core::cell::RefCell;

use embedded_graphics_core::{pixelcolor::Rgb565, prelude::*};
use smalti::Stats;
use smalti_bench_firmware::{cpu, harness, host::Output, protocol::Job};
use smalti_demos::internal::{City, Savings};

#[cpu::entry]
fn main() -> ! {
    // SAFETY: this is the only call.
    let (job, _, memory) = unsafe { harness::start(1) };
    let [savings, view, view_before, _] = job.variant.to_le_bytes();
    let city = &RefCell::new(City::new(Savings(savings)));
    let prepare = |memory: &mut [u8]| {
        let mut city = city.borrow_mut();
        *city = City::new(Savings(savings));
        if Savings(savings).has(Savings::HINTS) {
            draw_frame(&city, view_before, (job, memory), None);
        }
    };
    let draw = |memory: &mut [u8], output: Option<&Output>| {
        draw_frame(&city.borrow(), view, (job, memory), output)
    };
    harness::measure((job, memory), prepare, draw)
}

#[inline(never)]
fn draw_frame(
    city: &City,
    view: u8,
    (job, memory): (&Job, &mut [u8]),
    output: Option<&Output>,
) -> Stats {
    let mut renderer = harness::renderer(job, memory);
    city.frame(&City::VIEWS[usize::from(view)], |scene| {
        harness::pull(&mut renderer.frame(Rgb565::BLACK, scene), output)
    })
}
