//! Points and sprites.

use std::collections::BTreeSet;

use glam::{DVec2, DVec3};
use smalti::geometry::{Deformed, Dot, Indices, Sprite};
use smalti::{Draw, Mesh, Rgba, Vec3, Vertex};
use smalti_tests::{scene, slices};

use crate::stage::{FLAT, Probe, Shot, View, at, centre, fixed, pixels, seeds};

#[test]
fn each_point_has_its_own_size_up_to_the_styles() {
    let points = [
        at(0.5, 0.5),
        at(3.0, 1.0),
        at(6.5, 1.5),
        at(11.0, 2.0),
        at(15.0, 2.0),
    ];
    let mesh = Mesh::points(&points, Indices::Sequential, Dot::new(fixed(4.0))).unwrap();
    let sized = Deformed::new(&mesh, |mut vertex: Vertex| {
        vertex.point_size = fixed([1.0, 2.0, 3.0, 90.0, -1.0][vertex.index]);
        vertex
    });
    #[rustfmt::skip]
    Shot::of(&[&Draw::new(&sized, &FLAT, Rgba::WHITE)]).assert_shows(&[
        "#.##.###.####....",
        "..##.###.####....",
        ".....###.####....",
        ".........####....",
    ]);
}

#[test]
fn a_sprite_fills_its_square_with_coordinates_from_zero_to_one() {
    let mut drawn = 0;
    for (seed, mut dice) in seeds(150) {
        // Eighths, so that the square's edges lie on sub-pixels. Some middles are off the screen.
        let side = (dice.magnitude(1.0..256.0) * 8.0).round() / 8.0;
        let middle = DVec2::new(dice.number(-9.0..137.0), dice.number(-9.0..105.0));
        let middle = (middle * 8.0).round() / 8.0;
        let (points, probe) = ([at(middle.x, middle.y)], Probe::default());
        let mesh = Mesh::points(&points, Indices::Sequential, Sprite::new(fixed(side))).unwrap();
        let seen = probe.watch(&Draw::new(&mesh, &FLAT, probe.clone()));

        let uv = |pixel| (centre(pixel) - middle) / side + 0.5;
        let inside = |&pixel: &_| uv(pixel).min_element() >= 0.0 && uv(pixel).max_element() < 1.0;
        let lit: BTreeSet<_> = seen.iter().map(|it| it.pixel).collect();
        assert_eq!(lit, pixels().filter(inside).collect(), "seed {seed}");
        // Each step may lose four of a coordinate's 2^20 parts, and there are up to 256 steps.
        let close = |ours: DVec2, exact: DVec2| ours.abs_diff_eq(exact, 1e-3);
        for fragment in &seen {
            assert!(
                close(fragment.uv, uv(fragment.pixel))
                    && close(fragment.slopes[0], DVec2::X / side)
                    && close(fragment.slopes[1], DVec2::Y / side)
                    && fragment.front_facing,
                "seed {seed}, side {side}: {fragment:?}"
            );
        }
        drawn += seen.len();
    }
    assert!(drawn > 50_000);
}

#[test]
fn many_sprites_each_have_their_own_vertex() {
    let middle = |i: i32| DVec2::new(f64::from(i % 16 * 8 + 4), f64::from(i / 16 * 8 + 4));
    let points: Vec<_> = (0..192).map(middle).map(|it| at(it.x, it.y)).collect();
    let mesh = Mesh::points(&points, Indices::Sequential, Sprite::new(fixed(8.0))).unwrap();
    let probe = Probe::default();
    let seen = probe.watch(&Draw::new(&mesh, &FLAT, probe.clone()));
    assert_eq!(seen.len(), pixels().count());
    for fragment in seen {
        let (x, y) = fragment.pixel;
        let own = points[(y / 8 * 16 + x / 8) as usize];
        assert_eq!(slices::vector(fragment.position), own);
        assert!(fragment.uv.abs_diff_eq(centre((x % 8, y % 8)) / 8.0, 1e-4));
    }
}

#[test]
fn a_point_is_drawn_whole_between_the_planes_and_not_at_all_beyond() {
    let camera = View(scene::Camera::looking(DVec3::ZERO, DVec3::NEG_Z)).camera();
    for (z, area) in [(1.0, 0), (-0.09, 0), (-0.11, 36), (-99.0, 36), (-101.0, 0)] {
        let points = [Vec3::from_f32(0.0, 0.0, z)];
        let mesh = Mesh::points(&points, Indices::Sequential, Dot::new(fixed(6.0))).unwrap();
        let shot = Shot::of(&[&Draw::new(&mesh, &camera, Rgba::WHITE)]);
        assert_eq!(shot.lit().len(), area, "at {z}");
    }
}
