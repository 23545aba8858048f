//! Levels of detail.

use smalti::cull::{Aabb, Lod};
use smalti::{Affine, Angle, Camera, I16F16, Vec3, scalar};
use smalti_tests::random::{Dice, cases};

fn vector(part: glam::DVec3) -> Vec3 {
    Vec3::from_f32(part.x as f32, part.y as f32, part.z as f32)
}

#[test]
fn the_level_goes_by_the_diagonal_over_the_height_in_view() {
    for seed in 0..cases(2000) {
        let mut dice = Dice::new(seed.into());
        let (scale, distance) = (dice.magnitude(0.1..50.0), dice.magnitude(0.5..9000.0));
        let (half, eye) = (dice.direction() * 2.0, dice.point(1000.0));
        let degrees = dice.rng.i32(10..150);
        let (camera, height) = match dice.rng.bool() {
            true => (
                Camera::perspective(Angle::degrees(degrees)),
                2.0 * distance * (f64::from(degrees) / 2.0).to_radians().tan(),
            ),
            false => (
                Camera::orthographic(I16F16::from_num(degrees)),
                2.0 * f64::from(degrees),
            ),
        };
        let camera = camera.look_at(vector(eye), vector(dice.point(1000.0)));
        let pose = Affine::IDENTITY
            .translate(-Vec3::X)
            .scale(scalar(scale as f32))
            .rotate_y(Angle::degrees(dice.rng.i32(0..360)))
            .translate(vector(eye + dice.direction() * distance));

        let size = 4.0 * scale / height;
        let levels = [
            (1.01 * size + 1e-4, "too fine"),
            (0.99 * size - 1e-4, "right"),
            (0.0, "too coarse"),
        ];
        let bounds = Aabb::new(Vec3::X - vector(half), Vec3::X + vector(half));
        let lod = Lod::new(
            bounds,
            levels.map(|(least, name)| (I16F16::from_num(least), name)),
        );
        assert_eq!(
            lod.select(&camera.place(pose)),
            Some(&"right"),
            "seed {seed}"
        );
    }
}

#[test]
fn a_level_of_any_size_is_found_at_the_ends_of_every_range() {
    let ends =
        [I16F16::MIN, I16F16::ZERO, I16F16::DELTA, I16F16::MAX].map(|it| Vec3::new(it, it, it));
    for (corner, opposite) in ends.into_iter().flat_map(|a| ends.map(|b| (a, b))) {
        let lod = Lod::new(
            Aabb::new(corner, opposite),
            [(I16F16::MAX, ()), (I16F16::ZERO, ())],
        );
        for camera in [
            Camera::perspective(Angle::degrees(0)),
            Camera::orthographic(I16F16::MAX),
        ] {
            let camera = camera.look_at(opposite, corner);
            let pose = Affine::IDENTITY.stretch(corner).translate(corner);
            assert!(lod.select(&camera.place(pose)).is_some());
        }
    }
}
