use embedded_graphics::{pixelcolor::Rgb565, prelude::*};
use embedded_graphics_simulator::{OutputSettings, SimulatorDisplay, SimulatorEvent, Window};
use smalti::materials::{Lit, Sun};
use smalti::{Affine, Angle, Camera, Draw, Mesh, Renderer, Vec3};

fn main() {
    let mut display = SimulatorDisplay::with_default_color(Size::new(320, 240), Rgb565::BLACK);
    let mut window = Window::new("Cube", &OutputSettings::default());
    let mut memory = [0; 24 * 1024];
    let mut renderer = Renderer::new(display.size(), &mut memory).unwrap();
    let camera = Camera::perspective(Angle::degrees(60)).look_at(Vec3::ints(2, 2, 4), Vec3::ZERO);
    let paint = Lit::new(Rgb565::RED, Sun::new(Vec3::ints(1, 3, 2)));
    for degrees in 0.. {
        let turn = Affine::IDENTITY.rotate_y(Angle::degrees(degrees));
        let cube = Draw::new(&Mesh::CUBE, camera.place(turn), paint);
        let frame = renderer.frame(Rgb565::BLACK, &cube);
        frame.draw_to(&mut display).unwrap();
        window.update(&display);
        if window.events().any(|event| event == SimulatorEvent::Quit) {
            break;
        }
    }
}
