//! Sends one tile while the next is rendered.

use core::future::poll_fn;
use core::pin::pin;
use core::task::Poll;

use embedded_graphics_core::geometry::Point;
use embedded_graphics_core::primitives::Rectangle;

use super::bus::{BlockingBus, Bus};
use super::layout::Layout;
use super::ledger::Ledger;
use super::outcome::{Sent, StreamError};
use crate::output::Tile;
use crate::render::Frame;
use crate::target::Target;

/// Takes frames to a panel, by way of a buffer that only the bus sees.
///
/// A finished tile is copied there as the panel takes it, and the renderer's own is then free for the
/// next. The bus borrows the buffer for as long as it sends, so nothing can touch it in flight.
///
/// ```
/// # use embedded_graphics_core::{geometry::Size, primitives::Rectangle};
/// use smalti::stream::{BlockingBus, Streamer};
/// use smalti::{Renderer, Rgba};
///
/// struct Spi;
///
/// impl BlockingBus for Spi {
///     type Error = core::convert::Infallible;
///
///     fn send(&mut self, area: Rectangle, bytes: &[u8], meanwhile: impl FnOnce()) -> Result<(), Self::Error> {
///         // Set the panel's window to `area`, and start the DMA of `bytes`.
///         meanwhile();
///         // Wait until the bus is idle.
///         Ok(())
///     }
/// }
///
/// # let scene = ();
/// let (mut memory, mut buffer, mut hashes) = ([0; 20 * 1024], [0; 80 * 48], [0; 3 * 5]);
/// let mut renderer = Renderer::with_tile(Size::new(240, 240), Size::new(80, 48), &mut memory)?;
/// let mut streamer = Streamer::new(&mut buffer).skip_unchanged(&mut hashes);
/// for expected in [2 * 240 * 240, 0] {
///     let frame = renderer.frame(Rgba::BLUE, &scene);
///     let sent = streamer.show_blocking(frame, &mut Spi, |_| {}, |_| {})?;
///     assert_eq!(sent.bytes, expected);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Streamer<'b> {
    buffer: &'b mut [u16],
    ledger: Ledger<'b>,
}

impl<'b> Streamer<'b> {
    /// `buffer` holds a tile's pixels, or four times as many if they are [`doubled`](Self::doubled).
    pub const fn new(buffer: &'b mut [u16]) -> Self {
        Self {
            buffer,
            ledger: Ledger::NEW,
        }
    }

    /// Puts the screen's top left corner here on the panel, to draw into a part of it.
    pub fn at(self, origin: Point) -> Self {
        self.with(|layout| layout.origin = origin)
    }

    /// Neither renders nor sends the corners outside the largest circle in the screen.
    pub fn round(self) -> Self {
        self.with(|layout| layout.round = true)
    }

    /// Shows each pixel as four, for a screen of half the panel's width and height.
    pub fn doubled(self) -> Self {
        self.with(|layout| layout.scale = 2)
    }

    /// Grows each window until its edges are multiples of so many of the panel's pixels.
    pub fn aligned(self, pixels: u8) -> Self {
        self.with(|layout| layout.alignment = pixels.max(1).into())
    }

    /// Sends only tiles that differ from those sent last, with one of `hashes` for each tile. A changed
    /// tile is missed about once in 2^32 times.
    pub fn skip_unchanged(mut self, hashes: &'b mut [u32]) -> Self {
        self.ledger.hashes = Some(hashes);
        self.with(|_| {})
    }

    fn with(mut self, change: impl FnOnce(&mut Layout)) -> Self {
        change(&mut self.ledger.layout);
        self.forget();
        self
    }

    /// Has the next frame sent whole, as it must be when something else has drawn on the panel.
    pub fn forget(&mut self) {
        self.ledger.is_sound = false;
    }

    /// Has the next frame render and send only this area of the screen. The first frame, and one after an
    /// error, is whole all the same.
    pub fn only(&mut self, area: Rectangle) -> &mut Self {
        self.ledger.only = Some(area);
        self
    }

    /// Renders a frame and sends it. `under` draws on each tile before the scene does, and `over` after.
    ///
    /// # Errors
    ///
    /// The bus's first, or one that names what this streamer lacks for such a frame.
    pub async fn show<B: Bus, T: Target, const HALF: bool>(
        &mut self,
        mut frame: Frame<'_, '_, T, HALF>,
        bus: &mut B,
        mut under: impl FnMut(&mut Tile<'_, T>),
        mut over: impl FnMut(&mut Tile<'_, T>),
    ) -> Result<Sent, StreamError<B::Error>> {
        let Self { buffer, ledger } = self;
        let (wanted, mut sent) = (ledger.begin(frame.grid(), buffer.len())?, Sent::default());
        let mut next = ledger.render(&mut frame, wanted, &mut under, &mut over);
        while let Some((tile, due)) = next {
            let Some(due) = due else {
                next = ledger.render(&mut frame, wanted, &mut under, &mut over);
                continue;
            };
            let bytes = ledger.layout.pack(&tile, due.part, buffer);
            if sent.windows == 0 {
                bus.wait_for_refresh().await.map_err(StreamError::Bus)?;
            }
            let window = ledger.layout.window(due.part);
            bus.window(window).await.map_err(StreamError::Bus)?;
            let mut sending = pin!(bus.pixels(bytes));
            let started = poll_fn(|context| Poll::Ready(sending.as_mut().poll(context))).await;
            next = ledger.render(&mut frame, wanted, &mut under, &mut over);
            match started {
                Poll::Ready(outcome) => outcome,
                Poll::Pending => sending.await,
            }
            .map_err(StreamError::Bus)?;
            ledger.note(due, bytes, &mut sent);
        }
        Ok(ledger.end(sent, frame.stats()))
    }

    /// The same on a blocking bus.
    ///
    /// # Errors
    ///
    /// As [`show`](Self::show).
    pub fn show_blocking<B: BlockingBus, T: Target, const HALF: bool>(
        &mut self,
        mut frame: Frame<'_, '_, T, HALF>,
        bus: &mut B,
        mut under: impl FnMut(&mut Tile<'_, T>),
        mut over: impl FnMut(&mut Tile<'_, T>),
    ) -> Result<Sent, StreamError<B::Error>> {
        let Self { buffer, ledger } = self;
        let (wanted, mut sent) = (ledger.begin(frame.grid(), buffer.len())?, Sent::default());
        let mut next = ledger.render(&mut frame, wanted, &mut under, &mut over);
        while let Some((tile, due)) = next {
            let Some(due) = due else {
                next = ledger.render(&mut frame, wanted, &mut under, &mut over);
                continue;
            };
            let bytes = ledger.layout.pack(&tile, due.part, buffer);
            if sent.windows == 0 {
                bus.wait_for_refresh().map_err(StreamError::Bus)?;
            }
            // Whoever takes the frame renders its next tile: the bus meanwhile, or else this.
            let (mut idle, window) = (Some(&mut frame), ledger.layout.window(due.part));
            next = None;
            let mut render = || {
                if let Some(frame) = idle.take() {
                    next = ledger.render(frame, wanted, &mut under, &mut over);
                }
            };
            bus.send(window, bytes, &mut render)
                .map_err(StreamError::Bus)?;
            render();
            ledger.note(due, bytes, &mut sent);
        }
        Ok(ledger.end(sent, frame.stats()))
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Streamer<'_> {
    fn format(&self, out: defmt::Formatter<'_>) {
        defmt::write!(out, "Streamer({})", self.ledger.layout);
    }
}
