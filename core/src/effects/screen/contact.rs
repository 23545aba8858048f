//! Short shadows, from a march towards the light.

use fixed::types::I16F16;

use super::march::March;
use super::prepass::{Prepass, View};
use super::relight::Factor;
use super::resolution::Resolution;
use super::shade::{self, Shade, darkened};
use super::storage::describe;
use crate::target::Target;
use crate::{Error, Renderable, Vec3, scalar};

const STEPS: u16 = 64;

/// The shadows that things cast just beside them, from a light that is far away. They are as sharp as
/// the prepass, and fill the gap that a shadow map's bias leaves.
///
/// It needs only depths. What faces away from the light is left to its shader.
#[derive(Clone)]
pub struct ContactShadows<B> {
    march: March,
    strength: I16F16,
    shade: Shade<B>,
}

describe!(ContactShadows: march, strength);

impl ContactShadows<()> {
    /// The words of its buffer, for a prepass of this resolution: a byte a texel.
    pub const fn words(resolution: Resolution) -> usize {
        shade::words(resolution)
    }
}

impl<B: AsRef<[u32]> + AsMut<[u32]>> ContactShadows<B> {
    /// Rays go `reach` towards the light, and shadows fade in the last quarter of that. A thing is taken
    /// to go on for `thickness` behind its surface. Both are in the world's units.
    #[inline(always)]
    pub const fn new(reach: I16F16, thickness: I16F16, buffer: B) -> Self {
        Self {
            march: March {
                reach,
                thickness,
                steps: STEPS,
            },
            strength: const { scalar(0.75) },
            shade: Shade::new(buffer),
        }
    }

    /// Takes away this share of the light: at first three quarters.
    pub const fn set_strength(&mut self, strength: I16F16) {
        self.strength = strength;
    }

    /// Works them out anew, after the prepass has been drawn, for light from the direction `toward`.
    ///
    /// # Errors
    ///
    /// If the buffer is too small.
    pub fn update(
        &mut self,
        prepass: &Prepass<impl AsRef<[u32]>>,
        toward: Vec3,
    ) -> Result<(), Error> {
        self.shade.update(prepass, |view, plane| {
            fill(view, plane, self.march, toward, self.strength)
        })
    }

    /// Darkens what the frame has drawn so far, which should be what the prepass drew.
    pub fn apply<'a, T: Target>(
        &'a self,
        prepass: &'a Prepass<impl AsRef<[u32]>>,
    ) -> impl Renderable<T> {
        self.shade.apply(prepass)
    }
}

fn fill(view: &View, plane: &mut [[u8; 1]], march: March, toward: Vec3, strength: I16F16) {
    let (depths, caster) = (&view.depths, view.caster(march));
    let toward = depths.optics.axes.apply(toward.normalize());
    depths.map(plane, [u8::ONE], |_, patch| {
        // Light that grazes a surface has little to take away. It counts in full from a sine of 1/4.
        let lit = (patch.normal().fast_dot(toward).to_bits() >> 6).clamp(0, 256) as u32;
        let hit = (caster.as_ref().filter(|_| lit > 0)).and_then(|it| it.cast(patch, toward, 0));
        let shade = hit.map_or(0, |hit| (4 * (256 - hit.spent)).min(256));
        darkened((shade * lit) >> 8, strength)
    });
}
