//! Two cores, each with half of the tiles and its own copy of the demo.
//!
//! A core holds the panel only while its tile is on the wire, and the other renders meanwhile. If it
//! rendered its own next tile then, as one core does, it would keep the other from the bus for that long.

use embassy_futures::block_on;
use embassy_sync::blocking_mutex::raw::CriticalSectionRawMutex as Raw;
use embassy_sync::mutex::Mutex;
use embassy_sync::signal::Signal;
use embedded_graphics_core::primitives::Rectangle;
use embedded_hal::digital::OutputPin;
use embedded_hal::spi::SpiBus as BlockingSpi;
use embedded_hal_async::spi::SpiBus as DmaSpi;
use lcd_async::models::Model;
use smalti::stream::{BlockingBus, StreamError, Streamer};
use smalti::{Error, HalfRenderer};

use crate::director::Cue;
use crate::panel::Panel;
use crate::programme::Programme;
use crate::stage::{Cost, Memory, Stage, renderer};
use crate::wire::WireError;

/// The windows that a core sent.
type Outcome = Result<u32, StreamError<WireError>>;

/// What two cores share.
pub struct Link<Panel> {
    panel: Mutex<Raw, Panel>,
    cue: Signal<Raw, Cue>,
    outcome: Signal<Raw, Outcome>,
}

impl<'t, S: BlockingSpi + DmaSpi, P: OutputPin, M: Model> Link<Panel<'t, S, P, M>> {
    /// Of cores that draw on this panel.
    pub fn new(panel: Panel<'t, S, P, M>) -> Self {
        Self {
            panel: Mutex::new(panel),
            cue: Signal::new(),
            outcome: Signal::new(),
        }
    }

    /// Each core's share of the work.
    ///
    /// # Errors
    ///
    /// If the panel is larger than Smalti's largest screen.
    #[expect(clippy::type_complexity, reason = "one type for each core")]
    pub fn cores<'m>(
        &'m self,
        [one, other]: &'m mut [Memory; 2],
    ) -> Result<
        (
            FirstCore<'m, Panel<'t, S, P, M>>,
            SecondCore<'m, Panel<'t, S, P, M>>,
        ),
        Error,
    > {
        let screen = block_on(self.panel.lock()).screen();
        let [first, second] = renderer(screen, &mut one.workspace)?.split(&mut other.workspace)?;
        let share = |half, streamer| Share {
            link: self,
            programme: Programme::new(screen.size),
            half,
            streamer,
        };
        Ok((
            FirstCore(share(first, one.outbox.streamer(screen))),
            SecondCore(share(second, other.outbox.streamer(screen))),
        ))
    }
}

impl<B: BlockingBus> BlockingBus for &Link<B> {
    type Error = B::Error;

    fn send(&mut self, area: Rectangle, bytes: &[u8], _: impl FnOnce()) -> Result<(), B::Error> {
        block_on(self.panel.lock()).send(area, bytes, || {})
    }
}

struct Share<'m, Panel> {
    link: &'m Link<Panel>,
    programme: Programme,
    half: HalfRenderer<'m>,
    streamer: Streamer<'m>,
}

impl<B: BlockingBus<Error = WireError>> Share<'_, B> {
    fn show(&mut self, cue: Cue) -> Outcome {
        let sent = self.programme.perform(cue, &mut |shot| {
            let frame = self.half.frame(shot.background, shot.scene);
            (self.streamer).show_blocking(frame, &mut self.link, |_| {}, shot.overlay)
        });
        Ok(sent?.windows)
    }
}

/// The core that gives the cues.
pub struct FirstCore<'m, Panel>(Share<'m, Panel>);

impl<S: BlockingSpi + DmaSpi, P: OutputPin, M: Model> Stage for FirstCore<'_, Panel<'_, S, P, M>> {
    fn show(&mut self, cue: Cue) -> Result<Cost, StreamError<WireError>> {
        let Self(share) = self;
        share.link.cue.signal(cue);
        let (mine, others) = (share.show(cue), block_on(share.link.outcome.wait()));
        let traffic = block_on(share.link.panel.lock()).take_traffic();
        Ok(Cost::new(&share.programme, mine? + others?, traffic))
    }
}

/// The core that follows them.
pub struct SecondCore<'m, Panel>(Share<'m, Panel>);

impl<B: BlockingBus<Error = WireError>> SecondCore<'_, B> {
    /// Waits for a cue, and draws this core's half of its frame. Call it in a loop.
    pub fn follow(&mut self) {
        let Self(share) = self;
        let outcome = share.show(block_on(share.link.cue.wait()));
        share.link.outcome.signal(outcome);
    }
}
