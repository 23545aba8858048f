//! A lamp, a dragon's egg and a brick wall. Egg and wall are smooth: the relief is in their textures.

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::Size;
use smalti::materials::{Light, NormalMapped, Tangent, Textured};
use smalti::{
    Affine, Angle, Camera, Color, Draw, Fragment, I16F16, Mesh, Pass, Renderable, Rgba, Shader,
    Vec2, Vec3, Vertex, scalar,
};

use super::carvings::{BRICKS, SCALES};
use crate::lathe::{Lathe, semicircle};
use crate::wave::{phase, wave};
use crate::{Demo, Input, checked};

/// It faces the wall squarely, which then needs no perspective.
static CAMERA: Camera = Camera::perspective(Angle::degrees(36))
    .span_shorter_side()
    .range(scalar(1.0), scalar(12.0))
    .look_at(
        Vec3::from_f32(0.0, -0.2, 4.8),
        Vec3::from_f32(0.0, -0.2, 0.0),
    );

const RINGS: usize = 16;
const SPOKES: usize = 23;
/// The wall's vertices along each side, at each of which the lamp's light is found.
const POSTS: usize = 8;
const BULB_AND_FLOOR: usize = 2 * 7 * 12 + 9 * 16;
const _: () =
    assert!(2 * (RINGS - 2) * (SPOKES - 1) + 2 * (POSTS - 1).pow(2) + BULB_AND_FLOOR >= 1000);

static EGG: Mesh = EGG_SHAPE.mesh();
static EGG_SHAPE: Lathe<RINGS, SPOKES> = {
    let (mut profile, mut point) = (semicircle::<{ RINGS + 2 }>(), 0);
    while point < profile.len() {
        let [radius, height] = profile[point];
        profile[point] = [radius * (0.76 - 0.12 * height), 1.03 * height];
        point += 1;
    }
    Lathe::new(&profile, 14).closed_in_bands(5)
};
/// A lathe's texture runs round its axis.
static EGG_TANGENTS: [Tangent; RINGS * SPOKES] = {
    let (mut tangents, mut vertex) = ([Tangent::X; RINGS * SPOKES], 0);
    while vertex < tangents.len() {
        tangents[vertex] = if vertex < SPOKES {
            let turn = Angle::fraction(vertex as i32, SPOKES as u32 - 1);
            let along = Affine::IDENTITY.rotate_y(turn).apply(Vec3::ints(0, 0, -1));
            Tangent::new(along, false)
        } else {
            tangents[vertex - SPOKES]
        };
        vertex += 1;
    }
    tangents
};

static BULB: Mesh = BULB_SHAPE.mesh();
static BULB_SHAPE: Lathe<9, 13> = Lathe::new(&semicircle::<11>(), 1).closed_in_bands(4);

static WALL: Mesh = {
    let mesh = checked(Mesh::new(&WALL_GRID.0, WALL_GRID.2.as_flattened()));
    checked(mesh.with_uvs(&WALL_GRID.1))
};
type Quads = [[[u16; 3]; 2]; (POSTS - 1) * (POSTS - 1)];
/// It faces +z with its texture upright, so it needs neither normals nor tangents.
static WALL_GRID: ([Vec3; POSTS * POSTS], [Vec2; POSTS * POSTS], Quads) = {
    let (mut positions, mut uvs) = ([Vec3::ZERO; _], [Vec2::ZERO; _]);
    let (mut quads, mut post) = ([[[0; 3]; 2]; _], 0);
    while post < POSTS * POSTS {
        let (column, row) = (post % POSTS, post / POSTS);
        let x = column as f32 / 3.5 - 1.0;
        // The outermost lie far out, for long screens.
        let x = x * (2.5 + 4.5 * x * x * x * x);
        let y = if row == 0 {
            -5.0
        } else {
            0.5 * (row - 1) as f32 - 1.98
        };
        positions[post] = Vec3::from_f32(x, -y, -1.3);
        uvs[post] = Vec2::from_f32(x / 2.12, y / 1.06);
        if column + 1 < POSTS && row + 1 < POSTS {
            let (here, below) = (post as u16, (post + POSTS) as u16);
            quads[post - row] = [[here, below, below + 1], [here, below + 1, here + 1]];
        }
        post += 1;
    }
    (positions, uvs, quads)
};

