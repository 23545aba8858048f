//! Draws a scene with Smalti, into RGBA8888 with depth and stencil.
//!
//! Each pairing of a mesh, a shader and a state is compiled apart, so only those that tests use are
//! here. Any other is a panic.

mod material;
mod state;

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{PointsIter, Rectangle};
use smalti::geometry::{Assembly, Dot, Geometry, Indices, Lines, Sprite, Stroke, Triangles};
use smalti::materials::{Textured, VertexColor};
use smalti::target::WithStencil;
use smalti::texture::Texture;
use smalti::{
    Camera, I16F16, Mesh, Pass, Renderable, Renderer, Rgba, Shader, Vec2, Vec3, Windowed,
};

use super::material::Surface;
use super::state::{Interpolation, Rect};
use super::{Buffers, Draw, Mode, SIZE, Scene};
use crate::slices::{camera, color, transform, vector};

type Target = WithStencil<Rgba>;

/// Little enough that the screen takes several tiles.
const MEMORY: usize = 20 * 1024;

/// What Smalti makes of the scene.
pub fn draw(scene: &Scene) -> Buffers {
    let camera = camera(&scene.camera);
    let draws: Vec<_> = scene.draws.iter().map(|it| windowed(it, &camera)).collect();
    let draws = [&draws.as_slice() as &dyn Renderable<Target>];
    let mut memory = vec![0xa5; MEMORY];
    let mut renderer = Renderer::for_target(SIZE.into(), None, &mut memory).expect("a renderer");
    let mut frame = (renderer.frame(color(scene.color), &draws))
        .clear_depth(I16F16::from_num(scene.depth))
        .clear_stencil(scene.stencil);
    let mut pixels = vec![None; (SIZE[0] * SIZE[1]) as usize];
    while let Some(tile) = frame.next_tile() {
        let values = tile.colors().zip(tile.depths()).zip(tile.stencils());
        for (Point { x, y }, ((color, depth), &stencil)) in tile.area().points().zip(values) {
            pixels[(y * SIZE[0] as i32 + x) as usize] = Some((color, depth, stencil));
        }
    }
    let pixels = pixels.iter().map(|it| it.expect("tiles leave no gap"));
    let (colors, depths, stencils) = pixels
        .map(|(Rgba { r, g, b, a }, depth, stencil)| {
            ([r, g, b, a], depth.to_num::<f64>() * 65535.0, stencil)
        })
        .collect();
    Buffers {
        colors,
        depths,
        stencils,
    }
}

fn windowed<'a>(draw: &'a Draw, camera: &'a Camera) -> Windowed<Converted<'a>> {
    let area = |Rect { corner, size }| Rectangle::new(corner.into(), size.into());
    let mut windowed = Windowed::new(Converted::new(draw, camera));
    if draw.state.viewport != Rect::default() {
        windowed = windowed.viewport(area(draw.state.viewport));
    }
    match draw.state.scissor {
        Some(scissor) => windowed.scissor(area(scissor)),
        None => windowed,
    }
}

/// A draw, with its vertices in Smalti's formats.
struct Converted<'a> {
    draw: &'a Draw,
    camera: &'a Camera,
    positions: Vec<Vec3>,
    normals: Vec<Vec3>,
    uvs: Vec<Vec2>,
    colors: Vec<Rgba>,
}

impl<'a> Converted<'a> {
    fn new(draw: &'a Draw, camera: &'a Camera) -> Self {
        let vertices = || draw.vertices.iter();
        let uv = |uv: glam::DVec2| Vec2::new(I16F16::from_num(uv.x), I16F16::from_num(uv.y));
        Self {
            draw,
            camera,
            positions: vertices().map(|it| vector(it.position)).collect(),
            normals: vertices().map(|it| vector(it.normal)).collect(),
            uvs: vertices().map(|it| uv(it.uv)).collect(),
            colors: vertices().map(|it| color(it.color)).collect(),
        }
    }

    fn dress<A: Assembly>(&'a self, mesh: Result<Mesh<'a, A>, smalti::Error>) -> Mesh<'a, A> {
        mesh.and_then(|mesh| mesh.with_normals(&self.normals))
            .and_then(|mesh| mesh.with_uvs(&self.uvs))
            .and_then(|mesh| mesh.with_colors(&self.colors))
            .expect("a valid mesh")
    }

    fn start<G: Geometry, S: Shader>(&self, mesh: &'a G, shader: S) -> smalti::Draw<'a, G, S> {
        let placement = self.camera.place(transform(&self.draw.pose));
        smalti::Draw::new(mesh, placement, shader)
    }

    /// In the vertices' colours.
    fn colored(&self, mesh: &impl Geometry, pass: &mut Pass<'_, '_, Target>) {
        let (draw, state) = (self.start(mesh, VertexColor), &self.draw.state);
        match state.interpolation {
            Interpolation::Smooth => state::general(draw, state, pass),
            Interpolation::Flat => state::general(draw.flat_varyings(), state, pass),
            Interpolation::ScreenLinear => state::general(draw.screen_linear(), state, pass),
        }
    }
}

impl Renderable<Target> for Converted<'_> {
    fn submit(&self, pass: &mut Pass<'_, '_, Target>) {
        let (draw, positions) = (self.draw, self.positions.as_slice());
        let indices = (draw.indices.as_deref()).map_or(Indices::Sequential, Indices::U16);
        let width = I16F16::from_num(draw.width);
        let triangles = |kind| self.dress(Mesh::triangles(positions, kind, indices));
        let lines = |kind| self.dress(Mesh::lines(positions, kind, indices, Stroke::new(width)));
        match (draw.mode, &draw.material.surface) {
            (Mode::Triangles, _) => self.shade(&triangles(Triangles::List), pass),
            (Mode::TriangleStrip, _) => self.shade(&triangles(Triangles::Strip), pass),
            (Mode::TriangleFan, _) => self.shade(&triangles(Triangles::Fan), pass),
            (Mode::Lines, Surface::Colors) => self.colored(&lines(Lines::List), pass),
            (Mode::LineStrip, Surface::Colors) => self.colored(&lines(Lines::Strip), pass),
            (Mode::LineLoop, Surface::Colors) => self.colored(&lines(Lines::Loop), pass),
            (Mode::Points, Surface::Colors) => {
                let mesh = self.dress(Mesh::points(positions, indices, Dot::new(width)));
                state::general(self.start(&mesh, VertexColor), &draw.state, pass);
            }
            (Mode::Points, Surface::Texture(image, sampling)) => {
                let mesh = self.dress(Mesh::points(positions, indices, Sprite::new(width)));
                let texels = material::texels(image);
                let texture = Texture::rgba(&texels, image.size.into());
                let shader = Textured::new(material::sampler(texture, sampling));
                state::general(self.start(&mesh, shader), &draw.state, pass);
            }
            (mode, _) => panic!("{mode:?} are not built with this surface"),
        }
    }
}
