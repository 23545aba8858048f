//! Deferred shading, against forward shading and against the same sums in `f64`.

#[path = "../../../benches/firmware/src/lights_scene.rs"]
#[expect(dead_code, reason = "only the benchmark has variants")]
mod lights_scene;

use embedded_graphics::geometry::{Point, Size};
use embedded_graphics::primitives::Rectangle;
use glam::{DMat3, DVec2, DVec3};
use image::Rgb;
use lights_scene::{LIGHTS, POINTS, Room};
use smalti::effects::{Deferred, Forward, Lighting, Lights, PointLight};
use smalti::state::{AlphaBlend, Cull};
use smalti::target::{Hdr, Target, WithAttachments};
use smalti::{
    Affine, Angle, Camera, Draw, I16F16, Mesh, Pass, Renderable, Rgba, Vec3, Windowed, scalar,
};
use smalti_tests::picture::{Picture, assert_identical, lit_pixels, save_evidence};
use smalti_tests::rule::Comparison;

use crate::stage::{CAMERA, SIZE, greatest_difference, in_any_tiles, render, square};

type Plain = WithAttachments<1>;
type Fine = WithAttachments<1, Rgba>;
type Linear = WithAttachments<1, Hdr>;

fn room() -> smalti_bake::Baked {
    smalti_bake::Options::new()
        .bake(concat!(
            env!("CARGO_MANIFEST_DIR"),
            "/../benches/scenes/room.glb"
        ))
        .unwrap()
}

#[test]
fn deferred_and_forward_agree_on_the_room_under_32_lights() {
    let (baked, size) = (room(), Size::new(320, 240));
    let model = baked.model();
    let camera = model.fit_depth(model.camera(), size);
    let draw = |lights| render::<Plain>(size, None, Rgba::BLACK, &[&Room(&model, &camera, lights)]);
    let lamps_alone = Lights::new(&POINTS);
    assert!(2 * lit_pixels(&draw(&lamps_alone)) >= 320 * 240);

    let room: &dyn Renderable = &Room(&model, &camera, &LIGHTS);
    let (forward, deferred) = (render(size, None, Rgba::BLACK, &[room]), draw(&LIGHTS));
    let comparison = Comparison::new(&forward, &deferred, false);
    assert!(
        comparison.passes(),
        "{comparison:?}: see {}",
        save_evidence("deferred room", &[&forward, &deferred]).display()
    );
}

#[test]
fn a_parts_surface_is_its_plain_texture_in_any_tiles() {
    struct General<'a>(&'a Room<'a>);

    impl Renderable<Plain> for General<'_> {
        fn submit(&self, pass: &mut Pass<'_, '_, Plain>) {
            let &Room(model, camera, lights) = self.0;
            for part in model.parts() {
                assert!(part.is_lit() && !part.is_blended());
                let shader = Deferred::new(part.surface());
                Draw::new(part.mesh(), camera.place(part.transform()), shader).submit(pass);
            }
            Lighting::new(camera, lights).submit(pass);
        }
    }

    let baked = room();
    let model = baked.model();
    let room = Room(&model, &model.camera(), &LIGHTS);
    let plain = in_any_tiles::<Plain>(SIZE, Rgba::BLACK, &[&room]);
    let general = render::<Plain>(SIZE, None, Rgba::BLACK, &[&General(&room)]);
    // Spans are cut differently for derivatives, so a texel's edge may move a little.
    let comparison = Comparison::new(&plain, &general, false);
    assert!(comparison.passes(), "{comparison:?}");
}

const ALBEDO: Rgba = Rgba::rgb(230, 200, 170);
const AMBIENT: Rgba = Rgba::rgb(10, 14, 20);
const SUN: (DVec3, Rgba) = (DVec3::new(-1.0, 2.0, 2.0), Rgba::rgb(40, 30, 20));

/// A tilted wall that fills the view, under lamps on both of its sides.
struct Wall {
    middle: DVec3,
    /// From the middle, which it looks at.
    eye: DVec3,
    is_perspective: bool,
    gloss: f64,
    /// Place, radius, colour and brightness.
    lamps: Vec<(DVec3, f64, Rgba, f64)>,
}

fn fixed(vector: DVec3) -> Vec3 {
    let [x, y, z] = vector.to_array().map(I16F16::from_num);
    Vec3::new(x, y, z)
}

