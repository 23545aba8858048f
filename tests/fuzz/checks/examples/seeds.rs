//! Bakes tiny models into a folder, for the `blob` target to start from. Between them they have
//! every kind of record, and take each of a model's ways of shading.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use glam::DVec3;
use image::{Rgba, RgbaImage};
use smalti_tests::baked::bake;
use smalti_tests::scene::{
    Blend, Camera, Cull, Draw, Filter, Format, Lens, Material, Scene, Texture, shapes,
};

fn texture(width: u32, format: Format, filter: Filter, mipmap: Option<Filter>) -> Material {
    let opaque = matches!(format, Format::Rgb565);
    let image = RgbaImage::from_fn(width, 2, |x, y| {
        let alpha = if opaque { 255 } else { 100 + 50 * x as u8 };
        Rgba([200, 100 * y as u8, 80 * x as u8, alpha])
    });
    Material::textured(Texture {
        magnify: filter,
        minify: filter,
        mipmap,
        ..Texture::new(image, format)
    })
}

fn scenes() -> Vec<Scene> {
    let (nearest, linear) = (Filter::Nearest, Filter::Linear);
    let flat = Material::flat([200, 100, 50, 255]);
    let cutout = Material {
        cutoff: 128,
        ..texture(3, Format::Rgba8888, linear, Some(linear))
    };
    let floor = |material| Draw::new(shapes::floor(1, 9.0, 3.0), material);
    let sheet = |material| Draw::new(shapes::sheet(1), material);
    let mut glass = sheet(Material::flat([0, 200, 50, 99]));
    (glass.state.blend, glass.state.cull) = (Blend::Alpha, Cull::None);
    glass.pose.translation.z = 1.2;

    let sets = [
        vec![Draw::new(shapes::sphere(5), flat.clone().lit())],
        vec![sheet(Material::default().lit())],
        vec![floor(Material::default()), sheet(flat)],
        vec![floor(texture(4, Format::Rgb565, nearest, None))],
        vec![floor(texture(4, Format::Rgb565, linear, None).lit())],
        vec![floor(texture(3, Format::Rgb565, linear, Some(nearest)))],
        vec![sheet(cutout), glass.clone(), glass],
    ];
    let camera = Camera::looking(DVec3::new(1.0, 1.0, 3.0), DVec3::ZERO);
    let mut scenes = Vec::from(sets.map(|draws| Scene::new(camera, draws)));
    scenes[2].camera.lens = Lens::Orthographic { half_height: 2.0 };
    scenes
}

fn main() -> io::Result<()> {
    let folder = env::args_os().nth(1).map(PathBuf::from);
    let folder = folder.ok_or_else(|| io::Error::other("usage: seeds FOLDER"))?;
    fs::create_dir_all(&folder)?;
    for (index, scene) in scenes().iter().enumerate() {
        fs::write(folder.join(format!("seed-{index}")), bake(scene).bytes())?;
    }
    let rigged = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../scenes/sprout.glb");
    let rigged = smalti_bake::Options::new()
        .bake(rigged)
        .map_err(io::Error::other)?;
    fs::write(folder.join("seed-rigged"), rigged.bytes())
}

#[test]
fn every_seed_is_accepted_and_shows_something() {
    for (index, scene) in scenes().iter().enumerate() {
        let drawn = smalti_fuzz_checks::blob::check(bake(scene).bytes()).unwrap();
        assert!(drawn > 20, "seed {index} draws {drawn} pixels");
    }
}
