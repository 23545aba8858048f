//! Draws seeded scenes with both renderers, and compares them.

use std::fmt::Debug;

use glam::DVec2;
use image::Rgb;

use super::doubt::{self, DEPTH_STEPS, Doubt, SNAP, shifts};
use super::mesa::Mesa;
use super::stage::Stage;
use super::{Buffers, SIZE, Scene, subject};
use crate::picture::{Picture, save_evidence};
use crate::random::cases;
use crate::rule::Comparison;
use crate::scene::Color;

/// How pictures are compared, away from edges and depth ties.
#[derive(Clone, Copy, Debug)]
pub enum Standard {
    /// Every stencil value is Mesa's, every depth is within
    /// [`DEPTH_STEPS`], and every channel is within 3/255.
    Pixels,
    /// The same, but a channel may be near what Mesa has within [`DRIFT`] of the pixel.
    Drifting,
    /// Colour and alpha each go by [`Comparison`].
    Pictures {
        /// Whether renderers have to estimate a level.
        mipmapped: bool,
    },
}

/// How far a varying may move, in pixels: Smalti's perspective is exact only every few columns.
pub const DRIFT: f64 = 0.25;

/// Out of 255. Each renderer rounds a fragment, both products of a blend, and their sum.
const CHANNEL: u8 = 3;

/// The most that a test may leave in doubt, as a share of what it draws.
const DOUBTFUL: f64 = 0.3;

/// The scenes of one test, and how they fared.
pub struct Trial {
    name: &'static str,
    standard: Standard,
    /// Without a stencil, and with one.
    judges: [Option<Mesa>; 2],
    scenes: u64,
    /// Pixels that were compared, and that Mesa's draws changed.
    compared: usize,
    doubtful: usize,
    worst: u8,
    failures: Vec<String>,
}

impl Trial {
    /// The name seeds the scenes, and names the pictures of failures.
    pub fn new(name: &'static str, standard: Standard) -> Self {
        Self {
            name,
            standard,
            judges: [None, None],
            scenes: 0,
            compared: 0,
            doubtful: 0,
            worst: 0,
            failures: Vec::new(),
        }
    }

    /// Judges `count` seeded scenes. `case` tells them from the test's others.
    pub fn judge(&mut self, case: impl Debug, count: u32, make: impl Fn(&mut Stage) -> Scene) {
        for round in 0..cases(count) {
            let name = format!("{} {case:?} {round}", self.name);
            let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
            let scene = make(&mut Stage::new(name.bytes().fold(1, mix)));
            self.scenes += 1;
            if let Err(failure) = self.compare(&name, &scene) {
                self.failures.push(format!("{name}: {failure}"));
            }
        }
    }

    /// Fails if a scene did, or if on average under `least` drawn pixels of each were compared.
    #[track_caller]
    pub fn finish(self, least: usize) {
        let (name, scenes, compared) = (self.name, self.scenes as usize, self.compared);
        let doubtful = self.doubtful as f64 / (compared + self.doubtful) as f64;
        let percent = 100.0 * doubtful;
        print!("{name}: {compared} drawn pixels in {scenes} scenes, {percent:.1}% in doubt");
        match self.standard {
            Standard::Pictures { .. } => println!(),
            _ => println!(", worst channel {}/255", self.worst),
        }
        let (failed, shown) = (self.failures.len(), self.failures.len().min(8));
        let list = self.failures[..shown].join("\n");
        assert!(failed == 0, "{failed} of {scenes} scenes differ:\n{list}");
        assert!(compared > least * scenes, "too few pixels were compared");
        assert!(doubtful < DOUBTFUL, "too many pixels were in doubt");
    }

