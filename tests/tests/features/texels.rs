//! Texel formats, against the same images in plain RGBA; and anisotropic filtering.

use embedded_graphics::prelude::*;
use glam::{DVec2, DVec3};
use smalti::materials::Textured;
use smalti::texture::{
    Anisotropic, CubeMap, Filtering, Sampler, TexelFilter, Texels, Texture, Trilinear,
};
use smalti::{Draw, Error, Rgba};
use smalti_tests::picture::widen;
use smalti_tests::scene::{self, shapes};

use crate::stage::{Shot, View, buffers, centre, pixels, uv};

const SIZES: [(u32, u32); 7] = [(1, 1), (2, 1), (4, 4), (5, 3), (13, 22), (3, 17), (32, 8)];

/// The size of each mipmap.
fn levels((width, height): (u32, u32)) -> Vec<(u32, u32)> {
    let halve = |&(w, h): &(u32, u32)| (w * h > 1).then(|| ((w / 2).max(1), (h / 2).max(1)));
    std::iter::successors(Some((width, height)), halve).collect()
}

fn texel_count(size: (u32, u32)) -> usize {
    levels(size).iter().map(|(w, h)| (w * h) as usize).sum()
}

/// Fails unless each texel of each level is as `expected` lists them, and filters as they do.
#[track_caller]
fn assert_holds<T: Texels<Color = Rgba>>(texture: Texture<T>, expected: &[Rgba]) {
    let size = texture.size();
    let levels = levels((size.width, size.height));
    assert_eq!(texture.levels() as usize, levels.len());
    let nearest = TexelFilter::Nearest;
    let sharp = Sampler::new(texture).filter(Filtering::new(nearest, nearest, Some(nearest)));
    let soft = Sampler::new(texture).filter(Trilinear);
    let plain = Sampler::new(Texture::rgba(expected, size).unwrap()).filter(Trilinear);
    let mut expected = expected.iter();
    for (level, (width, height)) in levels.into_iter().enumerate() {
        let step = DVec2::X * f64::from(1 << level) / f64::from(size.width);
        let (dx, dy) = (uv(step), uv(DVec2::ZERO));
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            let at = centre((x as i32, y as i32)) / DVec2::new(width.into(), height.into());
            let ours = sharp.sample_with_derivatives(uv(at), dx, dy);
            assert_eq!(
                Some(&ours),
                expected.next(),
                "{size}, level {level}, ({x}, {y})"
            );
            let (between, dx) = (uv(at * 1.37 - 0.2), uv(step * 1.3));
            assert_eq!(
                soft.sample_with_derivatives(between, dx, dy),
                plain.sample_with_derivatives(between, dx, dy)
            );
        }
    }
}

/// A block's four colours, as the format defines them.
fn bc1_colors(block: &[u8; 8]) -> [Rgba; 4] {
    let [first, second] = [0, 2].map(|at| u16::from_le_bytes([block[at], block[at + 1]]));
    let mix = |share: f64| {
        let [a, b] = [first, second].map(|it| DVec3::from(widen(it).map(f64::from)));
        let [r, g, b] = a.lerp(b, share).round().to_array().map(|it| it as u8);
        Rgba::rgb(r, g, b)
    };
    match first > second {
        true => [mix(0.0), mix(1.0), mix(1.0 / 3.0), mix(2.0 / 3.0)],
        false => [mix(0.0), mix(1.0), mix(0.5), Rgba::new(0, 0, 0, 0)],
    }
}

#[test]
fn bc1_decodes_at_any_size_and_level() {
    let mut rng = fastrand::Rng::with_seed(1);
    for size in SIZES {
        let (mut blocks, mut expected) = (Vec::new(), Vec::new());
        for (width, height) in levels(size) {
            let (first, across) = (blocks.len(), width.div_ceil(4));
            blocks.extend((0..across * height.div_ceil(4)).map(|_| rng.u64(..).to_le_bytes()));
            for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
                let block = &blocks[first + (y / 4 * across + x / 4) as usize];
                let choices = u64::from_le_bytes(*block) >> 32;
                expected
                    .push(bc1_colors(block)[(choices >> (2 * (y % 4 * 4 + x % 4)) & 3) as usize]);
            }
        }
        assert_holds(Texture::bc1(&blocks, size.into()).unwrap(), &expected);
    }
}

#[test]
fn palettes_decode_at_any_size_and_level() {
    let mut rng = fastrand::Rng::with_seed(2);
    let palette: Vec<Rgba> = (0..256).map(|_| bytemuck::cast(rng.u32(..))).collect();
    let look_up =
        |indices: &[u8]| -> Vec<_> { indices.iter().map(|&it| palette[usize::from(it)]).collect() };
    for size in SIZES {
        let indices: Vec<_> = (0..texel_count(size)).map(|_| rng.u8(..)).collect();
        assert_holds(
            Texture::palette8(&indices, &palette, size.into()).unwrap(),
            &look_up(&indices),
        );

        // The spare half of an odd last byte is beyond the palette, and must not count.
        let indices: Vec<_> = indices.iter().map(|it| it % 15).collect();
        let packed: Vec<_> = indices
            .chunks(2)
            .map(|it| it[0] << 4 | it.get(1).unwrap_or(&15))
            .collect();
        assert_holds(
            Texture::palette4(&packed, &palette[..15], size.into()).unwrap(),
            &look_up(&indices),
        );
    }
}

