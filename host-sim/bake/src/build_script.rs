//! Speaks to cargo from `build.rs`.

use std::collections::HashSet;
use std::env;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use crate::error::Error;
use crate::save;

/// Saves the blob that was made of `source`, and tells cargo of its warnings or error, and its inputs.
pub fn deliver(
    source: &Path,
    extension: &str,
    outcome: Result<(&[u8], &[String]), &Error>,
    inputs: &[PathBuf],
) {
    let out_dir = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR for build.rs"));
    let watched = inputs.iter().filter_map(|it| watched(it, source, &out_dir));
    let mut seen = HashSet::new();
    for watched in watched.filter(|&it| seen.insert(it)) {
        println!("cargo::rerun-if-changed={watched}");
    }
    // Warnings and errors are single lines, so nothing in them can start a directive.
    let saved = outcome
        .map_err(Error::to_string)
        .and_then(|(bytes, warnings)| {
            for warning in warnings {
                println!("cargo::warning={warning}");
            }
            let output = claim_output(source, extension, &out_dir)?;
            save::replace(&output, bytes, inputs).map_err(|error| error.to_string())
        });
    if let Err(error) = saved {
        println!("cargo::error={error}");
    }
}

/// The source's file in `out_dir`, unless this script has already written it.
fn claim_output(source: &Path, extension: &str, out_dir: &Path) -> Result<PathBuf, String> {
    static BUILT: Mutex<Vec<(String, PathBuf)>> = Mutex::new(Vec::new());

    let mut name = source.file_stem().unwrap_or_default().to_owned();
    name.push(format!(".{extension}"));
    // Some file systems ignore case.
    let key = name.to_string_lossy().to_lowercase();
    let mut built = BUILT.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, earlier)) = built.iter().find(|(earlier, _)| *earlier == key) {
        return Err(format!(
            "{earlier:?} and {source:?} would both be baked to {name:?}; rename one"
        ));
    }
    built.push((key, source.to_owned()));
    Ok(out_dir.join(name))
}

/// The path for cargo to watch so that it notices a change in `input`.
///
/// Cargo takes a missing file for a changed one on every build, so the nearest folder above it
/// stands in. Cargo reads a folder's whole tree, so that must be the package's or the model's own,
/// and must not hold the build's output.
fn watched<'a>(input: &'a Path, model: &Path, out_dir: &Path) -> Option<&'a str> {
    let real = |path: &Path| Path::new(".").join(path).canonicalize().ok();
    let homes = [Some(Path::new(".")), model.parent()].map(|home| real(home?));
    let can_stand_in = |folder: &Path| {
        real(folder).is_some_and(|folder| {
            homes.iter().flatten().any(|home| folder.starts_with(home))
                && real(out_dir).is_some_and(|out_dir| !out_dir.starts_with(&folder))
        })
    };
    if input.is_file()
        && let Some(text) = as_line(input)
    {
        return Some(text);
    }
    let folder = input.ancestors().skip(1).find(|it| real(it).is_some());
    folder
        .filter(|folder| can_stand_in(folder))
        .and_then(as_line)
        .or_else(|| as_line(input))
}

/// `None` for a path that cargo would misread. A line break in one could start another directive.
fn as_line(path: &Path) -> Option<&str> {
    match path.to_str()? {
        "" => Some("."),
        text => (!text.contains(char::is_control) && text.trim() == text).then_some(text),
    }
}
