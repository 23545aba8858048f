//! The part of `boards/check` that follows the builds.

mod boards;
mod dialogue;
mod emulator;
mod image;
mod log;
mod report;
mod script;
mod trial;
mod viewer;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use clap::builder::PossibleValuesParser;
use rayon::prelude::*;

use crate::boards::{BOARDS, Board};
use crate::image::Image;
use crate::trial::Figures;

/// The board and the demo that are held to these bounds.
const BOUNDED: (&str, &str) = ("waveshare-round", "watch");
const FEWEST_FRAMES_A_SECOND: f64 = 30.0;
const MOST_RAM: u32 = 48 * 1024;

/// Sizes firmware, writes its UF2 files, and runs those for the RP2040 in an emulator.
#[derive(Parser)]
struct Arguments {
    /// Prints where this demo spends its cycles, and applies no bounds.
    #[arg(long, value_name = "DEMO", value_parser = PossibleValuesParser::new(smalti_sim::internal::BOARD_DEMOS))]
    profile: Option<String>,
    /// The program that `boards/inspect/decoder` builds.
    #[arg(long)]
    decoder: PathBuf,
    /// ELF files, each in a folder that is named after its chip.
    #[arg(required = true)]
    images: Vec<PathBuf>,
}

fn main() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: Arguments) -> Result<()> {
    let profile = arguments.profile.as_deref();
    let read = |path: &PathBuf| {
        Image::read(path).with_context(|| format!("cannot read {}", path.display()))
    };
    let images = arguments
        .images
        .iter()
        .map(read)
        .collect::<Result<Vec<_>>>()?;
    report::print_sizes(&images)?;

    let runs_of = |image: &Image| {
        let runs = inspect(image, &arguments.decoder, profile);
        runs.with_context(|| format!("{} fails", image.name))
    };
    let runs: Result<Vec<_>> = images.par_iter().map(runs_of).collect();
    let runs: Vec<_> = runs?.into_iter().flatten().collect();
    report::print_runs(&runs);
    if profile.is_some() {
        return Ok(());
    }
    let bounded = runs
        .iter()
        .find(|(board, it)| (board.name, it.demo) == BOUNDED);
    let (board, demo) = BOUNDED;
    let (_, figures) = bounded.with_context(|| format!("{board} was not run"))?;
    let (rate, ram) = (figures.frames_a_second(), figures.ram());
    ensure!(
        rate >= FEWEST_FRAMES_A_SECOND && ram <= MOST_RAM,
        "{demo} on {board} must reach {FEWEST_FRAMES_A_SECOND} frames a second in {MOST_RAM} bytes of RAM, \
         but reaches {rate:.2} in {ram}"
    );
    Ok(())
}

fn inspect(
    image: &Image,
    decoder: &Path,
    profiled: Option<&str>,
) -> Result<Vec<(&'static Board, Figures)>> {
    let Some(uf2) = image.write_uf2()?.filter(|_| image.chip == "rp2040") else {
        return Ok(Vec::new());
    };
    let board = BOARDS.iter().find(|it| it.name == image.name);
    let board = board.context("its pins and glass are not in boards/inspect/src/boards.rs")?;
    let all = trial::run(board, image, &uf2, decoder, profiled)?;
    if let Some(figures) = all.iter().find(|it| Some(it.demo) == profiled) {
        report::print_profile(image, figures)?;
    }
    Ok(all.into_iter().map(|figures| (board, figures)).collect())
}
