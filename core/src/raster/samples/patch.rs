//! Small triangles, eight columns at a time: a row's coverage is one word, with four bits a pixel.

use core::cmp::Ordering;

use super::{Tilt, places, reach};
use crate::mesh::SLOTS;
use crate::raster::affine::{self, Slopes};
use crate::raster::edges::SPAN_BITS;
use crate::raster::sift::Face;
use crate::raster::vertices::Vertices;
use crate::raster::{Shape, differences};
use crate::simd::{Offset, Pair, keep_rolled, mul_word, mul_word_add, opaque, short_slope};
use crate::varying::Varying;
use crate::view::{Rect, SUBPIXEL_BITS};
use crate::words;

pub const COLUMNS: i32 = 8;

/// The most rows in which a small triangle has samples.
const ROWS: usize = 34;

pub type Masks = [u32; ROWS];

/// Some columns of a triangle whose values are planes.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Patch<V> {
    pub corners: [Pair; 3],
    /// At its top left pixel, to the next column and to the next row.
    pub depth: [i32; 3],
    pub tilt: Tilt,
    /// As `depth`.
    pub values: [V; 3],
    /// That pixel's place in the tile's buffers.
    pub start: u32,
    pub back: bool,
}

/// Why a face is no patch.
pub enum Misfit {
    Shape,
    /// Its depth and tilt have been found, and must be kept: they go by the triangle alone.
    Values,
}

impl<V: Varying> Patch<V> {
    pub const NONE: Self = Self {
        corners: [Pair(0); 3],
        depth: [0; 3],
        tilt: Tilt(0),
        values: [V::ZERO; 3],
        start: 0,
        back: false,
    };

    /// Finds the corners, the planes and the tilt, from the first pixel of a face's box.
    #[inline(never)]
    pub fn plan<const N: usize>(
        &mut self,
        face: &Face,
        vertices: &Vertices,
        values: &[V; SLOTS],
    ) -> Result<(), Misfit> {
        let (corners @ [a, b, c], low) = (vertices.corners(face.slots()), face.rect.low);
        let (shape, depths) = (Shape::new(&corners), differences(a.depth, b.depth, c.depth));
        let slopes = Slopes::new(&shape, low.y())
            .filter(|_| affine::is_flat(&corners, shape.extent) && is_gentle(depths))
            .ok_or(Misfit::Shape)?;
        let plane = |basis| {
            let plane = slopes.plane(basis);
            [plane.at(low.x()), plane.dx, plane.dy]
        };
        let [depth, dx, dy] = plane(depths);
        self.corners = [a.at, b.at, c.at];
        self.tilt = Tilt::new::<N>(|[x, y]| {
            mul_word_add(dx, (x << 12) as i16, mul_word(dy, (y << 12) as i16))
        });
        self.depth = [depth.wrapping_sub(self.tilt.allowance()), dx, dy];
        self.values = V::basis(face.slots().map(|slot| &values[slot]));
        let words = words::of_mut(&mut self.values);
        for lane in 0..V::COUNT {
            let [first, second, third] = [lane, V::COUNT + lane, 2 * V::COUNT + lane];
            let basis = [words[first], words[second], words[third]];
            if !is_gentle(basis) {
                return Err(Misfit::Values);
            }
            [words[first], words[second], words[third]] = plane(basis);
        }
        Ok(())
    }

    /// Moves on to the next columns.
    #[inline(always)]
    pub fn advance(&mut self) {
        self.start += COLUMNS as u32;
        self.depth[0] = self.depth[0].wrapping_add(self.depth[1].wrapping_mul(COLUMNS));
        self.values[0] = self.values[0].advance(self.values[1], COLUMNS);
    }
}

/// Across a quarter of a pixel, differences of 2^28 may make a plane's slopes wrap. That is right from
/// centre to centre, but not between.
#[inline(always)]
fn is_gentle([_, second, third]: [i32; 3]) -> bool {
    ((second as u32).wrapping_add(1 << 28) | (third as u32).wrapping_add(1 << 28)) < 1 << 29
}

/// The first sample of each pixel from a column on.
static FROM: [u32; 16] = {
    let (mut table, mut column) = ([0; 16], 0);
    while column < COLUMNS as usize {
        (table[column], column) = (0x1111_1111 << (4 * column), column + 1);
    }
    table
};

