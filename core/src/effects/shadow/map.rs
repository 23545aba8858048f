//! A map that has been drawn.

use core::fmt;
use core::marker::PhantomData;

use fixed::types::I16F16;

use super::projection::{Faces, Fitted, Projection, bits, short};
use super::taps::{Kernel, Taps};
use crate::materials::Shadow;
use crate::{Affine, Fragment, NormalMatrix, Placement, Vec3, Vertex};

/// The depths that a [`ShadowCamera`](super::ShadowCamera) has drawn, as a [`Shadow`] for any mesh
/// with normals. What lies beside the map or before it is lit, and shadows go on for ever behind it.
///
/// It tells only whether something stands in the way: a material darkens what faces away.
#[derive(Clone, Copy)]
pub struct ShadowMap<'a, P: Projection, F = Taps<3>> {
    fitted: P::Fitted,
    faces: Faces<'a>,
    filter: PhantomData<F>,
    /// From the mesh that is being drawn to the projection's own space.
    transform: Affine,
    normals: NormalMatrix,
}

impl<'a, P: Projection, F: Kernel> ShadowMap<'a, P, F> {
    pub(super) fn new(fitted: P::Fitted, faces: Faces<'a>) -> Self {
        Self {
            fitted,
            faces,
            filter: PhantomData,
            transform: Affine::IDENTITY,
            normals: NormalMatrix::IDENTITY,
        }
    }

    /// From 0 in full shadow to 1, at a point of the world on a surface. The `normal` may have any
    /// length, and is zero for a point in the air.
    pub fn light_at(&self, point: Vec3, normal: Vec3) -> I16F16 {
        let (origin, axes) = self.fitted.space();
        let [point, normal] =
            [point - origin, normal.fast_normalize()].map(|it| bits(axes.apply(it)));
        let varyings = self.fitted.varyings::<F>(point, short(normal));
        self.fitted.light::<F>(self.faces, varyings)
    }
}

impl<P: Projection, F: Kernel> Shadow for ShadowMap<'_, P, F> {
    #[doc(hidden)]
    type Varyings = <P::Fitted as Fitted>::Varyings<F>;

    fn prepare(&mut self, placement: &Placement<'_>) {
        self.transform = self.fitted.following(placement.transform());
        self.normals = NormalMatrix::new(&self.transform.linear);
    }

    #[inline(always)]
    fn varyings(&self, vertex: &Vertex) -> Self::Varyings {
        self.fitted.varyings::<F>(
            bits(self.transform.apply(vertex.position)),
            short(bits(self.normals.apply(vertex.normal))),
        )
    }

    #[inline(always)]
    fn light(&self, fragment: &Fragment<Self::Varyings>) -> I16F16 {
        self.fitted.light::<F>(self.faces, fragment.varyings)
    }
}

impl<P: Projection, F: Kernel> fmt::Debug for ShadowMap<'_, P, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ShadowMap({} of side {})", P::FACES, self.faces.side)
    }
}

#[cfg(feature = "defmt")]
impl<P: Projection, F: Kernel> defmt::Format for ShadowMap<'_, P, F> {
    fn format(&self, out: defmt::Formatter<'_>) {
        let (faces, side) = (P::FACES, self.faces.side);
        defmt::write!(out, "ShadowMap({=usize} of side {=u16})", faces, side);
    }
}
