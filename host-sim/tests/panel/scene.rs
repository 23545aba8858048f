//! What these tests draw.

use embedded_graphics::{pixelcolor::Rgb565, prelude::*};
use smalti::materials::VertexColor;
use smalti::{Affine, Angle, Camera, Draw, Mesh, Renderable, Renderer, Rgba, Vec3};

pub const BACKGROUND: Rgb565 = Rgb565::new(3, 9, 20);

/// A small triangle of many colours, `step` units to the right.
pub fn triangle(step: i16) -> impl Renderable {
    static CAMERA: Camera = Camera::perspective(Angle::degrees(60));
    static CORNERS: [Vec3; 3] = [
        Vec3::ints(-4, -1, -12),
        Vec3::ints(-1, 0, -12),
        Vec3::ints(-3, 3, -14),
    ];
    static COLORS: [Rgba; 3] = [
        Rgba::rgb(255, 0, 0),
        Rgba::rgb(0, 255, 0),
        Rgba::rgb(40, 80, 255),
    ];
    static MESH: std::sync::OnceLock<Mesh> = std::sync::OnceLock::new();
    let mesh = MESH.get_or_init(|| {
        Mesh::new(&CORNERS, &[[0, 1, 2]])
            .and_then(|it| it.with_colors(&COLORS))
            .unwrap()
    });
    let pose = Affine::IDENTITY.translate(Vec3::ints(step, 0, 0));
    Draw::new(mesh, CAMERA.place(pose), VertexColor)
}

pub fn renderer(size: Size, tile: Size) -> Renderer<'static> {
    let memory = vec![0; Renderer::minimum_memory(tile) + 1024];
    Renderer::with_tile(size, tile, memory.leak()).unwrap()
}

/// Its pixels on such a screen, row by row.
pub fn expected(size: Size, step: i16) -> Vec<u16> {
    let mut pixels = vec![0; (size.width * size.height) as usize];
    let draws: [&dyn Renderable; 1] = [&triangle(step)];
    renderer(size, size)
        .frame(BACKGROUND, &draws)
        .render_to(&mut pixels)
        .unwrap();
    pixels
}
