//! How much of the sky is hidden from a texel.
//!
//! Two planes through the camera's ray slice the sky. In each half of each, a few texels raise the
//! horizon, and the cosine-weighted light below it is read from a table.

use fixed::types::I16F16;

use super::depths::Depths;
use super::patch::{Patch, ROUNDING};
use crate::{Angle, Vec3};

/// Along each of four directions.
const STEPS: i32 = 4;
/// In sixteenths of a texel, like all lengths here.
const WIDEST: i32 = 255 << 4;

/// Sixteen directions within a quarter turn, out of 256.
static TURNS: [[i16; 2]; 16] = {
    let (mut turns, mut turn) = ([[0; 2]; 16], 0);
    while turn < 16 {
        let (sin, cos) = Angle::fraction(2 * turn as i32 + 1, 128).precise_sin_cos();
        turns[turn] = [(cos.to_bits() >> 22) as i16, (sin.to_bits() >> 22) as i16];
        turn += 1;
    }
    turns
};

/// The integrals of `sin a cos a` and of `sin a sin a`, out of 2^14, from the way to the camera to each of
/// 65 [`elevation`]s. The last entry is spare.
static LIGHT: [[i16; 2]; 66] = {
    let (mut table, mut sums, mut step) = ([[0; 2]; 66], [0i64; 2], 0);
    while step < 512 {
        let nearer: i64 = 511 - 2 * step;
        let aside = 512 - nearer.abs();
        let square = (aside * aside + nearer * nearer).pow(2);
        sums[0] += ((aside * nearer) << 40) / square;
        sums[1] += ((aside * aside) << 40) / square;
        step += 1;
        if step % 8 == 0 {
            table[64 - step as usize / 8] = [(sums[0] >> 16) as i16, (sums[1] >> 16) as i16];
        }
    }
    table
};

/// Of what is so much nearer and so far aside: 0 straight away from the camera, and 1,024 towards it.
/// Both are below 2^21.
#[inline(always)]
fn elevation(nearer: i32, aside: i32) -> i32 {
    512 + (nearer << 9) / (nearer.abs() + aside).max(1)
}

/// Half of a slice.
struct Side {
    /// The patch's normal towards the camera and along the side, out of 2^14.
    normal: [i32; 2],
    /// How much nearer the patch is at each texel, in the unit of [`Sky::levels`].
    incline: i32,
    horizon: i32,
    /// The light above the horizon, once that has risen. It is out of 2^14.
    open: Option<i32>,
}

impl Side {
    #[inline(always)]
    fn light_above(&self, elevation: i32) -> i32 {
        let (entry, along) = (elevation as usize >> 4, elevation & 15);
        let part = |at: usize| {
            let [below, above] = [LIGHT[entry][at], LIGHT[entry + 1][at]].map(i32::from);
            (below + (((above - below) * along) >> 4)) * self.normal[at]
        };
        (part(0) + part(1)) >> 14
    }
}

struct Sky<'a> {
    depths: &'a Depths<'a>,
    patch: &'a Patch,
    radius: i32,
    /// The patch's, in a unit that keeps it and the inclines within 2^11: 2^`shift` 256ths.
    levels: i32,
    shift: u32,
    /// Out of 2^22 for each slice.
    hidden: i32,
}

