//! What a fragment knows, and what its shader may do to depth and stencil.

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use glam::DVec3;
use smalti::geometry::{Indices, Lines, Stroke};
use smalti::materials::{Lit, Sun, VertexColor};
use smalti::state::{Compare, Cull, Depth, Stencil, StencilOp, Winding};
use smalti::target::{DepthOnly, WithStencil};
use smalti::{
    Affine, Constant, Draw, Fragment, I16F16, Mesh, Renderer, Rgba, Shader, Vec3, Vertex,
};
use smalti_tests::scene::{self, shapes};
use smalti_tests::slices;

use crate::stage::{FLAT, Probe, Shot, View, at, buffers, fixed, pixels, seeds, whole_screen};

const RED: Rgba = Rgba::rgb(255, 0, 0);
const BLUE: Rgba = Rgba::rgb(0, 0, 255);

/// Red, at a depth that rises from 0 to 1 across the screen. Odd rows are discarded.
#[derive(Clone, Copy)]
pub struct Ramp;

impl Shader for Ramp {
    type Varyings = ();
    type Color = Rgba;

    const WRITES_DEPTH: bool = true;

    fn varyings(&self, _: &Vertex) {}

    fn fragment(&self, fragment: &Fragment<()>) -> Option<Rgba> {
        (fragment.position.y % 2 == 0).then_some(RED)
    }

    fn depth(&self, fragment: &Fragment<()>) -> I16F16 {
        I16F16::from_num(2 * fragment.position.x + 1) / 256
    }
}

/// Blue, at a depth of a quarter: in front of where the ramp's own vertices are.
fn wall<'a>(mesh: &'a Mesh<'a>) -> Draw<'a, Mesh<'a>, Rgba> {
    let placement = FLAT.place(Affine::IDENTITY.translate(Vec3::ints(0, 0, 25)));
    Draw::new(mesh, placement, BLUE)
}

#[test]
fn the_depth_that_a_shader_writes_is_tested_and_stored() {
    let data = whole_screen();
    let mesh = data.mesh();
    let (wall, ramp) = (wall(&mesh), Draw::new(&mesh, &FLAT, Ramp));
    let shot = Shot::over::<Rgb565>(Rgba::BLACK, &[&wall, &ramp]);
    shot.assert_same(
        "either order",
        &Shot::over::<Rgb565>(Rgba::BLACK, &[&ramp, &wall]),
    );
    for ((x, y), depth) in pixels().zip(&shot.depths) {
        let (color, exact) = match x < 32 && y % 2 == 0 {
            true => (RED, f64::from(2 * x + 1) / 256.0),
            false => (BLUE, 0.25),
        };
        assert_eq!(shot.color((x, y)), color);
        // One step for storing it, and one for reading it back.
        assert!((depth.to_num::<f64>() - exact).abs() <= 2.0 / 65536.0);
    }
}

#[test]
fn a_depth_that_was_read_is_stored_as_it_was() {
    let mut memory = [0; 8192];
    let mut renderer =
        Renderer::<DepthOnly>::for_target(Size::new(1, 1), None, &mut memory).unwrap();
    let mut stored = |depth| {
        let mut frame = renderer.frame(RED, &()).clear_depth(depth);
        frame.next_tile().unwrap().depths().next().unwrap()
    };
    for depth in (0..=1 << 16).map(I16F16::from_bits) {
        let read = stored(depth);
        assert!(read.dist(depth) <= I16F16::DELTA, "{depth} became {read}");
        assert_eq!(stored(read), read);
    }
}

#[test]
fn a_discarded_fragment_leaves_the_stencil_alone() {
    let data = whole_screen();
    let mesh = data.mesh();
    for (compare, [passed, hidden]) in [(Compare::Always, [7, 1]), (Compare::Never, [255; 2])] {
        let ops = (StencilOp::Invert, StencilOp::Increment, StencilOp::Replace);
        let stencil = Stencil::new(compare, 7).ops(ops.0, ops.1, ops.2);
        let ramp = Draw::new(&mesh, &FLAT, Ramp).stencil(stencil);
        let shot = Shot::over::<WithStencil<Rgba>>(Rgba::BLACK, &[&wall(&mesh), &ramp]);
        let expected = pixels().map(|(x, y)| match (y % 2, x) {
            (1, _) => 0,
            (_, ..32) => passed,
            _ => hidden,
        });
        assert!(shot.stencils.into_iter().eq(expected), "{compare:?}");
    }
}

