//! How a fragment meets what is already in the tile.

use embedded_graphics_core::geometry::Point;

use super::{Blending, Factor};
use crate::color::{Color, Radiance, Rgba};
use crate::sealed::Sealed;
use crate::simd;
use crate::target::Pixel;

/// A way to combine colours: [`Opaque`], one of the four presets, [`AlphaToCoverage`] or a [`Blending`].
///
/// On an RGB565 target the presets take alpha in 32 steps.
pub trait Blend: Copy + Sealed {
    /// Whether it does not blend, though it may mask or dither.
    #[doc(hidden)]
    const OPAQUE: bool = false;
    /// Whether it stores the fragment as it is.
    #[doc(hidden)]
    const REPLACES: bool = false;
    /// Whether it leaves no trace of the fragments before.
    #[doc(hidden)]
    const ERASES: bool = Self::REPLACES;
    /// Whether it is [`AlphaBlend`], whose fragments a target's layers sort.
    #[doc(hidden)]
    const COVERS: bool = false;
    /// Whether it is [`AlphaToCoverage`].
    #[doc(hidden)]
    const MASKS: bool = false;
    /// Which it is, if kernels can do all that it does.
    #[doc(hidden)]
    const PRESET: Option<Preset> = None;

    /// Told of each fragment that passes every test.
    #[doc(hidden)]
    #[inline(always)]
    fn count(&self) {}

    #[doc(hidden)]
    fn mix(&self, src: Rgba, dst: Rgba) -> Rgba;

    #[doc(hidden)]
    #[inline(always)]
    fn mix_565(&self, src: impl Color, dst: u16, _: Point) -> u16 {
        u16::from_color(self.mix(src.into(), dst.color().into()))
    }

    #[doc(hidden)]
    #[inline(always)]
    fn mix_linear(&self, src: Radiance, dst: Radiance) -> Radiance {
        let alpha = u32::from(src.alpha()) + u32::from(src.alpha() >> 7);
        match Self::PRESET {
            Some(Preset::Opaque) => src,
            Some(Preset::AlphaBlend) => src.mix(alpha, dst, 256 - alpha),
            Some(Preset::Premultiplied) => src.mix(256, dst, 256 - alpha),
            Some(Preset::Additive) => src.mix(alpha, dst, 256),
            Some(Preset::Multiply) => {
                Radiance::new([0, 1, 2].map(|at| src.rgb()[at] * dst.rgb()[at]))
            }
            None => self.mix(src.into(), dst.into()).into(),
        }
    }

    /// The colour as RGB565 and its alpha out of 32, if it is blended by that alpha alone.
    #[doc(hidden)]
    #[inline(always)]
    fn tint(&self, _: impl Color) -> Option<(u16, u32)> {
        None
    }
}

