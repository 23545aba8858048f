//! The metallic-roughness material.

use std::f64::consts::{PI, TAU};
use std::sync::LazyLock;

use embedded_graphics::geometry::Size;
use glam::{DQuat, DVec3};
use smalti::materials::{Environment, Maps, Masked, Pbr, Shadow};
use smalti::state::{AlphaBlend, Cull};
use smalti::texture::Uv;
use smalti::{
    Affine, Angle, Camera, Draw, Fragment, I16F16, Mesh, Radiance, Rgba, Vec2, Vec3, Vertex, scalar,
};
use smalti_tests::picture::{Picture, assert_identical};

use crate::environments::{DAYLIGHT, TABLE, UNIFORM, vector};
use crate::microfacets::{Sky, displayed, linear};
use crate::stage::{CAMERA, SIZE, greatest_difference, in_any_tiles, render, square};

const COPPER: Rgba = Rgba::rgb(230, 150, 110);
const BACKGROUND: Rgba = Rgba::rgb(255, 0, 255);
const SMALL: Size = Size::new(32, 32);

static SKY: LazyLock<Environment> = LazyLock::new(|| Environment::from_bytes(DAYLIGHT).unwrap());

/// Of radius one.
static BALL: LazyLock<Mesh> = LazyLock::new(|| {
    let corner = |index: u16| {
        let (up, around) = (f64::from(index / 49) / 24.0, f64::from(index % 49) / 48.0);
        vector(DQuat::from_rotation_y(TAU * around) * DQuat::from_rotation_z(PI * up) * -DVec3::Y)
    };
    let corners = Vec::leak((0..25 * 49).map(corner).collect());
    let quads = (0..24 * 49).filter(|index| index % 49 < 48);
    let triangles = quads.flat_map(|at: u16| [[at, at + 1, at + 49], [at + 1, at + 50, at + 49]]);
    let mesh = Mesh::new(corners, &*Vec::leak(triangles.collect::<Vec<_>>())).unwrap();
    mesh.with_normals(corners).unwrap()
});

/// The same texels everywhere.
#[derive(Clone, Default)]
struct Texels {
    normal: Option<(Rgba, I16F16)>,
    metallic_roughness: Option<Rgba>,
    emissive: Option<Rgba>,
    occlusion: Option<Rgba>,
}

impl Maps for Texels {
    fn normal(&self, _: &Fragment<Uv>) -> Option<Rgba> {
        Some(self.normal?.0)
    }

    fn normal_scale(&self) -> I16F16 {
        self.normal.unwrap().1
    }

    fn metallic_roughness(&self, _: &Fragment<Uv>) -> Option<Rgba> {
        self.metallic_roughness
    }

    fn emissive(&self, _: &Fragment<Uv>) -> Option<Rgba> {
        self.emissive
    }

    fn occlusion(&self, _: &Fragment<Uv>) -> Option<Rgba> {
        self.occlusion
    }
}

/// Lets this share of the sun through everywhere.
#[derive(Clone)]
struct Veil(I16F16);

impl Shadow for Veil {
    type Varyings = I16F16;

    fn varyings(&self, _: &Vertex) -> I16F16 {
        self.0
    }

    fn light(&self, fragment: &Fragment<I16F16>) -> I16F16 {
        fragment.varyings
    }
}

type Mapped<'a> = Pbr<'a, Masked<Rgba>, Texels, Veil>;

fn plain<'a>(color: Rgba, environment: &Environment<'a>) -> Pbr<'a, Rgba> {
    Pbr::new(color, environment)
}

fn mapped<'a>(color: Rgba, environment: &Environment<'a>, texels: Texels) -> Mapped<'a> {
    let material = Pbr::new(Masked::new(color, 10), environment);
    material.maps(texels).shadow(Veil(I16F16::ONE))
}

fn draw(mesh: &Mesh, camera: &Camera, place: Affine, material: Pbr<Rgba>) -> Picture {
    let draw = Draw::new(mesh, camera.place(place), material).cull(Cull::None);
    render::<Rgba>(SMALL, None, BACKGROUND, &[&draw])
}

/// Blending writes no depth, so a ball's back is culled.
fn draw_mapped(mesh: &Mesh, camera: &Camera, place: Affine, material: Mapped) -> Picture {
    let is_ball = std::ptr::eq(mesh, &*BALL);
    let draw = Draw::new(mesh, camera.place(place), material).blend(AlphaBlend);
    let draw = draw.cull(if is_ball { Cull::Back } else { Cull::None });
    render::<Rgba>(SMALL, None, BACKGROUND, &[&draw])
}

