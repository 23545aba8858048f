//! A surface's tangent plane, which tells what stands on it from the surface itself.

use fixed::types::{I16F16, I20F12, I24F8, U24F8};

use super::optics::Optics;
use super::resolution::Place;
use crate::Vec3;

/// How much nearer a surface is at the next texel along an axis, and by how much that may be wrong.
#[derive(Clone, Copy)]
pub struct Incline {
    /// At most 2^16.
    pub levels: I24F8,
    pub doubt: I24F8,
}

/// What rounding may put between two depths.
pub const ROUNDING: I24F8 = I24F8::const_from_int(2);

#[derive(Clone, Copy)]
pub struct Patch {
    /// Among the texels, and not beyond them.
    pub place: Place,
    pub nearness: i32,
    pub inclines: [Incline; 2],
    /// The [`Optics`]' levels and slopes here.
    pub levels: U24F8,
    pub slopes: [I20F12; 2],
}

impl Patch {
    /// As yet it is parallel to the screen.
    #[inline(always)]
    pub fn new(optics: &Optics, place: Place, nearness: i32) -> Self {
        let level = Incline {
            levels: I24F8::ZERO,
            doubt: I24F8::ZERO,
        };
        Self {
            place,
            nearness,
            inclines: [level; 2],
            levels: optics.levels(nearness),
            slopes: optics.slopes(place),
        }
    }

    /// Turned to have this normal in view space, unless that is edge-on or faces away.
    #[inline]
    pub fn turned(self, normal: Vec3) -> Option<Self> {
        let facing = Some(self.facing(normal).to_bits()).filter(|&facing| facing >= 256)?;
        let incline = |part: I16F16| {
            let tangent = (-part.to_bits() << 12) / facing;
            let levels = (i64::from(tangent) * i64::from(self.levels.to_bits())) >> 12;
            Incline {
                levels: I24F8::from_bits(levels.clamp(-1 << 24, 1 << 24) as i32),
                doubt: I24F8::from_bits((self.levels.to_bits() >> 5).min(1 << 24) as i32),
            }
        };
        Some(Self {
            inclines: [incline(normal.x), incline(normal.y)],
            ..self
        })
    }

    /// In view space, on the camera's side.
    #[inline]
    pub fn normal(&self) -> Vec3 {
        let [right, down] = self.inclines.map(|incline| incline.levels.to_bits());
        let [x, y] = self.slopes.map(|slope| i64::from(slope.to_bits()));
        let aside = (x * i64::from(right) + y * i64::from(down)) >> 12;
        let ahead = (aside - i64::from(self.levels.to_bits())).clamp(-1 << 30, 1 << 30);
        let [x, y, z] = [-right, -down, ahead as i32].map(I16F16::from_bits);
        Vec3::new(x, y, z).fast_normalize()
    }

    /// The camera's ray through it, as far as a step ahead.
    #[inline(always)]
    pub fn ray(&self) -> Vec3 {
        let [x, y] = self.slopes.map(I16F16::wrapping_from_num);
        Vec3::new(x, y, I16F16::ONE)
    }

    /// How far the [`ray`](Self::ray) goes against a normal.
    #[inline(always)]
    fn facing(&self, normal: Vec3) -> I16F16 {
        let ray = self.ray();
        -(ray.x.wrapping_mul(normal.x) + ray.y.wrapping_mul(normal.y) + normal.z)
    }

    /// How nearly the plane passes through a point within two texels: 256 if it does, and zero from about
    /// half a texel's width off it.
    #[inline]
    pub fn fit(&self, place: Place, nearness: i32) -> u32 {
        let rise = |axis: usize| {
            let away = (place[axis] - self.place[axis]).to_bits() >> 12;
            away.clamp(-32, 32) * (self.inclines[axis].levels.to_bits() >> 4)
        };
        let astray = (((nearness - self.nearness) << 8) - rise(0) - rise(1)).unsigned_abs();
        let steepness = self.inclines[0].levels.abs() + self.inclines[1].levels.abs();
        let slack = (self.levels.to_bits() + steepness.to_bits() as u32) / 48 + 512;
        let slacks = (4 * astray / slack).min(64);
        4096 / (16 + slacks * slacks)
    }

    /// Whether what a texel holds stands clear of the plane, on the camera's side.
    #[inline]
    pub fn is_below(&self, texel: [i32; 2], nearness: i32) -> bool {
        let mut clearance = i64::from(((nearness - self.nearness) << 8) - ROUNDING.to_bits()) << 8;
        let [right, down] = self.inclines;
        // Vertices snap to sixteenths of a texel, which shifts and tilts a steep surface.
        let snap = (right.levels.abs() + down.levels.abs()).to_bits() >> 5;
        for (axis, incline) in [right, down].into_iter().enumerate() {
            let away = (texel[axis] << 8 | 128) - (self.place[axis].to_bits() >> 8);
            clearance -= i64::from(away) * i64::from(incline.levels.to_bits())
                + i64::from(away.abs() + 256) * i64::from(incline.doubt.to_bits() + snap);
        }
        clearance > 0
    }
}
