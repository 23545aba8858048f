//! Plays the demos on an emulated board, and judges every frame.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use smalti_demos::Input;
use smalti_sim::Options;
use smalti_sim::internal::{BOARD_DEMOS, start_demo};

use crate::boards::Board;
use crate::emulator::{Emulator, Order, Seen};
use crate::image::Image;
use crate::log::{self, Frame, Message};
use crate::script::{Beat, beats};
use crate::viewer::{Viewer, check_bands, count_windows};

/// Writing a message takes less than this, and is the only time that the log leaves out.
const LOGGING_MICROS: f64 = 200.0;
/// What the linker may leave between sections.
const PADDING_BYTES: u32 = 32;

/// Sums over a demo's frames. The first, which is sent whole, counts only for RAM.
#[derive(Default)]
pub struct Figures {
    pub demo: &'static str,
    pub frames: u32,
    pub nanos: f64,
    pub bus_nanos: f64,
    pub tearing_nanos: f64,
    pub windows: usize,
    pub skipped_windows: usize,
    pub statics: u32,
    pub stack: u32,
    /// By the instruction's address.
    pub cycles: HashMap<u32, u64>,
}

impl Figures {
    pub fn frames_a_second(&self) -> f64 {
        1e9 * f64::from(self.frames) / self.nanos
    }

    pub fn ram(&self) -> u32 {
        self.statics + self.stack
    }

    fn add(&mut self, seen: &Seen) {
        self.nanos += seen.nanos;
        self.bus_nanos += seen.bus_nanos;
        self.tearing_nanos += seen.polling_nanos;
        for &(address, cycles) in &seen.cycles {
            *self.cycles.entry(address).or_default() += cycles;
        }
    }
}

struct Trial {
    board: &'static Board,
    emulator: Emulator,
    viewer: Viewer,
    statics: u32,
    deepest_stack: u32,
}

/// Writes each demo's last picture beside the image. With a demo to profile, it ends after that one.
pub fn run(
    board: &'static Board,
    image: &Image,
    uf2: &Path,
    decoder: &Path,
    profiled: Option<&str>,
) -> Result<Vec<Figures>> {
    let mut trial = Trial {
        board,
        emulator: Emulator::start(image, uf2, &board.pins, decoder)?,
        viewer: Viewer::new(board),
        statics: image.static_bytes()?,
        deepest_stack: 0,
    };
    let mut all = Vec::new();
    for demo in BOARD_DEMOS {
        let figures = trial.play(demo, profiled == Some(demo));
        let png = uf2.with_file_name(format!("{}-{demo}.png", board.name));
        let saved = (trial.viewer.picture()).and_then(|picture| Ok(picture.save_png(&png)?));
        all.push(figures.with_context(|| format!("in {demo}"))?);
        saved?;
        if profiled == Some(demo) {
            break;
        }
    }
    ensure!(
        all.iter().any(|it| it.skipped_windows > 0),
        "no tile was ever skipped"
    );
    Ok(all)
}

impl Trial {
    fn play(&mut self, demo: &'static str, profile: bool) -> Result<Figures> {
        let mut figures = Figures {
            demo,
            statics: self.statics,
            ..Figures::default()
        };
        let (mut inputs, mut tiles) = (Vec::new(), 0);
        for (index, beat) in beats(demo, self.board.pins.buttons.is_some())
            .into_iter()
            .enumerate()
        {
            let (frame, spans) = self.next_frame(beat, profile && index > 0)?;
            let held = log::buttons(if index == 0 { [false; 4] } else { beat.held });
            ensure!(frame.demo == demo, "the firmware plays {}", frame.demo);
            ensure!(
                frame.input.buttons() == held,
                "the firmware read {:?}, not {held:?}",
                frame.input.buttons()
            );
            inputs.push(frame.input);
            let judged = self.judge(&frame, &spans, &inputs);
            judged.with_context(|| format!("in frame {index}, at {} ms", frame.input.millis()))?;

            figures.stack = spans
                .iter()
                .fold(figures.stack, |most, it| most.max(it.stack));
            if index == 0 {
                tiles = frame.windows;
            } else {
                spans.iter().for_each(|seen| figures.add(seen));
                figures.frames += 1;
                figures.windows += frame.windows;
                figures.skipped_windows += tiles.saturating_sub(frame.windows);
            }
        }
        Ok(figures)
    }

    /// Gives a frame's message, and all that was seen since the last frame's.
    fn next_frame(&mut self, beat: Beat, profile: bool) -> Result<(Frame, Vec<Seen>)> {
        let pins = self.board.pins.buttons.into_iter().flatten().zip(beat.held);
        let mut order = Order {
            held: pins
                .filter_map(|(pin, is_held)| is_held.then_some(pin))
                .collect(),
            skip_millis: beat.skip_millis,
            profile,
        };
        let mut spans = Vec::new();
        loop {
            let (seen, text) = self.emulator.obey(&order)?;
            order.skip_millis = 0;
            self.viewer.receive(&seen.commands);
            self.deepest_stack = self.deepest_stack.max(seen.stack);
            spans.push(seen);
            match text.as_deref().map(log::parse).transpose()? {
                Some(Message::Frame(frame)) => return Ok((frame, spans)),
                Some(Message::Ram { statics, stack }) => ensure!(
                    statics.abs_diff(self.statics) <= PADDING_BYTES && stack <= self.deepest_stack,
                    "the log has {statics} bytes of statics and {stack} of stack, not {} and up to {}",
                    self.statics,
                    self.deepest_stack,
                ),
                None => {}
            }
        }
    }

    fn judge(&self, frame: &Frame, spans: &[Seen], inputs: &[Input]) -> Result<()> {
        let size = self.board.screen();
        let expected = start_demo(&frame.demo, size)?.replay(inputs, &Options::new(size))?;
        self.viewer.compare(&expected)?;

        let seen = spans
            .iter()
            .rfind(|it| !it.commands.is_empty())
            .context("nothing was sent")?;
        ensure!(seen.is_lit, "the backlight is off");
        let windows = count_windows(&seen.commands);
        ensure!(
            windows == frame.windows,
            "the log has {} windows, not {windows}",
            frame.windows
        );
        // Only before the very first frame is anything else sent: the panel's set-up.
        let set_up = seen.commands.len().saturating_sub(3 * windows);
        if self.board.pins.tearing.is_some() {
            ensure!(
                self.viewer.signals_scans,
                "the tearing signal was never switched on"
            );
            ensure!(
                seen.commands_before_scan == Some(set_up),
                "the bands did not wait for the tearing signal"
            );
            check_bands(&seen.commands[set_up..], size)?;
        }
        let (micros, bus_micros) = (seen.nanos / 1e3, seen.bus_nanos / 1e3);
        let agrees = (micros - frame.micros).abs() < LOGGING_MICROS
            && (bus_micros - frame.bus_micros).abs() < 1.0;
        ensure!(
            agrees || inputs.len() == 1 && set_up > 0,
            "the log has a frame of {} us and {} on the bus, not {micros} and {bus_micros}",
            frame.micros,
            frame.bus_micros,
        );
        Ok(())
    }
}
