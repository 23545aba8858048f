//! A glow around what is brighter than white.
//!
//! That light is halved in resolution again and again, and the levels are doubled back and added. Each
//! step weighs four texels as 1, 3, 3, 1, so each level comes back blurred by very nearly a Gaussian.

use core::ops::Range;

use embedded_graphics_core::geometry::{Point, Size};
use embedded_graphics_core::primitives::PointsIter;
use fixed::types::I16F16;

use super::resolution::{Mapping, Place, Resolution, Square, middle, weighted};
use super::storage::{self, describe, lend, take, take_mut};
use crate::effects::{Filter, PixelRef, Post};
use crate::target::{Hdr, Target};
use crate::{Error, Radiance, Renderable, Renderer, Rgba};

const MOST_LEVELS: u32 = 6;

/// Red, green and blue with ten fraction bits.
type Light = [u16; 3];

/// Spreads the light beyond white of an [`Hdr`] scene over the pixels around it.
///
/// It draws the scene itself, and needs no [`Prepass`](super::Prepass).
#[derive(Clone)]
pub struct Bloom<B> {
    resolution: Resolution,
    levels: u32,
    strength: I16F16,
    /// Once it is drawn: the way to its texels, and the share of their light to add.
    drawn: Option<(Mapping, I16F16)>,
    buffer: B,
}

describe!(Bloom: resolution, levels, strength);

/// Of a level. The first is at half the resolution.
const fn sides(resolution: Resolution, level: u32) -> [i32; 2] {
    let Size { width, height } = resolution.size();
    [
        width.div_ceil(2 << level) as i32,
        height.div_ceil(2 << level) as i32,
    ]
}

const fn area([width, height]: [i32; 2]) -> usize {
    (width * height) as usize
}

impl Bloom<()> {
    /// The words of its buffer: about two bytes a texel.
    pub const fn words(resolution: Resolution) -> usize {
        let (mut words, mut level) = (0, 0);
        while level < MOST_LEVELS {
            words += storage::words::<Light>(area(sides(resolution, level)));
            level += 1;
        }
        words
    }
}

impl<B: AsRef<[u32]> + AsMut<[u32]>> Bloom<B> {
    /// What is thinner than a texel of this resolution flickers as it moves.
    #[inline(always)]
    pub const fn new(resolution: Resolution, buffer: B) -> Self {
        Self {
            resolution,
            levels: 4,
            strength: I16F16::ONE,
            drawn: None,
            buffer,
        }
    }

    /// The glow is the mean of so many blurs: 1 to 6, and at first 4. The first has a standard deviation
    /// of 1.2 texels, the second of 2.7, and each further one twice that of the last.
    pub fn set_levels(&mut self, levels: u32) {
        self.levels = levels.clamp(1, MOST_LEVELS);
    }

    /// The glow has so many times the light beyond white: 0 to 16, and at first one.
    pub fn set_strength(&mut self, strength: I16F16) {
        self.strength = strength.clamp(I16F16::ZERO, I16F16::const_from_int(16));
    }

    /// Works it out anew from a scene, in a renderer's `memory`. Leave out the scene's tone map.
    ///
    /// # Errors
    ///
    /// If the buffer or the memory is too small, or a side of the screen is not 1 to 1024.
    pub fn render<T: Target<Pixel = Hdr>>(
        &mut self,
        scene: &dyn Renderable<T>,
        memory: &mut [u8],
    ) -> Result<(), Error> {
        self.drawn = None;
        let (resolution, mapping) = (self.resolution, self.resolution.mapping(false)?);
        let mut buffer = lend(self.buffer.as_mut(), Bloom::words(resolution))?;
        let mut renderer = Renderer::<T>::for_target(resolution.size(), None, memory)?;
        let mut first = Level::take(&mut buffer, resolution, 0);
        first.texels.fill([0; 3]);
        let mut frame = renderer.frame(Rgba::BLACK, scene);
        while let Some(tile) = frame.next_tile() {
            for (at, color) in tile.area().points().zip(tile.colors()) {
                if color.rgb().iter().any(|&light| light > I16F16::ONE) {
                    first.scatter(at, color);
                }
            }
        }
        first.spread(buffer, resolution, 1..self.levels);
        self.drawn = Some((mapping, self.strength / self.levels as i32));
        Ok(())
    }

