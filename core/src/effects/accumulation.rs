//! The mean of several frames.

use core::sync::atomic::AtomicU32;

use embedded_graphics_core::geometry::Size;

use super::history::{self, History};
use super::post::{Filter, PixelRef, Post};
use crate::color::Rgba;
use crate::draw::{Pass, Renderable};
use crate::error::Error;
use crate::target::{Pixel, Target};

/// A stage that shows the mean of all frames so far, on any target. Frames at several times make motion
/// blur, and those of a [`Lens`](super::Lens) depth of field.
///
/// Unlike an [`Average`](super::Average) it needs no room in the tile, and each frame costs one picture.
/// Light beyond white is cut, and alpha is the last frame's.
///
/// ```
/// # use core::sync::atomic::AtomicU32;
/// # use embedded_graphics_core::geometry::Size;
/// # use smalti::effects::{Accumulation, Lens};
/// # use smalti::{Angle, Camera, Draw, Mesh, Renderer, Rgba, Vec3, scalar};
/// # const SIZE: Size = Size::new(32, 24);
/// # let mesh = Mesh::new(&[Vec3::ZERO, Vec3::X, Vec3::Y], &[[0, 1, 2]])?;
/// # let camera = Camera::perspective(Angle::degrees(60)).look_at(Vec3::ints(0, 0, 3), Vec3::ZERO);
/// # let (mut memory, mut image) = ([0; 8192], [0; 32 * 24]);
/// # let mut renderer = Renderer::new(SIZE, &mut memory)?;
/// static HISTORY: [AtomicU32; Accumulation::words(SIZE)] = [const { AtomicU32::new(0) }; _];
/// let mut mean = Accumulation::new(SIZE, &HISTORY)?;
/// let lens = Lens::new(scalar(0.1), scalar(5.0), 16);
/// for number in 0..16 {
///     mean.advance();
///     let camera = lens.camera(&camera, number);
///     let draw = Draw::new(&mesh, &camera, Rgba::WHITE);
///     renderer.frame(Rgba::BLACK, &(&draw, &mean)).render_to(&mut image)?;
/// }
/// # Ok::<(), smalti::Error>(())
/// ```
#[derive(Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Accumulation<'h> {
    /// Ten bits a channel, under the last two of the frame's number.
    history: History<'h>,
    frame: u32,
    /// The frames in the mean.
    count: u16,
}

impl<'h> Accumulation<'h> {
    /// The length of the history for a screen: a word a pixel.
    pub const fn words(size: Size) -> usize {
        History::words(size, 1)
    }

    /// For a screen of this size. The history needs no clearing.
    ///
    /// # Errors
    ///
    /// If a side is not 1 to 1024, or the history has too few [words](Self::words).
    pub fn new(size: Size, history: &'h [AtomicU32]) -> Result<Self, Error> {
        let [history] = History::several(size, history)?;
        Ok(Self {
            history,
            frame: 0,
            count: 0,
        })
    }

    /// Call it before each frame, and draw all of that frame's tiles.
    pub fn advance(&mut self) {
        (self.frame, self.count) = (self.frame.wrapping_add(1), self.count.saturating_add(1));
    }

    /// Starts another mean with the next [`advance`](Self::advance).
    pub fn restart(&mut self) {
        self.count = 0;
    }
}

impl<T: Target> Renderable<T> for Accumulation<'_> {
    fn submit(&self, pass: &mut Pass<'_, '_, T>) {
        let count = i32::from(self.count.max(1));
        let adding = Adding {
            history: self.history,
            stamp: self.frame << 30,
            weight: (WHOLE + count / 2) / count,
            rounding: history::rounding(self.frame),
        };
        Post::new(adding).submit(pass);
    }
}

const WHOLE: i32 = 1 << 16;

struct Adding<'h> {
    history: History<'h>,
    stamp: u32,
    /// Of this frame, out of `WHOLE`.
    weight: i32,
    rounding: i32,
}

impl<P: Pixel> Filter<P> for Adding<'_> {
    type Color = Rgba;

    #[inline(always)]
    fn color(&self, pixel: PixelRef<'_, P>) -> Option<Rgba> {
        let at = pixel.position();
        let mut word = self.history.holds(at).then(|| self.history.load(at))?;
        let part = |word: u32, shift: u32| (word >> shift & 0x3ff) as i32;
        // Where tiles overlap, another may have added this pixel.
        if self.weight == WHOLE || (word ^ self.stamp) >> 30 != 0 {
            let Rgba { r, g, b, .. } = pixel.color().into();
            let added = |own: u8, shift: u32| {
                let mean = part(word, shift);
                let step = ((4 * i32::from(own) - mean) * self.weight + self.rounding) >> 16;
                ((mean + step) as u32) << shift
            };
            word = self.stamp | added(r, 20) | added(g, 10) | added(b, 0);
            self.history.store(at, word);
        }
        let channel = |shift| ((part(word, shift) + 2) >> 2).min(255);
        Some(history::nearest::<P>(
            [channel(20), channel(10), channel(0)],
            pixel.color(),
        ))
    }
}