    fn compare(&mut self, name: &str, scene: &Scene) -> Result<(), String> {
        let stencil = scene.draws.iter().any(|it| it.state.stencil.is_some());
        let mesa = self.judges[usize::from(stencil)].get_or_insert_with(|| Mesa::new(stencil));
        let (expected, mut actual) = (mesa.draw(scene, DVec2::ZERO), subject::draw(scene));
        let doubts = doubt::find(mesa, scene);
        let mut settled = Vec::new();
        for (at, &doubt) in doubts.iter().enumerate() {
            let drawn =
                expected.colors[at] != scene.color || expected.stencils[at] != scene.stencil;
            if doubt == Doubt::All {
                self.doubtful += usize::from(drawn);
                // On so small a screen, one edge along a row of pixels is more than the rule allows.
                actual.colors[at] = expected.colors[at];
            } else {
                self.compared += usize::from(drawn);
                settled.push(at);
            }
        }
        let drift = match self.standard {
            Standard::Pixels => 0.0,
            Standard::Drifting => DRIFT,
            Standard::Pictures { mipmapped } => {
                return compare_pictures(name, &expected, &actual, mipmapped);
            }
        };
        let snapped = shifts(SNAP).map(|shift| mesa.draw(scene, shift));
        let mut drifted = vec![expected.clone()];
        if drift > 0.0 {
            drifted.extend(shifts(drift).map(|shift| mesa.draw(scene, shift)));
        }
        let mut wrong = Vec::new();
        for at in settled {
            let error = (0..4).map(|channel| {
                let allowed = drifted.iter().map(|it| it.colors[at][channel].into());
                beyond(actual.colors[at][channel].into(), allowed) as u8
            });
            let error = error.fold(0, u8::max);
            self.worst = self.worst.max(error);
            let depths = snapped.iter().map(|it| it.depths[at]);
            if error > CHANNEL
                || doubts[at] == Doubt::None && beyond(actual.depths[at], depths) > DEPTH_STEPS
                || actual.stencils[at] != expected.stencils[at]
            {
                wrong.push(at);
            }
        }
        match wrong.is_empty() {
            true => Ok(()),
            false => Err(describe(name, [&expected, &actual], &doubts, &wrong)),
        }
    }
}

/// How far `value` lies outside the range of `allowed`.
fn beyond(value: f64, allowed: impl Iterator<Item = f64> + Clone) -> f64 {
    let low = allowed.clone().fold(f64::MAX, f64::min);
    (value - value.clamp(low, allowed.fold(f64::MIN, f64::max))).abs()
}

fn compare_pictures(
    name: &str,
    expected: &Buffers,
    actual: &Buffers,
    mipmapped: bool,
) -> Result<(), String> {
    // The rule takes black for background, and alpha may be zero everywhere.
    let alpha = |color: Color| [color[3], color[3], color[3].max(1)];
    for part in [rgb, alpha] {
        let [expected, actual] = [expected, actual].map(|it| picture(|at| part(it.colors[at])));
        let comparison = Comparison::new(&expected, &actual, mipmapped);
        if !comparison.passes() {
            let path = save_evidence(name, &[&expected, &actual]);
            return Err(format!("{comparison:.4?}; see {}", path.display()));
        }
    }
    Ok(())
}

/// Saves Mesa's picture, Smalti's, and one with wrong pixels in magenta and doubtful ones in grey.
fn describe(name: &str, both: [&Buffers; 2], doubts: &[Doubt], wrong: &[usize]) -> String {
    let marks = picture(|at| match wrong.binary_search(&at) {
        Ok(_) => [255, 0, 255],
        Err(_) => [doubts[at] as u8 * 50; 3],
    });
    let [expected, actual] = both.map(|it| picture(|at| rgb(it.colors[at])));
    let path = save_evidence(name, &[&expected, &actual, &marks]);
    let at = wrong[wrong.len() / 2];
    let [expected, actual] = both.map(|it| (it.colors[at], it.depths[at].round(), it.stencils[at]));
    format!(
        "{} pixels; ({}, {}) has colour, depth and stencil {actual:?}, not {expected:?}; see {}",
        wrong.len(),
        at as u32 % SIZE[0],
        at as u32 / SIZE[0],
        path.display()
    )
}

fn picture(pixel: impl Fn(usize) -> [u8; 3]) -> Picture {
    let [width, height] = SIZE;
    Picture::from_fn(width, height, |x, y| Rgb(pixel((y * width + x) as usize)))
}

fn rgb([red, green, blue, _]: Color) -> [u8; 3] {
    [red, green, blue]
}
