//! Soft-edged shapes, blended straight into a tile's pixels.

use core::ops::Range;

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::{IntoStorage, Point};
use smalti::output::Tile;

/// Amounts are out of this.
pub const FULL: u8 = 32;

/// For each pixel, how much shadow falls on it, and then how much ink.
#[derive(Clone, Copy)]
pub struct Stamp<const WIDTH: usize, const HEIGHT: usize>(pub [[[u8; 2]; WIDTH]; HEIGHT]);

impl<const WIDTH: usize, const HEIGHT: usize> Stamp<WIDTH, HEIGHT> {
    /// Inlined, so that a miss costs a few comparisons.
    #[inline(always)]
    pub fn print(&self, centre: Point, ink: Rgb565, tile: &mut Tile<'_>) {
        let area = tile.area();
        let left = centre.x - WIDTH as i32 / 2 - area.top_left.x;
        let top = centre.y - HEIGHT as i32 / 2 - area.top_left.y;
        let rows = within(top..top + HEIGHT as i32, area.size.height);
        if rows.is_empty() {
            return;
        }
        let columns = within(left..left + WIDTH as i32, area.size.width);
        if columns.is_empty() {
            return;
        }
        for y in rows {
            let marks =
                &self.0[(y as i32 - top) as usize][(columns.start as i32 - left) as usize..];
            let row = &mut tile.pixels_mut()[y * area.size.width as usize..][columns.clone()];
            print_row(marks, ink.into_storage(), row);
        }
    }
}

#[inline(never)]
fn print_row(marks: &[[u8; 2]], ink: u16, row: &mut [u16]) {
    for (pixel, &[shadow, cover]) in row.iter_mut().zip(marks) {
        match (shadow, cover) {
            (0, 0) => {}
            (_, FULL) => *pixel = ink,
            _ => *pixel = blend(*pixel, FULL - shadow.max(cover), ink, cover),
        }
    }
}

/// A glow around a disc, which also hides the corners of its outline.
pub fn halo(centre: Point, radius: i32, color: Rgb565, tile: &mut Tile<'_>) {
    /// By half pixels, outwards from two within the edge.
    const GLOW: [u8; 16] = [2, 6, 12, 19, 20, 17, 14, 11, 9, 7, 5, 4, 3, 2, 1, 1];
    let (area, radius) = (tile.area(), radius.max(2));
    let (inner, outer) = (radius - 2, radius + 6);
    let Point {
        x: middle,
        y: level,
    } = centre - area.top_left;
    // The ring is thin, so the square of a distance rises nearly evenly across it.
    let steps = ((GLOW.len() as i32) << 16) / (outer * outer - inner * inner);
    let columns = within(middle - outer..middle + outer, area.size.width);
    if columns.is_empty() {
        return;
    }
    for y in within(level - outer..level + outer, area.size.height) {
        let row = &mut tile.pixels_mut()[y * area.size.width as usize..];
        // The centre lies between pixels, and `n * (n + 1)` is nearly the square of `n + 1/2`.
        let square = |n: i32| n * (n + 1);
        let beyond = square(y as i32 - level) - inner * inner;
        let hole = (-beyond).max(0).isqrt();
        let mut glow = |x: usize| {
            let step = ((beyond + square(x as i32 - middle)) * steps) >> 16;
            let amount = *GLOW.get(step.max(0) as usize)?;
            row[x] = blend(row[x], FULL - amount, color.into_storage(), amount);
            Some(())
        };
        // Outwards from the hole, until the glow ends.
        within(middle + hole..middle + outer, area.size.width).try_for_each(&mut glow);
        within(middle - outer..middle - hole, area.size.width)
            .rev()
            .try_for_each(&mut glow);
    }
}

#[inline(always)]
fn within(span: Range<i32>, length: u32) -> Range<usize> {
    span.start.max(0) as usize..span.end.clamp(0, length as i32) as usize
}

/// So much of each of two RGB565 colours. With green moved aside, one product scales all three
/// channels.
#[inline(always)]
fn blend(under: u16, kept: u8, over: u16, added: u8) -> u16 {
    const CHANNELS: u32 = 0x07e0_f81f;
    let spread = |color: u16| (u32::from(color) * 0x1_0001) & CHANNELS;
    let sum = ((spread(under) * u32::from(kept) + spread(over) * u32::from(added)) >> 5) & CHANNELS;
    (sum | sum >> 16) as u16
}
