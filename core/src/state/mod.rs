//! A draw's fixed stages, as in OpenGL ES: which faces it culls, its stencil and depth tests, and its blend.
//!
//! Each setting of a [`Draw`](crate::Draw) is a type, so a program links only those that it uses.

mod blend;
mod blending;
pub(crate) mod depth;
mod query;
mod stencil;

#[cfg(vectors)]
pub(crate) use blend::Preset;
pub(crate) use blend::merge;
pub use blend::{
    Additive, AlphaBlend, AlphaToCoverage, Blend, ColorMask, Dither, Multiply, Opaque,
    Premultiplied,
};
pub use blending::{Blending, Equation, Factor};
pub use depth::{BiasedDepth, Depth, DepthTest, Nearer};
pub use query::{Counted, Query};
pub use stencil::{NoStencil, Stencil, StencilOp, StencilTest};

pub use crate::raster::sift::{Cull, Winding};

/// When a depth or stencil test passes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
// One bit each for less, equal and greater.
pub enum Compare {
    /// Nothing passes.
    Never = 0,
    /// `incoming < stored`.
    Less = 1,
    /// `incoming == stored`.
    Equal = 2,
    /// `incoming <= stored`.
    LessOrEqual = 3,
    /// `incoming > stored`.
    Greater = 4,
    /// `incoming != stored`.
    NotEqual = 5,
    /// `incoming >= stored`.
    GreaterOrEqual = 6,
    /// Everything passes.
    Always = 7,
}

impl Compare {
    #[inline(always)]
    fn holds(self, left: u32, right: u32) -> bool {
        self as u32 >> (left.cmp(&right) as i32 + 1) & 1 != 0
    }
}

/// A draw's settings for its fragments.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) struct State<B, Z, N> {
    pub blend: B,
    pub depth: Z,
    pub stencil: N,
}

impl<B> State<B, Nearer, NoStencil> {
    /// What is nearer is drawn, with this blend.
    pub const fn with(blend: B) -> Self {
        Self {
            blend,
            depth: Nearer,
            stencil: NoStencil,
        }
    }
}
