//! Draws a frame in two ways, and compares every buffer.

use embedded_graphics_core::geometry::Size;
use embedded_graphics_core::primitives::PointsIter;
use smalti::target::{Pixel, Target};
use smalti::{I16F16, Renderable, Renderer, Rgba};

/// How a frame is cut up, which must change nothing.
#[derive(Clone, Copy, Debug)]
pub struct Tiling {
    /// `None` leaves the choice to the renderer.
    pub tile: Option<Size>,
    /// Bytes beyond the minimum.
    pub spare: usize,
}

/// The screen, and what it is cleared to.
#[derive(Clone, Copy, Debug)]
pub struct Screen {
    pub size: Size,
    pub clear: Sample,
}

/// All that a target may hold of a pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sample {
    pub color: Rgba,
    pub depth: I16F16,
    pub stencil: u8,
}

impl Sample {
    pub const EMPTY: Self = Self {
        color: Rgba::BLACK,
        depth: I16F16::ONE,
        stencil: 0,
    };
}

/// Gives the number of pixels that differ from the first: zero, if nothing was drawn.
pub fn assert_tiles_agree<T: Target>(
    screen: Screen,
    tiling: Tiling,
    draws: &[&dyn Renderable<T>],
) -> usize {
    let whole = Tiling {
        tile: Some(screen.size),
        spare: 4096,
    };
    // Unlike bytes in the two memories show up a read of what was never written.
    let expected = picture(screen, whole, 0x00, draws);
    let actual = picture(screen, tiling, 0xa5, draws);
    if let Some(first) = expected.iter().zip(&actual).position(|(a, b)| a != b) {
        let (size, width) = (screen.size, screen.size.width as usize);
        panic!(
            "({}, {}) of {size} is {:?} in one tile, but {:?} with {tiling:?}",
            first % width,
            first / width,
            expected[first],
            actual[first]
        );
    }
    expected.iter().filter(|&&it| it != expected[0]).count()
}

fn picture<T: Target>(
    Screen { size, clear }: Screen,
    Tiling { tile, spare }: Tiling,
    litter: u8,
    draws: &[&dyn Renderable<T>],
) -> Vec<Sample> {
    let least = Renderer::<T>::minimum_for_target(tile.unwrap_or(Size::new(8, 8)));
    let misalignment = spare % 4;
    let mut memory = vec![litter; misalignment + least + spare];
    let mut renderer = Renderer::for_target(size, tile, &mut memory[misalignment..])
        .expect("the minimum is enough");
    let mut frame = renderer
        .frame(clear.color, &draws)
        .clear_depth(clear.depth)
        .clear_stencil(clear.stencil);

    let mut samples = vec![Sample::EMPTY; (size.width * size.height) as usize];
    while let Some(tile) = frame.next_tile() {
        let (mut colors, mut depths) = (tile.pixels().iter(), tile.depths());
        let mut stencils = tile.stencils().iter();
        for at in tile.area().points() {
            samples[(at.y * size.width as i32 + at.x) as usize] = Sample {
                color: colors.next().map_or(Rgba::BLACK, |it| it.color().into()),
                depth: depths.next().unwrap_or_default(),
                stencil: stencils.next().copied().unwrap_or_default(),
            };
        }
    }
    samples
}
