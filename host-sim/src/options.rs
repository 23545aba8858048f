//! The screen and the memory of the simulated board.

use embedded_graphics_core::geometry::Size;
use embedded_graphics_core::pixelcolor::Rgb565;
use smalti::Renderer;
use smalti::target::Target;

/// With a stack and a draw list, this fits a chip with 32 KiB of RAM.
const DEFAULT_MEMORY: usize = 28 * 1024;
/// What a chosen tile gets on top of its minimum, if the memory is not chosen too.
const SPARE_MEMORY: usize = 8 * 1024;
/// The most bytes that a renderer is lent.
pub const MOST_MEMORY: usize = 1 << 30;

/// How to draw. The tile and the memory change the time that a frame takes, never its pixels.
///
/// A setter that is given `None` puts its default back.
///
/// ```
/// use embedded_graphics_core::geometry::Size;
/// use smalti_sim::{Options, render_scene};
///
/// let options = Options::new(Size::new(240, 240)).tile(Size::new(120, 40));
/// assert!(render_scene(&(), &options.memory(48 * 1024)).is_ok());
/// assert!(render_scene(&(), &options.memory(4 * 1024)).is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Options {
    pub(crate) size: Size,
    pub(crate) background: Option<Rgb565>,
    pub(crate) tile: Option<Size>,
    memory: Option<usize>,
}

impl Options {
    /// For a screen of this size.
    pub const fn new(size: Size) -> Self {
        Self {
            size,
            background: None,
            tile: None,
            memory: None,
        }
    }

    /// The colour that the frame starts from. The default is black, or a demo's own.
    pub fn background(self, color: impl Into<Option<Rgb565>>) -> Self {
        let background = color.into();
        Self { background, ..self }
    }

    /// The tile. The default is the largest that fits the memory.
    pub fn tile(self, size: impl Into<Option<Size>>) -> Self {
        let tile = size.into();
        Self { tile, ..self }
    }

    /// The renderer's memory, of which at most 1 GiB is used. The default is 28 KiB or, if the tile is
    /// chosen, its minimum and 8 KiB more.
    pub fn memory(self, bytes: impl Into<Option<usize>>) -> Self {
        let memory = bytes.into();
        Self { memory, ..self }
    }

    pub(crate) fn memory_bytes<T: Target>(&self) -> usize {
        match (self.memory, self.tile) {
            (Some(bytes), _) => bytes.min(MOST_MEMORY),
            (None, Some(tile)) => Renderer::<T>::minimum_for_target(tile) + SPARE_MEMORY,
            (None, None) => DEFAULT_MEMORY,
        }
    }

    /// For the passes before a frame, which choose their own tiles.
    pub(crate) fn pass_memory<T: Target>(&self) -> Vec<u8> {
        vec![0; self.memory_bytes::<T>().max(DEFAULT_MEMORY)]
    }
}
