//! A model made ready for any CPU: baked once, and drawn once on the host.

use std::{fs, path::Path};

use anyhow::{Context, Result, ensure};
use embedded_graphics_core::geometry::Size;
use rayon::prelude::*;
use smalti::I16F16;
use smalti_bake::Baked;
use smalti_sim::internal::{Staging, find_clip, parse_size, parse_time};
use smalti_sim::{Options, Picture};

use crate::{cpu::Cpu, elf::Elf, firmware::Features, protocol::Job, repository};

/// How a frame is drawn, on the host and on the emulated CPU alike.
#[derive(clap::Args, Clone, Copy)]
pub struct Settings {
    /// The screen's size
    #[arg(long, value_name = "WxH", value_parser = parse_size, default_value = "320x240", requires = "model")]
    pub size: Size,
    /// The tiles' size [default: the renderer's choice]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    pub tile: Option<Size>,
    /// The renderer's memory: its workspace and one colour tile [default: what the stack leaves of 32 KiB]
    #[arg(long, value_name = "BYTES")]
    pub memory: Option<u32>,
    #[command(flatten)]
    pub features: Features,
}

impl Settings {
    pub fn options(&self) -> Options {
        let memory = self.memory.map(|bytes| bytes as usize);
        Options::new(self.size).tile(self.tile).memory(memory)
    }
}

/// A moment of one of a model's clips.
#[derive(clap::Args, Default)]
#[group(requires = "model", conflicts_with = "cores")]
pub struct Playing {
    /// Play the clip of this name or number [default with --time: the first]
    #[arg(long, value_name = "NAME")]
    clip: Option<String>,
    /// The time into the clip [default: 0]
    #[arg(long = "time", value_name = "SECONDS", value_parser = parse_time)]
    millis: Option<u32>,
}

impl Playing {
    /// Of the first clip.
    pub fn at(millis: u32) -> Self {
        Self {
            clip: None,
            millis: Some(millis),
        }
    }
}

pub struct Scene {
    /// The file's name without its extension.
    pub name: String,
    pub settings: Settings,
    pub baked: Baked,
    pub host_picture: Picture,
    /// Its number and the time, if one is played.
    pub clip: Option<(u32, I16F16)>,
    is_basic: bool,
}

impl Scene {
    pub fn load(path: &Path, settings: &Settings) -> Result<Self> {
        Self::load_playing(path, settings, &Playing::default())
    }

    pub fn load_playing(path: &Path, settings: &Settings, playing: &Playing) -> Result<Self> {
        let baked = smalti_bake::Options::new().bake(path)?;
        let wanted = playing.clip.as_deref().or(playing.millis.map(|_| "0"));
        let clip = wanted.map(|it| find_clip(&baked.model(), it)).transpose()?;
        let seconds = I16F16::saturating_from_num(f64::from(playing.millis.unwrap_or(0)) / 1000.0);
        let staging = Staging {
            clip: clip.map(|number| (number, seconds)),
            effects: settings.features.effects,
            ..Staging::default()
        };
        let host_picture = staging.capture(baked.model(), &settings.options())?.picture;
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        Ok(Self {
            name: name.into_owned(),
            settings: *settings,
            is_basic: clip.is_none() && baked.model().basic().is_ok(),
            clip: clip.map(|number| (number as u32, seconds)),
            baked,
            host_picture,
        })
    }

    /// Every GLB file in a folder of the repository, in order of name.
    pub fn load_folder(folder: &str, settings: &Settings) -> Result<Vec<Self>> {
        let folder = repository().join(folder);
        let mut paths = Vec::new();
        for entry in fs::read_dir(&folder).with_context(|| folder.display().to_string())? {
            paths.push(entry?.path());
        }
        paths.retain(|path| path.extension().is_some_and(|it| it == "glb"));
        paths.sort();
        ensure!(!paths.is_empty(), "{} has no .glb file", folder.display());
        paths
            .par_iter()
            .map(|it| Self::load(it, settings))
            .collect()
    }

    /// `features`, with no more shaders than these scenes need.
    pub fn needs(scenes: &[Self], features: Features) -> Features {
        let basic = scenes.iter().all(|scene| scene.is_basic);
        Features { basic, ..features }
    }

    /// What a failure is about.
    pub fn on(&self, cpu: Cpu) -> String {
        format!("{} on {cpu}", self.name)
    }

    pub fn task(&self) -> Task<'_> {
        let (variant, seconds) = self.clip.unwrap_or_default();
        Task {
            settings: self.settings,
            model: self.baked.bytes(),
            variant,
            seconds,
            host_picture: &self.host_picture,
            buffer_bytes: 0,
        }
    }

    /// The bytes that QEMU loads, if this scene fits the machine that `elf` is linked for.
    pub fn job(&self, elf: &Elf, memory: u32, trace_only: bool) -> Result<Vec<u8>> {
        self.task().job(elf, memory, trace_only)
    }
}

/// What a firmware is to draw, and what that must look like.
#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub settings: Settings,
    /// Empty if the scene is in the firmware.
    pub model: &'a [u8],
    pub variant: u32,
    pub seconds: I16F16,
    pub host_picture: &'a Picture,
    /// The bytes on the stack that do not count towards the 32 KiB.
    pub buffer_bytes: u64,
}

impl Task<'_> {
    pub fn job(&self, elf: &Elf, memory: u32, trace_only: bool) -> Result<Vec<u8>> {
        let (Settings { size, tile, .. }, model) = (self.settings, self.model);

        let room = elf.renderer_region.end - elf.renderer_region.start;
        ensure!(
            u64::from(memory) <= room,
            "--memory is {memory} bytes, and the emulated machine has room for {room}"
        );
        let room = elf.job_region.end - elf.job_region.start - size_of::<Job>() as u64;
        ensure!(
            model.len() as u64 <= room,
            "the baked model is {} bytes, and the emulated machine has room for {room}",
            model.len()
        );

        let job = Job {
            size: size.into(),
            tile: tile.unwrap_or(Size::zero()).into(),
            memory_bytes: memory,
            model_bytes: model.len() as u32,
            variant: self.variant,
            seconds: self.seconds.to_bits(),
            trace_only: trace_only.into(),
        };
        Ok([bytemuck::bytes_of(&job), model].concat())
    }
}
