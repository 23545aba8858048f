//! Reads and keeps track of the files that a bake depends on. A bake runs on one thread, so the list is
//! that thread's, and importers need not pass it along.

use std::cell::RefCell;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::limits;

thread_local! {
    static NOTED: RefCell<Vec<PathBuf>> = const { RefCell::new(Vec::new()) };
}

/// Notes a file that is about to be looked for.
pub fn note(path: &Path) {
    NOTED.with_borrow_mut(|noted| noted.push(path.to_owned()));
}

/// Notes and reads a regular file: a pipe or a device might never end.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    note(path);
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(io::Error::other("not a regular file"));
    }
    limits::FILE_BYTES
        .check("it", metadata.len())
        .map_err(io::Error::other)?;
    fs::read(path)
}

/// Runs `bake`, and gives `model` and then each other file that was noted meanwhile.
pub fn record<T>(model: &Path, bake: impl FnOnce() -> T) -> (T, Vec<PathBuf>) {
    NOTED.take();
    note(model);
    let outcome = bake();
    let (mut paths, mut seen) = (NOTED.take(), HashSet::new());
    paths.retain(|path| seen.insert(path.clone()));
    (outcome, paths)
}
