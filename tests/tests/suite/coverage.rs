//! Which pixels triangles cover: exactly those of the top-left rule, and each of them once.

use std::f64::consts::TAU;

use glam::{DVec3, IVec2};
use proptest::collection::vec;
use proptest::prelude::*;
use smalti_tests::judge::{Route, Verdict};
use smalti_tests::picture::{Picture, assert_identical};
use smalti_tests::random::Dice;
use smalti_tests::random::seeded;
use smalti_tests::scene::{Blend, Camera, Cull, Draw, Lens, Material, Mesh, Scene, State, shapes};
use smalti_tests::slices;

/// Corners in sixteenths of a pixel from the screen's top left corner.
type Triangle = [IVec2; 3];

/// Half-clear white, so that a pixel's brightness tells how often it was hit.
fn veil(mesh: Mesh, cull: Cull) -> Draw {
    Draw {
        state: State {
            cull,
            blend: Blend::Alpha,
        },
        ..Draw::new(mesh, Material::flat([255, 255, 255, 128]))
    }
}

/// White where a pixel is hit once, and red where more often.
fn marks(size: [u32; 2], hits: impl Fn(u32, u32) -> usize) -> Picture {
    Picture::from_fn(size[0], size[1], |x, y| {
        [[0; 3], [255; 3], [255, 0, 0]][hits(x, y).min(2)].into()
    })
}

fn drawn(size: [u32; 2], triangles: &[Triangle]) -> Picture {
    let [right, up] = size.map(|side| f64::from(side) / 2.0);
    let place = |at: IVec2| {
        DVec3::new(
            f64::from(at.x) / 16.0 - right,
            up - f64::from(at.y) / 16.0,
            0.0,
        )
    };
    let mesh = shapes::soup(triangles.iter().map(|corners| corners.map(place)));
    let camera = Camera {
        lens: Lens::Orthographic { half_height: up },
        ..Camera::looking(DVec3::Z, DVec3::ZERO)
    };
    let scene = Scene {
        size,
        ..Scene::new(camera, vec![veil(mesh, Cull::None)])
    };
    let picture = slices::draw(&scene, slices::setup(&scene).tiled([23, 10].into(), 512));
    marks(size, |x, y| {
        [64, 160]
            .iter()
            .filter(|&&level| picture[(x, y)][1] > level)
            .count()
    })
}

/// The top-left rule as it is usually worded, in whole numbers.
fn covers(&[a, b, c]: &Triangle, x: u32, y: u32) -> bool {
    let centre = IVec2::new(x as i32, y as i32) * 16 + 8;
    let [a, b, c] = if (b - a).perp_dot(c - a) > 0 {
        [a, b, c]
    } else {
        [a, c, b]
    };
    [(a, b), (b, c), (c, a)].into_iter().all(|(from, to)| {
        let (edge, side) = (to - from, (to - from).perp_dot(centre - from));
        let (top, left) = (edge.y == 0 && edge.x > 0, edge.y < 0);
        side > 0 || (side == 0 && (top || left))
    })
}

/// Often on a pixel's centre or corner, where the rule has ties to break.
fn point(reach: i32) -> impl Strategy<Value = IVec2> {
    let coordinate = move || (-reach..reach, prop::sample::select(&[1, 8, 16][..]));
    (coordinate(), coordinate())
        .prop_map(|((x, across), (y, down))| IVec2::new(x / across * across, y / down * down) + 8)
}

/// From under a pixel across to much larger than the screen: each size has its own path.
fn triangle() -> impl Strategy<Value = Triangle> {
    let corners = prop::sample::select(&[12, 34, 70, 260, 900, 6000][..])
        .prop_flat_map(|reach| [(); 3].map(|()| point(reach)));
    (corners, 0..40i32, 0..30i32)
        .prop_map(|(corners, x, y)| corners.map(|it| it + IVec2::new(x, y) * 16))
}

