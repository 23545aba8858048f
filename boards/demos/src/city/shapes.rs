//! The city's meshes and textures, made at compile time.

use embedded_graphics_core::geometry::Size;
use smalti::cull::{Aabb, Lod};
use smalti::texture::Texture;
use smalti::{Mesh, Vec2, Vec3, scalar};

use crate::checked;
use crate::lathe::Lathe;

/// From one block's middle to the next, in metres.
pub const PITCH: i16 = 32;
/// Blocks along each side of the city.
pub const SIDE: i16 = 6;
/// Half a building's width.
pub const HALF_WIDTH: i16 = 5;
pub const HEIGHTS: [i16; 3] = [10, 15, 20];

pub static BUILDINGS: [Mesh; 3] = [TOWERS[0].mesh(), TOWERS[1].mesh(), TOWERS[2].mesh()];
static TOWERS: [Tower; 3] = [
    Tower::new(HEIGHTS[0]),
    Tower::new(HEIGHTS[1]),
    Tower::new(HEIGHTS[2]),
];

/// Four walls and a roof.
struct Tower {
    positions: [[Vec3; 4]; 5],
    normals: [[Vec3; 4]; 5],
    uvs: [[Vec2; 4]; 5],
    triangles: [[[u16; 3]; 2]; 5],
}

impl Tower {
    const fn new(height: i16) -> Self {
        const W: i16 = HALF_WIDTH;
        const CORNERS: [(i16, i16); 4] = [(-W, W), (W, W), (W, -W), (-W, -W)];
        // The roof keeps these: it faces up, and has the colour of the texture's first texel.
        let mut tower = Self {
            positions: [[Vec3::ZERO; 4]; 5],
            normals: [[Vec3::Y; 4]; 5],
            uvs: [[Vec2::from_f32(0.03, 0.03); 4]; 5],
            triangles: [[[16, 17, 18], [16, 18, 19]]; 5],
        };
        let mut wall = 0;
        while wall < 4 {
            let ((x, z), (next_x, next_z)) = (CORNERS[wall], CORNERS[(wall + 1) % 4]);
            tower.positions[wall] = [
                Vec3::ints(x, 0, z),
                Vec3::ints(next_x, 0, next_z),
                Vec3::ints(next_x, height, next_z),
                Vec3::ints(x, height, z),
            ];
            tower.positions[4][wall] = Vec3::ints(x, height, z);
            tower.normals[wall] = [Vec3::ints(x + next_x, 0, z + next_z).normalize(); 4];
            let top = height as f32 / (2 * W) as f32;
            tower.uvs[wall] = [
                Vec2::ZERO,
                Vec2::ints(1, 0),
                Vec2::from_f32(1.0, top),
                Vec2::from_f32(0.0, top),
            ];
            let first = 4 * wall as u16;
            tower.triangles[wall] = [[first, first + 1, first + 2], [first, first + 2, first + 3]];
            wall += 1;
        }
        tower
    }

    const fn mesh(&self) -> Mesh<'_> {
        let (positions, triangles) = (self.positions.as_flattened(), self.triangles.as_flattened());
        let mesh = checked(Mesh::new(positions, triangles));
        let mesh = checked(mesh.with_normals(self.normals.as_flattened()));
        checked(mesh.with_uvs(self.uvs.as_flattened()))
    }
}

pub const FACADES: [Texture<&[u16]>; 2] = [
    checked(Texture::rgb565(&BRICK, Size::new(16, 16))),
    checked(Texture::rgb565(&STONE, Size::new(16, 16))),
];
static BRICK: [u16; 256] = facade(0xbb49);
static STONE: [u16; 256] = facade(0xce36);

/// Four storeys of four windows, some of them lit.
const fn facade(wall: u16) -> [u16; 256] {
    let (mut texels, mut texel) = ([wall; 256], 0);
    while texel < texels.len() {
        let (x, y) = (texel % 16, texel / 16);
        if matches!((x % 4, y % 4), (1 | 2, 1 | 2)) {
            let lit = (x / 4 + 2 * (y / 4)) % 5 < 2;
            texels[texel] = if lit { 0xff2f } else { 0x218a };
        }
        texel += 1;
    }
    texels
}

pub static GROUND: Mesh = {
    const EDGE: i16 = SIDE * PITCH / 2;
    const CORNERS: [Vec3; 4] = [
        Vec3::ints(-EDGE, 0, EDGE),
        Vec3::ints(EDGE, 0, EDGE),
        Vec3::ints(EDGE, 0, -EDGE),
        Vec3::ints(-EDGE, 0, -EDGE),
    ];
    const UVS: [Vec2; 4] = [
        Vec2::ZERO,
        Vec2::ints(SIDE, 0),
        Vec2::ints(SIDE, SIDE),
        Vec2::ints(0, SIDE),
    ];
    checked(checked(Mesh::new(&CORNERS, &[[0, 1, 2], [0, 2, 3]])).with_uvs(&UVS))
};

/// One block's pavement, and half of each road around it.
pub const PAVING: Texture<&[u16]> = checked(Texture::rgb565(&PAVING_TEXELS, Size::new(64, 64)));
static PAVING_TEXELS: [u16; 64 * 64] = {
    let (mut texels, mut texel) = ([0; 64 * 64], 0);
    while texel < texels.len() {
        let (x, y) = (texel % 64, texel / 64);
        texels[texel] = match (x, y) {
            (6..58, 6..58) if (x + y) % 2 == 0 => 0x8c50,
            (6..58, 6..58) => 0x7bce,
            (0, along @ 6..58) | (along @ 6..58, 0) if along % 8 >= 4 => 0xd699,
            _ => 0x31a7,
        };
        texel += 1;
    }
    texels
};

pub const TREE_HEIGHT: i16 = 6;
/// Of 192, 48 and 16 triangles.
pub static TREES: [Mesh; 3] = [FINE_TREE.mesh(), PLAIN_TREE.mesh(), FAR_TREE.mesh()];
pub static TREE_LEVELS: Lod<&Mesh, 3> = Lod::new(
    Aabb::new(Vec3::ints(-1, 0, -1), Vec3::ints(1, TREE_HEIGHT, 1)),
    [
        (scalar(0.15), &TREES[0]),
        (scalar(0.07), &TREES[1]),
        (scalar(0.0), &TREES[2]),
    ],
);
#[rustfmt::skip]
static FINE_TREE: Lathe<9, 13> = Lathe::new(&[
    [0.15, -1.0], [0.15, 0.0], [0.15, 1.2], [0.7, 1.5], [0.95, 2.1], [1.0, 2.8], [0.9, 3.7],
    [0.65, 4.6], [0.35, 5.4], [0.0, 6.0], [-0.3, 6.2],
], 1);
#[rustfmt::skip]
static PLAIN_TREE: Lathe<5, 7> = Lathe::new(&[
    [0.15, -1.0], [0.15, 0.0], [0.15, 1.2], [1.0, 2.0], [0.85, 4.0], [0.0, 6.0], [-0.3, 6.2],
], 1);
#[rustfmt::skip]
static FAR_TREE: Lathe<3, 5> = Lathe::new(&[
    [0.0, -1.0], [0.0, 0.0], [1.0, 2.6], [0.0, 6.0], [-0.3, 6.2],
], 1);
