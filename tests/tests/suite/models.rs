//! What only baked models have: lamps, their lines and points, and levels of detail.

use std::f64::consts::{FRAC_1_SQRT_2, PI};
use std::fmt::Write;
use std::fs;

use embedded_graphics::geometry::Size;
use embedded_graphics::pixelcolor::{Rgb565, RgbColor};
use glam::{DVec3, dvec3};
use serde_json::{Value, json};
use smalti::{Affine, Angle, Camera, Renderer, Vec3, scalar};
use smalti_bake::{Baked, Options};
use smalti_tests::baked;
use smalti_tests::picture::{Picture, Setup, assert_identical, lit_pixels};

const SIZE: Size = Size::new(100, 100);
const DOWN: [f64; 4] = [-FRAC_1_SQRT_2, 0.0, 0.0, FRAC_1_SQRT_2];
const TRIANGLE_FAN: u32 = 6;

/// A white square of side four in a primitive `mode`, seen from above at 20 pixels to the unit, and
/// a light one unit above its middle.
fn square(mode: u32, light: Value, unit: f64) -> Baked {
    let corners = [
        [-2.0f32, 0.0, 2.0],
        [2.0, 0.0, 2.0],
        [2.0, 0.0, -2.0],
        [-2.0, 0.0, -2.0],
    ];
    let file = json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0, 1, 2]}],
        "nodes": [
            {"mesh": 0, "scale": [unit, unit, unit]},
            {"camera": 0, "translation": [0.0, 3.0 * unit, 0.0], "rotation": DOWN},
            {"extensions": {"KHR_lights_punctual": {"light": 0}}, "translation": [0.0, unit, 0.0], "rotation": DOWN},
        ],
        "extensions": {"KHR_lights_punctual": {"lights": [light]}},
        "cameras": [{"type": "orthographic", "orthographic": {"xmag": 1, "ymag": 2.5 * unit, "znear": 0, "zfar": 9.0 * unit}}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": mode}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 4, "min": [-2, 0, -2], "max": [2, 0, 2]}],
        "bufferViews": [{"buffer": 0, "byteLength": 48}],
        "buffers": [{"uri": "square.bin", "byteLength": 48}],
    });
    let folder = tempfile::tempdir().unwrap();
    let [path, buffer] = ["square.gltf", "square.bin"].map(|name| folder.path().join(name));
    fs::write(buffer, bytemuck::bytes_of(&corners)).unwrap();
    fs::write(&path, file.to_string()).unwrap();
    Options::new().bake(path).unwrap()
}

fn in_any_tiles(baked: &Baked) -> Picture {
    let picture = baked::draw(baked, Setup::new(SIZE));
    let tiled = baked::draw(baked, Setup::new(SIZE).tiled(Size::new(23, 9), 0));
    assert_identical("model in tiles", &picture, &tiled);
    picture
}

/// Green is ambient light and, up to white, some multiple of `falloff` at the way to the light.
#[track_caller]
fn assert_lit(picture: &Picture, falloff: impl Fn(DVec3) -> f64) {
    let at = |x: u32, y: u32| dvec3(49.5 - f64::from(x), 20.0, 49.5 - f64::from(y)) / 20.0;
    let green = |x, y| (f64::from(picture[(x, y)][1]) / 255.0 - 0.2) / 0.8;
    let gain = green(64, 50) / falloff(at(64, 50));
    for (x, y) in (11..89).flat_map(|y| (11..89).map(move |x| (x, y))) {
        let expected = (gain * falloff(at(x, y))).min(1.0);
        assert!(
            (green(x, y) - expected).abs() < 0.04,
            "{x}, {y}: {} is not {expected}",
            green(x, y)
        );
    }
    assert!(green(50, 50) > 0.9, "the best lit part is near white");
}

#[test]
fn a_point_light_looks_the_same_in_any_unit_and_at_any_power() {
    for (intensity, unit) in [(1.0, 1.0), (54_000.0, 1.0), (0.02, 1000.0)] {
        let picture = in_any_tiles(&square(
            6,
            json!({"type": "point", "intensity": intensity}),
            unit,
        ));
        assert_lit(&picture, |way| way.y / way.length_squared());
    }
}

#[test]
fn a_spot_falls_inside_a_triangle_and_ends_at_its_cone_and_its_range() {
    let spot =
        json!({"type": "spot", "range": 2, "spot": {"innerConeAngle": 0.7, "outerConeAngle": 1.0}});
    assert_lit(&in_any_tiles(&square(TRIANGLE_FAN, spot, 1.0)), |way| {
        let cosine = way.y / way.length();
        let beam = (cosine - 1f64.cos()) / (0.7f64.cos() - 1f64.cos());
        let fade = 1.0 - (way.length() / 2.0).powi(4);
        cosine / way.length() * beam.clamp(0.0, 1.0) * fade.max(0.0)
    });
}

