//! The stored scenes against Mesa's pictures, and from other cameras against the reference.

use glam::DVec3;
use image::Rgb;
use smalti_tests::judge::{Route, Verdict};
use smalti_tests::picture::{Picture, Setup, save_evidence};
use smalti_tests::random::assert_all_right;
use smalti_tests::reference::{Reference, Rules};
use smalti_tests::rule::Comparison;
use smalti_tests::scene::{Camera, Scene};
use smalti_tests::stored::{self, SIZE};
use smalti_tests::{baked, glb};

fn assert_all_match_mesa(who: &str, draw: impl Fn(&str) -> Picture) {
    let failures = stored::names().filter_map(|name| {
        let (mesa, picture) = (stored::picture(name), draw(name));
        let comparison = Comparison::new(&mesa, &picture, name == "mipmap");
        (!comparison.passes()).then(|| {
            let evidence = save_evidence(&format!("{who} {name}"), &[&mesa, &picture]);
            format!("{name}: {comparison:?}; see {}", evidence.display())
        })
    });
    let failures: Vec<_> = failures.collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

fn scene(name: &str) -> Scene {
    Scene {
        size: SIZE.into(),
        ..glb::read(&stored::path(name))
    }
}

#[test]
fn smalti_draws_every_scene_as_mesa_does() {
    assert_all_match_mesa("smalti", |name| {
        baked::draw(stored::baked(name), Setup::new(SIZE))
    });
}

#[test]
fn the_reference_draws_every_scene_as_mesa_does() {
    assert_all_match_mesa("reference", |name| {
        Reference::new(&scene(name), Rules::default()).picture()
    });
}

#[test]
fn every_pixel_of_every_scene_is_right() {
    let mut verdict = Verdict::default();
    for name in stored::names() {
        let picture = baked::draw(stored::baked(name), Setup::new(SIZE));
        verdict.judge(name, &scene(name), Route::Baked, &picture);
    }
    verdict.assert_right();
}

#[test]
fn bench_scenes_are_right_from_other_cameras() {
    for name in stored::BENCHES {
        let original = scene(name);
        let count = if name == "dense" { 1 } else { 4 };
        assert_all_right(name, Route::Baked, count, |dice| {
            let Camera {
                eye,
                lens,
                near,
                far,
                ..
            } = original.camera;
            let mut moved = dice.direction() * eye.length() * dice.magnitude(0.3..1.3);
            moved.y = moved.y.abs().max(eye.y / 2.0);
            let camera = Camera::looking(moved, dice.point(0.5) * DVec3::new(1.0, 0.5, 1.0));
            let camera = Camera {
                lens,
                near,
                far,
                ..camera.rolled(dice.number(-3.0..3.0))
            };
            let mut scene = dice.scene(camera, original.draws.clone());
            glb::sort(&mut scene);
            scene
        });
    }
}

#[test]
fn the_rule_refuses_a_shift_a_blot_a_tint_and_a_blank() {
    let mesa = stored::picture("knot");
    let changed = |pixel: &dyn Fn(u32, u32) -> Rgb<u8>| {
        Comparison::new(
            &mesa,
            &Picture::from_fn(SIZE.width, SIZE.height, pixel),
            false,
        )
    };
    assert!(changed(&|x, y| mesa[(x, y)]).passes());

    let shift = changed(&|x, y| mesa[(x.saturating_sub(1), y)]);
    assert!(!shift.passes() && shift.found.wrong == 0.0);
    let blot = changed(&|x, y| {
        if x < 7 && y < 7 {
            Rgb([255; 3])
        } else {
            mesa[(x, y)]
        }
    });
    assert!(!blot.passes() && blot.found.differ <= blot.limit.differ);
    let tint = changed(&|x, y| Rgb(mesa[(x, y)].0.map(|channel| channel.saturating_add(6))));
    assert!(!tint.passes() && tint.found.differ == 0.0);
    assert!(!changed(&|_, _| Rgb([0; 3])).passes());
}
