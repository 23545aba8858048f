//! A finished frame, and its way into a PNG.

use std::fs::{self, File};
use std::io::{self, Cursor, Write};
use std::path::Path;

use embedded_graphics_core::geometry::Size;
use image::{ImageFormat, Rgb, RgbImage};

use crate::Error;

/// A whole frame of RGB565 pixels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    size: Size,
    pixels: Vec<u16>,
}

impl Picture {
    /// Takes pixels row by row from the top.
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

    /// Its width and height.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Row by row from the top, with red in the top five bits.
    pub fn pixels(&self) -> &[u16] {
        &self.pixels
    }

    /// Widens each channel to eight bits by bit replication, as a panel does.
    pub fn to_image(&self) -> RgbImage {
        let mut image = RgbImage::new(self.size.width, self.size.height);
        for (target, &pixel) in image.pixels_mut().zip(&self.pixels) {
            let [red, green, blue] = [pixel >> 11, pixel >> 5 & 63, pixel & 31].map(|it| it as u8);
            *target = Rgb([
                red << 3 | red >> 2,
                green << 2 | green >> 4,
                blue << 3 | blue >> 2,
            ]);
        }
        image
    }

    /// Writes a PNG.
    ///
    /// # Errors
    ///
    /// If it cannot be written. No file is then made, and one that was there is left as it was.
    pub fn save_png(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        let mut png = Cursor::new(Vec::new());
        let encoded = self.to_image().write_to(&mut png, ImageFormat::Png);
        encoded
            .map_err(io::Error::other)
            .and_then(|()| write_atomically(path, png.get_ref()))
            .map_err(|error| Error::Save(path.to_owned(), error))
    }
}

fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A rename would replace a pipe, a device or a symbolic link, not write to it.
    let path = match fs::metadata(path) {
        Ok(existing) if !existing.is_file() => return fs::write(path, bytes),
        Ok(_) => fs::canonicalize(path)?,
        Err(_) => path.to_owned(),
    };
    let folder = path.parent().unwrap_or(&path);
    // A file of our own making has ordinary permissions, where the crate's would be private.
    let mut draft = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    draft.write_all(bytes)?;
    draft.persist(&path)?;
    Ok(())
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
            *picture.to_image(),
            [255, 255, 255, 255, 0, 0, 24, 195, 198]
        );
    }
}
