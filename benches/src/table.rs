//! `cargo mcu-bench` with no model: the table of the benchmark scenes, and `--check`.

use std::fs;

use anyhow::{Context, Result, anyhow, ensure};

use crate::firmware::{Firmware, Program};
use crate::measure::Measurement;
use crate::scene::{Scene, Settings};
use crate::{NOT_CYCLES, baselines::Baseline, cores, cpu::Cpu, qemu, repository, savings, scaling};

/// One benchmark scene on one CPU.
struct Row {
    subject: String,
    measurement: Measurement,
    baseline: Baseline,
}

/// Prints the table. Only a wrong picture is a failure.
pub fn show(cpus: &[Cpu], settings: &Settings) -> Result<()> {
    let scenes = load_scenes("benches/scenes", settings)?;
    for row in print_table(&build(cpus)?, &scenes)? {
        row.measurement.require_match().context(row.subject)?;
    }
    Ok(())
}

/// Prints the table, then makes every check, so that one failure hides no other.
pub fn check(cpus: &[Cpu], settings: &Settings) -> Result<()> {
    let firmwares = build(cpus)?;
    let mut outcomes = Vec::new();
    let scenes = load_scenes("benches/scenes", settings)?;
    let rows = print_table(&firmwares, &scenes)?;
    for row in &rows {
        let Row {
            subject,
            measurement,
            baseline,
        } = row;
        let checks = [
            measurement.require_match(),
            measurement.require_ram(),
            baseline.require_lead(measurement.instructions),
        ];
        outcomes.extend(checks.map(|check| check.context(subject.clone())));
    }
    for (&cpu, rows) in cpus.iter().zip(rows.chunks(scenes.len())) {
        let counts = rows.iter().map(|row| row.measurement.instructions);
        let counted: Vec<_> = scenes.iter().zip(counts).collect();
        if matches!(cpu, Cpu::CortexM4 | Cpu::CortexM33) {
            outcomes.extend(cores::check(cpu, &counted)?);
        }
    }
    let pairs = scaling::pairs(settings)?;
    for firmware in &firmwares {
        outcomes.extend(scaling::check(firmware, &pairs)?);
    }

    println!();
    let pictures = load_scenes("tests/scenes", settings)?;
    for firmware in &firmwares {
        let cpu = firmware.cpu;
        let mut matching = 0;
        for scene in &pictures {
            let outcome = Measurement::take(firmware, scene).and_then(|it| it.require_match());
            matching += usize::from(outcome.is_ok());
            outcomes.push(outcome.with_context(|| format!("{} on {cpu}", scene.name)));
        }
        println!(
            "{cpu}: {matching} of {} test scenes match the host",
            pictures.len()
        );

        if matches!(cpu, Cpu::CortexM4 | Cpu::CortexM0plus) {
            let city = savings::check(cpu, settings);
            outcomes.push(city.with_context(|| format!("the city on {cpu}")));
        }

        let kernels = compare_kernels(cpu).with_context(|| format!("kernels on {cpu}"));
        outcomes.push(kernels.map(|cases| {
            println!("{cpu}: the kernels equal their scalar forms in {cases} cases");
        }));
    }

    let failures: Vec<_> = outcomes.into_iter().filter_map(Result::err).collect();
    for failure in &failures {
        println!("FAILED {}", crate::one_line(&format!("{failure:#}")));
    }
    ensure!(
        failures.is_empty(),
        "{} of the checks failed",
        failures.len()
    );
    println!("Every check passed.");
    Ok(())
}

fn build(cpus: &[Cpu]) -> Result<Vec<Firmware>> {
    let firmwares = cpus.iter().map(|&cpu| Firmware::build(cpu, Program::Frame));
    firmwares.collect()
}

fn load_scenes(folder: &str, settings: &Settings) -> Result<Vec<Scene>> {
    let folder = repository().join(folder);
    let mut paths = Vec::new();
    for entry in fs::read_dir(&folder).with_context(|| folder.display().to_string())? {
        paths.push(entry?.path());
    }
    paths.retain(|path| path.extension().is_some_and(|it| it == "glb"));
    paths.sort();
    ensure!(!paths.is_empty(), "{} has no .glb file", folder.display());
    paths.iter().map(|it| Scene::load(it, settings)).collect()
}

fn print_table(firmwares: &[Firmware], scenes: &[Scene]) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for firmware in firmwares {
        let cpu = firmware.cpu;
        println!("{cpu}, {} bytes of code", firmware.elf.code_bytes);
        println!(
            "scene    instructions     RAM  = host      budget   used    best peer  peer/ours"
        );
        for scene in scenes {
            let subject = format!("{} on {cpu}", scene.name);
            let row = Row {
                measurement: Measurement::take(firmware, scene).context(subject.clone())?,
                baseline: Baseline::find(cpu, &scene.name)?,
                subject,
            };
            println!("{:<8} {}", scene.name, figures(&row));
            rows.push(row);
        }
        println!();
    }
    println!("{NOT_CYCLES}");
    Ok(rows)
}

fn figures(row: &Row) -> String {
    let Measurement {
        instructions,
        ram_bytes,
        matches_host,
        ..
    } = row.measurement;
    let matches = if matches_host { "yes" } else { "NO" };
    let budget = row.baseline.budget;
    let used = 100.0 * instructions as f64 / budget as f64;
    let peer = match &row.baseline.best_peer {
        Some(peer) => {
            let ratio = peer.instructions as f64 / instructions as f64;
            format!("{:>12} {ratio:>9.2}x  {}", peer.instructions, peer.name)
        }
        None => format!("{:>12}", "none"),
    };
    format!("{instructions:>12} {ram_bytes:>7} {matches:>7} {budget:>11} {used:>5.0}% {peer}")
}

/// The number of cases in which this CPU's kernels were compared, all of them equal.
fn compare_kernels(cpu: Cpu) -> Result<u32> {
    let output = qemu::run(&Firmware::build(cpu, Program::Kernels)?, &[])?;
    let cases = output.try_into().map(u32::from_le_bytes);
    let cases = cases.map_err(|_| anyhow!("the firmware's output is not one count"))?;
    ensure!(cases > 0, "no case was compared");
    Ok(cases)
}
