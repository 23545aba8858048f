//! `Shadowed`, against Lambert's law in `f64`.

use glam::{DVec3, dvec3};
use smalti::materials::{Light, Shadowed};
use smalti::{Angle, Rgba, scalar};
use smalti_tests::picture::Picture;

use super::any::AnyShadow;
use super::lights::{Source, picture, with_scene};
use super::world::{Block, Scene, World, fixed};
use super::{VIEW, yard};

const SURFACE: Rgba = Rgba::rgb(250, 200, 120);
const AMBIENT: Rgba = Rgba::rgb(30, 60, 110);
const TINT: Rgba = Rgba::rgb(255, 230, 200);

fn unit(Rgba { r, g, b, .. }: Rgba) -> DVec3 {
    dvec3(r.into(), g.into(), b.into()) / 255.0
}

/// With a cube, whose normals need not be moved.
fn world() -> World {
    let mut world = yard();
    world.blocks.push(Block::new([1.5, 0.4, 1.8], [0.4; 3], 20));
    world
}

/// `shadow` shows how much of the light the map lets through.
#[track_caller]
fn assert_lambertian([picture, shadow]: [Picture; 2], source: Source, strength: fn(f64) -> f64) {
    let (world, mut dark) = (world(), 0);
    for (x, y, pixel) in picture.enumerate_pixels() {
        let Some((normal, points)) = VIEW.pixel(&world, x, y) else {
            continue;
        };
        let through = f64::from(shadow[(x, y)][0]) / 255.0;
        let colors = points.map(|point| {
            let path = source.path(point);
            let falling = strength(path.length()) * path.normalize().dot(normal).max(0.0);
            let direct = falling * through * f64::from(source.shines_on(point));
            255.0 * unit(SURFACE) * (unit(AMBIENT) + unit(TINT) * direct).min(DVec3::ONE)
        });
        let [least, most] =
            [DVec3::min, DVec3::max].map(|pick| colors.into_iter().reduce(pick).unwrap());
        let ours = DVec3::from_array(pixel.0.map(f64::from));
        // The cone's rim is found to 2^-13 of a cosine.
        let is_on_rim = [-0.01, 0.01].iter().any(|&by| {
            (DVec3::AXES.iter())
                .any(|&axis| source.shines_on(points[0] + axis * by) != source.shines_on(points[0]))
        });
        let error = ours.clamp(least, most).distance(ours);
        assert!(
            error < 4.0 || is_on_rim,
            "({x}, {y}) is {ours}, not {}",
            colors[0]
        );
        dark += usize::from(through == 0.0);
    }
    assert!(dark > 300);
}

#[test]
fn sun_is_right_at_each_vertex() {
    let (world, toward) = (world(), dvec3(3.0, 4.0, -1.7));
    let (drawn, camera) = (
        Source::Sun(toward).with(3).draw(&world),
        VIEW.camera(&world),
    );
    let sun = Light::directional(fixed(toward)).color(TINT);
    let shader = Shadowed::new(SURFACE, AMBIENT, &sun, AnyShadow::<3>(drawn.map.clone()));
    let pictures = [
        picture(&Scene(&world, camera, shader)),
        with_scene(&drawn, &world, camera, picture),
    ];
    assert_lambertian(pictures, Source::Sun(toward), |_| 1.0);
}

#[test]
fn spot_and_lamp_are_right_at_each_pixel() {
    let (world, high, low) = (world(), dvec3(-2.5, 3.5, 1.0), dvec3(0.1, 2.0, -0.6));
    let spot = Light::spot(fixed(high), fixed(-high), Angle::degrees(40), scalar(0.0));
    for (source, light) in [
        (Source::Spot(high), spot),
        (Source::Lamp(low), Light::point(fixed(low))),
    ] {
        let (drawn, camera) = (source.with(3).draw(&world), VIEW.camera(&world));
        let light = light
            .color(TINT)
            .attenuation(scalar(0.5), scalar(0.0), scalar(0.05));
        let shader = Shadowed::new(SURFACE, AMBIENT, &light, AnyShadow::<6>(drawn.map.clone()));
        let pictures = [
            picture(&Scene(&world, camera, shader.per_pixel())),
            with_scene(&drawn, &world, camera, picture),
        ];
        assert_lambertian(pictures, source, |distance| {
            1.0 / (0.5 + 0.05 * distance * distance)
        });
    }
}
