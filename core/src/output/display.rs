//! The colours of embedded-graphics' displays.

use embedded_graphics_core::geometry::Point;
use embedded_graphics_core::pixelcolor::{
    Bgr555, Bgr565, Bgr666, Bgr888, BinaryColor, Gray2, Gray4, Gray8, PixelColor, Rgb555, Rgb565,
    Rgb666, Rgb888,
};

use crate::color::{self, Color, Rgba};

/// A display's colour. Those of fewer than eight bits of grey are dithered by screen position.
pub trait DisplayColor: PixelColor {
    /// Whether [`show`](Self::show) needs the position.
    const DITHERED: bool = false;

    /// What the pixel `at` shows for `color`.
    fn show(color: impl Color, at: Point) -> Self;
}

impl DisplayColor for Rgb565 {
    #[inline(always)]
    fn show(color: impl Color, _: Point) -> Self {
        color.to_rgb565()
    }
}

macro_rules! by_rgb888 {
    ($($color:ty),+) => {$(
        impl DisplayColor for $color {
            #[inline]
            fn show(color: impl Color, _: Point) -> Self {
                let Rgba { r, g, b, .. } = color.into();
                Rgb888::new(r, g, b).into()
            }
        }
    )+};
}

by_rgb888!(
    Bgr555, Bgr565, Bgr666, Bgr888, Rgb555, Rgb666, Rgb888, Gray8
);

/// The grey of `color`, from zero to `white`.
#[inline]
fn dither(color: impl Color, at: Point, white: u32) -> u8 {
    use embedded_graphics_core::pixelcolor::GrayColor;
    let luma = u32::from(Gray8::show(color, at).luma());
    (((luma + (luma >> 7)) * white + u32::from(color::threshold(at))) >> 8) as u8
}

macro_rules! dithered {
    ($($color:ty: $white:literal, $make:expr;)+) => {$(
        impl DisplayColor for $color {
            const DITHERED: bool = true;

            #[inline]
            fn show(color: impl Color, at: Point) -> Self {
                $make(dither(color, at, $white))
            }
        }
    )+};
}

dithered! {
    Gray4: 15, Gray4::new;
    Gray2: 3, Gray2::new;
    BinaryColor: 1, |level| BinaryColor::from(level == 1);
}
