//! Order-independent transparency, against fragments that are sorted in `f64`.

use embedded_graphics::pixelcolor::Rgb565;
use glam::{DQuat, DVec3};
use image::Rgb;
use smalti::state::{AlphaBlend, Compare, Cull, Depth};
use smalti::target::{Target, WithLayers};
use smalti::{Affine, Draw, Renderable, Rgba, Vec3};
use smalti_tests::picture::{Picture, assert_identical, lit_pixels};
use smalti_tests::reference::triangle::assemble;
use smalti_tests::reference::{Rules, centre};
use smalti_tests::scene::{self, Material, Scene, shapes};
use smalti_tests::slices;

use crate::stage::{CAMERA, SIZE, greatest_difference, in_any_tiles, render, square};

const COLORS: [scene::Color; 3] = [[255, 0, 0, 128], [0, 255, 0, 160], [0, 64, 255, 96]];
const ORDERS: [[usize; 3]; 6] = [
    [0, 1, 2],
    [0, 2, 1],
    [1, 0, 2],
    [1, 2, 0],
    [2, 0, 1],
    [2, 1, 0],
];

/// Quads that all cross each other.
fn crossing(count: usize) -> Scene {
    let quad = |number: usize| {
        let mut draw = scene::Draw::new(shapes::sheet(1), Material::flat(COLORS[number % 3]));
        let around = number as f64 * std::f64::consts::TAU / count as f64 + 0.3;
        draw.pose.rotation =
            DQuat::from_axis_angle(DVec3::new(around.cos(), around.sin(), 0.0), 0.7);
        (draw.state.blend, draw.state.cull) = (scene::Blend::Alpha, scene::Cull::None);
        draw
    };
    let camera = scene::Camera {
        near: 1.0,
        far: 9.0,
        ..scene::Camera::looking(DVec3::new(0.2, 0.1, 3.0), DVec3::ZERO)
    };
    Scene {
        size: SIZE.into(),
        ..Scene::new(camera, (0..count).map(quad).collect())
    }
}

fn draw<T: Target>(scene: &Scene, order: &[usize]) -> Picture {
    let (camera, buffers) = (
        slices::camera(&scene.camera),
        slices::Buffers::new(&scene.draws[0]),
    );
    let mesh = buffers.mesh();
    let quads = order.iter().map(|&number| {
        let (place, paint) = (
            slices::transform(&scene.draws[number].pose),
            slices::color(COLORS[number % 3]),
        );
        Draw::new(&mesh, camera.place(place), paint)
            .cull(Cull::None)
            .blend(AlphaBlend)
    });
    in_any_tiles::<T>(SIZE, Rgba::BLACK, &[&&quads.collect::<Vec<_>>()[..]])
}

/// The reference renderer's triangles at each pixel, blended from the farthest. Gives the greatest
/// error, and how many pixels have all quads. Those beside an edge or a crossing are left out.
fn against_sorted(scene: &Scene, picture: &Picture) -> (f64, usize) {
    let triangles: Vec<_> = (scene.draws.iter().enumerate())
        .flat_map(|(number, draw)| {
            assemble(scene, draw, Rules::default()).map(move |it| (number, it))
        })
        .collect();
    let order = |point| {
        let mut hits: Vec<_> = triangles
            .iter()
            .filter(|(_, it)| it.covers(point))
            .collect();
        hits.sort_by(|a, b| b.1.depth(point).total_cmp(&a.1.depth(point)));
        hits.iter().map(|(number, _)| *number).collect::<Vec<_>>()
    };
    let (mut worst, mut deepest) = (0f64, 0);
    for (x, y, Rgb(actual)) in picture.enumerate_pixels() {
        let here = order(centre(x, y));
        if [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]]
            .iter()
            .any(|&aside| order(centre(x, y) + glam::DVec2::from(aside) / 8.0) != here)
        {
            continue;
        }
        let expected = here.iter().fold(DVec3::ZERO, |behind, number| {
            let [r, g, b, a] = COLORS[number % 3].map(f64::from);
            behind.lerp(DVec3::new(r, g, b), a / 255.0)
        });
        worst = worst.max(
            (expected - DVec3::from(actual.map(f64::from)))
                .abs()
                .max_element(),
        );
        deepest += usize::from(here.len() == scene.draws.len());
    }
    (worst, deepest)
}

