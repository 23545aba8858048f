//! Lights that end, so that most of them can be culled.

use fixed::types::I16F16;

use crate::color::Rgba;
use crate::math::Vec3;
use crate::math::direction::square;

/// What a light multiplies red, green and blue by, with ten fraction bits: at most 16.
pub(super) type Power = [u16; 3];

const fn power(Rgba { r, g, b, .. }: Rgba) -> Power {
    const fn factor(channel: u8) -> u16 {
        ((channel as u32 * 1028 + 128) >> 8) as u16
    }
    [factor(r), factor(g), factor(b)]
}

/// Shines every way, and fades by `(1 - (distance / radius)^2)^2` to nothing at its radius. It takes
/// 32 bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct PointLight {
    /// The least of its box, in steps of `I16F16` like `radius`.
    corner: [i32; 3],
    radius: u32,
    /// The square of the shortened radius: 2^28 to 2^30.
    limit: u32,
    /// 2^45 over that.
    inverse: u32,
    pub(super) power: Power,
    /// Shifted left by this and then right by 16, the radius has 15 bits.
    shift: u8,
}

/// The way from a point to a light that reaches it, in a unit of the light's own.
pub(super) struct Way {
    /// Shorter than 2^15.
    pub toward: [i32; 3],
    pub square: u32,
}

impl PointLight {
    /// Each channel of `color` is a factor, in which 255 is one. The radius is cut so that all which it
    /// reaches is within a [`Vec3`]'s range.
    pub const fn new(position: Vec3, radius: I16F16, color: Rgba) -> Self {
        let (mut corner, mut radius, mut axis) = (position.to_bits(), radius.to_bits(), 0);
        while axis < 3 {
            let room = i32::MAX - corner[axis].saturating_abs();
            (radius, axis) = (if room < radius { room } else { radius }, axis + 1);
        }
        let radius = if radius < 1 { 1 } else { radius };
        while axis > 0 {
            axis -= 1;
            corner[axis] = corner[axis].saturating_sub(radius);
            if corner[axis] > i32::MAX - radius - radius {
                corner[axis] = i32::MAX - radius - radius;
            }
        }
        let shift = radius.leading_zeros() - 1;
        let limit = ((radius as u32) << shift >> 16).pow(2);
        Self {
            corner,
            radius: radius as u32,
            limit,
            inverse: (1 << 31) / (limit >> 14),
            power: power(color),
            shift: shift as u8,
        }
    }

    /// So many times as bright, up to 16 times white.
    pub const fn times(mut self, factor: I16F16) -> Self {
        let mut channel = 0;
        while channel < 3 {
            let product = (self.power[channel] as i64 * factor.to_bits() as i64 + (1 << 15)) >> 16;
            self.power[channel] = match product {
                ..0 => 0,
                0..0x4000 => product as u16,
                _ => 0x4000,
            };
            channel += 1;
        }
        self
    }

    /// Where it is.
    pub const fn position(&self) -> Vec3 {
        let ([x, y, z], radius) = (self.corner, self.radius as i32);
        Vec3::from_bits([x + radius, y + radius, z + radius])
    }

    /// `None` from the radius on.
    #[inline(always)]
    pub(super) fn way_from(&self, point: &[i32; 3]) -> Option<Way> {
        let part = |axis: usize| {
            let inside = point[axis].wrapping_sub(self.corner[axis]) as u32;
            (inside <= self.radius << 1).then_some(inside)
        };
        let (x, y, z) = (part(0)?, part(1)?, part(2)?);
        let short = |inside: u32| {
            self.radius
                .wrapping_sub(inside)
                .wrapping_shl(self.shift.into()) as i32
                >> 16
        };
        let toward = [short(x), short(y), short(z)];
        let square = square(&toward);
        (square < self.limit).then_some(Way { toward, square })
    }

    /// How much is left at the end of a way, with 15 fraction bits.
    #[inline(always)]
    pub(super) fn fade(&self, way: &Way) -> u32 {
        let left = (((self.limit - way.square) >> 14) * self.inverse) >> 16;
        (left * left) >> 15
    }

    /// Whether it reaches any point of a box. This is the pixels' own test, at the point that is nearest
    /// on every axis, so it never leaves out a light that a pixel would take.
    #[inline(always)]
    pub(super) fn reaches(&self, bounds: &[[i32; 2]; 3]) -> bool {
        let mut nearest = self.position().to_bits();
        for (part, &[low, high]) in nearest.iter_mut().zip(bounds) {
            let middle = *part;
            *part = middle.max(low).min(high);
            if part.abs_diff(middle) > self.radius {
                return false;
            }
        }
        self.way_from(&nearest).is_some()
    }
}

/// Any number of point lights, one from far away, and some light from all around.
///
/// They add up beyond one, so a surface can be brighter than its own colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[must_use]
pub struct Lights<'a> {
    pub(super) points: &'a [PointLight],
    pub(super) ambient: Power,
    pub(super) sun: Power,
    /// With 14 fraction bits.
    pub(super) toward_sun: [i32; 3],
}

impl<'a> Lights<'a> {
    /// These and no others.
    pub const fn new(points: &'a [PointLight]) -> Self {
        Self {
            points,
            ambient: [0; 3],
            sun: [0; 3],
            toward_sun: [0; 3],
        }
    }

    /// With this light on every surface.
    pub const fn ambient(self, color: Rgba) -> Self {
        Self {
            ambient: power(color),
            ..self
        }
    }

    /// With this light from far away, from the direction `toward`.
    pub const fn sun(self, toward: Vec3, color: Rgba) -> Self {
        let [x, y, z] = toward.normalize().to_bits();
        Self {
            sun: power(color),
            toward_sun: [x >> 2, y >> 2, z >> 2],
            ..self
        }
    }
}
