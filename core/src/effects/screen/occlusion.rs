//! Ambient occlusion.

use fixed::types::I16F16;

use super::blur::blur;
use super::depths::Depths;
use super::horizon::hidden;
use super::prepass::Prepass;
use super::relight::Factor;
use super::resolution::Resolution;
use super::shade::{self, Shade, darkened};
use super::storage::describe;
use crate::target::Target;
use crate::{Error, Renderable};

/// Darkens corners and creases, by how much of the sky is hidden from them by what is near.
///
/// It needs only depths, so it works with any shader and on any target that has them.
#[derive(Clone)]
pub struct AmbientOcclusion<B> {
    radius: I16F16,
    strength: I16F16,
    shade: Shade<B>,
}

describe!(AmbientOcclusion: radius, strength);

impl AmbientOcclusion<()> {
    /// The words of its buffer, for a prepass of this resolution: a byte a texel.
    pub const fn words(resolution: Resolution) -> usize {
        shade::words(resolution)
    }
}

impl<B: AsRef<[u32]> + AsMut<[u32]>> AmbientOcclusion<B> {
    /// What is `radius` away, in the world's units, no longer counts; nor does what is 255 texels away.
    #[inline(always)]
    pub const fn new(radius: I16F16, buffer: B) -> Self {
        Self {
            radius,
            strength: I16F16::ONE,
            shade: Shade::new(buffer),
        }
    }

    /// Takes away so many times the light that is hidden: 0 to 16, and at first one.
    pub const fn set_strength(&mut self, strength: I16F16) {
        self.strength = strength;
    }

    /// Works it out anew, after the prepass has been drawn.
    ///
    /// # Errors
    ///
    /// If the buffer is too small.
    pub fn update(&mut self, prepass: &Prepass<impl AsRef<[u32]>>) -> Result<(), Error> {
        self.shade.update(prepass, |view, plane| {
            fill(&view.depths, plane, self.radius, self.strength)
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

fn fill(depths: &Depths, plane: &mut [[u8; 1]], radius: I16F16, strength: I16F16) {
    depths.map(plane, [u8::ONE], |texel, patch| {
        let radius = depths.optics.texels(radius, patch.nearness).to_bits() >> 4;
        darkened(hidden(depths, texel, patch, radius as i32), strength)
    });
    blur(depths, plane);
}