/// Out of 256. What is farther away hides less, and nothing from `radius` on.
#[inline(always)]
pub fn hidden(depths: &Depths, [x, y]: [i32; 2], patch: &Patch, radius: i32) -> u32 {
    if radius <= 16 {
        return 0;
    }
    let (radius, rank) = (radius.min(WIDEST), rank([x, y]));
    let [cos, sin] = TURNS[usize::from(rank)].map(i32::from);
    let [right, down] = patch.inclines.map(|incline| incline.levels.to_bits());
    let levels = patch.levels.to_bits() as i32;
    let shift = 21u32.saturating_sub((levels | right.abs() | down.abs()).leading_zeros());
    let mut sky = Sky {
        depths,
        patch,
        radius,
        levels: (levels >> shift).max(1),
        shift,
        hidden: 0,
    };
    let [one, other] =
        [[cos, sin], [-sin, cos]].map(|[a, b]| (a * (right >> shift) + b * (down >> shift)) >> 8);
    let [p, q, r] = [one, other, sky.levels].map(I16F16::from_bits);
    let normal = Vec3::new(p, q, r).fast_normalize();
    let side = |incline: i32, tilt: I16F16| Side {
        normal: [normal.z.to_bits() >> 2, -tilt.to_bits() >> 2],
        incline,
        horizon: -1,
        open: None,
    };
    let sides = &mut [
        side(one, normal.x),
        side(other, normal.y),
        side(-one, normal.x.wrapping_neg()),
        side(-other, normal.y.wrapping_neg()),
    ];

    // Levels have 4 fraction bits from here on. Vertices snap to sixteenths of a texel, which shifts and
    // tilts a steep surface.
    let (right, down) = (right >> 4, down >> 4);
    let doubt = (patch.inclines[0].doubt.max(patch.inclines[1].doubt)).to_bits() >> 4;
    let snap = (right.abs() + down.abs()) >> 5;
    let base = (patch.nearness << 4) + (ROUNDING.to_bits() >> 4) + 2 * snap;
    for step in 0..STEPS {
        // Out of 64. The steps lengthen, since what is near matters most.
        let along = 16 * step + i32::from(rank * 7 % 16);
        let distance = 16 + (((radius - 16) * along * along) >> 12);
        let [a, b] = [cos, sin].map(|part| (distance * part + (1 << 11)) >> 12);
        let floor = base + (a + b) * (doubt + snap);
        let (one, other) = (a * right + b * down, a * down - b * right);
        let mut look = |side: usize, offset @ [dx, dy]: [i32; 2], plane: i32| {
            let nearness = depths.at([x + dx, y + dy]);
            let rise = (nearness << 4) - floor - plane;
            if rise > 0 && nearness > 0 {
                sky.raise(&mut sides[side], (offset, nearness), [distance, rise]);
            }
        };
        look(0, [a, b], one);
        look(1, [-b, a], other);
        look(2, [-a, -b], -one);
        look(3, [b, -a], -other);
    }
    (sky.hidden >> 15).clamp(0, 256) as u32
}

impl Sky<'_> {
    /// By a texel at a `distance` across the screen, which is `rise` nearer than the patch's plane.
    #[inline(never)]
    fn raise(&mut self, side: &mut Side, texel: ([i32; 2], i32), [distance, rise]: [i32; 2]) {
        let rise = ((rise.min(1 << 22) << 8) / distance) >> self.shift;
        let horizon = elevation(side.incline + rise.min(1 << 20), self.levels);
        if horizon > side.horizon
            && let Some(fade) = self.fade(texel)
        {
            let plane = || side.light_above(elevation(side.incline, self.levels));
            let (before, open) = (side.open.unwrap_or_else(plane), side.light_above(horizon));
            self.hidden += (before - open) * fade;
            (side.horizon, side.open) = (horizon, Some(open));
        }
    }

    /// Out of 256, for a texel at this offset and nearness, if it is within the radius.
    #[inline(always)]
    fn fade(&self, (offset, nearness): ([i32; 2], i32)) -> Option<i32> {
        let (optics, patch) = (self.depths.optics, self.patch);
        let levels = optics.levels(nearness).to_bits() as i32;
        let ahead = ((patch.nearness - nearness) << 12) / levels;
        if ahead.abs() >= self.radius {
            return None;
        }
        let aside = |axis: usize| {
            let slope = patch.slopes[axis].to_bits() + ((offset[axis] * optics.spread) >> 8);
            let aside = (offset[axis] << 4) + ((slope * ahead) >> 12);
            aside.unsigned_abs().min(WIDEST as u32)
        };
        let square = aside(0).pow(2) + aside(1).pow(2) + (ahead * ahead) as u32;
        let reach = (self.radius * self.radius) as u32;
        // It stands for the nearer ones since the last step too, so it fades later than a ray would.
        (square < reach).then(|| 256 - (((square << 8) / reach).pow(2) >> 8) as i32)
    }
}

/// A texel's rank among sixteen, from Bayer's matrix.
#[inline(always)]
fn rank([x, y]: [i32; 2]) -> u8 {
    [0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5][((y & 3) << 2 | x & 3) as usize]
}
