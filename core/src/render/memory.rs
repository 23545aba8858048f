//! How the caller's bytes are shared out.

use embedded_graphics_core::geometry::Size;

use super::LONGEST_SIDE;
use crate::bins::{Entry, LEAST_ENTRIES};
use crate::draw::Scratch;
use crate::error::Error;
use crate::target::Target;

/// What every tile size needs. Three bytes are set aside for alignment wherever the memory lies, so
/// that its address changes nothing.
const FIXED: usize = 3 + size_of::<Scratch>() + LEAST_ENTRIES * size_of::<Entry>();

/// The smallest tile that the renderer chooses by itself.
const LEAST_TILE: Size = Size::new(8, 8);

pub struct Workspace<'m> {
    pub scratch: &'m mut Scratch,
    pub colors: &'m mut [u32],
    pub depths: &'m mut [u32],
    pub stencils: &'m mut [u32],
    pub entries: &'m mut [Entry],
}

impl<'m> Workspace<'m> {
    pub fn new(layout: Layout, tile: Size, memory: &'m mut [u8]) -> Result<Self, Error> {
        let (given, minimum) = (memory.len(), layout.minimum(tile));
        let shortage = Error::Memory { given, minimum };
        let spare = given.checked_sub(minimum).ok_or(shortage)?;
        let (_, words, _) = bytemuck::pod_align_to_mut::<u8, u32>(memory);
        Self::share(
            words,
            layout.words(tile),
            LEAST_ENTRIES + spare / size_of::<Entry>(),
        )
        .ok_or(shortage)
    }

    fn share(words: &'m mut [u32], buffers: [usize; 3], entry_count: usize) -> Option<Self> {
        let (scratch, words) = words.split_first_chunk_mut::<{ size_of::<Scratch>() / 4 }>()?;
        let (colors, words) = words.split_at_mut_checked(buffers[0])?;
        let (depths, words) = words.split_at_mut_checked(buffers[1])?;
        let (stencils, words) = words.split_at_mut_checked(buffers[2])?;
        let (entries, _) = words.as_chunks_mut::<{ size_of::<Entry>() / 4 }>();
        let entries = bytemuck::must_cast_slice_mut(entries.get_mut(..entry_count)?);
        Some(Self {
            scratch: bytemuck::must_cast_mut(scratch),
            colors,
            depths,
            stencils,
            entries,
        })
    }
}

/// The bytes a pixel of colour and its planes, of depth and of stencil; and the planes' other words.
#[derive(Clone, Copy)]
pub struct Layout([usize; 3], usize);

/// All that is drawn for a tile of this size.
pub const fn drawn<T: Target>(tile: Size) -> Size {
    let sides = 2 * T::PLAN.spill(tile);
    Size::new(
        tile.width.saturating_add(sides),
        tile.height.saturating_add(sides),
    )
}

impl Layout {
    pub const fn of<T: Target>() -> Self {
        let bytes = const {
            [
                T::PLAN.bytes_a_pixel(),
                T::DEPTH as usize * 2,
                T::STENCIL as usize,
            ]
        };
        Self(bytes, const { T::PLAN.overhead() })
    }

    /// The best tile that leaves room for what is drawn around it.
    #[inline(always)]
    pub fn best_tile_of<T: Target>(screen: Size, memory: usize) -> Size {
        // Samples make tiles so small that they need the memory more than bins do.
        let (mut budget, for_bins) = match T::PLAN.samples {
            1 => (memory, memory / 12),
            _ => (memory.saturating_add(memory / 24), memory / 20),
        };
        let layout = Self::of::<T>();
        loop {
            // A cut between columns also splits every span that crosses it, which with samples is little
            // beside the work on the triangles that any cut repeats.
            let tile = match const { T::PLAN.samples } {
                1 => layout.best_tile::<3, 2>(screen, budget),
                _ => layout.best_tile::<5, 4>(screen, budget),
            };
            if const { !T::PLAN.has_planes() }
                || budget == 0
                || layout.minimum(drawn::<T>(tile.component_min(screen))) <= memory - for_bins
            {
                return tile;
            }
            budget -= budget.div_ceil(16);
        }
    }

    #[inline(always)]
    const fn words(self, Size { width, height }: Size) -> [usize; 3] {
        let width = if width < LONGEST_SIDE {
            width
        } else {
            LONGEST_SIDE
        };
        let height = if height < LONGEST_SIDE {
            height
        } else {
            LONGEST_SIDE
        };
        let (pixels, [color, depth, stencil]) = ((width * height) as usize, self.0);
        [
            (pixels * color).div_ceil(4) + self.1,
            (pixels * depth).div_ceil(4),
            (pixels * stencil).div_ceil(4),
        ]
    }

    #[inline(always)]
    pub const fn minimum(self, tile: Size) -> usize {
        let [colors, depths, stencils] = self.words(tile);
        FIXED + 4 * (colors + depths + stencils)
    }

    /// The tile that cuts the screen least, leaving a tenth of the memory for bins. Sides are multiples
    /// of four, as bins are. A cut between columns costs `SPLIT` where one between rows costs `BREAK`.
    fn best_tile<const SPLIT: u32, const BREAK: u32>(self, screen: Size, memory: usize) -> Size {
        let bytes = memory.saturating_sub(FIXED + 8) / 10 * 9;
        let pixels = (bytes / self.0.iter().sum::<usize>().max(1)).min(1 << 21) as u32;
        let share = |length: u32, parts: u32| length.div_ceil(parts).next_multiple_of(4);
        let mut best = (u32::MAX, LEAST_TILE);
        for columns in 1..=screen.width.div_ceil(LEAST_TILE.width) {
            let cost = SPLIT * columns * screen.height;
            if cost >= best.0 {
                break;
            }
            let width = share(screen.width, columns).min(screen.width);
            let tallest = pixels / width;
            let tallest = if tallest >= screen.height {
                screen.height
            } else {
                tallest & !3
            };
            if tallest >= LEAST_TILE.height.min(screen.height) {
                let rows = screen.height.div_ceil(tallest);
                let cost = cost + BREAK * rows * screen.width;
                if cost < best.0 {
                    best = (
                        cost,
                        Size::new(width, share(screen.height, rows).min(tallest)),
                    );
                }
            }
        }
        best.1
    }
}
