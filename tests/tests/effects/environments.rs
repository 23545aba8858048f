//! Baking HDR images, and reading the blobs.

use std::fs;
use std::sync::LazyLock;

use glam::DVec3;
use image::Rgb;
use image::codecs::hdr::HdrEncoder;
use smalti::materials::Environment;
use smalti::{Error, I16F16, Rgba, Vec3};
use smalti_bake::environment::{Baked, Options};

use crate::microfacets::{self, daylight, displayed, panorama};

/// The demo's.
pub const DAYLIGHT: &[u8] = include_bytes!("../../../boards/demos/src/effects/daylight.smenv");
/// Where its BRDF table starts and ends.
pub const TABLE: [usize; 2] = [36, 36 + 4 * 33 * 33];

/// A half in every direction.
pub static UNIFORM: LazyLock<Baked> = LazyLock::new(|| {
    bake(b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n\x80\x80\x80\x81").unwrap()
});

pub fn vector(it: DVec3) -> Vec3 {
    Vec3::from_f32(it.x as f32, it.y as f32, it.z as f32)
}

fn floats(Vec3 { x, y, z }: Vec3) -> DVec3 {
    DVec3::new(x.to_num(), y.to_num(), z.to_num())
}

fn sun_color(environment: &Environment) -> DVec3 {
    environment.sun_color().rgb().map(I16F16::to_num).into()
}

fn seen(environment: &Environment, direction: DVec3) -> DVec3 {
    let Rgba { r, g, b, .. } = environment.sky(vector(direction), I16F16::ONE);
    DVec3::new(r.into(), g.into(), b.into())
}

fn bake(file: &[u8]) -> Result<Baked, smalti_bake::Error> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("place.hdr");
    fs::write(&path, file).unwrap();
    Options::new().side(16).bake(path)
}

/// With run lengths.
fn image(width: u32, height: u32, color: impl Fn(DVec3) -> DVec3) -> Vec<u8> {
    let pixels: Vec<_> = panorama(width, height)
        .map(|(direction, _)| Rgb(color(direction).as_vec3().into()))
        .collect();
    let mut file = Vec::new();
    (HdrEncoder::new(&mut file).encode(&pixels, width as usize, height as usize)).unwrap();
    file
}

#[test]
fn demo_has_the_sky_that_the_baker_makes() {
    let baked = Options::new().side(32).bake_daylight();
    if baked.bytes() != DAYLIGHT {
        let path = concat!(env!("CARGO_TARGET_TMPDIR"), "/daylight.smenv");
        baked.save(path).unwrap();
        panic!("the demo's daylight.smenv differs from {path}");
    }
}

#[test]
fn brdf_table_matches_a_quadrature() {
    let entries = DAYLIGHT[TABLE[0]..TABLE[1]].as_chunks::<4>().0;
    let mut worst: f64 = 0.0;
    for row in 0..=32 {
        for column in [1, 2, 3, 5, 8, 13, 21, 27, 32] {
            let exact = microfacets::reflectance(column as f64 / 32.0, row as f64 / 32.0, 200);
            for (&baked, exact) in entries[33 * row + column].as_chunks().0.iter().zip(exact) {
                worst = worst.max((f64::from(u16::from_le_bytes(baked)) / 4096.0 - exact).abs());
            }
        }
    }
    println!("the table is within {worst:.4}");
    assert!(worst < 0.005);
}

#[test]
fn image_of_any_aspect_and_brightness_is_seen_the_right_way_round() {
    // Its mean luminance is a half, and no turn or mirror leaves it the same.
    let color = |direction: DVec3| 0.5 + direction * 0.4;
    for (width, height, brightness) in [(64, 32, 1.0), (45, 301, 1e-12), (700, 40, 1e15)] {
        let baked = bake(&image(width, height, |it| color(it) * brightness)).unwrap();
        let environment = baked.environment();
        for (direction, _) in panorama(47, 23) {
            for length in [0.01, 1.0, 30_000.0] {
                let error = seen(&environment, direction * length) - displayed(color(direction));
                assert!(error.abs().max_element() < 3.0, "{direction}: {error}");
            }
        }
        assert_eq!(sun_color(&environment), DVec3::ZERO);
        assert!(floats(environment.toward_sun()).y > 0.9);
    }
}

#[test]
fn image_of_the_built_in_sky_has_its_sun() {
    let built_in = Environment::from_bytes(DAYLIGHT).unwrap();
    let baked = bake(&image(400, 200, daylight)).unwrap();
    let ours = baked.environment();
    assert!(floats(ours.toward_sun()).distance(floats(built_in.toward_sun())) < 0.003);
    assert!(sun_color(&ours).distance(sun_color(&built_in)) < 0.03);
    assert!(daylight(floats(built_in.toward_sun())).min_element() > 100.0);
}

#[test]
fn headers_as_programs_write_them_and_baked_blobs_are_read() {
    let pixels = [128, 128, 128, 129].repeat(16 * 8);
    let header = "#?RGBE\n# Made by a program\nGAMMA=1\nEXPOSURE= 2.5e+00\n\
                  PRIMARIES=0 0 0 0 0 0 0 0\nFORMAT=32-bit_rle_rgbe\n\n-Y 8 +X 16\n";
    let flat = bake(&[header.as_bytes(), &pixels].concat()).unwrap();
    // Only the direction of a sun that has no light could differ.
    assert!(flat.bytes()[28..] == UNIFORM.bytes()[28..]);
    assert!(bake(DAYLIGHT).unwrap().bytes() == DAYLIGHT);

    let black = bake(b"#?RADIANCE\n\n-Y 1 +X 2\n\0\0\0\0\0\0\0\0").unwrap();
    assert_eq!(seen(&black.environment(), DVec3::X), DVec3::ZERO);
}

