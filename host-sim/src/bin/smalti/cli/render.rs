//! `smalti render`.

use std::path::PathBuf;

use clap::{Args, value_parser};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::scene::{Scene, Staged};
use super::{Outcome, output, terminal};
use crate::error::Error;
use crate::stage::{Film, Shot, Subject};

const USUAL_FPS: u32 = 25;

#[derive(Args)]
pub struct Render {
    /// Where to write: FILE.png for a frame, or FILE.gif for a loop
    #[arg(long, short, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    scene: Scene,
    #[command(flatten)]
    motion: Motion,
}

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "A GIF")]
struct Motion {
    /// Turn the model once round, as it does anyway without --clip or --time
    #[arg(long)]
    turntable: bool,
    /// How many frames [default: those of the clip, or of four seconds]
    #[arg(long, value_name = "COUNT", value_parser = value_parser!(u32).range(1..))]
    frames: Option<u32>,
    // Browsers slow a GIF down that asks for more than fifty.
    /// Frames a second, from 1 to 50 [default: 25]
    #[arg(long, value_name = "RATE", value_parser = value_parser!(u32).range(1..=50))]
    fps: Option<u32>,
}

impl Render {
    pub fn run(&self) -> Outcome {
        let is_gif = self.is_gif()?;
        output::check_folder(&self.out)?;
        let Staged {
            mut subject,
            shot,
            warnings,
        } = self.scene.stage()?;
        if let Some(model) = subject.model() {
            let inputs = model.baked().inputs().iter().map(PathBuf::as_path);
            output::check_is_no_input(&self.out, inputs.chain(self.scene.environment()))?;
        }
        match is_gif {
            true => self.film(&mut subject, shot)?,
            false => subject.picture(&shot)?.save_png(&self.out)?,
        }
        terminal::warn(&warnings);
        Ok(())
    }

    fn is_gif(&self) -> Outcome<bool> {
        let extension = self.out.extension().unwrap_or_default();
        match extension.to_ascii_lowercase().to_str() {
            Some("gif") => Ok(true),
            Some("png") if self.motion == Motion::default() => Ok(false),
            Some("png") => Err("--turntable, --frames and --fps need --out FILE.gif".into()),
            _ => Err(format!("--out {:?} must end in .png or .gif", self.out).into()),
        }
    }

    fn film(&self, subject: &mut Subject, first: Shot) -> Outcome {
        let Motion { frames, fps, .. } = self.motion;
        let turntable = match subject {
            Subject::Model(_) => self.motion.turntable || first.clip.is_none(),
            _ if self.motion.turntable => return Err(Error::NeedsModel("--turntable").into()),
            Subject::Demo(_) => false,
            Subject::StillLife => return Err("a GIF needs --demo or a MODEL".into()),
        };
        let film = Film::new(subject, first, turntable, fps.unwrap_or(USUAL_FPS), frames)?;
        // It shows only on a terminal.
        let bar = ProgressBar::new(film.frames().into())
            .with_style(ProgressStyle::with_template(
                "{wide_bar} {pos}/{len} frames, {eta} left",
            )?)
            .with_finish(ProgressFinish::AndClear);
        Ok(film.save_gif(subject, &self.out, &|| bar.inc(1))?)
    }
}
