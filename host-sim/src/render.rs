//! Pulls a frame's tiles, as firmware does, and lays them into a picture.

use embedded_graphics_core::pixelcolor::{Rgb565, RgbColor};
use smalti::output::Tile;
use smalti::{Drawable, Model, Renderer};

use crate::{Error, Options, Picture};

/// Draws a model on black, with its own camera and lights.
///
/// # Errors
///
/// If the size or the tile is out of range, or the memory is too small for it.
pub fn render(model: &Model, options: &Options) -> Result<Picture, Error> {
    let camera = model.fit_depth(model.camera(), options.size);
    render_draws(&[&model.draw(&camera)], options)
}

/// Draws a scene made in code, on black.
///
/// # Errors
///
/// As for [`render`].
pub fn render_draws(draws: &[&dyn Drawable], options: &Options) -> Result<Picture, Error> {
    render_frame(Rgb565::BLACK, draws, |_| {}, options)
}

/// Draws a frame, and lets `overlay` paint on each finished tile.
pub(crate) fn render_frame(
    background: Rgb565,
    draws: &[&dyn Drawable],
    overlay: impl Fn(&mut Tile<'_>),
    options: &Options,
) -> Result<Picture, Error> {
    let size = options.size;
    let mut memory = vec![0; options.memory_bytes()?];
    let mut renderer = match options.tile {
        Some(tile) => Renderer::with_tile(size, tile, &mut memory),
        None => Renderer::new(size, &mut memory),
    }?;

    let width = size.width as usize;
    let mut pixels = vec![0; width * size.height as usize];
    let mut frame = renderer.frame(background, draws);
    while let Some(mut tile) = frame.next_tile() {
        overlay(&mut tile);
        let area = tile.area();
        let rows = tile.pixels().chunks(area.size.width as usize);
        for (y, row) in area.rows().zip(rows) {
            let start = y as usize * width + area.top_left.x as usize;
            pixels[start..][..row.len()].copy_from_slice(row);
        }
    }
    Ok(Picture::new(size, pixels))
}
