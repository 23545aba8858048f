//! The renderer, and the frame from which the caller pulls tiles.

mod memory;

use core::num::NonZeroU32;

use embedded_graphics_core::draw_target::DrawTarget;
use embedded_graphics_core::geometry::{Point, Size};
use embedded_graphics_core::pixelcolor::{IntoStorage, Rgb565};
use embedded_graphics_core::primitives::Rectangle;
use memory::Workspace;

use crate::bin::Entry;
use crate::bin::Table;
use crate::draw::{Drawable, Pass, Phase, Stats, Tiling};
use crate::error::Error;
use crate::simd::{self, Pair};
use crate::tile::{Canvas, Place, Tile};
use crate::view::{Rect, Screen};

const LONGEST_SIDE: u32 = 1024;

/// Draws frames for one screen, in memory that the caller lends it.
///
/// The memory holds one tile's colour and depth, and the bins. More of it makes frames quicker, and
/// never different. It needs no alignment and no clearing.
pub struct Renderer<'m> {
    size: Size,
    tile: Size,
    workspace: Workspace<'m>,
}

impl<'m> Renderer<'m> {
    /// With the largest tiles that suit the memory. 28 KiB is plenty for 320x240.
    ///
    /// # Errors
    ///
    /// If a side of the screen is not 1 to 1024, or the memory is less than the
    /// [minimum](Self::minimum_memory) for a tile of 8x8.
    pub fn new(size: Size, memory: &'m mut [u8]) -> Result<Self, Error> {
        check(size)?;
        Self::with_tile(size, memory::best_tile(size, memory.len()), memory)
    }

    /// With tiles of this size, which need not divide the screen's. A larger one is cut to it.
    ///
    /// # Errors
    ///
    /// If a side of the screen is not 1 to 1024, a side of the tile is zero, or the memory is less
    /// than the [minimum](Self::minimum_memory).
    pub fn with_tile(size: Size, tile: Size, memory: &'m mut [u8]) -> Result<Self, Error> {
        check(size)?;
        if tile.width == 0 || tile.height == 0 {
            return Err(Error::TileSize);
        }
        let tile = tile.component_min(size);
        Ok(Self {
            size,
            tile,
            workspace: Workspace::new(tile, memory)?,
        })
    }

    /// The fewest bytes for tiles of this size: four a pixel, and about 3 KiB.
    pub const fn minimum_memory(tile: Size) -> usize {
        memory::minimum(tile)
    }

    /// The size of the screen.
    pub const fn size(&self) -> Size {
        self.size
    }

    /// The size of a tile. Those at the right and the bottom may be smaller.
    pub const fn tile_size(&self) -> Size {
        self.tile
    }

    /// Starts a frame of `draws`, in this order, over `background`: culls them and bins them.
    pub fn frame<'f>(
        &'f mut self,
        background: Rgb565,
        draws: &'f [&'f dyn Drawable],
    ) -> Frame<'f, 'm> {
        let (screen, mut stats) = (Screen::new(self.size), Stats::default());
        let mut table = Table::new(self.workspace.entries);
        draws.submit(&mut Pass(Phase::Binning {
            table: &mut table,
            screen,
            stats: &mut stats,
        }));
        stats.bin_entries = table.entries().len() as u32;
        Frame {
            renderer: self,
            draws,
            background,
            next: Point::zero(),
            stats,
        }
    }
}

fn check(size: Size) -> Result<(), Error> {
    let sides = 1..=LONGEST_SIDE;
    (sides.contains(&size.width) && sides.contains(&size.height))
        .then_some(())
        .ok_or(Error::ScreenSize)
}

/// A frame in the making. Each tile is drawn when it is asked for.
#[must_use = "nothing is drawn until tiles are pulled"]
pub struct Frame<'f, 'm> {
    renderer: &'f mut Renderer<'m>,
    draws: &'f [&'f dyn Drawable],
    background: Rgb565,
    next: Point,
    stats: Stats,
}

impl Frame<'_, '_> {
    /// Draws the next tile, in reading order, or gives `None` after the last.
    pub fn next_tile(&mut self) -> Option<Tile<'_>> {
        let Renderer {
            size,
            tile,
            workspace,
        } = &mut *self.renderer;
        let Point { x, y } = self.next;
        if y as u32 >= size.height {
            return None;
        }
        let area = Rectangle::new(
            self.next,
            tile.component_min(*size - Size::new(x as u32, y as u32)),
        );
        let (width, height) = (area.size.width as i32, area.size.height as i32);
        let row_ends = (x + width) as u32 == size.width;
        self.next = if row_ends {
            Point::new(0, y + height)
        } else {
            Point::new(x + width, y)
        };

        let screen = Screen::new(*size);
        let low = screen.rect.low.0 + Pair::new(x, y).0;
        let rect = Rect {
            low: Pair(low),
            high: Pair(low + Pair::new(width, height).0),
        };
        let pixels = (width * height) as usize;
        let colors = cleared(workspace.colors, pixels, self.background.into_storage());
        let depths = cleared(workspace.depths, pixels, 0);
        let entries: &mut [Entry] = &mut workspace.entries[..self.stats.bin_entries as usize];
        let place = Place {
            corner: area.top_left,
            width: NonZeroU32::new(area.size.width)?,
        };
        let mut canvas = Canvas {
            colors: &mut *colors,
            depths,
            place,
        };
        let mut tiling = Tiling::new((rect, screen), entries, workspace.scratch, &mut self.stats);
        self.draws
            .submit(&mut Pass(Phase::Tiling(&mut tiling, &mut canvas)));
        self.stats.tiles += 1;
        Some(Tile {
            area,
            pixels: colors,
        })
    }

    /// Draws the remaining tiles to a display.
    ///
    /// # Errors
    ///
    /// The display's first. The renderer's next frame is whole all the same.
    pub fn draw_to<D: DrawTarget<Color: From<Rgb565>>>(
        mut self,
        display: &mut D,
    ) -> Result<Stats, D::Error> {
        while let Some(tile) = self.next_tile() {
            tile.draw_to(display)?;
        }
        Ok(self.stats)
    }

    /// What the frame has done so far.
    pub const fn stats(&self) -> Stats {
        self.stats
    }
}

fn cleared(words: &mut [u32], pixels: usize, value: u16) -> &mut [u16] {
    simd::fill(
        &mut words[..pixels.div_ceil(2)],
        u32::from(value) * 0x0001_0001,
    );
    &mut bytemuck::must_cast_slice_mut(words)[..pixels]
}