#[test]
fn three_crossing_quads_are_the_sorted_picture_in_all_six_orders() {
    let scene = crossing(3);
    let (precise, quick) = (
        draw::<WithLayers<4, Rgba>>(&scene, &ORDERS[0]),
        draw::<WithLayers<4>>(&scene, &ORDERS[0]),
    );
    for order in &ORDERS[1..] {
        assert_identical(
            "RGBA layers",
            &precise,
            &draw::<WithLayers<4, Rgba>>(&scene, order),
        );
        assert_identical(
            "RGB565 layers",
            &quick,
            &draw::<WithLayers<4>>(&scene, order),
        );
    }
    let (error, deepest) = against_sorted(&scene, &precise);
    assert!(
        error <= 2.0 && deepest > 300,
        "{error} over {deepest} pixels"
    );
    // A step of RGB565, and half of one for each blend.
    assert!(against_sorted(&scene, &quick).0 <= 8.0 + 3.0 * 4.0);
    assert!(
        against_sorted(&scene, &draw::<Rgb565>(&scene, &ORDERS[0])).0 > 50.0,
        "the order matters"
    );
}

#[test]
fn past_k_layers_none_is_lost_and_only_the_farthest_are_out_of_order() {
    let (scene, forward) = (crossing(8), [0, 1, 2, 3, 4, 5, 6, 7]);
    // At most what shows through the nearest four, and of that what the other four cover.
    let mut clear: Vec<_> = (0..8)
        .map(|it| 1.0 - f64::from(COLORS[it % 3][3]) / 255.0)
        .collect();
    clear.sort_by(|a, b| b.total_cmp(a));
    let bound = 255.0 * clear[..4].iter().product::<f64>();
    for order in [forward, [7, 6, 5, 4, 3, 2, 1, 0], [3, 6, 1, 4, 7, 2, 5, 0]] {
        let (error, deepest) = against_sorted(&scene, &draw::<WithLayers<4, Rgba>>(&scene, &order));
        assert!(
            error <= bound / 2.0 && deepest > 100,
            "{error} of {bound} over {deepest} pixels"
        );
    }

    // Back to front, the ones that are let go are in order too.
    let mesh = square();
    let pane = |number: i16| {
        let place = Affine::IDENTITY.translate(Vec3::ints(0, 0, number - 7));
        Draw::new(
            &mesh,
            CAMERA.place(place),
            slices::color(COLORS[number as usize % 3]),
        )
        .blend(AlphaBlend)
    };
    let panes = forward.map(|number| pane(number as i16));
    let plain = render::<Rgb565>(SIZE, None, Rgba::BLACK, &[&panes]);
    assert_identical(
        "sorted already",
        &plain,
        &in_any_tiles::<WithLayers<4>>(SIZE, Rgba::BLACK, &[&panes]),
    );
}

#[test]
fn what_is_opaque_hides_layers_whenever_it_is_drawn_and_ties_have_one_order() {
    let mesh = square();
    let glass =
        [0, 1].map(|it| Draw::new(&mesh, &CAMERA, slices::color(COLORS[it])).blend(AlphaBlend));
    let wall = Draw::new(
        &mesh,
        CAMERA.place(Affine::IDENTITY.rotate_y(smalti::Angle::degrees(40))),
        Rgba::WHITE,
    );
    let first = in_any_tiles::<WithLayers<4>>(SIZE, Rgba::BLACK, &[&wall, &glass[0], &glass[1]]);
    let last: [&dyn Renderable<WithLayers<4>>; 3] = [&glass[1], &glass[0], &wall];
    assert_eq!(
        greatest_difference(&first, &in_any_tiles(SIZE, Rgba::BLACK, &last)),
        0
    );
    let white = first.pixels().filter(|it| it.0 == [255; 3]).count();
    assert!(white > 300 && lit_pixels(&first) > white + 300);
}

#[test]
fn layers_drop_no_overlay_and_no_decal() {
    let mesh = square();
    let wall = Draw::new(&mesh, &CAMERA, Rgba::WHITE);
    for (z, test) in [
        (-1, Depth::OFF),
        (0, Depth::new(Compare::LessOrEqual).write(false)),
    ] {
        let place = CAMERA.place(Affine::IDENTITY.translate(Vec3::ints(0, 0, z)));
        let glass = Draw::new(&mesh, place, slices::color(COLORS[0]))
            .blend(AlphaBlend)
            .depth(test);
        let plain = render::<Rgb565>(SIZE, None, Rgba::BLACK, &[&wall, &glass]);
        assert_ne!(plain[(35, 25)].0, [255; 3]);
        assert_identical(
            "layered",
            &plain,
            &render::<WithLayers<4>>(SIZE, None, Rgba::BLACK, &[&wall, &glass]),
        );
    }
}
