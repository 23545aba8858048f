//! Gouraud lighting by one white light, which takes a single varying.

use fixed::types::{I4F28, I8F24, I16F16};

use crate::color::Color;
use crate::kernels::{Job, WithLight, samples};
use crate::math::{NormalMatrix, Vec3, scalar};
use crate::mesh::Vertex;
use crate::shader::{Fragment, Shader};
use crate::simd::rolled;
use crate::view::Placement;

/// A white light from far away, and some light from all around.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Sun {
    /// Of length one.
    toward: Vec3,
    /// 0 to 1, like `ambient`.
    strength: I16F16,
    ambient: I16F16,
}

impl Sun {
    /// Shines from the direction `toward` in the world, with a strength of 0.8 over an ambient 0.2.
    pub const fn new(toward: Vec3) -> Self {
        Self::unit(toward.normalize())
    }

    /// The same for a direction that already has a length of one.
    pub(crate) const fn unit(toward: Vec3) -> Self {
        Self {
            toward,
            strength: const { scalar(0.8) },
            ambient: const { scalar(0.2) },
        }
    }

    /// What it adds to a surface that faces it: 0 to 1.
    pub const fn strength(self, strength: I16F16) -> Self {
        Self {
            strength: unit_range(strength),
            ..self
        }
    }

    /// What every surface gets: 0 to 1.
    pub const fn ambient(self, ambient: I16F16) -> Self {
        Self {
            ambient: unit_range(ambient),
            ..self
        }
    }
}

const fn unit_range(value: I16F16) -> I16F16 {
    match value.to_bits() {
        ..0 => I16F16::ZERO,
        0..0x1_0000 => value,
        _ => I16F16::ONE,
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Sun {
    fn format(&self, out: defmt::Formatter<'_>) {
        let levels = [self.strength.to_bits(), self.ambient.to_bits()];
        defmt::write!(
            out,
            "Sun({}, strength and ambient {}/2^16)",
            self.toward,
            levels
        );
    }
}

/// A shader's colour times `ambient + strength * max(normal . toward, 0)`, found at each vertex.
///
/// A mesh without [normals](crate::Mesh::with_normals) faces +z everywhere, and so gets one shade.
///
/// ```
/// # use smalti::materials::{Lit, Sun, VertexColor};
/// # use smalti::{Rgba, Vec3, scalar};
/// const SUN: Sun = Sun::new(Vec3::ints(1, 3, 2)).ambient(scalar(0.1));
/// let (paint, rainbow) = (Lit::new(Rgba::RED, SUN), Lit::new(VertexColor, SUN));
/// ```
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Lit<S> {
    surface: S,
    sun: Sun,
    /// Towards the sun and as long as it is strong, with 12 fraction bits. It is in the mesh's space,
    /// unless uneven scale makes it necessary to move the normals.
    ray: [i32; 3],
    normals: Option<NormalMatrix>,
}

impl<S: Shader> Lit<S> {
    /// `surface`, in the light of `sun`. The mesh needs normals.
    pub const fn new(surface: S, sun: Sun) -> Self {
        Self {
            surface,
            sun,
            ray: [0; 3],
            normals: None,
        }
    }
}

impl<S: Shader> Shader for Lit<S> {
    #[doc(hidden)]
    type Varyings = WithLight<S::Varyings>;
    type Color = S::Color;

    const DERIVATIVES: bool = S::DERIVATIVES;
    const WRITES_DEPTH: bool = S::WRITES_DEPTH;

    #[inline(always)]
    fn depth(&self, fragment: &Fragment<Self::Varyings>) -> I16F16 {
        self.surface
            .depth(&fragment.map(|varyings| varyings.surface))
    }

    fn prepare(&mut self, placement: &Placement<'_>) {
        self.surface.prepare(placement);
        aim(&self.sun, placement, &mut self.ray, &mut self.normals);
    }

    #[inline(always)]
    fn varyings(&self, vertex: &Vertex) -> Self::Varyings {
        let Vec3 { x, y, z } = match &self.normals {
            None => vertex.normal,
            Some(normals) => normals.apply(vertex.normal),
        };
        let part = |normal: I16F16, axis: usize| normal.to_bits().wrapping_mul(self.ray[axis]);
        let facing = part(x, 0).wrapping_add(part(y, 1)).wrapping_add(part(z, 2));
        let light = (facing >> 4).max(0) + (self.sun.ambient.to_bits() << 8);
        // One step short of full light rounds to it, and is a limit that CPUs saturate at.
        WithLight {
            surface: self.surface.varyings(vertex),
            light: I8F24::from_bits(light.clamp(0, (1 << 24) - 1)),
        }
    }

    #[inline(always)]
    fn fragment(&self, fragment: &Fragment<Self::Varyings>) -> Option<S::Color> {
        let color = self
            .surface
            .fragment(&fragment.map(|varyings| varyings.surface))?;
        Some(color.dim_unclamped(I4F28::wrapping_from_num(fragment.varyings.light)))
    }

    #[inline(always)]
    fn kernel(&self, job: Job<'_, Self::Varyings>) -> bool {
        self.surface.lit_kernel(job)
    }

    #[inline(always)]
    fn sample_kernel(&self, job: samples::Job<'_, Self::Varyings>) -> bool {
        self.surface.lit_sample_kernel(job)
    }
}

#[inline(never)]
fn aim(
    sun: &Sun,
    placement: &Placement<'_>,
    ray: &mut [i32; 3],
    normals: &mut Option<NormalMatrix>,
) {
    let moved = placement.normal_matrix();
    let local = moved.pull_back(sun.toward);
    *normals = local.is_none().then_some(moved);
    let toward = local.unwrap_or(sun.toward).to_bits();
    for axis in rolled(3) {
        ray[axis] = (toward[axis] >> 2).wrapping_mul(sun.strength.to_bits() >> 2) >> 16;
    }
}
