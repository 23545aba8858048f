extern crate std;

use std::vec::Vec;

use super::*;
use crate::Buttons;

const SQUARE: Size = Size::new(240, 240);
const NONE: Buttons = Buttons {
    left: false,
    right: false,
    up: false,
    down: false,
};
const LEFT: Buttons = Buttons { left: true, ..NONE };

/// A frame's input for each of so many frames from the start, at thirty a second.
fn holding(buttons: Buttons, frames: u32) -> Vec<Input> {
    let input = |frame| Input::at(33 * frame).with_buttons(buttons);
    (1..=frames).map(input).collect()
}

fn flown(inputs: &[Input]) -> Flight {
    let mut flight = Flight::new(SQUARE);
    inputs.iter().for_each(|input| flight.advance(input));
    flight
}

#[test]
fn each_button_steers_the_plane_its_own_way() {
    // Opposite buttons cancel, and take the controls.
    let straight = holding(
        Buttons {
            right: true,
            ..LEFT
        },
        15,
    );
    for (buttons, expected) in [
        (LEFT, [-1, 0]),
        (
            Buttons {
                right: true,
                ..NONE
            },
            [1, 0],
        ),
        (Buttons { up: true, ..NONE }, [0, 1]),
        (Buttons { down: true, ..NONE }, [0, -1]),
    ] {
        let inputs = holding(buttons, 15);
        let moved = flown(&inputs).position() - flown(&straight).position();
        assert_eq!([moved.x, moved.y].map(|by| by.round().signum()), expected);
    }
}

#[test]
fn plane_stays_above_the_ground_and_is_taken_back_when_left_alone() {
    let mut inputs = holding(Buttons { down: true, ..LEFT }, 200);
    assert_eq!(flown(&inputs).position().y, I16F16::ONE);
    inputs.extend(&holding(NONE, 500)[200..]);
    let (resumed, untouched) = (flown(&inputs), flown(&inputs[499..]));
    assert_eq!(resumed.pilot.score(), None);
    assert!((resumed.position() - untouched.position()).length() < 0.01);
}

#[test]
fn rings_count_until_one_is_missed() {
    let (mut flight, mut autopilot) = (Flight::new(SQUARE), Flight::new(SQUARE));
    let inputs = holding(NONE, 400);
    for input in &inputs[..320] {
        autopilot.advance(input);
        let lag = autopilot.position().y - flight.position().y;
        // The river bends, so compare where each will be at this frame.
        let mut still = flight.clone();
        still.advance(input);
        let right = autopilot.position().x > still.position().x;
        let buttons = Buttons {
            left: !right,
            right,
            up: lag > 0,
            down: lag <= 0,
        };
        flight.advance(&input.with_buttons(buttons));
    }
    assert_eq!(flight.pilot.score(), Some(5));
    for input in &inputs[320..] {
        flight.advance(&input.with_buttons(Buttons { up: true, ..NONE }));
    }
    assert_eq!(flight.pilot.score(), Some(0));
}
