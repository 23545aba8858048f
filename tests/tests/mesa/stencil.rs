//! The stencil test and its operations.

use smalti_tests::gl::material::Surface;
use smalti_tests::gl::stage::Stage;
use smalti_tests::gl::state::{Compare, Operation, Stencil};
use smalti_tests::gl::trial::{Standard, Trial};
use smalti_tests::gl::{Draw, Mode, Scene};

/// Few enough to be equal often, and at the ends where operations clamp or wrap.
const VALUES: [u8; 6] = [0, 1, 0x5a, 0x80, 254, 255];

fn plain(stage: &mut Stage, compare: Compare, operations: [Operation; 3]) -> Stencil {
    Stencil {
        compare,
        reference: stage.dice.pick(&VALUES),
        read_mask: 255,
        write_mask: 255,
        operations,
    }
}

fn any(stage: &mut Stage) -> Stencil {
    let dice = &mut stage.dice;
    Stencil {
        compare: dice.pick(Compare::ALL),
        reference: dice.rng.u8(..),
        read_mask: dice.rng.u8(..) & dice.rng.u8(..),
        write_mask: dice.rng.u8(..),
        operations: [(); 3].map(|()| dice.pick(Operation::ALL)),
    }
}

fn stencilled(stage: &mut Stage, mut draw: Draw, faces: [Stencil; 2]) -> Draw {
    draw.material.surface = Surface::Flat(stage.color());
    draw.state.stencil = Some(faces);
    draw
}

/// Four triangles with this state, over patches of many stencil values and depths.
fn over_patches(stage: &mut Stage, faces: [Stencil; 2]) -> Scene {
    let patch = |_| {
        let stamp = plain(stage, Compare::Always, [Operation::Replace; 3]);
        let draw = stage.triangles(2);
        stencilled(stage, draw, [stamp; 2])
    };
    let mut draws: Vec<_> = (0..3).map(patch).collect();
    let tested = stage.triangles(4);
    draws.push(stencilled(stage, tested, faces));
    Scene {
        stencil: stage.dice.pick(&VALUES),
        ..stage.scene(draws)
    }
}

fn last(scene: &mut Scene) -> &mut Draw {
    scene.draws.last_mut().expect("the tested draw")
}

#[test]
fn every_function_agrees() {
    let mut trial = Trial::new("stencil functions", Standard::Pixels);
    for &compare in Compare::ALL {
        trial.judge(compare, 5, |stage| {
            let stencil = plain(stage, compare, [Operation::Keep; 3]);
            over_patches(stage, [stencil; 2])
        });
    }
    trial.finish(2500);
}

#[test]
fn every_operation_agrees_on_each_outcome() {
    let mut trial = Trial::new("stencil operations", Standard::Pixels);
    for &operation in Operation::ALL {
        for outcome in 0..3 {
            trial.judge((operation, outcome), 3, |stage| {
                let mut operations = [Operation::Keep; 3];
                operations[outcome] = operation;
                let mut stencil = plain(stage, Compare::NotEqual, operations);
                if outcome == 0 {
                    stencil.compare = Compare::Equal;
                }
                over_patches(stage, [stencil; 2])
            });
        }
    }
    trial.finish(2500);
}

#[test]
fn masks_limit_what_is_read_and_written() {
    let mut trial = Trial::new("stencil masks", Standard::Pixels);
    trial.judge((), 30, |stage| {
        let stencil = any(stage);
        over_patches(stage, [stencil; 2])
    });
    trial.finish(2500);
}

#[test]
fn each_face_has_its_own_state_in_either_winding() {
    let mut trial = Trial::new("two-sided stencil", Standard::Pixels);
    for clockwise in [false, true] {
        trial.judge(clockwise, 15, |stage| {
            let faces = [any(stage), any(stage)];
            let mut scene = over_patches(stage, faces);
            last(&mut scene).state.clockwise = clockwise;
            scene
        });
    }
    trial.finish(2500);
}

#[test]
fn with_no_depth_test_the_depth_test_passes() {
    let mut trial = Trial::new("stencil alone", Standard::Pixels);
    trial.judge((), 12, |stage| {
        let stencil = any(stage);
        let mut scene = over_patches(stage, [stencil; 2]);
        last(&mut scene).state.depth = None;
        scene
    });
    trial.finish(2500);
}

#[test]
fn a_discarded_fragment_changes_no_stencil_value() {
    let mut trial = Trial::new("stencil and discard", Standard::Pixels);
    trial.judge((), 16, |stage| {
        let stencil = any(stage);
        let mut scene = over_patches(stage, [stencil; 2]);
        let draw = last(&mut scene);
        (draw.material.surface, draw.material.cutoff) = (Surface::Colors, 128);
        for (at, vertex) in draw.vertices.iter_mut().enumerate() {
            vertex.color[3] = if at / 3 % 2 == 0 { 30 } else { 220 };
        }
        scene
    });
    trial.finish(2500);
}

#[test]
fn points_take_the_state_of_front_faces() {
    let mut trial = Trial::new("stencil of points", Standard::Pixels);
    for clockwise in [false, true] {
        trial.judge(clockwise, 6, |stage| {
            let faces = [any(stage), any(stage)];
            let mut scene = over_patches(stage, faces);
            stage.spread = 0.8;
            let mut points = stage.draw(Mode::Points, 12);
            (points.width, points.state.clockwise) = (12.0, clockwise);
            points.state.stencil = Some(faces);
            *last(&mut scene) = points;
            scene
        });
    }
    trial.finish(2500);
}