/// Splits at `at` every triangle that holds it, so that edges stay shared from end to end.
fn split(triangles: Vec<Triangle>, at: &IVec2) -> Vec<Triangle> {
    let parts = |whole @ [a, b, c]: Triangle| {
        let parts = vec![[a, b, *at], [b, c, *at], [c, a, *at]];
        let area = |&[a, b, c]: &Triangle| (b - a).perp_dot(c - a).abs();
        let holds = area(&whole) > 0 && parts.iter().map(area).sum::<i32>() == area(&whole);
        if holds { parts } else { vec![whole] }
    };
    triangles.into_iter().flat_map(parts).collect()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn triangles_cover_what_the_top_left_rule_gives(
        triangles in vec(triangle(), 1..6),
        size in [30..50u32, 20..40u32],
    ) {
        let expected = marks(size, |x, y| triangles.iter().filter(|it| covers(it, x, y)).count());
        assert_identical("top-left rule", &expected, &drawn(size, &triangles));
    }

    #[test]
    fn any_tessellation_hits_the_pixels_of_the_whole_once(
        whole in [point(1500), point(1500), point(1500)],
        points in vec(point(400), 0..120),
    ) {
        let middle = IVec2::new(24, 20) * 16;
        let parts = points.iter().fold(vec![whole], split);
        let [whole, parts] = [vec![whole], parts].map(|mut triangles| {
            triangles.as_flattened_mut().iter_mut().for_each(|corner| *corner += middle);
            triangles
        });
        let expected = marks([47, 40], |x, y| covers(&whole[0], x, y).into());
        assert_identical("tessellation", &expected, &drawn([47, 40], &parts));
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    /// The reference is one even grey inside the sheet, so a crack and a second hit both stand out.
    #[test]
    fn a_clipped_tessellation_hits_each_pixel_once(seed: u64, cells in 1..12u32, two_sided: bool) {
        let mut dice = Dice::new(seed);
        let mut sheet = shapes::floor(cells, 10.0, 1.0);
        for vertex in &mut sheet.vertices {
            vertex.position += dice.point(4.0 / f64::from(cells)).with_y(0.0);
        }
        let height = dice.magnitude(0.3..3.0);
        let camera = Camera::looking(dice.point(3.0).with_y(height), dice.point(3.0).with_y(0.0));
        let lens = match dice.rng.u8(..4) {
            0 => Lens::Orthographic { half_height: dice.magnitude(0.05..3.0) },
            _ => Lens::Perspective { degrees: dice.magnitude(3.0..100.0) },
        };
        let near = height * dice.magnitude(0.1..2.0);
        let camera = Camera { lens, near, far: near + height * 4.0, ..camera.rolled(dice.number(0.0..TAU)) };
        let cull = if two_sided { Cull::None } else { Cull::Back };
        let scene = dice.scene(camera, vec![veil(sheet, cull)]).rounded();
        let mut verdict = Verdict::default();
        verdict.draw("clipped tessellation", &scene, Route::Slices);
        prop_assert!(verdict.is_clean(), "{verdict:?}");
    }

    #[test]
    fn tiles_and_memory_change_nothing_in_a_soup(
        seed: u64,
        tile in [1..70u32, 1..70u32],
        spare in prop_oneof![0..200usize, 0..20_000usize],
    ) {
        let mut dice = Dice::new(seed);
        let mut scene = dice.still_life();
        for _ in 0..dice.rng.u8(1..12) {
            let (count, size) = (dice.rng.u8(..), dice.magnitude(0.02..10.0));
            let mut draw = if dice.rng.bool() { dice.object() } else { dice.glass() };
            let triangle = |_| {
                let middle = dice.point(2.0);
                [(); 3].map(|()| middle + dice.point(size))
            };
            draw.mesh = shapes::soup((0..(f64::from(count) / size.max(1.0)) as u32).map(triangle)).into();
            scene.draws.push(draw);
        }
        scene.size = [61, 43];
        let setup = slices::setup(&scene);
        let whole = slices::draw(&scene, setup.tiled(setup.size, 30_000));
        assert_identical("soup", &whole, &slices::draw(&scene, setup.tiled(tile.into(), spare)));
    }
}
