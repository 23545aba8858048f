//! The parts of a round temple, whose floor is at a height of zero.

use smalti::target::DepthOnly;
use smalti::{Affine, Angle, Camera, Draw, Mesh, Pass, Renderable, Rgba, Vec3, scalar};

use crate::checked;
use crate::lathe::{Lathe, circle, semicircle};
use crate::wave::phase;

const COLUMNS: usize = 8;
const _: () =
    assert!(COLUMNS * TRIANGLES[0] + TRIANGLES[1] + 2 * TRIANGLES[2] + TRIANGLES[3] >= 1000);

pub const MARBLE: Rgba = Rgba::rgb(246, 238, 232);
const GOLD: Rgba = Rgba::rgb(255, 214, 60);

/// The floor's colours in the sun, from its middle outwards.
pub const PAVING: [[Rgba; 2]; BANDS] = [
    [Rgba::rgb(255, 228, 180), Rgba::rgb(244, 190, 120)],
    [Rgba::rgb(40, 170, 175), Rgba::rgb(20, 105, 150)],
    [Rgba::rgb(244, 190, 120), Rgba::rgb(232, 172, 106)],
    [Rgba::rgb(40, 170, 175), Rgba::rgb(20, 105, 150)],
];

/// Of a column, the lintel, a ring and the orb.
const TRIANGLES: [usize; 4] = [2 * 4 * 8, 2 * 5 * 24, 2 * 4 * 16, 2 * 5 * 12];

pub static COLUMN: Mesh = COLUMN_SHAPE.mesh();
static COLUMN_SHAPE: Lathe<5, 9> = Lathe::new(
    &[
        [0.24, -0.2],
        [0.23, 0.0],
        [0.15, 0.12],
        [0.12, 1.34],
        [0.155, 1.44],
        [0.155, 1.5],
        [0.16, 1.6],
    ],
    1,
);

/// The radius at which the columns stand.
const COLONNADE: Vec3 = Vec3::from_f32(1.7, 0.0, 0.0);

/// The ring that the columns carry. A point that is given twice makes an edge.
static LINTEL: Mesh = LINTEL_SHAPE.mesh();
static LINTEL_SHAPE: Lathe<6, 25> = Lathe::new(
    &[
        [1.84, 1.4],
        [1.85, 1.5],
        [1.87, 1.66],
        [1.87, 1.66],
        [1.53, 1.66],
        [1.53, 1.66],
        [1.55, 1.5],
        [1.56, 1.4],
    ],
    1,
);

/// A ring of radius one, about the y axis.
static RING: Mesh = RING_SHAPE.mesh();
static RING_SHAPE: Lathe<5, 17> = Lathe::new(&circle::<7>(1.0, 0.1), 1);

/// Of radius one.
pub static ORB: Mesh = ORB_SHAPE.mesh();
static ORB_SHAPE: Lathe<7, 13> = Lathe::new(&semicircle::<9>(), 1).closed_in_bands(6);

const SECTORS: usize = 20;
const RADII: [f32; BANDS + 1] = [0.0, 1.2, 1.35, 3.6, 3.9];

/// Of tiles around the floor's middle.
const BANDS: usize = 4;

/// Each band's even tiles, and its odd ones. They all have the same vertices, so no crack opens.
pub static FLOOR: [[Mesh; 2]; BANDS] = {
    static CORNERS: [[Vec3; SECTORS]; BANDS + 1] = corners();
    static TILES: [[Tiles; 2]; BANDS] = tiles();
    const fn mesh(tiles: &Tiles) -> Mesh<'_> {
        let mesh = checked(Mesh::new(CORNERS.as_flattened(), tiles.as_flattened()));
        checked(mesh.with_normals(&[Vec3::Y; SECTORS * (BANDS + 1)]))
    }
    const fn band(number: usize) -> [Mesh<'static>; 2] {
        [mesh(&TILES[number][0]), mesh(&TILES[number][1])]
    }
    [band(0), band(1), band(2), band(3)]
};

/// Two triangles each.
type Tiles = [[[u16; 3]; 2]; SECTORS / 2];

const fn corners() -> [[Vec3; SECTORS]; BANDS + 1] {
    let (mut corners, mut number) = ([[Vec3::ZERO; _]; _], 0);
    while number < SECTORS * (BANDS + 1) {
        let (ring, sector) = (number / SECTORS, number % SECTORS);
        let turn = Affine::IDENTITY.rotate_y(Angle::fraction(sector as i32, SECTORS as u32));
        corners[ring][sector] = turn.apply(Vec3::from_f32(RADII[ring], 0.0, 0.0));
        number += 1;
    }
    corners
}

const fn tiles() -> [[Tiles; 2]; BANDS] {
    let (mut tiles, mut number) = ([[[[[0; 3]; 2]; _]; 2]; _], 0);
    while number < SECTORS * BANDS {
        let (band, sector) = (number / SECTORS, number % SECTORS);
        let (here, next) = (
            number as u16,
            (band * SECTORS + (sector + 1) % SECTORS) as u16,
        );
        let out = SECTORS as u16;
        tiles[band][sector % 2][sector / 2] =
            [[here, here + out, next + out], [here, next + out, next]];
        number += 1;
    }
    tiles
}

/// Where everything is at one time.
pub struct Poses {
    pub temple: Affine,
    columns: [Affine; COLUMNS],
    rings: [Affine; 2],
    orb: Affine,
}

impl Poses {
    pub fn at(millis: u32) -> Self {
        let temple = Affine::IDENTITY.rotate_y(phase(millis, 40_000));
        let aloft = |size| (Affine::IDENTITY.scale(size)).translate(Vec3::from_f32(0.0, 0.9, 0.0));
        let outer = (Affine::IDENTITY.rotate_x(Angle::degrees(65))).rotate_y(phase(millis, 7000));
        let inner = Affine::IDENTITY.rotate_z(phase(millis, 4600)).then(&outer);
        Self {
            temple,
            columns: core::array::from_fn(|number| {
                let around = Angle::fraction(number as i32, COLUMNS as u32);
                let column = Affine::IDENTITY.translate(COLONNADE);
                column.rotate_y(around).then(&temple)
            }),
            rings: [
                outer.then(&aloft(scalar(0.8))),
                inner.then(&aloft(scalar(0.62))),
            ],
            orb: aloft(scalar(0.34)),
        }
    }

    pub fn each_caster(&self, mut draw: impl FnMut(&Mesh<'_>, Affine, Rgba)) {
        draw(&LINTEL, self.temple, MARBLE);
        for column in self.columns {
            draw(&COLUMN, column, MARBLE);
        }
        for ring in self.rings {
            draw(&RING, ring, GOLD);
        }
        draw(&ORB, self.orb, Rgba::rgb(240, 70, 60));
    }

    /// Into a shadow map.
    pub fn cast(&self, camera: &Camera, pass: &mut Pass<'_, '_, DepthOnly>) {
        self.each_caster(|mesh, pose, color| {
            Draw::new(mesh, camera.place(pose), color).submit(pass);
        });
    }
}
