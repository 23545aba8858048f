//! What is drawn: the built-in scene, a demo or a model.

use embedded_graphics_core::geometry::OriginDimensions;
use embedded_graphics_core::pixelcolor::{Rgb565, RgbColor};
use smalti::Renderable;
use smalti_demos::internal::StillLife;
use smalti_sim::Picture;
use smalti_sim::internal::{Capture, capture_scene};

use super::repaint::repainted;
use super::{LoadedModel, Orbit, RunningDemo, Shot, View, views};
use crate::error::Error;

/// Something to draw.
pub enum Subject {
    /// The built-in scene.
    StillLife,
    /// One of those that `--demo` names.
    Demo(RunningDemo),
    /// A file.
    Model(Box<LoadedModel>),
}

/// A frame in one of its views.
pub struct Drawn {
    pub picture: Picture,
    /// A few words on what the view found.
    pub finding: String,
    /// The frame as a board draws it, whichever the view.
    pub frame: Capture,
}

impl Subject {
    /// The model, if it is one.
    pub fn model(&self) -> Option<&LoadedModel> {
        match self {
            Self::Model(model) => Some(model),
            _ => None,
        }
    }

    /// Draws one frame.
    pub fn picture(&mut self, shot: &Shot) -> Result<Picture, Error> {
        Ok(self.draw(shot)?.picture)
    }

    /// Its own camera, unless that cannot be moved.
    pub fn orbit(&self) -> Option<Orbit> {
        match self {
            Self::StillLife => Some(Orbit::of_still_life()),
            Self::Demo(_) => None,
            Self::Model(model) => Some(model.orbit()),
        }
    }

    /// Safe to print.
    pub fn name(&self) -> &str {
        match self {
            Self::StillLife => "still life",
            Self::Demo(demo) => demo.name(),
            Self::Model(model) => model.name(),
        }
    }

    pub fn draw(&mut self, shot: &Shot) -> Result<Drawn, Error> {
        let frame = match self {
            Self::StillLife => {
                let draw = |scene: &dyn Renderable| capture_scene(scene, &shot.options());
                match shot.orbit {
                    Some(orbit) => draw(&StillLife::seen_by(&orbit.camera_on_ball())),
                    None => draw(&StillLife),
                }?
            }
            Self::Demo(demo) => demo.capture(shot)?,
            Self::Model(model) => model.capture(shot)?,
        };
        let model = |what| self.model().ok_or(Error::NeedsModel(what));
        let (picture, finding) = match shot.view {
            View::Color => (shot.panel.show(&frame.picture), String::new()),
            View::Depth => views::depth(&frame),
            View::Overdraw => views::overdraw(&model("the overdraw view")?.probe(shot)?),
            View::Wireframe => (model("the wireframe view")?.probe(shot)?, String::new()),
            View::Tiles => views::tiles(&frame),
        };
        let size = picture.size();
        let picture = repainted(&picture, |at, color| match shot.panel.has_pixel(size, at) {
            true => color,
            false => Rgb565::BLACK,
        });
        Ok(Drawn {
            picture,
            finding,
            frame,
        })
    }
}
