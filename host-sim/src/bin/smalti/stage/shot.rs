//! The settings of one frame.

use embedded_graphics_core::geometry::Size;
use embedded_graphics_core::pixelcolor::Rgb565;
use smalti_demos::Buttons;
use smalti_sim::Options;
use smalti_sim::internal::{Effects, Lighting};

use super::{Orbit, Preset, View};

/// All that a frame depends on, beside its subject.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Shot {
    /// The screen's, which need not be the panel's.
    pub size: Size,
    pub tile: Option<Size>,
    pub memory: Option<usize>,
    /// The shape, colours and bus.
    pub panel: Preset,
    /// What the picture shows.
    pub view: View,
    /// Or else black, or a demo's own.
    pub background: Option<Rgb565>,
    /// Whether a model is drawn in eight bits a channel, and dithered to RGB565.
    pub dither: bool,
    /// Those of a model that is not dithered.
    pub effects: Effects,
    /// The light on a model.
    pub lighting: Lighting,
    /// The clip that a model plays, by number.
    pub clip: Option<usize>,
    /// Into the clip or the demo.
    pub seconds: f64,
    /// Those that a demo sees held.
    pub buttons: Buttons,
    /// A camera in place of the model's own.
    pub orbit: Option<Orbit>,
    /// How far a model has turned about the vertical, under lights that stay, in whole turns.
    pub turns: f64,
}

impl Shot {
    pub fn options(&self) -> Options {
        let options = Options::new(self.size).background(self.background);
        options.tile(self.tile).memory(self.memory)
    }
}
