//! The demos, by name.

use embedded_graphics_core::geometry::Size;
use smalti::Error;
use smalti_demos::internal::{Audience, EFFECTS, show_effect};
use smalti_demos::{Demo, Flight, Horizon, Input, Watch};

use crate::options::Options;
use crate::picture::Picture;
use crate::render::{Capture, capture_demo, new_demo};

/// The demos that the boards' firmware plays, in its order.
pub const BOARD_DEMOS: [&str; 3] = [Watch::NAME, Horizon::NAME, Flight::NAME];

pub fn demo_names() -> Vec<&'static str> {
    [&BOARD_DEMOS, EFFECTS].concat()
}

#[derive(Debug, thiserror::Error)]
#[error("there is no demo {0:?}; the demos are {names}", names = demo_names().join(", "))]
pub struct UnknownDemo(String);

/// Starts a demo on a screen of this size.
struct Start(Size);

impl Audience for Start {
    type Output = Box<dyn AnyDemo>;

    fn watch<D: Demo + 'static>(self) -> Box<dyn AnyDemo> {
        new_demo::<D>(self.0)
    }
}

pub fn start_demo(name: &str, size: Size) -> Result<Box<dyn AnyDemo>, UnknownDemo> {
    let start = Start(size);
    let lower = name.to_ascii_lowercase();
    let effect = EFFECTS.iter().position(|&known| known == lower);
    match lower.as_str() {
        Watch::NAME => Some(start.watch::<Watch>()),
        Horizon::NAME => Some(start.watch::<Horizon>()),
        Flight::NAME => Some(start.watch::<Flight>()),
        _ => effect.and_then(|number| show_effect(number, start)),
    }
    .ok_or_else(|| UnknownDemo(name.to_owned()))
}

/// A [`Demo`] that was chosen at run time.
pub trait AnyDemo {
    fn step(&mut self, input: &Input);

    fn capture(&mut self, is_first: bool, options: &Options) -> Result<Capture, Error>;

    /// Its first frame, which comes after all of `inputs`.
    fn replay(&mut self, inputs: &[Input], options: &Options) -> Result<Picture, Error> {
        inputs.iter().for_each(|input| self.step(input));
        Ok(self.capture(true, options)?.picture)
    }
}

impl<D: Demo> AnyDemo for D {
    fn step(&mut self, input: &Input) {
        self.advance(input);
    }

    fn capture(&mut self, is_first: bool, options: &Options) -> Result<Capture, Error> {
        capture_demo(self, is_first, options)
    }
}
