//! The main loop, and its log.

use defmt::{Debug2Format, error, info};
use smalti_demos::Buttons;

use crate::clock::Clock;
use crate::director::Director;
use crate::ram::Ram;
use crate::stage::Stage;

/// Finding the stack's depth takes milliseconds, so it is done after a turn's first frame and every so many.
const FRAMES_BETWEEN_RAM: u32 = 128;

/// Plays the demos for ever. Each frame is logged with its inputs, so that a run can be replayed.
pub fn play(
    stage: &mut impl Stage,
    clock: Clock,
    mut buttons: impl FnMut() -> Buttons,
    ram: fn() -> Ram,
) -> ! {
    let mut director = Director::new(clock.micros() / 1000);
    let (mut turn, mut frames) = (0, 0);
    loop {
        let start = clock.micros();
        let cue = director.cue(start / 1000, buttons());
        let held = cue.input.buttons();
        match stage.show(cue) {
            Ok(cost) => info!(
                "{=str} at {=u32} ms, buttons {=u8}{=u8}{=u8}{=u8}: frame {=u32} us, bus {=u32} us, waited {=u32} us, {=u32} windows",
                cost.demo,
                cue.input.millis(),
                held.left.into(),
                held.right.into(),
                held.up.into(),
                held.down.into(),
                (clock.micros() - start) as u32,
                cost.bus_micros,
                cost.waited_micros,
                cost.windows,
            ),
            Err(fault) => error!(
                "the frame did not reach the panel: {}",
                Debug2Format(&fault)
            ),
        }
        frames = match cue.turn == turn {
            true => frames % FRAMES_BETWEEN_RAM + 1,
            false => 1,
        };
        turn = cue.turn;
        if frames == 1 {
            let Ram { statics, stack } = ram();
            info!(
                "RAM: {=usize} bytes of statics, {=usize} of stack",
                statics, stack
            );
        }
    }
}
