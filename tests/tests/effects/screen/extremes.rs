use embedded_graphics::geometry::Size;
use smalti::effects::{
    AmbientOcclusion, ContactShadows, GlobalIllumination, Prepass, Reflective, Resolution,
};
use smalti::fixed::types::U0F32;
use smalti::{Angle, Camera, Draw, Error, I16F16, Rgba, Vec3};
use smalti_tests::picture::assert_identical;

use super::world::*;
use crate::stage::render;

const CASES: usize = 600;

fn heap() -> [Block; 4] {
    [
        floor(Rgba::WHITE),
        block([-1.0, 0.0, -1.0], [0.0, 2.0, 0.0], Rgba::rgb(255, 0, 0)),
        block([0.1, 0.0, -3.0], [0.11, 5.0, 3.0], Rgba::rgb(0, 255, 0)),
        block([-8.0, 0.0, -5.0], [8.0, 8.0, -4.0], Rgba::rgb(0, 0, 255)),
    ]
}

/// Of any size, and now and then at a limit or negative.
fn number(random: &mut fastrand::Rng) -> I16F16 {
    I16F16::from_bits(match random.u8(..12) {
        0 => i32::MAX,
        1 => i32::MIN,
        2 => 0,
        _ => random.i32(0..) >> random.u32(..31),
    })
}

fn any_camera(random: &mut fastrand::Rng, eye: &Eye) -> Camera {
    let angle = |bits| Angle::from_turns(U0F32::from_bits(bits));
    let lens = match random.u8(..5) {
        0 => Camera::orthographic(number(random)),
        1 => Camera::perspective(angle(random.u32(..) >> random.u32(1..32))),
        2 => Camera::perspective(angle((1 << 31) - (random.u32(..) >> random.u32(2..32)))),
        _ => eye.camera(),
    };
    let (near, far) = match random.u8(..4) {
        0 => (number(random), number(random)),
        1 => (eye.length(3.0), eye.length(3.0 + random.f64().powi(8))),
        2 => (I16F16::MIN, I16F16::MAX),
        _ => (eye.length(0.2), eye.length(20.0)),
    };
    let lens = if random.bool() {
        lens.span_shorter_side()
    } else {
        lens
    };
    (lens.range(near, far)).look_at(vector(eye.at * eye.scale), Vec3::ZERO)
}

#[test]
fn any_camera_screen_and_setting_is_drawn_and_leaves_the_background_alone() {
    const BACKGROUND: Rgba = Rgba::rgb(9, 99, 199);
    let (blocks, random, mut changed) = (heap(), &mut fastrand::Rng::with_seed(3), 0);
    for _ in 0..CASES {
        let screens = [
            (1, 1),
            (1024, 2),
            (1, 1024),
            (40, 30),
            (23, 37),
            (5, 5),
            (32, 32),
        ];
        let screen = Size::from(random.choice(screens).unwrap());
        let resolution = Resolution::new(screen, random.choice([0, 1, 1, 2, 3, u32::MAX]).unwrap());
        let mut eye = eyes([0; 3].map(|_| random.f64().powi(2) * 4.0), [0.0; 3])[random.usize(..2)];
        eye.scale = random.choice([1e-3, 1.0, 1.0, 4e3]).unwrap();
        let mut world = World::new(&blocks, eye);

        let words = noise(Prepass::words_with_colors(resolution));
        let mut prepass = Prepass::with_colors(resolution, words);
        let [a, b, c, d, e, f, g] = [0; 7].map(|_| number(random));
        let mut occlusion = AmbientOcclusion::new(a, noise(AmbientOcclusion::words(resolution)));
        let mut shadows = ContactShadows::new(b, c, noise(ContactShadows::words(resolution)));
        let mut light = GlobalIllumination::new(d, e, noise(GlobalIllumination::words(resolution)));
        occlusion.set_strength(number(random));
        shadows.set_strength(number(random));
        light.set_frames(random.choice([0, 1, 255]).unwrap());
        for _ in 0..2 {
            world.camera = any_camera(random, &eye);
            (prepass.render(&world.camera, &world, &mut [0; 16_000])).unwrap();
            occlusion.update(&prepass).unwrap();
            let toward = Vec3::new(number(random), number(random), number(random));
            shadows.update(&prepass, toward).unwrap();
            light.update(&prepass).unwrap();
        }
        let mirror = Reflective::new(Rgba::WHITE, &prepass, f, g).unwrap();
        let mesh = world.mesh(random.usize(..4));
        let mirror = Draw::new(&mesh, &world.camera, mirror.reflectance(number(random)));
        let effects = (
            occlusion.apply(&prepass),
            (shadows.apply(&prepass), light.apply(&prepass)),
        );
        let plain = render(screen, None, BACKGROUND, &[&world]);
        let picture = render(screen, None, BACKGROUND, &[&mirror, &world, &effects]);
        for (plain, drawn) in plain.pixels().zip(picture.pixels()) {
            assert!(
                plain.0 != [9, 99, 199] || plain == drawn,
                "{:?}",
                world.camera
            );
        }
        changed += usize::from(plain != picture);
    }
    assert!(changed > CASES / 8, "{changed}");
}

#[test]
fn bad_buffers_and_screens_are_refused_and_then_change_nothing() {
    let blocks = heap();
    let world = World::new(&blocks, eyes([3.0, 2.0, 3.0], [0.0; 3])[0]);
    let (resolution, memory) = (Resolution::new(Size::new(40, 30), 2), &mut [0; 16_000]);
    let short = |given, minimum| Err(Error::Memory { given, minimum });
    let mut prepass = Prepass::new(resolution, vec![0; 149]);
    assert_eq!(
        prepass.render(&world.camera, &world, memory),
        short(596, 600)
    );
    for screen in [
        Size::new(0, 30),
        Size::new(40, 1025),
        Size::new_equal(u32::MAX),
    ] {
        let mut prepass = Prepass::new(Resolution::new(screen, 8), vec![0; 1 << 14]);
        assert_eq!(
            prepass.render(&world.camera, &world, memory),
            Err(Error::ScreenSize)
        );
    }

    let (mut prepass, one) = (Prepass::new(resolution, vec![0; 150]), I16F16::ONE);
    prepass.render(&world.camera, &world, memory).unwrap();
    let mut occlusion = AmbientOcclusion::new(one, noise(74));
    assert_eq!(occlusion.update(&prepass), short(296, 300));
    let mut shadows = ContactShadows::new(one, one, noise(74));
    assert_eq!(shadows.update(&prepass, Vec3::Y), short(296, 300));
    let mut light = GlobalIllumination::new(one, one, noise(1275));
    assert_eq!(light.update(&prepass), Err(Error::NoColors));
    let mirror = Reflective::new(Rgba::WHITE, &prepass, one, one);
    assert_eq!(mirror.err(), Some(Error::NoColors));

    let effects = (
        occlusion.apply(&prepass),
        (shadows.apply(&prepass), light.apply(&prepass)),
    );
    assert_identical(
        "after errors",
        &render(Size::new(40, 30), None, Rgba::BLACK, &[&world]),
        &render(Size::new(40, 30), None, Rgba::BLACK, &[&world, &effects]),
    );
}
