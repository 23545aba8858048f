//! What a program supplies itself: shaders, vertex shaders, long indices and renderables.

use std::cell::RefCell;
use std::rc::Rc;

use embedded_graphics::prelude::*;
use glam::{DVec2, DVec3};
use smalti::fixed::types::I8F24;
use smalti::geometry::{Deformed, Indices, Triangles, VertexShader};
use smalti::materials::{Lit, Sun, VertexColor};
use smalti::state::Cull;
use smalti::{Draw, Fragment, I16F16, Mesh, Pass, Renderable, Rgba, Shader, Vec3, Vertex};
use smalti_tests::judge::{PERSPECTIVE, Route, SUBPIXEL, Verdict};
use smalti_tests::picture::{Picture, assert_identical, lit_pixels};
use smalti_tests::random::{Dice, cases};
use smalti_tests::reference::{Rules, centre, triangle};
use smalti_tests::scene::{self, Camera, Material, Scene, WHITE, shapes};
use smalti_tests::slices::{self, Buffers};

fn from_the_front(draws: Vec<scene::Draw>) -> Scene {
    Scene::new(
        Camera::looking(DVec3::new(0.5, 1.0, 3.0), DVec3::ZERO),
        draws,
    )
    .rounded()
}

fn assert_shows(name: &str, scene: &Scene, draw: &dyn Renderable) {
    let mut verdict = Verdict::default();
    let setup = slices::setup(scene);
    let picture = setup.draw(&[draw]);
    verdict.judge(name, scene, Route::Slices, &picture);
    verdict.assert_right();
    assert_identical(
        name,
        &picture,
        &setup.tiled(Size::new(48, 40), 0).draw(&[draw]),
    );
}

/// Interpolates how much of each corner a point is, and keeps every fragment.
#[derive(Clone)]
struct Recorder<'a, const SLOPES: bool>(&'a RefCell<Vec<Fragment<[I8F24; 3]>>>);

impl<const SLOPES: bool> Shader for Recorder<'_, SLOPES> {
    type Varyings = [I8F24; 3];
    type Color = Rgba;

    const DERIVATIVES: bool = SLOPES;

    fn varyings(&self, vertex: &Vertex) -> [I8F24; 3] {
        [0, 1, 2].map(|corner| I8F24::from_num(vertex.index == corner))
    }

    fn fragment(&self, fragment: &Fragment<[I8F24; 3]>) -> Option<Rgba> {
        self.0.borrow_mut().push(*fragment);
        Some(Rgba::WHITE)
    }
}

/// Calls `check` for each fragment of many triangles of all sizes, with the true triangle.
fn each_fragment<const SLOPES: bool>(
    check: impl Fn(&triangle::Triangle, DVec2, [DVec3; 3]) -> Result<(), String>,
) {
    let (mut count, mut faults) = (0, Vec::new());
    for seed in 0..cases(600) {
        let mut dice = Dice::new(seed.into());
        let (middle, size) = (dice.point(1.0), dice.magnitude(0.03..30.0));
        let mut draw = scene::Draw::new(
            shapes::soup([[(); 3].map(|()| middle + dice.point(size))]),
            Material::default(),
        );
        draw.state.cull = scene::Cull::None;
        let camera = dice.orbit(3.0);
        let scene = dice.scene(camera, vec![draw]).rounded();

        let (buffers, camera) = (Buffers::new(&scene.draws[0]), slices::camera(&scene.camera));
        let (mesh, fragments) = (buffers.mesh(), RefCell::default());
        let draw = Draw::new(&mesh, &camera, Recorder::<SLOPES>(&fragments)).cull(Cull::None);
        let picture = slices::setup(&scene)
            .tiled(Size::new(37, 23), 0)
            .draw(&[&draw]);
        let fragments = fragments.into_inner();
        assert_eq!(fragments.len(), lit_pixels(&picture), "seed {seed}");

        let rules = Rules {
            snap: Some(SUBPIXEL),
            ..Rules::default()
        };
        let truth = triangle::assemble(&scene, &scene.draws[0], rules).next();
        let outcome = fragments.iter().try_for_each(|fragment| {
            let (x, y) = (fragment.position.x as u32, fragment.position.y as u32);
            assert_eq!(
                picture[(x, y)].0,
                [255; 3],
                "a fragment is not where it says"
            );
            let values = [fragment.varyings, fragment.dx, fragment.dy]
                .map(|it| it.map(I8F24::to_num).into());
            // Snapping a clipped corner may give an area to a triangle that is seen edge-on.
            let Some(truth) = truth.as_ref().filter(|it| !it.is_edge_on(centre(x, y))) else {
                return Ok(());
            };
            count += 1;
            check(truth, centre(x, y), values)
                .map_err(|fault| format!("seed {seed}, size {size:.2}, ({x}, {y}): {fault}"))
        });
        faults.extend(outcome.err());
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(count > 100_000);
}

/// The least and the greatest of `value` at the corners of a square around `point`.
fn range(point: DVec2, reach: f64, value: impl Fn(DVec2) -> DVec3) -> (DVec3, DVec3) {
    let corners = [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)];
    let values = corners.map(|corner| value(point + DVec2::from(corner) * reach));
    (
        values.into_iter().fold(DVec3::MAX, DVec3::min),
        values.into_iter().fold(DVec3::MIN, DVec3::max),
    )
}

