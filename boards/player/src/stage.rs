//! Takes a cue's frame to the panel.

use embedded_graphics_core::geometry::Size;
use embedded_hal::digital::OutputPin;
use embedded_hal::spi::SpiBus as BlockingSpi;
use embedded_hal_async::spi::SpiBus as DmaSpi;
use lcd_async::models::Model;
use smalti::stream::{StreamError, Streamer};
use smalti::{Error, Renderer};

use crate::director::Cue;
use crate::panel::{Panel, Screen, Traffic};
use crate::programme::Programme;
use crate::wire::WireError;

const TILE_PIXELS: u32 = 120 * 40;
const WIDEST_TILE: u32 = 120;
/// A tile's colour and depth take 19 KiB. The rest is for meshlets and their vertices.
const WORKSPACE_BYTES: usize = 24 * 1024;
/// Enough for 480x320.
const MOST_TILES: usize = 48;

/// What one core works in. It is all zeros, so as a `static` it takes no flash.
pub struct Memory {
    pub(crate) workspace: [u8; WORKSPACE_BYTES],
    pub(crate) outbox: Outbox,
}

impl Memory {
    /// Unused.
    pub const NEW: Self = Self {
        workspace: [0; _],
        outbox: Outbox {
            pixels: [0; _],
            hashes: [0; _],
        },
    };
}

/// What a streamer works in.
pub struct Outbox {
    pixels: [u16; TILE_PIXELS as usize],
    hashes: [u32; MOST_TILES],
}

impl Outbox {
    pub fn streamer(&mut self, screen: Screen) -> Streamer<'_> {
        let streamer = Streamer::new(&mut self.pixels).skip_unchanged(&mut self.hashes);
        let sides = [screen.size, tile(screen)].map(|size| size.width | size.height);
        let is_even = sides.iter().all(|sides| sides.is_multiple_of(2));
        match screen.is_round {
            true if is_even => streamer.round().aligned(2),
            true => streamer.round(),
            false => streamer,
        }
    }
}

/// It fills the streamer's buffer: a band, or else one of a few equal columns. An even width is
/// packed two pixels at a time.
fn tile(screen: Screen) -> Size {
    let columns = screen.size.width.div_ceil(WIDEST_TILE);
    let width = match screen.is_banded {
        true => screen.size.width,
        false => screen.size.width.div_ceil(columns).next_multiple_of(2),
    };
    Size::new(width, TILE_PIXELS / width)
}

pub fn renderer(screen: Screen, workspace: &mut [u8]) -> Result<Renderer<'_>, Error> {
    Renderer::with_tile(screen.size, tile(screen), workspace)
}

/// What a frame took of the bus.
#[derive(Clone, Copy, Debug)]
pub struct Cost {
    /// The demo's name.
    pub demo: &'static str,
    /// The tiles that had changed.
    pub windows: u32,
    /// The bytes on the wire, as microseconds at its clock.
    pub bus_micros: u32,
    /// The time in which a core only served or awaited the bus.
    pub waited_micros: u32,
}

impl Cost {
    pub(crate) fn new(programme: &Programme, windows: u32, traffic: Traffic) -> Self {
        Self {
            demo: programme.name(),
            windows,
            bus_micros: traffic.busy,
            waited_micros: traffic.waited,
        }
    }
}

/// The cores that draw, and the panel that they draw on.
pub trait Stage {
    /// Returns when the whole frame is on the panel.
    ///
    /// # Errors
    ///
    /// If it is not. The next frame is then sent whole.
    fn show(&mut self, cue: Cue) -> Result<Cost, StreamError<WireError>>;
}

/// One core, which renders a tile while DMA sends the last.
pub struct OneCore<'m, Panel> {
    panel: Panel,
    programme: Programme,
    renderer: Renderer<'m>,
    streamer: Streamer<'m>,
}

impl<'m, 't, S: BlockingSpi + DmaSpi, P: OutputPin, M: Model> OneCore<'m, Panel<'t, S, P, M>> {
    /// With the first demo ready.
    ///
    /// # Errors
    ///
    /// If the panel is larger than Smalti's largest screen.
    pub fn new(panel: Panel<'t, S, P, M>, memory: &'m mut Memory) -> Result<Self, Error> {
        let screen = panel.screen();
        Ok(Self {
            panel,
            programme: Programme::new(screen.size),
            renderer: renderer(screen, &mut memory.workspace)?,
            streamer: memory.outbox.streamer(screen),
        })
    }
}

impl<S: BlockingSpi + DmaSpi, P: OutputPin, M: Model> Stage for OneCore<'_, Panel<'_, S, P, M>> {
    fn show(&mut self, cue: Cue) -> Result<Cost, StreamError<WireError>> {
        let sent = self.programme.perform(cue, &mut |shot| {
            let frame = self.renderer.frame(shot.background, shot.scene);
            (self.streamer).show_blocking(frame, &mut self.panel, |_| {}, shot.overlay)
        });
        let traffic = self.panel.take_traffic();
        Ok(Cost::new(&self.programme, sent?.windows, traffic))
    }
}
