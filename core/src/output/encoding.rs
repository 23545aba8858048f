//! Pixels as the bytes that a display takes.

use embedded_graphics_core::geometry::Point;
use embedded_graphics_core::pixelcolor::{self, BinaryColor, GrayColor};
use embedded_graphics_core::primitives::Rectangle;

use super::DisplayColor;
use crate::color::Rgba;
use crate::sealed::Sealed;
use crate::target::Pixel;

/// A layout of bytes for [`Tile::encode`](super::Tile::encode), no larger than the pixels `P`.
pub trait Encoding<P>: Sealed {
    /// Rewrites a tile's pixels, and gives their new length.
    #[doc(hidden)]
    fn encode(bytes: &mut [u8], area: Rectangle) -> usize;
}

macro_rules! encodings {
    ($($(#[$doc:meta])* $name:ident)+) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default)]
        #[cfg_attr(feature = "defmt", derive(defmt::Format))]
        pub struct $name;

        impl Sealed for $name {}
    )+};
}

encodings! {
    /// RGB565 with the upper byte first, as SPI panels take it: red is `F8 00`.
    Rgb565Be
    /// RGB565 with the lower byte first: red is `00 F8`.
    Rgb565Le
    /// Red, green and blue bytes, from an [`Rgba`] target.
    Rgb888Bytes
    /// Red, green, blue and alpha bytes, from an [`Rgba`] target.
    Rgba8888Bytes
    /// A byte of grey.
    Gray8Bytes
    /// A dithered bit, set for white. The leftmost pixel is a byte's top bit, and each row starts
    /// a new byte.
    Mono
}

#[inline(always)]
fn read<P: Pixel>(bytes: &[u8], index: usize) -> P::Color {
    bytemuck::pod_read_unaligned::<P>(&bytes[index * size_of::<P>()..][..size_of::<P>()]).color()
}

/// Each pixel is read before anything is written over it, since none grows.
#[inline(always)]
fn each<P: Pixel, const N: usize>(bytes: &mut [u8], encode: impl Fn(P::Color) -> [u8; N]) -> usize {
    let count = bytes.len() / size_of::<P>();
    for index in 0..count {
        let encoded = encode(read::<P>(bytes, index));
        bytes[index * N..][..N].copy_from_slice(&encoded);
    }
    count * N
}

impl<P: Pixel> Encoding<P> for Rgb565Be {
    fn encode(bytes: &mut [u8], _: Rectangle) -> usize {
        each::<P, 2>(bytes, |color| u16::from_color(color).to_be_bytes())
    }
}

impl<P: Pixel> Encoding<P> for Rgb565Le {
    fn encode(bytes: &mut [u8], _: Rectangle) -> usize {
        each::<P, 2>(bytes, |color| u16::from_color(color).to_le_bytes())
    }
}

impl Encoding<Rgba> for Rgb888Bytes {
    fn encode(bytes: &mut [u8], _: Rectangle) -> usize {
        each::<Rgba, 3>(bytes, |Rgba { r, g, b, .. }| [r, g, b])
    }
}

impl Encoding<Rgba> for Rgba8888Bytes {
    fn encode(bytes: &mut [u8], _: Rectangle) -> usize {
        bytes.len()
    }
}

impl<P: Pixel> Encoding<P> for Gray8Bytes {
    fn encode(bytes: &mut [u8], area: Rectangle) -> usize {
        each::<P, 1>(bytes, |color| {
            [pixelcolor::Gray8::show(color, area.top_left).luma()]
        })
    }
}

impl<P: Pixel> Encoding<P> for Mono {
    fn encode(bytes: &mut [u8], area: Rectangle) -> usize {
        let (width, mut length) = (area.size.width as usize, 0);
        for y in 0..area.size.height as usize {
            for left in (0..width).step_by(8) {
                bytes[length] = (left..width.min(left + 8)).fold(0, |byte, x| {
                    let at = area.top_left + Point::new(x as i32, y as i32);
                    let on = BinaryColor::show(read::<P>(bytes, y * width + x), at).is_on();
                    byte | u8::from(on) << (7 - x % 8)
                });
                length += 1;
            }
        }
        length
    }
}