fn factors(Rgba { r, g, b, .. }: Rgba) -> DVec3 {
    DVec3::new(r.into(), g.into(), b.into()) / 255.0
}

impl Wall {
    /// The third is seen from behind, and the last has more lamps than a cell lists.
    fn all() -> [Self; 4] {
        let wall = |middle: DVec3, eye: [f64; 3], is_perspective, gloss, count: u32| {
            let mut dice = fastrand::Rng::with_seed(count.into());
            let lamp = |_| {
                let place = DVec3::from([4.0, 3.0, 3.0].map(|side| (dice.f64() - 0.5) * side));
                let color = Rgba::rgb(dice.u8(..), dice.u8(..), dice.u8(..));
                let brightness = (0.5 + dice.f64()) * 20.0 / f64::from(count);
                (middle + place, 0.8 + 1.4 * dice.f64(), color, brightness)
            };
            Self {
                middle,
                eye: eye.into(),
                is_perspective,
                gloss,
                lamps: (0..count).map(lamp).collect(),
            }
        };
        let far = DVec3::new(-20_000.0, 9000.0, 500.0);
        [
            wall(DVec3::ZERO, [1.0, 1.0, 4.0], true, 0.0, 12),
            wall(DVec3::ZERO, [-1.0, 2.0, 4.0], false, 0.6, 20),
            wall(far, [-2.0, 1.0, -4.0], true, 0.4, 16),
            wall(DVec3::ZERO, [0.0, 0.0, 4.0], true, 0.0, 200),
        ]
    }

    fn camera(&self) -> Camera {
        let lens = match self.is_perspective {
            true => Camera::perspective(Angle::degrees(40)),
            false => Camera::orthographic(scalar(1.5)),
        };
        lens.range(scalar(1.0), scalar(20.0))
            .look_at(fixed(self.middle + self.eye), fixed(self.middle))
    }

    fn pose(&self) -> Affine {
        let wall = Affine::IDENTITY.scale(scalar(6.0));
        (wall.rotate_y(Angle::degrees(20))).translate(fixed(self.middle))
    }

    fn points(&self) -> Vec<PointLight> {
        let point = |&(place, radius, color, brightness): &(DVec3, f64, Rgba, f64)| {
            PointLight::new(fixed(place), I16F16::from_num(radius), color)
                .times(I16F16::from_num(brightness))
        };
        self.lamps.iter().map(point).collect()
    }

    /// Each pixel's ray is followed to the wall.
    fn exact(&self, is_linear: bool) -> Picture {
        let ahead = -self.eye.normalize();
        let right = ahead.cross(DVec3::Y).normalize();
        let normal = DMat3::from_rotation_y(20f64.to_radians()) * DVec3::Z;
        let normal = normal * normal.dot(self.eye).signum();
        Picture::from_fn(SIZE.width, SIZE.height, |x, y| {
            let size = DVec2::new(SIZE.width.into(), SIZE.height.into());
            let at = (2.0 * DVec2::new(x.into(), y.into()) + 1.0 - size) / size.y;
            let aside = right * at.x + ahead.cross(right) * at.y;
            let (from, ray) = match self.is_perspective {
                true => (self.eye, ahead + aside * 20f64.to_radians().tan()),
                false => (self.eye + aside * 1.5, ahead),
            };
            let point = self.middle + from - ray * from.dot(normal) / ray.dot(normal);
            let mirror = ray.normalize().reflect(normal);
            let lamps = self
                .lamps
                .iter()
                .map(|&(place, radius, color, brightness)| {
                    let left = (1.0 - (place.distance(point) / radius).powi(2)).max(0.0);
                    (place - point, factors(color) * brightness * left * left)
                });
            let (mut diffuse, mut gleam) = (factors(AMBIENT), DVec3::ZERO);
            for (toward, light) in lamps.chain([(SUN.0, factors(SUN.1))]) {
                let toward = toward.normalize();
                if toward.dot(normal) > 0.0 {
                    diffuse += light * toward.dot(normal);
                    gleam += light * toward.dot(mirror).max(0.0).powi(32) * self.gloss;
                }
            }
            let decode = |it: f64| ((it + 0.055) / 1.055).powf(2.4);
            let encode = |it: f64| (1.055 * it.powf(1.0 / 2.4) - 0.055).max(0.0);
            let color = match is_linear {
                true => (factors(ALBEDO).map(decode) * diffuse + gleam).map(encode),
                false => factors(ALBEDO) * diffuse + gleam,
            };
            Rgb(color.to_array().map(|it| (it * 255.0).round() as u8))
        })
    }
}

