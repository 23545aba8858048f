//! What can go wrong between a model and its PNG.

use std::io;
use std::path::PathBuf;

use crate::demo_names;
use crate::options::{LATEST_SECONDS, MOST_MEMORY};

/// Why there is no picture. It displays as one line.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is not a size.
    #[error("expected WIDTHxHEIGHT in pixels, such as 320x240")]
    Size,
    /// The text is not a time that a demo can show.
    #[error("the time {0:?} is not a number of seconds from 0 to {LATEST_SECONDS}")]
    Time(String),
    /// No demo has this name.
    #[error("there is no demo {0:?}; the demos are {names}", names = demo_names().join(", "))]
    UnknownDemo(String),
    /// More bytes of memory were asked for than the simulator hands out.
    #[error("{0} bytes of memory are more than the limit of {MOST_MEMORY}")]
    TooMuchMemory(usize),
    /// The renderer refused the size, the tile or the memory.
    #[error(transparent)]
    Renderer(#[from] smalti::Error),
    /// The picture could not be saved at this path.
    #[error("cannot write {0:?}: {1}")]
    Save(PathBuf, io::Error),
}
