//! Smooths stair steps that it finds in the picture, in the manner of Lottes's FXAA.

use fixed::types::U0F8;

use super::post::{Filter, PixelRef};
use crate::color::{Color, Rgba};
use crate::simd::keep_rolled;
use crate::target::Pixel;

/// How far an edge is followed each way.
const SEARCH: i16 = 4;
/// How far a step is taken to go on, if it does not end within the search.
const UNSEEN: i16 = 8;
/// The least contrast of an edge, in luma. It is also at least an eighth of the brighter side's.
const FAINTEST: i32 = 48;

/// Anti-aliasing from the colours alone: `Post::new(Fxaa)`, on a target
/// [`WithApron<4>`](crate::target::WithApron).
///
/// It sees only changes of brightness, and smooths those of textures too. Draw text after it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Fxaa;

impl<P: Pixel> Filter<P> for Fxaa {
    type Color = P::Color;

    const REACH: u32 = SEARCH as u32;

    #[inline(always)]
    fn color(&self, pixel: PixelRef<'_, P>) -> Option<P::Color> {
        let (left, right) = (pixel.beside(-1, 0), pixel.beside(1, 0));
        let (up, down) = (pixel.beside(0, -1), pixel.beside(0, 1));
        if pixel.is_like(&left)
            && pixel.is_like(&right)
            && pixel.is_like(&up)
            && pixel.is_like(&down)
        {
            return None;
        }
        let (own, row, column) = (
            luma(&pixel),
            [luma(&left), luma(&right)],
            [luma(&up), luma(&down)],
        );
        let most = own.max(row[0]).max(row[1]).max(column[0]).max(column[1]);
        let least = own.min(row[0]).min(row[1]).min(column[0]).min(column[1]);
        if most - least < FAINTEST.max(most >> 3) {
            return None;
        }
        smooth(pixel, own, row, column)
    }
}

/// From 0 to about 1000.
#[inline(always)]
fn luma<P: Pixel>(pixel: &PixelRef<'_, P>) -> i32 {
    if size_of::<P>() == 2 {
        // One product adds 10 of red, 9 of green and 4 of blue in its top eleven bits.
        let spread = (pixel.color().to_word() * 0x1_0001) & 0x07e0_f81f;
        return (spread.wrapping_mul(4 << 21 | 10 << 10 | 9) >> 21) as i32;
    }
    let Rgba { r, g, b, .. } = pixel.color().into();
    (5 * i32::from(r) + 9 * i32::from(g) + 2 * i32::from(b)) >> 2
}

/// For a pixel at an edge, given its luma and that of its neighbours in its `row` and its `column`.
#[inline(always)]
fn smooth<P: Pixel>(
    pixel: PixelRef<'_, P>,
    own: i32,
    row: [i32; 2],
    column: [i32; 2],
) -> Option<P::Color> {
    let [left, right] = row;
    let [up, down] = column;
    let (up_left, up_right) = (luma(&pixel.beside(-1, -1)), luma(&pixel.beside(1, -1)));
    let (down_left, down_right) = (luma(&pixel.beside(-1, 1)), luma(&pixel.beside(1, 1)));
    let bend = |before: i32, middle: i32, after: i32| (before + after - 2 * middle).abs();
    let is_level = bend(up_left, left, down_left)
        + 2 * bend(up, own, down)
        + bend(up_right, right, down_right)
        >= bend(up_left, up, up_right)
            + 2 * bend(left, own, right)
            + bend(down_left, down, down_right);

    let [before, after] = if is_level { column } else { row };
    let (side, facing) = if (before - own).abs() >= (after - own).abs() {
        (-1, before)
    } else {
        (1, after)
    };
    let other = if is_level {
        pixel.beside(0, side)
    } else {
        pixel.beside(side, 0)
    };
    let share = if is_level {
        covered(own, facing, |by| {
            luma(&pixel.beside(by, 0)) + luma(&other.beside(by, 0))
        })
    } else {
        covered(own, facing, |by| {
            luma(&pixel.beside(0, by)) + luma(&other.beside(0, by))
        })
    };
    let (own, other) = (pixel.color(), other.color());
    (share > 0)
        .then(|| Color::bilinear([own, other, own, other], U0F8::from_bits(share), U0F8::ZERO))
}

/// The 256ths of a pixel that lie beyond the straight edge of which it is part of a step. `pair` is the
/// sum of both sides' luma, so far along the edge.
#[inline(always)]
fn covered(own: i32, facing: i32, pair: impl Fn(i16) -> i32) -> u8 {
    let contrast = facing - own;
    // How far off the step ends, and whether the other side takes this row there.
    let end = |way: i16| {
        for distance in 1..=SEARCH {
            keep_rolled();
            let change = pair(way * distance) - own - facing;
            if 2 * change.abs() > contrast.abs() {
                return (distance, change * contrast > 0);
            }
        }
        (UNSEEN, false)
    };
    let (back, ahead) = (end(-1), end(1));
    let length = (back.0 + ahead.0 - 1) as u32;
    // The edge is half a pixel into this row at such an end, and leaves it at the step's middle.
    let wedge = |(distance, crosses): (i16, bool), other: i16| match other - distance {
        _ if !crosses => 0,
        ..0 => 0,
        0 => 32,
        lead => 128 * lead as u32,
    };
    ((wedge(back, ahead.0) + wedge(ahead, back.0)) / length) as u8
}
