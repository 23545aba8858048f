//! Says whether Smalti's picture of a scene is right, pixel by pixel.
//!
//! A pixel is right if each channel lies within what the reference gives very near its centre, give
//! or take rounding. Each allowance is a precision that Smalti documents.

use std::cell::LazyCell;

use glam::{DVec2, DVec3};
use image::Rgb;

use crate::picture::{Picture, save_evidence};
use crate::reference::{Gouraud, Precision, Reference, Rules, centre};
use crate::scene::{Blend, Draw, Filter, Format, Scene};
use crate::{baked, slices};

/// How far an edge may move, in pixels along each axis: one of the sixteen sub-pixels.
pub const SUBPIXEL: f64 = 1.0 / 16.0;
/// How far a varying may move besides: perspective is followed to a quarter of a pixel.
pub const PERSPECTIVE: f64 = 0.25;
/// How far a mipmap level may be off. OpenGL allows half a level either way.
const LEVEL: f64 = 0.25;

const PRECISION: Precision = Precision {
    position: SUBPIXEL,
    // Sixteen bits: one step for the division at a vertex, and one for dropping the fraction.
    depth: 2.0 / 65536.0,
    // Eight-bit weights along two axes, and an eight-bit result.
    alpha: 3.0 / 255.0,
};

/// A step of RGB565's red and blue, or of a weight out of 32, in 255ths.
const STEP: f64 = 255.0 / 31.0;

/// Once this many pixels are wrong, the rest are not looked into.
const ENOUGH: usize = 200;

/// How a scene reaches Smalti.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    /// As meshes of slices and built-in materials.
    Slices,
    /// As a GLB file, baked.
    Baked,
}

impl Route {
    /// Smalti's picture.
    pub fn draw(self, scene: &Scene) -> Picture {
        match self {
            Self::Slices => slices::draw(scene, slices::setup(scene)),
            Self::Baked => baked::draw(&baked::bake(scene), slices::setup(scene)),
        }
    }
}

/// What was found in one or more pictures.
#[derive(Debug, Default)]
pub struct Verdict {
    /// Pixels that the reference draws on.
    covered: usize,
    /// Pixels that differ where the reference finds a close call.
    excused: usize,
    /// A line for each wrong picture.
    faults: Vec<String>,
}

impl Verdict {
    /// Draws a scene by `route`, and judges it.
    pub fn draw(&mut self, name: &str, scene: &Scene, route: Route) {
        self.judge(name, scene, route, &route.draw(scene));
    }

    /// Judges a picture that was drawn by `route`.
    pub fn judge(&mut self, name: &str, scene: &Scene, route: Route, picture: &Picture) {
        assert_eq!(<[u32; 2]>::from(picture.dimensions()), scene.size);
        let gouraud = match route {
            Route::Slices => Gouraud::Light,
            Route::Baked => Gouraud::Product,
        };
        let rules = Rules {
            gouraud,
            snap: None,
            precision: PRECISION,
        };
        let reference = Reference::new(scene, rules);
        // Snapping can turn a sliver over or change its slopes, which no nearby sample shows.
        let snapped = LazyCell::new(|| {
            Reference::new(
                scene,
                Rules {
                    snap: Some(SUBPIXEL),
                    ..rules
                },
            )
        });
        let (reach, rounding) = (reach(scene), rounding(scene, route));
        let mut wrong = Vec::new();
        for (x, y, pixel) in picture.enumerate_pixels() {
            let color = DVec3::from_array(pixel.0.map(f64::from));
            let sample = reference.sample(centre(x, y), 0.0);
            self.covered += usize::from(sample.covered);
            let (mut least, mut most) = (DVec3::from(sample.color), DVec3::from(sample.color));
            let (mut close_call, mut probes) = (sample.close_call, probes());
            while (least - color).max(color - most).max_element() > rounding {
                let Some(probe) = probes.next().filter(|_| !sample.close_call) else {
                    match close_call {
                        true => self.excused += 1,
                        false => wrong.push((x, y, sample.color.map(f64::round))),
                    }
                    break;
                };
                for renderer in [&reference, &snapped] {
                    let near =
                        renderer.sample(centre(x, y) + probe.truncate() * reach, probe.z * LEVEL);
                    (least, most) = (least.min(near.color.into()), most.max(near.color.into()));
                    close_call |= near.close_call;
                }
            }
            if wrong.len() == ENOUGH {
                break;
            }
        }
        if let Some(&(x, y, expected)) = wrong.first() {
            let mut marked = picture.clone();
            marked.iter_mut().for_each(|channel| *channel /= 4);
            wrong
                .iter()
                .for_each(|&(x, y, _)| marked[(x, y)] = Rgb([255, 0, 255]));
            let evidence = save_evidence(name, &[&reference.picture(), picture, &marked]);
            self.faults.push(format!(
                "{name}: {} wrong; ({x}, {y}) is {:?}, not {expected:?} within {rounding:.0}; see {}",
                wrong.len(),
                picture[(x, y)].0,
                evidence.display()
            ));
        }
    }

