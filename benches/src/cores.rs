//! One frame on two cores: each half counted alone, and both run together.

use anyhow::{Context, Result, ensure};

use crate::firmware::{Firmware, Program};
use crate::measure::{self, Measurement};
use crate::{cpu::Cpu, qemu, scene::Scene};

/// The scenes on which the busier core may do at most `MOST_PERCENT` of one core's work.
const BALANCED: [&str; 3] = ["globe", "room", "terrain"];
const MOST_PERCENT: u64 = 60;

/// Prints the busier core's share of each scene, beside what one core took, and gives every check.
pub fn check(cpu: Cpu, scenes: &[(&Scene, u64)]) -> Result<Vec<Result<()>>> {
    let firmware = Firmware::build(cpu, Program::Half)?;
    println!("\n{cpu}, two cores");
    println!("scene        one core        first       second  busier     RAM");
    let mut outcomes = Vec::new();
    for &(scene, alone) in scenes {
        let subject = || format!("{} on two cores of {cpu}", scene.name);
        let halves = Measurement::take(&firmware, scene).with_context(subject)?;
        println!(
            "{:<8} {alone:>12} {:>12} {:>12} {:>6.1}% {:>7}",
            scene.name,
            halves.instructions_by_core[0],
            halves.instructions_by_core[1],
            100.0 * halves.instructions as f64 / alone as f64,
            halves.ram_bytes,
        );
        let mut checks = vec![halves.require_match(), halves.require_ram()];
        if BALANCED.contains(&scene.name.as_str()) {
            checks.push(require_balance(halves.instructions, alone));
        }
        if cpu == Cpu::CortexM33 {
            checks.push(run_together(scene, &halves));
        }
        outcomes.extend(checks.into_iter().map(|it| it.with_context(subject)));
    }
    if cpu == Cpu::CortexM33 {
        println!("Each was also drawn by both cores of mps2-an521 at once.");
    }
    Ok(outcomes)
}

/// Fails unless the two cores of mps2-an521, running at once, draw the host's picture.
pub fn run_together(scene: &Scene, halves: &Measurement) -> Result<()> {
    let firmware = Firmware::build(Cpu::CortexM33, Program::Cores)?;
    let job = scene.job(&firmware.elf, halves.renderer_bytes as u32, false)?;
    let output = qemu::run(&firmware, &job)?;
    let (pixels, _) = measure::decode(&[output], scene.settings.size)?;
    ensure!(
        pixels == scene.host_picture.pixels(),
        "both cores at once drew another picture than the host's"
    );
    Ok(())
}

fn require_balance(busier: u64, alone: u64) -> Result<()> {
    ensure!(
        100 * busier <= MOST_PERCENT * alone,
        "the busier core's {busier} instructions are over {MOST_PERCENT}% of one core's {alone}"
    );
    Ok(())
}
