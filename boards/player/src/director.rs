//! Which demo is on, and what it is told of the world.

use smalti_demos::{Buttons, Input};

/// How long a demo stays after it starts, or after a button was last held.
const TURN_MILLIS: u64 = 20_000;

/// All that a frame depends on, beside the cues before it.
#[derive(Clone, Copy, Debug)]
pub struct Cue {
    /// How many demos have had their turn.
    pub turn: u32,
    /// With the time since this turn began.
    pub input: Input,
}

/// Lets the demos take turns. Left and right together end a turn at once.
#[derive(Debug)]
pub struct Director {
    turn: u32,
    /// In milliseconds.
    began: u64,
    last_press: u64,
    was_skipping: bool,
}

impl Director {
    /// Starts the first turn at this time, in milliseconds.
    pub fn new(now: u64) -> Self {
        Self {
            turn: 0,
            began: now,
            last_press: now,
            was_skipping: false,
        }
    }

    /// For a frame at this time, which is not before the last.
    pub fn cue(&mut self, now: u64, buttons: Buttons) -> Cue {
        if buttons != Buttons::default() {
            self.last_press = now;
        }
        let is_skipping = buttons.left && buttons.right;
        if is_skipping && !self.was_skipping || now - self.last_press >= TURN_MILLIS {
            (self.turn, self.began, self.last_press) = (self.turn.wrapping_add(1), now, now);
        }
        self.was_skipping = is_skipping;
        let held = if is_skipping {
            Buttons::default()
        } else {
            buttons
        };
        Cue {
            turn: self.turn,
            input: Input::at((now - self.began) as u32).with_buttons(held),
        }
    }
}
