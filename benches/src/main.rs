//! `cargo mcu-bench`: draws a model on an emulated microcontroller and counts the cost.
//!
//! `docs/benchmark.md` gives the method.

mod baselines;
mod check;
mod cores;
mod cpu;
#[path = "../firmware/src/cube_scene.rs"]
mod cube_scene;
mod demos;
mod effects;
mod elf;
mod enlarge;
mod findings;
mod firmware;
mod grid;
mod history;
mod lights;
mod lit_cube;
mod measure;
mod profile;
#[path = "../firmware/src/protocol.rs"]
mod protocol;
mod qemu;
mod ram_loops;
mod recorded;
mod rp2040;
mod savings;
mod scaling;
mod scene;
mod single;
mod stages;
mod table;
mod trace;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{ArgGroup, Parser};

use crate::{cpu::Cpu, scene::Settings};

/// Printed wherever a count is.
const NOT_CYCLES: &str = "These are instruction counts from an emulator (QEMU), not cycles.";

const ABOUT_A_MODEL: [&str; 8] = [
    "model",
    "clip",
    "millis",
    "size",
    "json",
    "out",
    "profile",
    "profile_out",
];

/// Draws a model on an emulated microcontroller, and counts instructions, RAM and code.
#[derive(Parser)]
#[command(name = "cargo mcu-bench", bin_name = "cargo mcu-bench")]
#[command(group = ArgGroup::new("task").conflicts_with_all(ABOUT_A_MODEL))]
struct Arguments {
    /// A glTF, GLB, OBJ, STL or baked file. Without one: the table of the benchmark scenes
    model: Option<PathBuf>,
    /// The CPU to emulate [default: all for the table, else cortex-m4]
    #[arg(long)]
    cpu: Option<Cpu>,
    /// Split the frame between two cores, each with memory of its own, and count each alone
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=2))]
    #[arg(conflicts_with_all = ["task", "profile", "profile_out"])]
    cores: u8,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    playing: scene::Playing,
    #[command(flatten)]
    outputs: single::Outputs,
    /// Fail unless the table meets its limits, and all pictures and kernels agree
    #[arg(long, group = "task")]
    check: bool,
    /// Rewrite benches/recorded.tsv, which --check holds the counts and sizes to
    #[arg(long, group = "task", conflicts_with_all = ["tile", "memory"])]
    record: bool,
    /// Count a frame of a city with each way of leaving work undone
    #[arg(long, group = "task")]
    savings: bool,
    /// Count a frame of each effect's demo, at 240x240
    #[arg(long, group = "task")]
    demos: bool,
    /// Count each kind of anti-aliasing, and order-independent transparency
    #[arg(long, group = "task")]
    effects: bool,
    /// Count temporal anti-aliasing, depth of field and outlines
    #[arg(long, group = "task")]
    stages: bool,
    /// Estimate the cycles of the benchmark scenes on an emulated RP2040
    #[arg(long, group = "task", conflicts_with = "cpu")]
    rp2040: bool,
    /// Count a room under 32 point lights, with deferred and with forward shading [default CPU: cortex-m33]
    #[arg(long, group = "task")]
    lights: bool,
    /// Print a table as the manual has it
    #[arg(long, conflicts_with_all = ABOUT_A_MODEL, conflicts_with_all = ["check", "record"])]
    markdown: bool,
}

fn main() -> ExitCode {
    let arguments = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        Err(help) if !help.use_stderr() => help.exit(),
        Err(error) => {
            let text = error.to_string();
            eprintln!("{}", one_line(text.split("\n\n").next().unwrap_or(&text)));
            return ExitCode::from(2);
        }
    };
    match run(&arguments) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {}", one_line(&format!("{error:#}")));
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let (settings, markdown) = (&arguments.settings, arguments.markdown);
    let cpu = arguments.cpu.unwrap_or(Cpu::CortexM4);
    let cpus = arguments
        .cpu
        .as_ref()
        .map_or(Cpu::ALL, std::slice::from_ref);
    match arguments {
        Arguments {
            model: Some(model),
            cores,
            playing,
            outputs,
            ..
        } => single::run(model, (cpu, *cores), (settings, playing), outputs),
        _ if settings.features.effects != smalti_sim::internal::Effects::NONE => {
            anyhow::bail!("--aa and --oit need a MODEL; --effects counts them all")
        }
        Arguments { check: true, .. } => check::run(cpus, settings),
        Arguments { record: true, .. } => table::record(cpus, settings),
        Arguments { savings: true, .. } => savings::show(cpu, settings, markdown),
        Arguments { effects: true, .. } => effects::show(cpu, settings, markdown),
        Arguments { demos: true, .. } => demos::show(cpu, settings, markdown),
        Arguments { stages: true, .. } => history::show(cpu, settings, markdown),
        Arguments { rp2040: true, .. } => rp2040::show(settings, markdown),
        Arguments { lights: true, .. } => {
            lights::show(arguments.cpu.unwrap_or(Cpu::CortexM33), settings, markdown)
        }
        Arguments { cores: 2, .. } => cores::show(cpu, settings, markdown),
        _ => table::show(cpus, settings, markdown),
    }
}

fn one_line(text: &str) -> String {
    text.lines().map(str::trim).collect::<Vec<_>>().join(" ")
}

/// The root of the checkout.
fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .parent()
        .expect("the runner is in a folder of the repository")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn accepts(line: &str) -> bool {
        Arguments::try_parse_from(["mcu-bench"].into_iter().chain(line.split_whitespace())).is_ok()
    }

    #[test]
    fn options_about_one_picture_need_a_model() {
        for option in [
            "--json",
            "--clip Run",
            "--time 1",
            "--out a.png",
            "--size 8x8",
            "--profile",
        ] {
            assert!(!accepts(option), "{option}");
            assert!(!accepts(&format!("--check {option}")), "{option}");
            assert!(accepts(&format!("a.glb {option}")), "{option}");
        }
    }

    #[test]
    fn table_takes_a_cpu_and_the_renderer_settings() {
        assert!(accepts(""));
        assert!(accepts("--check --cpu rv32imac --tile 16x16 --memory 8192"));
        assert!(!accepts("--check a.glb"));
    }

    #[test]
    fn only_the_default_firmware_and_settings_are_recorded() {
        assert!(accepts("--record --cpu rv32imac"));
        for option in [
            "--scalar",
            "--ram-loops",
            "--tile 8x8",
            "--memory 9000",
            "--cores 2",
            "--check",
        ] {
            assert!(!accepts(&format!("--record {option}")), "{option}");
        }
    }
}
