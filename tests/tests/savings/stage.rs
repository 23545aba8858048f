//! What these tests draw, and how.

use std::cell::Cell;
use std::sync::OnceLock;

use embedded_graphics::{pixelcolor::Rgb565, prelude::*};
use smalti::{
    Affine, Angle, Camera, Draw, Fragment, Mesh, Model, Pass, Renderable, Renderer, Rgba, Shader,
    Stats, Vec3, Vertex, scalar,
};
use smalti_tests::picture::{Picture, Setup, widen};
use smalti_tests::stored;

pub const SIZE: Size = Size::new(160, 120);
/// At the origin, looking down -z.
pub const CAMERA: Camera =
    Camera::perspective(Angle::degrees(90)).range(scalar(1.0), scalar(100.0));

pub fn setup() -> Setup {
    Setup::new(SIZE).tiled(Size::new(40, 40), 16 * 1024)
}

/// From -1 to 1 in x and y, facing +z.
pub fn square() -> &'static Mesh<'static> {
    static CORNERS: [Vec3; 4] = [
        Vec3::ints(-1, -1, 0),
        Vec3::ints(1, -1, 0),
        Vec3::ints(1, 1, 0),
        Vec3::ints(-1, 1, 0),
    ];
    static MESH: OnceLock<Mesh> = OnceLock::new();
    MESH.get_or_init(|| Mesh::new(&CORNERS, &[[0, 1, 2], [0, 2, 3]]).unwrap())
}

pub fn pose(scale: f32, [x, y, z]: [f32; 3]) -> Affine {
    Affine::IDENTITY
        .scale(scalar(scale))
        .translate(Vec3::from_f32(x, y, z))
}

/// The knot, or the dense one, within 1.8 of its axis and 0.8 along it, and then at `pose`.
pub fn knot(name: &str, pose: Affine) -> Model<'static> {
    // The baker chooses its own unit and origin, but the file has its camera here.
    let (model, eye) = (stored::baked(name).model(), Vec3::from_f32(0.8, 1.2, 4.1));
    let unit = scalar(0.5) / model.camera().near();
    let restored = Affine::IDENTITY
        .translate(-model.camera().eye())
        .scale(unit)
        .translate(eye);
    model.at(restored.then(&pose))
}

/// A square that faces the camera, with a half side of `scale`.
pub fn card(
    scale: f32,
    at: [f32; 3],
    color: impl Into<Rgba>,
) -> Draw<'static, Mesh<'static>, Rgba> {
    Draw::new(square(), CAMERA.place(pose(scale, at)), color.into())
}

pub fn render(setup: Setup, scene: &dyn Renderable) -> (Picture, Stats) {
    let Size { width, height } = setup.size;
    let (mut memory, mut image) = (vec![0xa5; setup.memory], vec![0; (width * height) as usize]);
    let mut renderer = Renderer::for_target(setup.size, setup.tile, &mut memory).unwrap();
    let stats = renderer.frame(Rgb565::BLACK, scene).render_to(&mut image);
    let pixel = |x, y| widen(image[(y * width + x) as usize]).into();
    (Picture::from_fn(width, height, pixel), stats.unwrap())
}

/// Counts how often it is asked for its draws.
pub struct Asked<'a, D>(pub &'a Cell<u32>, pub D);

impl<D: Renderable> Renderable for Asked<'_, D> {
    fn submit(&self, pass: &mut Pass<'_, '_>) {
        self.0.update(|count| count + 1);
        self.1.submit(pass);
    }
}

/// One colour, and a call for each fragment, which is discarded unless that gives `true`.
#[derive(Clone)]
pub struct Watched<F>(pub Rgba, pub F);

impl<F: Fn(Point) -> bool + Clone> Shader for Watched<F> {
    type Varyings = ();
    type Color = Rgba;

    fn varyings(&self, _: &Vertex) {}

    fn fragment(&self, fragment: &Fragment<()>) -> Option<Rgba> {
        (self.1)(fragment.position).then_some(self.0)
    }
}
