//! Saves a picture under a name that is free.

use std::io;
use std::path::{Path, PathBuf};

use smalti_sim::Picture;
use smalti_sim::internal::{save_new, to_png};

/// Writes `smalti.png` in `folder`, or `smalti-2.png` and so on if that is taken, and says which.
pub fn save(picture: &Picture, folder: &Path) -> io::Result<PathBuf> {
    let name = |number| match number {
        1 => folder.join("smalti.png"),
        _ => folder.join(format!("smalti-{number}.png")),
    };
    save_new(name, &to_png(picture)?)
}
