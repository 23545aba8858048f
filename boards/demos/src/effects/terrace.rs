//! A round terrace above the mist, at sunset.

use embedded_graphics::prelude::{Point, Size};
use embedded_graphics::primitives::Rectangle;
use smalti::effects::Skybox;
use smalti::{
    Angle, Camera, Fragment, I16F16, Mesh, Renderable, Rgba, Shader, Vec2, Vec3, Vertex, Windowed,
    scalar,
};

use crate::checked;
use crate::sky::mix;

/// Towards the sun.
pub const SUN: Vec3 = Vec3::from_f32(-0.45, 0.115, -0.88).normalize();
const SUNLIGHT: Rgba = Rgba::rgb(255, 240, 190);

/// All that lies below the horizon. RGB565 holds it exactly.
pub const MIST: Rgba = Rgba::rgb(222, 162, 173);

/// From the horizon to straight up.
static AIR: [Rgba; 128] = {
    const STOPS: [(usize, Rgba); 5] = [
        (0, Rgba::rgb(255, 215, 130)),
        (13, Rgba::rgb(250, 160, 115)),
        (34, Rgba::rgb(150, 125, 190)),
        (70, Rgba::rgb(65, 115, 210)),
        (128, Rgba::rgb(25, 55, 150)),
    ];
    let (mut air, mut height, mut stop) = ([Rgba::BLACK; 128], 0, 0);
    while height < air.len() {
        stop += (height == STOPS[stop + 1].0) as usize;
        let ((low, below), (high, above)) = (STOPS[stop], STOPS[stop + 1]);
        air[height] = mix(below, above, (256 * (height - low) / (high - low)) as i32);
        height += 1;
    }
    air
};

/// The colour in a direction.
#[inline(always)]
fn sunset(direction: Vec3) -> Rgba {
    let direction = direction.fast_normalize();
    let [x, y, z] = [direction.x, direction.y, direction.z].map(I16F16::to_bits);
    if y < 5700 {
        let peaks = |at: i32| i32::from(at as i16).abs();
        let ridge = (peaks(3 * x + 2 * z) >> 3) + (peaks(7 * z - 5 * x) >> 5) + 500;
        if y < ridge {
            return mix(MIST, Rgba::rgb(70, 45, 105), (y >> 4).clamp(0, 255));
        }
    }
    let air = AIR[(y >> 9).clamp(0, 127) as usize];
    match (1 << 16) - direction.fast_dot(SUN).to_bits() {
        ..40 => Rgba::WHITE,
        away @ ..2048 => mix(air, SUNLIGHT, (2048 - away).pow(2) >> 14),
        _ => air,
    }
}

/// The sky, for a frame of this size whose background is [`MIST`]. It leaves out the rows below the horizon.
pub fn sky(camera: &Camera, size: Size) -> impl Renderable + use<> {
    let level = Vec3 {
        y: I16F16::ZERO,
        ..camera.forward()
    };
    let horizon = camera.to_screen(camera.eye() + level * scalar(10.0), size);
    let rows = horizon.map_or(size.height, |(at, _)| {
        at.y.saturating_ceil().saturating_to_num()
    });
    let above = Rectangle::new(Point::zero(), Size::new(size.width, rows));
    Windowed::new(Skybox::new(camera, &sunset).dither()).scissor(above)
}

const RADIUS: f32 = 4.4;
const SIDES: usize = 32;

/// A disc, whose texture is the square around it.
pub static FLOOR: Mesh = {
    let mesh = checked(Mesh::new(&DISC.0, &DISC.2));
    checked(mesh.with_uvs(&DISC.1))
};
static DISC: ([Vec3; SIDES], [Vec2; SIDES], [[u16; 3]; SIDES - 2]) = {
    let (mut positions, mut uvs, mut strip) = ([Vec3::ZERO; _], [Vec2::ZERO; _], [[0; 3]; _]);
    let mut corner = 0;
    while corner < SIDES {
        let (sin, cos) = Angle::fraction(corner as i32, SIDES as u32).precise_sin_cos();
        let step = 1.0 / (1 << 30) as f32;
        let (x, z) = (step * sin.to_bits() as f32, step * cos.to_bits() as f32);
        positions[corner] = Vec3::from_f32(RADIUS * x, 0.0, RADIUS * z);
        uvs[corner] = Vec2::from_f32(0.5 + x / 2.0, 0.5 + z / 2.0);
        if corner + 2 < SIDES {
            // Rungs across the disc, each of two triangles.
            let (left, right) = (corner as u16 / 2, (SIDES - 1 - corner / 2) as u16);
            strip[corner] = [[left, left + 1, right], [left + 1, right - 1, right]][corner % 2];
        }
        corner += 1;
    }
    (positions, uvs, strip)
};

/// Chequered marble with a golden rim, in the soft shadow of a ball that rests on its middle. It is too
/// slow for every pixel of every frame.
#[derive(Clone)]
pub struct Paving;

impl Shader for Paving {
    type Varyings = Vec3;
    type Color = Rgba;

    fn varyings(&self, vertex: &Vertex) -> Vec3 {
        vertex.position
    }

    fn fragment(&self, fragment: &Fragment<Vec3>) -> Option<Rgba> {
        let at = fragment.varyings;
        let amount = |share: I16F16| (share.to_bits() >> 8).clamp(0, 256);
        // From -1 in a dark square to 1 in a light one, by a ramp one texel wide.
        let stripe = |along: I16F16| {
            let zigzag = ((along * 3 / 4).frac() - scalar(0.5)).abs() - scalar(0.25);
            (zigzag * 64).clamp(-I16F16::ONE, I16F16::ONE)
        };
        let light = amount((stripe(at.x) * stripe(at.z) + I16F16::ONE) / 2);
        let marble = mix(Rgba::rgb(25, 60, 85), Rgba::rgb(250, 225, 200), light);
        let rim = amount((at.length() - scalar(RADIUS - 0.25)) * 24);
        let stone = mix(marble, Rgba::rgb(235, 165, 70), rim);

        // The share of the sky that a ball of radius one hides from the ground.
        let to_ball = (Vec3::Y - at).length();
        let hidden = (to_ball * to_ball * to_ball).recip();
        let sunward = at.dot(SUN) / 24 + scalar(0.95);
        Some(mix(
            Rgba::rgb(12, 10, 35),
            stone,
            amount((I16F16::ONE - hidden) * sunward),
        ))
    }
}
