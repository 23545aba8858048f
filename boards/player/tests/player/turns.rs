//! When one demo gives way to the next.

use smalti_player::{Buttons, Director};

const NONE: Buttons = Buttons {
    left: false,
    right: false,
    up: false,
    down: false,
};
const UP: Buttons = Buttons { up: true, ..NONE };
const SKIP: Buttons = Buttons {
    left: true,
    right: true,
    ..NONE
};

/// The turn and the demo's own time at each frame, for a start at one second.
fn turns<const N: usize>(frames: [(u64, Buttons); N]) -> [(u32, u32); N] {
    let mut director = Director::new(1000);
    frames.map(|(now, buttons)| {
        let cue = director.cue(now, buttons);
        (cue.turn, cue.input.millis())
    })
}

#[test]
fn a_demo_left_alone_has_twenty_seconds() {
    let frames = [1000, 20_999, 21_000, 21_030].map(|now| (now, NONE));
    assert_eq!(turns(frames), [(0, 0), (0, 19_999), (1, 0), (1, 30)]);
}

#[test]
fn a_press_keeps_a_demo_on() {
    let frames = [(16_000, UP), (35_999, NONE), (36_000, NONE)];
    assert_eq!(turns(frames), [(0, 15_000), (0, 34_999), (1, 0)]);
}

#[test]
fn left_and_right_skip_one_demo_however_long_they_are_held() {
    let frames = [(1100, SKIP), (1200, SKIP), (1300, NONE), (1400, SKIP)];
    assert_eq!(turns(frames), [(1, 0), (1, 100), (1, 200), (2, 0)]);
}

#[test]
fn a_demo_sees_every_press_but_the_one_that_started_it() {
    let mut director = Director::new(0);
    assert_eq!(director.cue(10, SKIP).input.buttons(), NONE);
    assert_eq!(director.cue(20, UP).input.buttons(), UP);
}
