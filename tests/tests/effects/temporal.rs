//! Temporal anti-aliasing, and the history that it keeps.

use std::ops::Range;
use std::sync::Mutex;

use embedded_graphics::geometry::Size;
use embedded_graphics::primitives::PointsIter;
use glam::{DQuat, DVec2, DVec3};
use image::Rgb;
use smalti::effects::{Accumulation, Lens, Temporal};
use smalti::target::{Target, WithApron};
use smalti::{Affine, Angle, Camera, Error, I16F16, Renderable, Renderer, Rgba, Vec3};
use smalti_tests::picture::{Picture, assert_identical, save_evidence, widen};
use smalti_tests::scene::{self, Scene};
use smalti_tests::slices;

use crate::cards::*;
use crate::stage::{CAMERA, SIZE, in_any_tiles, mean_difference, render};

/// The pictures of these frames under temporal anti-aliasing. The card is told to be `moving`, or not.
fn film(
    frames: Range<i32>,
    scene: impl Fn(i32) -> Scene,
    moving: bool,
    tile: Option<Size>,
) -> Vec<Picture> {
    let history = history(Temporal::words(SIZE));
    let mut temporal = Temporal::new(SIZE, &history).unwrap();
    let picture = |frame| {
        let (last, now) = (scene(frame - i32::from(moving)), scene(frame));
        let camera = slices::camera(&now.camera);
        temporal.advance(&camera);
        let [wall, card] = boards(&now, camera);
        let [last, pose] = [&last, &now].map(|scene| slices::transform(&scene.draws[1].pose));
        let card = temporal.moving(card, last, pose);
        let draws: [&dyn Renderable<Tile>; 2] = if moving {
            [&card, &wall]
        } else {
            [&wall, &Board(&now.draws[1], camera)]
        };
        render(SIZE, tile, Rgba::BLACK, &[&temporal.smooth(draws)])
    };
    frames.map(picture).collect()
}

/// With 6x6 samples a pixel.
fn ideal(scene: &Scene) -> Picture {
    let offset = |i: u32| (DVec2::new((i % 6).into(), (i / 6).into()) - 2.5) / 6.0;
    mean(
        &(0..36)
            .map(|i| (scene.clone(), offset(i)))
            .collect::<Vec<_>>(),
    )
}

/// The mean square of the differences between neighbours.
fn sharpness(picture: &Picture) -> f64 {
    let steps = picture.iter().zip(picture.iter().skip(3));
    steps
        .map(|(a, b)| f64::from(a.abs_diff(*b)).powi(2))
        .sum::<f64>()
        / picture.len() as f64
}

#[test]
fn a_first_frame_is_the_plain_picture_and_a_still_one_settles() {
    let scene = card_before_wall(4, DVec3::ZERO, CHEQUERED);
    let (plain, ideal) = (plain(&scene), ideal(&scene));
    let pictures = film(0..60, |_| scene.clone(), false, None);
    assert_identical("the first frame", &plain, &pictures[0]);
    for picture in &pictures[15..] {
        let (with, without) = (
            mean_difference(picture, &ideal),
            mean_difference(&plain, &ideal),
        );
        assert!(with < without / 3.0, "{with} against {without}");
    }
}

#[test]
fn a_restart_forgets_the_past() {
    let scene = card_before_wall(4, DVec3::ZERO, CHEQUERED);
    let (camera, history) = (
        slices::camera(&scene.camera),
        history(Temporal::words(SIZE)),
    );
    let mut temporal = Temporal::new(SIZE, &history).unwrap();
    for frame in 0..6 {
        if frame == 3 {
            temporal.restart();
        }
        temporal.advance(&camera);
        let picture = in_any_tiles::<Tile>(
            SIZE,
            Rgba::BLACK,
            &[&temporal.smooth(boards(&scene, camera))],
        );
        assert_eq!(picture == plain(&scene), frame % 3 == 0);
    }
}

