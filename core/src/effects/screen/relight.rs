//! Brings a plane of factors up to the screen's resolution, and multiplies the picture by it.

use bytemuck::Pod;
use fixed::types::I16F16;

use super::optics::nearness;
use super::prepass::View;
use super::resolution::{Resolution, Square};
use super::storage::take;
use crate::effects::{Filter, PixelRef, Post};
use crate::target::{Pixel, Target};
use crate::{Color, Pass, Radiance, Renderable, Rgba};

/// A pixel may lie in a crevice between texels, so many times deeper than a surface is rough.
const CREVICE: i32 = 8;

/// A channel of a factor.
pub trait Factor: Pod + Into<u32> {
    const ONE: Self;
    const FRACTION_BITS: u32;
}

impl Factor for u8 {
    const ONE: Self = 1 << 7;
    const FRACTION_BITS: u32 = 7;
}

impl Factor for u16 {
    const ONE: Self = 1 << 12;
    const FRACTION_BITS: u32 = 12;
}

/// Factors of one channel or three.
pub struct Relight<'a, C, const N: usize>(Option<Factors<'a, C, N>>);

#[derive(Clone, Copy)]
struct Factors<'a, C, const N: usize> {
    view: View<'a>,
    plane: &'a [[C; N]],
}

impl<'a, C: Factor, const N: usize> Relight<'a, C, N> {
    /// From the start of a buffer. It changes nothing unless that was `filled` at the view's resolution.
    pub fn new(view: Option<View<'a>>, filled: Option<Resolution>, mut buffer: &'a [u32]) -> Self {
        let view = view.filter(|view| Some(view.resolution) == filled);
        Self(view.map(|view| Factors {
            view,
            plane: take(&mut buffer, view.resolution.texels()),
        }))
    }
}

impl<T: Target, C: Factor, const N: usize> Renderable<T> for Relight<'_, C, N> {
    fn submit(&self, pass: &mut Pass<'_, '_, T>) {
        let Some(factors) = self.0 else {
            return;
        };
        if const { size_of::<T::Pixel>() == 2 } {
            Post::new(Dithered(factors)).submit(pass);
        } else {
            Post::new(factors).submit(pass);
        }
    }
}

impl<P: Pixel, C: Factor, const N: usize> Filter<P> for Factors<'_, C, N> {
    type Color = Radiance;

    #[inline(always)]
    fn color(&self, pixel: PixelRef<'_, P>) -> Option<Radiance> {
        let View { shot, depths, .. } = &self.view;
        let place = shot.mapping.place(pixel.position());
        let square = Square::around(place, shot.optics.size);
        let texels = square.read(self.plane)?;
        if (texels.as_flattened().iter()).fold(0, |any, &it| any | it.into() ^ C::ONE.into()) == 0 {
            return None;
        }
        let nearness = Some(nearness(pixel.depth())).filter(|&nearness| nearness > 0)?;
        let sharp =
            differ(&texels).then(|| depths.blend_by_planes(&square, &texels, (place, nearness)));
        let factors =
            (sharp.flatten()).or_else(|| depths.blend(&square, &texels, nearness, CREVICE))?;
        let color = pixel.color().to_radiance();
        let channel = |at: usize| {
            let light = u64::from(color.rgb()[at].to_bits() as u32);
            I16F16::from_bits(((light * u64::from(factors[at % N])) >> C::FRACTION_BITS) as i32)
        };
        Some(Radiance::new([channel(0), channel(1), channel(2)]).with_alpha(color.alpha()))
    }
}

/// Whether it would show if a pixel took the wrong one.
#[inline(always)]
fn differ<C: Factor, const N: usize>(texels: &[[C; N]; 4]) -> bool {
    (0..N).any(|channel| {
        let [a, b, c, d] = [0, 1, 2, 3].map(|corner| texels[corner][channel].into());
        let (least, most) = (a.min(b).min(c).min(d), a.max(b).max(c).max(d));
        most - least > most / 4
    })
}

/// For RGB565, which drops low bits.
struct Dithered<F>(F);

impl<P: Pixel, F: Filter<P>> Filter<P> for Dithered<F> {
    type Color = Rgba;

    #[inline(always)]
    fn color(&self, pixel: PixelRef<'_, P>) -> Option<Rgba> {
        Some(self.0.color(pixel)?.into().dithered(pixel.position()))
    }
}
