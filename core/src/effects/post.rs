//! Filters, which give each pixel that has been drawn a new colour.

use embedded_graphics_core::geometry::Point;
use fixed::types::I16F16;

use super::stage::{Apron, Buffers, Surfaces, on_tile};
use crate::color::Color;
use crate::draw::{Pass, Renderable};
use crate::simd::keep_rolled;
use crate::target::{Pixel, Target};

/// Gives each pixel a new colour, in a [`Post`]. A closure is one that reads no neighbours.
///
/// ```
/// use smalti::effects::{Filter, Post, PixelRef};
/// use smalti::target::{Pixel, WithApron};
/// use smalti::{Renderable, Rgba};
///
/// /// Lights what is nearer than the pixel to its right.
/// struct Rim;
///
/// impl<P: Pixel> Filter<P> for Rim {
///     type Color = Rgba;
///     const REACH: u32 = 1;
///
///     fn color(&self, pixel: PixelRef<'_, P>) -> Option<Rgba> {
///         (pixel.beside(1, 0).depth() - pixel.depth() > 0.01).then_some(Rgba::WHITE)
///     }
/// }
///
/// let rim: &dyn Renderable<WithApron<1>> = &Post::new(Rim);
/// ```
pub trait Filter<P: Pixel> {
    /// What it gives.
    type Color: Color;

    /// How many pixels away it reads, along each axis. The target needs an
    /// [apron](crate::target::WithApron) of the sum of its filters' reaches; past that, the last ones
    /// read less far.
    const REACH: u32 = 0;

    /// The pixel's new colour, or `None` to leave it. Its neighbours are as they were before the filter.
    fn color(&self, pixel: PixelRef<'_, P>) -> Option<Self::Color>;
}

impl<P: Pixel, C: Color, F: Fn(PixelRef<'_, P>) -> C> Filter<P> for F {
    type Color = C;

    #[inline(always)]
    fn color(&self, pixel: PixelRef<'_, P>) -> Option<C> {
        Some(self(pixel))
    }
}

/// A pixel, as a [`Filter`] reads it.
#[derive(Clone, Copy)]
pub struct PixelRef<'a, P> {
    pixel: P,
    position: Point,
    index: usize,
    /// How many pixels may be read before it and after it, along each axis.
    room: [[u32; 2]; 2],
    source: &'a Source<'a, P>,
}

struct Source<'a, P> {
    pixels: &'a [P],
    surfaces: Surfaces<'a>,
    width: i32,
}

impl<'a, P: Pixel> PixelRef<'a, P> {
    /// Which pixel of the screen it is.
    #[inline(always)]
    pub fn position(&self) -> Point {
        self.position
    }

    /// Its colour.
    #[inline(always)]
    pub fn color(&self) -> P::Color {
        self.pixel.color()
    }

    /// From 0 at the near plane to 1 at the far one, or where nothing is drawn.
    #[inline(always)]
    pub fn depth(&self) -> I16F16 {
        self.source.surfaces.depth(self.index)
    }

    /// As many words as the target has.
    #[inline(always)]
    pub fn attachments(&self) -> &'a [u32] {
        self.source.surfaces.attachments(self.index)
    }

    /// The pixel so far right and down, or the nearest that is on the screen and within the filter's reach.
    #[inline(always)]
    pub fn beside(&self, right: i16, down: i16) -> Self {
        // For a constant, this is one comparison at most.
        let go = |by: i16, [before, after]: [u32; 2]| {
            let by = match u32::from(by.unsigned_abs()) {
                far if by < 0 => -(far.min(before) as i32),
                far => far.min(after) as i32,
            };
            (
                by,
                [
                    before.wrapping_add_signed(by),
                    after.wrapping_add_signed(-by),
                ],
            )
        };
        let ((x, row), (y, column)) = (go(right, self.room[0]), go(down, self.room[1]));
        let index = self
            .index
            .wrapping_add_signed((y * self.source.width + x) as isize);
        Self {
            pixel: self.source.pixels.get(index).copied().unwrap_or(self.pixel),
            position: self.position + Point::new(x, y),
            index,
            room: [row, column],
            source: self.source,
        }
    }

    /// Whether both have the very same colour.
    #[inline(always)]
    pub(super) fn is_like(&self, other: &Self) -> bool {
        bytemuck::bytes_of(&self.pixel) == bytemuck::bytes_of(&other.pixel)
    }
}

/// Runs a [`Filter`] over the picture so far, within the viewport and the scissor.
/// Draws after it go on top, unfiltered.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Post<F>(F);

impl<F> Post<F> {
    /// With this filter, which may be a closure.
    pub const fn new(filter: F) -> Self {
        Self(filter)
    }
}

impl<T: Target, F: Filter<T::Pixel>> Renderable<T> for Post<F> {
    fn submit(&self, pass: &mut Pass<'_, '_, T>) {
        const {
            assert!(
                F::REACH <= T::PLAN.apron,
                "the filter needs a target `WithApron` of its reach"
            )
        };
        on_tile(pass, |buffers, Apron { copy, spent }| {
            let reach = F::REACH.min(T::PLAN.apron - *spent);
            *spent += reach;
            let copy = &mut copy[..if F::REACH > 0 {
                buffers.pixels.len()
            } else {
                0
            }];
            copy.copy_from_slice(&buffers.pixels[..copy.len()]);
            each_pixel(&self.0, buffers, copy, [reach as i32, *spent as i32]);
        });
    }
}

/// Leaves out the `spent` pixels along each side that is not the screen's: they are no longer right.
#[inline(never)]
fn each_pixel<P: Pixel, F: Filter<P>>(
    filter: &F,
    buffers: Buffers<'_, P>,
    copy: &[P],
    [reach, spent]: [i32; 2],
) {
    let Buffers {
        area,
        screen,
        visible: [low, high],
        pixels,
        surfaces,
    } = buffers;
    let (first, width) = (area.top_left, area.size.width as i32);
    let last = first + area.size - Point::new(1, 1);
    let sound = |first: i32, last: i32, side: u32, [low, high]: [i32; 2]| {
        let start = first + spent * i32::from(first > 0);
        start.max(low)..high.min(last + 1 - spent * i32::from(last + 1 < side as i32))
    };
    let source = &Source {
        pixels: copy,
        surfaces,
        width,
    };
    let room = |at: i32, first: i32, last: i32| match F::REACH {
        0 => [0; 2],
        _ => [
            (at - first).min(reach) as u32,
            (last - at).min(reach) as u32,
        ],
    };
    let columns = sound(first.x, last.x, screen.width, [low.x, high.x]);
    for y in sound(first.y, last.y, screen.height, [low.y, high.y]) {
        let start = ((y - first.y) * width + columns.start - first.x) as usize;
        let row = pixels
            .get_mut(start..start + columns.len())
            .unwrap_or_default();
        let column = room(y, first.y, last.y);
        for (along, pixel) in row.iter_mut().enumerate() {
            keep_rolled();
            let x = columns.start + along as i32;
            if let Some(color) = filter.color(PixelRef {
                pixel: *pixel,
                position: Point::new(x, y),
                index: start + along,
                room: [room(x, first.x, last.x), column],
                source,
            }) {
                *pixel = P::from_color(color);
            }
        }
    }
}
