//! The demos, in the order of their turns.

use embedded_graphics_core::geometry::Size;
use embedded_graphics_core::pixelcolor::Rgb565;
use smalti::Renderable;
use smalti::output::Tile;
use smalti_demos::{Demo, Flight, Horizon, Watch};

use crate::director::Cue;

/// One frame of any demo. Behind `dyn`, the streamer is compiled once for all of them.
pub struct Shot<'d> {
    pub background: Rgb565,
    pub scene: &'d dyn Renderable,
    pub overlay: &'d dyn Fn(&mut Tile<'_>),
}

#[allow(clippy::large_enum_variant, reason = "there is no heap")]
enum Act {
    Watch(Watch),
    Horizon(Horizon),
    Flight(Flight),
}

/// The demo whose turn it is. Each core has its own, and the same cues keep them alike.
pub struct Programme {
    size: Size,
    turn: u32,
    act: Act,
}

impl Programme {
    pub fn new(size: Size) -> Self {
        Self {
            size,
            turn: 0,
            act: Act::Watch(Watch::new(size)),
        }
    }

    pub fn name(&self) -> &'static str {
        match self.act {
            Act::Watch(_) => Watch::NAME,
            Act::Horizon(_) => Horizon::NAME,
            Act::Flight(_) => Flight::NAME,
        }
    }

    /// Moves on to the cue's frame, and has `show` draw it.
    pub fn perform<R>(&mut self, cue: Cue, show: &mut dyn FnMut(Shot<'_>) -> R) -> R {
        if cue.turn != self.turn {
            self.turn = cue.turn;
            self.act = match cue.turn % 3 {
                0 => Act::Watch(Watch::new(self.size)),
                1 => Act::Horizon(Horizon::new(self.size)),
                _ => Act::Flight(Flight::new(self.size)),
            };
        }
        match &mut self.act {
            Act::Watch(demo) => perform(demo, cue, show),
            Act::Horizon(demo) => perform(demo, cue, show),
            Act::Flight(demo) => perform(demo, cue, show),
        }
    }
}

/// Out of line, so that the stack holds one demo's draws at a time.
#[inline(never)]
fn perform<R>(
    demo: &mut impl Demo<Target = Rgb565>,
    cue: Cue,
    show: &mut dyn FnMut(Shot<'_>) -> R,
) -> R {
    demo.advance(&cue.input);
    show(Shot {
        background: demo.background(),
        scene: &demo.scene(),
        overlay: &|tile| demo.overlay(tile),
    })
}
