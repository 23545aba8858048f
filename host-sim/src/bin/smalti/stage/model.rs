//! A baked file, posed, placed and drawn as a shot asks.

use std::path::{Path, PathBuf};

use glam::DVec3;
use smalti::fixed::types::U0F32;
use smalti::{Affine, Angle, I16F16, format};
use smalti_bake::Baked;
use smalti_bake::summary::Summary;
use smalti_sim::Picture;
use smalti_sim::internal::{Capture, Staging, capture_scene, find_clip};

use super::orbit::{Ball, fixed, float};
use super::probes::{Layers, Wires};
use super::{Orbit, Shot, View};
use crate::error::Error;
use crate::text::printable;

/// A model, and where it came from.
pub struct LoadedModel {
    path: PathBuf,
    options: smalti_bake::Options,
    name: String,
    baked: Baked,
    summary: Summary,
    /// Each one's name and seconds.
    clips: Vec<(String, f64)>,
    ball: Ball,
}

impl LoadedModel {
    /// Bakes a source file, or opens a baked one.
    pub fn open(path: &Path, options: &smalti_bake::Options) -> Result<Self, Error> {
        let baked = options.bake(path)?;
        let model = baked.model();
        let clips = model.clips();
        let clips = clips.map(|clip| (clip.name().to_owned(), clip.duration().to_num()));
        let [low, high] = model.bounds().corners().map(float);
        Ok(Self {
            path: path.to_owned(),
            options: options.clone(),
            name: printable(&path.file_name().unwrap_or_default().to_string_lossy()),
            summary: baked.summary(),
            clips: clips.collect(),
            ball: Ball {
                center: low.midpoint(high),
                radius: (low.distance(high) / 2.0).max(1e-3),
            },
            baked,
        })
    }

    /// Its bytes, warnings and inputs.
    pub fn baked(&self) -> &Baked {
        &self.baked
    }

    /// Whether it has any clip.
    pub fn has_clips(&self) -> bool {
        !self.clips.is_empty()
    }

    /// The number of the clip that has this name, or else this number.
    pub fn find_clip(&self, wanted: &str) -> Result<usize, Error> {
        Ok(find_clip(&self.baked.model(), wanted)?)
    }

    /// A camera with the model's own lens, at points in the source file's units. The eye is by
    /// default that of the model's camera, and the target the model's middle.
    pub fn aim(&self, eye: Option<[f64; 3]>, target: Option<[f64; 3]>) -> Result<Orbit, Error> {
        let world = |point| DVec3::from(self.summary.to_world(point));
        self.orbit().aim(eye.map(world), target.map(world))
    }

    /// Sees what the model's own camera does.
    pub fn orbit(&self) -> Orbit {
        let header = &self.baked.bytes()[..size_of::<format::Header>()];
        Orbit::new(
            &bytemuck::from_bytes::<format::Header>(header).camera,
            self.ball,
        )
    }

    /// Carries a shot of an `earlier` bake of this file over to this one.
    pub fn adopt(&self, earlier: &Self, shot: &mut Shot) {
        shot.orbit = shot.orbit.map(|orbit| orbit.around(self.ball));
        shot.clip = shot.clip.and_then(|number| {
            let name = |model: &Self, number: usize| Some(model.clips.get(number)?.0.clone());
            let mut candidates = [number].into_iter().chain(0..self.clips.len());
            let same = candidates.find(|&it| name(self, it) == name(earlier, number));
            same.or(self.has_clips().then_some(0))
        });
    }

    pub fn source(&self) -> (&Path, &smalti_bake::Options) {
        (&self.path, &self.options)
    }

    /// Safe to print.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    pub fn clips(&self) -> &[(String, f64)] {
        &self.clips
    }

    pub fn clip_seconds(&self, clip: Option<usize>) -> Option<f64> {
        Some(self.clips.get(clip?)?.1)
    }

    pub(super) fn capture(&self, shot: &Shot) -> Result<Capture, Error> {
        let staging = self.staging(shot);
        Ok(staging.capture(self.baked.model(), &shot.options())?)
    }

    /// On black: the wireframe if that is the shot's view, or else the counts of faces.
    pub(super) fn probe(&self, shot: &Shot) -> Result<Picture, Error> {
        let (staging, options) = (self.staging(shot), &shot.options().background(None));
        let frame = staging.with_posed(self.baked.model(), shot.size, &|model, camera| match shot
            .view
        {
            View::Wireframe => capture_scene(&Wires { model, camera }, options),
            _ => capture_scene(&Layers { model, camera }, options),
        });
        Ok(frame?.picture)
    }

    fn staging(&self, shot: &Shot) -> Staging {
        let (camera, scale) = shot.orbit.map(|orbit| orbit.camera()).unzip();
        let scale = scale.unwrap_or(I16F16::ONE);
        let pivot = fixed(shot.orbit.map_or(self.ball.center, |orbit| orbit.target()));
        let turn = Angle::from_turns(U0F32::wrapping_from_num(shot.turns));
        let turned = Affine::IDENTITY.translate(-pivot).rotate_y(turn);
        // A move rounds, so a model that stays is left just as firmware has it.
        let transform = match (shot.turns == 0.0, scale == I16F16::ONE) {
            (true, true) => None,
            (true, false) => Some(Affine::IDENTITY.scale(scale)),
            (false, _) => Some(turned.translate(pivot).scale(scale)),
        };
        let seconds = I16F16::saturating_from_num(shot.seconds);
        Staging {
            clip: shot.clip.map(|number| (number, seconds)),
            transform,
            camera,
            lighting: shot.lighting,
            dither: shot.dither,
            effects: shot.effects,
        }
    }
}
