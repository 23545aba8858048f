//! Primitive shaders, against plain meshes of what they should emit.

use glam::DVec3;
use smalti::geometry::{
    Deformed, Dot, Emitted, Indices, Lines, Primitive, PrimitiveShader, Stroke, Subdivide,
    Triangles,
};
use smalti::materials::{Lit, Sun, VertexColor};
use smalti::state::{Additive, Cull};
use smalti::{Draw, Error, I16F16, Mesh, Rgba, Vec3, Vertex};
use smalti_tests::scene::{self, shapes};
use smalti_tests::slices;

use crate::stage::{FLAT, Shot, View, at, buffers, counter, fixed, real, seeds};

/// A primitive shader made of a count of outputs and a function.
#[derive(Clone, Copy)]
pub struct Emit<const N: usize>(pub u32, pub fn(&Primitive<'_>, u32) -> Option<[Vertex; N]>);

impl<const N: usize> PrimitiveShader<N> for Emit<N> {
    fn outputs(&self) -> u32 {
        self.0
    }

    fn emit(&self, primitive: &Primitive<'_>, number: u32) -> Option<[Vertex; N]> {
        self.1(primitive, number)
    }

    fn reach(&self) -> Option<I16F16> {
        Some(fixed(16.0))
    }
}

fn moved(mut vertex: Vertex, by: Vec3) -> Vertex {
    vertex.position += by;
    vertex
}

/// Seeded places on sub-pixels, where a mesh's bounds cannot change how they are rounded.
fn places(count: usize) -> Vec<Vec3> {
    let mut rng = fastrand::Rng::with_seed(7);
    let mut sixteenths = |most: i32| f64::from(rng.i32(0..16 * most)) / 16.0;
    (0..count)
        .map(|_| at(sixteenths(128), sixteenths(96)))
        .collect()
}

fn hits_of_triangles(corners: &[Vec3]) -> Shot {
    let mesh = Mesh::triangles(corners, Triangles::List, Indices::Sequential).unwrap();
    Shot::of(&[&Draw::new(&mesh, &FLAT, counter())
        .cull(Cull::None)
        .blend(Additive)])
}

#[test]
fn dropped_primitives_are_not_drawn() {
    let corners = places(3 * 150);
    let mesh = Mesh::triangles(&corners, Triangles::List, Indices::Sequential).unwrap();
    // The last test drops a whole cluster.
    let sieve = Emit(1, |primitive, _| {
        let kept = primitive.index % 3 != 1 && !(64..128).contains(&primitive.index);
        primitive.vertices.first_chunk().copied().filter(|_| kept)
    });
    let rest = Emitted::new(&mesh, sieve).unwrap();
    let shot = Shot::of(&[&Draw::new(&rest, &FLAT, counter())
        .cull(Cull::None)
        .blend(Additive)]);
    let kept = (0..64).chain(128..150).filter(|index| index % 3 != 1);
    let kept: Vec<_> = kept
        .flat_map(|index| &corners[3 * index..][..3])
        .copied()
        .collect();
    hits_of_triangles(&kept).assert_same("dropped", &shot);
    assert!(shot.lit().len() > 5000);
}

/// The corners of one of a particle's sparks, from its middle.
fn spark(number: u32) -> [Vec3; 3] {
    let (x, y) = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1)][number as usize];
    [(x, y), (5 * x + y, 5 * y - x), (5 * x - y, 5 * y + x)].map(|(x, y)| Vec3::ints(x, y, 0))
}

pub const SPARKS: Emit<3> = Emit(5, |primitive, number| {
    let &[middle] = primitive.vertices else {
        panic!("a point has one vertex");
    };
    Some(spark(number).map(|corner| moved(middle, corner)))
});

#[test]
fn points_expand_to_particles() {
    let points = places(70);
    let mesh = Mesh::points(&points, Indices::Sequential, Dot::THIN).unwrap();
    let particles = Emitted::new(&mesh, SPARKS).unwrap();
    let shot = Shot::of(&[&Draw::new(&particles, &FLAT, counter()).blend(Additive)]);
    let corners = |&point| (0..5).flat_map(spark).map(move |corner| point + corner);
    let corners: Vec<_> = points.iter().flat_map(corners).collect();
    hits_of_triangles(&corners).assert_same("particles", &shot);
    assert!(shot.lit().len() > 1000);
}

const WHISKER: Vec3 = Vec3::ints(9, -4, 0);

pub const WHISKERS: Emit<2> = Emit(3, |primitive, number| {
    let corner = *primitive.vertices.get(number as usize)?;
    Some([corner, moved(corner, WHISKER)])
});

#[test]
fn triangles_emit_lines() {
    let corners = places(3 * 30);
    let mesh = Mesh::triangles(&corners, Triangles::List, Indices::Sequential).unwrap();
    let whiskers = Emitted::lines(&mesh, WHISKERS, Stroke::THIN).unwrap();
    let shot = Shot::of(&[&Draw::new(&whiskers, &FLAT, counter()).blend(Additive)]);
    let ends: Vec<_> = corners.iter().flat_map(|&it| [it, it + WHISKER]).collect();
    let lines = Mesh::lines(&ends, Lines::List, Indices::Sequential, Stroke::THIN).unwrap();
    Shot::of(&[&Draw::new(&lines, &FLAT, counter()).blend(Additive)]).assert_same("lines", &shot);
    assert!(shot.lit().len() > 600);
}

