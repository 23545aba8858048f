//! What `smalti render` and `smalti view` draw: a [`Subject`], in a [`Shot`].

mod demo;
mod film;
mod model;
mod orbit;
mod presets;
mod probes;
mod repaint;
mod shot;
mod subject;
mod views;

pub use demo::RunningDemo;
pub use film::Film;
pub use model::LoadedModel;
pub use orbit::Orbit;
pub use presets::Preset;
pub use shot::Shot;
pub use subject::{Drawn, Subject};
pub use views::View;
