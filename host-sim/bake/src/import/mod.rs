//! Reads source files into a [`Scene`]. A format is known by its content, not by its name.

mod gltf;
mod images;

use std::path::Path;
use std::{fs, io};

use crate::error::{Cause, Warnings};
use crate::limits;
use crate::scene::Scene;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

pub fn scene(path: &Path, bytes: &[u8], warnings: &mut Warnings) -> Result<Scene, Cause> {
    let folder = path.parent().unwrap_or(path);
    let bytes = bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes);
    match bytes.trim_ascii_start() {
        [] => Err(Cause::Truncated("the file is empty".into())),
        [b'g', b'l', b'T', b'F', ..] => gltf::from_binary(bytes, folder, warnings),
        [b'{', ..] => gltf::from_json(bytes, None, folder, warnings),
        _ => Err(Cause::Unsupported(
            "not a glTF (UTF-8), GLB or baked model".into(),
        )),
    }
}

/// Reads a regular file: a pipe or a device might never end.
pub fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(io::Error::other("not a regular file"));
    }
    limits::FILE_BYTES
        .check("it", metadata.len())
        .map_err(io::Error::other)?;
    fs::read(path)
}
