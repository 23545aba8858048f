//! Every kind of primitive is depth-tested, clipped and culled as it should be.

use std::collections::BTreeSet;

use glam::DVec3;
use smalti::geometry::{
    Billboards, Dot, Emitted, Indices, Lines, SmoothStroke, Sprite, Stroke, Wireframe,
};
use smalti::state::Cull;
use smalti::{Camera, Draw, Mesh, Renderable, Rgba, Vec3};
use smalti_tests::{scene, slices};

use crate::stage::{FLAT, Probe, Seen, View, at, centre, fixed, panel};

/// Each kind of primitive on three vertices, and the fragments that it shades after `first`.
fn shaded(
    first: &dyn Renderable<Rgba>,
    camera: &Camera,
    corners: [Vec3; 3],
    cull: Cull,
) -> [(&'static str, Vec<Seen>); 8] {
    let (probe, all, size) = (Probe::default(), Indices::Sequential, fixed(5.0));
    let triangle = Mesh::new(&corners, &[[0, 1, 2]]).unwrap();
    let dots = Mesh::points(&corners, all, Dot::new(size)).unwrap();
    let billboards = Emitted::new(&dots, Billboards::new(&camera.into(), size)).unwrap();
    macro_rules! watch {
        ($($name:literal: $mesh:expr,)+) => {
            [$(($name, probe.watch_all(&[first, &Draw::new(&$mesh, camera, probe.clone()).cull(cull)])),)+]
        };
    }
    watch! {
        "triangle": triangle,
        "wireframe": Wireframe::new(&triangle, Stroke::THIN),
        "billboards": billboards,
        "thin lines": Mesh::lines(&corners, Lines::Loop, all, Stroke::THIN).unwrap(),
        "wide lines": Mesh::lines(&corners, Lines::Loop, all, Stroke::new(size)).unwrap(),
        "smooth lines": Mesh::lines(&corners, Lines::Loop, all, SmoothStroke::new(size)).unwrap(),
        "dots": dots,
        "sprites": Mesh::points(&corners, all, Sprite::new(size)).unwrap(),
    }
}

const NOTHING: [&dyn Renderable<Rgba>; 0] = [];

fn corners() -> [Vec3; 3] {
    [at(20.0, 20.0), at(64.0, 80.0), at(110.0, 30.0)]
}

fn places(seen: &[Seen]) -> BTreeSet<(i32, i32)> {
    seen.iter().map(|it| it.pixel).collect()
}

#[test]
fn a_hidden_fragment_of_any_primitive_is_never_shaded() {
    let data = panel([0.0, 0.0], [64.0, 96.0]);
    let mesh = data.mesh();
    let wall = Draw::new(&mesh, &FLAT, Rgba::WHITE);
    let whole = shaded(&NOTHING, &FLAT, corners(), Cull::Back);
    for (shift, hidden) in [(-Vec3::Z, true), (Vec3::Z, false)] {
        let moved = shaded(&wall, &FLAT, corners().map(|it| it + shift), Cull::Back);
        for ((name, whole), (_, moved)) in whole.iter().zip(&moved) {
            let mut expected = places(whole);
            let beside = expected.split_off(&(64, 0));
            assert!(!expected.is_empty() && !beside.is_empty(), "{name}");
            let expected = if hidden { beside } else { &expected | &beside };
            assert_eq!(places(moved), expected, "{name}");
        }
    }
}

#[test]
fn culling_both_faces_leaves_only_lines_and_points() {
    let whole = shaded(&NOTHING, &FLAT, corners(), Cull::None);
    let culled = shaded(&NOTHING, &FLAT, corners(), Cull::All);
    for (number, ((name, whole), (_, culled))) in whole.iter().zip(&culled).enumerate() {
        assert!(!whole.is_empty(), "{name}");
        let made_of_faces = number < 3;
        let expected = if made_of_faces { 0 } else { whole.len() };
        assert_eq!(culled.len(), expected, "{name}");
    }
}

#[test]
fn every_primitive_stops_at_the_near_and_far_planes() {
    let view = View(scene::Camera {
        near: 4.0,
        far: 12.0,
        ..scene::Camera::looking(DVec3::ZERO, DVec3::NEG_Z)
    });
    // Behind the eye, between the planes, and beyond the far one.
    let corners = [(0.0, -7.6, 3.0), (-3.0, 1.2, -8.0), (6.0, 10.8, -20.0)];
    let corners = corners.map(|it| slices::vector(it.into()));
    for (name, seen) in shaded(&NOTHING, &view.camera(), corners, Cull::None) {
        let distances = seen.iter().map(|it| view.distance(it.position));
        let nearest = distances.clone().fold(f64::MAX, f64::min);
        let farthest = distances.fold(f64::MIN, f64::max);
        let [from, to] = match name {
            "billboards" | "dots" | "sprites" => [8.0; 2],
            _ => [4.0, 12.0],
        };
        // A row of pixels is a thirtieth of a unit at the near plane, and a third at the far one.
        assert!(
            (-0.01..0.04).contains(&(nearest - from)) && (-0.01..0.34).contains(&(to - farthest)),
            "{name}: {nearest} to {farthest}"
        );
        for fragment in seen {
            let miss = view.project(fragment.position) - centre(fragment.pixel);
            // A point has its vertex's varyings in all of its five pixels a side.
            assert!(miss.length() < 3.6, "{name}: {fragment:?} is {miss} off");
        }
    }
}
