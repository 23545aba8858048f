//! Whole pictures, gathered from tiles or read from files.

use std::path::{Path, PathBuf};

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use image::{Rgb, RgbImage};
use smalti::{Renderable, Renderer};

/// Eight bits a channel. RGB565 is widened by repeating its bits, which loses nothing.
pub type Picture = RgbImage;

/// The screen, the tile and the memory of a frame.
#[derive(Clone, Copy, Debug)]
pub struct Setup {
    /// The screen.
    pub size: Size,
    /// `None` leaves the choice to the renderer.
    pub tile: Option<Size>,
    /// In bytes.
    pub memory: usize,
    /// How far the memory starts from a multiple of four.
    pub misalignment: usize,
    /// What the frame is drawn over.
    pub background: Rgb565,
}

impl Setup {
    /// The renderer's own tiles in 28 KiB, over black.
    pub fn new(size: Size) -> Self {
        Self {
            size,
            tile: None,
            memory: 28 * 1024,
            misalignment: 0,
            background: Rgb565::BLACK,
        }
    }

    /// With these tiles, in `spare` bytes more than their minimum.
    pub fn tiled(self, tile: Size, spare: usize) -> Self {
        Self {
            tile: Some(tile),
            memory: Renderer::minimum_memory(tile.component_min(self.size)) + spare,
            ..self
        }
    }

    /// Draws a frame. The memory always starts full of noise.
    pub fn draw(self, draws: &[&dyn Renderable]) -> Picture {
        let mut words = vec![0u32; self.memory / 4 + 2];
        let bytes: &mut [u8] = bytemuck::cast_slice_mut(&mut words);
        fastrand::Rng::with_seed(self.memory as u64).fill(bytes);
        let memory = &mut bytes[self.misalignment..][..self.memory];
        let renderer = match self.tile {
            Some(tile) => Renderer::with_tile(self.size, tile, memory),
            None => Renderer::new(self.size, memory),
        };
        let mut renderer = renderer.unwrap_or_else(|error| panic!("{self:?}: {error}"));
        gather(&mut renderer, self.background, draws)
    }
}

/// Pulls a frame's tiles, and checks that they cover the screen exactly once.
pub fn gather(renderer: &mut Renderer, background: Rgb565, draws: &[&dyn Renderable]) -> Picture {
    let Size { width, height } = renderer.size();
    let mut pixels = vec![None; (width * height) as usize];
    let mut frame = renderer.frame(background, &draws);
    while let Some(tile) = frame.next_tile() {
        let (Point { x, y }, size) = (tile.area().top_left, tile.area().size);
        assert_eq!(tile.pixels().len() as u32, size.width * size.height);
        assert!(x as u32 + size.width <= width, "a tile overhangs");
        for (y, row) in (y as u32..).zip(tile.pixels().chunks(size.width as usize)) {
            let start = (y * width + x as u32) as usize;
            for (slot, &pixel) in pixels[start..].iter_mut().zip(row) {
                assert!(slot.replace(pixel).is_none(), "tiles overlap");
            }
        }
    }
    let pixel = |x, y| pixels[(y * width + x) as usize].expect("tiles leave a gap");
    Picture::from_fn(width, height, |x, y| Rgb(widen(pixel(x, y))))
}

/// Red, green and blue of an RGB565 pixel.
pub fn widen(pixel: u16) -> [u8; 3] {
    let (red, green, blue) = (pixel >> 11, pixel >> 5 & 63, pixel & 31);
    [
        (red << 3 | red >> 2) as u8,
        (green << 2 | green >> 4) as u8,
        (blue << 3 | blue >> 2) as u8,
    ]
}

/// The RGB565 pixel with the top bits of each channel. It undoes [`widen`].
pub fn narrow([red, green, blue]: [u8; 3]) -> u16 {
    u16::from(red >> 3) << 11 | u16::from(green >> 2) << 5 | u16::from(blue >> 3)
}

/// How many pixels are not black.
pub fn lit_pixels(picture: &Picture) -> usize {
    picture.pixels().filter(|pixel| pixel.0 != [0; 3]).count()
}

/// Reads a PNG file.
pub fn load(path: &Path) -> Picture {
    let image = image::open(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    image.into_rgb8()
}

/// Writes pictures side by side into the temporary folder, for whoever looks into a failure.
pub fn save_evidence(name: &str, pictures: &[&Picture]) -> PathBuf {
    let (width, height) = pictures[0].dimensions();
    let sheet = Picture::from_fn(width * pictures.len() as u32, height, |x, y| {
        pictures[(x / width) as usize][(x % width, y)]
    });
    let folder = std::env::temp_dir().join("smalti-tests");
    std::fs::create_dir_all(&folder).expect("a folder for pictures");
    let path = folder.join(name.replace(|c: char| !c.is_alphanumeric(), "-") + ".png");
    sheet.save(&path).expect("a picture is written");
    path
}

/// Fails unless the pictures are the same in every bit.
#[track_caller]
pub fn assert_identical(name: &str, expected: &Picture, actual: &Picture) {
    assert_eq!(expected.dimensions(), actual.dimensions(), "{name}");
    let differs = |&(x, y, pixel): &(u32, u32, &Rgb<u8>)| actual[(x, y)] != *pixel;
    if let Some((x, y, pixel)) = expected.enumerate_pixels().find(differs) {
        panic!(
            "{name}: {} pixels differ; ({x}, {y}) is {:?}, not {:?}; see {}",
            expected.enumerate_pixels().filter(differs).count(),
            actual[(x, y)].0,
            pixel.0,
            save_evidence(name, &[expected, actual]).display()
        );
    }
}
