//! Thin, wide and smooth lines.

use std::collections::BTreeSet;
use std::f64::consts::TAU;

use glam::{DVec2, DVec3, Vec2Swizzles};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use smalti::geometry::{Indices, Lines, SmoothStroke, Stroke};
use smalti::state::Additive;
use smalti::{Draw, Mesh, Rgba};
use smalti_tests::random::{Dice, seeded};
use smalti_tests::{scene, slices};

use crate::stage::{FLAT, Probe, Shot, View, at, centre, counter, fixed, pixels, seeds};

fn hits(points: &[DVec2], topology: Lines, width: f64) -> Shot {
    let points: Vec<_> = points.iter().map(|point| at(point.x, point.y)).collect();
    let style = Stroke::new(fixed(width));
    let mesh = Mesh::lines(&points, topology, Indices::Sequential, style).unwrap();
    Shot::of(&[&Draw::new(&mesh, &FLAT, counter()).blend(Additive)])
}

/// On a grid that vertices hold exactly. The coarser ones put ends on centres and corners.
fn ends(dice: &mut Dice) -> [DVec2; 2] {
    let (steps, reach) = (dice.pick(&[2.0, 4.0, 16.0]), dice.magnitude(1.0..150.0));
    let from = DVec2::new(dice.number(-4.0..132.0), dice.number(-4.0..100.0));
    [from, from + dice.point(reach).truncate()].map(|end| (end * steps).round() / steps)
}

/// Whether the line meets a pixel's diamond and does not end in it.
fn exits_diamond(ends: [DVec2; 2], pixel: (i32, i32)) -> bool {
    // The rule breaks ties by moving the line left, and less far down; the last term breaks the rest.
    let nudge = DVec2::new(-1.0 / 64.0, 1.0 / 128.0) + 1e-7;
    let [from, to] = ends.map(|end| end + nudge - centre(pixel));
    let inside = |along: f64| from.lerp(to, along).abs().element_sum() < 0.5;
    // The nearest point is an end, or lies on one of the diamond's axes.
    let crossings = from / (from - to);
    let mut candidates = [0.0, crossings.x, crossings.y].into_iter();
    !inside(1.0) && candidates.any(|along| (0.0..=1.0).contains(&along) && inside(along))
}

#[test]
fn thin_lines_follow_the_diamond_exit_rule() {
    let mut drawn = 0;
    for (seed, mut dice) in seeds(400) {
        let ends = ends(&mut dice);
        let expected: BTreeSet<_> = pixels().filter(|&it| exits_diamond(ends, it)).collect();
        let lit = hits(&ends, Lines::List, 1.0).lit();
        assert_eq!(lit, expected, "seed {seed}: {ends:?}");
        drawn += lit.len();
    }
    assert!(drawn > 2000);
}

proptest! {
    #![proptest_config(seeded(150))]

    /// OpenGL promises this of lines that run the same way along the same major axis.
    #[test]
    fn joined_lines_hit_no_pixel_twice_and_leave_no_gap(
        // Each line's length in sub-pixels, and its slope. They repeat until the screen is crossed.
        steps in vec((select(&[1, 4, 8][..]), 1..14i32, -1.0..=1.0f64), 1..200),
        steep: bool,
        backwards: bool,
    ) {
        let (mut points, mut last) = (Vec::new(), DVec2::new(-3.0, 48.0));
        for &(unit, units, slope) in steps.iter().cycle() {
            points.push(if steep { last.yx() } else { last });
            if last.x >= 131.0 {
                break;
            }
            let run = f64::from(unit * units);
            // Exact diagonals count as running across, so steep lines stay short of them.
            let rise = ((run - f64::from(steep)) * slope).round();
            last += DVec2::new(run, rise) / 16.0;
            last.y = last.y.clamp(2.0, 94.0);
        }
        if backwards {
            points.reverse();
        }
        let shot = hits(&points, Lines::Strip, 1.0);
        let mut counts = vec![0; if steep { 96 } else { 128 }];
        for (x, y) in pixels() {
            counts[if steep { y } else { x } as usize] += shot.color((x, y)).r;
        }
        prop_assert!(counts.iter().all(|&it| it == 1), "{counts:?}");
    }
}

#[test]
fn a_loop_closes_with_each_corner_drawn_once() {
    let shot = hits(
        &[(1, 1), (6, 1), (6, 4), (4, 4)].map(centre),
        Lines::Loop,
        1.0,
    );
    #[rustfmt::skip]
    shot.assert_shows(&[
        "........",
        ".######.",
        "..#...#.",
        "...#..#.",
        "....###.",
    ]);
    assert!(shot.colors.iter().all(|color| color.r <= 1));
}

#[test]
fn a_wide_line_repeats_its_pixels_across_its_major_axis() {
    let ends = [(0, 1), (6, 3), (9, 0), (9, 4)].map(centre);
    #[rustfmt::skip]
    hits(&ends, Lines::List, 3.0).assert_shows(&[
        "##......###",
        "#####...###",
        "######..###",
        "..####..###",
        ".....#.....",
    ]);
}

