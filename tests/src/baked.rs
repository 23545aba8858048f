//! Draws a scene as firmware would: written to a file, baked, and read in place.

use smalti::Model;
use smalti_bake::Baked;

use crate::glb;
use crate::picture::{Picture, Setup};
use crate::scene::Scene;

/// Bakes the scene, by way of a temporary GLB file.
pub fn bake(scene: &Scene) -> Baked {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let path = folder.path().join("scene.glb");
    std::fs::write(&path, glb::write(scene)).expect("a temporary file");
    smalti_bake::Options::new()
        .bake(path)
        .unwrap_or_else(|error| panic!("{error}"))
}

/// The model from its own camera, with the depth range fitted to it.
pub fn draw(baked: &Baked, setup: Setup) -> Picture {
    let model = Model::from_bytes(baked.bytes()).expect("the baker's output is valid");
    let camera = model.fit_depth(model.camera(), setup.size);
    setup.draw(&[&model.draw(&camera)])
}
