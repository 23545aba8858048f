//! Points made into squares that face the camera.

use glam::{DQuat, DVec3};
use smalti::geometry::{Billboards, Dot, Emitted, Indices};
use smalti::{Draw, Mesh, Rgba};
use smalti_tests::scene::Pose;
use smalti_tests::slices;

use crate::stage::{Probe, Shot, View, centre, fixed, pixels, seeds};

const SIDE: f64 = 0.75;

/// Checks one billboard at `pose` against the square of the world with these unit axes.
fn assert_square(name: &str, view: &View, pose: &Pose, upright: bool, [right, up]: [DVec3; 2]) {
    let (camera, point) = (view.camera(), DVec3::new(0.25, -0.125, 0.0625));
    let (placement, points) = (
        camera.place(slices::transform(pose)),
        [slices::vector(point)],
    );
    let mesh = Mesh::points(&points, Indices::Sequential, Dot::new(fixed(SIDE))).unwrap();
    let mut shader = Billboards::new(&placement, fixed(SIDE));
    if upright {
        shader = shader.upright(smalti::Vec3::Y);
    }
    let (squares, probe) = (Emitted::new(&mesh, shader).unwrap(), Probe::default());
    let seen = probe.watch(&Draw::new(&squares, placement, probe.clone()));
    let lit = Shot::of(&[&Draw::new(&squares, placement, Rgba::WHITE)]).lit();

    let matrix = pose.matrix();
    // A side is measured in the mesh's units.
    let side = |axis| axis * SIDE / matrix.inverse().transform_vector3(axis).length();
    let (middle, across, down) = (matrix.transform_point3(point), side(right), -side(up));
    let normal = right.cross(up);
    for fragment in &seen {
        let place = middle + across * (fragment.uv.x - 0.5) + down * (fragment.uv.y - 0.5);
        // Varyings may lie a quarter of a pixel off, and corners are snapped.
        let miss = view.project(place).distance(centre(fragment.pixel));
        assert!(miss < 0.35, "{name}: {fragment:?} is {miss} off");
        let turned = matrix.matrix3.inverse().transpose() * fragment.normal;
        assert!(turned.normalize().dot(normal) > 0.999, "{name}: {turned}");
        assert!(
            (fragment.normal.length() - 1.0).abs() < 0.01,
            "{name}: {fragment:?}"
        );
    }
    let corners = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]
        .map(|(u, v)| view.project(middle + across * u + down * v));
    let inset = |pixel| {
        let edge = |i: usize| (corners[(i + 1) % 4] - corners[i]).normalize();
        let from = |i: usize| edge(i).perp_dot(centre(pixel) - corners[i]);
        (0..4).map(from).fold(f64::MAX, f64::min)
    };
    for pixel in pixels().filter(|&it| inset(it).abs() > 1.0 / 16.0) {
        assert_eq!(
            lit.contains(&pixel),
            inset(pixel) > 0.0,
            "{name}: {pixel:?}"
        );
    }
    assert!(lit.len() > 10, "{name}");
}

fn face_the_camera(scale: DVec3) {
    for (seed, mut dice) in seeds(20) {
        let view = View(dice.orbit(4.0));
        let pose = Pose {
            scale,
            rotation: dice.rotation(),
            translation: dice.point(0.3),
        };
        let axes = [DVec3::X, DVec3::Y].map(|axis| view.0.orientation * axis);
        assert_square(&format!("seed {seed}"), &view, &pose, false, axes);
    }
}

#[test]
fn billboards_face_the_camera_however_their_mesh_is_turned() {
    face_the_camera(DVec3::ONE);
}

#[test]
fn billboards_grow_with_their_mesh() {
    face_the_camera(DVec3::splat(2.0));
}

#[test]
fn billboards_of_a_stretched_mesh_still_face_the_camera() {
    face_the_camera(DVec3::new(0.75, 2.0, 1.25));
}

#[test]
fn billboards_of_a_mirrored_mesh_are_neither_culled_nor_reversed() {
    face_the_camera(DVec3::new(-1.5, 1.5, 1.5));
}

#[test]
fn upright_billboards_turn_only_about_their_axis_however_the_camera_rolls() {
    for (seed, mut dice) in seeds(40) {
        let mut view = View(dice.orbit(4.0));
        let back = view.0.orientation * DVec3::Z;
        // From overhead an upright square is seen edge-on, so those cameras are brought down.
        let tilt = DQuat::from_rotation_arc(back, back.with_y(back.y / 2.0).normalize());
        (view.0.eye, view.0.orientation) = (tilt * view.0.eye, tilt * view.0.orientation);
        let pose = Pose {
            scale: DVec3::new(dice.pick(&[-2.0, 2.0]), 2.0, 2.0),
            rotation: DQuat::from_rotation_y(dice.number(0.0..6.0)),
            translation: DVec3::ZERO,
        };
        let axes = [DVec3::Y.cross(back).normalize(), DVec3::Y];
        assert_square(&format!("seed {seed}"), &view, &pose, true, axes);
    }
}
