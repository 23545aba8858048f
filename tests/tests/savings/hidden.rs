//! The hierarchical depth test.

use embedded_graphics::{pixelcolor::Rgb565, prelude::*};
use smalti::cull::SkipHidden;
use smalti::state::{Compare, Depth};
use smalti::{Affine, Draw, Mesh, Renderable, Stats, Vec3, scalar};
use smalti_tests::picture::{Setup, assert_identical, lit_pixels};
use smalti_tests::stored;

use crate::stage::{CAMERA, card, knot, pose, render, setup, square};

/// What the scene does without the test and with it, which draw the same.
#[track_caller]
fn both(name: &str, setup: Setup, scene: &dyn Renderable) -> [Stats; 2] {
    let (expected, plain) = render(setup, scene);
    let (picture, skipping) = render(setup, &SkipHidden::new(scene));
    assert_identical(name, &expected, &picture);
    assert!(lit_pixels(&picture) > 0, "{name}");
    [plain, skipping]
}

#[test]
fn no_vertex_behind_a_wall_is_transformed() {
    let model = knot("knot", pose(1.0, [0.0, 0.0, -6.0]));
    let wall = card(9.0, [0.0, 0.0, -3.0], Rgb565::RED);
    let scene: [&dyn Renderable; 2] = [&wall, &model.draw(&CAMERA)];
    // With the least memory, the meshlets are binned as runs.
    for setup in [setup(), setup().tiled(Size::new(40, 40), 0)] {
        let [plain, skipping] = both("wall", setup, &scene);
        assert_eq!(skipping.vertices, render(setup, &wall).1.vertices);
        assert!(plain.vertices > 2000);
    }
}

#[test]
fn a_wall_hides_only_the_meshlets_behind_it() {
    let model = knot("dense", pose(1.0, [0.0, 0.0, -4.0]));
    let wall = card(2.0, [-2.1, 0.0, -2.0], Rgb565::RED);
    let [plain, skipping] = both(
        "half a wall",
        setup(),
        &[&wall as &dyn Renderable, &model.draw(&CAMERA)],
    );
    let share = 100 * skipping.vertices / plain.vertices;
    assert!((35..75).contains(&share), "{share}%");
}

#[test]
fn hidden_triangles_of_a_cluster_that_shows_are_not_set_up() {
    let corner = |x: f32, y: f32| Vec3::new(scalar(x), scalar(y), scalar(-6.0));
    let corners = [-3.0, 3.0].map(|x| [corner(x, 0.0), corner(x + 1.0, 0.0), corner(x, 1.0)]);
    let mesh = Mesh::new(corners.as_flattened(), &[[0, 1, 2], [3, 4, 5]]).unwrap();
    let pair = Draw::new(&mesh, &CAMERA, Rgb565::GREEN);
    let wall = card(2.0, [-2.1, 0.0, -2.0], Rgb565::RED);
    let one_tile = setup().tiled(setup().size, 4096);
    let [plain, skipping] = both("one of two", one_tile, &[&wall as &dyn Renderable, &pair]);
    assert_eq!(skipping.vertices, plain.vertices);
    assert_eq!(skipping.primitives, plain.primitives - 1);
}

#[test]
fn a_mesh_hides_its_own_later_meshlets() {
    let saved = [-1, 1].map(|side| {
        let model = knot("dense", Affine::IDENTITY);
        let camera = CAMERA.look_at(Vec3::ints(3 * side, 0, 0), Vec3::ZERO);
        let [plain, skipping] = both("end on", setup(), &model.draw(&camera));
        plain.visits - skipping.visits
    });
    assert!(saved[0] + saved[1] > 20, "{saved:?}");
}

#[test]
fn the_stored_scenes_are_unchanged() {
    for name in stored::names() {
        let model = stored::baked(name).model();
        let camera = model.fit_depth(model.camera(), stored::SIZE);
        both(name, Setup::new(stored::SIZE), &model.draw(&camera));
    }
}

#[test]
fn a_gap_of_one_pixel_shows_what_is_behind() {
    let behind = card(40.0, [0.0, 0.0, -20.0], Rgb565::GREEN);
    for column in 0..16 {
        // At a distance of three, a pixel is 0.05 wide.
        let edge = 0.05 * column as f32;
        let walls = [edge - 5.0, edge + 5.05].map(|x| card(5.0, [x, 0.0, -3.0], Rgb565::BLACK));
        let (picture, _) = render(
            setup(),
            &SkipHidden::new([&walls as &dyn Renderable, &behind]),
        );
        assert_eq!(lit_pixels(&picture), 120, "column {column}");
    }
}

#[test]
fn a_draw_that_moves_depth_back_uncovers_what_follows() {
    let wall = card(9.0, [0.0, 0.0, -3.0], Rgb565::BLACK);
    let hidden = card(40.0, [0.0, 0.0, -10.0], Rgb565::GREEN);
    let hole = card(5.0, [0.0, 0.0, -20.0], Rgb565::BLACK).depth(Depth::new(Compare::Always));
    both(
        "hole",
        setup(),
        &[&wall as &dyn Renderable, &hidden, &hole, &hidden],
    );
}

#[test]
fn surfaces_a_step_of_depth_apart_are_told_apart() {
    for near in [0.01, 1.0, 4.9] {
        let camera = CAMERA.range(scalar(near), scalar(5.02));
        for step in -60..60 {
            let layer = |z: f32, color: Rgb565| {
                let pose = pose(3.0, [0.0, 0.0, z]);
                Draw::new(square(), camera.place(pose), color)
                    .depth(Depth::new(Compare::LessOrEqual))
            };
            let apart = (step * step * step) as f32 / 65536.0 / 256.0;
            both(
                "layers",
                setup(),
                &[layer(-5.0, Rgb565::RED), layer(apart - 5.0, Rgb565::BLUE)],
            );
        }
    }
}
