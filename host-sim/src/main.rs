//! The `smalti` command.

use std::error::Error;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, Parser, Subcommand};
use embedded_graphics_core::geometry::Size;
use smalti_demos::{Input, StillLife};
use smalti_sim::{Options, parse_size, parse_time};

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
    /// List the demos that `render --demo` draws
    Demos,
}

#[derive(Args, Default)]
struct Render {
    /// A glTF, GLB or baked file [default: the built-in scene]
    model: Option<PathBuf>,
    /// A demo to draw instead; `smalti demos` lists them
    #[arg(long, value_name = "NAME")]
    demo: Option<String>,
    /// How far into the demo [default: 0]
    #[arg(long, value_name = "SECONDS", allow_hyphen_values = true)]
    time: Option<String>,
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
        let (picture, warnings) = match (&self.model, &self.demo, &self.time) {
            (Some(_), Some(_), _) => return Err("give either --demo or a MODEL, not both".into()),
            (_, None, Some(_)) => return Err("--time needs --demo: only demos move".into()),
            (None, Some(name), time) => {
                let input = Input::at(time.as_deref().map_or(Ok(0), parse_time)?);
                (
                    smalti_sim::render_demo(name, &[input], &options)?,
                    Vec::new(),
                )
            }
            (Some(path), None, None) => {
                let baked = smalti_bake::bake(path)?;
                (
                    smalti_sim::render(&baked.model(), &options)?,
                    baked.warnings().to_vec(),
                )
            }
            (None, None, None) => (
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

fn list_demos() -> Result<(), Box<dyn Error>> {
    let list = smalti_sim::demo_names().join("\n") + "\n";
    Ok(io::stdout().write_all(list.as_bytes())?)
}

fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Some(Command::Render(render)) => render.run(),
        Some(Command::Demos) => list_demos(),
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
