//! Hands over a whole tile, with what has been drawn so far.

use embedded_graphics_core::geometry::{Point, Size};
use embedded_graphics_core::primitives::Rectangle;
use fixed::types::I16F16;

use crate::draw::{Pass, Phase, Renderable, settle};
use crate::state::depth;
use crate::target::Target;
use crate::view::Rect;

/// A tile's buffers, row by row, with its apron if it has one.
pub struct Buffers<'a, P> {
    pub(super) area: Rectangle,
    pub(super) screen: Size,
    /// The corners of the viewport and the scissor, the second beyond them.
    pub(super) visible: [Point; 2],
    /// Its colours.
    pub pixels: &'a mut [P],
    /// Its depths and attachments.
    pub surfaces: Surfaces<'a>,
}

/// What a tile knows of the surface at each pixel, by the pixel's place in the tile.
#[derive(Clone, Copy, Debug)]
pub struct Surfaces<'a> {
    levels: &'a [u16],
    attachments: &'a [u32],
    words: usize,
}

impl<'a> Surfaces<'a> {
    /// From 0 at the near plane to 1 at the far one, or where nothing is drawn.
    #[inline(always)]
    pub fn depth(&self, index: usize) -> I16F16 {
        depth::from_level(self.levels.get(index).copied().unwrap_or(0))
    }

    /// The stored depths, and all attachments.
    #[inline(always)]
    pub(super) fn planes(&self) -> (&'a [u16], &'a [u32]) {
        (self.levels, self.attachments)
    }

    /// As many words as the target has.
    #[inline(always)]
    pub fn attachments(&self, index: usize) -> &'a [u32] {
        let rest = self.attachments.get(index.wrapping_mul(self.words)..);
        rest.and_then(|rest| rest.get(..self.words))
            .unwrap_or_default()
    }
}

impl<P> Buffers<'_, P> {
    /// Where they lie on the screen.
    pub fn area(&self) -> Rectangle {
        self.area
    }

    /// The size of the screen.
    pub fn screen(&self) -> Size {
        self.screen
    }
}

/// What only filters need of a tile.
pub(super) struct Apron<'a, P> {
    pub copy: &'a mut [P],
    pub spent: &'a mut u32,
}

/// Calls `work` if the pass is that of a tile.
#[inline(always)]
pub(super) fn on_tile<T: Target>(
    pass: &mut Pass<'_, '_, T>,
    work: impl FnOnce(Buffers<'_, T::Pixel>, Apron<'_, T::Pixel>),
) {
    let Phase::Tiling(tiling, canvas) = &mut pass.walk.phase else {
        return;
    };
    settle::<T>(canvas);
    let [size, screen] = [tiling.tile, tiling.window.screen.rect]
        .map(|rect| Size::new(rect.size().x() as u32, rect.size().y() as u32));
    let (count, unspent) = ((size.width * size.height) as usize, &mut 0);
    let (colors, attachments, copy, spent) = if const { T::PLAN.has_planes() } {
        let Some(planes) = T::PLAN.split(canvas.colors) else {
            return;
        };
        (
            planes.colors,
            &*planes.attachments,
            planes.copy,
            &mut planes.notes.spent,
        )
    } else {
        (&mut *canvas.colors, &[][..], &mut [][..], unspent)
    };
    let [pixels, copy] = [colors, copy].map(|words| {
        bytemuck::cast_slice_mut(words)
            .get_mut(..count)
            .unwrap_or_default()
    });
    let (origin, Rect { low, high }) = (tiling.window.screen.rect.low, tiling.window.visible);
    let buffers = Buffers {
        visible: [low, high].map(|it| Point::new(it.x() - origin.x(), it.y() - origin.y())),
        area: Rectangle::new(canvas.place.corner, size),
        screen,
        pixels,
        surfaces: Surfaces {
            levels: canvas.depths,
            attachments,
            words: T::PLAN.attachments,
        },
    };
    work(buffers, Apron { copy, spent });
}

/// Hands each tile to a closure, after the draws before it and before those after.
///
/// For tile size to change no pixel, what it makes of one must not depend on which others it is given.
#[derive(Clone, Copy, Debug)]
pub struct Stage<F>(F);

impl<F> Stage<F> {
    /// `work` takes a tile's [`Buffers`].
    pub const fn new(work: F) -> Self {
        Self(work)
    }
}

impl<T: Target, F: Fn(Buffers<'_, T::Pixel>)> Renderable<T> for Stage<F> {
    fn submit(&self, pass: &mut Pass<'_, '_, T>) {
        on_tile(pass, |buffers, _| self.0(buffers));
    }
}
