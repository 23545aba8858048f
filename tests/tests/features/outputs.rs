//! The bytes and colours that reach a display, and dithering.

use std::convert::Infallible;

use embedded_graphics::pixelcolor::{Bgr565, BinaryColor, Gray2, Gray4, Gray8, Rgb565, Rgb888};
use embedded_graphics::prelude::*;
use smalti::output::{self, DisplayColor, Encoding, Mono, Rgb565Be, Rgb565Le, Rgba8888Bytes};
use smalti::target::{Pixel, Target};
use smalti::{Draw, Renderer, Rgba};

use crate::stage::{FLAT, SIZE, Shot, TILE, WIDTH, channels, panel, pixels, whole_screen};

const BARS: [Rgba; 4] = [
    Rgba::rgb(255, 0, 0),
    Rgba::rgb(0, 255, 0),
    Rgba::rgb(0, 0, 255),
    Rgba::new(132, 130, 132, 77),
];

/// The bytes of a screen whose rows are `row` in turn, from one tile.
fn encoded<T: Target>(row: &[Rgba], rows: u32, encoding: impl Encoding<T::Pixel>) -> Vec<u8> {
    let (size, mut memory) = (Size::new(row.len() as u32, rows), [0; 8192]);
    let mut renderer = Renderer::<T>::for_target(size, Some(size), &mut memory).unwrap();
    let mut frame = renderer.frame(Rgba::BLACK, &());
    let tile = frame.next_tile_over(|tile| {
        for (pixel, &color) in tile.pixels_mut().iter_mut().zip(row.iter().cycle()) {
            *pixel = Pixel::from_color(color);
        }
    });
    tile.unwrap().encode(encoding).to_vec()
}

#[test]
fn colour_bars_have_each_encodings_bytes() {
    let big = [0xf8, 0x00, 0x07, 0xe0, 0x00, 0x1f, 0x84, 0x10].repeat(3);
    assert_eq!(encoded::<Rgb565>(&BARS, 3, Rgb565Be), big);
    assert_eq!(encoded::<Rgba>(&BARS, 3, Rgb565Be), big);
    let little = [0x00, 0xf8, 0xe0, 0x07, 0x1f, 0x00, 0x10, 0x84].repeat(3);
    assert_eq!(encoded::<Rgb565>(&BARS, 3, Rgb565Le), little);
    assert_eq!(encoded::<Rgba>(&BARS, 3, Rgb565Le), little);
    let three = [255, 0, 0, 0, 255, 0, 0, 0, 255, 132, 130, 132].repeat(3);
    assert_eq!(encoded::<Rgba>(&BARS, 3, output::Rgb888Bytes), three);
    let four = [
        255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 132, 130, 132, 77,
    ]
    .repeat(3);
    assert_eq!(encoded::<Rgba>(&BARS, 3, Rgba8888Bytes), four);
}

fn luma(color: impl Into<Rgba>) -> f64 {
    let [red, green, blue, _] = channels(color);
    0.299 * red + 0.587 * green + 0.114 * blue
}

#[test]
fn grey_is_the_luma_of_each_bar() {
    for greys in [
        encoded::<Rgb565>(&BARS, 1, output::Gray8Bytes),
        encoded::<Rgba>(&BARS, 1, output::Gray8Bytes),
    ] {
        assert_eq!(greys.len(), 4);
        // The weights are in 256ths.
        assert!(
            greys
                .iter()
                .zip(BARS)
                .all(|(&grey, bar)| (f64::from(grey) - luma(bar)).abs() < 1.0)
        );
    }
}

#[test]
fn one_bit_rows_start_at_the_top_bit_of_a_new_byte() {
    let row = b"#.##....##.".map(|it| if it == b'#' { Rgba::WHITE } else { Rgba::BLACK });
    let expected = [0b1011_0000, 0b1100_0000].repeat(3);
    assert_eq!(encoded::<Rgb565>(&row, 3, Mono), expected);
    assert_eq!(encoded::<Rgba>(&row, 3, Mono), expected);
}

/// A display that only draws single pixels.
struct Panel<C>(Vec<Option<C>>);

impl<C> OriginDimensions for Panel<C> {
    fn size(&self) -> Size {
        SIZE
    }
}

impl<C: PixelColor> DrawTarget for Panel<C> {
    type Color = C;
    type Error = Infallible;

    fn draw_iter<I>(&mut self, pixels: I) -> Result<(), Infallible>
    where
        I: IntoIterator<Item = embedded_graphics::Pixel<C>>,
    {
        for embedded_graphics::Pixel(Point { x, y }, color) in pixels {
            assert!(self.0[(y * WIDTH + x) as usize].replace(color).is_none());
        }
        Ok(())
    }
}

/// What a display shows of four bars, each 32 pixels wide.
fn shown<C: DisplayColor>(bars: [Rgba; 4], tile: Size) -> Vec<C> {
    let data = [0.0, 32.0, 64.0, 96.0].map(|left| panel([left, 0.0], [32.0, 96.0]));
    let meshes = data.each_ref().map(|it| it.mesh());
    let draws = [0, 1, 2, 3].map(|i| Draw::new(&meshes[i], &FLAT, bars[i]));
    let mut memory = vec![0; Renderer::<Rgba>::minimum_for_target(tile)];
    let mut renderer = Renderer::<Rgba>::for_target(SIZE, Some(tile), &mut memory).unwrap();
    let mut panel = Panel(vec![None; pixels().count()]);
    renderer
        .frame(Rgba::BLACK, &draws)
        .draw_to(&mut panel)
        .unwrap();
    panel.0.into_iter().map(Option::unwrap).collect()
}

