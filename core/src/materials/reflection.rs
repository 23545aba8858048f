//! Surfaces that mirror what lies around them.

use fixed::types::{I4F28, I16F16};

use super::sight::{Sight, from_bits, to_bits};
use crate::texture::{CubeMap, Filter, Texels};
use crate::{Color, Fragment, Placement, Shader, Vec3, Vertex};

/// What is seen far away in each direction: a [`CubeMap`], or a closure.
pub trait Surroundings {
    /// What it gives.
    type Color: Color;

    /// The colour towards `direction` in the world, which may have any length.
    fn color(&self, direction: Vec3) -> Self::Color;
}

impl<T: Texels, F: Filter> Surroundings for CubeMap<T, F> {
    type Color = T::Color;

    #[inline(always)]
    fn color(&self, direction: Vec3) -> T::Color {
        self.sample(direction)
    }
}

impl<C: Color, F: Fn(Vec3) -> C> Surroundings for F {
    type Color = C;

    #[inline(always)]
    fn color(&self, direction: Vec3) -> C {
        self(direction)
    }
}

/// A perfect mirror of its [`Surroundings`]. Tint it with a [`Product`](super::Product), or lay it over
/// another shader with [`Fresnel`].
///
/// Rays are reflected at each vertex, which is exact on a flat face. A triangle that reaches more than 64
/// times as far as the camera's far plane reflects askew.
pub struct Mirror<'a, E, const PER_PIXEL: bool = false> {
    surroundings: &'a E,
    sight: Sight,
}

impl<'a, E: Surroundings> Mirror<'a, E> {
    /// The mesh needs normals.
    pub const fn new(surroundings: &'a E) -> Self {
        Self {
            surroundings,
            sight: Sight::UNPLACED,
        }
    }

    /// Reflects at each pixel instead: slower, but straight lines stay smooth on a coarse mesh.
    pub const fn per_pixel(self) -> Mirror<'a, E, true> {
        Mirror {
            surroundings: self.surroundings,
            sight: self.sight,
        }
    }
}

impl<E, const PER_PIXEL: bool> Mirror<'_, E, PER_PIXEL> {
    /// The eye's ray, and the normal with 29 fraction bits.
    #[inline(always)]
    fn incidence(&self, vertex: &Vertex) -> [Vec3; 2] {
        let normal = to_bits(self.sight.turn(vertex.normal)).map(|part| part << 13);
        [self.sight.ray(self.sight.offset(vertex)), from_bits(normal)]
    }
}

/// The reflected ray times the normal's squared length, so that the normal need not be made a unit.
#[inline(always)]
fn reflect([ray, normal]: [Vec3; 2]) -> Vec3 {
    let (ray, normal) = (to_bits(ray), to_bits(normal));
    let times = |a: i32, b: i32| i64::from(a) * i64::from(b);
    let along_normal = |[x, y, z]: [i32; 3]| {
        let sum = times(x, normal[0]).wrapping_add(times(y, normal[1]));
        (sum.wrapping_add(times(z, normal[2])) >> 29) as i32
    };
    let (square, back) = (along_normal(normal), along_normal(ray).wrapping_mul(-2));
    let part = |i: usize| (times(ray[i], square).wrapping_add(times(normal[i], back)) >> 29) as i32;
    from_bits([part(0), part(1), part(2)])
}

impl<E: Surroundings> Shader for Mirror<'_, E, false> {
    #[doc(hidden)]
    type Varyings = Vec3;
    type Color = E::Color;

    fn prepare(&mut self, placement: &Placement<'_>) {
        self.sight = Sight::new(placement.camera(), placement.transform());
    }

    #[inline(always)]
    fn varyings(&self, vertex: &Vertex) -> Vec3 {
        reflect(self.incidence(vertex))
    }

    #[inline(always)]
    fn fragment(&self, fragment: &Fragment<Vec3>) -> Option<E::Color> {
        Some(self.surroundings.color(fragment.varyings))
    }
}

