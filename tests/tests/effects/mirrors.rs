//! Skyboxes, cube-map reflections and probes.

use embedded_graphics::geometry::Size;
use embedded_graphics::pixelcolor::Rgb565;
use glam::{DAffine3, DVec2, DVec3};
use smalti::effects::{ReflectionProbe, Skybox};
use smalti::materials::{Fresnel, Mirror, Refractive, Surroundings};
use smalti::state::Cull;
use smalti::texture::{Bilinear, CubeMap, Texture};
use smalti::{Affine, Camera, Draw, Error, I16F16, Pass, Renderable, Renderer, Rgba, Vec3, scalar};
use smalti_tests::picture::{assert_identical, lit_pixels};

use crate::casting::{
    Extremes, Lens, Ray, Sheet, View, WORLDS, channels, exact, fixed, poses, rgba, transform, views,
};
use crate::stage::{SIZE, in_any_tiles, render, square};

type Sky<'a> = &'a dyn Fn(Vec3) -> Rgba;

const SKY: Sky = &|direction| rgba(sky(exact(direction)));
const PAINT: Rgba = Rgba::rgb(200, 20, 60);

/// Another colour in each direction. A level is less than half a degree.
fn sky(direction: DVec3) -> DVec3 {
    direction.normalize_or_zero() * 127.0 + 128.0
}

/// Each face of OpenGL's cube map: where it lies, and the ways that `s` and `t` grow.
const FACES: [[DVec3; 3]; 6] = [
    [DVec3::X, DVec3::NEG_Z, DVec3::NEG_Y],
    [DVec3::NEG_X, DVec3::Z, DVec3::NEG_Y],
    [DVec3::Y, DVec3::X, DVec3::Z],
    [DVec3::NEG_Y, DVec3::X, DVec3::NEG_Z],
    [DVec3::Z, DVec3::X, DVec3::NEG_Y],
    [DVec3::NEG_Z, DVec3::NEG_X, DVec3::NEG_Y],
];

/// The direction of each texel of a cube map.
fn directions(side: usize) -> impl Iterator<Item = DVec3> {
    (0..6 * side * side).map(move |texel| {
        let [out, s, t] = FACES[texel / (side * side)];
        let [x, y] =
            [texel, texel / side].map(|it| (2 * (it % side) + 1) as f64 / side as f64 - 1.0);
        out + s * x + t * y
    })
}

#[test]
fn a_skybox_shows_each_rays_colour_from_any_camera() {
    let mut random = fastrand::Rng::with_seed(3);
    let lenses = [0.02, 1.0, 60.0, 120.0, 179.0].map(Lens::Degrees);
    for lens in lenses.into_iter().chain([Lens::HalfHeight(3.0)]) {
        for (reach, range) in [
            (4.0, [0.1, 100.0]),
            (30_000.0, [900.0, 901.0]),
            (1.0, [0.0, 0.001]),
        ] {
            let eye = [0; 3].map(|_| (2.0 * random.f64() - 1.0) * reach);
            let view = View {
                range,
                ..View::new(lens, eye)
            };
            // Differences from straight ahead are magnified, for a narrow lens to show them.
            let ahead = view.ray(DVec2::ZERO).direction;
            let zoom = match lens {
                Lens::Degrees(degrees) => (60.0 / degrees).max(1.0),
                Lens::HalfHeight(_) => 1.0,
            };
            let magnified = |to: DVec3| sky(ahead + (to.normalize() - ahead) * zoom);
            let ours: Sky = &|direction| rgba(magnified(exact(direction)));
            for size in [SIZE, Size::new(400, 2)] {
                let skybox = Skybox::new(&view.camera(), &ours);
                let picture = render::<Rgba>(size, None, Rgba::BLACK, &[&skybox]);
                view.assert_sees(&picture, 1.0, |ray| Some(magnified(ray.direction)));
            }
        }
    }
}

#[test]
fn a_skybox_lies_behind_the_far_plane_in_either_order_and_any_tiles() {
    let view = View {
        range: [1.0, 3.51],
        ..views()[0]
    };
    let (camera, mesh) = (view.camera(), square());
    let skybox = Skybox::new(&camera, &SKY);
    let wall = Draw::new(&mesh, &camera, PAINT);
    let picture = in_any_tiles::<Rgba>(SIZE, Rgba::BLACK, &[&wall, &skybox]);
    let first = render::<Rgba>(SIZE, None, Rgba::BLACK, &[&skybox, &wall]);
    assert_identical("drawn first", &picture, &first);
    view.assert_sees(&picture, 1.0, |ray| {
        let at = ray.origin - ray.direction * (ray.origin.z / ray.direction.z);
        let is_wall = at.abs().max_element() < 1.0;
        Some(if is_wall {
            channels(PAINT)
        } else {
            sky(ray.direction)
        })
    });
}