#[test]
fn points_lines_loops_and_strips_are_drawn_and_are_no_triangles() {
    for (mode, pixels) in [(0, 4 * 4), (1, 2 * 80), (2, 4 * 80), (3, 3 * 80)] {
        let baked = square(mode, json!({"type": "directional"}), 1.0);
        assert_eq!(baked.model().triangle_count(), 0);
        assert!(baked.model().basic().is_err());
        let drawn = lit_pixels(&in_any_tiles(&baked));
        assert!(
            drawn.abs_diff(pixels) <= 4,
            "mode {mode} draws {drawn} pixels"
        );
    }
}

fn ball(options: Options) -> Baked {
    let (rings, spokes, mut text) = (40, 80, String::from("s 1\n"));
    for (ring, spoke) in (1..rings).flat_map(|ring| (0..spokes).map(move |spoke| (ring, spoke))) {
        let [down, around] = [ring, spoke].map(|step| PI * f64::from(step) / f64::from(rings));
        let DVec3 { x, y, z } = dvec3(
            down.sin() * around.cos(),
            down.cos(),
            down.sin() * around.sin(),
        );
        writeln!(text, "v {x} {y} {z}").unwrap();
        if ring > 1 && spoke > 0 {
            writeln!(text, "f -1 -2 -{} -{}", spokes + 2, spokes + 1).unwrap();
        }
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("ball.obj");
    fs::write(&path, text).unwrap();
    options.bake(path).unwrap()
}

#[test]
fn a_level_of_detail_saves_work_and_moves_no_outline_by_more_than_a_pixel() {
    let [plain, detailed] = [0, 4].map(|levels| ball(Options::new().levels(levels)));
    let mut work = Vec::new();
    for distance in [20, 45, 100, 300] {
        let camera = Camera::perspective(Angle::degrees(30))
            .look_at(Vec3::ints(0, 0, distance), Vec3::ZERO)
            .range(scalar(5.0), scalar(400.0));
        let [(exact, all), (picture, vertices)] = [&plain, &detailed].map(|baked| {
            let [least, most] = baked.model().bounds().corners();
            let centred = Affine::IDENTITY.translate((least + most) * scalar(-0.5));
            let model = baked
                .model()
                .at(centred.scale(scalar(10.0) / (most.x - least.x)));
            let scene = model.draw(&camera);
            let picture = Setup::new(SIZE).draw(&[&scene]);
            let tiled = Setup::new(SIZE).tiled(Size::new(23, 9), 0).draw(&[&scene]);
            assert_identical("levels in tiles", &picture, &tiled);
            let mut memory = vec![0; 64 * 1024];
            let mut renderer = Renderer::new(SIZE, &mut memory).unwrap();
            let stats = renderer
                .frame(Rgb565::BLACK, &scene)
                .render_to(&mut [0; 100 * 100]);
            (picture, stats.unwrap().vertices)
        });
        let radius = |picture| (lit_pixels(picture) as f64 / PI).sqrt();
        assert!(radius(&exact) > 2.0 && (radius(&exact) - radius(&picture)).abs() < 1.0);
        work.push(f64::from(vertices) / f64::from(all));
    }
    assert!(
        work.is_sorted_by(|near, far| *near >= far - 0.05) && work[3] < 0.2,
        "{work:?}"
    );
}

#[test]
fn a_models_origin_is_its_middle_wherever_its_camera_stands() {
    let baked = square(TRIANGLE_FAN, json!({"type": "directional"}), 1.0);
    let bounds = baked.model().bounds();
    assert!(bounds.center().length() < bounds.corners()[1].length() / 1000);
}

#[test]
fn a_model_goes_back_to_its_sources_units_and_origin() {
    for (size, offset) in [(0.01, 0.0), (1.0, 7.0), (3000.0, -20_000.0)] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("triangle.obj");
        let (low, high) = (
            dvec3(offset, 0.0, 0.0),
            dvec3(offset + size, size, size / 2.0),
        );
        let [[a, b, c], [d, e, f]] = [low, high].map(|it| it.to_array());
        let text = format!("v {a} {b} {c}\nv {d} {b} {c}\nv {d} {e} {f}\nf 1 2 3\n");
        fs::write(&path, text).unwrap();
        let baked = Options::new().bake(path).unwrap();
        let model = baked.model();
        let corners = model.at(model.to_source()).bounds().corners();
        for (found, expected) in corners.into_iter().zip([low, high]) {
            let found = dvec3(found.x.to_num(), found.y.to_num(), found.z.to_num());
            // A box is rounded outwards by a step of its mesh's grid, and a `Vec3` has steps of its own.
            let allowance = size / 10_000.0 + 4.0 / 65_536.0;
            assert!(
                found.distance(expected) < allowance,
                "{found} for {expected}"
            );
        }
    }
}
