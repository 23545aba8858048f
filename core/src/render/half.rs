//! One frame on two cores.
//!
//! The tiles are shared out as the squares of a chessboard are coloured, so wherever a scene's work
//! lies, each core gets about half. The cores never talk: a Cortex-M0+ has no compare-and-swap.

use embedded_graphics_core::pixelcolor::Rgb565;

use super::memory::{Layout, Workspace, drawn};
use super::{Frame, Renderer};
use crate::color::Rgba;
use crate::draw::Renderable;
use crate::error::Error;
use crate::target::{Pixel, Target};

/// One core's half of a renderer, from [`Renderer::split`]. It can be sent to that core.
#[derive(Debug)]
pub struct HalfRenderer<'m, T = Rgb565> {
    renderer: Renderer<'m, T>,
    /// The column of its first tile: 0 or 1.
    column: u32,
}

impl<'m, T: Target> Renderer<'m, T> {
    /// Splits the screen's tiles between two cores. The first half keeps this renderer's memory, and
    /// the second works in `memory`, which is best of the same length.
    ///
    /// Given the same scene, the halves together make each tile once, with the pixels that one core
    /// would. They share nothing, so neither waits for the other.
    ///
    /// ```
    /// # use embedded_graphics_core::{pixelcolor::Rgb565, prelude::*};
    /// # use smalti::{Angle, Camera, Draw, Mesh, Renderer, Vec3};
    /// # let corners = [Vec3::ints(-1, -1, -3), Vec3::ints(1, -1, -3), Vec3::ints(0, 1, -3)];
    /// # let mesh = Mesh::new(&corners, &[[0, 1, 2]])?;
    /// # let camera = Camera::perspective(Angle::degrees(60));
    /// let draw = Draw::new(&mesh, &camera, Rgb565::RED);
    /// let (mut first, mut second) = ([0; 24 * 1024], [0; 24 * 1024]);
    /// let halves = Renderer::new(Size::new(320, 240), &mut first)?.split(&mut second)?;
    /// std::thread::scope(|cores| {
    ///     for mut half in halves {
    ///         let draw = &draw;
    ///         cores.spawn(move || {
    ///             let mut frame = half.frame(Rgb565::BLACK, draw);
    ///             while let Some(tile) = frame.next_tile() {
    ///                 // Take the display's lock, and send `tile.pixels()` to `tile.area()`.
    ///             }
    ///         });
    ///     }
    /// });
    /// # Ok::<(), smalti::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `memory` is less than the [minimum](Self::minimum_for_target) for this renderer's tiles.
    pub fn split(self, memory: &'m mut [u8]) -> Result<[HalfRenderer<'m, T>; 2], Error> {
        let other = Self {
            workspace: Workspace::new(Layout::of::<T>(), drawn::<T>(self.tile), memory)?,
            ..self
        };
        let half = |renderer, column| HalfRenderer { renderer, column };
        Ok([half(self, 0), half(other, 1)])
    }
}

impl<'m, T: Target> HalfRenderer<'m, T> {
    /// Starts this core's half of a frame, as [`Renderer::frame`] starts a whole one.
    pub fn frame<'f>(
        &'f mut self,
        background: impl Into<Rgba>,
        scene: &'f dyn Renderable<T>,
    ) -> Frame<'f, 'm, T, true> {
        let background = Pixel::from_color(background.into());
        Frame::new(&mut self.renderer, background, scene, self.column)
    }
}
