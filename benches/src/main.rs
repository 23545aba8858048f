//! `cargo mcu-bench`: draws a model on an emulated microcontroller and counts the cost.
//!
//! `docs/benchmark.md` gives the method.

mod baselines;
mod cores;
mod cpu;
mod elf;
mod enlarge;
mod firmware;
mod measure;
mod profile;
#[path = "../firmware/src/protocol.rs"]
mod protocol;
mod qemu;
mod savings;
mod scaling;
mod scene;
mod single;
mod table;
mod trace;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;

use crate::{cpu::Cpu, scene::Settings};

/// Printed wherever a count is.
const NOT_CYCLES: &str = "These are instruction counts from an emulator (QEMU), not cycles.";

/// Draws a model on an emulated microcontroller, and counts instructions, RAM and code.
#[derive(Parser)]
#[command(name = "cargo mcu-bench", bin_name = "cargo mcu-bench")]
struct Arguments {
    /// A glTF or GLB file. Without one: the table of the benchmark scenes
    model: Option<PathBuf>,
    /// The CPU to emulate [default: cortex-m4 for a model or the savings, all for the table]
    #[arg(long)]
    cpu: Option<Cpu>,
    /// Split the frame between two cores, each with memory of its own, and count each alone
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=2))]
    #[arg(requires = "model", conflicts_with_all = ["check", "profile", "profile_out"])]
    cores: u8,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    outputs: single::Outputs,
    /// Fail unless the table meets its limits, and all pictures and kernels agree
    #[arg(long, conflicts_with_all = ["model", "size", "json", "out", "profile", "profile_out"])]
    check: bool,
    /// Count a frame of a city with each way of leaving work undone
    #[arg(long, conflicts_with_all = ["model", "check", "cores", "size", "json", "out", "profile", "profile_out"])]
    savings: bool,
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
    let Arguments { cpu, settings, .. } = arguments;
    if let Some(model) = &arguments.model {
        let cpu = cpu.unwrap_or(Cpu::CortexM4);
        return single::run(model, (cpu, arguments.cores), settings, &arguments.outputs);
    }
    if arguments.savings {
        return savings::show(cpu.unwrap_or(Cpu::CortexM4), settings);
    }
    let cpus = cpu.as_ref().map_or(Cpu::ALL, std::slice::from_ref);
    if arguments.check {
        table::check(cpus, settings)
    } else {
        table::show(cpus, settings)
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
            "--cores 2",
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
}
