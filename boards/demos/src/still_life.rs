//! A mosaic vase, a ring and a pane of glass on a chequered floor.

use embedded_graphics_core::geometry::Size;
use smalti::materials::{Lit, Product, Sun, Textured, VertexColor};
use smalti::state::{AlphaBlend, Cull};
use smalti::texture::{Bilinear, Sampler, Texture};
use smalti::{
    Affine, Angle, Camera, Draw, I16F16, Mesh, Pass, Renderable, Rgba, Vec2, Vec3, scalar,
};

use crate::checked;
use crate::lathe::{Lathe, circle};
use crate::mosaic::{Mosaic, TILE};

/// A scene with a lit texture, Gouraud shading, vertex colours and blending. Draw it over black.
#[derive(Clone, Copy, Debug)]
pub struct StillLife;

impl StillLife {
    /// Where its own camera stands.
    pub const EYE: Vec3 = Vec3::from_f32(0.0, 2.5, 4.9);
    /// Its middle, which that camera looks at.
    pub const TARGET: Vec3 = Vec3::from_f32(0.0, 0.85, 0.0);
    /// All of it is this near to its middle.
    pub const RADIUS: I16F16 = scalar(4.1);
    /// That camera's, along the screen's shorter side.
    pub const FIELD_OF_VIEW: Angle = Angle::degrees(36);

    /// The scene through another camera.
    pub fn seen_by(camera: &Camera) -> impl Renderable {
        Seen(camera)
    }
}

impl Renderable for StillLife {
    fn submit(&self, pass: &mut Pass<'_, '_>) {
        Seen(&CAMERA).submit(pass);
    }
}

struct Seen<'a>(&'a Camera);

impl Renderable for Seen<'_> {
    fn submit(&self, pass: &mut Pass<'_, '_>) {
        let camera = self.0;
        let glaze = Textured::new(Sampler::new(MOSAIC).filter(Bilinear));
        Draw::new(&VASE, camera.place(VASE_POSE), Lit::new(glaze, SUN)).submit(pass);
        Draw::new(&RING, camera.place(RING_POSE), Lit::new(CORAL, SUN)).submit(pass);
        Draw::new(
            &FLOOR,
            camera,
            Product::new(Textured::new(CHEQUERS), VertexColor),
        )
        .submit(pass);
        Draw::new(&PANE, camera.place(PANE_POSE), VertexColor)
            .cull(Cull::None)
            .blend(AlphaBlend)
            .submit(pass);
    }
}

static CAMERA: Camera = Camera::perspective(StillLife::FIELD_OF_VIEW)
    .span_shorter_side()
    .range(scalar(1.5), scalar(14.0))
    .look_at(StillLife::EYE, StillLife::TARGET);
const SUN: Sun = Sun::new(Vec3::ints(-3, 4, 4)).ambient(scalar(0.28));

const VASE_POSE: Affine = Affine::IDENTITY.translate(Vec3::from_f32(-0.6, 0.0, 0.0));
static VASE: Mesh = VASE_SHAPE.mesh();
#[rustfmt::skip]
static VASE_SHAPE: Lathe<17, 25> = Lathe::new(&[
    [0.30, -0.10], [0.38, 0.00], [0.48, 0.12], [0.58, 0.27], [0.67, 0.43], [0.74, 0.60],
    [0.78, 0.78], [0.78, 0.96], [0.73, 1.13], [0.62, 1.29], [0.48, 1.41], [0.35, 1.52],
    [0.28, 1.66], [0.29, 1.81], [0.37, 1.94], [0.46, 2.03], [0.35, 2.03], [0.00, 1.50],
    [-0.10, 1.30],
], 4);

pub const MOSAIC: Texture<&[u16]> = MOSAIC_TEXELS.texture();
#[rustfmt::skip]
static MOSAIC_TEXELS: Mosaic<{ 8 * TILE }, { 16 * TILE }> = Mosaic::new(&[
    "........",
    "########",
    "########",
    "++++++++",
    "........",
    "oooooooo",
    "........",
    "+...#...",
    "...#o#..",
    "..#o+o#.",
    "...#o#..",
    "+...#...",
    "........",
    "oooooooo",
    "++++++++",
    "########",
]);

const CORAL: Rgba = Rgba::rgb(255, 110, 80);
const RING_POSE: Affine = Affine::IDENTITY
    .rotate_x(Angle::degrees(90))
    .rotate_y(Angle::degrees(-35))
    .translate(Vec3::from_f32(1.05, 0.67, -0.1));
static RING: Mesh = RING_SHAPE.mesh();
static RING_SHAPE: Lathe<13, 29> = Lathe::new(&circle::<15>(0.47, 0.2), 1);

const CHEQUERS: Texture<&[u16]> = checked(Texture::rgb565(
    &[0xd657, 0x7b8d, 0x7b8d, 0xd657],
    Size::new(2, 2),
));

/// A pool of light: a fan that is white in the middle and black at the rim.
static FLOOR: Mesh = {
    const RIM: usize = 16;
    const FAN: ([Vec3; RIM + 1], [Vec2; RIM + 1], [[u16; 3]; RIM]) = {
        let (mut positions, mut uvs) = ([Vec3::ZERO; RIM + 1], [Vec2::ZERO; RIM + 1]);
        let mut triangles = [[0; 3]; RIM];
        let mut spoke = 0;
        while spoke < RIM {
            let turn = Affine::IDENTITY.rotate_y(Angle::fraction(spoke as i32, RIM as u32));
            positions[spoke] = turn.apply(Vec3::ints(4, 0, 0));
            let diagonal = turn.rotate_y(Angle::degrees(35)).apply(Vec3::ints(3, 0, 0));
            uvs[spoke] = Vec2::new(diagonal.x, diagonal.z);
            triangles[spoke] = [RIM as u16, spoke as u16, ((spoke + 1) % RIM) as u16];
            spoke += 1;
        }
        (positions, uvs, triangles)
    };
    const LIGHT: [Rgba; RIM + 1] = {
        let mut colors = [Rgba::BLACK; RIM + 1];
        colors[RIM] = Rgba::WHITE;
        colors
    };
    let mesh = checked(Mesh::new(&FAN.0, &FAN.2));
    checked(checked(mesh.with_uvs(&FAN.1)).with_colors(&LIGHT))
};

const PANE_POSE: Affine = Affine::IDENTITY
    .scale(scalar(0.95))
    .rotate_y(Angle::degrees(20))
    .translate(Vec3::from_f32(0.0, 0.0, 1.2));
static PANE: Mesh = {
    const CORNERS: [Vec3; 4] = [Vec3::ZERO, Vec3::X, Vec3::ints(1, 1, 0), Vec3::Y];
    const FOOT: Rgba = Rgba::new(40, 220, 170, 150);
    const TOP: Rgba = Rgba::new(190, 255, 245, 80);
    let mesh = checked(Mesh::new(&CORNERS, &[[0, 1, 2], [0, 2, 3]]));
    checked(mesh.with_colors(&[FOOT, FOOT, TOP, TOP]))
};
