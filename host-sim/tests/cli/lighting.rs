//! `--shading`, `--environment`, `--shadows` and `--ssao`.

use glam::{Vec3, Vec3Swizzles, vec2, vec3};
use image::RgbImage;
use serde_json::json;

use crate::folder::{Folder, colors};
use crate::stage::{GREY, Stage, at, paint, places, square};

/// One step of five bits.
const STEP: u8 = 9;

#[track_caller]
fn assert_close(one: &RgbImage, other: &RgbImage) {
    let gaps = one.iter().zip(other.iter()).map(|(a, b)| a.abs_diff(*b));
    let widest = gaps.max().unwrap();
    assert!(widest <= STEP, "{widest}");
}

/// A Radiance image of 64x32, from each pixel's mantissas and exponent.
fn hdr(pixel: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u8> {
    let header = b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 32 +X 64\n";
    let pixels = (0..64 * 32).flat_map(|at| pixel(at % 64, at / 64));
    header.iter().copied().chain(pixels).collect()
}

/// A floor whose normals spread as a dome's do.
fn bulge() -> Stage {
    let corners = square(Vec3::ZERO, 1.0);
    Stage::new().quad(corners, Some(corners.map(|it| it + Vec3::Z)), paint(GREY))
}

#[test]
fn flat_shading_is_that_of_the_model_without_normals() {
    let folder = Folder::new();
    let roof = |normals| {
        let slope = |x: f32| square(Vec3::X * x, 0.5).map(|it| it.with_z(-it.x.abs() / 2.0));
        let stage = Stage::new().sun(vec3(1.0, 0.3, 1.0));
        (stage.quad(slope(-0.5), normals, paint(GREY))).quad(slope(0.5), normals, paint(GREY))
    };
    let (smooth, faceted) = (roof(Some([Vec3::Z; 4])), roof(None).render(&folder, ""));
    assert!(at(&faceted, 0.5, 0.0)[1] > at(&faceted, -0.5, 0.0)[1] + 30);
    assert_close(&smooth.render(&folder, "--shading flat"), &faceted);
    let even = smooth.render(&folder, "--shading gouraud");
    assert_eq!(colors(&even).len(), 2);
    assert!(even == smooth.render(&folder, ""));
}

#[test]
fn phong_highlight_is_where_the_normal_lies_between_light_and_eye() {
    let (folder, toward) = (Folder::new(), vec3(0.8, -0.5, 1.0));
    let picture = bulge().sun(toward).render(&folder, "--shading phong");
    let brightest = places(&picture).map(|it| it.2[1]).max().unwrap();
    let spot = places(&picture).filter(|it| it.2[1] == brightest);
    let (sum, count) = spot.fold((vec2(0.0, 0.0), 0.0), |(sum, count), (x, y, _)| {
        (sum + vec2(x, y), count + 1.0)
    });
    let half = toward.normalize() + Vec3::Z;
    assert!(
        (sum / count).distance(half.xy() / half.z) < 0.1,
        "{}",
        sum / count
    );
    // Grey paint alone cannot be so bright.
    assert!(brightest > 240, "{brightest}");
}

#[test]
fn shadow_falls_where_rays_from_the_light_miss_the_floor() {
    let (folder, card, source) = (Folder::new(), vec3(0.4, 0.3, 0.5), vec3(1.2, 0.8, 1.5));
    let stage = || (Stage::new().floor()).quad(square(card, 0.15), None, paint(GREY));
    for (stage, is_lamp) in [(stage().sun(source), false), (stage().lamp(source), true)] {
        let (open, shadowed) = (
            stage.render(&folder, ""),
            stage.render(&folder, "--shadows"),
        );
        let mut dark = 0;
        for (x, y, color) in places(&shadowed) {
            let point = vec3(x, y, 0.0);
            let ray = if is_lamp { source - point } else { source };
            let beside = |point: Vec3| (point - card).xy().abs().max_element() - 0.15;
            let (miss, lit) = (beside(point + ray * card.z / ray.z), at(&open, x, y)[1]);
            if miss > 0.03 {
                assert!(color[1].abs_diff(lit) <= STEP, "{x} {y}");
            } else if miss < -0.03 && beside(point) > 0.03 {
                assert!(color[1] + 30 < lit, "{x} {y}");
                dark += 1;
            }
        }
        assert!(dark > 150, "{dark}");
    }
}

#[test]
fn small_thing_on_a_wide_floor_casts_its_shadow() {
    let (folder, source) = (Folder::new(), vec3(1.2, 0.0, 1.5));
    let stage = || {
        let floor = Stage::new().quad(square(Vec3::ZERO, 300.0), None, paint(GREY));
        floor.quad(square(vec3(0.4, 0.0, 0.5), 0.15), None, paint(GREY))
    };
    for mut stage in [stage().sun(source), stage().lamp(source)] {
        let lens = json!({"yfov": 0.4, "znear": 0.1});
        stage.json["cameras"] = json!([{"type": "perspective", "perspective": lens}]);
        let pictures = ["", "--shadows"].map(|flags| stage.render(&folder, flags));
        let darkening = |y| {
            let [open, shadowed] = pictures.each_ref().map(|it| at(it, 0.0, y)[1]);
            open.abs_diff(shadowed)
        };
        assert!(darkening(0.0) > 30 && darkening(0.4) <= STEP);
    }
}

#[test]
fn levels_of_detail_change_no_shadowed_picture() {
    let folder = Folder::new().with_dome();
    let render = |flags: &str| {
        folder.stdout(&format!(
            "render dome.gltf --size 24x24 {flags} --out out.png"
        ));
        folder.picture("out.png")
    };
    assert!(render("--levels 4") != render(""));
    assert!(render("--levels 4 --shadows") == render("--shadows"));
}

#[test]
fn environment_casts_shadows_from_its_brightest_place() {
    let folder = Folder::new();
    // Level with the horizon, and half way from +z to +x.
    let sun = |x, y| (55..57).contains(&x) && (15..17).contains(&y);
    folder.write(
        "sun.hdr",
        hdr(|x, y| [128, 128, 128, if sun(x, y) { 139 } else { 128 }]),
    );
    let stage = (Stage::new().floor()).quad(square(Vec3::Z / 2.0, 0.15), None, paint(GREY));
    let picture = stage.render(&folder, "--environment sun.hdr --shadows");
    let [left, right, above] =
        [(-0.5, 0.0), (0.5, 0.0), (0.0, 0.5)].map(|(x, y)| at(&picture, x, y));
    assert!(
        left[1] + 40 < right[1] && right == above,
        "{left:?} {right:?} {above:?}"
    );

    folder.write("even.hdr", hdr(|_, _| [128; 4]));
    let output = folder.run("render stage.gltf --environment even.hdr --shadows --out out.png");
    let warning = String::from_utf8(output.stderr).unwrap();
    assert!(
        output.status.success() && warning.contains("no light stands out"),
        "{warning}"
    );
}

#[test]
fn occlusion_darkens_a_groove_and_not_the_open_floor() {
    let folder = Folder::new();
    let wall = |x: f32| square(Vec3::X * x, 0.25).map(|it| it.with_z(it.x.abs() * 2.0));
    let stage = Stage::new().floor().quad(wall(0.25), None, paint(GREY));
    let stage = stage.quad(wall(-0.25), None, paint(GREY));
    let (plain, occluded) = (stage.render(&folder, ""), stage.render(&folder, "--ssao"));
    assert!(at(&occluded, -0.02, 0.0)[1] + 15 < at(&plain, -0.02, 0.0)[1]);
    for (x, y, color) in places(&occluded).filter(|it| it.1.abs() > 0.7) {
        assert_eq!(color, at(&plain, x, y), "{x} {y}");
    }

    let mut veil = paint([0.2, 0.9, 0.2, 0.995]);
    veil["alphaMode"] = "BLEND".into();
    let veiled = stage.quad(square(Vec3::Z * 1.5, 1.0), None, veil);
    assert_close(
        &veiled.render(&folder, "--ssao"),
        &veiled.render(&folder, ""),
    );
}

#[test]
fn environment_gives_its_colour_whether_it_is_baked_or_not() {
    let folder = Folder::new();
    folder.write("Red_sky.HDR", hdr(|_, _| [200, 20, 20, 128]));
    let picture = bulge().render(&folder, "--shading pbr --environment Red_sky.HDR");
    assert!(places(&picture).all(|(_, _, [r, g, _])| r > g + 60));

    assert!(
        folder
            .stdout("bake Red_sky.HDR --out red.smenv")
            .contains("an environment")
    );
    assert!(picture == bulge().render(&folder, "--environment red.smenv"));
    folder.stdout("bake Red_sky.HDR --side 8 --out small.smenv");
    assert!(folder.read("small.smenv").len() < folder.read("red.smenv").len() / 4);
}

#[test]
fn even_map_gives_the_picture_of_its_factor() {
    let folder = Folder::new();
    let corners = square(Vec3::ZERO, 1.0);
    let render = |normals, texel, material| {
        let stage = Stage::new().texture(&folder, texel);
        (stage.quad(corners, Some(normals), material)).render(&folder, "--shading pbr")
    };
    let (map, dome) = (json!({"index": 0}), corners.map(|it| it + Vec3::Z));
    let (mut mapped, mut factored) = (paint(GREY), paint(GREY));
    mapped["pbrMetallicRoughness"]["metallicFactor"] = 1.into();
    mapped["pbrMetallicRoughness"]["metallicRoughnessTexture"] = map.clone();
    let metal = render(dome, [0, 255, 0], mapped);
    let plain = render(dome, [0; 3], paint(GREY));
    assert_close(&metal, &plain);

    mapped = paint(GREY);
    (mapped["emissiveFactor"], mapped["emissiveTexture"]) = (json!([1, 1, 0]), map.clone());
    factored["emissiveFactor"] = json!([0, 1, 0]);
    let glowing = render(dome, [0, 255, 255], mapped);
    assert_close(&glowing, &render(dome, [0; 3], factored));
    assert!(at(&glowing, 0.0, -0.8)[1] > at(&plain, 0.0, -0.8)[1] + 30);

    mapped = paint(GREY);
    mapped["normalTexture"] = map.clone();
    let level = render([Vec3::Z; 4], [0; 3], paint(GREY));
    for texel in [[217, 128, 217], [128, 38, 217]] {
        let tilt = Vec3::from(texel.map(|it| f32::from(it) / 127.5 - 1.0));
        let tilted = render([tilt; 4], [0; 3], paint(GREY));
        assert_close(&render([Vec3::Z; 4], texel, mapped.clone()), &tilted);
        assert!(at(&tilted, 0.0, 0.0)[1].abs_diff(at(&level, 0.0, 0.0)[1]) > STEP);
    }

    mapped = paint(GREY);
    mapped["occlusionTexture"] = map;
    let closed = render(dome, [0; 3], mapped.clone());
    assert!(at(&closed, 0.0, -0.8)[1] + 15 < at(&plain, 0.0, -0.8)[1]);
    mapped["occlusionTexture"]["strength"] = 0.into();
    assert_close(&render(dome, [0; 3], mapped), &plain);
}

#[test]
fn tiles_change_no_lit_pixel() {
    let folder = Folder::new();
    let mut glass = paint([0.2, 0.4, 1.0, 0.5]);
    glass["alphaMode"] = "BLEND".into();
    let stage = bulge().quad(square(vec3(0.1, 0.2, 0.3), 0.3), None, paint(GREY));
    let stage = stage.quad(square(vec3(-0.2, 0.0, 0.6), 0.3), None, glass);
    for flags in [
        "--shading flat --aa fxaa",
        "--shading phong --aa msaa4 --oit",
        "--shading pbr --dither",
        "--aa ssaa4",
    ] {
        let flags = format!("{flags} --shadows --ssao --eye 1,-2,4");
        let picture = stage.render(&folder, &flags);
        assert!(colors(&picture).len() > 10, "{flags}");
        assert!(
            picture == stage.render(&folder, &format!("{flags} --tile 23x9")),
            "{flags}"
        );
    }
}

#[test]
fn unlit_model_stays_as_it_is() {
    let folder = Folder::new();
    let plain = folder.render("model.gltf");
    for shading in ["flat", "phong", "pbr"] {
        assert!(plain == folder.render(&format!("model.gltf --shading {shading} --shadows")));
    }
}

#[test]
fn misused_light_is_refused() {
    let folder = Folder::new();
    let sky = hdr(|_, _| [128; 4]);
    folder.write("sky.hdr", &sky);
    folder.write("sky.png", &sky);
    folder.write("cut.hdr", &sky[..4000]);
    folder.write("text.hdr", "#?RADIANCE\r\n\r\n-Y 1 +X 1\r\nabcd");
    for (arguments, words) in [
        ("model.gltf --shading toon", &["toon", "phong"][..]),
        (
            "model.gltf --shading phong --environment sky.hdr",
            &["--shading pbr"],
        ),
        ("model.gltf --environment gone.hdr", &["gone.hdr"]),
        ("model.gltf --environment cut.hdr", &["cut.hdr", "last row"]),
        ("model.gltf --environment model.gltf", &["not a Radiance"]),
        ("model.gltf --environment text.hdr", &["CRLF"]),
        ("sky.hdr", &["--environment"]),
        ("--demo watch --shadows", &["--shadows", "MODEL"]),
    ] {
        folder.assert_refuses(&format!("render {arguments} --out out.png"), words);
    }
    folder.assert_refuses(
        "render model.gltf --environment sky.png --out sky.png",
        &["input"],
    );
    folder.assert_refuses("bake model.gltf --out sky.hdr", &["source file"]);
    folder.assert_refuses("bake sky.hdr --levels 2 --out sky.smenv", &["--side"]);
    folder.assert_refuses("bake sky.hdr --side 7 --out sky.smenv", &["--side", "256"]);
    folder.assert_refuses(
        "bake model.gltf --side 8 --out a.smalti",
        &["--max-texture"],
    );
}
