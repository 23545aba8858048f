//! Culling, winding, the viewport and the scissor.

use smalti_tests::gl::Mode;
use smalti_tests::gl::state::{Face, Interpolation};
use smalti_tests::gl::trial::{Standard, Trial};

#[test]
fn culling_follows_the_winding_in_lists_strips_and_fans() {
    let mut trial = Trial::new("cull", Standard::Pixels);
    for mode in [Mode::Triangles, Mode::TriangleStrip, Mode::TriangleFan] {
        for cull in [None, Some(Face::Front), Some(Face::Back)] {
            for clockwise in [false, true] {
                trial.judge((mode, cull, clockwise), 3, |stage| {
                    let mut draw = stage.draw(mode, 7);
                    (draw.state.cull, draw.state.clockwise) = (cull, clockwise);
                    draw.state.interpolation = Interpolation::Flat;
                    stage.scene(vec![draw])
                });
            }
        }
    }
    trial.finish(1500);
}

#[test]
fn a_triangle_that_passes_the_eye_keeps_its_facing() {
    let mut trial = Trial::new("cull and clip", Standard::Pixels);
    for &face in Face::ALL {
        trial.judge(face, 20, |stage| {
            stage.distances = -3.0..8.0;
            let mut draw = stage.triangles(6);
            draw.state.cull = Some(face);
            draw.state.interpolation = Interpolation::Flat;
            stage.scene(vec![draw])
        });
    }
    trial.finish(1000);
}

#[test]
fn viewports_place_and_scissors_cut_each_draw() {
    let mut trial = Trial::new("windows", Standard::Pixels);
    for (viewport, scissor) in [(true, false), (false, true), (true, true)] {
        trial.judge((viewport, scissor), 16, |stage| {
            stage.spread = 1.6;
            let draws = [(); 3].map(|()| {
                if viewport {
                    stage.viewport = stage.rect();
                }
                let mut draw = stage.triangles(3);
                draw.state.scissor = scissor.then(|| stage.rect());
                draw.state.interpolation = Interpolation::Flat;
                draw
            });
            stage.scene(draws.to_vec())
        });
    }
    trial.finish(1500);
}