impl<E: Surroundings> Shader for Mirror<'_, E, true> {
    #[doc(hidden)]
    type Varyings = [Vec3; 2];
    type Color = E::Color;

    fn prepare(&mut self, placement: &Placement<'_>) {
        self.sight = Sight::new(placement.camera(), placement.transform());
    }

    #[inline(always)]
    fn varyings(&self, vertex: &Vertex) -> [Vec3; 2] {
        self.incidence(vertex)
    }

    #[inline(always)]
    fn fragment(&self, fragment: &Fragment<[Vec3; 2]>) -> Option<E::Color> {
        Some(self.surroundings.color(reflect(fragment.varyings)))
    }
}

impl<E, const PER_PIXEL: bool> Clone for Mirror<'_, E, PER_PIXEL> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<E, const PER_PIXEL: bool> Copy for Mirror<'_, E, PER_PIXEL> {}

impl<E, const PER_PIXEL: bool> core::fmt::Debug for Mirror<'_, E, PER_PIXEL> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Mirror").finish_non_exhaustive()
    }
}

#[cfg(feature = "defmt")]
impl<E, const PER_PIXEL: bool> defmt::Format for Mirror<'_, E, PER_PIXEL> {
    fn format(&self, out: defmt::Formatter<'_>) {
        defmt::write!(out, "Mirror");
    }
}

/// One shader seen through another's reflection, which grows towards grazing angles: glass, water,
/// lacquer. The share is Schlick's, found at each vertex.
#[derive(Clone, Copy, Debug)]
pub struct Fresnel<S, R> {
    surface: S,
    reflection: R,
    head_on: I16F16,
    sight: Sight,
}

impl<S: Shader, R: Shader> Fresnel<S, R> {
    /// `head_on` is the reflection's share where the surface faces the eye: 0 to 1, and 0.04 for glass.
    /// Alpha and depth are the surface's. The mesh needs normals.
    pub const fn new(surface: S, reflection: R, head_on: I16F16) -> Self {
        Self {
            surface,
            reflection,
            head_on,
            sight: Sight::UNPLACED,
        }
    }

    fn share(&self, vertex: &Vertex) -> I4F28 {
        let unit = |value: I16F16| value.clamp(I16F16::ZERO, I16F16::ONE);
        let ray = self.sight.ray(self.sight.offset(vertex)).fast_normalize();
        let grazing = unit(I16F16::ONE + ray.fast_dot(self.sight.turn(vertex.normal)));
        let (square, head_on) = (grazing * grazing, unit(self.head_on));
        I4F28::from_num(head_on + (I16F16::ONE - head_on) * square * square * grazing)
    }
}

impl<S: Shader, R: Shader> Shader for Fresnel<S, R> {
    #[doc(hidden)]
    type Varyings = (S::Varyings, R::Varyings, I4F28);
    type Color = S::Color;

    const DERIVATIVES: bool = S::DERIVATIVES || R::DERIVATIVES;
    const WRITES_DEPTH: bool = S::WRITES_DEPTH;

    fn prepare(&mut self, placement: &Placement<'_>) {
        self.surface.prepare(placement);
        self.reflection.prepare(placement);
        self.sight = Sight::new(placement.camera(), placement.transform());
    }

    #[inline(always)]
    fn varyings(&self, vertex: &Vertex) -> Self::Varyings {
        let surface = self.surface.varyings(vertex);
        (
            surface,
            self.reflection.varyings(vertex),
            self.share(vertex),
        )
    }

    #[inline(always)]
    fn fragment(&self, fragment: &Fragment<Self::Varyings>) -> Option<S::Color> {
        let color = self.surface.fragment(&fragment.map(|all| all.0))?;
        let reflected = self.reflection.fragment(&fragment.map(|all| all.1))?;
        Some(color.toward(reflected.into(), I16F16::from_num(fragment.varyings.2)))
    }

    #[inline(always)]
    fn depth(&self, fragment: &Fragment<Self::Varyings>) -> I16F16 {
        self.surface.depth(&fragment.map(|all| all.0))
    }
}

#[cfg(feature = "defmt")]
impl<S, R> defmt::Format for Fresnel<S, R> {
    fn format(&self, out: defmt::Formatter<'_>) {
        defmt::write!(out, "Fresnel({=i32}/2^16)", self.head_on.to_bits());
    }
}