/// Compares a mirror that reflects at each vertex, under Fresnel's share, and one that does at each pixel.
#[track_caller]
fn check_mirrors(view: View, sheet: Sheet, cells: u16, (ours, levels): (Sky, f64)) {
    let (grid, camera) = (sheet.grid(cells), view.camera());
    let (mesh, place) = (grid.mesh(), camera.place(transform(sheet.pose)));
    let reflected = |ray: Ray| Some(sky(ray.direction.reflect(sheet.hit(ray)?.normal)));
    let chrome = Fresnel::new(PAINT, Mirror::new(&ours), I16F16::ONE);
    let draws: [&dyn Renderable<Rgba>; 2] = [
        &Draw::new(&mesh, place, chrome).cull(Cull::None),
        &Draw::new(&mesh, place, Mirror::new(&ours).per_pixel()).cull(Cull::None),
    ];
    for draw in draws {
        view.assert_sees(&render(SIZE, None, Rgba::BLACK, &[draw]), levels, reflected);
    }
}

#[test]
fn mirrors_show_what_a_reflected_ray_sees_from_any_camera_and_in_any_pose() {
    let behind = View::new(Lens::Degrees(40.0), [0.5, 1.0, -3.5]);
    for view in views().into_iter().chain([behind]) {
        for pose in poses() {
            check_mirrors(view, Sheet::new(0.0, pose), 1, (SKY, 1.0));
            check_mirrors(view, Sheet::new(0.4, pose), 16, (SKY, 1.5));
        }
    }
    for (scale, by) in WORLDS {
        let pose = DAffine3::from_translation(by) * DAffine3::from_scale(DVec3::splat(scale));
        check_mirrors(
            views()[1].moved(scale, by),
            Sheet::new(0.4, pose),
            16,
            (SKY, 1.5),
        );
    }
}

#[test]
fn a_mirror_that_reaches_behind_the_eye_and_past_the_far_plane_is_right() {
    let floor = Sheet::new(0.0, DAffine3::from_scale(DVec3::splat(1000.0)));
    let view = View::new(Lens::Degrees(70.0), [1.0, -2.0, 1.0]);
    check_mirrors(view, floor, 1, (SKY, 1.0));
}

#[test]
fn a_baked_cube_map_is_reflected() {
    let texels: Vec<_> = directions(64).map(|to| rgba(sky(to))).collect();
    let face =
        |face: usize| Texture::rgba(&texels[face * 4096..][..4096], Size::new_equal(64)).unwrap();
    let cube = CubeMap::new([0, 1, 2, 3, 4, 5].map(face))
        .unwrap()
        .filter(Bilinear);
    for view in views() {
        let sheet = Sheet::new(0.4, poses()[0]);
        check_mirrors(view, sheet, 16, (&|to| cube.color(to), 2.5));
    }
}

#[test]
fn reflection_grows_towards_grazing_angles_as_schlick_has_it_in_any_tiles() {
    let sheet = Sheet::new(0.4, DAffine3::from_rotation_y(-0.5));
    let grid = sheet.grid(24);
    let mesh = grid.mesh();
    for view in [
        views()[1],
        View::new(Lens::HalfHeight(1.0), [3.0, 1.0, 4.0]),
    ] {
        let camera = view.camera();
        let place = camera.place(transform(sheet.pose));
        let lacquer = Fresnel::new(PAINT, Mirror::new(&SKY), scalar(0.1));
        let lacquer = Draw::new(&mesh, place, lacquer).cull(Cull::None);
        let picture = in_any_tiles::<Rgba>(SIZE, Rgba::BLACK, &[&lacquer]);
        view.assert_sees(&picture, 2.0, |ray| {
            let normal = sheet.hit(ray)?.normal;
            let share = 0.1 + 0.9 * (1.0 + ray.direction.dot(normal)).powi(5);
            Some(channels(PAINT).lerp(sky(ray.direction.reflect(normal)), share))
        });
        let chrome = Draw::new(&mesh, place, Mirror::new(&SKY).per_pixel());
        in_any_tiles::<Rgba>(SIZE, Rgba::BLACK, &[&chrome]);
    }
}

const PROBE_AT: DVec3 = DVec3::new(0.5, 0.25, 0.75);
const PROBE: ReflectionProbe = ReflectionProbe::new(Vec3::from_f32(0.5, 0.25, 0.75), 24);

/// A wall that four faces see, under the sky.
fn surroundings(camera: &Camera, pass: &mut Pass<'_, '_, Rgb565>) {
    Draw::new(&square(), camera, PAINT).submit(pass);
    Skybox::new(camera, &SKY).submit(pass);
}

