//! Pictures of what a frame did, in place of its colours.

use embedded_graphics_core::geometry::{OriginDimensions, Point};
use embedded_graphics_core::pixelcolor::{Rgb565, Rgb888, RgbColor};
use smalti::I16F16;
use smalti::target::Pixel;
use smalti_sim::Picture;
use smalti_sim::internal::Capture;

use super::repaint::repainted;
use crate::text::grouped;

/// What a picture shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum View {
    /// What the panel shows
    #[default]
    Color,
    /// The depth buffer: nearer is lighter
    Depth,
    /// How many faces cover each pixel, hidden or not. It needs a model
    Overdraw,
    /// The edges of the triangles in sight. It needs a model
    Wireframe,
    /// The tiles, tinted by how many primitives reach each
    Tiles,
}

impl View {
    /// From little to much. In the overdraw view, these are one face to six or more.
    pub const HEAT: [Rgb565; 6] = [
        Rgb565::new(4, 16, 20),
        Rgb565::new(3, 40, 22),
        Rgb565::new(10, 50, 9),
        Rgb565::new(30, 54, 5),
        Rgb565::new(31, 32, 3),
        Rgb565::new(30, 10, 5),
    ];

    pub fn needs_model(self) -> bool {
        matches!(self, Self::Overdraw | Self::Wireframe)
    }
}

/// Spreads the greys over the depths that the frame has.
pub(super) fn depth(frame: &Capture) -> (Picture, String) {
    let drawn = || frame.depths.iter().filter(|&&depth| depth < I16F16::ONE);
    let (Some(&nearest), Some(&farthest)) = (drawn().min(), drawn().max()) else {
        let nothing = Picture::new(frame.picture.size(), vec![0; frame.depths.len()]);
        return (nothing, "nothing wrote depth".into());
    };
    let steps = (farthest - nearest).to_bits() + 1;
    let shade = |&depth: &I16F16| match depth < I16F16::ONE {
        true => {
            let grey = 255 - ((depth - nearest).to_bits() * 216 / steps) as u8;
            u16::from_color(Rgb565::from(Rgb888::new(grey, grey, grey)))
        }
        false => 0,
    };
    let pixels = frame.depths.iter().map(shade).collect();
    (
        Picture::new(frame.picture.size(), pixels),
        format!("spans {} steps of 65,536", grouped(steps)),
    )
}

/// `counts` has the number of faces over each pixel in its green.
pub(super) fn overdraw(counts: &Picture) -> (Picture, String) {
    let layers = counts.pixels().iter().map(|it| u32::from(it.color().g()));
    let covered = layers.clone().filter(|&count| count > 0).count();
    let mean = f64::from(layers.clone().sum::<u32>()) / covered.max(1) as f64;
    let finding = format!("{mean:.2} deep, {} at most", layers.max().unwrap_or(0));
    let heat = repainted(counts, |_, count| match usize::from(count.g()) {
        0 => Rgb565::BLACK,
        count => View::HEAT[count.min(View::HEAT.len()) - 1],
    });
    (heat, finding)
}

pub(super) fn tiles(frame: &Capture) -> (Picture, String) {
    let loads = frame.tiles.iter().map(|tile| u64::from(tile.primitives));
    let most = loads.max().unwrap_or(0);
    let grid = frame.tiles[0].area.size;
    let columns = frame.picture.size().width.div_ceil(grid.width);
    let picture = repainted(&frame.picture, |Point { x, y }, color| {
        let (x, y) = (x as u32, y as u32);
        let tile = &frame.tiles[(y / grid.height * columns + x / grid.width) as usize];
        let tint = match u64::from(tile.primitives) * View::HEAT.len() as u64 {
            0 => Rgb565::BLACK,
            load => View::HEAT[((load - 1) / most) as usize],
        };
        match x.is_multiple_of(grid.width) || y.is_multiple_of(grid.height) {
            true => mean(tint, Rgb565::WHITE),
            false => mean(tint, color),
        }
    });
    let finding = format!("{} in the busiest tile", grouped(most));
    (picture, finding)
}

fn mean(a: Rgb565, b: Rgb565) -> Rgb565 {
    let channel = |of: fn(&Rgb565) -> u8| of(&a).midpoint(of(&b));
    Rgb565::new(channel(Rgb565::r), channel(Rgb565::g), channel(Rgb565::b))
}
