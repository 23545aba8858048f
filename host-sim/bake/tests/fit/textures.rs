//! The size, mipmaps and format of textures.

use image::RgbaImage;
use smalti::format::{filter, texel};
use smalti::{Model, Renderer, Rgba};
use smalti_bake::{Options, TextureFormat};

use crate::bake;
use crate::blob::Blob;
use crate::fixture::Fixture;

/// Its sides are odd, and no multiple of a block's.
fn gradient() -> RgbaImage {
    RgbaImage::from_fn(37, 27, |x, y| [x as u8 * 7, y as u8 * 9, 200, 255].into())
}

fn unlit(image: &RgbaImage, alpha_mode: &str) -> Fixture {
    let mut file = Fixture::textured(image);
    file.material()["extensions"]["KHR_materials_unlit"] = serde_json::json!({});
    file.material()["alphaMode"] = alpha_mode.into();
    file.json["images"][0]["name"] = "Paint".into();
    file
}

fn forced(file: &Fixture, format: TextureFormat) -> Blob {
    bake(file, Options::new().texture_format(format))
}

fn picture(blob: &Blob, side: u32) -> Vec<Rgba> {
    let (model, size) = (blob.0.model(), (side, side).into());
    let camera = model.fit_depth(model.camera(), size);
    let (draw, mut memory) = (model.draw(&camera), vec![0; 1 << 16]);
    let mut renderer = Renderer::<Rgba>::for_target(size, None, &mut memory).unwrap();
    let mut pixels = vec![Rgba::BLACK; (side * side) as usize];
    renderer
        .frame(Rgba::BLACK, &draw)
        .render_to(&mut pixels)
        .unwrap();
    pixels
}

/// The most that a channel differs, in a magnified picture and in one that needs mipmaps.
fn difference(a: &Blob, b: &Blob) -> u8 {
    let in_picture = |side| {
        let [a, b] = [a, b].map(|blob| picture(blob, side));
        assert!(b.iter().any(|&pixel| pixel != Rgba::BLACK));
        let [a, b] = [&a, &b].map(|pixels| bytemuck::cast_slice::<_, u8>(pixels));
        a.iter().zip(b).map(|(a, b)| a.abs_diff(*b)).max().unwrap()
    };
    in_picture(96).max(in_picture(12))
}

#[test]
fn longest_side_is_limited_and_the_aspect_kept() {
    let file = unlit(&RgbaImage::new(64, 16), "OPAQUE");
    for (limit, size) in [(32, (32, 8)), (1, (1, 1)), (100, (64, 16))] {
        let blob = bake(&file, Options::new().max_texture(limit));
        assert_eq!((blob.textures()[0].width, blob.textures()[0].height), size);
    }
    bake(&file, Options::new().max_texture(32))
        .assert_warns("\"Paint\" is shrunk from 64x16 to 32x8");
    assert!(
        Options::new()
            .max_texture(0)
            .bake(file.folder.path().join("model.glb"))
            .is_err()
    );
}

#[test]
fn mipmaps_are_forced_on_and_off() {
    let mut file = unlit(&gradient(), "OPAQUE");
    let outcome = |blob: Blob| (blob.textures()[0].levels, blob.materials()[0].mipmap);
    assert_eq!(
        outcome(bake(&file, Options::new().mipmaps(false))),
        (1, filter::NONE)
    );
    file.json["samplers"][0]["minFilter"] = 9729.into();
    assert_eq!(
        outcome(bake(&file, Options::new().mipmaps(true))),
        (6, filter::LINEAR)
    );
}

#[test]
fn formats_parse_from_their_names() {
    for &format in TextureFormat::ALL {
        assert_eq!(format.to_string().to_uppercase().parse(), Ok(format));
    }
    let error = "png".parse::<TextureFormat>().unwrap_err();
    assert!(error.to_string().contains("auto, rgb565"));
}

