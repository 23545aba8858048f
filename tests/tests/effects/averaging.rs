//! Supersampling, its patterns, and means of pictures.

use std::collections::HashSet;

use embedded_graphics::pixelcolor::Rgb565;
use glam::DVec2;
use smalti::cull::SkipHidden;
use smalti::effects::{Average, Jittered, Offset, Pattern, Supersampled};
use smalti::target::WithSums;
use smalti::{Affine, Angle, Camera, Draw, Pass, Renderable, Rgba, Vec3, scalar};
use smalti_tests::picture::assert_identical;

use crate::stage::{CAMERA, SIZE, in_any_tiles, render, square};

#[test]
fn each_pattern_counts_the_samples_that_lie_in_a_square() {
    // Ten pixels to the unit.
    let camera = Camera::orthographic(scalar(2.5)).look_at(Vec3::ints(0, 0, 4), Vec3::ZERO);
    let mesh = square();
    let place = Affine::IDENTITY
        .scale(scalar(1.5))
        .rotate_z(Angle::degrees(20));
    let draw = Draw::new(&mesh, camera.place(place), Rgba::WHITE);
    let patterns = [
        Pattern::<8>::GRID,
        Pattern::ROTATED_GRID,
        Pattern::random(1),
        Pattern::jittered(2),
        Pattern::poisson(3),
    ];
    for pattern in patterns {
        let picture = in_any_tiles::<WithSums<Rgba>>(
            SIZE,
            Rgba::BLACK,
            &[&Supersampled::new(&draw, pattern)],
        );
        let mut partial = 0;
        for (x, y, pixel) in picture.enumerate_pixels() {
            // Vertices snap to a sixteenth of a pixel.
            let [least, most] = [-0.07, 0.07].map(|slack| {
                let inside = |offset: &&Offset| {
                    let point = DVec2::new(f64::from(x) - 34.5, f64::from(y) - 24.5)
                        + DVec2::from(offset.sixteenths().map(f64::from)) / 16.0;
                    DVec2::from_angle(20f64.to_radians())
                        .rotate(point)
                        .abs()
                        .max_element()
                        < 15.0 + slack
                };
                (pattern.offsets().iter().filter(inside).count() * 255 + 4) / 8
            });
            assert!(
                (least..=most).contains(&usize::from(pixel[0])),
                "{pattern:?} at {x}, {y}"
            );
            partial += usize::from(!matches!(pixel[0], 0 | 255));
        }
        assert!(partial > 60);
    }
}

fn places<const N: usize>(pattern: Pattern<N>) -> [[i8; 2]; N] {
    pattern.offsets().map(Offset::sixteenths)
}

#[test]
fn patterns_are_what_their_names_say() {
    assert_eq!(places(Pattern::GRID), [[-4, -4], [4, -4], [-4, 4], [4, 4]]);
    assert_eq!(
        places(Pattern::ROTATED_GRID),
        [[-2, -6], [6, -2], [-6, 2], [2, 6]]
    );
    assert_eq!(places(Pattern::<1>::ROTATED_GRID), [[0, 0]]);
    let closest = |places: [[i8; 2]; 8]| {
        let apart = |a: i8, b: i8| i32::from((a - b + 8).rem_euclid(16) - 8).pow(2);
        let pairs = (0..8).flat_map(|a| (0..a).map(move |b| [places[a], places[b]]));
        pairs
            .map(|[a, b]| apart(a[0], b[0]) + apart(a[1], b[1]))
            .min()
            .unwrap()
    };
    for seed in 0..20 {
        assert!(closest(places(Pattern::poisson(seed))) >= 16);
        for ([x, y], [cell_x, cell_y]) in places(Pattern::<16>::jittered(seed))
            .into_iter()
            .zip(places(Pattern::<16>::GRID))
        {
            assert!((x - cell_x).abs() <= 2 && (y - cell_y).abs() <= 2);
        }
    }
    let anywhere: HashSet<_> = (0..200)
        .flat_map(|seed| places(Pattern::<8>::random(seed)))
        .collect();
    assert!(anywhere.len() > 250 && (0..20).any(|seed| closest(places(Pattern::random(seed))) < 4));
}

#[test]
fn an_average_is_the_mean_of_its_pictures_each_over_the_same_tile() {
    let mesh = square();
    let at = |x: f32, z: f32, color| {
        Draw::new(
            &mesh,
            CAMERA.place(Affine::IDENTITY.translate(Vec3::from_f32(x, x / 3.0, z))),
            color,
        )
    };
    let (wall, background) = (at(0.9, -0.5, Rgba::rgb(0, 255, 99)), Rgba::rgb(30, 60, 250));
    let moment = |number: u32| {
        Jittered::new(
            at(
                number as f32 / 9.0 - 1.0,
                number as f32 / -20.0,
                Rgba::WHITE,
            ),
            Offset::new(3, -5),
        )
    };
    for count in [1, 3, 32] {
        let average = Average::new(count, |number, pass: &mut Pass<'_, '_, WithSums>| {
            moment(number).submit(pass)
        });
        let picture = in_any_tiles::<WithSums>(SIZE, background, &[&wall, &average]);
        let hidden = render::<WithSums>(
            SIZE,
            None,
            background,
            &[&SkipHidden::new((&wall, &average))],
        );
        assert_identical("with hidden surfaces skipped", &picture, &hidden);
        let each: Vec<_> = (0..count)
            .map(|number| render::<Rgb565>(SIZE, None, background, &[&wall, &moment(number)]))
            .collect();
        for (index, &actual) in picture.iter().enumerate() {
            let lost = if index % 3 == 1 { 2 } else { 3 };
            let sum: u32 = each
                .iter()
                .map(|it| u32::from(it.as_raw()[index] >> lost))
                .sum();
            assert_eq!(u32::from(actual >> lost), (sum + count / 2) / count);
        }
    }
}
