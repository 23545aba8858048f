//! Faults that users of other renderers have reported, each with its right result.

use std::f64::consts::TAU;

use glam::DVec3;
use image::{Rgba, RgbaImage};
use smalti::{Model, Renderer};
use smalti_tests::judge::{Route, Verdict, assert_right};
use smalti_tests::picture::{Picture, assert_identical, lit_pixels};
use smalti_tests::scene::{
    Blend, Camera, Color, Cull, Draw, Format, Lens, Material, Scene, Texture, WHITE, shapes,
};
use smalti_tests::{baked, slices};

const ROUTES: [Route; 2] = [Route::Slices, Route::Baked];
const RED: Color = [255, 0, 0, 255];
const BLUE: Color = [0, 0, 255, 255];

/// A scene in which a unit is a pixel, with the origin in the middle.
fn flat_scene(size: [u32; 2], draws: Vec<Draw>) -> Scene {
    let lens = Lens::Orthographic {
        half_height: f64::from(size[1]) / 2.0,
    };
    Scene {
        size,
        ..Scene::new(
            Camera {
                lens,
                ..Camera::looking(DVec3::Z * 10.0, DVec3::ZERO)
            },
            draws,
        )
    }
    .rounded()
}

fn pane(color: Color, half: f64, z: f64) -> Draw {
    let mut pane = Draw::new(shapes::sheet(1), Material::flat(color));
    pane.pose.scale = DVec3::splat(half);
    pane.pose.translation.z = z;
    pane
}

fn two_sided(triangles: impl IntoIterator<Item = [DVec3; 3]>, color: Color) -> Draw {
    let mut draw = Draw::new(shapes::soup(triangles), Material::flat(color));
    draw.state.cull = Cull::None;
    draw
}

fn only_color(picture: &Picture) -> [u8; 3] {
    let first = picture[(0, 0)];
    assert!(
        picture.pixels().all(|&pixel| pixel == first),
        "more than one colour"
    );
    first.0
}

#[test]
fn a_floor_that_reaches_behind_the_eye_never_vanishes() {
    let mut verdict = Verdict::default();
    for (yaw, roll) in (0..12).flat_map(|yaw| (0..8).map(move |roll| (yaw, roll))) {
        let (sin, cos) = (f64::from(yaw) * TAU / 12.0).sin_cos();
        let camera = Camera::looking(DVec3::Y * 0.1, DVec3::new(sin, 0.1, cos));
        let camera = Camera {
            near: 0.01,
            far: 500.0,
            ..camera.rolled(f64::from(roll) * TAU / 8.0)
        };
        // With many cells, a baked floor has many meshlets to cull.
        let floor = shapes::floor(if roll % 3 == 0 { 12 } else { 1 }, 100.0, 1.0);
        let scene = Scene::new(camera, vec![Draw::new(floor, Material::flat(WHITE))]);
        let scene = Scene {
            size: [48, 36],
            ..scene.rounded()
        };
        for route in ROUTES {
            let picture = route.draw(&scene);
            assert!(
                lit_pixels(&picture) > 48 * 36 * 2 / 5,
                "yaw {yaw}, roll {roll}, {route:?}"
            );
            verdict.judge(
                &format!("floor {yaw} {roll} {route:?}"),
                &scene,
                route,
                &picture,
            );
        }
    }
    verdict.assert_right();
}

#[test]
fn slivers_between_the_coordinate_limits_end_and_stay_thin() {
    let (least, most) = (-32768.0, 32768.0 - 1.0 / 65536.0);
    let corner =
        |i: usize| DVec3::from_array([1, 2, 4].map(|bit| if i & bit == 0 { least } else { most }));
    let slivers = (0..64).map(|i| {
        let (from, to) = (corner(i / 8), corner(i % 8));
        [
            from,
            to,
            to - to.signum() * DVec3::new(1.0, 2.0, 0.0) / 65536.0,
        ]
    });
    let draws = vec![two_sided(slivers, WHITE)];
    for lens in [
        Lens::Perspective { degrees: 90.0 },
        Lens::Orthographic {
            half_height: 30_000.0,
        },
    ] {
        let camera = Camera {
            lens,
            far: 32_767.0,
            ..Camera::looking(DVec3::new(300.0, 200.0, 900.0), DVec3::ZERO)
        };
        let picture = Route::Slices.draw(&Scene::new(camera, draws.clone()));
        // Snapping can make each of the 56 a sub-pixel wide, along at most the 200-pixel diagonal.
        assert!(lit_pixels(&picture) <= 56 * 200 / 16);
    }
}

#[test]
fn a_long_thin_triangle_is_not_smeared() {
    for (reach, width) in [(170.0, 0.7), (170.0, 3.0), (900.0, 1.5), (20_000.0, 2.0)] {
        let (end, across) = (DVec3::new(reach, reach * 0.71, 0.0), DVec3::Y * width);
        let scene = flat_scene(
            [320, 240],
            vec![two_sided([[-end, end, end + across]], WHITE)],
        );
        assert_right(&format!("thin {reach} {width}"), &scene);
    }
}

