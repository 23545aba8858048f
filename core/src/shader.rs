//! The programmable fragment stage.

use embedded_graphics_core::geometry::Point;
use fixed::FixedI32;

use crate::color::Color;
use crate::math::{Vec2, Vec3};
use crate::mesh::Vertex;
use crate::texture::Uv;
use crate::view::Placement;

/// Gives a surface its colour. Its fields are its uniforms.
///
/// Vertices and fragments are run as tiles need them, in no fixed order and perhaps more than once,
/// so results must depend on nothing else.
///
/// ```
/// use smalti::{Fragment, I16F16, Rgba, Shader, Vertex};
///
/// /// Bands of colour by height, with gaps between.
/// #[derive(Clone)]
/// struct Stripes(Rgba);
///
/// impl Shader for Stripes {
///     type Varyings = I16F16;
///     type Color = Rgba;
///
///     fn varyings(&self, vertex: &Vertex) -> I16F16 {
///         vertex.position.y * 4
///     }
///
///     fn fragment(&self, fragment: &Fragment<I16F16>) -> Option<Rgba> {
///         (fragment.varyings.frac() < I16F16::ONE / 2).then_some(self.0)
///     }
/// }
/// ```
pub trait Shader: Clone {
    /// What is interpolated across a triangle.
    type Varyings: Varying;
    /// What a fragment gives.
    type Color: Color;

    /// Whether fragments need [`Fragment::dx`] and [`Fragment::dy`].
    const DERIVATIVES: bool = false;

    /// Called on a copy of the shader before it runs, to work out what depends on where the mesh
    /// is and what looks at it.
    fn prepare(&mut self, placement: &Placement<'_>) {
        let _ = placement;
    }

    /// The values at a vertex.
    fn varyings(&self, vertex: &Vertex) -> Self::Varyings;

    /// The colour of a fragment that has passed the depth test, or `None` to discard it.
    fn fragment(&self, fragment: &Fragment<Self::Varyings>) -> Option<Self::Color>;

    /// The colour of every fragment, if they are all the same. Spans are then drawn several pixels
    /// at a time.
    fn uniform(&self) -> Option<Self::Color> {
        None
    }
}

/// A pixel of a triangle.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Fragment<V> {
    /// The values here, with perspective. Rounding may take one a few hundred steps of its type
    /// beyond the range of the triangle's vertices.
    pub varyings: V,
    /// How they change to the next pixel on the right; zero without [`Shader::DERIVATIVES`].
    pub dx: V,
    /// How they change to the next pixel below; likewise.
    pub dy: V,
    /// Which pixel of the screen this is.
    pub position: Point,
}

impl<V: Copy> Fragment<V> {
    /// The same fragment with some of its varyings, to hand to an inner shader.
    #[inline(always)]
    pub fn map<W>(&self, part: impl Fn(V) -> W) -> Fragment<W> {
        Fragment {
            varyings: part(self.varyings),
            dx: part(self.dx),
            dy: part(self.dy),
            position: self.position,
        }
    }
}

/// Values that can be interpolated: any signed 32-bit fixed-point number, vectors, [`Uv`], and
/// arrays and tuples of them. Each number must stay within half of its type's range.
pub trait Varying: Copy {
    /// Every number is zero.
    const ZERO: Self;

    /// Applies `lane` to the bits of each number, taken from all of `inputs` at once.
    fn zip<const N: usize>(inputs: [Self; N], lane: &impl Fn([i32; N]) -> i32) -> Self;
}

/// `array::map` for small arrays, always inlined.
#[inline(always)]
fn pick<T: Copy, U: Varying, const N: usize>(inputs: [T; N], part: impl Fn(T) -> U) -> [U; N] {
    let mut parts = [U::ZERO; N];
    for i in 0..N {
        parts[i] = part(inputs[i]);
    }
    parts
}

impl<F> Varying for FixedI32<F> {
    const ZERO: Self = Self::from_bits(0);

    #[inline(always)]
    fn zip<const N: usize>(inputs: [Self; N], lane: &impl Fn([i32; N]) -> i32) -> Self {
        let mut bits = [0; N];
        for i in 0..N {
            bits[i] = inputs[i].to_bits();
        }
        Self::from_bits(lane(bits))
    }
}

impl Varying for () {
    const ZERO: Self = ();

    #[inline(always)]
    fn zip<const N: usize>(_: [Self; N], _: &impl Fn([i32; N]) -> i32) {}
}

impl<V: Varying, const M: usize> Varying for [V; M] {
    const ZERO: Self = [V::ZERO; M];

    #[inline(always)]
    fn zip<const N: usize>(inputs: [Self; N], lane: &impl Fn([i32; N]) -> i32) -> Self {
        let mut zipped = Self::ZERO;
        for (i, element) in zipped.iter_mut().enumerate() {
            *element = V::zip(pick(inputs, |input| input[i]), lane);
        }
        zipped
    }
}

macro_rules! varying_struct {
    ($($name:ident { $($field:ident),+ })+) => {$(
        impl Varying for $name {
            const ZERO: Self = Self { $($field: Varying::ZERO),+ };

            #[inline(always)]
            fn zip<const N: usize>(inputs: [Self; N], lane: &impl Fn([i32; N]) -> i32) -> Self {
                Self { $($field: Varying::zip(pick(inputs, |input| input.$field), lane)),+ }
            }
        }
    )+};
}

varying_struct!(Vec2 { x, y } Vec3 { x, y, z } Uv { u, v });

macro_rules! varying_tuple {
    ($(($($part:ident $index:tt),+))+) => {$(
        impl<$($part: Varying),+> Varying for ($($part,)+) {
            const ZERO: Self = ($($part::ZERO,)+);

            #[inline(always)]
            fn zip<const N: usize>(inputs: [Self; N], lane: &impl Fn([i32; N]) -> i32) -> Self {
                ($($part::zip(pick(inputs, |input| input.$index), lane),)+)
            }
        }
    )+};
}

varying_tuple!((A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3));
