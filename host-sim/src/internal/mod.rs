//! Not part of the API: it may change in any release.
//!
//! It is what the `smalti` command shares with the benchmark and the boards' checks, which must draw
//! just as the command does.
#![allow(missing_docs, reason = "no page shows it")]

#[cfg(feature = "cli")]
mod demos;
#[cfg(feature = "cli")]
mod model;
mod values;

#[cfg(feature = "cli")]
pub use demos::{AnyDemo, BOARD_DEMOS, UnknownDemo, demo_names, start_demo};
#[cfg(feature = "cli")]
pub use model::{AntiAliasing, Effects, Lighting, Shading, Staging, UnknownClip, find_clip};
pub use values::{parse_size, parse_time};

pub use crate::options::MOST_MEMORY;
pub use crate::picture::{to_image, to_png};
pub use crate::render::{Capture, capture_scene};
pub use crate::save::{add as save_new, replace as save};
