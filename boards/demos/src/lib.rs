//! Three demos of Smalti for any board: a [`Watch`], an attitude indicator ([`Horizon`]) and a game
//! ([`Flight`]).
//!
//! The compiler builds their meshes and textures, so they lie in flash and cost no RAM. Each is a
//! [`Demo`], so firmware is written once for all of them.
//!
//! ```
//! use embedded_graphics::prelude::*;
//! use smalti::Renderer;
//! use smalti_demos::{Demo, Input, Watch};
//!
//! let (size, mut memory) = (Size::new(240, 240), [0; 28 * 1024]);
//! let mut watch = Watch::new(size);
//! for millis in [0, 33, 66] {
//!     watch.advance(&Input::at(millis));
//!     watch.prepare(&mut memory)?;
//!     let mut renderer = Renderer::new(size, &mut memory)?;
//!     let scene = watch.scene();
//!     let (mut frame, mut pixels) = (renderer.frame(watch.background(), &scene), 0);
//!     while let Some(mut tile) = frame.next_tile() {
//!         watch.overlay(&mut tile);
//!         // On a board: `tile.draw_to(&mut display)`.
//!         pixels += tile.colors().count();
//!     }
//!     assert_eq!(pixels, 240 * 240);
//! }
//! # Ok::<(), smalti::Error>(())
//! ```
#![no_std]

mod city;
mod demo;
#[cfg(feature = "effects")]
mod effects;
mod flight;
mod horizon;
mod input;
mod label;
mod lathe;
mod mosaic;
mod rgb565;
mod sky;
mod still_life;
mod watch;
mod wave;

pub use demo::Demo;
pub use flight::Flight;
pub use horizon::Horizon;
pub use input::{Buttons, Input};
pub use watch::Watch;

/// Not part of the API: it may change in any release. These are the scenes of the simulator and the
/// benchmark.
#[doc(hidden)]
pub mod internal {
    pub use crate::city::{City, Savings};
    #[cfg(feature = "effects")]
    pub use crate::effects::{Audience, EFFECTS, show_effect};
    pub use crate::still_life::StillLife;
}

/// Unwraps in a constant, where a failure stops the build.
const fn checked<T: Copy>(result: Result<T, smalti::Error>) -> T {
    match result {
        Ok(value) => value,
        Err(_) => panic!("a demo's mesh or texture is invalid"),
    }
}
