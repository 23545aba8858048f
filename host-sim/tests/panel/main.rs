//! From frames to a panel's glass: through the `mipidsi` driver, and through a streamer.

mod canvas;
mod driver;
mod scene;
mod streaming;
mod swapping;
