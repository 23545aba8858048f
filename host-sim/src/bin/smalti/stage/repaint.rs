//! Makes one picture of another, pixel by pixel.

use embedded_graphics_core::pixelcolor::Rgb565;
use embedded_graphics_core::prelude::*;
use smalti::target::Pixel;
use smalti_sim::Picture;

/// Each pixel has the colour that `paint` makes of its place and its colour.
pub fn repainted(picture: &Picture, paint: impl Fn(Point, Rgb565) -> Rgb565) -> Picture {
    let pixels = picture.bounding_box().points().zip(picture.pixels());
    let pixels = pixels.map(|(at, pixel)| u16::from_color(paint(at, pixel.color())));
    Picture::new(picture.size(), pixels.collect())
}