    /// Whether no pixel was wrong.
    pub fn is_clean(&self) -> bool {
        self.faults.is_empty()
    }

    /// Fails if a pixel was wrong, or if too few were judged for that to mean much.
    #[track_caller]
    pub fn assert_right(&self) {
        let Self {
            covered,
            excused,
            faults,
        } = self;
        assert!(faults.is_empty(), "{}", faults.join("\n"));
        assert!(
            *covered > 20 * excused,
            "{excused} of {covered} drawn pixels were too close to call"
        );
    }
}

/// Fails unless Smalti draws the scene rightly by both routes.
#[track_caller]
pub fn assert_right(name: &str, scene: &Scene) {
    let mut verdict = Verdict::default();
    for route in [Route::Slices, Route::Baked] {
        verdict.draw(&format!("{name} {route:?}"), scene, route);
    }
    verdict.assert_right();
}

/// Points of the cube from -1 to 1, for a place in the pixel and a mipmap level: its middle, its
/// corners, and then a sequence that fills it evenly.
fn probes() -> impl Iterator<Item = DVec3> {
    const STRIDE: DVec3 = DVec3::new(0.819_172_513, 0.671_043_607, 0.549_700_478);
    let corners =
        (0..8).map(|i| DVec2::new((i & 1).into(), (i >> 1 & 1).into()).extend((i >> 2).into()));
    [DVec3::splat(0.5)]
        .into_iter()
        .chain(corners)
        .chain((1..1000).map(|i| (STRIDE * f64::from(i)).fract()))
        .map(|it| it * 2.0 - 1.0)
}

/// How far from a pixel's centre its colour may have come from.
fn reach(scene: &Scene) -> f64 {
    let varies = |Draw { material, .. }: &Draw| {
        material.lit || material.color.is_none() || material.texture.is_some()
    };
    SUBPIXEL
        + if scene.draws.iter().any(varies) {
            PERSPECTIVE
        } else {
            0.0
        }
}

/// How far rounding may take a channel, in 255ths.
fn rounding(scene: &Scene, route: Route) -> f64 {
    let shading = |Draw { material, .. }: &Draw| {
        // The bits that RGB565 drops, and eight-bit arithmetic before that.
        let mut error = STEP + 1.0;
        if let Some(texture) = &material.texture {
            // The baker stores every opaque texture as RGB565, to the nearest step.
            let coarse = texture.format == Format::Rgb565 || route == Route::Baked;
            let weight = if coarse { STEP } else { 1.0 };
            error += if coarse && texture.format != Format::Rgb565 {
                STEP / 2.0
            } else {
                0.0
            };
            let linear = [texture.magnify, texture.minify].contains(&Filter::Linear);
            // Weights are cut short by up to a step along each axis, and between levels.
            error += if linear { 2.0 * weight } else { 0.0 };
            error += if texture.mipmap == Some(Filter::Linear) {
                weight
            } else {
                0.0
            };
            error += if material.lit { weight / 2.0 } else { 0.0 };
        }
        // Baked normals have eight bits.
        error
            + if material.lit && route == Route::Baked {
                2.0
            } else {
                0.0
            }
    };
    // Half a step of alpha and half a step of the result, for a draw's front and its back.
    let blended = scene
        .draws
        .iter()
        .filter(|draw| draw.state.blend == Blend::Alpha);
    scene.draws.iter().map(shading).fold(0.0, f64::max) + STEP * blended.count().min(2) as f64
}
