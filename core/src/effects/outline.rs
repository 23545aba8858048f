//! Lines around things, from their depths.

use fixed::types::I16F16;

use super::post::{Filter, PixelRef};
use crate::color::Rgba;
use crate::math::wide;
use crate::target::Pixel;
use crate::view::Camera;

/// Depths here are out of this.
const ONE: i32 = 1 << 16;
/// What rounding may add to a plane's second difference.
const NOISE: i32 = 6;

/// Colours the last pixel of a surface, where it stands before another or before nothing. It is a
/// filter for a target [`WithApron<1>`](crate::target::WithApron).
///
/// A plane's depth changes evenly across the screen, so no slope is taken for a step.
///
/// ```
/// # use smalti::effects::{Outline, Post};
/// # use smalti::target::WithApron;
/// # use smalti::{Angle, Camera, Renderable, Rgba, scalar};
/// # let camera = Camera::perspective(Angle::degrees(60));
/// let ink: &dyn Renderable<WithApron<1>> = &Post::new(Outline::new(Rgba::BLACK, &camera, scalar(0.2)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Outline {
    color: Rgba,
    /// The least step in depth, at the rate that depth has at the near plane.
    step: u32,
    /// `1 - near / far` with perspective, and zero without.
    taper: u32,
    word: Option<usize>,
}

impl Outline {
    /// Where what lies behind is more than `step` farther from `camera`, in the world's units.
    pub const fn new(color: Rgba, camera: &Camera, step: I16F16) -> Self {
        let (near, far) = (camera.near().to_bits(), camera.far().to_bits());
        let (step, range) = (
            step.to_bits().unsigned_abs() as u64,
            far.abs_diff(near) as u64,
        );
        let (step, taper) = match camera.is_perspective() {
            true => (
                wide::quotient(step * far as u64, near as u64),
                wide::quotient(range << 16, far as u64),
            ),
            false => (step, 0),
        };
        let step = wide::quotient(step.saturating_mul(ONE as u64), range);
        Self {
            color,
            step: if step >> 32 == 0 {
                step as u32
            } else {
                u32::MAX
            },
            taper: taper as u32,
            word: None,
        }
    }

    /// Also between pixels that differ in this word of their
    /// [attachments](crate::target::WithAttachments), such as an object's number.
    pub const fn between(self, word: usize) -> Self {
        Self {
            word: Some(word),
            ..self
        }
    }

    /// Whether `pixel` is on the near side of an edge with either of two opposite neighbours.
    #[inline(always)]
    fn is_edge<P: Pixel>(
        &self,
        pixel: &PixelRef<'_, P>,
        [before, after]: [PixelRef<'_, P>; 2],
    ) -> bool {
        let depth = |pixel: &PixelRef<'_, P>| pixel.depth().to_bits();
        let (own, first, last) = (depth(pixel), depth(&before), depth(&after));
        if let Some(word) = self.word {
            let mine = pixel.attachments().get(word);
            let parts = |other: &PixelRef<'_, P>, depth: i32| {
                let theirs = other.attachments().get(word);
                mine != theirs && (own, mine) < (depth, theirs)
            };
            if parts(&before, first) || parts(&after, last) {
                return true;
            }
        }
        if (first | last) & !own & ONE != 0 {
            return true;
        }
        let bend = first + last - 2 * own;
        // Snapping vertices bends a steep surface a little. At the screen's side its slope is unknown.
        bend > NOISE
            && bend > (first - own).abs().min((last - own).abs())
            && before.position() != pixel.position()
            && after.position() != pixel.position()
            && self.is_step(own, bend.min(first.max(last) - own))
    }

    /// With perspective, a step's depth shrinks with the distance of each of its sides.
    #[inline(never)]
    fn is_step(&self, depth: i32, rise: i32) -> bool {
        let nearness =
            |depth: i32| ONE as u64 - ((depth.min(ONE) as u64 * u64::from(self.taper)) >> 16);
        (rise as u64) << 32 > u64::from(self.step) * nearness(depth) * nearness(depth + rise)
    }
}

impl<P: Pixel> Filter<P> for Outline {
    type Color = Rgba;

    const REACH: u32 = 1;

    #[inline(always)]
    fn color(&self, pixel: PixelRef<'_, P>) -> Option<Rgba> {
        (self.is_edge(&pixel, [pixel.beside(-1, 0), pixel.beside(1, 0)])
            || self.is_edge(&pixel, [pixel.beside(0, -1), pixel.beside(0, 1)]))
        .then_some(self.color)
    }
}