#[test]
fn lamps_of_one_pixel_are_kept_whole_and_make_no_speckles() {
    let (width, height) = (1100, 550);
    let places: Vec<_> = panorama(width, height).collect();
    let [(strong, strong_area), (weak, weak_area)] = [150_800, 300_123].map(|index| places[index]);
    let file = image(width, height, |direction| match direction {
        it if it == strong => DVec3::splat(3.0 / strong_area),
        it if it == weak => DVec3::splat(1.0 / weak_area),
        _ => DVec3::ZERO,
    });
    // The two add up to half of the sphere's 4 pi. The stronger is the sun.
    let baked = bake(&file).unwrap();
    assert!(floats(baked.environment().toward_sun()).distance(strong) < 0.01);
    assert!((sun_color(&baked.environment()).y - 1.5).abs() < 0.02);

    // The last map, of the roughest level, is the weaker's half of pi, times the cosine over pi.
    let texels = baked.bytes().as_rchunks::<6>().1;
    for (index, texel) in texels[texels.len() - 6 * 81..].iter().enumerate() {
        let (face, mut direction) = (index / 81, DVec3::ZERO);
        direction[face / 2] = [4.0, -4.0][face % 2];
        direction[(face / 2 + 1) % 3] = (index % 9) as f64 - 4.0;
        direction[(face / 2 + 2) % 3] = (index / 9 % 9) as f64 - 4.0;
        let exact = 0.5 * direction.normalize().dot(weak).max(0.0);
        let baked = f64::from(u16::from_le_bytes([texel[0], texel[1]])) / 2048.0;
        assert!((baked - exact).abs() < 0.005, "{baked}, not {exact}");
    }
}

#[test]
fn bad_file_is_one_line_with_its_name_and_the_cause() {
    let whole = image(32, 16, daylight);
    let sized = |size: &str| format!("#?RADIANCE\n\n{size}\n").into_bytes();
    let endless = [&b"#?RADIANCE\n"[..], &[b'#'; 70_000]].concat();
    let markers = [sized("-Y 1 +X 4"), vec![9; 4], [1, 1, 1, 0].repeat(9)];
    let cases: [(&[u8], &str); 13] = [
        // Truncated, or malformed where overflow is checked.
        (&markers.concat(), "ed: "),
        (b"", "truncated: the file is empty"),
        (b"\x89PNG\r\n\x1a\n", "not a Radiance .hdr image"),
        (&sized("-Y 16384 +X 16384"), "more than 67108864 pixels"),
        (&sized("-Y 1 +X 4000000000"), "more than 16384 pixels a"),
        (&sized("-Y 0 +X 8"), "has no pixels"),
        (&sized("-Y many +X 8"), "malformed"),
        (&sized("+X 8 +Y 8"), "in the order -Y +X"),
        (&sized("-Y 4096 +X 8192"), "truncated"),
        (
            b"#?RGBE\nFORMAT=32-bit_rle_xyze\n\n-Y 1 +X 1\n",
            "only RGBE",
        ),
        (b"#?RGBE\n\n-Y 1 +X 8\n\x02\x02\0\x08\xff\0", "malformed"),
        (&endless, "the header does not end"),
        (&DAYLIGHT[..5000], "has 5000 bytes, and not 68580"),
    ];
    let cut = (2..whole.len()).step_by(11).map(|end| &whole[..end]);
    for (file, cause) in cases.into_iter().chain(cut.map(|it| (it, "truncated"))) {
        let line = bake(file).map(drop).unwrap_err().to_string();
        assert!(
            line.contains("place.hdr: ") && line.contains(cause),
            "{line}"
        );
        assert!(!line.contains('\n'), "{line}");
    }
    let folder = tempfile::tempdir().unwrap();
    for path in [folder.path(), &folder.path().join("missing.hdr")] {
        let line = Options::new().bake(path).map(drop).unwrap_err().to_string();
        assert!(line.contains("cannot read the file"), "{line}");
    }
}

#[test]
fn damaged_blob_is_refused() {
    let error = |bytes: &[u8]| Environment::from_bytes(bytes).unwrap_err();
    let with = |at: usize, new: &[u8]| {
        let mut bytes = DAYLIGHT.to_vec();
        bytes[at..][..new.len()].copy_from_slice(new);
        error(&bytes)
    };
    assert_eq!(with(0, b"SMLT"), Error::NotAnEnvironment);
    assert_eq!(with(4, &[2]), Error::EnvironmentVersion(2));
    assert_eq!(with(8, &[0, 0]), Error::CorruptEnvironment("cube size"));
    assert_eq!(with(20, &[1, 1]), Error::CorruptEnvironment("cube size"));
    assert_eq!(with(22, &[0; 6]), Error::CorruptEnvironment("sun"));
    assert_eq!(with(34, &[1, 16]), Error::CorruptEnvironment("sun"));
    assert_eq!(
        with(400, &[0, 8, 0, 8]),
        Error::CorruptEnvironment("BRDF table")
    );
    let (given, expected) = (DAYLIGHT.len() + 1, DAYLIGHT.len());
    let longer = [DAYLIGHT, &[0]].concat();
    assert_eq!(error(&longer), Error::EnvironmentLength { given, expected });
    for end in 4..DAYLIGHT.len() {
        let error = error(&DAYLIGHT[..end]);
        assert!(matches!(error, Error::EnvironmentLength { given, .. } if given == end));
    }
    let shifted = [&[0], DAYLIGHT].concat();
    assert!(Environment::from_bytes(&shifted[1..]).is_ok());
}