#[test]
fn each_format_draws_as_closely_as_its_bits_allow() {
    let file = unlit(&gradient(), "OPAQUE");
    let exact = forced(&file, TextureFormat::Rgba8888);
    // Half a step, and one for rounding. Sixteen colours cut the gradient into cells of 64 levels.
    let cases = [
        (TextureFormat::Rgb565, texel::RGB565, 5),
        (TextureFormat::Rgba4444, texel::RGBA4444, 9),
        (TextureFormat::Palette8, texel::PALETTE8, 16),
        (TextureFormat::Palette4, texel::PALETTE4, 48),
        (TextureFormat::Bc1, texel::BC1, 64),
    ];
    for (format, code, most) in cases {
        let blob = forced(&file, format);
        assert_eq!(
            (blob.textures()[0].format, blob.textures()[0].levels),
            (code, 6)
        );
        assert!(blob.0.bytes().len() < exact.0.bytes().len());
        let difference = difference(&blob, &exact);
        assert!(difference <= most, "{format}: {difference}");
    }
}

#[test]
fn format_that_holds_an_image_changes_no_pixel_and_does_not_warn() {
    let greys = RgbaImage::from_fn(9, 7, |x, y| {
        let grey = ((x + 3 * y) % 16 * 17) as u8;
        [grey, grey, grey, 255].into()
    });
    let holes = RgbaImage::from_fn(9, 7, |x, y| {
        [[255, 0, 255, 255], [0; 4]][(x * y % 3 / 2) as usize].into()
    });
    let cases = [
        (&greys, TextureFormat::Luminance),
        (&greys, TextureFormat::Palette4),
        (&holes, TextureFormat::Palette8),
        (&holes, TextureFormat::Rgba4444),
        (&holes, TextureFormat::Bc1),
    ];
    for (image, format) in cases {
        let file = unlit(image, "BLEND");
        let [blob, exact] = [format, TextureFormat::Rgba8888]
            .map(|format| bake(&file, Options::new().texture_format(format).mipmaps(false)));
        assert_eq!(difference(&blob, &exact), 0, "{format}");
        assert!(blob.0.warnings().is_empty(), "{format}");
    }
}

#[test]
fn format_that_loses_something_names_the_image() {
    let mut image = gradient();
    image[(0, 0)][3] = 100;
    let file = unlit(&image, "BLEND");
    let cases = [
        (TextureFormat::Rgb565, "its transparency"),
        (TextureFormat::Luminance, "its transparency"),
        (TextureFormat::Luminance, "its colour"),
        (TextureFormat::Bc1, "its partial transparency"),
        (TextureFormat::Bc1, "some of its colours"),
        (TextureFormat::Rgba4444, "some of its colours"),
        (TextureFormat::Palette8, "some of its colours"),
    ];
    for (format, loss) in cases {
        forced(&file, format).assert_warns(&format!("\"Paint\" loses {loss} as {format}"));
    }
}

#[test]
fn auto_takes_a_palette_only_for_transparency_and_when_nothing_is_lost() {
    let stripes = RgbaImage::from_fn(32, 32, |x, _| [250, 7, 99, x as u8 / 8 * 70].into());
    let file = unlit(&stripes, "BLEND");
    assert_eq!(file.bake().textures()[0].format, texel::PALETTE4);
    assert_eq!(
        difference(&file.bake(), &forced(&file, TextureFormat::Rgba8888)),
        0
    );
    assert_eq!(
        unlit(&stripes, "OPAQUE").bake().textures()[0].format,
        texel::RGB565
    );

    let mut rich = gradient();
    rich[(0, 0)][3] = 100;
    assert_eq!(
        unlit(&rich, "BLEND").bake().textures()[0].format,
        texel::RGBA8888
    );
}

#[test]
fn damaged_texture_record_is_refused() {
    let file = unlit(&gradient(), "OPAQUE");
    let damages: [fn(&mut smalti::format::Texture); 6] = [
        |texture| texture.texels.count -= 1,
        |texture| texture.texels.offset = u32::MAX - 3,
        |texture| texture.palette.count = 1 << 20,
        |texture| texture.width = 0,
        |texture| texture.levels = 2,
        |texture| texture.format = texel::BC1 + 1,
    ];
    for &format in TextureFormat::ALL {
        let blob = forced(&file, format);
        for damage in damages {
            let mut words: Vec<u32> = bytemuck::cast_slice(blob.0.bytes()).to_vec();
            let bytes: &mut [u8] = bytemuck::cast_slice_mut(&mut words);
            let mut texture = blob.textures()[0];
            damage(&mut texture);
            bytes[blob.header().textures.offset as usize..][..size_of_val(&texture)]
                .copy_from_slice(bytemuck::bytes_of(&texture));
            assert_eq!(
                Model::from_bytes(bytes).err(),
                Some(smalti::Error::Corrupt("texture"))
            );
        }
    }
}