#[test]
fn what_an_object_left_two_frames_ago_is_background_again() {
    for (wall, slowest) in [(PLAIN, 0), (CHEQUERED, 1)] {
        // Any colour that the wall has within a pixel is background.
        let bare = card_before_wall(1, DVec3::X * 50.0, wall);
        let bare = shifted(&[(bare, DVec2::ZERO)], 0.5 + DRIFT);
        for speed in &[0.25, 0.5, 1.0, 2.3, 8.0][slowest..] {
            // It stands still until frame zero.
            let middle =
                |frame: i32| DVec3::new(0.96, 0.28, 0.0) * PIXEL * *speed * f64::from(frame.max(0));
            let scene = |frame| card_before_wall(1, middle(frame) - DVec3::X, wall);
            let picture = film(-4..7, scene, true, None).pop().unwrap();
            let [before, after, now] = [0, 4, 6].map(|frame| {
                let mut scene = scene(frame);
                scene.draws.remove(0);
                ideal(&scene)
            });
            // A pattern is dragged along in the pixels that still touch the object's.
            let is_dragged = |(x, y): (u32, u32)| {
                wall == CHEQUERED && (0..9).any(|i| now[(x + i % 3 - 1, y + i / 3 - 1)][0] > 0)
            };
            let left = picture.enumerate_pixels().map(|(x, y, _)| (x, y));
            let left = left.filter(|&at| before[at][0] > 0 && after[at][0] == 0 && !is_dragged(at));
            let errors: Vec<_> = left.map(|at| beyond(&picture, &bare, at)).collect();
            let (count, worst) = (errors.len(), errors.into_iter().max().unwrap_or(0));
            println!("{speed} pixels a frame: {count} pixels are within {worst}/255");
            let evidence = || save_evidence("ghost", &[&picture]);
            assert!(count > 20 && worst <= 8, "{speed}: see {:?}", evidence());
        }
    }
}

/// The last of 24 frames is as sharp as the ideal picture, and nearer to it than a plain one is.
#[track_caller]
fn assert_sharp_and_smooth(name: &str, scene: impl Fn(i32) -> Scene, moving: bool) {
    let picture = film(-23..1, &scene, moving, None).pop().unwrap();
    let (plain, ideal) = (plain(&scene(0)), ideal(&scene(0)));
    let (with, without) = (
        mean_difference(&picture, &ideal),
        mean_difference(&plain, &ideal),
    );
    let kept = sharpness(&picture) / sharpness(&ideal);
    println!("{name}: error {with:.2} against {without:.2}, sharpness {kept:.2}");
    let evidence = || save_evidence(name, &[&plain, &picture, &ideal]);
    assert!(with < without && kept > 0.8, "see {:?}", evidence());
}

#[test]
fn a_textured_object_stays_sharp_as_it_moves() {
    for (speed, turn) in [(0.13, 0.0), (0.5, 0.0), (1.37, 0.0), (0.3, 0.05)] {
        let scene = |frame: i32| {
            let middle = DVec3::new(1.0, 0.4, 0.2) * PIXEL * speed * f64::from(frame);
            let mut scene = card_before_wall(4, middle, PLAIN);
            scene.draws[1].pose.rotation *= DQuat::from_rotation_z(turn * f64::from(frame));
            scene
        };
        assert_sharp_and_smooth(&format!("card at {speed} and {turn}"), scene, true);
        let [told, untold] = [true, false].map(|moving| film(-7..1, scene, moving, None).remove(7));
        let ideal = ideal(&scene(0));
        assert!(
            speed < 0.2 || 1.2 * mean_difference(&told, &ideal) < mean_difference(&untold, &ideal),
            "velocities do nothing"
        );
    }
}

fn orbit(frame: i32) -> Scene {
    let mut scene = card_before_wall(4, DVec3::ZERO, CHEQUERED);
    let eye = DQuat::from_rotation_y(0.02 * f64::from(frame))
        * DVec3::Z
        * (4.0 - 0.02 * f64::from(frame));
    scene.camera = scene::Camera {
        near: 1.0,
        ..scene::Camera::looking(eye, DVec3::Y * 0.03 * f64::from(frame))
    };
    scene
}

#[test]
fn scenery_stays_sharp_as_the_camera_moves() {
    assert_sharp_and_smooth("orbit", orbit, false);
}

#[test]
fn tiles_change_no_frame() {
    let scene = |frame: i32| {
        let mut scene = orbit(3 * frame);
        scene.draws[1].pose.translation.x = 0.17 * f64::from(frame);
        scene
    };
    let expected = film(0..5, scene, true, None);
    for tile in [SIZE, Size::new(13, 7), Size::new(3, 29)] {
        for (expected, actual) in expected.iter().zip(film(0..5, scene, true, Some(tile))) {
            assert_identical(&format!("temporal in {tile}"), expected, &actual);
        }
    }
}

