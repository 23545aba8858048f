//! Who steers, and how well.

use smalti::{I16F16, Vec2, scalar};

use super::valley::LAP;
use crate::wave::wave;
use crate::{Buttons, Input};

/// In milliseconds of flight.
pub const RING_SPACING: u32 = LAP / 8;
pub const RING_RADIUS: f32 = 1.7;
/// How long after the last button the plane flies itself again.
const PATIENCE_MILLIS: u32 = 4000;
/// A slower frame counts as this long, so that a stall throws nobody off course.
const LONGEST_STEP_MILLIS: u32 = 200;
/// Units a second.
const AGILITY: i32 = 7;
/// The corners of the air that is clear of hills and trees.
const CLEAR: [Vec2; 2] = [Vec2::ints(-4, 1), Vec2::ints(4, 7)];

/// The way through every ring: how far right of the river's middle, and how high.
pub fn route(millis: u32) -> Vec2 {
    let at = millis % LAP;
    Vec2::new(
        wave(3 * at, LAP) * 3,
        wave(2 * at, LAP) * 3 / 2 + const { scalar(3.6) },
    )
}

#[derive(Clone, Debug, Default)]
pub struct Pilot {
    millis: u32,
    /// From the route.
    stray: Vec2,
    /// Units a second, by the buttons.
    velocity: Vec2,
    /// Milliseconds until it flies itself.
    patience: u32,
    score: u16,
}

impl Pilot {
    pub fn fly(&mut self, input: &Input) {
        let (before, lane) = (self.millis, self.lane());
        let elapsed = input.millis.wrapping_sub(before);
        let seconds = I16F16::from_num(elapsed.min(LONGEST_STEP_MILLIS)) / 1000;
        self.millis = input.millis;
        self.patience = match input.buttons == Buttons::default() {
            true => self.patience.saturating_sub(elapsed),
            false => PATIENCE_MILLIS,
        };

        let Buttons {
            left,
            right,
            up,
            down,
        } = input.buttons;
        let push = |less, more| I16F16::from_num(AGILITY * (i32::from(more) - i32::from(less)));
        let wanted = Vec2::new(push(left, right), push(down, up));
        self.velocity = self.velocity + (wanted - self.velocity) * (seconds * 5);
        if self.patience == 0 {
            self.stray = self.stray - self.stray * (seconds * 2);
            self.score = 0;
            return;
        }

        self.stray = clear(lane + self.velocity * seconds) - route(self.millis);
        if before / RING_SPACING != self.millis / RING_SPACING {
            let Vec2 { x, y } = self.stray;
            let through = x * x + y * y < const { scalar(RING_RADIUS * RING_RADIUS) };
            self.score = if through {
                (self.score + 1).min(999)
            } else {
                0
            };
        }
    }

    /// Where the plane is, as [`route`] has it.
    pub fn lane(&self) -> Vec2 {
        clear(route(self.millis) + self.stray)
    }

    /// How the lane changes in a second.
    pub fn drift(&self) -> Vec2 {
        match self.patience {
            0 => (route(self.millis.wrapping_add(125)) - route(self.millis)) * I16F16::from_num(8),
            _ => self.velocity,
        }
    }

    pub fn score(&self) -> Option<u16> {
        (self.patience > 0).then_some(self.score)
    }
}

fn clear(lane: Vec2) -> Vec2 {
    let [least, most] = CLEAR;
    Vec2::new(lane.x.clamp(least.x, most.x), lane.y.clamp(least.y, most.y))
}
