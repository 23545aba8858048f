//! `smalti view`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::scene::{Scene, Staged};
use super::{Outcome, terminal};
use crate::error::Error;
use crate::screenshot;
use crate::text::printable;
use crate::viewer::{Viewer, open_window};

#[derive(Args, Default)]
#[command(after_help = "In the window, H lists the keys.")]
pub struct View {
    #[command(flatten)]
    scene: Scene,
}

impl View {
    pub fn run(&self) -> Outcome {
        let Staged {
            subject,
            mut shot,
            warnings,
        } = self.scene.stage()?;
        if subject.model().is_some_and(|model| model.has_clips()) {
            shot.clip.get_or_insert(0);
        }
        let mut viewer = Viewer::new(subject, shot, PathBuf::new())?;
        terminal::warn(&warnings);
        match open_window(&mut viewer, &terminal::note) {
            Err(Error::NoDisplay(reason)) => {
                let path = screenshot::save(viewer.picture(), Path::new(""))?;
                terminal::print(&format!(
                    "There is no display ({}), so the picture is in {}",
                    printable(&reason),
                    path.display()
                ))
            }
            outcome => Ok(outcome?),
        }
    }
}
