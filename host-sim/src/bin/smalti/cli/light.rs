//! The flags that light a model.

use std::path::{Path, PathBuf};

use clap::Args;
use smalti::I16F16;
use smalti_bake::environment;
use smalti_sim::internal::{Lighting, Shading};

use super::Outcome;

#[derive(Args, Default)]
#[command(next_help_heading = "Light")]
pub struct Light {
    /// How to shade a model [default: gouraud, or pbr with --environment]
    #[arg(long, value_enum, value_name = "MODE", ignore_case = true)]
    shading: Option<Shading>,
    /// An equirectangular .hdr image, or a baked one, for pbr [default: a built-in sky]
    #[arg(long, value_name = "FILE")]
    environment: Option<PathBuf>,
    /// Give each light a shadow map
    #[arg(long)]
    shadows: bool,
    /// Darken corners by ambient occlusion
    #[arg(long)]
    ssao: bool,
}

impl Light {
    pub fn shading(&self) -> Outcome<Shading> {
        match (self.shading, &self.environment) {
            (None | Some(Shading::Pbr), Some(_)) => Ok(Shading::Pbr),
            (Some(_), Some(_)) => Err("--environment needs --shading pbr".into()),
            (shading, None) => Ok(shading.unwrap_or_default()),
        }
    }

    pub fn environment(&self) -> Option<&Path> {
        self.environment.as_deref()
    }

    pub fn lighting(&self, warnings: &mut Vec<String>) -> Outcome<Lighting> {
        let bake = |path| environment::Options::new().bake(path);
        let baked = self.environment().map(bake).transpose()?;
        let lighting = Lighting {
            shading: self.shading()?,
            // It is drawn with for as long as the program runs.
            environment: baked.map(|baked| &*baked.bytes().to_vec().leak()),
            shadows: self.shadows,
            ssao: self.ssao,
        };
        let sun = lighting.surroundings()?.map(|it| it.sun_color().rgb());
        if self.shadows && sun == Some([I16F16::ZERO; 3]) {
            warnings.push("--shadows does nothing: no light stands out in the environment".into());
        }
        Ok(lighting)
    }

    /// Whether each flag is given, and its name.
    pub fn flags(&self) -> [(bool, &'static str); 4] {
        [
            (self.shading.is_some(), "--shading"),
            (self.environment.is_some(), "--environment"),
            (self.shadows, "--shadows"),
            (self.ssao, "--ssao"),
        ]
    }
}
