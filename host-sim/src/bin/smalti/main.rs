//! The `smalti` command.

// A module imports only those above it.
mod error;

mod text;

mod screenshot;

mod stage;

mod viewer;

mod cli;

#[cfg(test)]
mod tests;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use cli::{Bake, Info, Outcome, Render, View, terminal};
use smalti_sim::internal::demo_names;

/// Draws 3D scenes exactly as a microcontroller running Smalti would.
///
/// With no command, shows the built-in scene as `view` does.
#[derive(Parser)]
#[command(name = "smalti", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Show a model or a demo in a window; with no display, write a PNG
    View(View),
    /// Draw a frame to a PNG, or a turntable, a clip or a demo to a GIF
    Render(Render),
    /// Turn a model into a file that firmware draws from flash
    Bake(Bake),
    /// Say what a model holds and what it costs in flash
    Info(Info),
    /// List the demos that --demo takes
    Demos,
}

fn run(command: Option<Command>) -> Outcome {
    match command {
        None => View::default().run(),
        Some(Command::View(view)) => view.run(),
        Some(Command::Render(render)) => render.run(),
        Some(Command::Bake(bake)) => bake.run(),
        Some(Command::Info(info)) => info.run(),
        Some(Command::Demos) => terminal::print(&demo_names().join("\n")),
    }
}

fn main() -> ExitCode {
    let command = match Cli::try_parse() {
        Ok(cli) => cli.command,
        Err(misuse) if misuse.use_stderr() => {
            terminal::note(&terminal::one_line(&misuse));
            return ExitCode::from(2);
        }
        Err(help) => help.exit(),
    };
    match run(command) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            terminal::note(&format!("error: {error}"));
            ExitCode::FAILURE
        }
    }
}