#[test]
fn two_cores_share_one_history() {
    let history = history(Temporal::words(SIZE));
    let mut temporal = Temporal::new(SIZE, &history).unwrap();
    let (mut first, mut second) = ([0; 8192], [0; 8192]);
    let renderer = Renderer::<Tile>::for_target(SIZE, Some(Size::new(12, 9)), &mut first);
    let mut halves = renderer.unwrap().split(&mut second).unwrap();
    for (frame, expected) in (0..).zip(film(0..5, orbit, false, None)) {
        let camera = slices::camera(&orbit(frame).camera);
        temporal.advance(&camera);
        let picture = Mutex::new(Picture::new(SIZE.width, SIZE.height));
        std::thread::scope(|cores| {
            for half in &mut halves {
                cores.spawn(|| {
                    let scene = orbit(frame);
                    let smooth = temporal.smooth(boards(&scene, camera));
                    let mut frame = half.frame(Rgba::BLACK, &smooth);
                    while let Some(tile) = frame.next_tile() {
                        let mut picture = picture.lock().unwrap();
                        for (at, &pixel) in tile.area().points().zip(tile.pixels()) {
                            picture[(at.x as u32, at.y as u32)] = Rgb(widen(pixel));
                        }
                    }
                });
            }
        });
        assert_identical("temporal on two cores", &expected, &picture.lock().unwrap());
    }
}

#[test]
fn history_neither_stalls_nor_drifts() {
    fn check<T: Target>() {
        let (size, history) = (Size::new(8, 2), history(32));
        let mut temporal = Temporal::new(size, &history).unwrap();
        for level in [0, 8, 132, 123, 255, 247] {
            let expected = render::<T>(size, None, Rgba::BLACK, &[&stripes(level)]);
            for frame in 0..200 {
                temporal.advance(&CAMERA);
                let picture =
                    render::<T>(size, None, Rgba::BLACK, &[&temporal.smooth(stripes(level))]);
                assert!(
                    frame < 120 || picture == expected,
                    "{level} in frame {frame}"
                );
            }
        }
    }
    check::<Tile>();
    check::<WithApron<1, Rgba>>();
}

#[test]
fn a_history_of_the_wrong_size_is_refused_or_left_alone() {
    let history = history(23);
    let (given, size) = (4 * 23, Size::new(4, 3));
    assert_eq!(
        Temporal::new(size, &history).err(),
        Some(Error::Memory { given, minimum: 96 })
    );
    assert_eq!(
        Accumulation::new(size * 2, &history).err(),
        Some(Error::Memory {
            given,
            minimum: 192
        })
    );
    for size in [
        Size::new(0, 5),
        Size::new(1025, 1),
        Size::new_equal(u32::MAX),
    ] {
        assert_eq!(Temporal::new(size, &history).err(), Some(Error::ScreenSize));
    }
    let mut temporal = Temporal::new(Size::new(3, 3), &history).unwrap();
    for level in [0, 255] {
        temporal.advance(&CAMERA);
        let picture = render::<Tile>(SIZE, None, Rgba::BLACK, &[&temporal.smooth(stripes(level))]);
        assert_eq!(picture[(5, 1)].0, [level; 3]);
    }
}

#[test]
fn no_camera_lens_or_motion_overflows() {
    let mut rng = fastrand::Rng::with_seed(7);
    let mut number = || match rng.u8(..6) {
        0 => [I16F16::MIN, I16F16::ZERO, I16F16::MAX][rng.usize(..3)],
        _ => I16F16::from_bits(rng.i32(..) >> rng.u32(..32)),
    };
    let (size, scene) = (
        Size::new(12, 8),
        card_before_wall(4, DVec3::ZERO, CHEQUERED),
    );
    let (history, sane) = (
        history(Temporal::words(size)),
        slices::camera(&scene.camera),
    );
    let mut temporal = Temporal::new(size, &history).unwrap();
    for round in 0..400 {
        let [a, b, c, d, e, f] = [0; 6].map(|_| Vec3::new(number(), number(), number()));
        let camera = match round % 3 {
            0 => Camera::orthographic(number()),
            _ => Camera::perspective(Angle::degrees(number().to_bits())),
        };
        let camera = camera.range(number(), number()).look_at(a, b);
        let camera =
            Lens::new(number(), number(), number().to_bits() as u32).camera(&camera, round);
        temporal.advance(&camera);
        let [last, now] =
            [(c, d), (e, f)].map(|(by, to)| Affine::IDENTITY.stretch(by).translate(to));
        let [wall, card] = boards(&scene, sane);
        let (card, wild) = (temporal.moving(card, last, now), boards(&scene, camera));
        let draws: [&dyn Renderable<Tile>; 3] = [&wild, &wall, &card];
        let picture = render(size, None, Rgba::BLACK, &[&temporal.smooth(draws)]);
        assert!(
            picture.pixels().all(|pixel| pixel[0] >= 8),
            "darker than all that is drawn"
        );
    }
}