#[test]
fn packed_and_one_channel_texels_widen_to_the_full_range() {
    let mut rng = fastrand::Rng::with_seed(3);
    for size in SIZES {
        let words: Vec<_> = (0..texel_count(size)).map(|_| rng.u16(..)).collect();
        let bytes: Vec<_> = words.iter().map(|&it| it as u8).collect();
        let each = |decode: fn(u16) -> [u8; 4]| -> Vec<Rgba> {
            words.iter().map(|&it| bytemuck::cast(decode(it))).collect()
        };
        let size = size.into();
        let nibbles = each(|it| [12, 8, 4, 0].map(|shift| ((it >> shift & 15) * 255 / 15) as u8));
        assert_holds(Texture::rgba4444(&words, size).unwrap(), &nibbles);
        let widened = each(|it| [widen(it)[0], widen(it)[1], widen(it)[2], 255]);
        assert_holds(Texture::rgb565(&words, size).unwrap().precise(), &widened);
        let greys = each(|it| [it as u8, it as u8, it as u8, 255]);
        assert_holds(Texture::luminance(&bytes, size).unwrap(), &greys);
        let veils = each(|it| [255, 255, 255, it as u8]);
        assert_holds(Texture::alpha(&bytes, size).unwrap(), &veils);
    }
}

#[test]
fn bad_texels_are_typed_errors() {
    let (size, palette) = (Size::new(5, 1), [Rgba::WHITE; 3]);
    let count = |given, expected| Some(Error::TexelCount { given, expected });
    let index = |texel| Some(Error::PaletteIndex { texel });
    assert_eq!(Texture::bc1(&[[0; 8]; 3], size).err(), count(3, 2));
    assert_eq!(
        Texture::bc1(&[], Size::new(0, 4)).err(),
        Some(Error::TextureSize)
    );
    assert_eq!(
        Texture::alpha(&[0; 4097], Size::new(1, 4097)).err(),
        Some(Error::TextureSize)
    );
    assert_eq!(
        Texture::palette4(&[0; 2], &palette, size).err(),
        count(2, 3)
    );
    assert_eq!(
        Texture::palette4(&[0x12, 0x03, 0], &palette, size).err(),
        index(3)
    );
    assert_eq!(Texture::palette8(&[0; 5], &[], size).err(), index(0));
    assert_eq!(
        Texture::palette8(&[0, 1, 2, 0, 1, 2, 0, 3], &palette, size).err(),
        index(7)
    );

    let grey = |texels: &'static [u8], w, h| Texture::luminance(texels, Size::new(w, h)).unwrap();
    let square = grey(&[0; 4], 2, 2);
    assert!(CubeMap::new([square; 6]).is_ok());
    for odd in [grey(&[0; 2], 2, 1), grey(&[0], 1, 1), grey(&[0; 5], 2, 2)] {
        let faces = [square, square, square, square, square, odd];
        assert_eq!(CubeMap::new(faces).err(), Some(Error::CubeFaces));
    }
}

#[test]
fn anisotropic_filtering_is_nearer_a_supersampled_floor_than_trilinear() {
    // A chequerboard of 2x2 squares in 32x32 texels, each level the mean of the one before.
    let board = |side: u32| {
        (0..side * side).map(move |i| match side {
            1 => 128,
            _ => 255 * ((i % side * 2 / side + i / side * 2 / side) % 2) as u8,
        })
    };
    let texels: Vec<u8> = [32, 16, 8, 4, 2, 1].into_iter().flat_map(board).collect();
    let sampler = Sampler::new(Texture::luminance(&texels, Size::new(32, 32)).unwrap());
    let data = buffers(shapes::floor(4, 40.0, 80.0));
    let mesh = data.mesh();
    for roll in [0.0, 0.6, 1.57] {
        let eye = DVec3::new(0.2, 0.6, 0.0);
        let view = View(scene::Camera::looking(eye, DVec3::new(1.0, 0.3, -5.0)).rolled(roll));
        let camera = view.camera();
        let hit = |place| eye - view.ray(place) * eye.y / view.ray(place).y;
        let exact = |pixel| {
            let places = (0..144).map(|i| centre(pixel) + centre((i % 12, i / 12)) / 12.0 - 0.5);
            let square = |at: DVec3| ((2.0 * at.x).floor() + (2.0 * at.z).floor()).rem_euclid(2.0);
            places.map(hit).map(square).sum::<f64>() * 255.0 / 144.0
        };
        let grazing = pixels().filter(|&it| (2.0..12.0).contains(&view.distance(hit(centre(it)))));
        let truth: Vec<_> = grazing.map(|pixel| (pixel, exact(pixel))).collect();
        let error = |shot: Shot| {
            let errors = truth
                .iter()
                .map(|&(it, exact)| (f64::from(shot.color(it).r) - exact).abs());
            errors.sum::<f64>() / truth.len() as f64
        };
        let trilinear = Textured::new(sampler.filter(Trilinear));
        let trilinear = error(Shot::of(&[&Draw::new(&mesh, &camera, trilinear)]));
        let [one, two, sixteen] = [1, 2, 16].map(|samples| {
            let shader = Textured::new(sampler.filter(Anisotropic::new(samples)));
            error(Shot::of(&[&Draw::new(&mesh, &camera, shader)]))
        });
        assert!(
            one == trilinear && two < one && sixteen < two && sixteen < trilinear / 2.0,
            "roll {roll}: {trilinear} against {one}, {two} and {sixteen}"
        );
    }
}
