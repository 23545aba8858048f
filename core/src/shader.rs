//! The programmable fragment stage.

use embedded_graphics_core::geometry::Point;
use fixed::types::I16F16;

use crate::color::Color;
use crate::kernels::{Job, WithLight, samples};
use crate::mesh::Vertex;
use crate::varying::Varying;
use crate::view::Placement;

/// Gives a surface its colour. Its fields are its uniforms. A plain colour is one, and
/// [`materials`](crate::materials) has more. [`Fragment::map`] shows how one wraps another.
///
/// Vertices and fragments are run as tiles need them, in no fixed order and perhaps more than once,
/// so results must depend on nothing else.
///
/// A toon shader, with its light in four bands:
///
/// ```
/// use smalti::{Color, Fragment, I16F16, NormalMatrix, Placement, Rgba, Shader, Vec3, Vertex};
///
/// const SUN: Vec3 = Vec3::ints(1, 3, 2).normalize();
///
/// #[derive(Clone)]
/// struct Toon(Rgba, NormalMatrix);
///
/// impl Shader for Toon {
///     type Varyings = I16F16;
///     type Color = Rgba;
///
///     // Vertices come in the mesh's own space, and the sun is in the world's.
///     fn prepare(&mut self, placement: &Placement<'_>) {
///         self.1 = placement.normal_matrix();
///     }
///     fn varyings(&self, vertex: &Vertex) -> I16F16 {
///         self.1.apply(vertex.normal).dot(SUN)
///     }
///     fn fragment(&self, fragment: &Fragment<I16F16>) -> Option<Rgba> {
///         let band = (fragment.varyings * 3).ceil().max(I16F16::ZERO);
///         Some(self.0.dim((band + I16F16::ONE) / 4))
///     }
/// }
///
/// # let camera = smalti::Camera::perspective(smalti::Angle::degrees(60));
/// let toon = Toon(Rgba::RED, NormalMatrix::IDENTITY);
/// let ball = smalti::Draw::new(&smalti::Mesh::SPHERE, &camera, toon);
/// ```
pub trait Shader: Clone {
    /// What is interpolated across a triangle.
    type Varyings: Varying;
    /// What a fragment gives.
    type Color: Color;

    /// Whether fragments need [`Fragment::dx`] and [`Fragment::dy`].
    const DERIVATIVES: bool = false;

    /// Whether [`depth`](Self::depth) replaces the fragment's own. The tests then wait for it.
    const WRITES_DEPTH: bool = false;

    /// Whether its draws are [compact](crate::Draw::compact).
    #[doc(hidden)]
    const COMPACT: bool = false;

    /// Whether it is [coarse](crate::effects::Coarse).
    #[doc(hidden)]
    const COARSE: bool = false;

    /// Called on a copy of the shader before it runs, to work out what depends on where the mesh
    /// is and what looks at it.
    fn prepare(&mut self, placement: &Placement<'_>) {
        let _ = placement;
    }

    /// The values at a vertex.
    fn varyings(&self, vertex: &Vertex) -> Self::Varyings;

    /// The colour of a fragment that has passed the depth test, or `None` to discard it.
    fn fragment(&self, fragment: &Fragment<Self::Varyings>) -> Option<Self::Color>;

    /// With [`WRITES_DEPTH`](Self::WRITES_DEPTH), the depth to test and write: 0 to 1.
    fn depth(&self, fragment: &Fragment<Self::Varyings>) -> I16F16 {
        fragment.depth
    }

    /// Fills a pixel's [attachments](crate::target::WithAttachments), which are zeros until it does, for
    /// each fragment that an opaque draw leaves. Only a draw's outermost shader is asked.
    fn attach(&self, fragment: &Fragment<Self::Varyings>, words: &mut [u32]) {
        let _ = (fragment, words);
    }

    /// The side of the block around a pixel that shares one colour: 1, 2 or 4.
    #[doc(hidden)]
    fn block(&self, _: Point) -> u32 {
        1
    }

