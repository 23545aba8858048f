//! An image and the way to sample it.

use std::iter;
use std::rc::Rc;

use image::{Rgba, RgbaImage};

use crate::picture::{narrow, widen};

/// An image with all its mipmaps, and its sampler.
#[derive(Clone, Debug)]
pub struct Texture {
    /// Largest first, down to 1x1. Every texel is one that `format` can hold.
    pub levels: Rc<[RgbaImage]>,
    /// How a renderer is to store it.
    pub format: Format,
    /// Across and down.
    pub wrap: [Wrap; 2],
    /// Where a texel is larger than a pixel.
    pub magnify: Filter,
    /// Where it is smaller.
    pub minify: Filter,
    /// Between levels; `None` uses only the largest.
    pub mipmap: Option<Filter>,
}

impl Texture {
    /// Takes the nearest texel, and repeats.
    pub fn new(mut image: RgbaImage, format: Format) -> Self {
        let store = |level: &mut RgbaImage, pack: fn([u8; 3]) -> u16| {
            if format == Format::Rgb565 {
                for Rgba(texel) in level.pixels_mut() {
                    let [red, green, blue] = widen(pack([texel[0], texel[1], texel[2]]));
                    *texel = [red, green, blue, 255];
                }
            }
        };
        // A GLB file holds only the largest level, so the others must follow from that as it is stored.
        store(&mut image, narrow);
        let levels = iter::successors(Some(image), halve).map(|mut level| {
            store(&mut level, nearest);
            level
        });
        Self {
            levels: levels.collect(),
            format,
            wrap: [Wrap::Repeat; 2],
            magnify: Filter::Nearest,
            minify: Filter::Nearest,
            mipmap: None,
        }
    }
}

/// The nearest RGB565 texel.
fn nearest([red, green, blue]: [u8; 3]) -> u16 {
    let step = |channel: u8, most: u16| (u16::from(channel) * most + 127) / 255;
    step(red, 31) << 11 | step(green, 63) << 5 | step(blue, 31)
}

/// The next mipmap, by a box filter. Ties go to even, as the baker's do.
fn halve(level: &RgbaImage) -> Option<RgbaImage> {
    let (width, height) = level.dimensions();
    let texel = |x: u32, y: u32| level[(x.min(width - 1), y.min(height - 1))];
    let mean = |x: u32, y: u32| {
        let four = [0, 1, 2, 3].map(|i| texel(2 * x + i % 2, 2 * y + i / 2));
        let sum = |channel: usize| four.iter().map(|it| u32::from(it[channel])).sum::<u32>();
        Rgba([0, 1, 2, 3].map(|channel| (f64::from(sum(channel)) / 4.0).round_ties_even() as u8))
    };
    (width.max(height) > 1)
        .then(|| RgbaImage::from_fn((width / 2).max(1), (height / 2).max(1), mean))
}

/// How texels are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Opaque.
    Rgb565,
    /// With alpha.
    Rgba8888,
}

/// What lies beyond an edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wrap {
    /// `GL_REPEAT`.
    Repeat,
    /// `GL_MIRRORED_REPEAT`.
    Mirror,
    /// `GL_CLAMP_TO_EDGE`.
    Clamp,
}

/// How to choose between neighbouring texels or levels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Filter {
    /// The nearer.
    Nearest,
    /// A mix.
    Linear,
}