#[test]
fn lines_emit_points() {
    let ends = [at(1.0, 1.0), at(6.0, 2.0)];
    let mesh = Mesh::lines(&ends, Lines::List, Indices::Sequential, Stroke::THIN).unwrap();
    let beads = Emit(3, |primitive, number| {
        let mut end = *primitive.vertices.get(number as usize)?;
        end.point_size = fixed(2.0);
        Some([end])
    });
    let beads = Emitted::points(&mesh, beads, Dot::new(fixed(2.0))).unwrap();
    #[rustfmt::skip]
    Shot::of(&[&Draw::new(&beads, &FLAT, Rgba::WHITE)]).assert_shows(&[
        "##......",
        "##...##.",
        ".....##.",
    ]);
}

#[test]
fn too_many_outputs_are_an_error() {
    let points = places(2);
    let mesh = Mesh::points(&points, Indices::Sequential, Dot::THIN).unwrap();
    let error = |outputs| Emitted::new(&mesh, Emit(outputs, SPARKS.1)).err();
    assert_eq!(error(1 << 29), None);
    assert_eq!(error((1 << 29) + 1), Some(Error::TooManyPrimitives));
}

/// Raises hills on a floor, and gives them their normals.
pub fn hills(mut vertex: Vertex) -> Vertex {
    let DVec3 { x, z, .. } = real(vertex.position) * 3.0;
    vertex.position.y = fixed(0.2 * x.sin() * z.cos());
    let normal = DVec3::new(-0.6 * x.cos() * z.cos(), 1.0, 0.6 * x.sin() * z.sin());
    vertex.normal = slices::vector(normal.normalize());
    vertex
}

#[test]
fn a_subdivided_and_displaced_surface_hits_each_pixel_once() {
    let data = buffers(shapes::floor(2, 4.0, 1.0));
    let mesh = data.mesh();
    for (seed, mut dice) in seeds(16) {
        // From this high no hill hides another, and the floor fills the screen.
        let camera = scene::Camera::looking(DVec3::Y * 2.8 + dice.point(0.2), DVec3::ZERO);
        let camera = View(camera.rolled(dice.number(0.0..6.0))).camera();
        let fine = Emitted::new(&mesh, Subdivide::new(seed as u8 % 16)).unwrap();
        let hilly = Deformed::new(&fine, hills as fn(_) -> _).reach(fixed(0.25));
        let shot = Shot::of(&[&Draw::new(&hilly, &camera, counter()).blend(Additive)]);
        assert!(shot.colors.iter().all(|it| it.r == 1), "seed {seed}");
    }
}

#[test]
fn a_subdivided_surface_is_the_finer_mesh() {
    let (coarse, fine) = (shapes::floor(2, 2.0, 1.0), shapes::floor(32, 2.0, 1.0));
    let (coarse, fine) = (buffers(coarse), buffers(fine));
    let (coarse, fine) = (coarse.mesh(), fine.mesh());
    let camera = View(scene::Camera::looking(
        DVec3::new(1.5, 1.8, 2.6),
        DVec3::ZERO,
    ))
    .camera();
    let shader = Lit::new(Rgba::rgb(120, 220, 90), Sun::new(Vec3::ints(2, 1, 0)));
    let cut = Emitted::new(&coarse, Subdivide::new(16)).unwrap();
    let cut = Deformed::new(&cut, hills as fn(_) -> _).reach(fixed(0.25));
    let fine = Deformed::new(&fine, hills as fn(_) -> _).reach(fixed(0.25));
    let expected = Shot::of(&[&Draw::new(&fine, &camera, shader)]);
    let shot = Shot::of(&[&Draw::new(&cut, &camera, shader)]);
    assert_eq!(shot.lit(), expected.lit());
    assert!(shot.lit().len() > 4000);
    // The triangles are the same, but may start at another corner and so round otherwise.
    let mut pairs = shot.colors.iter().zip(&expected.colors);
    assert!(pairs.all(|(ours, exact)| ours.g.abs_diff(exact.g) <= 1));
}

#[test]
fn subdividing_keeps_a_triangles_colours() {
    let corners = [at(-10.0, -10.0), at(-10.0, 230.0), at(260.0, -10.0)];
    let colors = [
        Rgba::rgb(255, 0, 0),
        Rgba::rgb(0, 255, 0),
        Rgba::rgb(0, 0, 255),
    ];
    let mesh = Mesh::new(&corners, &[[0, 1, 2]])
        .unwrap()
        .with_colors(&colors)
        .unwrap();
    let cut = Emitted::new(&mesh, Subdivide::new(7)).unwrap();
    let whole = Shot::of(&[&Draw::new(&mesh, &FLAT, VertexColor)]);
    let shot = Shot::of(&[&Draw::new(&cut, &FLAT, VertexColor)]);
    // New vertices have whole colours, and each picture is rounded once more.
    for (a, b) in whole.colors.iter().zip(&shot.colors) {
        assert!(
            a.r.abs_diff(b.r)
                .max(a.g.abs_diff(b.g))
                .max(a.b.abs_diff(b.b))
                <= 2
        );
    }
    assert_eq!(shot.lit().len(), shot.colors.len());
}
