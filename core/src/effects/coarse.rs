//! Shading at a coarser rate than edges and depth.

use embedded_graphics_core::geometry::Point;
use fixed::types::I16F16;

use crate::mesh::Vertex;
use crate::shader::{Fragment, Shader};
use crate::target::LARGEST_BLOCK;
use crate::view::Placement;

/// How many pixels of a triangle share one shaded colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Rate {
    /// Each has its own.
    Full = 1,
    /// Blocks of 2x2.
    Half = 2,
    /// Blocks of 4x4.
    Quarter = 4,
}

/// The rate in each part of the screen: one [`Rate`] for all, [`Foveated`], or a closure.
pub trait Rates: Clone {
    /// For the square of 4x4 pixels that has this middle.
    fn rate(&self, middle: Point) -> Rate;
}

impl Rates for Rate {
    #[inline(always)]
    fn rate(&self, _: Point) -> Rate {
        *self
    }
}

impl<F: Fn(Point) -> Rate + Clone> Rates for F {
    #[inline(always)]
    fn rate(&self, middle: Point) -> Rate {
        self(middle)
    }
}

/// The full rate where the eye looks, and ever coarser around that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Foveated {
    centre: Point,
    squares: [u32; 2],
}

impl Foveated {
    /// The full rate within `full` pixels of `centre`, and half within `half`.
    pub fn new(centre: Point, full: u16, half: u16) -> Self {
        let far = Point::new_equal(16_384);
        Self {
            centre: centre.component_max(-far).component_min(far),
            squares: [full, half].map(|radius| u32::from(radius).pow(2)),
        }
    }
}

impl Rates for Foveated {
    #[inline(always)]
    fn rate(&self, middle: Point) -> Rate {
        let Point { x, y } = middle - self.centre;
        match (x * x + y * y) as u32 {
            square if square <= self.squares[0] => Rate::Full,
            square if square <= self.squares[1] => Rate::Half,
            _ => Rate::Quarter,
        }
    }
}

/// Runs a shader once for each block of a triangle, at the first of its pixels that shows. Coverage,
/// depth and blending stay at every pixel, so edges are sharp.
///
/// It must be a draw's outermost shader, on a target [`WithBlocks`](crate::target::WithBlocks). On any
/// other, and for lines and points, it shades every pixel. It pays only for a costly shader.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Coarse<S, R> {
    shader: S,
    rates: R,
}

impl<S: Shader, R: Rates> Coarse<S, R> {
    /// `shader` at these `rates`.
    pub const fn new(shader: S, rates: R) -> Self {
        Self { shader, rates }
    }
}

impl<S: Shader, R: Rates> Shader for Coarse<S, R> {
    #[doc(hidden)]
    type Varyings = S::Varyings;
    type Color = S::Color;

    const DERIVATIVES: bool = S::DERIVATIVES;
    const WRITES_DEPTH: bool = S::WRITES_DEPTH;
    const COARSE: bool = true;

    fn prepare(&mut self, placement: &Placement<'_>) {
        self.shader.prepare(placement);
    }

    #[inline(always)]
    fn varyings(&self, vertex: &Vertex) -> S::Varyings {
        self.shader.varyings(vertex)
    }

    #[inline(never)]
    fn fragment(&self, fragment: &Fragment<S::Varyings>) -> Option<S::Color> {
        self.shader.fragment(fragment)
    }

    #[inline(always)]
    fn depth(&self, fragment: &Fragment<S::Varyings>) -> I16F16 {
        self.shader.depth(fragment)
    }

    #[inline(always)]
    fn attach(&self, fragment: &Fragment<S::Varyings>, words: &mut [u32]) {
        self.shader.attach(fragment, words);
    }

    #[inline(always)]
    fn block(&self, at: Point) -> u32 {
        let middle = |part: i32| part & !(LARGEST_BLOCK as i32 - 1) | (LARGEST_BLOCK as i32 / 2);
        self.rates.rate(Point::new(middle(at.x), middle(at.y))) as u32
    }
}