fn lights(points: &[PointLight]) -> Lights<'_> {
    Lights::new(points)
        .ambient(AMBIENT)
        .sun(fixed(SUN.0), SUN.1)
}

fn facing_square() -> Mesh<'static> {
    square().with_normals(&[Vec3::Z; 4]).unwrap()
}

#[track_caller]
fn assert_close(name: &str, levels: u8, exact: &Picture, picture: &Picture) {
    let difference = greatest_difference(exact, picture);
    assert!(
        difference <= levels,
        "{name} is {difference} out: see {}",
        save_evidence(name, &[exact, picture]).display()
    );
}

fn lit_wall<T: Target>(wall: &Wall) -> Picture {
    let (mesh, camera, points) = (facing_square(), wall.camera(), wall.points());
    let shader = Deferred::new(ALBEDO).gloss(I16F16::from_num(wall.gloss));
    let draw = Draw::new(&mesh, camera.place(wall.pose()), shader).cull(Cull::None);
    let lights = lights(&points);
    in_any_tiles::<T>(
        SIZE,
        Rgba::BLACK,
        &[&draw, &Lighting::new(&camera, &lights)],
    )
}

#[test]
fn deferred_light_is_within_three_levels_of_exact_from_any_camera() {
    for (number, wall) in Wall::all().iter().enumerate() {
        let name = format!("deferred wall {number}");
        assert_close(&name, 3, &wall.exact(false), &lit_wall::<Fine>(wall));
        assert_close(
            &(name + " hdr"),
            3,
            &wall.exact(true),
            &lit_wall::<Linear>(wall),
        );
    }
}

/// Its position is a varying, which may be a quarter of a pixel out.
#[test]
fn forward_light_is_within_five_levels_of_exact_from_any_camera() {
    for (number, wall) in Wall::all().iter().enumerate() {
        let (mesh, camera, points) = (facing_square(), wall.camera(), wall.points());
        let (place, lights) = (camera.place(wall.pose()), lights(&points));
        let shader = Forward::new(ALBEDO, &lights).gloss(I16F16::from_num(wall.gloss));
        let name = format!("forward wall {number}");

        let draw = Draw::new(&mesh, place, shader).cull(Cull::None);
        let picture = render::<Fine>(SIZE, None, Rgba::BLACK, &[&draw.blend(AlphaBlend)]);
        assert_close(&name, 5, &wall.exact(false), &picture);
        let draw = Draw::new(&mesh, place, shader.linear()).cull(Cull::None);
        let picture = render::<Linear>(SIZE, None, Rgba::BLACK, &[&draw]);
        assert_close(&(name + " hdr"), 5, &wall.exact(true), &picture);
    }
}

#[test]
fn each_viewport_is_lit_by_its_own_camera() {
    let ([left, right, ..], mesh) = (Wall::all(), facing_square());
    let (cameras, points) = (
        [&left, &right].map(Wall::camera),
        [&left, &right].map(Wall::points),
    );
    let lights = [lights(&points[0]), lights(&points[1])];
    let draws = [(0, &left), (1, &right)].map(|(i, wall)| {
        let shader = Deferred::new(ALBEDO).gloss(I16F16::from_num(wall.gloss));
        Draw::new(&mesh, cameras[i].place(wall.pose()), shader)
    });
    let stages = [0, 1].map(|i| Lighting::new(&cameras[i], &lights[i]));
    let corner = |i: usize| Point::new(i as i32 * SIZE.width as i32, 3 * i as i32);
    let views = [0, 1].map(|i| {
        let view: [&dyn Renderable<Fine>; 2] = [&draws[i], &stages[i]];
        Windowed::new(view).viewport(Rectangle::new(corner(i), SIZE))
    });
    let size = Size::new(2 * SIZE.width, SIZE.height + 3);
    let picture = in_any_tiles::<Fine>(size, Rgba::BLACK, &[&views]);
    for (i, wall) in [left, right].iter().enumerate() {
        let Point { x, y } = corner(i);
        let view = image::imageops::crop_imm(&picture, x as u32, y as u32, SIZE.width, SIZE.height);
        assert_close("a viewport", 3, &wall.exact(false), &view.to_image());
    }
}

