//! Writes a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// Takes the place of whatever file is at `path`. The error names it.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write_over(path, bytes).map_err(|error| unwritten(path, error))
}

/// Takes the first free one of `name(1)`, `name(2)` and so on, which are in one folder. The error names
/// the first.
pub fn add(name: impl Fn(u64) -> PathBuf, bytes: &[u8]) -> io::Result<PathBuf> {
    write_new(&name, bytes).map_err(|error| unwritten(&name(1), error))
}

pub fn unwritten(path: &Path, error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write {path:?}: {error}"))
}

fn write_over(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A rename would replace a pipe, a device or a symbolic link, not write to it.
    let path = match fs::metadata(path) {
        Ok(existing) if !existing.is_file() => return fs::write(path, bytes),
        Ok(_) => fs::canonicalize(path)?,
        Err(_) => path.to_owned(),
    };
    draft_beside(&path, bytes)?.persist(&path)?;
    Ok(())
}

fn write_new(name: impl Fn(u64) -> PathBuf, bytes: &[u8]) -> io::Result<PathBuf> {
    let (mut draft, mut number) = (draft_beside(&name(1), bytes)?, 1);
    loop {
        match draft.persist_noclobber(name(number)) {
            Ok(_) => return Ok(name(number)),
            Err(taken) if taken.error.kind() == ErrorKind::AlreadyExists => draft = taken.file,
            Err(failed) => return Err(failed.error),
        }
        number += 1;
    }
}

fn draft_beside(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(path);
    // A file of our own making has ordinary permissions, where the crate's would be private.
    let mut draft = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    draft.write_all(bytes)?;
    Ok(draft)
}