/// The part of a line between the near and far planes, on the screen.
fn visible_part(view: &View, [from, to]: [DVec3; 2]) -> Option<[DVec2; 2]> {
    let (start, end) = (view.distance(from), view.distance(to));
    let [a, b] = [view.0.near, view.0.far].map(|plane| (plane - start) / (end - start));
    let (first, last) = (a.min(b).max(0.0), a.max(b).min(1.0));
    (first < last).then(|| [first, last].map(|along| view.project(from.lerp(to, along))))
}

#[test]
fn a_line_with_one_end_behind_the_eye_draws_its_visible_part() {
    let mut checked = 0;
    for (seed, mut dice) in seeds(24) {
        let eye = DVec3::new(0.3, dice.magnitude(0.1..3.0), 0.2);
        let (sin, cos) = dice.number(0.0..TAU).sin_cos();
        let camera = scene::Camera::looking(eye, eye + DVec3::new(sin, -0.2, cos));
        let view = View(camera.rolled(dice.number(0.0..TAU)));
        let camera = view.camera();
        for (across, way) in (-3..=3).flat_map(|it| [(it, DVec3::X), (it, DVec3::Z)]) {
            let middle = way.cross(DVec3::Y) * f64::from(across);
            let ends = [middle - way * 120.0, middle + way * 120.0];
            let (points, probe) = (ends.map(slices::vector), Probe::default());
            let mesh = Mesh::lines(&points, Lines::List, Indices::Sequential, Stroke::THIN);
            let seen = probe.watch(&Draw::new(&mesh.unwrap(), &camera, probe.clone()));
            let name = format!("seed {seed}, {ends:?}");

            // A diamond reaches half a pixel each way, and ends are snapped.
            for fragment in &seen {
                let miss = view.project(fragment.position) - centre(fragment.pixel);
                assert!(miss.length() < 0.8, "{name}: {fragment:?} is {miss} off");
            }
            let Some([from, to]) = visible_part(&view, ends) else {
                assert!(seen.is_empty(), "{name}");
                continue;
            };
            let (direction, length) = (to - from).normalize_and_length();
            for pixel in pixels().filter(|&(x, y)| (1..127).contains(&x) && (1..95).contains(&y)) {
                let offset = centre(pixel) - from;
                // This near its centre, the line crosses a pixel's diamond however it is snapped.
                if direction.perp_dot(offset).abs() < 0.25
                    && (1.0..length - 1.0).contains(&direction.dot(offset))
                {
                    assert!(seen.iter().any(|it| it.pixel == pixel), "{name}: {pixel:?}");
                    checked += 1;
                }
            }
        }
    }
    assert!(checked > 3000, "{checked}");
}

fn smooth(ends: [DVec2; 2], width: f64) -> Shot {
    let (points, style) = (
        ends.map(|it| at(it.x, it.y)),
        SmoothStroke::new(fixed(width)),
    );
    let mesh = Mesh::lines(&points, Lines::List, Indices::Sequential, style).unwrap();
    Shot::of(&[&Draw::new(&mesh, &FLAT, Rgba::WHITE).blend(Additive)])
}

/// How much of a pixel the line's rectangle covers, from 16x16 samples.
fn coverage([from, to]: [DVec2; 2], width: f64, pixel: (i32, i32)) -> f64 {
    let (direction, length) = (to - from).normalize_and_length();
    let within = |offset: DVec2, margin: f64| {
        direction.perp_dot(offset).abs() < width / 2.0 + margin
            && (-margin..length + margin).contains(&direction.dot(offset))
    };
    let offset = centre(pixel) - from;
    if !within(offset, 1.0) {
        return 0.0;
    }
    let samples = (0..256).map(|i| centre((i % 16, i / 16)) / 16.0 - 0.5);
    samples.filter(|&it| within(offset + it, 0.0)).count() as f64 / 256.0
}

#[test]
fn a_smooth_line_covers_each_pixel_as_far_as_its_rectangle_does() {
    let (mut ink, mut area) = (0.0, 0.0);
    for (seed, mut dice) in seeds(120) {
        let (ends, width) = (ends(&mut dice), dice.magnitude(0.4..20.0));
        let shot = smooth(ends, width);
        for pixel in pixels() {
            let ours = f64::from(shot.color(pixel).r) / 255.0;
            let exact = coverage(ends, width, pixel);
            // The pixel is turned to lie along the line, and at worst shares 83% of its true area.
            assert!(
                (ours - exact).abs() < 0.17,
                "seed {seed}, {pixel:?}: {ours}, not {exact}"
            );
            (ink, area) = (ink + ours, area + exact);
        }
    }
    assert!(
        area > 2000.0 && (ink / area - 1.0).abs() < 0.01,
        "{ink} for {area}"
    );
}

#[test]
fn a_level_smooth_line_has_exact_coverage() {
    let shot = smooth([DVec2::new(2.5, 3.25), DVec2::new(9.0, 3.25)], 1.0);
    let alphas = [(2, 2), (2, 3), (5, 2), (5, 3), (5, 4), (9, 3)].map(|it| shot.color(it).r);
    assert_eq!(alphas, [32, 96, 64, 191, 0, 0]);
}
