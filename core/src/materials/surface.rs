//! Shaders that give a surface its own colour.

use embedded_graphics_core::pixelcolor::{Rgb565, Rgb888};
use fixed::types::I16F16;

use crate::color::Rgba;
use crate::kernels::{self, Job, WithLight, samples};
use crate::mesh::Vertex;
use crate::shader::{Fragment, Shader};
use crate::texture::{Filter, Nearest, Repeat, Sampler, TexelFilter, Texels, Uv, Wrapping};

/// A colour is the shader that gives it everywhere.
macro_rules! uniform {
    ($($color:ty),+) => {$(
        impl Shader for $color {
            type Varyings = ();
            type Color = Rgba;

            #[inline(always)]
            fn varyings(&self, _: &Vertex) {}

            #[inline(always)]
            fn fragment(&self, _: &Fragment<()>) -> Option<Rgba> {
                self.uniform()
            }

            #[inline(always)]
            fn uniform(&self) -> Option<Rgba> {
                Some((*self).into())
            }

            #[inline(always)]
            fn lit_kernel(&self, job: Job<'_, WithLight<()>>) -> bool {
                kernels::lit_color((*self).into(), job)
            }

            #[inline(always)]
            fn lit_sample_kernel(&self, job: samples::Job<'_, WithLight<()>>) -> bool {
                samples::lit_color((*self).into(), job)
            }
        }
    )+};
}

uniform!(Rgba, Rgb565, Rgb888);

/// The mesh's colours, interpolated.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct VertexColor;

impl Shader for VertexColor {
    #[doc(hidden)]
    type Varyings = [I16F16; 4];
    type Color = Rgba;

    #[inline(always)]
    fn varyings(&self, vertex: &Vertex) -> [I16F16; 4] {
        vertex.color.to_unit()
    }

    #[inline(always)]
    fn fragment(&self, fragment: &Fragment<[I16F16; 4]>) -> Option<Rgba> {
        Some(Rgba::from_unit(fragment.varyings))
    }
}

/// A texture, at the mesh's texture coordinates.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Textured<T, F = Nearest, W = Repeat>(Sampler<T, F, W>);

impl<T: Texels, F: Filter, W: Wrapping> Textured<T, F, W> {
    /// Takes a [`Sampler`], or a [`Texture`](crate::texture::Texture) to sample as
    /// [`Sampler::new`] does.
    pub fn new(sampler: impl Into<Sampler<T, F, W>>) -> Self {
        Self(sampler.into())
    }
}

impl<T: Texels, F: Filter, W: Wrapping> Shader for Textured<T, F, W> {
    type Varyings = Uv;
    type Color = T::Color;

    const DERIVATIVES: bool = F::DERIVATIVES;

    #[inline(always)]
    fn varyings(&self, vertex: &Vertex) -> Uv {
        vertex.uv
    }

    #[inline(always)]
    fn fragment(&self, fragment: &Fragment<Uv>) -> Option<T::Color> {
        Some(
            self.0
                .sample_with_derivatives(fragment.varyings, fragment.dx, fragment.dy),
        )
    }

    #[inline(always)]
    fn kernel(&self, job: Job<'_, Uv>) -> bool {
        match (F::PLAIN, self.0.plain()) {
            (Some(TexelFilter::Nearest), Some(image)) => kernels::texture(image, job),
            _ => false,
        }
    }

    #[inline(always)]
    fn lit_kernel(&self, job: Job<'_, WithLight<Uv>>) -> bool {
        match (F::PLAIN, self.0.plain()) {
            (Some(TexelFilter::Nearest), Some(image)) => kernels::lit_texture(image, job),
            (Some(TexelFilter::Linear), Some(image)) => kernels::lit_bilinear(image, job),
            _ => false,
        }
    }

    #[inline(always)]
    fn lit_sample_kernel(&self, job: samples::Job<'_, WithLight<Uv>>) -> bool {
        match (F::PLAIN, self.0.plain()) {
            (Some(TexelFilter::Nearest), Some(image)) => samples::lit_texture(image, job),
            _ => false,
        }
    }
}
