//! A draw's varyings as the rasterizer sees them: so many words at each vertex.

use super::runs::Runs;
use super::sift::Face;
use crate::simd::keep_rolled;

/// One word of the varyings across a triangle. It starts as a *basis*: the first corner's value, and
/// the other two's differences from it. Each path then turns it into what it steps.
pub type Lane = [i32; LANE_WORDS];

pub const LANE_WORDS: usize = 5;

pub struct Lanes<'a> {
    /// Each slot's, in turn.
    pub values: &'a mut [i32],
    /// Not zero for each lane that takes its last corner's value; empty if none does.
    pub constants: &'a [i32],
    /// The current triangle's.
    pub each: &'a mut [Lane],
    pub runs: Runs<'a>,
}

impl Lanes<'_> {
    /// Makes `each` the bases of the triangle with the first three slots. The fourth gives constants.
    #[inline(never)]
    pub fn gather(&mut self, &[a, b, c, last]: &[usize; 4]) {
        let count = self.each.len();
        for (number, lane) in self.each.iter_mut().enumerate() {
            keep_rolled();
            let slots = match self.constants.get(number) {
                None | Some(0) => [a, b, c],
                Some(_) => [last; 3],
            };
            let at = |corner: usize| self.values[slots[corner] * count + number];
            let first = at(0);
            (lane[0], lane[1], lane[2]) =
                (first, at(1).wrapping_sub(first), at(2).wrapping_sub(first));
        }
    }

    /// The same for a face as it is.
    #[inline(always)]
    pub fn gather_face(&mut self, face: &Face) {
        let [a, b, c] = face.slots();
        self.gather(&[a, b, c, c]);
    }
}

/// [`Lanes::values`], where there are `N` lanes.
#[inline(always)]
#[cfg(any(not(asm_stages), feature = "kernel-check"))]
pub fn by_slot<const N: usize>(values: &[i32]) -> Option<&[[i32; N]; crate::mesh::SLOTS]> {
    match N {
        0 => Some(const { &[[0; N]; crate::mesh::SLOTS] }),
        _ => values.as_chunks().0.first_chunk(),
    }
}

/// The bases of a face with `N` lanes, none of them constant.
#[inline(always)]
#[cfg(any(not(asm_stages), feature = "kernel-check"))]
pub fn bases<const N: usize>(values: &[[i32; N]; crate::mesh::SLOTS], face: &Face) -> [Lane; N] {
    let ([a, b, c], mut lanes) = (face.slots(), [[0; LANE_WORDS]; N]);
    for (number, lane) in lanes.iter_mut().enumerate() {
        let first = values[a][number];
        let from_first = |slot: usize| values[slot][number].wrapping_sub(first);
        (lane[0], lane[1], lane[2]) = (first, from_first(b), from_first(c));
    }
    lanes
}