#[test]
fn varyings_are_within_a_quarter_pixel_of_true_perspective() {
    each_fragment::<false>(|truth, point, [weights, dx, dy]| {
        let (least, most) = range(point, PERSPECTIVE + SUBPIXEL, |at| truth.weights(at));
        // Weights have fifteen bits.
        let right = (least - weights).max(weights - most).max_element() < 1.0 / 16384.0;
        (right && dx == DVec3::ZERO && dy == DVec3::ZERO)
            .then_some(())
            .ok_or_else(|| format!("{weights:.5} is not within {least:.5} and {most:.5}"))
    });
}

#[test]
fn derivatives_are_near_enough_to_choose_a_mipmap() {
    each_fragment::<true>(|truth, point, [_, dx, dy]| {
        let [across, down] = truth.slopes(point);
        let steepest = across.abs().max(down.abs()).max_element();
        // In a triangle under a pixel thick, snapping the corners decides the slope.
        let right = steepest > 1.0
            || [dx, dy].into_iter().enumerate().all(|(axis, slope)| {
                // A GPU's are differences between neighbouring pixels. A fifth is a quarter of a level.
                let (least, most) = range(point, 1.0, |at| truth.slopes(at)[axis]);
                (least - slope).max(slope - most).max_element() < steepest / 5.0
            });
        right
            .then_some(())
            .ok_or_else(|| format!("{dx:.4} and {dy:.4}, not {across:.4} and {down:.4}"))
    });
}

/// Discards the black squares of a chessboard on the screen.
#[derive(Clone)]
struct Chessboard;

fn is_white(x: u32, y: u32) -> bool {
    (x / 3 + y / 2).is_multiple_of(2)
}

impl Shader for Chessboard {
    type Varyings = ();
    type Color = Rgba;

    fn varyings(&self, _: &Vertex) {}

    fn fragment(&self, fragment: &Fragment<()>) -> Option<Rgba> {
        is_white(fragment.position.x as u32, fragment.position.y as u32).then_some(Rgba::WHITE)
    }
}

#[test]
fn a_discarded_fragment_leaves_colour_and_depth_alone() {
    let meshes = [shapes::sphere(40), shapes::floor(1, 9.0, 1.0)];
    let scene = from_the_front(
        meshes
            .map(|mesh| scene::Draw::new(mesh, Material::default()))
            .into(),
    );
    let (camera, setup) = (
        slices::camera(&scene.camera),
        slices::setup(&scene).tiled(Size::new(33, 7), 900),
    );
    let buffers = [0, 1].map(|i| Buffers::new(&scene.draws[i]));
    let [ball, floor] = buffers.each_ref().map(Buffers::mesh);
    let floor = Draw::new(&floor, &camera, VertexColor);

    let with = setup.draw(&[&Draw::new(&ball, &camera, Rgba::WHITE), &floor]);
    let without = setup.draw(&[&floor]);
    assert!(with != without);
    let expected = Picture::from_fn(
        160,
        120,
        |x, y| if is_white(x, y) { &with } else { &without }[(x, y)],
    );
    assert_identical(
        "discard",
        &expected,
        &setup.draw(&[&Draw::new(&ball, &camera, Chessboard), &floor]),
    );
}

/// Leans a mesh over and swaps its red and blue.
struct Lean(Option<I16F16>);

impl VertexShader for Lean {
    fn vertex(&self, mut vertex: Vertex) -> Vertex {
        vertex.position.x += vertex.position.y * 2;
        (vertex.color.r, vertex.color.b) = (vertex.color.b, vertex.color.r);
        vertex
    }

