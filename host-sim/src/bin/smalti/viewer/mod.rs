//! `smalti view`. A [`Viewer`] takes keys, drags and time, and paints a `Canvas`; only
//! [`open_window`] needs a display.

mod canvas;
mod keys;
mod paint;
mod reload;
mod sidebar;
mod state;
mod window;

pub use state::Viewer;
pub use window::open_window;
