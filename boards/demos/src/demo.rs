//! What firmware and the simulator know of a demo.

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::Size;
use smalti::output::Tile;
use smalti::target::Target;
use smalti::{Error, Renderable};

use crate::input::Input;

/// A moving picture. A frame depends only on the inputs so far, so a run can be replayed.
///
/// For each frame, call [`advance`](Self::advance) and [`prepare`](Self::prepare), draw the
/// [`scene`](Self::scene) over the [`background`](Self::background), and give each tile to
/// [`overlay`](Self::overlay). The [crate's example](crate) does.
pub trait Demo {
    /// What the simulator calls it.
    const NAME: &'static str;

    /// What it draws into.
    type Target: Target;

    /// At time zero, for a screen of up to 1024x1024.
    fn new(size: Size) -> Self;

    /// Moves on to the next frame. While no button has been held, frames may be left out without
    /// changing those that follow.
    fn advance(&mut self, input: &Input);

    /// Draws what the frame will read, such as a shadow map, in the renderer's `memory`. It comes
    /// between [`advance`](Self::advance) and [`scene`](Self::scene).
    ///
    /// # Errors
    ///
    /// If the memory is too small.
    fn prepare(&mut self, _memory: &mut [u8]) -> Result<(), Error> {
        Ok(())
    }

    /// Before a first frame is prepared: forgets what it gathers over frames, and gathers it anew as if
    /// time had stood still. A single picture needs it, and a demo that plays on does not.
    ///
    /// # Errors
    ///
    /// If the memory is too small.
    fn settle(&mut self, _memory: &mut [u8]) -> Result<(), Error> {
        Ok(())
    }

    /// The colour that the frame starts from.
    fn background(&self) -> Rgb565;

    /// The frame's draws.
    fn scene(&self) -> impl Renderable<Self::Target> + '_;

    /// Paints text and shapes on a finished tile.
    fn overlay(&self, _tile: &mut Tile<'_, Self::Target>) {}
}
