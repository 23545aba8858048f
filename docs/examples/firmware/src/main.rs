//! Turns a baked model under a line of text, on QEMU's Cortex-M4. It leaves its last frame in `screen.ppm`.
#![no_std]
#![no_main]

mod display;

use embedded_graphics::mono_font::{MonoTextStyle, ascii::FONT_10X20};
use embedded_graphics::{pixelcolor::Rgb565, prelude::*, text::Text};
use smalti::{Affine, Angle, Model, Renderer, include_model};

#[cortex_m_rt::entry]
fn main() -> ! {
    // On a board, this is your panel's driver.
    let mut display = display::ImageFile::create(c"screen.ppm").unwrap();
    let mut memory = [0; 24 * 1024];
    let mut renderer = Renderer::new(display.size(), &mut memory).unwrap();
    let bytes = include_model!(concat!(env!("OUT_DIR"), "/knot.smalti"));
    let knot = Model::from_bytes(bytes).unwrap();
    let style = MonoTextStyle::new(&FONT_10X20, Rgb565::WHITE);
    let label = Text::new("Hello, knot", Point::new(105, 125), style);

    for degrees in [0, 15, 30] {
        let turned = knot.at(Affine::IDENTITY.rotate_y(Angle::degrees(degrees)));
        let camera = turned.fit_depth(knot.camera(), display.size());
        let scene = turned.draw(&camera);
        let mut frame = renderer.frame(Rgb565::BLACK, &scene);
        while let Some(mut tile) = frame.next_tile() {
            label.draw(&mut tile).unwrap();
            tile.draw_to(&mut display).unwrap();
        }
    }
    semihosting::process::exit(0)
}
