//! Which texels make a sample.

use core::hint;

use fixed::types::{I12F20, U0F8};

use super::{Level, Texels, Texture, Uv, Wrap};
use crate::color::{Color, Rgba};
use crate::sealed::Sealed;
use crate::simd::leading_zeros;

/// The texel that the sample falls in.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Nearest;

/// A mix of the four texels around the sample.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Bilinear;

/// A mix of bilinear samples from the two mipmaps whose texels are nearest a pixel's size.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Trilinear;

/// How [`Filtering`] chooses between two neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum TexelFilter {
    /// The nearer one.
    Nearest,
    /// A mix.
    Linear,
}

/// OpenGL's filters, chosen at run time. The fixed ones are quicker and link less.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Filtering {
    magnify: TexelFilter,
    minify: TexelFilter,
    mipmap: Option<TexelFilter>,
}

impl Filtering {
    /// `magnify` where a texel is larger than a pixel, `minify` where it is smaller, and `mipmap`
    /// between levels; with `None`, only the largest level is sampled.
    pub const fn new(
        magnify: TexelFilter,
        minify: TexelFilter,
        mipmap: Option<TexelFilter>,
    ) -> Self {
        Self {
            magnify,
            minify,
            mipmap,
        }
    }
}

/// A sampler's filter: [`Nearest`], [`Bilinear`], [`Trilinear`], [`Anisotropic`] or a [`Filtering`].
pub trait Filter: Copy + Sealed {
    /// Whether it needs to know how fast texture coordinates change across the screen.
    const DERIVATIVES: bool;

    /// Its way between texels, if it never uses mipmaps.
    #[doc(hidden)]
    const PLAIN: Option<TexelFilter> = None;

    #[doc(hidden)]
    fn sample<T: Texels>(self, from: (&Texture<T>, [Wrap; 2]), uv: Uv, slopes: [Uv; 2])
    -> T::Color;
}

impl Sealed for Nearest {}

impl Filter for Nearest {
    const PLAIN: Option<TexelFilter> = Some(TexelFilter::Nearest);
    const DERIVATIVES: bool = false;

    #[inline(always)]
    fn sample<T: Texels>(self, from: (&Texture<T>, [Wrap; 2]), uv: Uv, _: [Uv; 2]) -> T::Color {
        from.0.nearest(0, from.1, uv)
    }
}

impl Sealed for Bilinear {}

impl Filter for Bilinear {
    const PLAIN: Option<TexelFilter> = Some(TexelFilter::Linear);
    const DERIVATIVES: bool = false;

    #[inline(always)]
    fn sample<T: Texels>(self, from: (&Texture<T>, [Wrap; 2]), uv: Uv, _: [Uv; 2]) -> T::Color {
        from.0.bilinear(0, from.1, uv)
    }
}

impl Sealed for Trilinear {}

impl Filter for Trilinear {
    const DERIVATIVES: bool = true;

    #[inline(always)]
    fn sample<T: Texels>(
        self,
        from: (&Texture<T>, [Wrap; 2]),
        uv: Uv,
        slopes: [Uv; 2],
    ) -> T::Color {
        Filtering::TRILINEAR.sample(from, uv, slopes)
    }
}

impl Sealed for Filtering {}

impl Filter for Filtering {
    const DERIVATIVES: bool = true;

    #[inline(always)]
    fn sample<T: Texels>(
        self,
        from: (&Texture<T>, [Wrap; 2]),
        uv: Uv,
        slopes: [Uv; 2],
    ) -> T::Color {
        let [across, down] = from.0.lengths(slopes);
        self.sample_at(from, uv, detail(across.max(down)))
    }
}

impl Filtering {
    const TRILINEAR: Self = Self::new(
        TexelFilter::Linear,
        TexelFilter::Linear,
        Some(TexelFilter::Linear),
    );

    #[inline(always)]
    fn sample_at<T: Texels>(
        self,
        (texture, wrap): (&Texture<T>, [Wrap; 2]),
        uv: Uv,
        detail: u32,
    ) -> T::Color {
        let filter = if detail > 0 {
            self.minify
        } else {
            self.magnify
        };
        let detail = match self.mipmap {
            None => 0,
            Some(TexelFilter::Nearest) => (detail + 127) & !255,
            Some(TexelFilter::Linear) => detail,
        };
        let detail = detail.min((texture.levels() - 1) << 8);
        let sharp = texture.filtered(filter, detail >> 8, wrap, uv);
        if detail as u8 == 0 {
            return sharp;
        }
        let soft = texture.filtered(filter, (detail >> 8) + 1, wrap, uv);
        Color::bilinear(
            [sharp, soft, sharp, soft],
            U0F8::from_bits(detail as u8),
            U0F8::ZERO,
        )
    }
}

impl<T: Texels> Texture<T> {
    #[inline(always)]
    fn nearest(&self, level: u32, wrap: [Wrap; 2], uv: Uv) -> T::Color {
        let level = self.shape.level(level, T::BLOCKS);
        let index = level.index(
            wrap[0].nearest(uv.u, level.width),
            wrap[1].nearest(uv.v, level.height),
            T::BLOCKS,
        );
        // SAFETY: the index is inside the level, and `Shape::new` counted its texels.
        unsafe { self.texels.texel(index) }
    }

