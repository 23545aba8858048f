//! Ordered dithering, by position on the screen.

use embedded_graphics_core::geometry::Point;

use super::Rgba;

impl Rgba {
    /// Nudged so that, once it is cut to RGB565, the pixels around `at` have this colour's mean. One that
    /// RGB565 holds exactly is cut to itself. [`Draw::dither`](crate::Draw::dither) does this to a whole draw.
    #[inline(always)]
    #[must_use]
    pub fn dithered(self, at: Point) -> Self {
        let threshold = threshold(at);
        // Taking the top bits off first undoes the widening of an RGB565 channel.
        let nudge = |channel: u8, bits: u32| channel - (channel >> bits) + (threshold >> bits);
        Self::new(nudge(self.r, 5), nudge(self.g, 6), nudge(self.b, 5), self.a)
    }
}

/// An ordered dither's threshold for a pixel of the screen: 2 to 254, from Bayer's 8x8 matrix.
#[inline(always)]
pub(crate) fn threshold(at: Point) -> u8 {
    static BAYER: [u8; 64] = {
        let (mut matrix, mut i) = ([0; 64], 0);
        while i < 64 {
            // The bits of `x ^ y` and of `y` in turn, the lowest first.
            let (y, both) = (i >> 3, (i ^ i >> 3) & 7);
            let rank = (both & 1) << 5
                | (y & 1) << 4
                | (both & 2) << 2
                | (y & 2) << 1
                | (both & 4) >> 1
                | y >> 2;
            matrix[i] = (4 * rank + 2) as u8;
            i += 1;
        }
        matrix
    };
    BAYER[((at.y & 7) << 3 | at.x & 7) as usize]
}