#[test]
fn other_draws_and_the_background_are_left_unlit_and_glass_goes_on_top() {
    const SKY: Rgba = Rgba::rgb(10, 20, 200);
    let (mesh, lights) = (
        facing_square(),
        Lights::new(&[]).ambient(Rgba::rgb(51, 51, 51)),
    );
    let small = |x: f32| {
        let small = Affine::IDENTITY.scale(scalar(0.2));
        CAMERA.place(small.translate(Vec3::from_f32(x, 0.0, 0.1)))
    };
    let glass = Forward::new(Rgba::new(0, 250, 0, 153), &lights);
    let draws: [&dyn Renderable<Fine>; 4] = [
        &Draw::new(&mesh, &CAMERA, Deferred::new(Rgba::rgb(250, 0, 0))),
        &Draw::new(&mesh, small(-0.6), Rgba::WHITE),
        &Lighting::new(&CAMERA, &lights),
        &Draw::new(&mesh, small(0.6), glass).blend(AlphaBlend),
    ];
    let picture = render(SIZE, None, SKY, &draws);
    assert_eq!(
        [2, 24, 35, 45].map(|x| picture[(x, 25)].0),
        [[10, 20, 200], [255; 3], [50, 0, 0], [20, 30, 0]]
    );
}

#[test]
fn extreme_cameras_and_lights_are_drawn_alike_in_any_tiles() {
    let (mesh, mut dice) = (facing_square(), fastrand::Rng::with_seed(7));
    let mut any = || match dice.u32(..8) {
        0 => I16F16::MAX,
        1 => I16F16::MIN,
        _ => I16F16::from_bits(dice.i32(..) >> dice.u32(..24)),
    };
    let mut lit = 0;
    for round in 0..1000 {
        let lens = match round % 2 {
            0 => Camera::perspective(Angle::fraction(any().to_bits() % 1800, 3600)),
            _ => Camera::orthographic(any()),
        };
        let [eye, middle] = [0; 2].map(|_| Vec3::new(any(), any(), any()));
        let lens = match round % 3 {
            0 => lens.range(any(), any()),
            _ => lens.range(any() >> 8, I16F16::MAX),
        };
        let camera = lens.look_at(eye, middle);
        let points = [0; 6].map(|_| {
            let place = middle + Vec3::new(any(), any(), any()) * scalar(0.01);
            PointLight::new(place, any(), Rgba::WHITE).times(any())
        });
        let pose = Affine::IDENTITY.scale(any()).translate(middle);
        let shader = Deferred::new(ALBEDO).gloss(any());
        let lights = Lights::new(&points);
        let draws: [&dyn Renderable<Fine>; 2] = [
            &Draw::new(&mesh, camera.place(pose), shader).cull(Cull::None),
            &Lighting::new(&camera, &lights),
        ];
        let size = Size::new(18, 12);
        let [whole, single] =
            [size, Size::new(1, 3)].map(|tile| render(size, Some(tile), Rgba::BLACK, &draws));
        assert_identical(&format!("extreme lighting {round}"), &whole, &single);
        lit += usize::from(lit_pixels(&whole) > 0);
        if let Some((_, depth)) = camera.to_screen(middle, size) {
            assert!((I16F16::ZERO..=I16F16::ONE).contains(&depth));
        }
    }
    assert!(lit >= 10, "only {lit} pictures have any light");
}

#[test]
fn a_pixel_and_its_depth_go_to_the_world_and_back() {
    let (eye, size) = (Vec3::ints(30, 20, -10), Size::new(201, 320));
    for lens in [
        Camera::perspective(Angle::degrees(70)),
        Camera::perspective(Angle::degrees(20)).span_shorter_side(),
        Camera::orthographic(scalar(12.0)),
    ] {
        let camera = lens.range(scalar(4.0), scalar(60.0)).look_at(eye, Vec3::Y);
        for (pixel, depth) in [((0, 0), 0.01), ((200, 17), 0.5), ((90, 319), 0.99)] {
            let point = camera.rays(size).point(pixel.into(), scalar(depth));
            let (place, found) = camera.to_screen(point, size).unwrap();
            assert!(place.x.dist(I16F16::from_num(pixel.0) + scalar(0.5)) < 0.05);
            assert!(place.y.dist(I16F16::from_num(pixel.1) + scalar(0.5)) < 0.05);
            assert!(found.dist(scalar(depth)) < 1e-4, "{found} for {depth}");
        }
        assert_eq!(camera.to_screen(eye, size), None);
    }
}
