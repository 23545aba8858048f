//! `smalti bake`.

use std::path::PathBuf;

use clap::{Args, value_parser};
use smalti_bake::environment;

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
    /// The side of its sharpest cube map, from 8 to 256 [default: 64]
    #[arg(long, value_name = "TEXELS", help_heading = "An .hdr image")]
    #[arg(value_parser = value_parser!(u32).range(8..=256))]
    side: Option<u32>,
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
        if self.fit != Fit::default() {
            return Err("of the flags for baking, an .hdr image takes only --side".into());
        }
        let sides = self.side.into_iter();
        let options = sides.fold(environment::Options::new(), environment::Options::side);
        let baked = options.bake(&self.model)?;
        baked.save(&self.out)?;
        terminal::print(&format!(
            "{}: an environment in {} bytes",
            printable(&self.out.to_string_lossy()),
            grouped(baked.bytes().len()),
        ))
    }

    fn model(&self) -> Outcome {
        if self.side.is_some() {
            return Err("--side needs an .hdr image; a model's textures take --max-texture".into());
        }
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