macro_rules! presets {
    ($($(#[$doc:meta])* $name:ident)+) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default)]
        #[cfg_attr(feature = "defmt", derive(defmt::Format))]
        pub struct $name;

        impl Sealed for $name {}
    )+
        /// The blends that kernels know.
        #[derive(Clone, Copy)]
        pub enum Preset { $($name),+ }
    };
}

presets! {
    /// The fragment replaces the pixel.
    Opaque
    /// The fragment covers the pixel as far as its alpha says. Draw these last, back to front.
    AlphaBlend
    /// The same for colours already multiplied by their alpha, which filter with no dark fringe.
    Premultiplied
    /// The fragment, times its alpha, is added to the pixel.
    Additive
    /// The pixel is multiplied by the fragment.
    Multiply
}

impl Blend for Opaque {
    const PRESET: Option<Preset> = Some(Preset::Opaque);
    const OPAQUE: bool = true;
    const REPLACES: bool = true;

    #[inline(always)]
    fn mix(&self, src: Rgba, _: Rgba) -> Rgba {
        src
    }

    #[inline(always)]
    fn mix_565(&self, src: impl Color, _: u16, _: Point) -> u16 {
        u16::from_color(src)
    }
}

impl Blend for AlphaBlend {
    const PRESET: Option<Preset> = Some(Preset::AlphaBlend);
    const COVERS: bool = true;

    #[inline(always)]
    fn mix(&self, src: Rgba, dst: Rgba) -> Rgba {
        Blending::new(Factor::SrcAlpha, Factor::OneMinusSrcAlpha)
            .alpha_factors(Factor::One, Factor::OneMinusSrcAlpha)
            .apply(src, dst)
    }

    #[inline(always)]
    fn mix_565(&self, src: impl Color, dst: u16, _: Point) -> u16 {
        let (color, alpha) = split(src);
        simd::blend_565(color, dst, alpha)
    }

    #[inline(always)]
    fn tint(&self, src: impl Color) -> Option<(u16, u32)> {
        Some(split(src))
    }
}

impl Blend for Premultiplied {
    const PRESET: Option<Preset> = Some(Preset::Premultiplied);

    #[inline(always)]
    fn mix(&self, src: Rgba, dst: Rgba) -> Rgba {
        Blending::new(Factor::One, Factor::OneMinusSrcAlpha).apply(src, dst)
    }

    #[inline(always)]
    fn mix_565(&self, src: impl Color, dst: u16, _: Point) -> u16 {
        let (color, alpha) = split(src);
        simd::add_565(color, simd::dim_565(dst, 32 - alpha))
    }
}

impl Blend for Additive {
    const PRESET: Option<Preset> = Some(Preset::Additive);

    #[inline(always)]
    fn mix(&self, src: Rgba, dst: Rgba) -> Rgba {
        Blending::new(Factor::SrcAlpha, Factor::One)
            .alpha_factors(Factor::One, Factor::One)
            .apply(src, dst)
    }

    #[inline(always)]
    fn mix_565(&self, src: impl Color, dst: u16, _: Point) -> u16 {
        let (color, alpha) = split(src);
        simd::add_565(simd::dim_565(color, alpha), dst)
    }
}

impl Blend for Multiply {
    const PRESET: Option<Preset> = Some(Preset::Multiply);

    #[inline(always)]
    fn mix(&self, src: Rgba, dst: Rgba) -> Rgba {
        src.modulate(dst)
    }
}

/// The fragment replaces as many of a pixel's [samples](crate::target::WithSamples) as its alpha is
/// worth, and writes their depth. So cut-outs get smooth edges, and need no sorting.
///
/// On a target without samples, it replaces the pixel if its alpha is at least a half.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct AlphaToCoverage;

impl Sealed for AlphaToCoverage {}

impl Blend for AlphaToCoverage {
    const OPAQUE: bool = true;
    const ERASES: bool = true;
    const MASKS: bool = true;

    #[inline(always)]
    fn mix(&self, src: Rgba, _: Rgba) -> Rgba {
        Rgba { a: 255, ..src }
    }

    #[inline(always)]
    fn mix_565(&self, src: impl Color, _: u16, _: Point) -> u16 {
        u16::from_color(src)
    }

    #[inline(always)]
    fn mix_linear(&self, src: Radiance, _: Radiance) -> Radiance {
        src
    }
}

/// What a pixel becomes under a fragment.
#[inline(always)]
pub(crate) fn merge<P: Pixel>(blend: &impl Blend, color: impl Color, behind: P, at: Point) -> P {
    match size_of::<P>() {
        2 => P::from_color(
            blend
                .mix_565(color, u16::from_color(behind.color()), at)
                .color(),
        ),
        _ if P::LINEAR => {
            P::from_color(blend.mix_linear(color.to_radiance(), behind.color().to_radiance()))
        }
        _ => P::from_color(blend.mix(color.into(), behind.color().into())),
    }
}

/// RGB565, and alpha out of 32.
#[inline(always)]
fn split(color: impl Color) -> (u16, u32) {
    let Rgba { a, .. } = color.into();
    (u16::from_color(color), (u32::from(a) + 4) >> 3)
}

/// A blend that leaves some channels alone, from [`Draw::color_mask`](crate::Draw::color_mask).
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct ColorMask<B> {
    blend: B,
    /// 255 for each channel that is written, else zero.
    written: Rgba,
}

impl<B> ColorMask<B> {
    pub(crate) fn new(blend: B, written: [bool; 4]) -> Self {
        let [r, g, b, a] = written.map(|written| if written { 255 } else { 0 });
        Self {
            blend,
            written: Rgba::new(r, g, b, a),
        }
    }
}

impl<B> Sealed for ColorMask<B> {}

impl<B: Blend> Blend for ColorMask<B> {
    const OPAQUE: bool = B::OPAQUE;
    const MASKS: bool = B::MASKS;

    #[inline(always)]
    fn count(&self) {
        self.blend.count();
    }

    #[inline(always)]
    fn mix(&self, src: Rgba, dst: Rgba) -> Rgba {
        let [new, old, mask]: [u32; 3] =
            bytemuck::cast([self.blend.mix(src, dst), dst, self.written]);
        bytemuck::cast(new & mask | old & !mask)
    }

    #[inline(always)]
    fn mix_linear(&self, src: Radiance, dst: Radiance) -> Radiance {
        let (new, Rgba { r, g, b, .. }) = (self.blend.mix_linear(src, dst), self.written);
        Radiance::new([0, 1, 2].map(|at| if [r, g, b][at] == 0 { dst } else { new }.rgb()[at]))
    }

    #[inline(always)]
    fn mix_565(&self, src: impl Color, dst: u16, at: Point) -> u16 {
        let mask = u16::from_color(self.written);
        self.blend.mix_565(src, dst, at) & mask | dst & !mask
    }
}

/// A blend whose result is dithered, from [`Draw::dither`](crate::Draw::dither).
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Dither<B>(pub(crate) B);

impl<B> Sealed for Dither<B> {}

impl<B: Blend> Blend for Dither<B> {
    const OPAQUE: bool = B::OPAQUE;
    const MASKS: bool = B::MASKS;
    const ERASES: bool = B::ERASES;
    const COVERS: bool = B::COVERS;

    #[inline(always)]
    fn mix_linear(&self, src: Radiance, dst: Radiance) -> Radiance {
        self.0.mix_linear(src, dst)
    }

    #[inline(always)]
    fn count(&self) {
        self.0.count();
    }

    #[inline(always)]
    fn mix(&self, src: Rgba, dst: Rgba) -> Rgba {
        self.0.mix(src, dst)
    }

    #[inline(always)]
    fn mix_565(&self, src: impl Color, dst: u16, at: Point) -> u16 {
        let Rgba { r, g, b, .. } = self.0.mix(src.into(), dst.color().into()).dithered(at);
        u16::from(r >> 3) << 11 | u16::from(g >> 2) << 5 | u16::from(b >> 3)
    }
}
