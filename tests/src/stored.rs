//! The scenes that are kept as files, each with the picture that Mesa drew of it.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use embedded_graphics::geometry::Size;
use smalti_bake::Baked;

use crate::picture::{self, Picture};

/// The size of the stored pictures.
pub const SIZE: Size = Size::new(320, 240);

/// The scenes that check one thing each.
pub const CHECKS: [&str; 9] = [
    "cutout",
    "fan",
    "kilometres",
    "millimetres",
    "mipmap",
    "near",
    "ortho",
    "pierce",
    "wrap",
];

/// The scenes that the benchmark counts.
pub const BENCHES: [&str; 7] = ["cube", "dense", "glass", "globe", "knot", "room", "terrain"];

/// Every scene's name.
pub fn names() -> impl Iterator<Item = &'static str> {
    CHECKS.into_iter().chain(BENCHES)
}

/// Where a scene's GLB file is.
pub fn path(name: &str) -> PathBuf {
    let folder = if BENCHES.contains(&name) {
        "../benches/scenes"
    } else {
        "scenes"
    };
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join(folder)
        .join(name)
        .with_extension("glb")
}

/// What Mesa drew.
pub fn picture(name: &str) -> Picture {
    picture::load(&path(name).with_extension("png"))
}

/// The scene, baked once for all tests.
pub fn baked(name: &str) -> &'static Baked {
    const COUNT: usize = CHECKS.len() + BENCHES.len();
    static BAKED: [OnceLock<Baked>; COUNT] = [const { OnceLock::new() }; COUNT];
    let index = names()
        .position(|known| known == name)
        .expect("a stored scene");
    BAKED[index].get_or_init(|| {
        smalti_bake::Options::new()
            .bake(path(name))
            .expect("a stored scene bakes")
    })
}