#[test]
fn after_a_depth_pass_an_equal_test_draws_every_pixel() {
    // Triangles from larger than the screen, and clipped, down to less than a pixel.
    for shape in [
        shapes::floor(1, 30.0, 1.0),
        shapes::cube(1),
        shapes::torus(8),
        shapes::sphere(48),
    ] {
        let data = buffers(shape);
        let mesh = data.mesh();
        for (seed, mut dice) in seeds(8) {
            let distance = dice.magnitude(1.9..12.0);
            let camera = View(dice.orbit(distance)).camera();
            // This one is drawn by a kernel, and with other varyings.
            let first = Lit::new(Rgba::BLACK, Sun::new(Vec3::Y));
            let first = Draw::new(&mesh, &camera, first).cull(Cull::None);
            let alone = Draw::new(&mesh, &camera, VertexColor).cull(Cull::None);
            let equal = alone.depth(Depth::new(Compare::Equal).write(false));
            let expected = Shot::over::<Rgb565>(Rgba::BLACK, &[&alone]);
            let shot = Shot::over::<Rgb565>(Rgba::BLACK, &[&first, &equal]);
            assert_eq!(shot.lit(), expected.lit(), "seed {seed}");
            assert!(
                shot.depths == expected.depths && shot.lit().len() > 50,
                "seed {seed}"
            );
        }
    }
}

/// Shows the last vertex's number in red and green, beside an interpolated blue.
#[derive(Clone, Copy)]
struct Numbered;

impl Shader for Numbered {
    type Varyings = (Constant<I16F16>, I16F16);
    type Color = Rgba;

    fn varyings(&self, vertex: &Vertex) -> Self::Varyings {
        let number = I16F16::from_num(vertex.index);
        (Constant(number), number % 3)
    }

    fn fragment(&self, fragment: &Fragment<Self::Varyings>) -> Option<Rgba> {
        let (Constant(number), smooth) = fragment.varyings;
        assert_eq!(number.frac(), 0, "a constant drifted to {number}");
        Some(Rgba::rgb(
            number.to_num(),
            255,
            (smooth * 100).saturating_to_num(),
        ))
    }
}

#[test]
fn a_constant_varying_is_exactly_that_of_the_last_vertex() {
    let mut shades = std::collections::BTreeSet::new();
    for (seed, mut dice) in seeds(150) {
        let (camera, size) = (View(dice.orbit(3.0)).camera(), dice.magnitude(0.03..30.0));
        let corners = [(); 3].map(|()| slices::vector(dice.point(size)));
        let last = dice.rng.u16(..3);
        let order = [[(last + 1) % 3, (last + 2) % 3, last]];
        let triangle = Mesh::new(&corners, &order).unwrap();
        let line = Mesh::lines(
            &corners,
            Lines::List,
            Indices::U16(&order[0][1..]),
            Stroke::THIN,
        );
        let shot = Shot::of(&[
            &Draw::new(&triangle, &camera, Numbered).cull(Cull::None),
            &Draw::new(&line.unwrap(), &camera, Numbered),
        ]);
        for pixel in shot.lit() {
            assert_eq!(u16::from(shot.color(pixel).r), last, "seed {seed}");
            shades.insert(shot.color(pixel).b);
        }
    }
    assert!(shades.len() > 150, "the other varying is interpolated");
}

#[test]
fn front_facing_follows_the_winding_and_back_faces_have_reversed_normals() {
    // Tiny, large and clipped triangles, each both ways round.
    for size in [3.0, 40.0, 3000.0] {
        let corners = [
            at(64.0, 8.0),
            at(64.0, 8.0 + size),
            at(64.0 + size, 8.0),
            at(64.0 - size, 8.0),
        ];
        let mesh = Mesh::new(&corners, &[[0, 1, 2], [0, 1, 3]]).unwrap();
        for (winding, right) in [
            (Winding::CounterClockwise, true),
            (Winding::Clockwise, false),
        ] {
            let probe = Probe::default();
            let draw = Draw::new(&mesh, &FLAT, probe.clone()).cull(Cull::None);
            let seen = probe.watch(&draw.front_face(winding));
            for fragment in &seen {
                assert_eq!(fragment.front_facing, (fragment.pixel.0 >= 64) == right);
                assert_eq!(fragment.normal.z > 0.0, fragment.front_facing);
            }
            let fronts = seen.iter().filter(|it| it.front_facing).count();
            assert!(0 < fronts && fronts < seen.len());
        }
    }
}

#[test]
fn the_outside_of_a_mirrored_mesh_is_its_front() {
    let data = buffers(shapes::sphere(8));
    let mesh = data.mesh();
    for (distance, outside) in [(3.0, true), (0.5, false)] {
        let camera = View(scene::Camera::looking(DVec3::Z * distance, DVec3::ZERO)).camera();
        let mirror = Affine::IDENTITY.stretch(Vec3::new(fixed(-1.0), fixed(1.0), fixed(1.0)));
        let probe = Probe::default();
        let seen =
            probe.watch(&Draw::new(&mesh, camera.place(mirror), probe.clone()).cull(Cull::None));
        let nearest: std::collections::BTreeMap<_, _> =
            seen.iter().map(|it| (it.pixel, it)).collect();
        let fronts = nearest.values().filter(|it| it.front_facing).count();
        assert_eq!(fronts, if outside { nearest.len() } else { 0 });
        assert!(nearest.len() > 2000);
    }
}
