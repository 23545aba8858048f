//! From frames to a panel, in as few bytes as will do.
//!
//! A [`Streamer`] has a [`Bus`] send one tile while it renders the next. A [`SwapChain`] serves a panel
//! that scans a whole framebuffer. Setting a panel up is its driver's job.

mod bus;
mod layout;
mod ledger;
mod outcome;
mod streamer;
mod swap;

pub use bus::{BlockingBus, Bus};
pub use outcome::{Sent, StreamError};
pub use streamer::Streamer;
pub use swap::SwapChain;
