//! A tumbling egg under a shader of our own, whose light falls in four bands.

mod shader;

use embedded_graphics::{pixelcolor::Rgb565, prelude::*};
use embedded_graphics_simulator::{OutputSettings, SimulatorDisplay, SimulatorEvent, Window};
use shader::Toon;
use smalti::{Affine, Angle, Camera, Draw, Mesh, NormalMatrix, Renderer, Rgba, Vec3};

fn main() {
    let mut display = SimulatorDisplay::with_default_color(Size::new(320, 240), Rgb565::BLACK);
    let mut window = Window::new("Toon", &OutputSettings::default());
    let mut memory = [0; 24 * 1024];
    let mut renderer = Renderer::new(display.size(), &mut memory).unwrap();
    let camera = Camera::perspective(Angle::degrees(60)).look_at(Vec3::ints(0, 0, 3), Vec3::ZERO);
    let egg = Affine::IDENTITY.stretch(Vec3::from_f32(1.4, 1.0, 1.0));
    for degrees in 30.. {
        let place = camera.place(egg.rotate_z(Angle::degrees(degrees)));
        let toon = Toon(Rgba::rgb(255, 170, 40), NormalMatrix::IDENTITY);
        let draw = Draw::new(&Mesh::SPHERE, place, toon);
        let frame = renderer.frame(Rgb565::CSS_MIDNIGHT_BLUE, &draw);
        frame.draw_to(&mut display).unwrap();
        window.update(&display);
        if window.events().any(|event| event == SimulatorEvent::Quit) {
            break;
        }
    }
}