fn ball(material: Pbr<Rgba>) -> Picture {
    draw(&BALL, &CAMERA, Affine::IDENTITY, material)
}

fn mapped_ball(material: Mapped) -> Picture {
    draw_mapped(&BALL, &CAMERA, Affine::IDENTITY, material)
}

/// The place and the colour of each pixel that was drawn.
fn drawn(picture: &Picture) -> impl Iterator<Item = ([u32; 2], DVec3)> {
    let pixels = picture.enumerate_pixels();
    let drawn = pixels.filter(|(.., color)| color.0 != [255, 0, 255]);
    drawn.map(|(x, y, color)| ([x, y], color.0.map(f64::from).into()))
}

#[track_caller]
fn assert_all(picture: &Picture, light: DVec3, within: f64) {
    assert!(drawn(picture).count() > 300);
    for (at, color) in drawn(picture) {
        let error = color - displayed(light);
        assert!(error.abs().max_element() <= within, "{at:?}: {error}");
    }
}

/// It sees a ball of this `radius` at the origin from four radii away, in the direction `from`.
fn camera(perspective: bool, radius: f64, from: DVec3) -> Camera {
    let lens = match perspective {
        true => Camera::perspective(Angle::degrees(30)),
        false => Camera::orthographic(I16F16::from_num(1.05 * radius)),
    };
    lens.range(
        I16F16::from_num(2.0 * radius),
        I16F16::from_num(6.0 * radius),
    )
    .look_at(vector(from * 4.0 * radius), Vec3::ZERO)
}

#[test]
fn spheres_match_the_model_in_f64() {
    let sky = Sky::new();
    // From the sun's side, and against the sun at a baked model's scale.
    for (perspective, radius, turn) in [(true, 1.0, 0.0), (false, 5000.0, 2.4)] {
        let turn = DQuat::from_rotation_y(turn);
        let camera = camera(perspective, radius, turn * DVec3::Z);
        let place = Affine::IDENTITY.scale(I16F16::from_num(radius));
        let hit = |pixel: [u32; 2]| {
            let [x, y] = pixel.map(|it| (f64::from(it) + 0.5) / 16.0 - 1.0);
            let (aside, ahead) = (DVec3::new(x, -y, 0.0), -DVec3::Z);
            let (start, ray) = match perspective {
                true => (
                    ahead * -4.0,
                    (aside * (PI / 12.0).tan() + ahead).normalize(),
                ),
                false => (aside * 1.05, ahead),
            };
            let nearest = start.reject_from_normalized(ray);
            let normal = nearest - ray * (1.0 - nearest.length_squared()).max(1e-6).sqrt();
            (turn * normal.normalize(), turn * -ray)
        };
        for roughness in [0.1, 0.3, 0.5, 0.75, 1.0] {
            let material = plain(COPPER, &SKY).roughness(I16F16::from_num(roughness));
            let [paint, metal] = [I16F16::ZERO, I16F16::ONE]
                .map(|metallic| draw(&BALL, &camera, place, material.metallic(metallic)));
            let (mut sums, count) = ([0.0; 2], drawn(&paint).count());
            for ((at, paint), (_, metal)) in drawn(&paint).zip(drawn(&metal)) {
                let (normal, to_eye) = hit(at);
                let exact = sky.light(normal, to_eye, linear(COPPER), roughness);
                for (i, ours) in [paint, metal].into_iter().enumerate() {
                    sums[i] += (ours - displayed(exact[i])).abs().element_sum() / 3.0;
                }
            }
            let means = sums.map(|sum| sum / count as f64);
            println!("perspective {perspective}, roughness {roughness}: {means:.2?} over {count}");
            assert!(count > 600 && means.iter().all(|&mean| mean <= 8.0));
        }
    }
}

#[test]
fn white_surface_vanishes_in_a_uniform_environment() {
    for [metallic, roughness] in [[0, 0], [0, 5], [0, 10], [5, 3], [10, 0], [10, 7], [10, 10]] {
        let material = plain(Rgba::WHITE, &UNIFORM.environment())
            .metallic(I16F16::ONE * metallic / 10)
            .roughness(I16F16::ONE * roughness / 10);
        for exposure in [0.125, 1.0, 3.0] {
            let picture = ball(material.exposure(I16F16::from_num(exposure)));
            assert_all(&picture, DVec3::splat(0.5 * exposure), 1.5);
        }
    }
}

