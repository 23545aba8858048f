//! The firmware's log messages.

use std::sync::LazyLock;

use anyhow::{Result, bail};
use regex_lite::Regex;
use smalti_demos::{Buttons, Input};

static FRAME: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"^(\w+) at (\d+) ms, buttons ([01]{4}): frame (\d+) us, bus (\d+) us, waited \d+ us, (\d+) windows$";
    Regex::new(pattern).expect("it is valid")
});
static RAM: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^RAM: (\d+) bytes of statics, (\d+) of stack$").expect("it is valid")
});

pub struct Frame {
    pub demo: String,
    pub input: Input,
    pub micros: f64,
    pub bus_micros: f64,
    pub windows: usize,
}

pub enum Message {
    Frame(Frame),
    Ram { statics: u32, stack: u32 },
}

/// Left, right, up and down.
pub fn buttons([left, right, up, down]: [bool; 4]) -> Buttons {
    Buttons {
        left,
        right,
        up,
        down,
    }
}

pub fn parse(text: &str) -> Result<Message> {
    if let Some(found) = RAM.captures(text) {
        let (statics, stack) = (found[1].parse()?, found[2].parse()?);
        return Ok(Message::Ram { statics, stack });
    }
    let Some(found) = FRAME.captures(text) else {
        bail!("the firmware says: {text}");
    };
    let (_, [demo, millis, held, micros, bus_micros, windows]) = found.extract();
    let held = buttons(std::array::from_fn(|at| held.as_bytes()[at] == b'1'));
    Ok(Message::Frame(Frame {
        demo: demo.to_owned(),
        input: Input::at(millis.parse()?).with_buttons(held),
        micros: micros.parse()?,
        bus_micros: bus_micros.parse()?,
        windows: windows.parse()?,
    }))
}
