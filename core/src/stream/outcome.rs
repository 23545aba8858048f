//! What comes of sending a frame.

use core::fmt;

use crate::draw::Stats;

/// What a frame took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Sent {
    /// The renderer's work.
    pub stats: Stats,
    /// At most one for each tile.
    pub windows: u32,
    /// Of pixels.
    pub bytes: u32,
}

/// Why a frame did not reach the panel. The next one is sent whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum StreamError<E> {
    /// The bus failed.
    Bus(E),
    /// The streamer's buffer cannot hold a tile.
    Buffer {
        /// The fewest pixels that will do.
        minimum: usize,
    },
    /// There are fewer hashes than tiles.
    Hashes {
        /// The number of tiles.
        minimum: usize,
    },
    /// The screen, its tiles or its place on the panel are not multiples of the alignment.
    Alignment,
}

impl<E: fmt::Debug> fmt::Display for StreamError<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bus(error) => write!(f, "the display's bus failed: {error:?}"),
            Self::Buffer { minimum } => write!(f, "the streamer's buffer needs {minimum} pixels"),
            Self::Hashes { minimum } => write!(f, "the streamer needs {minimum} hashes"),
            Self::Alignment => {
                f.write_str("the screen and its tiles must keep the panel's alignment")
            }
        }
    }
}

impl<E: fmt::Debug> core::error::Error for StreamError<E> {}