#[test]
fn colour_displays_show_the_bars_in_their_own_type() {
    fn assert_bars<C: DisplayColor + RgbColor + std::fmt::Debug>(grey: C) {
        let bars = [C::RED, C::GREEN, C::BLUE, grey];
        let expected = pixels().map(|(x, _)| bars[x as usize / 32]);
        assert!(shown::<C>(BARS, TILE).into_iter().eq(expected), "{grey:?}");
    }
    assert_bars(Rgb565::new(16, 32, 16));
    assert_bars(Bgr565::new(16, 32, 16));
    assert_bars(Rgb888::new(132, 130, 132));
}

/// `levels` is how many steps lie between black and white.
fn assert_keeps_the_mean<C: DisplayColor + Into<Rgb888>>(levels: f64) {
    for first in (0..=252).step_by(4) {
        let bars = [0, 1, 2, 3].map(|i| Rgba::rgb(first + i, first + i, first + i));
        let colors = shown::<C>(bars, TILE);
        for (bar, color) in bars.into_iter().enumerate() {
            let own = pixels()
                .zip(&colors)
                .filter(|((x, _), _)| *x as usize / 32 == bar);
            let mean = own.map(|(_, &it)| luma(it.into())).sum::<f64>() / (32.0 * 96.0);
            // Half of one of the pattern's 64 thresholds, and half a step for counting in 256ths.
            let allowance = match color.r {
                0 | 255 => 1e-6,
                _ => 255.0 / levels / 128.0 + 0.51,
            };
            assert!(
                (mean - luma(color)).abs() <= allowance,
                "{mean} for {color:?}"
            );
        }
    }
    assert!(
        shown::<C>(BARS, TILE) == shown::<C>(BARS, SIZE),
        "tiles show"
    );
}

#[test]
fn grey_and_one_bit_displays_keep_the_mean() {
    assert_keeps_the_mean::<BinaryColor>(1.0);
    assert_keeps_the_mean::<Gray2>(3.0);
    assert_keeps_the_mean::<Gray4>(15.0);
    assert_keeps_the_mean::<Gray8>(255.0);
}

#[test]
fn one_bit_bytes_have_the_displays_pattern_in_every_tile() {
    let grey = Rgba::rgb(90, 90, 90);
    let (expected, mut memory) = (shown::<BinaryColor>([grey; 4], SIZE), [0; 12_000]);
    let mut renderer = Renderer::<Rgba>::for_target(SIZE, Some(TILE), &mut memory).unwrap();
    let mut frame = renderer.frame(grey, &());
    while let Some(tile) = frame.next_tile() {
        let (area, bytes) = (tile.area(), tile.encode(Mono));
        let stride = area.size.width.div_ceil(8) as i32;
        assert_eq!(bytes.len() as i32, stride * area.size.height as i32);
        for point in area.points() {
            let Point { x, y } = point - area.top_left;
            let on = bytes[(y * stride + x / 8) as usize] << (x % 8) >= 128;
            assert_eq!(on, expected[(point.y * WIDTH + point.x) as usize].is_on());
        }
    }
    assert_eq!(frame.stats().tiles, 20);
}

#[test]
fn dithered_rgb565_keeps_the_mean_and_leaves_exact_colours_alone() {
    let data = whole_screen();
    let mesh = data.mesh();
    let dithered = |color: Rgba| {
        let draw = Draw::new(&mesh, &FLAT, color).dither();
        Shot::over::<Rgb565>(Rgba::BLACK, &[&draw]).colors
    };
    for level in 0..=255 {
        let color = Rgba::rgb(level, !level, level.wrapping_mul(7));
        let colors = dithered(color);
        for channel in 0..3 {
            let sum: f64 = colors.iter().map(|&it| channels(it)[channel]).sum();
            let mean = sum / colors.len() as f64;
            // Scaling to 31 steps drops less than one of 255; without dither the error is up to 7.
            assert!(
                (mean - channels(color)[channel]).abs() < 1.0,
                "{mean} for {color:?}"
            );
        }
    }
    for level in 0..64 {
        let exact = Rgb565::new(level / 2, level, 31 - level / 2).into();
        assert!(dithered(exact).iter().all(|&it| it == exact), "{exact:?}");
    }
}

#[test]
fn what_is_drawn_on_an_rgba_tile_keeps_eight_bits() {
    let mut memory = [0; 8 * 1024];
    let mut renderer = Renderer::<Rgba>::for_target(Size::new(8, 8), None, &mut memory).unwrap();
    let mut frame = renderer.frame(Rgba::BLACK, &());
    let mut tile = frame.next_tile().unwrap();
    let Ok(()) = tile.clear(Rgb888::new(1, 130, 254));
    assert_eq!(tile.pixels(), [Rgba::rgb(1, 130, 254); 64]);
}
