//! What stands and flies in the valley.

use smalti::geometry::{Assembled, Indices, Sprite};
use smalti::{Affine, Angle, I16F16, Mesh, Rgba, Vec3, scalar};

use super::pilot::RING_RADIUS;
use crate::checked;
use crate::lathe::{Lathe, circle};
use crate::rgb565::pixel;
use crate::sky::mix;

/// Folded paper. Each triangle has the colour of its last vertex.
pub static PLANE: Mesh = {
    const CORNERS: [Vec3; 8] = [
        Vec3::from_f32(0.0, 0.05, -1.5),
        Vec3::from_f32(0.0, -0.4, 0.7),
        Vec3::from_f32(-0.2, 0.0, 0.8),
        Vec3::from_f32(0.2, 0.0, 0.8),
        Vec3::from_f32(-0.9, 0.05, 0.9),
        Vec3::from_f32(0.9, 0.05, 0.9),
        Vec3::from_f32(-1.2, 0.25, 1.0),
        Vec3::from_f32(1.2, 0.25, 1.0),
    ];
    const COLORS: [Rgba; 8] = [
        Rgba::WHITE,
        Rgba::WHITE,
        Rgba::rgb(205, 185, 200),
        Rgba::rgb(140, 125, 170),
        Rgba::rgb(255, 252, 245),
        Rgba::rgb(240, 230, 235),
        Rgba::rgb(255, 95, 70),
        Rgba::rgb(220, 60, 65),
    ];
    const FOLDS: [[u16; 3]; 6] = [
        [0, 1, 2],
        [0, 1, 3],
        [0, 2, 4],
        [0, 3, 5],
        [0, 4, 6],
        [0, 5, 7],
    ];
    checked(checked(Mesh::new(&CORNERS, &FOLDS)).with_colors(&COLORS))
};

pub static RING: Mesh = RING_SHAPE.mesh();
static RING_SHAPE: Lathe<4, 17> = Lathe::new(&circle::<6>(RING_RADIUS, 0.17), 1);
pub const RING_POSE: Affine = Affine::IDENTITY.rotate_x(Angle::degrees(90));

/// Placed at the camera, so that it never comes nearer. A sprite stays round at the screen's edge.
pub static SUN_DISC: Mesh<Assembled<Sprite>> = checked(Mesh::points(
    &[Vec3::ints(20, 26, -110)],
    Indices::Sequential,
    Sprite::new(scalar(256.0)),
));

pub const SPARK_COUNT: usize = 24;
/// A vertex shader gives them their places and sizes.
pub static SPARKS: Mesh<Assembled<Sprite>> = checked(Mesh::points(
    &[Vec3::ZERO; SPARK_COUNT],
    Indices::Sequential,
    Sprite::new(scalar(32.0)),
));

/// Where a spark is, in the plane's own space. As it ages, it takes the number of the next.
pub fn spark(number: usize, millis: u32) -> Vec3 {
    const INTERVAL: u32 = 64;
    let (place, side) = (number as u32 / 2, number as u32 % 2);
    let age = I16F16::from_num(place * INTERVAL + millis % INTERVAL) / 1024;
    let birth = (millis / INTERVAL).wrapping_sub(place) % 64;
    let seed = (2 * birth + side + 1).pow(2).wrapping_mul(0x9e37_79b9);
    let scatter = |byte: u32| age * i32::from((seed >> (8 * byte)) as i8) / 256;
    let tip = const { scalar(1.2) } * (2 * side as i32 - 1);
    Vec3::new(
        tip + scatter(3),
        const { scalar(0.25) } + scatter(2),
        I16F16::ONE + age * 3,
    )
}

pub const PINE_WIDTH: usize = 32;
pub const PINE_HEIGHT: usize = 64;

/// Four tiers of boughs on a trunk, lit from the right. It is cut out where it is zero.
pub static PINE: [u16; PINE_WIDTH * PINE_HEIGHT] = {
    let (mut texels, mut texel) = ([0; PINE_WIDTH * PINE_HEIGHT], 0);
    while texel < texels.len() {
        // In half texels from the trunk, and texels from the top.
        let (x, y) = (
            2 * (texel % PINE_WIDTH) as i32 - 31,
            (texel / PINE_WIDTH) as i32,
        );
        let (tier, droop) = (y / 14, y % 14);
        if tier < 4 && x.abs() < 4 * tier + droop * (10 + tier) / 10 {
            let light = droop * 8 + if x > 0 { 140 } else { 10 };
            texels[texel] = pixel(mix(Rgba::rgb(8, 40, 56), Rgba::rgb(62, 140, 80), light));
        } else if tier == 4 && x.abs() < 4 && y < 63 {
            texels[texel] = pixel(Rgba::rgb(70, 42, 44));
        }
        texel += 1;
    }
    texels
};
