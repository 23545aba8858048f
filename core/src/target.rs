//! Which buffers a tile has, and the tile while it is drawn.

use core::marker::PhantomData;
use core::num::NonZeroU32;

use embedded_graphics_core::geometry::Point;
use embedded_graphics_core::pixelcolor::{IntoStorage, Rgb565};

use crate::color::{self, Color, Rgba};
use crate::sealed::Sealed;

/// What a renderer draws into. It is a type, so a buffer that it lacks takes no memory or time.
///
/// | Target | Bytes a pixel | |
/// |---|--:|---|
/// | `Rgb565` | 4 | with depth; the default, and the quickest |
/// | [`Rgba`] | 6 | eight bits a channel and alpha, with depth |
/// | [`DepthOnly`] | 2 | no colour |
/// | [`NoDepth<T>`] | 2 fewer | every depth test passes |
/// | [`WithStencil<T>`] | 1 more | without it, every stencil test passes |
pub trait Target: Sealed {
    /// How a pixel's colour is stored.
    type Pixel: Pixel;

    #[doc(hidden)]
    const COLOR: bool = true;
    #[doc(hidden)]
    const DEPTH: bool = true;
    #[doc(hidden)]
    const STENCIL: bool = false;
}

impl Target for Rgb565 {
    type Pixel = u16;
}

impl Target for Rgba {
    type Pixel = Self;
}

/// A target with depth and no colour, as for a shadow map.
#[derive(Clone, Copy, Debug)]
pub enum DepthOnly {}

impl Sealed for DepthOnly {}

impl Target for DepthOnly {
    type Pixel = u16;

    const COLOR: bool = false;
}

/// The target `T` without depth.
#[derive(Clone, Copy, Debug)]
pub struct NoDepth<T = Rgb565>(PhantomData<T>);

impl<T> Sealed for NoDepth<T> {}

impl<T: Target> Target for NoDepth<T> {
    type Pixel = T::Pixel;

    const COLOR: bool = T::COLOR;
    const DEPTH: bool = false;
    const STENCIL: bool = T::STENCIL;
}

/// The target `T` with eight bits of stencil.
#[derive(Clone, Copy, Debug)]
pub struct WithStencil<T = Rgb565>(PhantomData<T>);

impl<T> Sealed for WithStencil<T> {}

impl<T: Target> Target for WithStencil<T> {
    type Pixel = T::Pixel;

    const COLOR: bool = T::COLOR;
    const DEPTH: bool = T::DEPTH;
    const STENCIL: bool = true;
}

/// A stored colour: `u16` is RGB565 with red in the top bits, and [`Rgba`] is itself.
pub trait Pixel: bytemuck::Pod + Sealed {
    /// The same as a colour.
    type Color: Color;

    /// The stored form of any colour.
    fn from_color(color: impl Color) -> Self;

    /// The colour that it stores.
    fn color(self) -> Self::Color;
}

impl Sealed for u16 {}

impl Pixel for u16 {
    type Color = Rgb565;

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

    #[inline(always)]
    fn from_color(color: impl Color) -> Self {
        color.into()
    }

    #[inline(always)]
    fn color(self) -> Self {
        self
    }
}

/// Whether a target's pixels are RGB565.
pub(crate) const fn is_565<T: Target>() -> bool {
    size_of::<T::Pixel>() == 2
}

/// The tile being drawn. A buffer that the target lacks is empty, and the others may be too long.
pub(crate) struct Canvas<'a> {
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
