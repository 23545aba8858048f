//! A finished frame, and its way into a PNG.

use std::fmt;
use std::io::{self, Cursor};
use std::path::Path;

use embedded_graphics_core::geometry::{OriginDimensions, Point, Size};
use embedded_graphics_core::image::GetPixel;
use embedded_graphics_core::pixelcolor::Rgb565;
use image::{ImageFormat, Rgb, RgbImage};
use smalti::target::Pixel;

use crate::save;

/// A whole frame of RGB565 pixels. Its size comes from [`OriginDimensions`], and a pixel's colour from
/// [`GetPixel`].
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Picture {
    size: Size,
    pixels: Vec<u16>,
}

impl Picture {
    /// Takes pixels as [`pixels`](Self::pixels) gives them.
    ///
    /// # Panics
    ///
    /// If their number is not width times height.
    pub fn new(size: Size, pixels: Vec<u16>) -> Self {
        assert_eq!(
            pixels.len(),
            size.width as usize * size.height as usize,
            "pixels for {size}"
        );
        Self { size, pixels }
    }

    /// Row by row from the top, with red in the top five bits.
    pub fn pixels(&self) -> &[u16] {
        &self.pixels
    }

    /// Writes a PNG, with each channel widened to eight bits by bit replication, as a panel does.
    ///
    /// # Errors
    ///
    /// If it cannot be written. The error names the file. None is then made, and one that was there is
    /// left as it was.
    pub fn save_png(&self, path: impl AsRef<Path>) -> io::Result<()> {
        let path = path.as_ref();
        let png = to_png(self).map_err(|error| save::unwritten(path, error))?;
        save::replace(path, &png)
    }
}

impl OriginDimensions for Picture {
    fn size(&self) -> Size {
        self.size
    }
}

impl GetPixel for Picture {
    type Color = Rgb565;

    fn pixel(&self, at: Point) -> Option<Rgb565> {
        let (x, y) = (usize::try_from(at.x).ok()?, usize::try_from(at.y).ok()?);
        let (width, height) = (self.size.width as usize, self.size.height as usize);
        (x < width && y < height).then(|| self.pixels[y * width + x].color())
    }
}

/// Without the pixels, which would bury a failed assertion.
impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Picture");
        fields.field("size", &self.size).finish_non_exhaustive()
    }
}

/// Widens each channel to eight bits by bit replication.
pub fn to_image(picture: &Picture) -> RgbImage {
    let mut image = RgbImage::new(picture.size.width, picture.size.height);
    for (target, &pixel) in image.pixels_mut().zip(&picture.pixels) {
        let [red, green, blue] = [pixel >> 11, pixel >> 5 & 63, pixel & 31].map(|it| it as u8);
        *target = Rgb([
            red << 3 | red >> 2,
            green << 2 | green >> 4,
            blue << 3 | blue >> 2,
        ]);
    }
    image
}

/// The bytes of its file.
pub fn to_png(picture: &Picture) -> io::Result<Vec<u8>> {
    let mut png = Cursor::new(Vec::new());
    let encoded = to_image(picture).write_to(&mut png, ImageFormat::Png);
    encoded.map_err(io::Error::other)?;
    Ok(png.into_inner())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn channels_widen_by_bit_replication() {
        let picture = Picture::new(
            Size::new(1, 3),
            vec![0xffff, 0xf800, 3 << 11 | 48 << 5 | 24],
        );
        assert_eq!(
            *to_image(&picture),
            [255, 255, 255, 255, 0, 0, 24, 195, 198]
        );
    }

    #[test]
    fn only_a_point_inside_has_a_pixel() {
        let picture = Picture::new(Size::new(2, 3), vec![0, 1, 2, 3, 4, 5]);
        assert_eq!(picture.pixel(Point::new(1, 2)), Some(Rgb565::new(0, 0, 5)));
        for outside in [(2, 0), (0, 3), (-1, 1), (1, -1)] {
            assert_eq!(picture.pixel(outside.into()), None);
        }
    }
}
