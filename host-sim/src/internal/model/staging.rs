//! Poses, places and draws a model.

use embedded_graphics_core::geometry::Size;
use embedded_graphics_core::pixelcolor::Rgb565;
use smalti::model::{Kind, Pose, Posed};
use smalti::{Affine, Camera, Error, I16F16, Model, Rgba};

use super::effects::Effects;
use super::lighting::Lighting;
use super::lit::light;
use crate::options::Options;
use crate::render::{Capture, capture_scene};

/// How a model is shown. By default it is at rest, with its own camera and lights.
#[derive(Clone, Copy, Default)]
pub struct Staging {
    /// Its number, and the seconds into it.
    pub clip: Option<(usize, I16F16)>,
    pub transform: Option<Affine>,
    pub camera: Option<Camera>,
    pub lighting: Lighting,
    /// Whether it is drawn in eight bits a channel, and dithered to RGB565.
    pub dither: bool,
    /// Those of a model that is not dithered.
    pub effects: Effects,
}

type DrawPosed<'a> = dyn Fn(&Model<'_, Posed<'_>>, &Camera) -> Result<Capture, Error> + 'a;

impl Staging {
    pub fn capture(&self, model: Model<'_>, options: &Options) -> Result<Capture, Error> {
        // Each kind of model on each target is slow to compile, so a still one is posed for any effect.
        let is_plain = self.effects == Effects::NONE && self.lighting == Lighting::default();
        if is_plain && !self.dither && self.clip.is_none() {
            let (model, camera) = self.place(model, options.size);
            return capture_scene::<Rgb565>(&model.draw(&camera), options);
        }
        self.with_posed(model, options.size, &|model, camera| {
            light((model, camera), self.lighting, options, |lit| {
                match self.dither {
                    true => capture_scene::<Rgba>(&lit, options),
                    false => self.effects.capture(lit, options),
                }
            })
        })
    }

    /// Leaves the shading to `draw`.
    pub fn with_posed(
        &self,
        model: Model<'_>,
        screen: Size,
        draw: &DrawPosed<'_>,
    ) -> Result<Capture, Error> {
        let mut memory = vec![0; model.pose_bytes()];
        let mut pose = Pose::new(&model, &mut memory)?;
        if let Some((number, seconds)) = self.clip
            && let Some(clip) = model.clips().nth(number)
        {
            pose.play(clip, seconds);
        }
        let (model, camera) = self.place(pose.model(), screen);
        draw(&model, &camera)
    }

    fn place<'a, K: Kind>(&self, model: Model<'a, K>, screen: Size) -> (Model<'a, K>, Camera) {
        let camera = self.camera.unwrap_or_else(|| model.camera());
        let model = match self.transform {
            Some(transform) => model.at(transform),
            None => model,
        };
        let camera = model.fit_depth(camera, screen);
        (model, camera)
    }
}
