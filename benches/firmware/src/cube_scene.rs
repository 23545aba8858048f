//! A lit cube. The firmware and the runner both compile this file.

use embedded_graphics_core::geometry::Size;
use smalti::materials::{Lit, Sun};
use smalti::{Affine, Angle, Camera, Draw, Mesh, Renderable, Rgba, Vec3};

/// The screen.
pub const SIZE: Size = Size::new(320, 240);
/// A turn at which three faces show.
pub const TURN: Angle = Angle::degrees(20);

/// Bits 0, 1 and 2 of a corner's number say whether its x, y and z are positive.
static CORNERS: [Vec3; 8] = [
    corner(0),
    corner(1),
    corner(2),
    corner(3),
    corner(4),
    corner(5),
    corner(6),
    corner(7),
];

const fn corner(number: i16) -> Vec3 {
    Vec3::ints(
        (number << 1 & 2) - 1,
        (number & 2) - 1,
        (number >> 1 & 2) - 1,
    )
}

/// Two for each face. Both end at the corner that holds the face's normal.
static TRIANGLES: [[u16; 3]; 12] = [
    [4, 6, 0],
    [6, 2, 0],
    [3, 7, 1],
    [7, 5, 1],
    [0, 1, 4],
    [1, 5, 4],
    [6, 7, 2],
    [7, 3, 2],
    [1, 0, 3],
    [0, 2, 3],
    [7, 6, 5],
    [6, 4, 5],
];

static NORMALS: [Vec3; 8] = [
    Vec3::ints(-1, 0, 0),
    Vec3::X,
    Vec3::Y,
    Vec3::ints(0, 0, -1),
    Vec3::ints(0, -1, 0),
    Vec3::Z,
    Vec3::Z,
    Vec3::Z,
];

static MESH: Mesh = match Mesh::new(&CORNERS, &TRIANGLES) {
    Ok(mesh) => match mesh.with_normals(&NORMALS) {
        Ok(mesh) => mesh,
        Err(_) => panic!("a corner has no normal"),
    },
    Err(_) => panic!("a triangle has no corner"),
};

static CAMERA: Camera =
    Camera::perspective(Angle::degrees(60)).look_at(Vec3::ints(2, 2, 3), Vec3::ZERO);
const SUN: Sun = Sun::new(Vec3::ints(1, 3, 2));

/// The cube, turned about the vertical.
pub fn draw(turn: Angle) -> impl Renderable {
    let placement = CAMERA.place(Affine::IDENTITY.rotate_y(turn));
    Draw::new(&MESH, placement, Lit::new(Rgba::RED, SUN))
        .flat_varyings()
        .compact()
}