    /// Adds the glow to what the frame has drawn so far. A tone map goes after it.
    pub fn apply<T: Target<Pixel = Hdr>>(&self) -> impl Renderable<T> {
        let sides = sides(self.resolution, 0);
        self.drawn.map(|(mapping, share)| {
            Post::new(Glow {
                mapping,
                share,
                sides,
                texels: take(&mut self.buffer.as_ref(), area(sides)),
            })
        })
    }
}

/// The texels around a place of the level before, which is twice as fine.
#[inline(always)]
fn around([x, y]: Place, sides: [i32; 2]) -> Square {
    Square::around([x >> 1, y >> 1], sides)
}

struct Level<'a> {
    sides: [i32; 2],
    texels: &'a mut [Light],
}

impl<'a> Level<'a> {
    fn take(buffer: &mut &'a mut [u32], resolution: Resolution, level: u32) -> Self {
        let sides = sides(resolution, level);
        let texels = take_mut(buffer, area(sides));
        Self { sides, texels }
    }

    /// Adds what a finer texel has beyond white. The sums do not depend on the order of tiles.
    #[inline(never)]
    fn scatter(&mut self, texel: Point, color: Radiance) {
        let beyond = (color.rgb()).map(|light| (light - I16F16::ONE).to_bits().max(0) as u32);
        let square = around(middle(texel.into()), self.sides);
        for (index, weight) in square.indices.into_iter().zip(square.weights()) {
            for (sum, light) in self.texels[index].iter_mut().zip(beyond) {
                // The weight is in sixteenths, and the texel has a quarter of the area.
                *sum = sum.saturating_add(((light * (weight >> 12) + (1 << 11)) >> 12) as u16);
            }
        }
    }

    /// Adds each of the coarser `levels` of itself, which it makes in the buffer.
    fn spread(&mut self, mut buffer: &mut [u32], at: Resolution, mut levels: Range<u32>) {
        let Some(level) = levels.next() else {
            return;
        };
        let mut next = Level::take(&mut buffer, at, level);
        next.each(|texel, light| *light = self.halved(texel));
        next.spread(buffer, at, levels);
        self.each(|texel, light| {
            let square = around(middle(texel), next.sides);
            let (corners, weights) = (square.indices.map(|it| next.texels[it]), square.weights());
            for (channel, light) in light.iter_mut().enumerate() {
                let wider = (weighted(&corners, &weights, channel) + (1 << 15)) >> 16;
                *light = light.saturating_add(wider as u16);
            }
        });
    }

    #[inline(always)]
    fn each(&mut self, work: impl Fn([i32; 2], &mut Light)) {
        for (y, row) in (0..).zip(self.texels.chunks_mut(self.sides[0] as usize)) {
            (0..).zip(row).for_each(|(x, light)| work([x, y], light));
        }
    }

    /// A texel of the next level.
    #[inline(always)]
    fn halved(&self, [x, y]: [i32; 2]) -> Light {
        const TAPS: [(i32, u32); 4] = [(-1, 1), (0, 3), (1, 3), (2, 1)];
        let ([width, height], mut sum) = (self.sides, [32; 3]);
        for (down, row_weight) in TAPS {
            let row = (2 * y + down).min(height - 1).max(0) * width;
            for (right, weight) in TAPS {
                let light = self.texels[(row + (2 * x + right).min(width - 1).max(0)) as usize];
                for (sum, light) in sum.iter_mut().zip(light) {
                    *sum += row_weight * weight * u32::from(light);
                }
            }
        }
        sum.map(|sum| (sum >> 6) as u16)
    }
}

#[derive(Clone, Copy)]
struct Glow<'a> {
    mapping: Mapping,
    share: I16F16,
    sides: [i32; 2],
    texels: &'a [Light],
}

impl Filter<Hdr> for Glow<'_> {
    type Color = Radiance;

    #[inline(always)]
    fn color(&self, pixel: PixelRef<'_, Hdr>) -> Option<Radiance> {
        let square = around(self.mapping.place(pixel.position()), self.sides);
        let corners = square.read(self.texels)?;
        if corners.as_flattened().iter().all(|&light| light == 0) {
            return None;
        }
        let (own, weights) = (pixel.color().rgb(), square.weights());
        let channel = |at: usize| {
            let glow = I16F16::from_bits((weighted(&corners, &weights, at) >> 10) as i32);
            own[at] + glow.wrapping_mul(self.share)
        };
        Some(Radiance::new([channel(0), channel(1), channel(2)]))
    }
}
