//! Maps of light that spreads from a point.

use fixed::types::{I16F16, I20F12, I22F10, U0F32};

use super::filter::{Lookup, STEEPEST};
use super::projection::{Gain, Quality, ROUNDING, narrow};
use super::taps::{Slope, Width};
use crate::{Angle, Camera};

/// The far plane is 2^6 times as far as the near one. A step of depth is then at most a 1,024th of
/// the way.
const RANGE_BITS: u32 = 6;

/// A square frustum. Points are in its axes, and in a unit in which the near plane is at `2^near_bits`.
#[derive(Clone, Copy)]
pub struct Lamp {
    field_of_view: Angle,
    /// In the world.
    near: I16F16,
    /// 14 to 20. A finer map needs a finer unit, and a coarser leaves room for larger receivers.
    near_bits: u32,
    from_world: Gain,
    /// Texels for each unit of the tangent, with eight fraction bits: 2^8 to 2^23.
    focus: i32,
    /// One over that, with 30.
    texel: i32,
    pub quality: Quality,
}

impl Lamp {
    /// It sees `slant`, of 1 to 80 degrees, either side of its axis, and a margin for the filter.
    pub fn new(slant: Angle, reach: I16F16, quality: Quality) -> Self {
        let focus = |angle: Angle, texels: i32| {
            let (sin, cos) = angle.precise_sin_cos();
            i64::from(texels) * 128 * i64::from(cos.to_bits()) / i64::from(sin.to_bits().max(1))
        };
        // The narrowest lens that is no longer than this, a bit at a time.
        let longest = focus(slant, quality.side - quality.taps - 6);
        let mut turns = (1 << 30) - 1;
        for bit in (16..30).rev() {
            let narrower = turns - (1 << bit);
            let (sin, cos) = Angle::from_turns(U0F32::from_bits(narrower)).precise_sin_cos();
            let texels = i64::from(quality.side) * 128;
            if texels * i64::from(cos.to_bits()) <= longest * i64::from(sin.to_bits()) {
                turns = narrower;
            }
        }
        let half = Angle::from_turns(U0F32::from_bits(turns));
        let focus = focus(half, quality.side).max(1 << 8) as i32;
        let near = (reach.to_bits() >> RANGE_BITS).max(4);
        let near_bits = (focus.ilog2() + 1).clamp(14, 20);
        Self {
            field_of_view: half + half,
            near: I16F16::from_bits(near),
            near_bits,
            from_world: Gain::new(1 << near_bits, near as u32),
            focus,
            texel: ((1 << 38) / i64::from(focus)) as i32,
            quality,
        }
    }

    /// Its camera, as yet at the origin.
    pub fn lens(&self) -> Camera {
        Camera::perspective(self.field_of_view).range(self.near, self.near << RANGE_BITS)
    }

    /// From steps of `I16F16` to its unit.
    #[inline(always)]
    pub fn scaled(&self, [x, y, z]: [i32; 3]) -> [i32; 3] {
        let part = |part: i32| narrow(self.from_world.times(part));
        [part(x), part(y), part(z)]
    }

    /// Where to look a surface up, and its slope. Over a plane the first is linear and the second
    /// constant, even behind the lamp, so both can be interpolated.
    #[inline(always)]
    pub fn biased<F: Width>(&self, point: [i32; 3], normal: [i32; 3]) -> ([i32; 3], F::LampSlope) {
        let (follow, bias) = (F::LampSlope::IS_FOLLOWED, self.quality.bias);
        // As shares of the distance, with 24 fraction bits.
        let share = |texels: i32| (product(texels, self.texel) >> 14).min(1 << 26) as i32;
        let (lift, nearer) = (share(bias.lift::<F>(normal, follow)), share(bias.constant));
        let part = |axis: usize| {
            let along = (product(lift, normal[axis]) >> 16) as i32;
            let kept = product(point[axis], (1 << 24) - nearer.min(1 << 23));
            narrow((kept + product(point[2], along)) >> 24)
        };
        let slope = Slope::new(|| self.slope(point, normal));
        ([part(0), part(1), part(2)], slope)
    }

    #[inline(always)]
    fn slope(&self, point: [i32; 3], normal: [i32; 3]) -> [I22F10; 2] {
        // Of the lamp above the plane, in 256ths of the near plane's distance. One any lower grazes it.
        let height = -(0..3).map(|i| product(point[i], normal[i])).sum::<i64>();
        let height = (height >> (self.near_bits + 8)).max(128) as i32;
        // Depth is `2^16 * 64 / 63 * (1 - near / z)`, and `1 / z` is linear over the plane.
        let steepness = (self.texel + self.texel / 63) / height;
        let slope = |part: i32| {
            let slope = product(steepness, part * self.quality.bias.slope) >> 20;
            I22F10::from_bits(slope.clamp((-STEEPEST).into(), STEEPEST.into()) as i32)
        };
        [slope(normal[0]), slope(normal[1])]
    }

    /// `None` before the near plane.
    #[inline(always)]
    pub fn lookup<F: Width>(&self, ([x, y, z], slope): ([i32; 3], F::LampSlope)) -> Option<Lookup> {
        if z >> self.near_bits <= 0 {
            return None;
        }
        // `1 / z` is `inverse * 2^(zeros - 48)`, to fifteen bits.
        let zeros = z.leading_zeros();
        let inverse = (u32::MAX / ((z as u32) << zeros >> 16)) as i32;
        let texels = |part: i32| {
            // With 20 fraction bits. No lens is wider than this.
            let tangent = (product(part, inverse) >> (28 - zeros)).clamp(-(1 << 25), 1 << 25);
            let offset = narrow(product(tangent as i32, self.focus) >> 16);
            I20F12::from_bits(offset + (self.quality.side << 11))
        };
        let farness = (1 << 16) - (inverse >> (32 - zeros - self.near_bits));
        Some(Lookup {
            place: [texels(x), texels(y)],
            depth: farness + ((farness * 1040) >> 16) - ROUNDING,
            slope: slope.get(),
        })
    }
}

#[inline(always)]
fn product(a: i32, b: i32) -> i64 {
    i64::from(a) * i64::from(b)
}
