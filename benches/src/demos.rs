//! `cargo mcu-bench --demos`: what the effects' demos cost.

use anyhow::{Context, Result, ensure};
use embedded_graphics_core::geometry::Size;
use rayon::prelude::*;
use smalti::I16F16;
use smalti_demos::Input;
use smalti_demos::internal::EFFECTS;
use smalti_sim::internal::start_demo;

use crate::firmware::{Firmware, Program};
use crate::grid::{Grid, figure};
use crate::scene::{Settings, Task};
use crate::{NOT_CYCLES, cpu::Cpu, effects, measure::Measurement};

const SIZE: Size = Size::new(240, 240);
const MILLIS: u32 = 1000;
/// An RP2350's.
const ALL_RAM: u64 = 520 * 1024;

/// The most instructions and bytes of RAM that a demo may take on a Cortex-M33.
fn budget(name: &str) -> (u64, u64) {
    match name {
        "shadows" => (10_000_000, 80 * 1024),
        "normalmap" | "reflection" => (10_000_000, ALL_RAM),
        "pbr" => (15_000_000, ALL_RAM),
        _ => (u64::MAX, ALL_RAM),
    }
}

/// Prints their table. A picture that is not the host's is a failure, and so is too much RAM.
pub fn show(cpu: Cpu, settings: &Settings, markdown: bool) -> Result<()> {
    table(&measure(cpu, settings)?).print(markdown, NOT_CYCLES);
    Ok(())
}

/// Fails unless each is the host's picture, in 32 KiB and its buffers, and within its budget.
pub fn check(cpu: Cpu, settings: &Settings) -> Result<String> {
    let measurements = measure(cpu, settings)?;
    for (name, it) in EFFECTS.iter().zip(&measurements) {
        let (instructions, bytes) = budget(name);
        ensure!(
            it.instructions <= instructions,
            "the demo {name} takes {} instructions: more than {instructions}",
            it.instructions
        );
        ensure!(
            it.ram_bytes <= bytes,
            "the demo {name} takes {} bytes of RAM: more than {bytes}",
            it.ram_bytes
        );
    }
    Ok(table(&measurements).text())
}

fn table(measurements: &[Measurement]) -> Grid {
    let mut grid = Grid::new(1, &["Demo", "Instructions", "RAM", "Of which buffers"]);
    for (name, it) in EFFECTS.iter().zip(measurements) {
        let figures = [it.instructions, it.ram_bytes, it.buffer_bytes].map(figure);
        grid.push([format!("`{name}`")].into_iter().chain(figures));
    }
    grid
}

fn measure(cpu: Cpu, settings: &Settings) -> Result<Vec<Measurement>> {
    let settings = Settings {
        size: SIZE,
        ..*settings
    };
    let firmware = Firmware::build(cpu, Program::Demo, settings.features)?;
    let measure = |(variant, name): (usize, &&str)| {
        let mut demo = start_demo(name, SIZE)?;
        let picture = demo.replay(&[Input::at(MILLIS)], &settings.options())?;
        let state = size_of_val(&*demo) as u64;
        let task = Task {
            settings,
            model: &[],
            variant: variant as u32,
            seconds: I16F16::from_bits(MILLIS as i32),
            host_picture: &picture,
            // Whole kibibytes, so that a demo's few other fields count as its frame's.
            buffer_bytes: state / 1024 * 1024,
        };
        effects::sound(&firmware, task).with_context(|| format!("the demo {name} on {cpu}"))
    };
    EFFECTS.par_iter().enumerate().map(measure).collect()
}
