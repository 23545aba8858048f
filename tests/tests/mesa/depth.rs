//! The depth test.

use smalti_tests::gl::Draw;
use smalti_tests::gl::material::Surface;
use smalti_tests::gl::stage::Stage;
use smalti_tests::gl::state::{Compare, Depth};
use smalti_tests::gl::trial::{Standard, Trial};

/// In one colour, so that a pixel tells which draw won it.
fn solid(stage: &mut Stage, mut draw: Draw, depth: Option<Depth>) -> Draw {
    draw.material.surface = Surface::Flat(stage.color());
    draw.state.depth = depth;
    draw
}

fn layer(stage: &mut Stage, depth: Option<Depth>) -> Draw {
    let draw = stage.triangles(3);
    solid(stage, draw, depth)
}

#[test]
fn every_function_and_mask_agrees_over_any_clear_value() {
    let mut trial = Trial::new("depth functions", Standard::Pixels);
    for &compare in Compare::ALL {
        for write in [false, true] {
            trial.judge((compare, write), 4, |stage| {
                let tested = Depth {
                    write,
                    ..Depth::new(compare)
                };
                let (first, last) = (Depth::new(Compare::Always), Depth::new(Compare::Less));
                let draws = [first, tested, tested, last].map(|it| layer(stage, Some(it)));
                let mut scene = stage.scene(draws.to_vec());
                let between = stage.dice.number(0.2..0.95);
                scene.depth = stage.dice.pick(&[0.0, 1.0, between, between]);
                scene
            });
        }
    }
    trial.finish(2000);
}

#[test]
fn a_second_pass_has_the_very_depths_of_the_first() {
    let mut trial = Trial::new("second pass", Standard::Drifting);
    for &compare in Compare::ALL {
        trial.judge(compare, 4, |stage| {
            // Only one has varyings, so that they are drawn by different loops.
            let first = stage.triangles(4);
            let second = solid(stage, first.clone(), Some(Depth::new(compare)));
            stage.scene(vec![first, second])
        });
    }
    trial.finish(2000);
}

#[test]
fn with_the_test_off_depth_is_neither_read_nor_written() {
    let mut trial = Trial::new("depth off", Standard::Pixels);
    trial.judge((), 12, |stage| {
        let on = Some(Depth::new(Compare::Less));
        let draws = [on, None, on].map(|depth| layer(stage, depth));
        stage.scene(draws.to_vec())
    });
    trial.finish(2000);
}

#[test]
fn bias_moves_depth_by_its_units_and_its_slope() {
    let mut trial = Trial::new("bias", Standard::Pixels);
    for (units, slope) in [(1, 0.0), (0, 1.0), (1, 1.0)] {
        trial.judge((units, slope), 12, |stage| {
            let sign = stage.dice.pick(&[-1, 1]);
            let biased = Depth {
                units: units * sign * stage.dice.rng.i16(100..1500),
                slope: slope * f64::from(sign * stage.dice.rng.i16(4..16)) / 4.0,
                ..Depth::new(stage.dice.pick(&[Compare::Less, Compare::Greater]))
            };
            let wall = layer(stage, Some(Depth::new(Compare::Less)));
            let decal = solid(stage, wall.clone(), Some(biased));
            let other = layer(stage, Some(biased));
            stage.scene(vec![wall, decal, other])
        });
    }
    trial.finish(1500);
}

#[test]
fn a_discarded_fragment_leaves_no_depth() {
    let mut trial = Trial::new("discard", Standard::Pixels);
    trial.judge((), 12, |stage| {
        let mut holed = stage.triangles(6);
        holed.material.cutoff = 128;
        for triangle in holed.vertices.chunks_mut(3) {
            let alpha = stage.dice.pick(&[0, 120, 136, 255]);
            triangle.iter_mut().for_each(|it| it.color[3] = alpha);
        }
        let behind = layer(stage, Some(Depth::new(Compare::Less)));
        stage.scene(vec![holed, behind])
    });
    trial.finish(2000);
}
