//! A frame, from which the caller pulls tiles.

use core::num::NonZeroU32;

use embedded_graphics_core::draw_target::DrawTarget;
use embedded_graphics_core::geometry::{Point, Size};
use embedded_graphics_core::pixelcolor::Rgb565;
use embedded_graphics_core::primitives::Rectangle;
use fixed::types::I16F16;

use super::{Renderer, overlap};
use crate::bins::{Groups, Table};
use crate::draw::{Pass, Phase, Renderable, Stats, Tiling, settle};
use crate::error::Error;
use crate::output::{DisplayColor, Tile};
use crate::simd::{self, Pair};
use crate::state::depth;
use crate::target::{Canvas, Place, Target};
use crate::tiles::Tiles;
use crate::view::{Rect, Window};

/// A frame in the making. Each tile is drawn when it is asked for.
///
/// [`draw_to`](Self::draw_to) sends them all to a display. To put text over the picture, pull each with
/// [`next_tile`](Self::next_tile) and draw on it, as [`Tile`] shows.
///
/// With `HALF` it comes from a [`HalfRenderer`](super::HalfRenderer), and has only that core's tiles.
#[must_use = "nothing is drawn until tiles are pulled"]
pub struct Frame<'f, 'm, T: Target = Rgb565, const HALF: bool = false> {
    renderer: &'f mut Renderer<'m, T>,
    scene: &'f dyn Renderable<T>,
    background: T::Pixel,
    depth: u16,
    stencil: u8,
    next: Point,
    /// Where the records of groups start in the table.
    groups: usize,
    stats: Stats,
}

impl<'f, 'm, T: Target, const HALF: bool> Frame<'f, 'm, T, HALF> {
    /// Its first tile is in this `column`.
    pub(super) fn new(
        renderer: &'f mut Renderer<'m, T>,
        background: T::Pixel,
        scene: &'f dyn Renderable<T>,
        column: u32,
    ) -> Self {
        let tiles = tiles::<T>(renderer.size, renderer.tile);
        let (mut window, mut stats) = (Window::new(tiles.screen), Stats::default());
        let mut table = Table::new(renderer.workspace.entries, tiles);
        let phase = Phase::Binning {
            table: &mut table,
            window: &mut window,
            stats: &mut stats,
        };
        scene.submit(&mut Pass::new(phase));
        stats.bin_entries = table.entries().len() as u32;
        Self {
            groups: table.capacity(),
            next: Point::new((column * renderer.tile.width) as i32, 0),
            renderer,
            scene,
            background,
            depth: 0,
            stencil: 0,
            stats,
        }
    }

    /// Starts each tile at this depth, from 0 to 1, instead of 1.
    pub fn clear_depth(self, depth: I16F16) -> Self {
        Self {
            depth: depth::to_level(depth),
            ..self
        }
    }

    /// Starts each tile with this stencil value instead of zero.
    pub fn clear_stencil(self, stencil: u8) -> Self {
        Self { stencil, ..self }
    }

