//! The edges of meshes, with and without those that are hidden.

use glam::{DVec2, DVec3};
use smalti::geometry::{HiddenLines, Indices, Lines, SmoothStroke, Stroke, Wireframe};
use smalti::materials::VertexColor;
use smalti::state::{Additive, Cull};
use smalti::{Draw, Mesh, Rgba};
use smalti_tests::scene::{self, shapes};
use smalti_tests::slices;

use crate::stage::{Shot, View, buffers, centre, counter, fixed, seeds};

/// The edges of the triangles that `keep` likes, as a list of lines.
fn edges(shape: &scene::Mesh, keep: impl Fn(&scene::Vertex) -> bool) -> Vec<u32> {
    let triangles = shape.triangles.iter();
    triangles
        .filter(|it| keep(&shape.vertices[it[0] as usize]))
        .flat_map(|&[a, b, c]| [a, b, b, c, c, a])
        .collect()
}

#[test]
fn a_wireframe_is_the_list_of_its_edges() {
    let shape = shapes::torus(5);
    let (indices, data) = (edges(&shape, |_| true), buffers(shape.clone()));
    let colors: Vec<_> = shape
        .vertices
        .iter()
        .map(|it| slices::color(it.color))
        .collect();
    for (seed, mut dice) in seeds(20) {
        // The nearer cameras stand inside the ring, so edges are clipped.
        let distance = dice.number(0.5..4.0);
        let camera = View(dice.orbit(distance)).camera();
        let (mesh, style) = (data.mesh(), Stroke::new(fixed(dice.number(1.0..3.0))));
        let lines = Mesh::lines(&data.positions, Lines::List, Indices::U32(&indices), style);
        let lines = lines.unwrap().with_colors(&colors).unwrap();
        let expected = Shot::of(&[&Draw::new(&lines, &camera, VertexColor)]);
        let wireframe = Wireframe::new(&mesh, style);
        let shot = Shot::of(&[&Draw::new(&wireframe, &camera, VertexColor).cull(Cull::None)]);
        expected.assert_same(&format!("wireframe {seed}"), &shot);
        assert!(shot.lit().len() > 100);
    }
}

#[test]
fn a_wireframe_leaves_out_the_edges_of_back_faces() {
    let shape = shapes::cube(2);
    // From the second eye, the near plane cuts the cube.
    for eye in [DVec3::new(2.0, 2.5, 3.0), DVec3::new(0.3, 1.05, 0.4)] {
        let camera = View(scene::Camera::looking(eye, DVec3::NEG_X)).camera();
        let indices = edges(&shape, |it| it.normal.dot(eye - it.position) > 0.0);
        let data = buffers(shape.clone());
        let (mesh, indices) = (data.mesh(), Indices::U32(&indices));
        let lines = Mesh::lines(&data.positions, Lines::List, indices, Stroke::THIN).unwrap();
        let wireframe = Wireframe::new(&mesh, Stroke::THIN);
        let shot = Shot::of(&[&Draw::new(&wireframe, &camera, counter()).blend(Additive)]);
        Shot::of(&[&Draw::new(&lines, &camera, counter()).blend(Additive)])
            .assert_same("culled wireframe", &shot);
        assert!(shot.lit().len() > 100);
    }
}

/// Whether a triangle lies between the eye and a point, by more than `gap`.
fn hides(shape: &scene::Mesh, eye: DVec3, point: DVec3, gap: f64) -> bool {
    let (ray, length) = (point - eye).normalize_and_length();
    shape.triangles.iter().any(|triangle| {
        let [a, b, c] = triangle.map(|it| shape.vertices[it as usize].position - eye);
        let sides = [a.cross(b), b.cross(c), c.cross(a)].map(|it| it.dot(ray));
        let normal = (b - a).cross(c - a);
        (sides.iter().all(|&it| it >= 0.0) || sides.iter().all(|&it| it <= 0.0))
            && (0.0..length - gap).contains(&(normal.dot(a) / normal.dot(ray)))
    })
}

/// Points along every edge.
fn along_edges(shape: &scene::Mesh) -> Vec<DVec3> {
    let ends = edges(shape, |_| true);
    let position = |index: u32| shape.vertices[index as usize].position;
    ends.chunks(2)
        .flat_map(|ends| {
            (0..48).map(|i| position(ends[0]).lerp(position(ends[1]), f64::from(i) / 48.0))
        })
        .collect()
}

#[test]
fn hidden_lines_are_those_that_a_ray_from_the_eye_cannot_reach() {
    let shape = shapes::torus(5);
    let (points, data) = (along_edges(&shape), buffers(shape.clone()));
    let (mesh, white) = (data.mesh(), Rgba::WHITE);
    for (seed, mut dice) in seeds(6) {
        let view = View(scene::Camera {
            near: 1.0,
            ..scene::Camera::looking(dice.direction() * 3.2, DVec3::ZERO)
        });
        let (camera, eye) = (view.camera(), view.0.eye);
        let clear = points.iter().filter(|&&it| !hides(&shape, eye, it, 1e-6));
        let clear: Vec<DVec2> = clear.map(|&it| view.project(it)).collect();
        let smooth = HiddenLines::new(&mesh, &camera, white, SmoothStroke::THIN);
        let thin = HiddenLines::new(&mesh, &camera, white, Stroke::THIN);
        for lit in [Shot::of(&[&thin]).lit(), Shot::of(&[&smooth]).lit()] {
            let near = |place: DVec2| {
                let (x, y) = (place.x as i32, place.y as i32);
                (0..9).any(|i| lit.contains(&(x + i % 3 - 1, y + i / 3 - 1)))
            };
            let on_screen =
                |it: &&DVec2| (1.0..127.0).contains(&it.x) && (1.0..95.0).contains(&it.y);
            let missing = clear.iter().filter(on_screen).find(|&&it| !near(it));
            assert_eq!(missing, None, "seed {seed}");
            // Faces are pushed back by their change over 1.5 pixels, so a hidden edge shows that
            // far past the outline, and a line is up to a pixel wider still.
            let stray = lit
                .iter()
                .find(|&&it| clear.iter().all(|clear| clear.distance(centre(it)) > 2.5));
            assert_eq!(stray, None, "seed {seed}");
            assert!(lit.len() > 400);
        }
    }
}
