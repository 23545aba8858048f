//! Holds the pixel loops for four samples a pixel equal to their scalar forms, by whole pictures.

use embedded_graphics_core::geometry::Size;
use embedded_graphics_core::pixelcolor::Rgb565;
use fixed::types::I16F16;

use crate::color;
use crate::draw::{Draw, Renderable};
use crate::math::{Angle, Vec2, Vec3};
use crate::mesh::{Mesh, Vertex};
use crate::raster::sift::Cull;
use crate::render::Renderer;
use crate::shader::{Fragment, Shader};
use crate::simd::check::Cases;
use crate::target::WithSamples;
use crate::view::{Camera, Placement};

const SIZE: Size = Size::new(37, 13);
const PIXELS: usize = (SIZE.width * SIZE.height) as usize;

/// A shader without its kernels.
#[derive(Clone)]
struct Bare<S>(S);

impl<S: Shader> Shader for Bare<S> {
    type Varyings = S::Varyings;
    type Color = S::Color;

    fn prepare(&mut self, placement: &Placement<'_>) {
        self.0.prepare(placement);
    }

    fn varyings(&self, vertex: &Vertex) -> S::Varyings {
        self.0.varyings(vertex)
    }

    fn fragment(&self, fragment: &Fragment<S::Varyings>) -> Option<S::Color> {
        self.0.fragment(fragment)
    }
}

/// Draws crossing triangles by kernels in one tile, and without them in tiles too small for those that
/// fill and resolve.
pub fn agrees(shader: &impl Shader, cases: &mut Cases) -> Option<()> {
    let (reach, is_flat) = (13 + cases.up_to(2), cases.up_to(1) == 0);
    let mut number = || I16F16::from_bits(cases.word() as i32 >> reach);
    let points: [_; 6] = core::array::from_fn(|_| Vec3::new(number(), number() / 2, number()));
    let uvs = points.map(|_| Vec2::new(number(), number()));
    let normals = points.map(|point| if is_flat { Vec3::Y } else { point.normalize() });
    let mesh = Mesh::new(&points, &[[0, 1, 2], [3, 4, 5], [0, 2, 4]]).ok()?;
    let mesh = mesh.with_uvs(&uvs).ok()?.with_normals(&normals).ok()?;
    let camera = Camera::perspective(Angle::degrees(30))
        .range(I16F16::ONE, 20i16.into())
        .look_at(Vec3::ints(0, 0, 5), Vec3::ZERO);
    let background = color::from_storage(cases.word() as u16);
    let tuned = Draw::new(&mesh, &camera, shader.clone()).cull(Cull::None);
    let plain = Draw::new(&mesh, &camera, Bare(shader.clone())).cull(Cull::None);
    (picture(SIZE, background, &tuned)? == picture(Size::new(7, 1), background, &plain)?)
        .then_some(())
}

/// Each pixel's colour and depth.
fn picture(
    tile: Size,
    background: Rgb565,
    draw: &dyn Renderable<WithSamples<4>>,
) -> Option<[[u16; 2]; PIXELS]> {
    let (memory, mut picture) = (&mut [0; 13 * 1024], [[0; 2]; PIXELS]);
    let mut renderer = Renderer::for_target(SIZE, Some(tile), memory).ok()?;
    let (mut frame, mut pixels) = (renderer.frame(background, draw), picture.iter_mut());
    // Either way, tiles give their pixels in reading order.
    while let Some(tile) = frame.next_tile() {
        for (&color, &depth) in tile.pixels().iter().zip(tile.depths) {
            *pixels.next()? = [color, depth];
        }
    }
    Some(picture)
}
