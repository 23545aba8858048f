//! Shaders made of other shaders.

use fixed::types::I16F16;

use crate::color::Rgba;
use crate::mesh::Vertex;
use crate::shader::{Fragment, Shader};
use crate::view::Placement;

/// Discards a shader's fragments where they are too clear: leaves, fences, cut-outs.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Masked<S> {
    surface: S,
    cutoff: u8,
}

impl<S: Shader> Masked<S> {
    /// Discards where alpha is less than `cutoff`.
    pub const fn new(surface: S, cutoff: u8) -> Self {
        Self { surface, cutoff }
    }
}

impl<S: Shader> Shader for Masked<S> {
    #[doc(hidden)]
    type Varyings = S::Varyings;
    type Color = S::Color;

    const DERIVATIVES: bool = S::DERIVATIVES;
    const WRITES_DEPTH: bool = S::WRITES_DEPTH;

    #[inline(always)]
    fn depth(&self, fragment: &Fragment<Self::Varyings>) -> I16F16 {
        self.surface.depth(fragment)
    }

    fn prepare(&mut self, placement: &Placement<'_>) {
        self.surface.prepare(placement);
    }

    #[inline(always)]
    fn varyings(&self, vertex: &Vertex) -> S::Varyings {
        self.surface.varyings(vertex)
    }

    #[inline(always)]
    fn fragment(&self, fragment: &Fragment<S::Varyings>) -> Option<S::Color> {
        self.surface
            .fragment(fragment)
            .filter(|&color| color.into().a >= self.cutoff)
    }
}

/// The colours of two shaders, multiplied.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Product<A, B>(A, B);

impl<A: Shader, B: Shader> Product<A, B> {
    /// A fragment that either discards is discarded. Only the first may write depth.
    pub const fn new(first: A, second: B) -> Self {
        Self(first, second)
    }
}

impl<A: Shader, B: Shader> Shader for Product<A, B> {
    #[doc(hidden)]
    type Varyings = (A::Varyings, B::Varyings);
    type Color = Rgba;

    const DERIVATIVES: bool = A::DERIVATIVES || B::DERIVATIVES;
    const WRITES_DEPTH: bool = A::WRITES_DEPTH;

    #[inline(always)]
    fn depth(&self, fragment: &Fragment<Self::Varyings>) -> I16F16 {
        self.0.depth(&fragment.map(|varyings| varyings.0))
    }

    fn prepare(&mut self, placement: &Placement<'_>) {
        self.0.prepare(placement);
        self.1.prepare(placement);
    }

    #[inline(always)]
    fn varyings(&self, vertex: &Vertex) -> Self::Varyings {
        (self.0.varyings(vertex), self.1.varyings(vertex))
    }

    #[inline(always)]
    fn fragment(&self, fragment: &Fragment<Self::Varyings>) -> Option<Rgba> {
        let first: Rgba = self
            .0
            .fragment(&fragment.map(|varyings| varyings.0))?
            .into();
        Some(
            first.modulate(
                self.1
                    .fragment(&fragment.map(|varyings| varyings.1))?
                    .into(),
            ),
        )
    }
}
