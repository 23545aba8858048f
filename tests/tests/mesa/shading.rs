//! Interpolation and fog.

use std::ops::Range;

use smalti_tests::gl::Mode;
use smalti_tests::gl::material::{Falloff, Fog, Surface};
use smalti_tests::gl::stage::Stage;
use smalti_tests::gl::state::Interpolation;
use smalti_tests::gl::trial::{Standard, Trial};

fn interpolate(mut trial: Trial, interpolation: Interpolation, distances: Range<f64>, spread: f64) {
    for mode in [Mode::Triangles, Mode::TriangleStrip, Mode::TriangleFan] {
        trial.judge(mode, 12, |stage| {
            (stage.distances, stage.spread) = (distances.clone(), spread);
            let mut draw = stage.draw(mode, 5);
            draw.state.interpolation = interpolation;
            stage.scene(vec![draw])
        });
    }
    trial.finish(1500);
}

#[test]
fn smooth_colours_have_perspective() {
    let trial = |name| Trial::new(name, Standard::Drifting);
    interpolate(trial("smooth"), Interpolation::Smooth, 2.0..6.0, 1.1);
    interpolate(trial("smooth, cut"), Interpolation::Smooth, 0.5..12.0, 2.0);
}

#[test]
fn flat_colours_are_those_of_the_last_vertex() {
    let trial = |name| Trial::new(name, Standard::Pixels);
    interpolate(trial("flat"), Interpolation::Flat, 2.0..6.0, 1.1);
    interpolate(trial("flat, cut"), Interpolation::Flat, 0.5..12.0, 2.0);
}

/// Mesa loses such colours from some triangles that it cuts at the screen's sides, so these keep
/// inside them.
#[test]
fn screen_linear_colours_have_no_perspective() {
    let (trial, linear) = (
        |name| Trial::new(name, Standard::Pixels),
        Interpolation::ScreenLinear,
    );
    interpolate(trial("linear"), linear, 2.0..6.0, 0.98);
    interpolate(trial("linear, cut"), linear, 2.0..14.0, 0.98);
}

fn fog(name: &'static str, falloff: fn(&mut Stage) -> Falloff) {
    let mut trial = Trial::new(name, Standard::Pixels);
    trial.judge((), 24, |stage| {
        stage.distances = 2.0..8.0;
        let mut draw = stage.triangles(5);
        if stage.dice.rng.bool() {
            draw.material.surface = Surface::Flat(stage.color());
        }
        draw.material.fog = Some(Fog {
            color: stage.rgb(),
            falloff: falloff(stage),
        });
        stage.scene(vec![draw])
    });
    trial.finish(2000);
}

#[test]
fn linear_fog_agrees() {
    fog("linear fog", |stage| {
        Falloff::Linear(stage.dice.number(0.0..3.5), stage.dice.number(6.0..12.0))
    });
}

#[test]
fn exponential_fog_agrees() {
    fog("exp fog", |stage| {
        Falloff::Exp(stage.dice.number(0.05..0.6))
    });
    fog("exp2 fog", |stage| {
        Falloff::Exp2(stage.dice.number(0.05..0.4))
    });
}