    /// Draws the next tile, in reading order, or gives `None` after the last.
    pub fn next_tile(&mut self) -> Option<Tile<'_, T>> {
        if const { T::PLAN.samples > 1 } {
            let area = self.next_area()?;
            return self.draw::<true>(area, |_| {});
        }
        self.next_tile_over(|_| {})
    }

    /// The same, over whatever `background` draws on the cleared tile first.
    pub fn next_tile_over(
        &mut self,
        background: impl FnOnce(&mut Tile<'_, T>),
    ) -> Option<Tile<'_, T>> {
        let area = self.next_area()?;
        self.draw::<false>(area, background)
    }

    /// The sizes of its screen and its tiles.
    pub(crate) fn grid(&self) -> (Size, Size) {
        (self.renderer.size, self.renderer.tile)
    }

    /// Moves on to the next tile, which need not be drawn.
    #[inline(always)]
    pub(crate) fn next_area(&mut self) -> Option<Rectangle> {
        let Renderer { size, tile, .. } = &*self.renderer;
        // A screen one tile wide has rows with none of a half's tiles.
        if HALF && self.next.x as u32 >= size.width {
            self.next = Point::new(0, self.next.y + tile.height as i32);
        }
        let Point { x, y } = self.next;
        if y as u32 >= size.height {
            return None;
        }
        let area = Rectangle::new(
            self.next,
            tile.component_min(*size - Size::new(x as u32, y as u32)),
        );
        let height = area.size.height as i32;
        let stride = if HALF { 2 * tile.width } else { tile.width };
        self.next = if x as u32 + stride < size.width {
            Point::new(x + stride as i32, y)
        } else if HALF && (x as u32).is_multiple_of(stride) {
            Point::new(tile.width as i32, y + height)
        } else {
            Point::new(0, y + height)
        };
        Some(area)
    }

    /// Draws the tile that [`next_area`](Self::next_area) has just given. With `BARE`, `background` draws
    /// nothing.
    #[inline(always)]
    pub(crate) fn draw<const BARE: bool>(
        &mut self,
        area: Rectangle,
        background: impl FnOnce(&mut Tile<'_, T>),
    ) -> Option<Tile<'_, T>> {
        let Renderer {
            size,
            tile,
            workspace,
            ..
        } = &mut *self.renderer;
        let spill = T::PLAN.spill(*tile);
        let drawn = if spill > 0 {
            overlap::grown(&T::PLAN, area, *size)
        } else {
            area
        };
        let count = |present: bool, area: Rectangle| {
            if present {
                (area.size.width * area.size.height) as usize
            } else {
                0
            }
        };
        let colors = if const { T::PLAN.has_planes() } {
            cleared(workspace.colors, count(T::COLOR, drawn), self.background);
            T::PLAN.clear(workspace.colors, count(true, drawn));
            if BARE && let Some(planes) = T::PLAN.split(workspace.colors) {
                planes.notes.is_clear = 1;
            }
            &mut *workspace.colors
        } else {
            cleared(workspace.colors, count(T::COLOR, drawn), self.background)
        };
        let depths = cleared(workspace.depths, count(T::DEPTH, drawn), self.depth);
        let stencils = cleared(workspace.stencils, count(T::STENCIL, drawn), self.stencil);
        let (mut depths, mut stencils) = (
            first(depths, count(T::DEPTH, drawn)),
            first(stencils, count(T::STENCIL, drawn)),
        );
        background(&mut Tile {
            area: drawn,
            screen: *size,
            pixels: first(colors, count(T::COLOR, drawn)),
            depths,
            stencils,
        });

        let tiles = tiles::<T>(*size, *tile);
        let rect = |Rectangle { top_left, size }| {
            let low = tiles.screen.rect.low.0 + Pair::new(top_left.x, top_left.y).0;
            Rect {
                low: Pair(low),
                high: Pair(low + Pair::new(size.width as i32, size.height as i32).0),
            }
        };
        let place = Place {
            corner: drawn.top_left,
            width: NonZeroU32::new(drawn.size.width)?,
        };
        let mut canvas = Canvas {
            colors: &mut *colors,
            depths: &mut *depths,
            stencils: &mut *stencils,
            place,
            nearest: Some(self.depth),
        };
        let (entries, groups) = workspace.entries.split_at_mut_checked(self.groups)?;
        let bins = (
            entries.get_mut(..self.stats.bin_entries as usize)?,
            Groups::new(groups),
        );
        let mut tiling = Tiling::new(
            (rect(drawn), tiles),
            bins,
            workspace.scratch,
            &mut self.stats,
        );
        if spill > 0 {
            tiling.overlap(rect(overlap::horizon(area, spill)));
        }
        self.scene
            .submit(&mut Pass::new(Phase::Tiling(&mut tiling, &mut canvas)));
        settle::<T>(&mut canvas);
        self.stats.tiles += 1;
        if spill > 0 {
            overlap::crop::<T::Pixel>(first(colors, count(T::COLOR, drawn)), drawn, area);
            overlap::crop(depths, drawn, area);
            overlap::crop(stencils, drawn, area);
            depths = depths.get_mut(..count(T::DEPTH, area))?;
            stencils = stencils.get_mut(..count(T::STENCIL, area))?;
        }
        Some(Tile {
            area,
            screen: *size,
            pixels: first(colors, count(T::COLOR, area)),
            depths,
            stencils,
        })
    }

    /// Draws the remaining tiles to a display.
    ///
    /// # Errors
    ///
    /// The display's first. The renderer's next frame is whole all the same.
    pub fn draw_to<D: DrawTarget<Color: DisplayColor>>(
        mut self,
        display: &mut D,
    ) -> Result<Stats, D::Error> {
        while let Some(tile) = self.next_tile() {
            tile.draw_to(display)?;
        }
        Ok(self.stats)
    }

    /// Draws the remaining tiles into an image of the screen's size, such as a texture's texels. The
    /// target must have colour.
    ///
    /// # Errors
    ///
    /// If the image has another number of pixels.
    pub fn render_to(self, image: &mut [T::Pixel]) -> Result<Stats, Error> {
        self.render(image, false)
    }

    /// The same, over what the image holds instead of the background. The target may have no apron,
    /// which would read what earlier tiles have written.
    ///
    /// # Errors
    ///
    /// If the image has another number of pixels.
    pub fn render_over(self, image: &mut [T::Pixel]) -> Result<Stats, Error> {
        const {
            assert!(
                T::PLAN.apron == 0,
                "an apron cannot be drawn over the image that it changes"
            )
        };
        self.render(image, true)
    }

    fn render(mut self, image: &mut [T::Pixel], over: bool) -> Result<Stats, Error> {
        const {
            assert!(
                T::COLOR,
                "the target has no colour: read each tile's `depths`"
            )
        };
        let Size { width, height } = self.renderer.size;
        let (given, expected, width) = (image.len(), (width * height) as usize, width as usize);
        if given != expected {
            return Err(Error::ImageSize { given, expected });
        }
        let start = |area: Rectangle| area.top_left.y as usize * width + area.top_left.x as usize;
        while let Some(tile) = self.next_tile_over(|tile| {
            let (rows, columns) = (
                image[start(tile.area)..].chunks(width),
                tile.area.size.width as usize,
            );
            for (row, source) in tile.pixels.chunks_mut(columns).zip(rows).filter(|_| over) {
                row.copy_from_slice(&source[..columns]);
            }
        }) {
            let rows = image[start(tile.area)..].chunks_mut(width);
            for (row, target) in tile.pixels.chunks(tile.area.size.width as usize).zip(rows) {
                target[..row.len()].copy_from_slice(row);
            }
        }
        Ok(self.stats)
    }

    /// What the frame has done so far.
    pub const fn stats(&self) -> Stats {
        self.stats
    }
}

/// Tiles that overlap have no order that runs of clusters could wait for, so they count as one.
#[inline(always)]
fn tiles<T: Target>(screen: Size, tile: Size) -> Tiles {
    Tiles::new(
        screen,
        if T::PLAN.spill(tile) > 0 {
            screen
        } else {
            tile
        },
    )
}

/// The words that hold `count` of `value`, filled with it.
#[inline(always)]
fn cleared<E: bytemuck::Pod>(words: &mut [u32], count: usize, value: E) -> &mut [u32] {
    let words = first(words, (count * size_of::<E>()).div_ceil(4));
    if count > 0 {
        simd::fill(
            words,
            bytemuck::pod_read_unaligned(&bytemuck::bytes_of(&[value; 4])[..4]),
        );
    }
    words
}

/// The first elements of a buffer, which has room for them.
#[inline(always)]
fn first<E: bytemuck::Pod>(words: &mut [u32], count: usize) -> &mut [E] {
    let all = bytemuck::cast_slice_mut(words);
    let count = count.min(all.len());
    all.split_at_mut(count).0
}
