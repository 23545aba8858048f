//! The demos, by name.

use embedded_graphics_core::geometry::Size;
use smalti_demos::{Demo, Flight, Horizon, Input, Watch};

use crate::render::render_frame;
use crate::{Error, Options, Picture};

type Replay = fn(&[Input], &Options) -> Result<Picture, Error>;

const DEMOS: [(&str, Replay); 3] = [
    (Watch::NAME, replay::<Watch>),
    (Horizon::NAME, replay::<Horizon>),
    (Flight::NAME, replay::<Flight>),
];

/// The names that [`render_demo`] takes.
pub fn demo_names() -> [&'static str; 3] {
    DEMOS.map(|(name, _)| name)
}

/// Draws the frame that a demo shows after all of `inputs`.
///
/// # Errors
///
/// If no demo has this name, or as for [`render`](crate::render()).
pub fn render_demo(name: &str, inputs: &[Input], options: &Options) -> Result<Picture, Error> {
    let demo = DEMOS.into_iter().find(|&(known, _)| known == name);
    let (_, replay) = demo.ok_or_else(|| Error::UnknownDemo(name.to_owned()))?;
    replay(inputs, options)
}

fn replay<D: Demo>(inputs: &[Input], options: &Options) -> Result<Picture, Error> {
    // The renderer refuses a larger screen, and says why.
    let mut demo = D::new(options.size.component_min(Size::new(1024, 1024)));
    for input in inputs {
        demo.advance(input);
    }
    render_frame(
        demo.background(),
        &[&demo.scene()],
        |tile| demo.overlay(tile),
        options,
    )
}