#[test]
fn a_probe_holds_what_is_seen_in_each_direction() {
    let mut texels = vec![0; PROBE.texels()];
    PROBE
        .render(0..6, &mut texels, &mut [0; 28 * 1024], surroundings)
        .unwrap();
    let (cube, mut walls) = (PROBE.cube_map(&texels).unwrap(), 0);
    for to in directions(24) {
        let at = PROBE_AT - to * (PROBE_AT.z / to.z);
        let beyond = if to.z < 0.0 {
            at.abs().max_element() - 1.0
        } else {
            1.0
        };
        let expected = if beyond < 0.0 {
            channels(PAINT)
        } else {
            sky(to)
        };
        let color = channels(cube.color(fixed(to)).into());
        // RGB565 has steps of eight levels.
        assert!(
            beyond.abs() < 0.02 || color.abs_diff_eq(expected, 8.5),
            "{color} at {to}"
        );
        walls += usize::from(beyond < 0.0);
    }
    assert!(walls > 24 * 24);
}

#[test]
fn a_probe_drawn_a_face_at_a_time_in_little_memory_is_the_same() {
    let [mut whole, mut by_turns] = [0; 2].map(|_| vec![0x1234; PROBE.texels()]);
    PROBE
        .render(0..6, &mut whole, &mut [0; 28 * 1024], surroundings)
        .unwrap();
    let mut memory = vec![0; Renderer::minimum_memory(Size::new_equal(8))];
    for face in 0..6 {
        PROBE
            .render([face + 600], &mut by_turns, &mut memory, surroundings)
            .unwrap();
        let drawn = (face + 1) * 24 * 24;
        assert_eq!(by_turns[..drawn], whole[..drawn]);
        assert!(by_turns[drawn..].iter().all(|&texel| texel == 0x1234));
    }
}

#[test]
fn a_probe_refuses_a_wrong_side_buffer_or_memory() {
    let draw = |probe: ReflectionProbe, texels: usize, bytes: usize| {
        probe.render(
            0..6,
            &mut vec![0; texels],
            &mut vec![0; bytes],
            surroundings,
        )
    };
    let (given, expected) = (7, 6 * 24 * 24);
    let short = Error::ImageSize { given, expected };
    assert_eq!(draw(PROBE, given, 9000), Err(short));
    assert_eq!(PROBE.cube_map(&[0; 7]).err(), Some(short));
    assert!(matches!(
        draw(PROBE, expected, 9),
        Err(Error::Memory { .. })
    ));
    let [none, huge] = [0, u16::MAX].map(|side| ReflectionProbe::new(Vec3::ZERO, side));
    assert_eq!(
        [draw(none, 0, 9000), draw(huge, 0, 9000)],
        [Err(Error::ScreenSize); 2]
    );
    assert_eq!(none.cube_map(&[]).err(), Some(Error::TextureSize));
}

#[test]
fn extreme_mirrors_and_glass_are_drawn_and_no_camera_leaves_a_gap_in_the_sky() {
    let (mut any, mut drawn) = (Extremes::new(2), 0);
    let small = |draw: &dyn Renderable<Rgba>| render(Size::new(12, 9), None, Rgba::BLACK, &[draw]);
    let white = Texture::rgba(&[Rgba::WHITE; 4], Size::new_equal(2)).unwrap();
    let cube = CubeMap::new([white; 6]).unwrap();
    let around: Sky = &|to| cube.color(to);
    for _ in 0..600 {
        let (grid, pose, camera): (_, Affine, _) = (any.grid(), any.transform(), any.camera());
        let (mesh, place) = (grid.mesh(), camera.place(pose));
        let lacquer = Fresnel::new(PAINT, Mirror::new(&around), any.number());
        let glass = Refractive::new(white, &camera, any.number(), any.number()).filter(Bilinear);
        let covered = [
            small(&Draw::new(&mesh, place, lacquer).cull(Cull::None)),
            small(&Draw::new(&mesh, place, Mirror::new(&around).per_pixel()).cull(Cull::None)),
            small(&Draw::new(&mesh, place, glass).cull(Cull::None)),
        ]
        .map(|picture| lit_pixels(&picture));
        assert_eq!(covered, [covered[0]; 3]);
        drawn += usize::from(covered[0] > 0);
        assert_eq!(around(any.vector()), Rgba::WHITE);
        assert_eq!(
            lit_pixels(&small(&Skybox::new(&camera, &around))),
            12 * 9,
            "{camera:?}"
        );
    }
    assert!(drawn > 40, "{drawn}");
}
