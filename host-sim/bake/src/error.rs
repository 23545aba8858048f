//! Errors and warnings. Each is one line, and none can carry a terminal's control codes.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

/// In bytes.
const LONGEST_MESSAGE: usize = 600;

/// Why a file could not be baked. It displays as one line that names the file and the cause.
///
/// ```
/// use smalti_bake::{ErrorKind, Options};
///
/// let error = Options::new().bake("lost.glb").unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Read);
/// assert!(error.to_string().starts_with("lost.glb: cannot read the file"));
/// ```
#[derive(Debug, thiserror::Error)]
#[error("{}", line(.path, &.cause.to_string()))]
pub struct Error {
    path: PathBuf,
    cause: Cause,
}

impl Error {
    pub(crate) fn new(path: &Path, cause: Cause) -> Self {
        Self {
            path: path.to_owned(),
            cause,
        }
    }

    /// What sort of thing was wrong.
    pub fn kind(&self) -> ErrorKind {
        match self.cause {
            Cause::OutOfRange(_) => ErrorKind::InvalidOption,
            Cause::Read(_) | Cause::Companion(..) => ErrorKind::Read,
            Cause::Truncated(_) => ErrorKind::Truncated,
            Cause::Malformed(_) => ErrorKind::Malformed,
            Cause::Unsupported(_) => ErrorKind::Unsupported,
            Cause::TooLarge(_) => ErrorKind::TooLarge,
            Cause::Baked(_) => ErrorKind::InvalidBlob,
        }
    }
}

/// The sorts of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// An option is out of range.
    InvalidOption,
    /// The file, or one that it needs, could not be read.
    Read,
    /// Data ends before its stated length.
    Truncated,
    /// The file breaks the rules of its format.
    Malformed,
    /// The file needs something that the baker lacks.
    Unsupported,
    /// The file is past one of the baker's limits.
    TooLarge,
    /// The file is already baked, and Smalti refuses it: it is damaged, or of a newer format.
    InvalidBlob,
}

/// An [`Error`] without its file.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Cause {
    #[error("invalid option: {0}")]
    OutOfRange(String),
    #[error("cannot read the file: {0}")]
    Read(io::Error),
    /// A file that it refers to, named here, could not be read.
    #[error("cannot read {0}: {1}")]
    Companion(String, io::Error),
    #[error("truncated: {0}")]
    Truncated(String),
    #[error("malformed: {0}")]
    Malformed(String),
    #[error("unsupported: {0}")]
    Unsupported(String),
    #[error("too large: {0}")]
    TooLarge(String),
    #[error(transparent)]
    Baked(#[from] smalti::Error),
}

/// Warnings in the order in which they first arose.
#[derive(Default)]
pub(crate) struct Warnings(Vec<String>);

impl Warnings {
    pub fn push(&mut self, message: impl Into<String>) {
        let message = message.into();
        // A fault may recur on every line of a file.
        if !self.0.iter().rev().take(4).any(|it| *it == message) {
            self.0.push(message);
        }
    }

    pub fn into_lines(self, path: &Path) -> Vec<String> {
        let mut seen = HashSet::new();
        let distinct = self.0.iter().filter(|&message| seen.insert(message));
        distinct.map(|message| line(path, message)).collect()
    }
}

/// Escapes the whole line, because a parser's message may quote the file too.
fn line(path: &Path, message: &str) -> String {
    let message = shortened(message);
    let mut line = String::new();
    for character in format!("{}: {message}", path.display()).chars() {
        match character {
            '"' | '\'' | '\\' => line.push(character),
            _ => line.extend(character.escape_debug()),
        }
    }
    line
}

/// Drops the middle of a message that quotes a great deal. The cause may be at either end.
fn shortened(message: &str) -> String {
    if message.len() <= LONGEST_MESSAGE {
        return message.into();
    }
    let head = message.floor_char_boundary(LONGEST_MESSAGE / 2);
    let tail = message.ceil_char_boundary(message.len() - LONGEST_MESSAGE / 2);
    format!("{}...{}", &message[..head], &message[tail..])
}
