//! Draws a model with a pose, light and effects that are chosen at run time.

mod clips;
mod effects;
mod lighting;
mod lit;
mod look;
mod shadows;
mod staging;

pub use clips::{UnknownClip, find_clip};
pub use effects::{AntiAliasing, Effects};
pub use lighting::{Lighting, Shading};
pub use staging::Staging;
