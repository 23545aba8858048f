//! Stands in for a panel: a PPM image on the host, written through the debugger.

use core::ffi::CStr;

use embedded_graphics::pixelcolor::{Rgb565, Rgb888};
use embedded_graphics::prelude::*;
use semihosting::fs::File;
use semihosting::io::{self, Seek, SeekFrom, Write};

const SIZE: Size = Size::new(320, 240);
const HEADER: &[u8] = b"P6 320 240 255\n";

pub struct ImageFile(File);

impl ImageFile {
    pub fn create(path: &CStr) -> io::Result<Self> {
        let mut file = File::create(path)?;
        file.write_all(HEADER)?;
        Ok(Self(file))
    }
}

impl OriginDimensions for ImageFile {
    fn size(&self) -> Size {
        SIZE
    }
}

impl DrawTarget for ImageFile {
    type Color = Rgb565;
    type Error = io::Error;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb565>>>(&mut self, pixels: I) -> io::Result<()> {
        let screen = self.bounding_box();
        for Pixel(at, color) in pixels.into_iter().filter(|it| screen.contains(it.0)) {
            let offset = HEADER.len() as u64 + 3 * (at.y * SIZE.width as i32 + at.x) as u64;
            let color = Rgb888::from(color);
            self.0.seek(SeekFrom::Start(offset))?;
            self.0.write_all(&[color.r(), color.g(), color.b()])?;
        }
        Ok(())
    }
}
