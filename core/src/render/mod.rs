//! The renderer: a screen, and the memory to draw it in.

mod frame;
mod half;
mod memory;
mod overlap;

use core::fmt;
use core::marker::PhantomData;

use embedded_graphics_core::geometry::Size;
use embedded_graphics_core::pixelcolor::Rgb565;
pub use frame::Frame;
pub use half::HalfRenderer;
use memory::{Layout, Workspace, drawn};

use crate::color::Rgba;
use crate::draw::Renderable;
use crate::error::Error;
use crate::target::{Pixel, Target};

const LONGEST_SIDE: u32 = 1024;

/// Draws frames for one screen, in memory that the caller lends it.
///
/// The memory holds one tile of the [`Target`], and the bins. More of it makes frames quicker, and
/// never different. It needs no alignment and no clearing. 24 KiB suits any screen, and leaves the
/// stack room in 32 KiB.
///
/// ```
/// # use embedded_graphics_core::geometry::Size;
/// # use smalti::{Angle, Camera, Draw, Mesh, Renderer, Rgba, Vec3};
/// # let camera = Camera::perspective(Angle::degrees(60)).look_at(Vec3::ints(0, 0, 3), Vec3::ZERO);
/// let mut memory = [0; 24 * 1024];
/// let mut renderer = Renderer::new(Size::new(64, 64), &mut memory)?;
/// let ball = Draw::new(&Mesh::SPHERE, &camera, Rgba::RED);
///
/// let mut image = [0; 64 * 64];
/// renderer.frame(Rgba::BLUE, &ball).render_to(&mut image)?;
/// assert_eq!((image[0], image[32 * 64 + 32]), (0x001f, 0xf800));
/// # Ok::<(), smalti::Error>(())
/// ```
pub struct Renderer<'m, T = Rgb565> {
    target: PhantomData<T>,
    size: Size,
    tile: Size,
    workspace: Workspace<'m>,
}

impl<'m> Renderer<'m> {
    /// With the largest tiles that suit the memory.
    ///
    /// # Errors
    ///
    /// If a side of the screen is not 1 to 1024, or the memory is less than the
    /// [minimum](Self::minimum_memory) for a tile of 8x8.
    pub fn new(size: Size, memory: &'m mut [u8]) -> Result<Self, Error> {
        Self::for_target(size, None, memory)
    }

    /// With tiles of this size, which need not divide the screen's. A larger one is cut to it.
    ///
    /// # Errors
    ///
    /// If a side of the screen is not 1 to 1024, a side of the tile is zero, or the memory is less
    /// than the [minimum](Self::minimum_memory).
    pub fn with_tile(size: Size, tile: Size, memory: &'m mut [u8]) -> Result<Self, Error> {
        Self::for_target(size, Some(tile), memory)
    }

    /// The fewest bytes for tiles of this size: four a pixel, and about 2.3 KiB.
    pub const fn minimum_memory(tile: Size) -> usize {
        Self::minimum_for_target(tile)
    }
}

impl<'m, T: Target> Renderer<'m, T> {
    /// For any target, with tiles of the given size or else the largest that suit the memory.
    ///
    /// ```
    /// # use smalti::{Renderer, Rgba, target::WithStencil};
    /// # use embedded_graphics_core::geometry::Size;
    /// let mut memory = [0; 24 * 1024];
    /// let renderer = Renderer::<WithStencil<Rgba>>::for_target(Size::new(320, 240), None, &mut memory)?;
    /// # Ok::<(), smalti::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`new`](Renderer::new) and [`with_tile`](Renderer::with_tile).
    pub fn for_target(size: Size, tile: Option<Size>, memory: &'m mut [u8]) -> Result<Self, Error> {
        check(size)?;
        let layout = Layout::of::<T>();
        let tile = tile
            .unwrap_or_else(|| Layout::best_tile_of::<T>(size, memory.len()))
            .component_min(size);
        if tile.width == 0 || tile.height == 0 {
            return Err(Error::TileSize);
        }
        Ok(Self {
            target: PhantomData,
            size,
            tile,
            workspace: Workspace::new(layout, drawn::<T>(tile), memory)?,
        })
    }

    /// The fewest bytes for this target's tiles of this size.
    pub const fn minimum_for_target(tile: Size) -> usize {
        Layout::of::<T>().minimum(drawn::<T>(tile))
    }

    /// The size of the screen.
    pub const fn size(&self) -> Size {
        self.size
    }

    /// The size of a tile. Those at the right and the bottom may be smaller.
    pub const fn tile_size(&self) -> Size {
        self.tile
    }

    /// Starts a frame of `scene` over `background`: culls it and bins it.
    ///
    /// A scene is one [`Draw`](crate::Draw), a tuple of them, or anything else that is [`Renderable`].
    pub fn frame<'f>(
        &'f mut self,
        background: impl Into<Rgba>,
        scene: &'f dyn Renderable<T>,
    ) -> Frame<'f, 'm, T> {
        Frame::new(self, Pixel::from_color(background.into()), scene, 0)
    }
}

impl<T> fmt::Debug for Renderer<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Renderer")
            .field("size", &self.size)
            .field("tile", &self.tile)
            .finish_non_exhaustive()
    }
}

pub(crate) fn check(size: Size) -> Result<(), Error> {
    let sides = 1..=LONGEST_SIDE;
    (sides.contains(&size.width) && sides.contains(&size.height))
        .then_some(())
        .ok_or(Error::ScreenSize)
}
