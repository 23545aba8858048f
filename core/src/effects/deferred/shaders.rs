//! The two ways to draw a surface under [`Lights`]: to be lit later, or at once.

use core::marker::PhantomData;

use fixed::types::I16F16;

use super::lights::Lights;
use super::normal::{GLOSSIEST, pack};
use super::site::{Eye, Facing, Shade, shade};
use crate::color::{Radiance, Rgba};
use crate::math::{Affine, NormalMatrix, Vec3};
use crate::mesh::Vertex;
use crate::shader::{Fragment, Shader};
use crate::varying::Varying;
use crate::view::Placement;

/// Leaves a shader's colour in the pixel and its normal in the first attachment, for
/// [`Lighting`](super::Lighting). Further attachments are the inner shader's.
///
/// It must be the outermost shader of an opaque draw that writes depth, and the mesh needs normals.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Deferred<S> {
    surface: S,
    /// In the world.
    normals: NormalMatrix,
    gloss: u32,
}

impl<S: Shader> Deferred<S> {
    /// A matte surface of this colour.
    pub const fn new(surface: S) -> Self {
        Self {
            surface,
            normals: NormalMatrix::IDENTITY,
            gloss: 0,
        }
    }

    /// Adds so much of each light as a highlight, from 0 to 1 in fifteen steps: Phong's, with an exponent
    /// of 32.
    pub fn gloss(self, gloss: I16F16) -> Self {
        let share = gloss.to_bits().clamp(0, 1 << 16) as u32;
        Self {
            gloss: (share * GLOSSIEST + (1 << 15)) >> 16,
            ..self
        }
    }
}

impl<S: Shader> Shader for Deferred<S> {
    /// The surface's, and 256 times the normal.
    #[doc(hidden)]
    type Varyings = (S::Varyings, Vec3);
    type Color = S::Color;

    const DERIVATIVES: bool = S::DERIVATIVES;
    const WRITES_DEPTH: bool = S::WRITES_DEPTH;

    fn prepare(&mut self, placement: &Placement<'_>) {
        self.surface.prepare(placement);
        self.normals = placement.normal_matrix();
    }

    #[inline(always)]
    fn varyings(&self, vertex: &Vertex) -> Self::Varyings {
        let normal = Varying::zip([self.normals.apply(vertex.normal)], &|[part]| part << 8);
        (self.surface.varyings(vertex), normal)
    }

    #[inline(always)]
    fn fragment(&self, fragment: &Fragment<Self::Varyings>) -> Option<S::Color> {
        self.surface.fragment(&fragment.map(|varyings| varyings.0))
    }

    #[inline(always)]
    fn depth(&self, fragment: &Fragment<Self::Varyings>) -> I16F16 {
        self.surface.depth(&fragment.map(|varyings| varyings.0))
    }

    #[inline(always)]
    fn attach(&self, fragment: &Fragment<Self::Varyings>, words: &mut [u32]) {
        if let [word, rest @ ..] = words {
            *word = pack(fragment.varyings.1.to_bits(), self.gloss);
            (self.surface).attach(&fragment.map(|varyings| varyings.0), rest);
        }
    }
}

/// Lights each fragment as it is drawn, as [`Lighting`](super::Lighting) would: for translucent draws.
/// It tries every light at every fragment, and leaves each as soon as it is found to be too far.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Forward<'a, S, C = Rgba> {
    unlit: Deferred<S>,
    lights: &'a Lights<'a>,
    transform: Affine,
    eye: Eye,
    color: PhantomData<C>,
}

impl<'a, S: Shader> Forward<'a, S> {
    /// A matte surface of this colour. The mesh needs normals.
    pub const fn new(surface: S, lights: &'a Lights<'a>) -> Self {
        Self {
            unlit: Deferred::new(surface),
            lights,
            transform: Affine::IDENTITY,
            eye: Eye::At([0; 3]),
            color: PhantomData,
        }
    }

    /// In linear light and beyond white, for an [`Hdr`](crate::target::Hdr) target.
    pub fn linear(self) -> Forward<'a, S, Radiance> {
        Forward {
            unlit: self.unlit,
            lights: self.lights,
            transform: self.transform,
            eye: self.eye,
            color: PhantomData,
        }
    }
}

impl<S: Shader, C> Forward<'_, S, C> {
    /// As [`Deferred::gloss`].
    pub fn gloss(self, gloss: I16F16) -> Self {
        Self {
            unlit: self.unlit.gloss(gloss),
            ..self
        }
    }
}

impl<S: Shader, C: Shade> Shader for Forward<'_, S, C> {
    /// Those of [`Deferred`], and half the position.
    #[doc(hidden)]
    type Varyings = ((S::Varyings, Vec3), Vec3);
    type Color = C;

    const DERIVATIVES: bool = S::DERIVATIVES;
    const WRITES_DEPTH: bool = S::WRITES_DEPTH;

    fn prepare(&mut self, placement: &Placement<'_>) {
        self.unlit.prepare(placement);
        (self.transform, self.eye) = (*placement.transform(), Eye::of(placement.camera()));
    }

    #[inline(always)]
    fn varyings(&self, vertex: &Vertex) -> Self::Varyings {
        let half = Varying::zip([self.transform.apply(vertex.position)], &|[part]| part >> 1);
        (self.unlit.varyings(vertex), half)
    }

    #[inline(always)]
    fn fragment(&self, fragment: &Fragment<Self::Varyings>) -> Option<C> {
        let albedo = self.unlit.fragment(&fragment.map(|varyings| varyings.0))?;
        let ((_, normal), half) = fragment.varyings;
        let (normal, [x, y, z]) = (normal.to_bits(), half.to_bits());
        let facing = &Facing::new(self.lights, normal, self.unlit.gloss);
        let site = (albedo, [x << 1, y << 1, z << 1], facing);
        let (setting, points) = ((self.lights, &self.eye), self.lights.points);
        Some(match facing.is_glossy() {
            true => {
                core::hint::cold_path();
                shade::<C, true>(site, setting, points)
            }
            false => shade::<C, false>(site, setting, points),
        })
    }

    #[inline(always)]
    fn depth(&self, fragment: &Fragment<Self::Varyings>) -> I16F16 {
        self.unlit.depth(&fragment.map(|varyings| varyings.0))
    }
}
