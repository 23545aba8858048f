//! Lighting at each pixel, against a ray-traced ellipsoid.

use glam::{DAffine3, DVec2, DVec3};
use smalti::materials::{Highlight, Light, Shaded};
use smalti::{Draw, Rgba};
use smalti_tests::random::Dice;
use smalti_tests::scene::{self, Pose, shapes};
use smalti_tests::slices::{self, angle, vector};

use crate::stage::{Shot, View, buffers, centre, channels, fixed, pixels, seeds};

const SURFACE: Rgba = Rgba::rgb(200, 160, 240);
const AMBIENT: Rgba = Rgba::rgb(20, 30, 25);
const GLEAM: Rgba = Rgba::rgb(230, 255, 200);
const COLORS: [Rgba; 3] = [
    Rgba::rgb(90, 90, 120),
    Rgba::rgb(255, 140, 60),
    Rgba::rgb(60, 255, 160),
];
const ATTENUATION: [f64; 3] = [0.5, 0.125, 0.0625];
const CUTOFF: f64 = 14.0;
const FOCUS: f64 = 30.0;

fn unit(color: Rgba) -> DVec3 {
    DVec3::from_slice(&channels(color)) / 255.0
}

/// A sun, a lamp and a spot light that is aimed at the origin, all on the eye's side.
struct Rig {
    places: [DVec3; 3],
    shininess: f64,
    blinn: bool,
}

impl Rig {
    fn new(dice: &mut Dice, eye: DVec3, blinn: bool) -> Self {
        Self {
            // A light that touched the ball would tell its facets from the true surface.
            places: [(); 3].map(|()| eye * 1.5 + dice.direction() * 2.5),
            shininess: dice.magnitude(2.0..100.0),
            blinn,
        }
    }

    fn lights(&self) -> [Light; 3] {
        let [sun, lamp, spot] = self.places.map(vector);
        let [constant, linear, quadratic] = ATTENUATION.map(fixed);
        [
            Light::directional(sun).color(COLORS[0]),
            Light::point(lamp)
                .attenuation(constant, linear, quadratic)
                .color(COLORS[1]),
            Light::spot(spot, -spot, angle(CUTOFF), fixed(FOCUS)).color(COLORS[2]),
        ]
    }

    fn shade(&self, position: DVec3, normal: DVec3, to_eye: DVec3) -> DVec3 {
        let [sun, lamp, spot] = self.places;
        let (to_lamp, distance) = (lamp - position).normalize_and_length();
        let to_spot = (spot - position).normalize();
        let aim = to_spot.dot(spot.normalize());
        let arrivals = [
            (sun.normalize(), 1.0),
            (
                to_lamp,
                1.0 / DVec3::from(ATTENUATION).dot(DVec3::new(1.0, distance, distance.powi(2))),
            ),
            (
                to_spot,
                if aim < CUTOFF.to_radians().cos() {
                    0.0
                } else {
                    aim.powf(FOCUS)
                },
            ),
        ];
        let (mut diffuse, mut gleam) = (unit(AMBIENT), DVec3::ZERO);
        for ((toward, strength), color) in arrivals.into_iter().zip(COLORS) {
            let cosine = match self.blinn {
                true => normal.dot((toward + to_eye).normalize()),
                false => (-toward).reflect(normal).dot(to_eye),
            };
            if normal.dot(toward) > 0.0 {
                diffuse += unit(color) * strength * normal.dot(toward);
                gleam +=
                    unit(color) * unit(GLEAM) * strength * cosine.max(0.0).powf(self.shininess);
            }
        }
        (unit(SURFACE) * diffuse.min(DVec3::ONE) + gleam).min(DVec3::ONE) * 255.0
    }
}

/// Where a ray meets the unit ball that `inverse` undoes the pose of, and the normal there.
fn trace(inverse: &DAffine3, eye: DVec3, ray: DVec3) -> Option<(DVec3, DVec3)> {
    let (from, along) = (
        inverse.transform_point3(eye),
        inverse.transform_vector3(ray),
    );
    let middle = -from.dot(along) / along.length_squared();
    let inset = 1.0 - (from + along * middle).length_squared();
    // Near the outline, the mesh's facets lie far from the ball along a ray.
    (inset > 0.1).then(|| {
        let distance = middle - inset.sqrt() / along.length();
        let normal = inverse.matrix3.transpose() * (from + along * distance);
        (eye + ray * distance, normal.normalize())
    })
}

fn assert_lit_rightly(scale: DVec3, blinn: bool) {
    let data = buffers(shapes::sphere(40));
    let mesh = data.mesh();
    for (seed, mut dice) in seeds(4) {
        let view = View(scene::Camera::looking(dice.direction() * 3.2, DVec3::ZERO));
        let (camera, eye) = (view.camera(), view.0.eye);
        let pose = Pose {
            scale,
            rotation: dice.rotation(),
            translation: dice.point(0.2),
        };
        let rig = Rig::new(&mut dice, eye, blinn);
        let (lights, inverse) = (rig.lights(), pose.matrix().inverse());
        let finish = if blinn {
            Highlight::blinn_phong
        } else {
            Highlight::phong
        };
        let shader = Shaded::new(SURFACE, AMBIENT, &lights)
            .highlight(finish(GLEAM, fixed(rig.shininess)))
            .per_pixel();
        let shot = Shot::of(&[&Draw::new(
            &mesh,
            camera.place(slices::transform(&pose)),
            shader,
        )]);

        let exact = |place: DVec2| {
            let ray = view.ray(place);
            trace(&inverse, eye, ray).map(|(position, normal)| rig.shade(position, normal, -ray))
        };
        let mut checked = 0;
        for pixel in pixels() {
            // A varying may lie a third of a pixel off, so any colour that near is right.
            let around = (0..9).map(|i| centre(pixel) + (centre((i % 3, i / 3)) - 1.5) / 3.0);
            let Some(near) = around.map(exact).collect::<Option<Vec<_>>>() else {
                continue;
            };
            let least = near.iter().copied().fold(DVec3::MAX, DVec3::min);
            let most = near.iter().copied().fold(DVec3::MIN, DVec3::max);
            let ours = unit(shot.color(pixel)) * 255.0;
            // The gleam's colour, its power and the sum are each rounded.
            assert!(
                ours.distance(ours.clamp(least - 2.0, most + 2.0)) == 0.0,
                "seed {seed}, {pixel:?}: {ours} is outside {least} to {most}"
            );
            checked += 1;
        }
        assert!(checked > 1000);
    }
}

#[test]
fn phong_highlights_are_right_at_each_pixel() {
    assert_lit_rightly(DVec3::splat(1.4), false);
}

#[test]
fn blinn_phong_highlights_are_right_at_each_pixel() {
    assert_lit_rightly(DVec3::splat(1.4), true);
}

#[test]
fn lights_are_right_under_uneven_scale() {
    assert_lit_rightly(DVec3::new(1.6, 0.7, 1.1), false);
}

#[test]
fn lights_are_right_under_negative_scale() {
    assert_lit_rightly(DVec3::splat(-1.3), false);
    assert_lit_rightly(DVec3::new(0.8, -1.5, 1.2), true);
}
