//! What one core and two put on the panel.

use std::thread;

use smalti::stream::StreamError;
use smalti_demos::{Buttons, Input};
use smalti_player::{Cue, Link, Memory, OneCore, Stage, WireError};
use smalti_sim::Options;
use smalti_sim::internal::{BOARD_DEMOS, start_demo};

use crate::bench::{Bench, SIZE};

const FRAMES_A_TURN: u32 = 3;
/// Each demo, and the first again.
const TURNS: u32 = 4;

fn cue(turn: u32, frame: u32) -> Cue {
    let buttons = Buttons {
        left: frame > 0,
        ..Buttons::default()
    };
    let input = Input::at(40 * frame).with_buttons(buttons);
    Cue { turn, input }
}

fn assert_shows(bench: &Bench, demo: &str, inputs: &[Input]) {
    let mut simulated = start_demo(demo, SIZE).unwrap();
    let expected = simulated.replay(inputs, &Options::new(SIZE)).unwrap();
    assert!(
        bench.picture().pixels() == expected.pixels(),
        "{demo} differs after {inputs:?}"
    );
}

fn assert_plays_every_demo(stage: &mut impl Stage, bench: &Bench) {
    for turn in 0..TURNS {
        let mut inputs = Vec::new();
        for cue in (0..FRAMES_A_TURN).map(|frame| cue(turn, frame)) {
            inputs.push(cue.input);
            let cost = stage.show(cue).unwrap();
            assert_eq!(cost.demo, BOARD_DEMOS[turn as usize % 3]);
            assert_shows(bench, cost.demo, &inputs);
        }
    }
}

/// Takes three frames.
fn assert_recovers(stage: &mut impl Stage, bench: &Bench) {
    let whole = stage.show(cue(0, 0)).unwrap();
    // At 8 MHz a byte takes a microsecond.
    let bytes = 2 * SIZE.width * SIZE.height + 11 * whole.windows;
    assert_eq!(whole.bus_micros, bytes);
    bench.fail_after(3);
    let fault = stage.show(cue(1, 0)).unwrap_err();
    assert_eq!(fault, StreamError::Bus(WireError::Spi));
    stage.show(cue(1, 0)).unwrap();
    assert_shows(bench, "horizon", &[Input::at(0)]);
}

/// Runs a check of so many frames on a first core, while a thread is the second.
macro_rules! on_two_cores {
    ($check:ident, $frames:expr) => {
        let (bench, panel) = Bench::start();
        let link = Box::leak(Box::new(Link::new(panel)));
        let memory = Box::leak(Box::new([Memory::NEW; 2]));
        let (mut first, mut second) = link.cores(memory).unwrap();
        // Not scoped: a failed check must not wait for a thread that waits for a cue.
        let other = thread::spawn(move || (0..$frames).for_each(|_| second.follow()));
        $check(&mut first, &bench);
        other.join().unwrap();
    };
}

#[test]
fn one_core_shows_what_the_simulator_does() {
    let ((bench, panel), mut memory) = (Bench::start(), Memory::NEW);
    assert_plays_every_demo(&mut OneCore::new(panel, &mut memory).unwrap(), &bench);
}

#[test]
fn two_cores_show_what_the_simulator_does() {
    on_two_cores!(assert_plays_every_demo, TURNS * FRAMES_A_TURN);
}

#[test]
fn one_core_mends_the_picture_after_a_fault() {
    let ((bench, panel), mut memory) = (Bench::start(), Memory::NEW);
    assert_recovers(&mut OneCore::new(panel, &mut memory).unwrap(), &bench);
}

#[test]
fn two_cores_mend_the_picture_after_a_fault() {
    on_two_cores!(assert_recovers, 3);
}

#[test]
fn a_tearing_signal_that_is_stuck_does_not_stop_the_picture() {
    for level in [false, true] {
        let ((bench, mut panel), mut memory) = (Bench::start(), Memory::NEW);
        let mut is_high = || level;
        panel.follow_scan(&mut is_high).unwrap();
        let mut stage = OneCore::new(panel, &mut memory).unwrap();
        stage.show(cue(0, 0)).unwrap();
        assert_shows(&bench, "watch", &[Input::at(0)]);
    }
}
