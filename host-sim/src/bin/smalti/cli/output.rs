//! Checks on `--out`.

use std::fs;
use std::path::Path;

use super::Outcome;

/// Before the work, which may be long.
pub fn check_folder(out: &Path) -> Outcome {
    match out.parent() {
        Some(folder) if !folder.as_os_str().is_empty() && !folder.is_dir() => {
            Err(format!("cannot write {out:?}: there is no folder {folder:?}").into())
        }
        _ => Ok(()),
    }
}

/// A slip of the shell's completion must not cost a source file, whichever model is being baked.
pub fn check_is_no_source(out: &Path) -> Outcome {
    const SOURCES: [&str; 6] = ["glb", "gltf", "hdr", "mtl", "obj", "stl"];
    let extension = out.extension().unwrap_or_default();
    match out.is_file() && SOURCES.iter().any(|it| extension.eq_ignore_ascii_case(it)) {
        true => Err(format!("--out would overwrite {out:?}, which is a source file").into()),
        false => Ok(()),
    }
}

/// By whatever name or link, and for a texture as for the model itself.
pub fn check_is_no_input<'a>(out: &Path, inputs: impl Iterator<Item = &'a Path>) -> Outcome {
    let Ok(existing) = fs::canonicalize(out) else {
        return Ok(());
    };
    match inputs
        .flat_map(fs::canonicalize)
        .any(|input| input == existing)
    {
        true => Err(format!("--out would overwrite {out:?}, which is an input").into()),
        false => Ok(()),
    }
}
