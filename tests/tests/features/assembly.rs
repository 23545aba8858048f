//! Strips, fans and instances, against the lists and draws that they stand for.

use smalti::geometry::{Indices, Lines, Stroke, Triangles};
use smalti::materials::VertexColor;
use smalti::{Affine, Draw, Error, Fragment, Mesh, Placement, Rgba, Shader, Vec3, Vertex};
use smalti_tests::scene::{Pose, shapes};
use smalti_tests::slices;

use crate::stage::{Shot, View, buffers, seeds};

#[test]
fn strips_and_fans_are_their_lists() {
    for (seed, mut dice) in seeds(12) {
        let camera = View(dice.orbit(3.0)).camera();
        let points: Vec<_> = (0..150).map(|_| slices::vector(dice.point(1.2))).collect();
        let colors: Vec<_> = (0..150).map(|_| slices::color(dice.color())).collect();
        let shuffled: Vec<u16> = (0..150).map(|_| dice.rng.u16(..150)).collect();
        let (order, indices) = match seed % 2 {
            0 => ((0..150).collect(), Indices::Sequential),
            _ => (shuffled.clone(), Indices::U16(&shuffled)),
        };
        let strip = order
            .windows(3)
            .enumerate()
            .map(|(number, it)| match number % 2 {
                0 => [it[0], it[1], it[2]],
                _ => [it[1], it[0], it[2]],
            });
        let fan = order[1..].windows(2).map(|it| [order[0], it[0], it[1]]);
        let lists: [Vec<_>; 2] = [strip.collect(), fan.collect()];
        for (topology, list) in [Triangles::Strip, Triangles::Fan].into_iter().zip(lists) {
            let mesh = Mesh::triangles(&points, topology, indices).unwrap();
            let mesh = mesh.with_colors(&colors).unwrap();
            let list = Mesh::new(&points, &list)
                .unwrap()
                .with_colors(&colors)
                .unwrap();
            let shot = Shot::of(&[&Draw::new(&mesh, &camera, VertexColor)]);
            Shot::of(&[&Draw::new(&list, &camera, VertexColor)])
                .assert_same(&format!("{topology:?} {seed}"), &shot);
            assert!(shot.lit().len() > 1000);
        }
    }
}

#[test]
fn incomplete_primitives_and_stray_indices_are_errors() {
    let points = [Vec3::ZERO; 4];
    let triangles = |topology, list| Mesh::triangles(&points, topology, Indices::U16(list)).err();
    let lines =
        |topology, list| Mesh::lines(&points, topology, Indices::U32(list), Stroke::THIN).err();
    let incomplete = |vertices| Some(Error::Incomplete { vertices });
    assert_eq!(triangles(Triangles::List, &[0, 1, 2, 3]), incomplete(4));
    assert_eq!(triangles(Triangles::Strip, &[0, 1]), incomplete(2));
    assert_eq!(triangles(Triangles::Fan, &[]), None);
    assert_eq!(
        triangles(Triangles::Fan, &[0, 1, 4]),
        Some(Error::Index { place: 2 })
    );
    assert_eq!(lines(Lines::List, &[0, 1, 2]), incomplete(3));
    assert_eq!(lines(Lines::Loop, &[0]), incomplete(1));
    assert_eq!(
        lines(Lines::Strip, &[9, 1]),
        Some(Error::Index { place: 0 })
    );
}

fn tint(instance: u32) -> Rgba {
    Rgba::rgb(255, instance as u8 * 4, 0)
}

/// Gives each instance its own colour.
#[derive(Clone)]
pub struct ByInstance(pub u32);

impl Shader for ByInstance {
    type Varyings = ();
    type Color = Rgba;

    fn prepare(&mut self, placement: &Placement<'_>) {
        self.0 = placement.instance();
    }

    fn varyings(&self, _: &Vertex) {}

    fn fragment(&self, _: &Fragment<()>) -> Option<Rgba> {
        Some(tint(self.0))
    }
}

#[test]
fn instances_are_separate_draws_that_know_their_number() {
    let data = buffers(shapes::torus(5));
    let mesh = data.mesh();
    for (seed, mut dice) in seeds(8) {
        let camera = View(dice.orbit(5.0)).camera();
        // Some are mirrored, and some out of view.
        let mut pose = |size: f64, reach| {
            slices::transform(&Pose {
                scale: glam::DVec3::new(dice.pick(&[-size, size]), size, size),
                rotation: dice.rotation(),
                translation: dice.point(reach),
            })
        };
        let whole = pose(1.25, 0.5);
        let poses: Vec<Affine> = (0..60).map(|_| pose(0.3, 3.0)).collect();
        let separate = (0..60).map(|number| {
            let placement = camera.place(poses[number as usize].then(&whole));
            Draw::new(&mesh, placement, tint(number))
        });
        let separate: Vec<_> = separate.collect();
        let draw = Draw::new(&mesh, camera.place(whole), ByInstance(0));
        let shot = Shot::of(&[&draw.instances(60, |number| poses[number as usize])]);
        Shot::of(&[&separate.as_slice()]).assert_same(&format!("instances {seed}"), &shot);
        assert!(shot.lit().len() > 500);
    }
}
