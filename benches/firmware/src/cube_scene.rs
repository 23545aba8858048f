//! A lit cube. The firmware and the runner both compile this file.

use embedded_graphics_core::{pixelcolor::Rgb565, prelude::*};
use smalti::materials::{Flat, Lit, Sun};
use smalti::{Angle, Camera, Draw, Drawable, Mesh, Transform, Vec3};

/// The screen.
pub const SIZE: Size = Size::new(320, 240);
/// A turn at which three faces show.
pub const TURN: Angle = Angle::degrees(20);

/// Each face's four corners, and their normals.
static FACES: [[[Vec3; 4]; 6]; 2] = {
    let (mut corners, mut normals) = ([[Vec3::ZERO; 4]; 6], [[Vec3::ZERO; 4]; 6]);
    let mut index = 0;
    while index < 24 {
        let (face, corner) = (index / 4, index % 4);
        let (axis, side) = (face % 3, if face < 3 { 1 } else { -1 });
        let (mut at, mut out) = ([0; 3], [0; 3]);
        (at[axis], out[axis]) = (side, side);
        at[(axis + 1) % 3] = [-side, side, side, -side][corner];
        at[(axis + 2) % 3] = [-1, -1, 1, 1][corner];
        corners[face][corner] = Vec3::ints(at[0], at[1], at[2]);
        normals[face][corner] = Vec3::ints(out[0], out[1], out[2]);
        index += 1;
    }
    [corners, normals]
};

static TRIANGLES: [[[u16; 3]; 2]; 6] = [quad(0), quad(4), quad(8), quad(12), quad(16), quad(20)];

const fn quad(first: u16) -> [[u16; 3]; 2] {
    [[first, first + 1, first + 2], [first, first + 2, first + 3]]
}

static MESH: Mesh = match Mesh::new(FACES[0].as_flattened(), TRIANGLES.as_flattened()) {
    Ok(mesh) => match mesh.with_normals(FACES[1].as_flattened()) {
        Ok(mesh) => mesh,
        Err(_) => panic!("a corner has no normal"),
    },
    Err(_) => panic!("a triangle has no corner"),
};

static CAMERA: Camera =
    Camera::perspective(Angle::degrees(60)).look_at(Vec3::ints(2, 2, 3), Vec3::ZERO);
const SUN: Sun = Sun::new(Vec3::ints(1, 3, 2));

/// The cube, turned about the vertical.
pub fn draw(turn: Angle) -> impl Drawable {
    let placement = CAMERA.place(Transform::IDENTITY.rotate_y(turn));
    Draw::new(&MESH, placement, Lit::new(Flat::new(Rgb565::RED), SUN))
}
