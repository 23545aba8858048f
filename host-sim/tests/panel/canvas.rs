//! embedded-graphics on tiles, against the same drawing on a whole screen.

use embedded_graphics::framebuffer::{Framebuffer, buffer_size};
use embedded_graphics::image::{GetPixel, Image, ImageRawBE};
use embedded_graphics::mono_font::{MonoTextStyle, ascii::FONT_10X20};
use embedded_graphics::pixelcolor::raw::{LittleEndian, RawU16};
use embedded_graphics::primitives::{Circle, PrimitiveStyle, Rectangle};
use embedded_graphics::{pixelcolor::Rgb565, prelude::*, text::Text};
use smalti::output::Tile;

use crate::scene::{BACKGROUND, expected, renderer, triangle};

const SIZE: Size = Size::new(96, 64);
const SCREEN: Rectangle = Rectangle::new(Point::zero(), SIZE);
const TILES: [Size; 3] = [SIZE, Size::new(13, 7), Size::new(1, 1)];

/// Text, a shape and an image, each partly off the screen.
fn doodle<D: DrawTarget<Color = Rgb565, Error: std::fmt::Debug>>(target: &mut D) {
    let bytes: Vec<u8> = (0..2 * 30 * 25)
        .map(|index: u32| (index * 37 / 5) as u8)
        .collect();
    let image = ImageRawBE::<Rgb565>::new(&bytes, 30);
    Image::new(&image, Point::new(-7, -4)).draw(target).unwrap();
    Image::new(&image, Point::new(75, 45)).draw(target).unwrap();
    let disc =
        Circle::new(Point::new(20, 40), 35).into_styled(PrimitiveStyle::with_fill(Rgb565::CYAN));
    disc.draw(target).unwrap();
    let style = MonoTextStyle::new(&FONT_10X20, Rgb565::WHITE);
    Text::new("Smalti 12:45", Point::new(8, 32), style)
        .draw(target)
        .unwrap();
    // These go by the target's own size.
    let corner = Rectangle::new(target.bounding_box().center(), Size::new(40, 25));
    Text::new("Hi", Point::new(3, 18), style)
        .draw(&mut target.cropped(&corner))
        .unwrap();
}

/// The doodle over these pixels, by embedded-graphics alone.
fn doodled(pixels: &[u16]) -> Vec<u16> {
    let mut screen = Framebuffer::<
        Rgb565,
        RawU16,
        LittleEndian,
        96,
        64,
        { buffer_size::<Rgb565>(96, 64) },
    >::new();
    let colors = pixels.iter().map(|&pixel| RawU16::new(pixel).into());
    screen.fill_contiguous(&SCREEN, colors).unwrap();
    doodle(&mut screen);
    SCREEN
        .points()
        .map(|at| screen.pixel(at).unwrap().into_storage())
        .collect()
}

fn tiled(tile: Size, under: impl Fn(&mut Tile), over: impl Fn(&mut Tile)) -> Vec<u16> {
    let (mut renderer, scene) = (renderer(SIZE, tile), triangle(0));
    let (mut frame, mut pixels) = (renderer.frame(BACKGROUND, &scene), vec![0; 96 * 64]);
    while let Some(mut tile) = frame.next_tile_over(&under) {
        over(&mut tile);
        for (at, &pixel) in tile.area().points().zip(tile.pixels()) {
            pixels[(96 * at.y + at.x) as usize] = pixel;
        }
    }
    pixels
}

#[test]
fn drawing_over_tiles_is_drawing_over_the_screen() {
    for tile in TILES {
        assert!(
            tiled(tile, |_| {}, |tile| doodle(tile)) == doodled(&expected(SIZE, 0)),
            "{tile}"
        );
    }
}

#[test]
fn the_scene_covers_what_is_drawn_under_it() {
    let (scene, background) = (expected(SIZE, 0), BACKGROUND.into_storage());
    let under = doodled(&[background; 96 * 64]);
    let pairs = || scene.iter().zip(&under);
    assert!(pairs().any(|(&front, &back)| front != background && back != background));
    let both: Vec<_> = pairs()
        .map(|(&front, &back)| if front == background { back } else { front })
        .collect();
    for tile in TILES {
        assert!(tiled(tile, |tile| doodle(tile), |_| {}) == both, "{tile}");
    }
}

#[test]
fn translucent_colours_mix_with_the_scene() {
    let channels = |pixel: u16| [pixel >> 11, pixel >> 5 & 63, pixel & 31].map(f64::from);
    for alpha in [0, 64, 128, 255] {
        let veiled = tiled(
            TILES[1],
            |_| {},
            |tile| tile.translucent(alpha).clear(Rgb565::RED).unwrap(),
        );
        for (veiled, plain) in veiled.into_iter().zip(expected(SIZE, 0)) {
            for ((ours, behind), red) in channels(veiled)
                .into_iter()
                .zip(channels(plain))
                .zip([31.0, 0.0, 0.0])
            {
                let exact = behind + (red - behind) * f64::from(alpha) / 255.0;
                assert!(
                    (ours - exact).abs() < 0.7,
                    "{ours}, not {exact}, at {alpha}"
                );
            }
        }
    }
}

#[test]
fn a_tile_meets_only_what_would_show_in_it() {
    let dot = Rectangle::new(Point::new(13, 6), Size::new(1, 1));
    tiled(
        TILES[1],
        |_| {},
        |tile| assert_eq!(tile.meets(dot), tile.area().top_left == Point::new(13, 0)),
    );
}