/// The masks of the rows of `rect`, for a clockwise triangle under 512 sub-pixels a side.
#[inline(always)]
pub fn cover<'a, const N: usize>(
    corners: &[Pair; 3],
    rect: Rect,
    masks: &'a mut Masks,
) -> &'a [u32] {
    let count = rect.size().y() as usize;
    if count > ROWS {
        return &[];
    }
    let has_level_edge = match N {
        #[cfg(sample_kernels)]
        4 => crate::raster::asm::samples::cover(corners, rect, masks),
        _ => scalar_cover::<N>(corners, rect, masks),
    };
    let masks = &mut masks[..count];
    if has_level_edge {
        cut_level::<N>(corners, rect.low.y(), masks);
    }
    masks
}

/// All but for level edges. Gives whether there is one.
#[inline(never)]
pub fn scalar_cover<const N: usize>(corners: &[Pair; 3], rect: Rect, masks: &mut Masks) -> bool {
    let (size, origin) = (rect.size(), Pair(rect.low.0 << SUBPIXEL_BITS));
    let masks = &mut masks[..(size.y() as usize).min(ROWS)];
    let whole = (0x1111_1111 ^ FROM[size.x() as usize % 16]) * ((1 << N) - 1);
    for mask in &mut *masks {
        keep_rolled();
        *mask = whole;
    }
    let [a, b, c] = corners.map(|corner| Offset::between(origin, corner));
    let mut has_level_edge = false;
    for (from, to) in [(a, b), (b, c), (c, a)] {
        keep_rolled();
        match from.y().cmp(&to.y()) {
            Ordering::Less => cut::<N, false>(from, to, masks),
            Ordering::Greater => cut::<N, true>(to, from, masks),
            Ordering::Equal => has_level_edge = true,
        }
    }
    has_level_edge
}

/// Takes out the samples beyond an edge, in the rows that it crosses.
///
/// It is exact as `edges::Short` is: the error in x stays below 64 steps.
#[inline(always)]
fn cut<const N: usize, const LEFT: bool>(upper: Offset, lower: Offset, masks: &mut [u32]) {
    let first = ((upper.y() + 15 - reach(N)) >> SUBPIXEL_BITS).max(0);
    let end = ((lower.y() + 15 + reach(N)) >> SUBPIXEL_BITS).min(masks.len() as i32);
    if first >= end {
        return;
    }
    let slope = short_slope(lower.x() - upper.x(), lower.y() - upper.y());
    let lead = i64::from((first << SUBPIXEL_BITS) - upper.y());
    let mut at = (upper.x() << 16) + ((i64::from(slope) * lead) >> SUBPIXEL_BITS) as i32;
    at += (1 << SPAN_BITS) - 64;
    let shift = |sample: usize| {
        let [x, y] = places(N)[sample];
        opaque((slope >> 3) * (y / 2) - (x << 16))
    };
    let shifts = [shift(0), if N == 4 { shift(1) } else { 0 }];
    for mask in &mut masks[first as usize..end as usize] {
        keep_rolled();
        let from = |x: i32| FROM[(x >> SPAN_BITS).clamp(0, 15) as usize];
        let mut right = from(at + shifts[0]) | from(at - shifts[0]) << (N / 2);
        if N == 4 {
            right |= from(at + shifts[1]) << 1;
            right |= from(at - shifts[1]) << 3;
        }
        *mask &= if LEFT { right } else { !right };
        at = opaque(at.wrapping_add(slope));
    }
}

/// The same for a triangle's level edge, in rows from `top`.
#[cold]
#[inline(never)]
fn cut_level<const N: usize>(&[a, b, c]: &[Pair; 3], top: i32, masks: &mut [u32]) {
    let y = if a.y() == b.y() { a.y() } else { c.y() };
    let (row, is_top) = ((y + 8) >> SUBPIXEL_BITS, a.y() + b.y() + c.y() > 3 * y);
    if let Some(mask) = masks.get_mut((row - top) as usize) {
        for (sample, [_, down]) in places(N).into_iter().enumerate().take(N) {
            if ((row << SUBPIXEL_BITS) + down >= y) != is_top {
                *mask &= !(0x1111_1111 << sample);
            }
        }
    }
}