#[test]
fn a_fan_around_a_pixel_centre_on_a_tile_corner_hits_every_pixel_once() {
    let glass = |draw: Draw| Draw {
        state: smalti_tests::scene::State {
            blend: Blend::Alpha,
            ..draw.state
        },
        ..draw
    };
    let half_white = [255, 255, 255, 128];
    let once = Route::Slices.draw(&flat_scene(
        [32, 32],
        vec![glass(pane(half_white, 99.0, 0.0))],
    ));
    assert_ne!(only_color(&once), [0; 3]);
    for (blades, hub) in [(4, 0.5), (8, -0.5), (37, 0.5), (720, 0.5), (720, -0.5)] {
        let hub = DVec3::new(hub, -hub, 0.0);
        let rim = |blade: u32| {
            let (sin, cos) = (f64::from(blade % blades) * TAU / f64::from(blades)).sin_cos();
            hub + DVec3::new(cos, sin, 0.0) * 60.0
        };
        let fan = (0..blades).map(|blade| [hub, rim(blade), rim(blade + 1)]);
        let scene = flat_scene([32, 32], vec![glass(two_sided(fan, half_white))]);
        let setup = slices::setup(&scene).tiled([16, 16].into(), 0);
        assert_identical("fan of slices", &once, &slices::draw(&scene, setup));
        assert_identical(
            "baked fan",
            &once,
            &baked::draw(&baked::bake(&scene), setup),
        );
    }
}

#[test]
fn the_nearer_of_two_close_quads_wins_in_either_order() {
    let camera = Camera::looking(DVec3::ZERO, DVec3::NEG_Z);
    let mut draws = vec![pane(RED, 9.0, -5.0), pane(BLUE, 9.0, -5.5)];
    for _ in 0..2 {
        draws.reverse();
        for route in ROUTES {
            let picture = route.draw(&Scene::new(camera, draws.clone()));
            assert_eq!(only_color(&picture), [255, 0, 0]);
        }
        // Sixteen bits cannot tell them apart from this near plane, unless the range is fitted.
        let careless = Camera {
            near: 1e-5,
            far: 1e5,
            ..camera
        };
        let picture = Route::Baked.draw(&Scene::new(careless, draws.clone()));
        assert_eq!(only_color(&picture), [255, 0, 0]);
    }
}

#[test]
fn half_clear_red_over_white_is_pink() {
    let mut red = pane([255, 0, 0, 128], 99.0, 1.0);
    red.state.blend = Blend::Alpha;
    let over_background = Scene {
        background: [255; 3],
        ..flat_scene([9, 9], vec![red.clone()])
    };
    let over_pane = flat_scene([9, 9], vec![pane(WHITE, 99.0, 0.0), red]);
    for (scene, route) in [&over_background, &over_pane]
        .into_iter()
        .flat_map(|it| ROUTES.map(|route| (it, route)))
    {
        let [red, green, blue] = only_color(&route.draw(scene));
        // Half way lies between two steps of RGB565.
        assert!(red == 255 && [125, 130].contains(&green) && [123, 132].contains(&blue));
    }
}

#[test]
fn texture_coordinates_to_250_repeat_250_times() {
    let stripes = RgbaImage::from_fn(2, 1, |x, _| Rgba([RED, BLUE][x as usize]));
    let mut mesh = shapes::sheet(1);
    mesh.vertices
        .iter_mut()
        .for_each(|vertex| vertex.uv *= 250.0);
    let mut quad = Draw::new(
        mesh,
        Material::textured(Texture::new(stripes, Format::Rgb565)),
    );
    quad.pose.scale = DVec3::splat(500.0);
    let scene = flat_scene([1000, 4], vec![quad]);
    let expected = Picture::from_fn(1000, 4, |x, _| {
        if x % 4 < 2 { [255, 0, 0] } else { [0, 0, 255] }.into()
    });
    for route in ROUTES {
        assert_identical("250 repeats", &expected, &route.draw(&scene));
    }
}

#[test]
fn red_is_in_the_top_bits_of_a_pixel() {
    let colors = [RED, [0, 255, 0, 255], BLUE, [132, 130, 132, 255]];
    let bars = colors
        .into_iter()
        .zip([-1.5, -0.5, 0.5, 1.5])
        .map(|(color, x)| {
            let mut bar = pane(color, 0.5, 0.0);
            bar.pose.translation.x = x;
            bar
        });
    let baked = baked::bake(&flat_scene([4, 1], bars.collect()));
    let model = Model::from_bytes(baked.bytes()).unwrap();
    let (camera, mut memory) = (model.camera(), [0; 8192]);
    let mut renderer = Renderer::new([4, 1].into(), &mut memory).unwrap();
    let scene = model.draw(&camera);
    let mut frame = renderer.frame(smalti::Rgba::BLACK, &scene);
    let tile = frame.next_tile().unwrap();
    let wire: Vec<_> = tile
        .pixels()
        .iter()
        .map(|pixel| pixel.to_be_bytes())
        .collect();
    assert_eq!(
        wire,
        [[0xf8, 0x00], [0x07, 0xe0], [0x00, 0x1f], [0x84, 0x10]]
    );
}

#[test]
fn a_mirrored_node_is_lit_and_shows_its_outside() {
    let mut right = Draw::new(shapes::sphere(16), Material::flat(WHITE).lit());
    right.pose.translation.x = 1.2;
    let mut left = right.clone();
    (left.pose.translation.x, left.pose.scale.x) = (-1.2, -1.0);
    let camera = Camera::looking(DVec3::Z * 4.0, DVec3::ZERO);
    let scene = Scene {
        sun: DVec3::Z,
        ..Scene::new(camera, vec![left, right])
    }
    .rounded();
    assert_right("mirrored node", &scene);
    for route in ROUTES {
        let picture = route.draw(&scene);
        // The inside of the far half would face away from the sun.
        assert!(
            picture[(45, 60)][0] > 230 && picture[(114, 60)][0] > 230,
            "{route:?}"
        );
    }
}
