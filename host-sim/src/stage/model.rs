//! A baked file, posed, placed and drawn as a shot asks.

use std::path::{Path, PathBuf};

use embedded_graphics_core::pixelcolor::{Rgb565, RgbColor};
use glam::DVec3;
use smalti::fixed::types::U0F32;
use smalti::model::{Kind, Posed};
use smalti::{Angle, Camera, I16F16, Model, Pose, Rgba, Transform, Vec3, format};
use smalti_bake::Baked;
use smalti_bake::summary::Summary;

use super::lit::light;
use super::orbit::{Ball, fixed};
use super::probes::{Layers, Wires};
use super::{Effects, Lighting, Orbit, Shot, View};
use crate::render::{Capture, capture};
use crate::{Error, Picture, printable};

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
    ///
    /// # Errors
    ///
    /// The baker's.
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
    ///
    /// # Errors
    ///
    /// If there is none.
    pub fn find_clip(&self, wanted: &str) -> Result<usize, Error> {
        let names = || self.clips.iter().map(|(name, _)| name);
        let numbered = wanted.parse().ok().filter(|&it| it < self.clips.len());
        let found = names().position(|name| name == wanted).or(numbered);
        found.ok_or_else(|| Error::UnknownClip(wanted.to_owned(), names().cloned().collect()))
    }

    /// A camera with the model's own lens, at points in the source file's units. The eye is by
    /// default that of the model's camera, and the target the model's middle.
    ///
    /// # Errors
    ///
    /// If the two are one point, or either is out of range.
    pub fn aim(&self, eye: Option<[f64; 3]>, target: Option<[f64; 3]>) -> Result<Orbit, Error> {
        let world = |point| DVec3::from(self.summary.to_world(point));
        self.orbit().aim(eye.map(world), target.map(world))
    }

    /// Sees what the model's own camera does.
    pub(crate) fn orbit(&self) -> Orbit {
        let header = &self.baked.bytes()[..size_of::<format::Header>()];
        Orbit::new(
            &bytemuck::from_bytes::<format::Header>(header).camera,
            self.ball,
        )
    }

    /// Carries a shot of an `earlier` bake of this file over to this one.
    pub(crate) fn adopt(&self, earlier: &Self, shot: &mut Shot) {
        shot.orbit = shot.orbit.map(|orbit| orbit.around(self.ball));
        shot.clip = shot.clip.and_then(|number| {
            let name = |model: &Self, number: usize| Some(model.clips.get(number)?.0.clone());
            let mut candidates = [number].into_iter().chain(0..self.clips.len());
            let same = candidates.find(|&it| name(self, it) == name(earlier, number));
            same.or(self.has_clips().then_some(0))
        });
    }

    pub(crate) fn source(&self) -> (&Path, &smalti_bake::Options) {
        (&self.path, &self.options)
    }

    /// Safe to print.
    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn summary(&self) -> &Summary {
        &self.summary
    }

    pub(crate) fn clips(&self) -> &[(String, f64)] {
        &self.clips
    }

    pub(crate) fn clip_seconds(&self, clip: Option<usize>) -> Option<f64> {
        Some(self.clips.get(clip?)?.1)
    }

    pub(super) fn capture(&self, shot: &Shot) -> Result<Capture, Error> {
        let (background, options) = (shot.background.unwrap_or(Rgb565::BLACK), &shot.options);
        // Each kind of model on each target is slow to compile, so a still one is posed for any effect.
        let is_plain = shot.effects == Effects::NONE && shot.lighting == Lighting::default();
        if is_plain && !shot.dither && shot.clip.is_none() {
            let (model, camera) = self.place(self.baked.model(), shot);
            return capture::<Rgb565>(background, &[&model.draw(&camera)], &|_| {}, options);
        }
        self.with_posed(shot, &|model, camera| {
            light((model, camera), shot.lighting, options, |lit| {
                match shot.dither {
                    true => capture::<Rgba>(background, &[&lit], &|_| {}, options),
                    false => shot.effects.capture(lit, (background, options)),
                }
            })
        })
    }

    /// The wireframe if that is the shot's view, or else the counts of faces.
    pub(super) fn probe(&self, shot: &Shot) -> Result<Picture, Error> {
        self.with_posed(shot, &|model, camera| {
            let (wires, layers) = (Wires { model, camera }, Layers { model, camera });
            match shot.view {
                View::Wireframe => crate::render_draws(&[&wires], &shot.options),
                _ => crate::render_draws(&[&layers], &shot.options),
            }
        })
    }

    fn with_posed<R>(&self, shot: &Shot, draw: &DrawPosed<'_, R>) -> Result<R, Error> {
        let model = self.baked.model();
        let mut memory = vec![0; model.pose_bytes()];
        let mut pose = Pose::new(&model, &mut memory)?;
        if let Some(clip) = shot.clip.and_then(|number| model.clips().nth(number)) {
            pose.play(clip, I16F16::saturating_from_num(shot.seconds));
        }
        let (model, camera) = self.place(pose.model(), shot);
        draw(&model, &camera)
    }

    fn place<'a, K: Kind>(&self, model: Model<'a, K>, shot: &Shot) -> (Model<'a, K>, Camera) {
        let (camera, scale) = match shot.orbit {
            Some(orbit) => orbit.camera(),
            None => (model.camera(), I16F16::ONE),
        };
        let pivot = fixed(shot.orbit.map_or(self.ball.center, |orbit| orbit.target()));
        let turn = Angle::from_turns(U0F32::wrapping_from_num(shot.turns));
        let turned = Transform::IDENTITY.translate(-pivot).rotate_y(turn);
        // A move rounds, so a model that stays is left just as firmware has it.
        let model = match (shot.turns == 0.0, scale == I16F16::ONE) {
            (true, true) => model,
            (true, false) => model.at(Transform::IDENTITY.scale(scale)),
            (false, _) => model.at(turned.translate(pivot).scale(scale)),
        };
        let camera = model.fit_depth(camera, shot.options.size);
        (model, camera)
    }
}

type DrawPosed<'a, R> = dyn Fn(&Model<'_, Posed<'_>>, &Camera) -> Result<R, Error> + 'a;

fn float(point: Vec3) -> DVec3 {
    DVec3::from([point.x, point.y, point.z].map(I16F16::to_num::<f64>))
}
