use embedded_graphics::pixelcolor::Rgb565;
use smalti::effects::{AmbientOcclusion, Resolution};
use smalti::{Draw, Mesh, Rgba, Vec3};
use smalti_tests::picture::{Picture, assert_identical};

use super::world::*;
use crate::stage::{in_any_tiles, render};

const RADIUS: f64 = 1.0;

fn occlusion(eye: &Eye, divisor: u32) -> AmbientOcclusion<Vec<u32>> {
    let words = AmbientOcclusion::words(Resolution::new(SCREEN, divisor));
    AmbientOcclusion::new(eye.length(RADIUS), noise(words))
}

fn occluded(world: &World, divisor: u32) -> Picture {
    let (prepass, mut occlusion) = (world.prepass(divisor), occlusion(&world.eye, divisor));
    occlusion.update(&prepass).unwrap();
    render(
        SCREEN,
        None,
        Rgba::BLACK,
        &[world, &occlusion.apply(&prepass)],
    )
}

fn corner() -> [Block; 2] {
    let wall = block([-8.0, 0.0, -1.0], [8.0, 8.0, 0.0], Rgba::WHITE);
    [floor(Rgba::WHITE), wall]
}

#[test]
fn open_plane_is_unchanged_at_any_slant_from_any_camera() {
    let blocks = [block([-8.0, 0.0, -8.0], [8.0, 0.0, 8.0], Rgba::WHITE)];
    let mut random = fastrand::Rng::with_seed(1);
    for height in [0.02, 0.1, 0.3, 1.0, 3.0, 9.0] {
        for mut eye in eyes([random.f64() * 6.0 - 3.0, height, 3.0], [0.0; 3]) {
            eye.degrees = random.i32(10..140);
            let world = World::new(&blocks, eye);
            let plain = render(SCREEN, None, Rgba::BLACK, &[&world]);
            for divisor in [1, 3] {
                assert_identical(&format!("{eye:?}"), &plain, &occluded(&world, divisor));
            }
        }
    }
}

#[test]
fn plane_of_small_triangles_is_unchanged() {
    let point = |n: u16| Vec3::ints((n % 41) as i16 - 20, 0, (n / 41) as i16 - 20) * fixed(0.15);
    let points: Vec<_> = (0..41 * 41).map(point).collect();
    let corners = (0..40 * 41).filter(|n| n % 41 < 40);
    let triangles: Vec<_> =
        (corners.flat_map(|n| [[n, n + 41, n + 1], [n + 1, n + 41, n + 42]])).collect();
    let mesh = Mesh::new(&points, &triangles).unwrap();
    for height in [0.3, 1.0, 5.0] {
        for eye in &eyes([1.3, height, 3.0], [0.0; 3])[..2] {
            let (camera, mut prepass) = (eye.camera(), World::new(&[], *eye).prepass(1));
            let plane = Draw::new(&mesh, &camera, Rgba::WHITE);
            (prepass.render::<Rgba>(&camera, &plane, &mut [0; 16_000])).unwrap();
            let mut occlusion = occlusion(eye, 1);
            occlusion.update(&prepass).unwrap();
            assert_identical(
                &format!("{eye:?}"),
                &render::<Rgba>(SCREEN, None, Rgba::BLACK, &[&plane]),
                &render::<Rgba>(
                    SCREEN,
                    None,
                    Rgba::BLACK,
                    &[&plane, &occlusion.apply(&prepass)],
                ),
            );
        }
    }
}

