//! The plain mean of frames: motion blur and depth of field.

use embedded_graphics::geometry::Size;
use embedded_graphics::pixelcolor::Rgb565;
use glam::{DQuat, DVec2, DVec3};
use smalti::effects::{Accumulation, Average, Lens};
use smalti::{Camera, I16F16, Pass, Renderable, Rgba, Vec3, scalar};
use smalti_tests::picture::{Picture, assert_identical, save_evidence};
use smalti_tests::scene::Scene;
use smalti_tests::slices;

use crate::cards::*;
use crate::stage::{SIZE, greatest_difference, mean_difference, render};

#[test]
fn a_long_mean_keeps_moving_and_a_restart_ends_it() {
    let (size, history) = (Size::new(4, 1), history(4));
    let mut mean = Accumulation::new(size, &history).unwrap();
    for levels in [[100, 120], [255, 0]] {
        mean.restart();
        let mut sum = 0;
        for frame in 0..400 {
            mean.advance();
            let level = levels[usize::from(frame >= 200)];
            let picture = render::<Rgba>(size, None, Rgba::BLACK, &[&stripes(level), &mean]);
            sum += u32::from(level);
            let exact = f64::from(sum) / f64::from(frame + 1);
            assert!(
                (f64::from(picture[(1, 0)][0]) - exact).abs() < 2.0,
                "frame {frame}"
            );
            assert_eq!([picture[(0, 0)].0, picture[(2, 0)].0], [[0; 3], [255; 3]]);
        }
    }
}

/// Both over frames and in the tile, the mean of these views is the reference's.
#[track_caller]
fn assert_mean_of(name: &str, views: &[(Scene, DVec2)], cameras: &[Camera]) -> Picture {
    let sub_frame = |number: usize| boards(&views[number].0, cameras[number]);
    let histories = [0; 2].map(|_| history(Accumulation::words(SIZE)));
    let [mut first, mut second] = [0, 1].map(|it| Accumulation::new(SIZE, &histories[it]).unwrap());
    let mut over_frames = Picture::default();
    for number in 0..views.len() {
        first.advance();
        second.advance();
        over_frames = render::<Rgb565>(SIZE, None, Rgba::BLACK, &[&sub_frame(number), &first]);
        let overlapping = render::<Tile>(
            SIZE,
            Some(Size::new(13, 7)),
            Rgba::BLACK,
            &[&sub_frame(number), &second],
        );
        assert_identical(name, &over_frames, &overlapping);
    }
    let average = Average::new(
        views.len() as u32,
        |number, pass: &mut Pass<'_, '_, Tile>| {
            sub_frame(number as usize).submit(pass);
        },
    );
    let (in_tile, expected) = (render(SIZE, None, Rgba::BLACK, &[&average]), mean(views));
    let evidence = || save_evidence(name, &[&expected, &over_frames, &in_tile]);
    let allowed = shifted(views, DRIFT);
    for picture in [&over_frames, &in_tile] {
        let each = picture
            .enumerate_pixels()
            .map(|(x, y, _)| beyond(picture, &allowed, (x, y)));
        let (mean, worst) = (mean_difference(picture, &expected), each.max().unwrap());
        println!("{name}: mean error {mean:.2}, worst {worst}");
        // Half a step of RGB565; at worst a whole one, and a sample on the wrong side of an edge.
        assert!(mean < 4.0 && worst <= 8 + 15, "see {:?}", evidence());
    }
    assert!(
        greatest_difference(&over_frames, &in_tile) <= 9,
        "more than a step apart"
    );
    assert!(
        mean_difference(&plain(&views[0].0), &expected) > 6.0,
        "there is no blur"
    );
    over_frames
}

#[test]
fn motion_blur_is_the_mean_of_the_references_moments() {
    let moment = |number: u32| {
        let mut scene = card_before_wall(4, DVec3::X * 0.05 * f64::from(number), CHEQUERED);
        scene.draws[1].pose.rotation *= DQuat::from_rotation_z(0.03 * f64::from(number));
        (scene, DVec2::ZERO)
    };
    let views: Vec<_> = (0..16).map(moment).collect();
    assert_mean_of(
        "motion blur",
        &views,
        &[slices::camera(&views[0].0.camera); 16],
    );
}

#[test]
fn depth_of_field_is_the_mean_of_the_references_views_through_a_lens() {
    const RADIUS: f64 = 0.6;
    let mut scene = card_before_wall(4, DVec3::X, CHEQUERED);
    scene.camera = scene.camera.rolled(0.4);
    let (lens, camera) = (
        Lens::new(I16F16::from_num(RADIUS), scalar(4.0), 16),
        slices::camera(&scene.camera),
    );
    let cameras: Vec<_> = (0..16).map(|number| lens.camera(&camera, number)).collect();
    assert_eq!(lens.camera(&camera, 19), cameras[3]);
    let (mut sum, mut squares) = (DVec3::ZERO, 0.0);
    let view = |camera: &Camera| {
        let (Vec3 { x, y, z }, mut view) = (camera.eye(), scene.clone());
        view.camera.eye = DVec3::from_array([x, y, z].map(I16F16::to_num));
        let off = scene.camera.orientation.inverse() * (view.camera.eye - scene.camera.eye);
        assert!(off.z.abs() < 1e-4 && off.length() < RADIUS);
        (sum, squares) = (sum + off, squares + off.length_squared());
        (view, DVec2::new(-off.x, off.y) / PIXEL)
    };
    let views: Vec<_> = cameras.iter().map(view).collect();
    assert!(
        sum.length() < 1e-3 && (squares / 16.0 - RADIUS * RADIUS / 2.0).abs() < 1e-3,
        "not a disc"
    );
    let (blurred, plain) = (
        assert_mean_of("depth of field", &views, &cameras),
        plain(&scene),
    );
    let on_card = (38..52).flat_map(|x| (22..36).map(move |y| (x, y)));
    assert!(on_card.filter(|&at| blurred[at] != plain[at]).count() < 10);
}
