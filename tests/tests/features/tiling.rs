//! Tile size and memory change no pixel, depth or stencil value of any path.

use embedded_graphics::prelude::*;
use glam::DVec3;
use smalti::geometry::{
    Billboards, Deformed, Dot, Emitted, HiddenLines, Indices, Lines, SmoothStroke, Sprite, Stroke,
    Subdivide,
};
use smalti::materials::{Highlight, Light, Shaded, Textured, VertexColor};
use smalti::state::{Additive, AlphaBlend, Compare, Cull, Depth, Stencil, StencilOp};
use smalti::target::WithStencil;
use smalti::texture::{Anisotropic, Sampler, Texture};
use smalti::{Affine, Draw, Mesh, Renderable, Rgba, Vec3, Vertex};
use smalti_tests::scene::shapes;
use smalti_tests::slices;

use crate::assembly::ByInstance;
use crate::emitting::{WHISKERS, hills};
use crate::fragments::Ramp;
use crate::stage::{SIZE, Shot, View, buffers, fixed, seeds};

type Full = WithStencil;

#[test]
fn tiles_and_memory_change_nothing_on_any_path() {
    let (ring, floor) = (
        buffers(shapes::torus(5)),
        buffers(shapes::floor(1, 2.0, 3.0)),
    );
    let (ring, floor) = (ring.mesh(), floor.mesh());
    for (seed, mut dice) in seeds(10) {
        // The nearer cameras stand among the primitives, so many are clipped.
        let distance = dice.number(0.8..4.0);
        let camera = View(dice.orbit(distance)).camera();
        let mut scatter = || slices::vector(dice.point(2.0) * DVec3::new(1.0, 0.5, 1.0));
        let points: Vec<_> = (0..90).map(|_| scatter()).collect();
        let colors: Vec<_> = (0..90).map(|_| slices::color(dice.color())).collect();
        let blocks: Vec<_> = (0..23).map(|_| dice.rng.u64(..).to_le_bytes()).collect();
        let sampler = Sampler::new(Texture::bc1(&blocks, Size::new(16, 16)).unwrap());
        let texture = Textured::new(sampler.filter(Anisotropic::new(4)));
        let (size, all) = (fixed(dice.magnitude(1.0..12.0)), Indices::Sequential);

        let wide = Mesh::lines(&points, Lines::Strip, all, Stroke::new(size)).unwrap();
        let smooth = Mesh::lines(&points, Lines::Loop, all, SmoothStroke::new(size)).unwrap();
        let (wide, smooth) = (
            wide.with_colors(&colors).unwrap(),
            smooth.with_colors(&colors).unwrap(),
        );
        let sprites = Mesh::points(&points, all, Sprite::new(size * 3)).unwrap();
        let sprites = Deformed::new(&sprites, |mut vertex: Vertex| {
            vertex.point_size /= vertex.index as i32 % 4 + 1;
            vertex
        });
        let dots = Mesh::points(&points, all, Dot::new(fixed(0.3))).unwrap();
        let dots = dots.with_colors(&colors).unwrap();
        let particles =
            Emitted::new(&dots, Billboards::new(&(&camera).into(), fixed(0.3))).unwrap();
        let whiskers = Emitted::lines(&ring, WHISKERS, Stroke::THIN).unwrap();
        let fine = Emitted::new(&floor, Subdivide::new(9)).unwrap();
        let hilly = Deformed::new(&fine, hills as fn(_) -> _);
        let lights = [Light::point(Vec3::ints(1, 2, 1))];
        let glossy = Shaded::new(VertexColor, Rgba::rgb(60, 60, 60), &lights)
            .highlight(Highlight::phong(Rgba::WHITE, fixed(20.0)))
            .per_pixel();
        let count = |op| Stencil::new(Compare::Always, 0).ops(op, op, op);
        let sides = (count(StencilOp::IncrementWrap), count(StencilOp::Invert));
        let biased = Depth::new(Compare::LessOrEqual).bias(-3, fixed(1.5));
        let spread = |it: u32| {
            Affine::IDENTITY
                .scale(fixed(0.2))
                .translate(points[it as usize])
        };

        let draws: [&dyn Renderable<Full>; 10] = [
            &Draw::new(&hilly, &camera, glossy).cull(Cull::None).dither(),
            &Draw::new(&floor, &camera, texture)
                .cull(Cull::None)
                .depth(biased)
                .screen_linear(),
            &HiddenLines::new(&ring, &camera, Rgba::WHITE, SmoothStroke::THIN),
            &Draw::new(&ring, &camera, Ramp)
                .cull(Cull::None)
                .stencil(sides),
            &Draw::new(&ring, &camera, ByInstance(0)).instances(20, spread),
            &Draw::new(&wide, &camera, VertexColor),
            &Draw::new(&whiskers, &camera, VertexColor),
            &Draw::new(&sprites, &camera, texture),
            &Draw::new(&smooth, &camera, VertexColor).blend(AlphaBlend),
            &Draw::new(&particles, &camera, VertexColor).blend(Additive),
        ];
        // Each alone, so that none hides another's fault, and then all together.
        for (number, draws) in draws.chunks(1).chain([&draws[..]]).enumerate() {
            let whole = Shot::tiled((SIZE, 8192), Rgba::BLACK, draws);
            let tile = Size::new(dice.rng.u32(1..=128), dice.rng.u32(1..=96));
            let spare = dice.pick(&[0, 50, 4000]);
            let name = format!("seed {seed}, draw {number}, {tile} and {spare} bytes");
            whole.assert_same(&name, &Shot::tiled((tile, spare), Rgba::BLACK, draws));
            assert!(!whole.lit().is_empty(), "{name} is blank");
        }
    }
}
