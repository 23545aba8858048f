//! `smalti bake`.

use std::path::PathBuf;

use clap::Args;

use super::fit::Fit;
use super::{Outcome, output, terminal};
use crate::text::{grouped, printable};

#[derive(Args)]
pub struct Bake {
    /// A glTF, GLB, OBJ, STL or baked model; or an equirectangular .hdr image, to light models with
    model: PathBuf,
    /// Where to write the baked file
    #[arg(long, short, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    fit: Fit,
}

impl Bake {
    pub fn run(&self) -> Outcome {
        output::check_folder(&self.out)?;
        output::check_is_no_source(&self.out)?;
        let extension = self.model.extension().unwrap_or_default();
        match extension.eq_ignore_ascii_case("hdr") {
            true => self.environment(),
            false => self.model(),
        }
    }

    fn environment(&self) -> Outcome {
        let baked = self.fit.environment_options()?.bake(&self.model)?;
        baked.save(&self.out)?;
        terminal::print(&format!(
            "{}: an environment in {} bytes",
            printable(&self.out.to_string_lossy()),
            grouped(baked.bytes().len()),
        ))
    }

    fn model(&self) -> Outcome {
        let baked = self.fit.options().bake(&self.model)?;
        baked.save(&self.out)?;
        terminal::warn(baked.warnings());
        terminal::print(&format!(
            "{}: {} triangles in {} bytes",
            printable(&self.out.to_string_lossy()),
            grouped(baked.model().triangle_count()),
            grouped(baked.bytes().len()),
        ))
    }
}
