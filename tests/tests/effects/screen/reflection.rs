use glam::{DVec2, DVec3};
use smalti::effects::Reflective;
use smalti::{Draw, Rgba};
use smalti_tests::picture::Picture;

use super::world::*;
use crate::stage::{in_any_tiles, render};

const GREY: Rgba = Rgba::rgb(60, 60, 60);
const PLATES: [([f64; 3], [f64; 3], Rgba); 2] = [
    ([-1.4, 0.0, -0.05], [-0.3, 1.1, 0.0], Rgba::rgb(255, 0, 0)),
    ([0.2, 0.4, -0.55], [1.3, 1.2, -0.5], Rgba::rgb(0, 0, 255)),
];

fn blocks() -> [Block; 3] {
    let [red, blue] = PLATES.map(|(low, high, color)| block(low, high, color));
    [floor(GREY), red, blue]
}

fn polished(world: &World, divisor: u32, reflectance: f64, in_tiles: bool) -> Picture {
    let (prepass, mesh) = (world.prepass(divisor), world.mesh(0));
    let (reach, thickness) = (world.eye.length(12.0), world.eye.length(0.08));
    let mirror = Reflective::new(GREY, &prepass, reach, thickness).unwrap();
    let floor = Draw::new(&mesh, &world.camera, mirror.reflectance(fixed(reflectance)));
    let plates = World::new(&world.blocks[1..], world.eye);
    match in_tiles {
        true => in_any_tiles(SCREEN, Rgba::BLACK, &[&plates, &floor]),
        false => render(SCREEN, None, Rgba::BLACK, &[&plates, &floor]),
    }
}

#[test]
fn reflection_lands_where_the_mirrored_object_would_be_drawn() {
    let blocks = blocks();
    let mirrored = PLATES
        .map(|([x0, y0, z0], [x1, y1, z1], color)| block([x0, -y1, z0], [x1, -y0, z1], color));
    for at in [[0.4, 1.3, 4.6], [-1.8, 2.0, 4.0]] {
        for eye in eyes(at, [0.0; 3]) {
            let (world, below) = (World::new(&blocks, eye), World::new(&mirrored, eye));
            let expected = render(SCREEN, None, GREY, &[&below]);
            let seen = |world: &World, place: DVec2| world.seen(place).map(|hit| hit.block);
            for divisor in [1, 2] {
                let (picture, mut mirroring) = (polished(&world, divisor, 1.0, false), 0);
                for at in pixels() {
                    let own = (Some(0), seen(&below, middle(at)));
                    let mut nearby = around(at, 2.0 * f64::from(divisor));
                    if nearby.all(|place| (seen(&world, place), seen(&below, place)) == own) {
                        let (drawn, expected) = (light(&picture, at), light(&expected, at));
                        let place = format!("{eye:?}, 1/{divisor}, at {at:?}");
                        assert!(
                            drawn.abs_diff_eq(expected, 0.03),
                            "{place}: {drawn} {expected}"
                        );
                        mirroring += usize::from(own.1.is_some());
                    }
                }
                assert!(mirroring > 150, "{eye:?}: {mirroring}");
            }
        }
    }
}

#[test]
fn dull_surface_mirrors_more_at_a_glancing_angle_in_any_tiles() {
    let blocks = blocks();
    for height in [0.6, 2.5] {
        let world = World::new(&blocks, eyes([0.0, height, 4.6], [-0.85, -0.55, 0.0])[0]);
        let at = (SCREEN.width / 2, SCREEN.height / 2);
        let cosine = -world.eye.ray(middle(at)).1.y;
        let expected = linear(GREY).lerp(DVec3::X, 0.2 + 0.8 * (1.0 - cosine).powi(5));
        let drawn = light(&polished(&world, 2, 0.2, true), at);
        assert!(drawn.abs_diff_eq(expected, 0.02), "{drawn} {expected}");
    }
}
