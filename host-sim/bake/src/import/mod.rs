//! Reads source files into a [`Scene`]. A format is known by its content.

mod companions;
mod gltf;
mod images;
mod obj;
mod pieces;
mod shell;
mod stl;
mod text;

use std::path::Path;

use crate::error::{Cause, Warnings};
use crate::scene::Scene;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// Without `is_pbr`, what only that material shows is left out.
pub fn scene(
    path: &Path,
    bytes: &[u8],
    is_pbr: bool,
    warnings: &mut Warnings,
) -> Result<Scene, Cause> {
    let folder = path.parent().unwrap_or(path);
    let is_named = |format: &str| {
        path.extension()
            .is_some_and(|it| it.eq_ignore_ascii_case(format))
    };
    let unmarked = bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes);
    match unmarked.trim_ascii_start() {
        [] => Err(Cause::Truncated("the file is empty".into())),
        [b'g', b'l', b'T', b'F', ..] => gltf::from_binary(unmarked, (folder, is_pbr), warnings),
        _ if stl::has_binary_length(bytes) => stl::from_binary(bytes, warnings),
        [b'{', ..] => gltf::from_json(unmarked, None, (folder, is_pbr), warnings),
        [b'#', b'?', b'R', ..] | [b'S', b'M', b'E', b'N', ..] => Err(Cause::Unsupported(
            "an environment lights a model, and is not one: give it to --environment".into(),
        )),
        _ if is_text(bytes) => from_text(&text::decode(bytes), folder, warnings),
        // Nothing but its name marks a binary STL of the wrong length.
        _ if is_named("stl") => stl::from_binary(bytes, warnings),
        _ => Err(unknown_format()),
    }
}

/// A binary STL may start with "solid" too, but it has a zero byte by its first record's end.
fn is_text(bytes: &[u8]) -> bool {
    !text::decode(&bytes[..bytes.len().min(stl::FIRST_RECORD_END)]).contains('\0')
}

fn from_text(source: &str, folder: &Path, warnings: &mut Warnings) -> Result<Scene, Cause> {
    for (_, line) in text::lines(source) {
        match text::first_word(line).0 {
            "v" | "f" | "mtllib" => return obj::from_text(source, folder, warnings),
            word if word.eq_ignore_ascii_case("solid") => return stl::from_text(source),
            _ => {}
        }
    }
    Err(unknown_format())
}

fn unknown_format() -> Cause {
    Cause::Unsupported("not a glTF (UTF-8), GLB, OBJ, STL or baked model".into())
}
