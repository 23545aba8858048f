//! The instrument's lines, and the shaders that fade them.

use smalti::geometry::{Assembled, Indices, Lines, SmoothStroke, Stroke};
use smalti::{Affine, Angle, Fragment, I16F16, Mesh, Rgba, Shader, Vec2, Vec3, Vertex, scalar};

use crate::checked;

type Strokes = Mesh<'static, Assembled<'static, SmoothStroke>>;

const fn strokes(ends: &'static [Vec3], topology: Lines, pixels: f32) -> Strokes {
    checked(Mesh::lines(
        ends,
        topology,
        Indices::Sequential,
        SmoothStroke::new(scalar(pixels)),
    ))
}

/// A point on the glass ahead, in hundredths of the screen's shorter side.
const fn glass(x: i32, y: i32) -> Vec3 {
    Vec3::new(
        I16F16::from_bits(x * 655),
        I16F16::from_bits(y * 655),
        I16F16::NEG_ONE,
    )
}

/// The point `x` along the rung for a pitch.
pub const fn rung(pitch: i32, x: i32) -> Vec3 {
    Affine::IDENTITY
        .rotate_x(Angle::degrees(pitch))
        .apply(glass(x, 0))
}

const RUNGS: usize = 37;

/// A rung at every five degrees, from straight down to straight up.
pub static LADDER: Strokes = {
    const ENDS: [[Vec3; 2]; RUNGS] = {
        let (mut ends, mut number) = ([[Vec3::ZERO; 2]; RUNGS], 0);
        while number < RUNGS {
            let (pitch, reach) = (rung_pitch(number), if number % 2 == 0 { 12 } else { 5 });
            ends[number] = [rung(pitch, -reach), rung(pitch, reach)];
            number += 1;
        }
        ends
    };
    strokes(ENDS.as_flattened(), Lines::List, 1.5)
};

const fn rung_pitch(number: usize) -> i32 {
    5 * number as i32 - 90
}

/// All the way round, over the step from ground to sky.
pub static SKYLINE: Strokes = {
    const CORNERS: [Vec3; 4] = [
        Vec3::ints(-9, 0, -9),
        Vec3::ints(9, 0, -9),
        Vec3::ints(9, 0, 9),
        Vec3::ints(-9, 0, 9),
    ];
    strokes(&CORNERS, Lines::Loop, 2.0)
};

const GRID_REACH: i16 = 12;

/// Squares on the ground. They are long and faint, so smoothing them would cost much and show little.
pub static GRID: Mesh<Assembled<Stroke>> = {
    const ENDS: [[Vec3; 4]; GRID_REACH as usize] = {
        let (mut ends, mut line) = ([[Vec3::ZERO; 4]; GRID_REACH as usize], 0);
        while line < ends.len() {
            let (at, far) = (2 * line as i16 + 1 - GRID_REACH, GRID_REACH);
            ends[line] = [
                Vec3::ints(at, -2, -far),
                Vec3::ints(at, -2, far),
                Vec3::ints(-far, -2, at),
                Vec3::ints(far, -2, at),
            ];
            line += 1;
        }
        ends
    };
    checked(Mesh::lines(
        ENDS.as_flattened(),
        Lines::List,
        Indices::Sequential,
        Stroke::THIN,
    ))
};

/// An arc, with ticks at the usual angles of bank.
pub static BANK_SCALE: Strokes = {
    const TICKS: [i32; 9] = [-45, -30, -20, -10, 0, 10, 20, 30, 45];
    const ARC: usize = 18;
    const fn around(bank: i32, radius: i32) -> Vec3 {
        Affine::IDENTITY
            .rotate_z(Angle::degrees(bank))
            .apply(glass(0, radius))
    }
    const ENDS: [[Vec3; 2]; ARC + TICKS.len()] = {
        let (mut ends, mut line) = ([[Vec3::ZERO; 2]; ARC + TICKS.len()], 0);
        while line < ends.len() {
            ends[line] = if line < ARC {
                let from = 5 * line as i32 - 45;
                [around(from, 41), around(from + 5, 41)]
            } else {
                let bank = TICKS[line - ARC];
                [
                    around(bank, 41),
                    around(bank, if bank % 30 == 0 { 46 } else { 44 }),
                ]
            };
            line += 1;
        }
        ends
    };
    strokes(ENDS.as_flattened(), Lines::List, 1.5)
};

pub static POINTER: Strokes = strokes(
    &[glass(0, 40), glass(-2, 36), glass(2, 36)],
    Lines::Loop,
    2.0,
);

/// The aircraft itself, which never moves.
pub static WINGS: Strokes = strokes(&AIRCRAFT, Lines::Strip, 3.0);
pub static WINGS_EDGE: Strokes = strokes(&AIRCRAFT, Lines::Strip, 5.5);
const AIRCRAFT: [Vec3; 7] = [
    glass(-22, 0),
    glass(-8, 0),
    glass(-4, -4),
    glass(0, 0),
    glass(4, -4),
    glass(8, 0),
    glass(22, 0),
];

/// The alpha of a rung so many degrees from the nose: none from nineteen on.
pub fn strength(away: I16F16) -> u8 {
    alpha((I16F16::from_num(19) - away.abs()) * 48)
}

fn alpha(value: I16F16) -> u8 {
    (value.to_bits() >> 16).clamp(0, 255) as u8
}

/// Fades the ladder before it meets the scales.
#[derive(Clone)]
pub struct Fading {
    pub pitch: I16F16,
}

impl Shader for Fading {
    type Varyings = I16F16;
    type Color = Rgba;

    fn varyings(&self, vertex: &Vertex) -> I16F16 {
        strength(I16F16::from_num(rung_pitch(vertex.index / 2)) - self.pitch).into()
    }

    fn fragment(&self, fragment: &Fragment<I16F16>) -> Option<Rgba> {
        Some(Rgba {
            a: alpha(fragment.varyings.round()),
            ..Rgba::WHITE
        })
    }
}

/// Fades the grid before it ends.
#[derive(Clone)]
pub struct Distant;

impl Shader for Distant {
    type Varyings = Vec2;
    type Color = Rgba;

    fn varyings(&self, vertex: &Vertex) -> Vec2 {
        Vec2::new(vertex.position.x, vertex.position.z)
    }

    fn fragment(&self, fragment: &Fragment<Vec2>) -> Option<Rgba> {
        let Vec2 { x, y } = fragment.varyings;
        let left = I16F16::from_num(GRID_REACH) - x.abs().max(y.abs());
        Some(Rgba::new(255, 200, 130, alpha(left * 8)))
    }
}