    #[inline(always)]
    fn bilinear(&self, level: u32, wrap: [Wrap; 2], uv: Uv) -> T::Color {
        let level @ Level { width, height, .. } = self.shape.level(level, T::BLOCKS);
        let (x, across) = wrap[0].straddle(uv.u, width, T::Color::WEIGHT_BITS);
        let (y, down) = wrap[1].straddle(uv.v, height, T::Color::WEIGHT_BITS);
        // SAFETY: both uses keep inside the level, and `Shape::new` counted its texels.
        let at = |x: u32, y: u32| unsafe { self.texels.texel(level.index(x, y, T::BLOCKS)) };
        let square = |[left, right]: [u32; 2], [top, bottom]: [u32; 2]| {
            [
                at(left, top),
                at(right, top),
                at(left, bottom),
                at(right, bottom),
            ]
        };
        let corners = if x < width - 1 && y < height - 1 {
            square([x, x + 1], [y, y + 1])
        } else {
            hint::cold_path();
            square(wrap[0].neighbours(x, width), wrap[1].neighbours(y, height))
        };
        Color::bilinear(corners, across, down)
    }

    #[inline(never)]
    fn filtered(&self, filter: TexelFilter, level: u32, wrap: [Wrap; 2], uv: Uv) -> T::Color {
        match filter {
            TexelFilter::Nearest => self.nearest(level, wrap, uv),
            TexelFilter::Linear => self.bilinear(level, wrap, uv),
        }
    }

    /// How many texels a pixel's step across and its step down cross, with 8 fraction bits.
    #[inline(always)]
    fn lengths(&self, slopes: [Uv; 2]) -> [u32; 2] {
        let texels = |slope: I12F20, side: u16| match slope.to_bits().unsigned_abs() {
            slope @ ..0x10_0000 => (slope * u32::from(side)) >> 12,
            slope => (slope >> 12).min(1 << 18) * u32::from(side),
        };
        let length = |slope: Uv| {
            let (u, v) = (
                texels(slope.u, self.shape.width),
                texels(slope.v, self.shape.height),
            );
            // Within 3% of the hypotenuse.
            let (long, short) = (u.max(v), u.min(v));
            long.max(long - long / 8 + short / 2)
        };
        [length(slopes[0]), length(slopes[1])]
    }

    /// How many texels a pixel covers, with 16 fraction bits.
    fn area(&self, [dx, dy]: [Uv; 2]) -> u64 {
        let times = |a: I12F20, b: I12F20| i64::from(a.to_bits()) * i64::from(b.to_bits());
        let texels = u32::from(self.shape.width) * u32::from(self.shape.height);
        let repeats = times(dx.u, dy.v).abs_diff(times(dx.v, dy.u));
        repeats.saturating_mul(texels.into()) >> 24
    }
}

/// The mipmap level, with 8 fraction bits, for steps of this length: zero if it is a texel or less.
#[inline(always)]
fn detail(length: u32) -> u32 {
    let zeros = leading_zeros(length.max(256));
    let fraction = length.max(256) << zeros >> 23 & 255;
    // A parabola brings the straight line between powers of two within 0.01 of the logarithm.
    ((23 - zeros) << 8) + fraction + ((fraction * (256 - fraction) * 87) >> 16)
}

/// The mean of several trilinear samples along a pixel's longer step, which keeps a surface
/// sharp at a grazing angle.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Anisotropic(u8);

impl Anisotropic {
    /// With at most so many `samples`: 1 to 16.
    pub const fn new(samples: u8) -> Self {
        Self(samples)
    }
}

impl Sealed for Anisotropic {}

impl Filter for Anisotropic {
    const DERIVATIVES: bool = true;

    #[inline(never)]
    fn sample<T: Texels>(
        self,
        from: (&Texture<T>, [Wrap; 2]),
        uv: Uv,
        slopes: [Uv; 2],
    ) -> T::Color {
        let [across, down] = from.0.lengths(slopes);
        let (long, axis) = (across.max(down), slopes[usize::from(across <= down)]);
        // On a slanting horizon both steps are long, so the width comes from the area between them.
        // The eighth allows for the error of `long`.
        let (area, length) = (from.0.area(slopes), u64::from(long));
        let (area, most) = ((area + area / 8).max(length << 8), self.0.clamp(1, 16));
        let enough = |&count: &u8| area * u64::from(count) >= length * length;
        let count = u32::from((1..most).find(enough).unwrap_or(most));
        let (level, halves) = (detail(long / count), 2 * count as i32);
        let mut sums = [count / 2; 4];
        for offset in (1 - count as i32..count as i32).step_by(2) {
            let along = |at: I12F20, slope: I12F20| {
                at.wrapping_add((slope / halves).wrapping_mul_int(offset))
            };
            let uv = Uv {
                u: along(uv.u, axis.u),
                v: along(uv.v, axis.v),
            };
            let Rgba { r, g, b, a } = Filtering::TRILINEAR.sample_at(from, uv, level).into();
            for (sum, channel) in sums.iter_mut().zip([r, g, b, a]) {
                *sum += u32::from(channel);
            }
        }
        let [r, g, b, a] = sums.map(|sum| (sum / count) as u8);
        Color::from_rgba(Rgba::new(r, g, b, a))
    }
}