    fn reach(&self) -> Option<I16F16> {
        self.0
    }
}

#[test]
fn a_deformed_mesh_looks_like_one_made_in_that_shape() {
    let mut scene = from_the_front(vec![scene::Draw::new(
        shapes::torus(10),
        Material::default(),
    )]);
    let (buffers, camera) = (Buffers::new(&scene.draws[0]), slices::camera(&scene.camera));
    let mesh = buffers.mesh();
    for vertex in &mut Rc::make_mut(&mut scene.draws[0].mesh).vertices {
        vertex.position.x += vertex.position.y * 2.0;
        vertex.color.swap(0, 2);
    }
    for reach in [None, Some(I16F16::lit("0.81"))] {
        let deformed = Deformed::new(&mesh, Lean(reach));
        assert_shows(
            &format!("deformed {reach:?}"),
            &scene,
            &Draw::new(&deformed, &camera, VertexColor),
        );
    }
}

#[test]
fn a_vertex_shader_may_bring_a_mesh_into_view() {
    let scene = from_the_front(vec![scene::Draw::new(
        shapes::cube(2),
        Material::flat(WHITE),
    )]);
    let (mut buffers, camera) = (Buffers::new(&scene.draws[0]), slices::camera(&scene.camera));
    // A closure may move a vertex by 256.
    let away = Vec3::ints(250, 0, 200);
    buffers
        .positions
        .iter_mut()
        .for_each(|position| *position += away);
    let mesh = buffers.mesh();
    let back = Deformed::new(&mesh, |mut vertex: Vertex| {
        vertex.position -= away;
        vertex
    });
    assert_shows(
        "brought back",
        &scene,
        &Draw::new(&back, &camera, Rgba::WHITE),
    );
}

#[test]
fn indices_beyond_sixteen_bits_name_the_right_vertices() {
    let scene = from_the_front(vec![scene::Draw::new(
        shapes::sphere(12),
        Material::flat(WHITE).lit(),
    )]);
    // Spread out, so that indices cut to sixteen bits or fewer would all be alike.
    let ball = &scene.draws[0].mesh;
    let spread = |index: u32| (index % 3) << 16 | (index / 3) << 8;
    let (mut positions, mut normals) = (vec![Vec3::ZERO; 3 << 16], vec![Vec3::Z; 3 << 16]);
    for (index, vertex) in (0..).zip(&ball.vertices) {
        positions[spread(index) as usize] = slices::vector(vertex.position);
        normals[spread(index) as usize] = slices::vector(vertex.normal);
    }
    let triangles: Vec<_> = ball.triangles.iter().map(|it| it.map(spread)).collect();
    let mesh = Mesh::triangles(
        &positions,
        Triangles::List,
        Indices::U32(triangles.as_flattened()),
    )
    .unwrap()
    .with_normals(&normals)
    .unwrap();
    let shader = Lit::new(Rgba::WHITE, Sun::new(slices::vector(scene.sun)));
    assert_shows(
        "long indices",
        &scene,
        &Draw::new(&mesh, &slices::camera(&scene.camera), shader),
    );
}

/// Makes each draw as it is asked for, and keeps none.
struct Swarm<'a> {
    mesh: Mesh<'a>,
    camera: smalti::Camera,
    members: &'a [scene::Draw],
}

impl Renderable for Swarm<'_> {
    fn submit(&self, pass: &mut Pass<'_, '_>) {
        for member in self.members {
            let shader = slices::color(member.material.color.unwrap_or(WHITE));
            Draw::new(
                &self.mesh,
                self.camera.place(slices::transform(&member.pose)),
                shader,
            )
            .submit(pass);
        }
    }
}

#[test]
fn a_thousand_draws_made_on_the_fly_need_no_more_memory() {
    let mut dice = Dice::new(1000);
    let member = |_| {
        let mut draw = scene::Draw::new(shapes::cube(1), Material::flat(dice.color()));
        draw.pose = scene::Pose {
            scale: DVec3::splat(0.06),
            rotation: dice.rotation(),
            translation: dice.point(2.0),
        };
        draw
    };
    let scene = from_the_front((0..1000).map(member).collect());
    let buffers = Buffers::new(&scene.draws[0]);
    let swarm = Swarm {
        mesh: buffers.mesh(),
        camera: slices::camera(&scene.camera),
        members: &scene.draws,
    };
    assert_shows("swarm", &scene, &swarm);
}