#[test]
fn emissive_light_is_added_and_its_map_tints_it() {
    let (uniform, tint) = (UNIFORM.environment(), Rgba::rgb(40, 200, 130));
    let glow = Radiance::new([scalar(2.0), scalar(0.25), scalar(0.0)]);
    let light = DVec3::new(2.0, 0.25, 0.0);
    let picture = ball(plain(Rgba::WHITE, &uniform).emissive(glow));
    assert_all(&picture, 0.5 + light, 1.0);
    let texels = Texels {
        emissive: Some(tint),
        occlusion: Some(Rgba::rgb(51, 255, 255)),
        ..Texels::default()
    };
    let picture = mapped_ball(mapped(Rgba::WHITE, &uniform, texels).emissive(glow));
    assert_all(&picture, 0.5 * 0.2 + light * linear(tint), 1.5);
}

#[test]
fn map_multiplies_metallic_by_blue_and_roughness_by_green() {
    let texels = Texels {
        metallic_roughness: Some(Rgba::rgb(0, 153, 204)),
        ..Texels::default()
    };
    let material = mapped(COPPER, &SKY, texels).metallic(scalar(0.75));
    let expected = plain(COPPER, &SKY).metallic(scalar(0.6));
    let pictures = [
        mapped_ball(material.roughness(scalar(0.5))),
        ball(expected.roughness(scalar(0.3))),
    ];
    assert!(greatest_difference(&pictures[0], &pictures[1]) <= 2);
}

#[test]
fn shadow_takes_away_the_sun_alone() {
    let sunny = ball(plain(COPPER, &SKY));
    for share in [scalar(0.0), scalar(0.25)] {
        let shadowed = mapped_ball(mapped(COPPER, &SKY, Texels::default()).shadow(Veil(share)));
        let dimmed = ball(plain(COPPER, &SKY).sun(SKY.toward_sun(), SKY.sun_color().times(share)));
        assert!(greatest_difference(&shadowed, &dimmed) <= 2);
        assert!(greatest_difference(&shadowed, &sunny) > 30);
    }
}

#[test]
fn surface_keeps_its_alpha_and_its_discards() {
    let with_alpha = |a| mapped_ball(mapped(Rgba { a, ..COPPER }, &SKY, Texels::default()));
    assert_identical("opaque", &ball(plain(COPPER, &SKY)), &with_alpha(255));
    assert_eq!(drawn(&with_alpha(9)).count(), 0);
    for ((_, half), (_, whole)) in drawn(&with_alpha(128)).zip(drawn(&with_alpha(255))) {
        let mean = (whole + DVec3::new(255.0, 0.0, 255.0)) / 2.0;
        assert!((half - mean).abs().max_element() <= 2.0);
    }
}

#[test]
fn back_face_is_lit_as_a_front_that_faces_that_way() {
    let material = plain(COPPER, &SKY).metallic(scalar(0.5));
    let [front, back] = [20, 200].map(|degrees| {
        let place = Affine::IDENTITY.rotate_y(Angle::degrees(degrees));
        draw(&square(), &CAMERA, place, material)
    });
    assert!(drawn(&front).count() > 300 && greatest_difference(&front, &back) <= 2);
}

#[test]
fn normal_map_tilts_as_gltf_has_it_at_any_scale_from_either_side() {
    let texel = Rgba::rgb(200, 90, 230);
    let tilt = DVec3::new(200.0, 90.0, 230.0) / 127.5 - 1.0;
    let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
    let corners = corners.map(|(x, y)| DVec3::new(x, y, 0.0));
    // The image's right and top on the square: upright, mirrored both ways, and turned.
    let (x, y) = (DVec3::X, DVec3::Y);
    let turned = (0.6 * x + 0.8 * y, 0.6 * y - 0.8 * x);
    let layouts = [
        ((x, y), 0.5),
        ((-x, y), 200.0),
        ((x, -y), 0.02),
        (turned, 3.0),
    ];
    for (((right, top), repeats), strength) in layouts.into_iter().zip([1.0, 1.0, -0.5, 2.0]) {
        let uvs = corners.map(|at| {
            let [u, v] = [at.dot(right), -at.dot(top)].map(|it| I16F16::from_num(it * repeats));
            Vec2::new(u, v)
        });
        let normal = (right * tilt.x + top * tilt.y) * strength + DVec3::Z * tilt.z;
        let normals = [vector(normal.normalize()); 4];
        let texels = Texels {
            normal: Some((texel, I16F16::from_num(strength))),
            ..Texels::default()
        };
        for case in 0..16 {
            let [perspective, large, behind, mirrored] = [1, 2, 4, 8].map(|bit| case & bit != 0);
            let radius = if large { 5000.0 } else { 0.5 };
            let camera = camera(perspective, radius, DVec3::new(0.36, 0.48, 0.8));
            let place = Affine::IDENTITY
                .stretch(vector(
                    DVec3::new(if mirrored { -1.0 } else { 1.0 }, 1.0, 1.0) * radius,
                ))
                .rotate_y(Angle::degrees(if behind { 170 } else { -10 }));
            let material = mapped(COPPER, &SKY, texels.clone()).metallic(I16F16::ONE);
            let ours = draw_mapped(&square().with_uvs(&uvs).unwrap(), &camera, place, material);
            let (mesh, material) = (
                square().with_normals(&normals).unwrap(),
                plain(COPPER, &SKY),
            );
            let expected = draw(&mesh, &camera, place, material.metallic(I16F16::ONE));
            let difference = greatest_difference(&ours, &expected);
            assert!(drawn(&ours).count() > 300);
            assert!(difference <= 3, "{right} {top}, case {case}: {difference}");
        }
    }
}

