//! Eight samples of a texture at a time.

use core::array;

use ::wide::{i32x8, u16x8};
use fixed::types::I12F20;

use crate::simd::eight::{Channels, upper_halves};
use crate::texture::Image;

/// A coordinate's fraction, which fills the word.
#[inline(always)]
pub fn fraction(coordinate: I12F20) -> i32 {
    coordinate.to_bits() << 12
}

/// An image in which sixteen bits of a [`fraction`] settle a sample, and sixteen number a texel.
#[derive(Clone, Copy)]
pub struct Grid<'a> {
    image: Image<'a>,
    /// The logarithms of the width and the height: 1 to 10.
    bits: [u32; 2],
}

impl<'a> Grid<'a> {
    #[inline(always)]
    pub fn new(image: Image<'a>) -> Option<Self> {
        let (width, height) = (image.width(), image.height());
        let suits = |side: u32| side.is_power_of_two() && (2..=1 << 10).contains(&side);
        (suits(width) && suits(height) && width * height <= 1 << 16).then(|| Self {
            image,
            bits: [width.ilog2(), height.ilog2()],
        })
    }

    #[inline(always)]
    pub fn nearest(self, [u, v]: [i32x8; 2]) -> u16x8 {
        let [across, down] = self.bits;
        let (column, row) = (
            upper_halves(u) >> (16 - across),
            upper_halves(v) >> (16 - down),
        );
        self.gather(row << across | column)
    }

    #[inline(always)]
    pub fn bilinear(self, [u, v]: [i32x8; 2]) -> Channels {
        let [across, down] = self.bits;
        let (([left, right], x), ([top, bottom], y)) = (straddle(u, across), straddle(v, down));
        let (top, bottom, both) = (top << across, bottom << across, (x * y + 16) >> 5u32);
        let (a, b) = (self.gather(top | left), self.gather(top | right));
        let (c, d) = (self.gather(bottom | left), self.gather(bottom | right));
        let share = |texels, weight| Channels::of_565(texels).times(weight);
        (share(a, 32 - x - y + both).plus(share(b, x - both)))
            .plus(share(c, y - both).plus(share(d, both)))
            .rounded(5)
    }

    #[inline(always)]
    fn gather(self, places: u16x8) -> u16x8 {
        let places = places.to_array();
        u16x8::from_array(array::from_fn(|i| self.image.texel(places[i].into())))
    }
}

/// `Wrap::straddle` and `Wrap::neighbours` on a side of `2^bits`: two texels, and the second's
/// weight out of 32.
#[inline(always)]
fn straddle(fraction: i32x8, bits: u32) -> ([u16x8; 2], u16x8) {
    // Half a texel, less half a step of the weight.
    const CENTRE: u16 = (1 << 15) - (1 << 10);
    let along = upper_halves(fraction) - (CENTRE >> bits);
    let (first, last) = (along >> (16 - bits), u16x8::splat((1 << bits) - 1));
    ([first, (first + 1) & last], along << bits >> 11u32)
}
