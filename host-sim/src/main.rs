//! The `smalti` command.

use std::error::Error;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, Parser, Subcommand};
use embedded_graphics_core::geometry::Size;
use smalti_demos::StillLife;
use smalti_sim::{Options, parse_size};

const DEFAULT_PICTURE: &str = "smalti.png";

/// Draws 3D scenes exactly as a microcontroller running Smalti would.
///
/// With no command, draws the built-in scene to smalti.png.
#[derive(Parser)]
#[command(name = "smalti", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Draw one frame to a PNG file
    Render(Render),
}

#[derive(Args, Default)]
struct Render {
    /// A glTF, GLB or baked file [default: the built-in scene]
    model: Option<PathBuf>,
    /// Where to write the picture
    #[arg(long, value_name = "FILE.png")]
    out: PathBuf,
    /// The screen, up to 1024x1024 [default: 320x240]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<Size>,
    /// The tile [default: the largest that fits the memory]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    tile: Option<Size>,
    /// RAM for the workspace and one colour tile [default: 28672, or what --tile needs plus 8192]
    #[arg(long, value_name = "BYTES")]
    memory: Option<usize>,
}

impl Render {
    fn run(&self) -> Result<(), Box<dyn Error>> {
        let options = Options {
            size: self.size.unwrap_or(Options::default().size),
            tile: self.tile,
            memory: self.memory,
        };
        let (picture, warnings) = match &self.model {
            Some(path) => {
                let baked = smalti_bake::bake(path)?;
                (
                    smalti_sim::render(&baked.model(), &options)?,
                    baked.warnings().to_vec(),
                )
            }
            None => (
                smalti_sim::render_draws(&[&StillLife], &options)?,
                Vec::new(),
            ),
        };
        picture.save_png(&self.out)?;
        // Last, so that an error is the only line.
        for warning in warnings {
            eprintln!("warning: {warning}");
        }
        Ok(())
    }
}

fn draw_built_in_scene() -> Result<(), Box<dyn Error>> {
    Render {
        out: DEFAULT_PICTURE.into(),
        ..Render::default()
    }
    .run()?;
    println!("Drew the built-in scene to {DEFAULT_PICTURE}. See `smalti render --help` for more.");
    Ok(())
}

fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Some(Command::Render(render)) => render.run(),
        None => draw_built_in_scene(),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
