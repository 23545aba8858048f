//! Draws Smalti scenes on the host, exactly as a board would.
//!
//! ```no_run
//! let baked = smalti_bake::Options::new().bake("teapot.glb")?;
//! let picture = smalti_sim::render(&baked.model(), &smalti_sim::Options::default())?;
//! picture.save_png("teapot.png")?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod demos;
mod error;
mod options;
mod panel;
mod picture;
mod render;
mod save;
pub mod stage;
mod text;
pub mod viewer;

pub use demos::{BOARD_DEMOS, demo_bytes, demo_names, render_demo};
pub use error::Error;
pub use options::{Options, parse_size, parse_time};
pub use panel::{Glass, Misuse, Panel};
pub use picture::Picture;
pub use render::{render, render_draws};
pub use text::{grouped, printable};
