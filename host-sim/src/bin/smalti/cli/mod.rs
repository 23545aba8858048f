//! The commands, a file each, and the flags that they share.

mod bake;
mod fit;
mod info;
mod light;
mod output;
mod render;
mod scene;
pub mod terminal;
mod values;
mod view;

pub use bake::Bake;
pub use info::Info;
pub use render::Render;
#[cfg(test)]
pub use scene::Scene;
pub use view::View;

/// An error displays as one line.
pub type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;