static FLOOR: Mesh = FLOOR_SHAPE.mesh();
static FLOOR_SHAPE: Lathe<6, 17> = {
    const RADII: [f32; 8] = [9.0, 8.0, 2.2, 1.5, 0.9, 0.45, 0.0, -1.0];
    let (mut profile, mut point) = ([[0.0, -1.01]; 8], 0);
    while point < RADII.len() {
        profile[point][0] = RADII[point];
        point += 1;
    }
    Lathe::new(&profile, 1)
};

/// Sand in the lamp's light, darker under the egg.
#[derive(Clone)]
struct Sand(Light);

impl Shader for Sand {
    type Varyings = I16F16;
    type Color = Rgba;

    fn varyings(&self, vertex: &Vertex) -> I16F16 {
        let (to_lamp, strength) = self.0.arrive(vertex.position);
        let Vec3 { x, z, .. } = vertex.position;
        let open = (x * x + z * z).min(I16F16::ONE);
        ((to_lamp.y * strength + scalar(0.2)) * open).clamp(scalar(0.05), I16F16::ONE)
    }

    fn fragment(&self, fragment: &Fragment<I16F16>) -> Option<Rgba> {
        Some(Rgba::rgb(165, 125, 95).dim(fragment.varyings))
    }
}

const DUSK: Rgba = Rgba::rgb(48, 52, 84);
const FLAME: Rgba = Rgba::rgb(255, 232, 195);

/// The egg turns, and the lamp wanders before it.
#[derive(Clone, Debug)]
pub struct Normalmap {
    egg: Affine,
    lamp: Vec3,
}

impl Normalmap {
    fn at(millis: u32) -> Self {
        let turned = Affine::IDENTITY.rotate_y(phase(millis, 24_000));
        let (across, up) = (wave(millis.wrapping_add(3600), 7000), wave(millis, 4700));
        let lamp = Vec3::new(
            across * scalar(1.0),
            up * scalar(0.55) + scalar(0.25),
            scalar(1.2),
        );
        Self {
            egg: turned.rotate_z(Angle::degrees(-10)),
            lamp,
        }
    }
}

impl Renderable for Normalmap {
    fn submit(&self, pass: &mut Pass<'_, '_>) {
        let lamp = Light::point(self.lamp).color(FLAME);
        let lamp = lamp.attenuation(scalar(0.65), scalar(0.0), scalar(0.075));

        let [colors, normals] = SCALES.map(Textured::new);
        let scales = NormalMapped::new(colors, normals, &EGG_TANGENTS, DUSK, lamp);
        let scales = scales.gloss(Rgba::rgb(190, 190, 190), 40);
        // Its triangles are too small for perspective to show within them.
        Draw::new(&EGG, CAMERA.place(self.egg), scales)
            .screen_linear()
            .submit(pass);

        let clay = Rgba::rgb(200, 120, 90);
        let bricks = NormalMapped::new(clay, Textured::new(BRICKS), &[], DUSK, lamp);
        Draw::new(&WALL, &CAMERA, bricks).submit(pass);

        Draw::new(&FLOOR, &CAMERA, Sand(lamp))
            .screen_linear()
            .dither()
            .submit(pass);

        let bulb = const { Affine::IDENTITY.scale(scalar(0.05)) }.translate(self.lamp);
        Draw::new(&BULB, CAMERA.place(bulb), Rgba::rgb(255, 250, 225)).submit(pass);
    }
}

impl Demo for Normalmap {
    const NAME: &'static str = "normalmap";

    type Target = Rgb565;

    fn new(_: Size) -> Self {
        Self::at(0)
    }

    fn advance(&mut self, input: &Input) {
        *self = Self::at(input.millis);
    }

    fn background(&self) -> Rgb565 {
        Rgb565::new(3, 4, 3)
    }

    fn scene(&self) -> impl Renderable + '_ {
        self
    }
}
