//! A damaged model is refused with a typed error, or else draws without a panic.

use std::mem::offset_of;
use std::panic::catch_unwind;
use std::sync::LazyLock;

use embedded_graphics::geometry::Size;
use glam::DVec3;
use image::{Rgba, RgbaImage};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use smalti::format::{Header, VERSION};
use smalti::{Error, Model};
use smalti_bake::Baked;
use smalti_tests::baked;
use smalti_tests::picture::{Setup, assert_identical, lit_pixels};
use smalti_tests::random::seeded;
use smalti_tests::scene::{Blend, Camera, Draw, Filter, Format, Material, Scene, Texture, shapes};

/// Small, but with every kind of record and a mesh of several meshlets.
static MODEL: LazyLock<Baked> = LazyLock::new(|| {
    let image = RgbaImage::from_fn(3, 2, |x, y| {
        Rgba([200, 100 * y as u8, 80 * x as u8, 100 + 70 * x as u8])
    });
    let texture = Texture {
        mipmap: Some(Filter::Linear),
        ..Texture::new(image, Format::Rgba8888)
    };
    let mut draws = vec![
        Draw::new(shapes::sphere(5), Material::flat([200, 100, 50, 255]).lit()),
        Draw::new(
            shapes::floor(1, 9.0, 3.0),
            Material::textured(texture.clone()).lit(),
        ),
        Draw::new(
            shapes::sheet(1),
            Material {
                cutoff: 128,
                ..Material::textured(texture)
            },
        ),
        Draw::new(shapes::sheet(1), Material::default().lit()),
    ];
    draws[3].state.blend = Blend::Alpha;
    draws[3].pose.translation.z = 1.2;
    baked::bake(&Scene::new(
        Camera::looking(DVec3::new(1.0, 1.0, 3.0), DVec3::ZERO),
        draws,
    ))
});

fn words() -> Vec<u32> {
    bytemuck::cast_slice(MODEL.bytes()).to_vec()
}

/// Gives the number of lit pixels, which tiles must not change.
fn try_to_draw(words: &[u32]) -> Result<usize, Error> {
    let model = Model::from_bytes(bytemuck::cast_slice(words))?;
    let setup = Setup::new(Size::new(20, 14));
    let camera = model.fit_depth(model.camera(), setup.size);
    let [whole, halves] = [14, 8].map(|rows| {
        setup
            .tiled(Size::new(20, rows), 0)
            .draw(&[&model.draw(&camera)])
    });
    assert_identical("damaged model", &whole, &halves);
    Ok(lit_pixels(&whole))
}

#[test]
fn any_one_word_may_be_anything() {
    let mut words = words();
    assert!(try_to_draw(&words).unwrap() > 100);
    let (mut refused, mut drawn, mut panics) = (0, 0, Vec::new());
    for index in 0..words.len() {
        let word = words[index];
        for value in [
            0,
            u32::MAX,
            1 << 31,
            u32::MAX >> 1,
            word.wrapping_add(1),
            word.wrapping_sub(4),
        ] {
            words[index] = value;
            match catch_unwind(|| try_to_draw(&words)) {
                Ok(Ok(_)) => drawn += 1,
                Ok(Err(_)) => refused += 1,
                Err(_) => panics.push((index, value)),
            }
        }
        words[index] = word;
    }
    assert_eq!(panics, [], "words and values that panic");
    assert!(refused > 100 && drawn > 100);
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn any_few_bytes_may_be_anything(changes in vec(any::<(Index, u8)>(), 1..6)) {
        let mut words = words();
        for (index, value) in changes {
            *index.get_mut(bytemuck::cast_slice_mut(&mut words)) = value;
        }
        if let Err(error) = try_to_draw(&words) {
            let expected = matches!(error, Error::NotAModel | Error::Version(_) | Error::Truncated | Error::Corrupt(_));
            prop_assert!(expected, "{error:?}");
        }
    }
}

#[test]
fn a_model_cut_short_anywhere_is_truncated() {
    let bytes = MODEL.bytes();
    for length in 0..bytes.len() {
        let expected = if length < 4 {
            Error::NotAModel
        } else {
            Error::Truncated
        };
        assert_eq!(Model::from_bytes(&bytes[..length]).err(), Some(expected));
    }
}

#[test]
fn bytes_after_a_model_are_ignored() {
    let padded = [words(), vec![u32::MAX; 9]].concat();
    assert_eq!(try_to_draw(&padded), Ok(try_to_draw(&words()).unwrap()));
}

#[test]
fn a_misaligned_model_is_refused() {
    let mut words = vec![0u32; words().len() + 1];
    for offset in 1..4 {
        let bytes = &mut bytemuck::cast_slice_mut(&mut words)[offset..][..MODEL.bytes().len()];
        bytes.copy_from_slice(MODEL.bytes());
        assert_eq!(Model::from_bytes(bytes).err(), Some(Error::Misaligned));
    }
}

#[test]
fn damage_to_the_header_is_named() {
    let cases = [
        (
            offset_of!(Header, magic),
            u32::from_le_bytes(*b"glTF"),
            Error::NotAModel,
        ),
        (
            offset_of!(Header, version),
            VERSION + 1,
            Error::Version(VERSION + 1),
        ),
        (
            offset_of!(Header, parts.count),
            u32::MAX,
            Error::Corrupt("header"),
        ),
        (offset_of!(Header, meshes.count), 0, Error::Corrupt("part")),
        (
            offset_of!(Header, textures.count),
            0,
            Error::Corrupt("material"),
        ),
        (
            offset_of!(Header, ambient),
            2 << 16,
            Error::Corrupt("light"),
        ),
        (offset_of!(Header, camera.far), 0, Error::Corrupt("camera")),
    ];
    for (offset, value, error) in cases {
        let mut words = words();
        words[offset / 4] = value;
        assert_eq!(try_to_draw(&words), Err(error));
    }
}
