//! Triangles, lines and points in every arrangement.

use smalti_tests::gl::Mode;
use smalti_tests::gl::stage::Stage;
use smalti_tests::gl::state::Interpolation;
use smalti_tests::gl::trial::{Standard, Trial};

const TRIANGLES: [Mode; 3] = [Mode::Triangles, Mode::TriangleStrip, Mode::TriangleFan];
const LINES: [Mode; 3] = [Mode::Lines, Mode::LineStrip, Mode::LineLoop];

/// Each primitive has one colour, and some triangles are in its way.
fn arrange(name: &'static str, modes: &[Mode], widths: &[f64], set_up: fn(&mut Stage)) -> Trial {
    let mut trial = Trial::new(name, Standard::Pixels);
    for &mode in modes {
        for &width in widths {
            for indexed in [false, true] {
                trial.judge((mode, width, indexed), 4, |stage| {
                    set_up(stage);
                    let mut draw = stage.draw(mode, if mode == Mode::Points { 40 } else { 8 });
                    draw.width = width;
                    draw.state.interpolation = Interpolation::Flat;
                    let draw = if indexed { stage.indexed(draw) } else { draw };
                    // It leaves only depth, so that the pixels counted are those of `draw`.
                    let mut screen = stage.triangles(1);
                    screen.state.masked = [true; 4];
                    stage.scene(vec![screen, draw])
                });
            }
        }
    }
    trial
}

fn inside(stage: &mut Stage) {
    stage.spread = 0.95;
}

/// Through the near and far planes, past the eye, and off every side.
fn clipped(stage: &mut Stage) {
    (stage.distances, stage.spread) = (-2.0..13.0, 1.8);
}

/// Far enough to the side that coordinates would overflow.
fn vast(stage: &mut Stage) {
    stage.spread = 60.0;
}

#[test]
fn triangle_lists_strips_and_fans_cover_the_same_pixels() {
    arrange("triangles", &TRIANGLES, &[1.0], inside).finish(2000);
}

#[test]
fn clipped_triangles_cover_the_same_pixels() {
    arrange("clipped triangles", &TRIANGLES, &[1.0], clipped).finish(2000);
    arrange("vast triangles", &TRIANGLES, &[1.0], vast).finish(1000);
}

#[test]
fn line_lists_strips_and_loops_cover_the_same_pixels() {
    arrange("lines", &LINES, &[1.0], inside).finish(200);
}

#[test]
fn clipped_lines_cover_the_same_pixels() {
    arrange("clipped lines", &LINES, &[1.0], clipped).finish(100);
}

#[test]
fn wide_lines_cover_the_same_pixels() {
    arrange("wide lines", &LINES, &[2.0, 3.0, 6.0], inside).finish(600);
}

#[test]
fn points_of_any_size_cover_the_same_pixels() {
    let sizes = [1.0, 2.0, 3.5, 8.0, 15.0];
    arrange("points", &[Mode::Points], &sizes, inside).finish(600);
}

#[test]
fn points_beyond_the_near_and_far_planes_are_dropped() {
    let deep = |stage: &mut Stage| (stage.distances, stage.spread) = (-2.0..13.0, 0.95);
    arrange("clipped points", &[Mode::Points], &[4.0, 9.0], deep).finish(500);
}

#[test]
fn colours_run_along_a_line_with_perspective() {
    let mut trial = Trial::new("smooth lines", Standard::Pixels);
    for mode in LINES {
        trial.judge(mode, 8, |stage| {
            inside(stage);
            let draw = stage.draw(mode, 8);
            stage.scene(vec![draw])
        });
    }
    trial.finish(200);
}
