//! Writes to the terminal. A reader that has gone away is no error.

use std::io::{self, ErrorKind, Write};

use super::Outcome;
use crate::text::printable;

/// The command's result, and a line's end.
pub fn print(text: &str) -> Outcome {
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(format!("cannot write the output: {error}").into())
        }
        _ => Ok(()),
    }
}

/// One line beside the result, whatever it holds.
pub fn note(line: &str) {
    writeln!(io::stderr(), "{}", printable(line)).ok();
}

/// Call it last, so that an error is the only line.
pub fn warn(warnings: &[String]) {
    for warning in warnings {
        note(&format!("warning: {warning}"));
    }
}

/// What clap says of a bad command line, with its tips and without the usage.
pub fn one_line(misuse: &clap::Error) -> String {
    let text = misuse.to_string();
    let is_advice = |part: &str| part.starts_with("Usage:") || part.starts_with("For more");
    let parts = text.split("\n\n").take_while(|part| !is_advice(part));
    let parts = parts.map(|part| Vec::from_iter(part.lines().map(str::trim)).join(" "));
    Vec::from_iter(parts).join("; ")
}
