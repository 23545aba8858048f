//! The flags that choose what `render` and `view` draw.

use std::path::{Path, PathBuf};

use clap::Args;
use embedded_graphics_core::geometry::Size;
use embedded_graphics_core::pixelcolor::Rgb565;
use smalti_sim::internal::{Effects, Shading, parse_size, parse_time};

use super::fit::Fit;
use super::light::Light;
use super::{Outcome, values};
use crate::error::Error;
use crate::stage::{LoadedModel, Preset, RunningDemo, Shot, Subject, View};

#[derive(Args, Default)]
pub struct Scene {
    /// A glTF, GLB, OBJ, STL or baked file [default: the built-in scene]
    model: Option<PathBuf>,
    /// A demo to draw instead; `smalti demos` lists them
    #[arg(long, value_name = "NAME")]
    demo: Option<String>,
    /// The clip to play, by its name or its number from 0
    #[arg(long, value_name = "NAME")]
    clip: Option<String>,
    /// How far into the demo or the clip, which is the first unless --clip is given [default: 0]
    #[arg(long, value_name = "SECONDS", allow_hyphen_values = true, value_parser = parse_time)]
    time: Option<u32>,
    /// Where the camera stands, in the source file's units [default: where the model's does]
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = values::point)]
    eye: Option<[f64; 3]>,
    /// What the camera looks at, likewise [default: the model's middle]
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = values::point)]
    target: Option<[f64; 3]>,
    /// RRGGBB, #RGB, R,G,B, black or white [default: black, or a demo's own]
    #[arg(long, value_name = "COLOR", value_parser = values::color)]
    background: Option<Rgb565>,
    /// Draw a model in eight bits a channel, and dither that to RGB565
    #[arg(long, conflicts_with_all = ["aa", "oit"])]
    dither: bool,
    #[command(flatten)]
    effects: Effects,
    /// What to show
    #[arg(
        long,
        value_enum,
        default_value_t,
        value_name = "NAME",
        ignore_case = true
    )]
    view: View,
    #[command(flatten)]
    light: Light,
    #[command(flatten)]
    board: Board,
    #[command(flatten)]
    fit: Fit,
}

#[derive(Args, Default)]
#[command(next_help_heading = "The board")]
struct Board {
    /// The panel's size, shape, colours and bus [default: display-pack]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = values::panel())]
    panel: Option<Preset>,
    /// The screen, up to 1024x1024 [default: the panel's, 320x240]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<Size>,
    /// The tile [default: the largest that fits the memory]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    tile: Option<Size>,
    /// RAM for the workspace and one colour tile [default: 28672, or what --tile needs plus 8192]
    #[arg(long, value_name = "BYTES", value_parser = values::memory())]
    memory: Option<usize>,
}

/// What the flags come to.
pub struct Staged {
    pub subject: Subject,
    pub shot: Shot,
    pub warnings: Vec<String>,
}

impl Scene {
    /// The file of the environment, if one is given.
    pub fn environment(&self) -> Option<&Path> {
        self.light.environment()
    }

    pub fn stage(&self) -> Outcome<Staged> {
        let panel = self.board.panel.unwrap_or_default();
        let shot = Shot {
            size: self.board.size.unwrap_or(panel.size),
            tile: self.board.tile,
            memory: self.board.memory,
            panel,
            view: self.view,
            background: self.background,
            seconds: f64::from(self.time.unwrap_or(0)) / 1000.0,
            ..Shot::default()
        };
        match (&self.model, &self.demo) {
            (Some(_), Some(_)) => Err("give either --demo or a MODEL, not both".into()),
            (Some(path), None) => {
                let options = match self.light.shading()? {
                    Shading::Pbr => self.fit.options().pbr(true),
                    _ => self.fit.options(),
                };
                self.stage_model(LoadedModel::open(path, &options)?, shot)
            }
            (None, Some(name)) => {
                let demo = RunningDemo::new(name, shot.size)?;
                self.stage_code(Subject::Demo(demo), shot)
            }
            (None, None) if self.time.is_some() => Err("--time needs --demo or a MODEL".into()),
            (None, None) => self.stage_code(Subject::StillLife, shot),
        }
    }

    fn stage_model(&self, model: LoadedModel, mut shot: Shot) -> Outcome<Staged> {
        let mut warnings = model.baked().warnings().to_vec();
        match (&self.clip, &self.time) {
            (Some(name), _) => shot.clip = Some(model.find_clip(name)?),
            (None, Some(_)) if model.has_clips() => shot.clip = Some(0),
            (None, Some(_)) => warnings.push("--time does nothing: the model has no clips".into()),
            (None, None) => {}
        }
        if self.eye.is_some() || self.target.is_some() {
            shot.orbit = Some(model.aim(self.eye, self.target)?);
        }
        (shot.dither, shot.effects) = (self.dither, self.effects);
        shot.lighting = self.light.lighting(&mut warnings)?;
        Ok(Staged {
            subject: Subject::Model(Box::new(model)),
            shot,
            warnings,
        })
    }

    /// A scene made in code has its own camera, motion and shaders.
    fn stage_code(&self, subject: Subject, shot: Shot) -> Outcome<Staged> {
        let for_models = [
            (self.clip.is_some(), "--clip"),
            (self.dither, "--dither"),
            (self.effects.oit, "--oit"),
            (self.effects.aa != Effects::NONE.aa, "--aa"),
            (self.eye.is_some(), "--eye"),
            (self.target.is_some(), "--target"),
            (self.fit != Fit::default(), "a flag for baking"),
        ];
        let mut flags = for_models.into_iter().chain(self.light.flags());
        if let Some((_, flag)) = flags.find(|&(is_given, _)| is_given) {
            return Err(Error::NeedsModel(flag).into());
        }
        Ok(Staged {
            subject,
            shot,
            warnings: Vec::new(),
        })
    }
}
