//! A model's faces, drawn with shaders that show its make-up instead of its materials.

use embedded_graphics_core::pixelcolor::Rgb565;
use smalti::geometry::{Stroke, Wireframe};
use smalti::model::Posed;
use smalti::state::{Additive, Compare, Cull, Depth};
use smalti::{Camera, Draw, Model, Pass, Renderable, scalar};

const FACE: Rgb565 = Rgb565::new(3, 9, 7);
const EDGE: Rgb565 = Rgb565::new(17, 54, 29);

/// Over black, counts in each pixel's green the faces that cover it, up to 63.
pub struct Layers<'a> {
    pub model: &'a Model<'a, Posed<'a>>,
    pub camera: &'a Camera,
}

impl Renderable for Layers<'_> {
    fn submit(&self, pass: &mut Pass<'_, '_>) {
        for part in self.model.parts() {
            let one = Rgb565::new(0, 1, 0);
            Draw::new(part.mesh(), self.camera.place(part.transform()), one)
                .cull(cull(part.is_two_sided()))
                .blend(Additive)
                .depth(Depth::OFF)
                .compact()
                .submit(pass);
        }
    }
}

/// Dark faces, and the edges that they do not hide.
pub struct Wires<'a> {
    pub model: &'a Model<'a, Posed<'a>>,
    pub camera: &'a Camera,
}

impl Renderable for Wires<'_> {
    fn submit(&self, pass: &mut Pass<'_, '_>) {
        for part in self.model.parts() {
            let (mesh, placement) = (part.mesh(), self.camera.place(part.transform()));
            let cull = cull(part.is_two_sided());
            // An edge's pixels lie up to a pixel and a half from it, so the faces stand back.
            Draw::new(mesh, placement, FACE)
                .cull(cull)
                .depth(Depth::new(Compare::Less).bias(2, scalar(1.5)))
                .compact()
                .submit(pass);
            let edges = Wireframe::new(mesh, Stroke::THIN);
            Draw::new(&edges, placement, EDGE).cull(cull).submit(pass);
        }
    }
}

fn cull(is_two_sided: bool) -> Cull {
    if is_two_sided { Cull::None } else { Cull::Back }
}
