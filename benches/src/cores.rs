//! One frame on two cores: each half counted alone, and both run together.

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;

use crate::findings::Findings;
use crate::firmware::{Firmware, Program};
use crate::grid::{Grid, figure, percent};
use crate::measure::{self, Measurement};
use crate::scene::{Scene, Settings};
use crate::table::{Results, Row};
use crate::{NOT_CYCLES, cpu::Cpu, qemu};

/// The scenes on which the busier core may do at most `MOST_PERCENT` of one core's work.
const BALANCED: [&str; 3] = ["globe", "room", "terrain"];
const MOST_PERCENT: u64 = 60;

/// Prints the busier core's share of each scene. Only a wrong picture is a failure.
pub fn show(cpu: Cpu, settings: &Settings, markdown: bool) -> Result<()> {
    let scenes = Scene::load_folder("benches/scenes", settings)?;
    let alone = Results::take(cpu, settings.features, &scenes)?;
    let halves = split(&alone)?;
    for (scene, halves) in scenes.iter().zip(&halves) {
        halves
            .require_match()
            .with_context(|| subject(scene, cpu))?;
    }
    grid(&alone, &halves).print(markdown, NOT_CYCLES);
    Ok(())
}

/// Checks the scenes that one core of a Cortex-M33 has drawn `alone`.
pub fn check(alone: &Results, findings: &mut Findings) -> Result<()> {
    let Firmware { cpu, features, .. } = alone.firmware;
    let (halves, both) = (
        split(alone)?,
        Firmware::build(cpu, Program::Cores, features)?,
    );
    for (row, halves) in alone.rows.iter().zip(&halves) {
        let mut checks = vec![
            halves.require_match(),
            halves.require_ram(),
            run_together(&both, row.scene, halves),
        ];
        if BALANCED.contains(&row.scene.name.as_str()) {
            checks.push(require_balance(
                halves.instructions,
                row.measurement.instructions,
            ));
        }
        findings.require_all(&subject(row.scene, cpu), checks);
    }
    findings.say(format!("\n{}", grid(alone, &halves).text()));
    findings.say("Each was also drawn by both cores of mps2-an521 at once.");
    Ok(())
}

fn split(alone: &Results) -> Result<Vec<Measurement>> {
    let Firmware { cpu, features, .. } = alone.firmware;
    let firmware = Firmware::build(cpu, Program::Half, features)?;
    let take = |Row { scene, .. }: &Row| {
        Measurement::take(&firmware, scene).with_context(|| subject(scene, cpu))
    };
    alone.rows.par_iter().map(take).collect()
}

fn subject(scene: &Scene, cpu: Cpu) -> String {
    format!("{} on two cores of {cpu}", scene.name)
}

fn grid(alone: &Results, halves: &[Measurement]) -> Grid {
    let header = [
        "Scene",
        "One core",
        "First of two",
        "Second",
        "Busier / one",
    ];
    let mut grid = Grid::new(1, &header);
    for (row, halves) in alone.rows.iter().zip(halves) {
        let alone = row.measurement.instructions;
        grid.push([
            row.scene.name.clone(),
            figure(alone),
            figure(halves.instructions_by_core[0]),
            figure(halves.instructions_by_core[1]),
            percent(halves.instructions, alone),
        ]);
    }
    grid
}

/// Fails unless the two cores of mps2-an521, running at once, draw the host's picture.
pub fn run_together(firmware: &Firmware, scene: &Scene, halves: &Measurement) -> Result<()> {
    let job = scene.job(&firmware.elf, halves.renderer_bytes as u32, false)?;
    let output = qemu::run(firmware, &job)?;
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