    /// The colour of every fragment, if they are all the same. Spans are then drawn several pixels
    /// at a time.
    fn uniform(&self) -> Option<Self::Color> {
        None
    }

    /// Draws opaque runs with a kernel, if there is one.
    #[doc(hidden)]
    #[inline(always)]
    fn kernel(&self, _: Job<'_, Self::Varyings>) -> bool {
        false
    }

    /// The same for this shader under a light.
    #[doc(hidden)]
    #[inline(always)]
    fn lit_kernel(&self, _: Job<'_, WithLight<Self::Varyings>>) -> bool {
        false
    }

    /// As [`kernel`](Self::kernel), on four samples a pixel.
    #[doc(hidden)]
    #[inline(always)]
    fn sample_kernel(&self, _: samples::Job<'_, Self::Varyings>) -> bool {
        false
    }

    /// The same for this shader under a light.
    #[doc(hidden)]
    #[inline(always)]
    fn lit_sample_kernel(&self, _: samples::Job<'_, WithLight<Self::Varyings>>) -> bool {
        false
    }
}

/// A pixel of a primitive.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Fragment<V> {
    /// The values here, with perspective. Rounding may take one a few hundred steps of its type
    /// beyond the range of the triangle's vertices.
    pub varyings: V,
    /// How they change to the next pixel on the right; zero without [`Shader::DERIVATIVES`],
    /// and on lines.
    pub dx: V,
    /// How they change to the next pixel below; likewise.
    pub dy: V,
    /// Which pixel of the screen this is.
    pub position: Point,
    /// From 0 at the near plane to 1 at the far one.
    pub depth: I16F16,
    /// Whether it is of a front face. Lines and points are.
    pub front_facing: bool,
}

impl<V: Copy> Fragment<V> {
    /// The same fragment with some of its varyings, to hand to an inner shader.
    ///
    /// A shader that wraps another also passes on its constants, `prepare` and `depth`:
    ///
    /// ```
    /// # use smalti::{Color, Fragment, I16F16, Placement, Shader, Vertex};
    /// /// Darkens a surface towards its foot.
    /// #[derive(Clone)]
    /// struct Sooty<S>(S);
    ///
    /// impl<S: Shader> Shader for Sooty<S> {
    ///     type Varyings = (S::Varyings, I16F16);
    ///     type Color = S::Color;
    ///     const DERIVATIVES: bool = S::DERIVATIVES;
    ///     const WRITES_DEPTH: bool = S::WRITES_DEPTH;
    ///
    ///     fn prepare(&mut self, placement: &Placement<'_>) {
    ///         self.0.prepare(placement);
    ///     }
    ///     fn varyings(&self, vertex: &Vertex) -> Self::Varyings {
    ///         (self.0.varyings(vertex), vertex.position.y)
    ///     }
    ///     fn fragment(&self, fragment: &Fragment<Self::Varyings>) -> Option<S::Color> {
    ///         let color = self.0.fragment(&fragment.map(|both| both.0))?;
    ///         Some(color.dim(fragment.varyings.1))
    ///     }
    ///     fn depth(&self, fragment: &Fragment<Self::Varyings>) -> I16F16 {
    ///         self.0.depth(&fragment.map(|both| both.0))
    ///     }
    /// }
    /// ```
    #[inline(always)]
    pub fn map<W>(&self, part: impl Fn(V) -> W) -> Fragment<W> {
        Fragment {
            varyings: part(self.varyings),
            dx: part(self.dx),
            dy: part(self.dy),
            position: self.position,
            depth: self.depth,
            front_facing: self.front_facing,
        }
    }
}

#[cfg(feature = "defmt")]
impl<V> defmt::Format for Fragment<V> {
    fn format(&self, out: defmt::Formatter<'_>) {
        defmt::write!(
            out,
            "Fragment({}, depth {=i32}/2^16)",
            self.position,
            self.depth.to_bits()
        );
    }
}