#[test]
fn inside_corner_darkens_as_cast_rays_say() {
    let blocks = corner();
    for eye in eyes([1.0, 2.5, 3.0], [0.0, 0.2, 0.0]) {
        let world = World::new(&blocks, eye);
        let pictures = [1, 2].map(|divisor| occluded(&world, divisor));
        // By tenths of the radius from the corner: the pixels, their true light, and that of each picture.
        let mut bands = [[0.0; 4]; 10];
        for at in pixels().filter(|(x, _)| (30..90).contains(x)) {
            let hit = world.seen(middle(at)).unwrap();
            let [full, half] = pictures.each_ref().map(|picture| light(picture, at).x);
            let away = hit.point.y.max(hit.point.z) / RADIUS;
            assert!(away < 1.3 || full.min(half) > 0.999, "{eye:?} at {at:?}");
            let hidden = hemisphere(hit.normal, 32).filter_map(|ray| world.cast(hit.point, ray));
            let fade = |it: Hit| (1.0 - (it.distance / RADIUS).powi(2)).max(0.0);
            let expected = 1.0 - hidden.map(fade).sum::<f64>() / 32.0;
            if let Some(band) = bands.get_mut((away * 10.0) as usize) {
                *band = [
                    band[0] + 1.0,
                    band[1] + expected,
                    band[2] + full,
                    band[3] + half,
                ];
            }
        }
        let means = bands.map(|[count, sums @ ..]| sums.map(|sum| sum / count));
        assert!(
            means[0].iter().all(|&light| light < 0.75),
            "{eye:?}: {means:.2?}"
        );
        // The effect looks in four directions, and the reference in all. Half the texels blur a crease.
        for [expected, full, half] in means {
            let half_is_right = (half - expected).abs() < 0.12;
            assert!(
                (full - expected).abs() < 0.08 && half_is_right,
                "{eye:?}: {means:.2?}"
            );
        }
    }
}

#[test]
fn no_halo_crosses_the_edge_of_what_floats_before_a_corner() {
    let [floor, wall] = corner();
    let blocks = [
        floor,
        wall,
        block([-0.3, 1.0, 1.5], [0.5, 1.9, 1.7], Rgba::WHITE),
    ];
    for eye in eyes([1.0, 3.0, 3.5], [0.0, 0.2, 0.0]) {
        let (with, without) = (World::new(&blocks, eye), World::new(&blocks[..2], eye));
        let [picture, behind] = [&with, &without].map(|world| occluded(world, 2));
        let mut darkest_covered: f64 = 1.0;
        for at in pixels() {
            let on_it = |place| with.seen(place).is_some_and(|hit| hit.block == 2);
            let (light, behind) = (light(&picture, at).x, light(&behind, at).x);
            match around(at, 0.1).filter(|&place| on_it(place)).count() {
                0 => assert!(light > behind - 0.1, "{eye:?} at {at:?}: {light} {behind}"),
                33 => {
                    assert!(light > 0.95, "{eye:?} at {at:?}: {light}");
                    darkest_covered = darkest_covered.min(behind);
                }
                _ => {}
            }
        }
        assert!(darkest_covered < 0.75, "it must hide the corner");
    }
}

#[test]
fn tiles_change_nothing_and_rgb565_is_dithered_to_the_same_mean() {
    let blocks = corner();
    let world = World::new(&blocks, eyes([1.0, 2.5, 3.0], [0.0; 3])[0]);
    let (prepass, mut occlusion) = (world.prepass(2), occlusion(&world.eye, 2));
    occlusion.update(&prepass).unwrap();
    let precise = in_any_tiles(SCREEN, Rgba::BLACK, &[&world, &occlusion.apply(&prepass)]);

    let meshes = [0, 1].map(|block| world.mesh(block));
    let draws = (meshes.each_ref()).map(|it| Draw::new(it, &world.camera, Rgba::WHITE));
    let coarse = in_any_tiles::<Rgb565>(SCREEN, Rgba::BLACK, &[&draws, &occlusion.apply(&prepass)]);
    let shaded: Vec<_> = pixels().filter(|&at| precise[at][0] < 250).collect();
    let error = |&at: &(u32, u32)| f64::from(coarse[at][0]) - f64::from(precise[at][0]);
    let bias = shaded.iter().map(error).sum::<f64>() / shaded.len() as f64;
    assert!(shaded.len() > 1000 && bias.abs() < 1.0, "{bias}");
}
