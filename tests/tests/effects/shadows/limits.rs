//! What lies outside a map, bad buffers, and extreme settings.

use embedded_graphics::geometry::Size;
use glam::{DVec3, dvec3};
use smalti::cull::Aabb;
use smalti::effects::shadow::{Omnidirectional, ShadowCamera};
use smalti::{Angle, Camera, Error, I16F16, Rgba, Vec3};

use super::any::Casters;
use super::lights::{Setup, Source, picture, with_scene};
use super::world::{Block, World, fixed};
use super::{VIEW, yard};

#[test]
fn what_lies_beside_or_before_a_map_is_lit_and_shadows_go_on_behind() {
    // It fills every map, however wide the light's view.
    let roof = World::of(&[Block::new([0.0; 3], [50.0, 0.1, 50.0], 0)]);
    let casters: Casters = &|camera, pass| roof.submit(camera, &Rgba::WHITE, pass);
    let sun = ShadowCamera::directional(
        Vec3::Y,
        Aabb::new(Vec3::ints(-2, -1, -2), Vec3::ints(2, 1, 2)),
    );
    for taps in [1, 3, 9] {
        let setup = Source::Spot(DVec3::Y * 2.0).with(taps);
        for drawn in [
            setup.draw(&roof),
            setup.filtered(sun, casters),
            setup.filtered(
                sun.cascades::<3>(&VIEW.camera(&roof), Size::new(40, 30)),
                casters,
            ),
        ] {
            let light = |x, y, z| drawn.map.at(fixed(dvec3(x, y, z)), Vec3::Y);
            for far in [5.0, 300.0, 32_000.0] {
                assert_eq!(light(0.0, -far, 0.0), 0.0);
                assert_eq!(light(0.0, far, 0.0), 1.0);
                for (x, z) in [
                    (far, 0.0),
                    (-far, 0.0),
                    (0.0, far),
                    (0.0, -far),
                    (far, -far),
                ] {
                    assert_eq!(light(x, -1.0, z), 1.0);
                }
            }
        }
    }
}

#[test]
fn short_buffers_are_refused() {
    let camera = ShadowCamera::point(Vec3::ZERO, I16F16::ONE);
    let (mut depths, mut memory) = ([0; ShadowCamera::<Omnidirectional>::texels(32)], [0; 4096]);
    let short = Error::Memory {
        given: 12_286,
        minimum: 12_288,
    };
    assert_eq!(camera.map(&depths[1..]).unwrap_err(), short);
    let mut render = |skipped: usize, bytes: usize| {
        (camera.render(&mut depths[skipped..], &mut memory[..bytes], |_, _| {})).map(|_| ())
    };
    assert_eq!(render(1, 4096), Err(short));
    assert!(matches!(
        render(0, 100),
        Err(Error::Memory { given: 100, .. })
    ));
    assert_eq!(render(0, 4096), Ok(()));
}

fn extreme(dice: &mut fastrand::Rng) -> I16F16 {
    I16F16::from_bits(match dice.u8(..6) {
        0 => dice.choice([i32::MIN, -1, 0, 1, i32::MAX]).unwrap(),
        _ => dice.i32(..) >> dice.u32(..24),
    })
}

fn anywhere(dice: &mut fastrand::Rng) -> Vec3 {
    let any = Vec3::new(extreme(dice), extreme(dice), extreme(dice));
    dice.choice([any, any, any, any, Vec3::ZERO, Vec3::Y])
        .unwrap()
}

#[test]
fn any_setting_gives_a_light_of_zero_to_one() {
    for seed in 0..400 {
        let dice = &mut fastrand::Rng::with_seed(seed);
        let world = World {
            scale: dice.choice([0.001, 1.0, 1.0, 8000.0]).unwrap(),
            ..yard()
        };
        let casters: Casters = &|camera, pass| world.submit(camera, &Rgba::WHITE, pass);
        let setup = Setup {
            side: dice.choice([32, 32, 33, 50, 50, 300]).unwrap(),
            bias: dice.bool().then(|| [extreme(dice), extreme(dice)]),
            ..Source::Sun(DVec3::Y).with(dice.usize(1..=9))
        };
        let angle = Angle::fraction(dice.i32(..) >> dice.u32(..32), u32::MAX);
        let lenses = [
            Camera::perspective(angle),
            Camera::orthographic(extreme(dice)),
        ];
        let camera = (dice
            .choice(lenses)
            .unwrap()
            .range(extreme(dice), extreme(dice)))
        .look_at(anywhere(dice), anywhere(dice));
        let screen = Size::new(dice.u32(..3000), dice.u32(..3000) >> dice.u32(..12));
        let [a, b, c] = [0; 3].map(|_| anywhere(dice));
        let sun = ShadowCamera::directional(a, Aabb::new(b, c));
        let drawn = match seed % 4 {
            0 => setup.filtered(sun, casters),
            1 => setup.filtered(sun.cascades::<3>(&camera, screen), casters),
            2 => setup.filtered(ShadowCamera::spot(a, b, angle, extreme(dice)), casters),
            _ => setup.filtered(ShadowCamera::point(a, extreme(dice)), casters),
        };
        for _ in 0..200 {
            let point = dice.choice([Vec3::ZERO, a, b]).unwrap() + anywhere(dice);
            assert!(
                (0.0..=1.0).contains(&drawn.map.at(point, anywhere(dice))),
                "seed {seed}"
            );
        }
        // The shader checks the range.
        let camera = dice.choice([camera, VIEW.camera(&world)]).unwrap();
        with_scene(&drawn, &world, camera, picture);
    }
}