#[test]
fn tiles_change_no_pixel() {
    let uvs = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(u, v)| Vec2::ints(u, v));
    let (floor, texels) = (
        square().with_uvs(&uvs).unwrap(),
        Texels {
            normal: Some((Rgba::rgb(150, 90, 240), I16F16::ONE)),
            ..Texels::default()
        },
    );
    let place = Affine::IDENTITY
        .scale(scalar(30.0))
        .rotate_x(Angle::degrees(-80))
        .translate(-Vec3::Y);
    let ball = Draw::new(&*BALL, &CAMERA, plain(COPPER, &SKY).roughness(scalar(0.3)));
    let floor = Draw::new(&floor, CAMERA.place(place), mapped(COPPER, &SKY, texels));
    let picture = in_any_tiles::<Rgba>(SIZE, BACKGROUND, &[&ball, &floor.blend(AlphaBlend)]);
    assert!(drawn(&picture).count() > 2000);
}

#[test]
fn nothing_overflows_with_extreme_settings_cameras_and_blobs() {
    let mut brightest = DAYLIGHT.to_vec();
    brightest[28..34].fill(255);
    brightest[TABLE[1]..].fill(255);
    let brightest = Environment::from_bytes(&brightest).unwrap();
    let ends = [I16F16::MIN, -I16F16::ONE, I16F16::ZERO, I16F16::DELTA];
    let ends = [
        ends,
        [scalar(0.13), scalar(0.999), I16F16::ONE, I16F16::MAX],
    ]
    .concat();
    let (mut random, mut pixels) = (fastrand::Rng::with_seed(8), 0);
    for round in 0..400 {
        let mut end = || ends[random.usize(..ends.len())];
        let [a, b, sun, light] = [0; 4].map(|_| Vec3::new(end(), end(), end()));
        let [metallic, roughness, exposure, strength, size, veil] = [0; 6].map(|_| end());
        let uvs = [0; 4].map(|_| Vec2::new(end() / 33, end() / 33));
        let normals = [a, b, sun, light];
        let flat = square().with_uvs(&uvs).unwrap();
        let (mesh, camera, place) = match round % 4 {
            0 => (&*BALL, CAMERA, Affine::IDENTITY),
            1 => (
                &flat.with_normals(&normals).unwrap(),
                CAMERA,
                Affine::IDENTITY,
            ),
            2 => (&flat, CAMERA.look_at(a, b), Affine::IDENTITY.stretch(light)),
            _ => {
                let lens = Camera::orthographic(size).range(I16F16::MIN, I16F16::MAX);
                (&flat, lens.look_at(a, b), Affine::IDENTITY.scale(size))
            }
        };
        let mut color = || Rgba::rgb(255 * random.u8(..2), 255 * random.u8(..2), random.u8(..));
        let texels = Texels {
            normal: Some((color(), strength)).filter(|_| round % 3 > 0),
            metallic_roughness: Some(color()),
            emissive: Some(color()),
            occlusion: Some(color()),
        };
        let light = Radiance::new([light.x, light.y, light.z]);
        let material = plain(color(), &brightest)
            .metallic(metallic)
            .roughness(roughness);
        let material = material.exposure(exposure).emissive(light);
        pixels += drawn(&draw(mesh, &camera, place, material)).count();
        let material = mapped(color(), &brightest, texels).metallic(metallic);
        let material = material
            .roughness(roughness)
            .exposure(exposure)
            .emissive(light);
        draw_mapped(
            mesh,
            &camera,
            place,
            material.sun(sun, light).shadow(Veil(veil / 4)),
        );
        assert_eq!(brightest.sky(a, I16F16::MAX), Rgba::WHITE);
    }
    assert!(pixels > 50_000, "{pixels}");
}
