//! Draws one frame on both cores of mps2-an521 at once, and sends its tiles. Nothing is counted.
#![no_std]
#![no_main]

use core::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use core::sync::atomic::{AtomicBool, AtomicPtr};
use core::{hint, ptr};

use bytemuck::Zeroable;
use embedded_graphics_core::{pixelcolor::Rgb565, prelude::*};
use smalti::HalfRenderer;
use smalti_bench_firmware::protocol::{Failure, Report};
use smalti_bench_firmware::{cpu, harness, host};

#[cpu::entry]
fn main() -> ! {
    // SAFETY: this is the only call.
    let (job, model, memory) = unsafe { harness::start(2) };
    let model = harness::model(model);
    let camera = model.fit_depth(model.camera(), job.size.into());
    let draw = model.draw(&camera);
    let (first, second) = memory.split_at_mut(job.memory_bytes as usize);
    let Ok([mut first, mut second]) = harness::renderer::<Rgb565>(job, first).split(second) else {
        host::fail(Failure::RendererRejected, &[])
    };

    // The cores take turns at the output, as they would at a display.
    let (output, busy) = (host::Output::create(), AtomicBool::new(false));
    let work = |half: &mut HalfRenderer| {
        let mut frame = half.frame(Rgb565::BLACK, &draw);
        while let Some(tile) = frame.next_tile() {
            wait_until(|| !busy.swap(true, Acquire));
            harness::send_tile(&output, tile.area(), tile.pixels());
            busy.store(false, Release);
        }
    };
    join(|| work(&mut first), &mut || work(&mut second));
    output.send(bytemuck::bytes_of(&Report::zeroed()));
    host::finish()
}

type Task<'a> = &'a mut (dyn FnMut() + Send);

/// The second core's task, until it has done it.
static TASK: AtomicPtr<()> = AtomicPtr::new(ptr::null_mut());
static STARTED: AtomicBool = AtomicBool::new(false);

/// The SSE-200's registers for where the second core's vectors are, and for holding cores in reset.
const INITSVTOR1: *mut usize = 0x5002_1114 as _;
const CPUWAIT: *mut u32 = 0x5002_1118 as _;
/// Each core's own switch for its FPU, whose registers the compiler uses to copy.
const CPACR: *mut u32 = 0xE000_ED88_usize as _;

#[repr(C, align(128))]
struct Vectors {
    stack_top: *mut [u64; 0],
    reset_nmi_and_fault: [extern "C" fn() -> !; 3],
}

/// Runs `here` on this core while the second runs `there`. The second starts only once.
fn join(here: impl FnOnce(), mut there: Task) {
    let mut stack = [0u64; 2048];
    let vectors = Vectors {
        stack_top: stack.as_mut_ptr_range().end.cast(),
        reset_nmi_and_fault: [second_core, fault, fault],
    };
    TASK.store((&raw mut there).cast(), Release);
    // SAFETY: the stack and the vectors outlive the task, after which the second core uses neither.
    unsafe {
        INITSVTOR1.write_volatile((&raw const vectors).expose_provenance());
        cortex_m::asm::dsb();
        CPUWAIT.write_volatile(0);
    }
    wait_until(|| STARTED.load(Relaxed));
    here();
    wait_until(|| TASK.load(Acquire).is_null());
}

extern "C" fn second_core() -> ! {
    // SAFETY: this only allows more instructions.
    unsafe { CPACR.write_volatile(0xF << 20) };
    cortex_m::asm::isb();
    STARTED.store(true, Relaxed);
    // SAFETY: `join` has stored a task that may be sent, and leaves it alone until it is cleared.
    unsafe { (*TASK.load(Acquire).cast::<Task>())() };
    TASK.store(ptr::null_mut(), Release);
    loop {
        hint::spin_loop();
    }
}

extern "C" fn fault() -> ! {
    host::fail(Failure::Fault, &[])
}

fn wait_until(done: impl Fn() -> bool) {
    while !done() {
        hint::spin_loop();
    }
}
