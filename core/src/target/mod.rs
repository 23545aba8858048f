//! Which buffers a tile has, and the tile while it is drawn.

mod extras;
mod plan;

use core::marker::PhantomData;
use core::num::NonZeroU32;

use embedded_graphics_core::geometry::Point;
use embedded_graphics_core::pixelcolor::{IntoStorage, Rgb565, Rgb888, RgbColor};

pub use self::extras::{WithApron, WithAttachments, WithBlocks, WithLayers, WithSamples, WithSums};
pub(crate) use self::plan::{LARGEST_BLOCK, Notes, Plan, Planes};
pub use crate::color::Hdr;
use crate::color::Radiance;
use crate::color::{self, Color, Rgba};
use crate::sealed::Sealed;

/// What a renderer draws into. It is a type, so a buffer that it lacks takes no memory or time.
///
/// | Target | Bytes a pixel | |
/// |---|--:|---|
/// | `Rgb565` | 4 | with depth; the default, and the quickest |
/// | [`Rgba`] | 6 | eight bits a channel and alpha, with depth |
/// | [`Hdr`] | 6 | linear light beyond white, with depth |
/// | [`DepthOnly`] | 2 | no colour |
/// | [`NoDepth<T>`] | 2 fewer | every depth test passes |
/// | [`WithStencil<T>`] | 1 more | without it, every stencil test passes |
/// | [`WithAttachments<N, T>`] | `4 N` more | several render targets |
/// | [`WithApron<N, T>`] | a colour more | for filters that read neighbours |
/// | [`WithLayers<K, T>`] | `6 K` more | order-independent transparency |
/// | [`WithSamples<N, T>`] | `N + 1` times as many | multisampling |
/// | [`WithSums<T>`] | 8 more for RGB565 | supersampling, motion blur and depth of field |
/// | [`WithBlocks<T>`] | 4 more | coarse shading |
pub trait Target: Sealed {
    /// How a pixel's colour is stored.
    type Pixel: Pixel;

    /// The same without its extras. Draws that need none share that one's pixel loops.
    #[doc(hidden)]
    type Base: Target<Pixel = Self::Pixel>;

    #[doc(hidden)]
    const PLAN: Plan = Plan::of_color(size_of::<Self::Pixel>());
    #[doc(hidden)]
    const COLOR: bool = Self::PLAN.color > 0;
    #[doc(hidden)]
    const DEPTH: bool = Self::PLAN.depth;
    #[doc(hidden)]
    const STENCIL: bool = Self::PLAN.stencil;
}

impl Target for Rgb565 {
    type Pixel = u16;
    type Base = Self;
}

impl Target for Rgba {
    type Pixel = Self;
    type Base = Self;
}

impl Target for Hdr {
    type Pixel = Self;
    type Base = Self;
}

/// A target with depth and no colour, as for a shadow map. Its tiles have [depths](crate::output::Tile::depths),
/// and no pixels.
#[derive(Clone, Copy, Debug)]
pub enum DepthOnly {}

impl Sealed for DepthOnly {}

impl Target for DepthOnly {
    type Pixel = u16;
    type Base = Self;

    const PLAN: Plan = Plan::of_color(0);
}

/// The target `T` without depth.
#[derive(Clone, Copy, Debug)]
pub struct NoDepth<T = Rgb565>(PhantomData<T>);

impl<T> Sealed for NoDepth<T> {}

impl<T: Target> Target for NoDepth<T> {
    type Pixel = T::Pixel;
    type Base = NoDepth<T::Base>;

    const PLAN: Plan = Plan {
        depth: false,
        ..T::PLAN
    };
}

/// The target `T` with eight bits of stencil.
#[derive(Clone, Copy, Debug)]
pub struct WithStencil<T = Rgb565>(PhantomData<T>);

impl<T> Sealed for WithStencil<T> {}

impl<T: Target> Target for WithStencil<T> {
    type Pixel = T::Pixel;
    type Base = WithStencil<T::Base>;

    const PLAN: Plan = Plan {
        stencil: true,
        ..T::PLAN
    };
}

/// A stored colour: `u16` is RGB565 with red in the top bits, [`Rgba`] is itself, and [`Hdr`] is
/// packed [`Radiance`].
pub trait Pixel: bytemuck::Pod + Sealed {
    /// The same as a colour.
    type Color: Color;

    /// What embedded-graphics draws on a [tile](crate::output::Tile) of them: `Rgb565` on `u16`, and else `Rgb888`.
    type Ink: RgbColor + From<Rgb565> + Into<Rgba>;

    #[doc(hidden)]
    const LINEAR: bool = false;

    /// The stored form of any colour.
    fn from_color(color: impl Color) -> Self;

    #[doc(hidden)]
    #[inline(always)]
    fn from_ink(ink: Self::Ink) -> Self {
        Self::from_color(ink.into())
    }

    /// The colour that it stores.
    fn color(self) -> Self::Color;
}

impl Sealed for u16 {}

impl Pixel for u16 {
    type Color = Rgb565;
    type Ink = Rgb565;

    #[inline(always)]
    fn from_ink(ink: Rgb565) -> Self {
        ink.into_storage()
    }

    #[inline(always)]
    fn from_color(color: impl Color) -> Self {
        color.to_rgb565().into_storage()
    }

    #[inline(always)]
    fn color(self) -> Rgb565 {
        color::from_storage(self)
    }
}

impl Pixel for Rgba {
    type Color = Self;
    type Ink = Rgb888;

    #[inline(always)]
    fn from_color(color: impl Color) -> Self {
        color.into()
    }

    #[inline(always)]
    fn color(self) -> Self {
        self
    }
}

impl Pixel for Hdr {
    type Color = Radiance;
    type Ink = Rgb888;

    const LINEAR: bool = true;

    #[inline(always)]
    fn from_color(color: impl Color) -> Self {
        Self::pack(color.to_radiance())
    }

    #[inline(always)]
    fn color(self) -> Radiance {
        self.unpack()
    }
}

/// Whether a target's pixels are RGB565.
pub(crate) const fn is_565<T: Target>() -> bool {
    size_of::<T::Pixel>() == 2
}

/// The tile being drawn. A buffer that the target lacks is empty, and the others may be too long.
pub(crate) struct Canvas<'a> {
    /// And then the other [`Planes`], if the target has any.
    pub colors: &'a mut [u32],
    pub depths: &'a mut [u16],
    pub stencils: &'a mut [u8],
    pub place: Place,
    /// The greatest of `depths`, if it is known. Whatever writes a depth forgets it.
    pub nearest: Option<u16>,
}

/// Where a tile lies on the display.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub corner: Point,
    pub width: NonZeroU32,
}

impl Place {
    /// Where a pixel of the buffers is on the display.
    #[inline(always)]
    pub fn point(self, index: u32) -> Point {
        let (x, y) = ((index % self.width) as i32, (index / self.width) as i32);
        Point::new(self.corner.x + x, self.corner.y + y)
    }
}
