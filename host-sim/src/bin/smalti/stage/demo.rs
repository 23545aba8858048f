//! A demo that goes on from frame to frame.

use embedded_graphics_core::geometry::Size;
use smalti_demos::Input;
use smalti_sim::internal::{AnyDemo, Capture, start_demo};

use super::Shot;
use crate::error::Error;

/// A demo, with what the buttons have done to it so far.
pub struct RunningDemo {
    name: String,
    state: Box<dyn AnyDemo>,
    size: Size,
    /// Of the last frame.
    seconds: Option<f64>,
}

impl RunningDemo {
    /// At its start.
    pub fn new(name: &str, size: Size) -> Result<Self, Error> {
        Ok(Self {
            name: name.to_owned(),
            state: start_demo(name, size)?,
            size,
            seconds: None,
        })
    }

    pub(super) fn name(&self) -> &str {
        &self.name
    }

    pub(super) fn capture(&mut self, shot: &Shot) -> Result<Capture, Error> {
        // A demo runs only forwards, and is laid out for one size.
        if Some(shot.seconds) < self.seconds || shot.size != self.size {
            *self = Self::new(&self.name, shot.size)?;
        }
        let is_first = self.seconds.replace(shot.seconds).is_none();
        // It wraps, as a board's clock does.
        let millis = (shot.seconds * 1000.0).round() as u64 as u32;
        self.state
            .step(&Input::at(millis).with_buttons(shot.buttons));
        Ok(self.state.capture(is_first, &shot.options())?)
    }
}
