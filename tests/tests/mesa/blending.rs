//! Blending and the colour mask.

use smalti_tests::gl::Scene;
use smalti_tests::gl::material::Surface;
use smalti_tests::gl::stage::Stage;
use smalti_tests::gl::state::{Blend, Equation, Factor, Formula, Interpolation, Preset};
use smalti_tests::gl::trial::{Standard, Trial};

fn any(stage: &mut Stage) -> Formula {
    let dice = &mut stage.dice;
    let [source, destination] = [(); 2].map(|()| dice.pick(Factor::ALL));
    Formula(source, destination, dice.pick(Equation::ALL))
}

fn blend(stage: &mut Stage, color: Formula, alpha: Formula) -> Blend {
    Blend {
        color,
        alpha,
        constant: stage.color(),
        preset: None,
    }
}

/// One blend at each pixel. What is under it is faceted, so both renderers start from the same.
fn blended(stage: &mut Stage, blend: Option<Blend>, masked: [bool; 4]) -> Scene {
    let mut under = stage.triangles(4);
    under.state.interpolation = Interpolation::Flat;
    under.state.depth = None;
    let mut over = stage.backdrop();
    if stage.dice.rng.u8(..4) == 0 {
        over.material.surface = Surface::Flat(stage.color());
    }
    (over.state.blend, over.state.masked) = (blend, masked);
    stage.scene(vec![under, over])
}

#[test]
fn every_pair_of_factors_agrees() {
    let mut trial = Trial::new("factors", Standard::Pixels);
    for &source in Factor::ALL {
        for &destination in Factor::ALL {
            trial.judge((source, destination), 1, |stage| {
                let formula = Formula(source, destination, Equation::Add);
                let blend = blend(stage, formula, formula);
                blended(stage, Some(blend), [false; 4])
            });
        }
    }
    trial.finish(7000);
}

#[test]
fn every_equation_agrees_with_every_factor() {
    let mut trial = Trial::new("equations", Standard::Pixels);
    for &equation in Equation::ALL {
        for &source in Factor::ALL {
            trial.judge((equation, source), 1, |stage| {
                let formula = Formula(source, stage.dice.pick(Factor::ALL), equation);
                let blend = blend(stage, formula, formula);
                blended(stage, Some(blend), [false; 4])
            });
        }
    }
    trial.finish(7000);
}

#[test]
fn alpha_may_have_factors_and_an_equation_of_its_own() {
    let mut trial = Trial::new("separate alpha", Standard::Pixels);
    trial.judge((), 50, |stage| {
        let (color, alpha) = (any(stage), any(stage));
        let blend = blend(stage, color, alpha);
        blended(stage, Some(blend), [false; 4])
    });
    trial.finish(7000);
}

#[test]
fn every_colour_mask_agrees_with_and_without_a_blend() {
    let mut trial = Trial::new("colour masks", Standard::Pixels);
    for bits in 0..16 {
        for blends in [false, true] {
            trial.judge((bits, blends), 1, |stage| {
                let formula = any(stage);
                let blend = blends.then(|| blend(stage, formula, formula));
                blended(stage, blend, [1, 2, 4, 8].map(|bit| bits & bit != 0))
            });
        }
    }
    trial.finish(6000);
}

#[test]
fn each_preset_is_the_blend_that_it_is_named_for() {
    use Factor::{DstColor, One, OneMinusSrcAlpha, SrcAlpha, Zero};
    let add = |source, destination| Formula(source, destination, Equation::Add);
    let mut trial = Trial::new("presets", Standard::Pixels);
    for &preset in Preset::ALL {
        let (color, alpha) = match preset {
            Preset::Alpha => (add(SrcAlpha, OneMinusSrcAlpha), add(One, OneMinusSrcAlpha)),
            Preset::Premultiplied => (add(One, OneMinusSrcAlpha), add(One, OneMinusSrcAlpha)),
            Preset::Additive => (add(SrcAlpha, One), add(One, One)),
            Preset::Multiply => (add(DstColor, Zero), add(DstColor, Zero)),
        };
        trial.judge(preset, 12, |stage| {
            let blend = Blend {
                preset: Some(preset),
                ..blend(stage, color, alpha)
            };
            blended(stage, Some(blend), [false; 4])
        });
    }
    trial.finish(7000);
}
