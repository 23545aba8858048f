//! What a demo is told of the world.

use smalti::Quat;

/// The world outside, at one frame.
///
/// ```
/// use smalti::{Angle, Quat, Vec3};
/// use smalti_demos::{Buttons, Input};
///
/// let banked = Quat::from_axis_angle(Vec3::X, Angle::degrees(30));
/// let held = Buttons { left: true, ..Buttons::default() };
/// let input = Input::at(1500).with_buttons(held).with_attitude(banked);
/// assert!(input.buttons().left);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Input {
    pub(crate) millis: u32,
    pub(crate) buttons: Buttons,
    pub(crate) attitude: Option<Quat>,
}

impl Input {
    /// So many milliseconds after the start, with no buttons and no sensor.
    pub const fn at(millis: u32) -> Self {
        Self {
            millis,
            buttons: Buttons {
                left: false,
                right: false,
                up: false,
                down: false,
            },
            attitude: None,
        }
    }

    /// With these held down.
    #[must_use]
    pub const fn with_buttons(self, buttons: Buttons) -> Self {
        Self { buttons, ..self }
    }

    /// With a sensor's rotation from the body's axes (forward, right, down) to north, east and down.
    #[must_use]
    pub const fn with_attitude(self, attitude: Quat) -> Self {
        let attitude = Some(attitude);
        Self { attitude, ..self }
    }

    /// Since the start. It may wrap.
    pub const fn millis(&self) -> u32 {
        self.millis
    }

    /// Those held down.
    pub const fn buttons(&self) -> Buttons {
        self.buttons
    }

    /// The sensor's rotation, if there is one.
    pub const fn attitude(&self) -> Option<Quat> {
        self.attitude
    }
}

/// The four ways of a direction pad, each `true` while it is held.
// There are no more ways, so it is exhaustive. Any other button belongs in `Input`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Buttons {
    /// Steers left.
    pub left: bool,
    /// Steers right.
    pub right: bool,
    /// Climbs.
    pub up: bool,
    /// Dives.
    pub down: bool,
}
