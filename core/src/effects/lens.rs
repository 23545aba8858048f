//! The points of view whose mean has depth of field.

use fixed::types::{I16F16, U0F32};

use crate::math::{Angle, Vec3, wide};
use crate::view::Camera;

/// The turn between a sunflower's seeds, which cover a disc evenly.
const GOLDEN: u32 = 0x61c8_8647;

/// A thin lens, as several cameras. The mean of their pictures, by an [`Average`](super::Average) or
/// an [`Accumulation`](super::Accumulation), is sharp in one plane and blurred before and behind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Lens {
    /// In steps of `I16F16`, like `focus`, which is at least four times as much and not zero.
    radius: i32,
    focus: i32,
    count: u32,
}

impl Lens {
    /// `count` cameras over an aperture of this `radius`, which is sharp at the distance `focus`.
    /// The radius is kept from zero to a quarter of that.
    pub fn new(radius: I16F16, focus: I16F16, count: u32) -> Self {
        let focus = focus.to_bits().max(1);
        Self {
            radius: radius.to_bits().clamp(0, focus / 4),
            focus,
            count: count.max(1),
        }
    }

    /// `camera`, moved to a point of the aperture. After `count`, numbers start again.
    ///
    /// It is sheared and not turned, so that the whole plane of focus stays where it is on the screen.
    pub fn camera(&self, camera: &Camera, number: u32) -> Camera {
        // Points come in opposite pairs, so that blur has its middle in the right place.
        let (number, count) = (number % self.count, u64::from(self.count));
        let area = match u64::from(number | 1) {
            middle if middle < count => wide::quotient(middle << 30, count) as u32,
            _ => 0,
        };
        let radius = (wide::product(self.radius, wide::root(area) as i32) >> 15) as i32;
        let turns = (number / 2).wrapping_mul(GOLDEN) ^ number << 31;
        let (sin, cos) = Angle::from_turns(U0F32::from_bits(turns)).precise_sin_cos();

        let (mut moved, forward) = (*camera, camera.axes.rows[2]);
        for (axis, share) in moved.axes.rows.iter_mut().zip([cos, sin]) {
            let offset = wide::narrow(wide::product(radius, share.to_bits()), -30);
            let step = Vec3::from_wide(axis.map(|part| wide::product(part, offset)), -30);
            moved.eye = moved.eye.plus(step);
            let slope = wide::quotient(u64::from(offset.unsigned_abs()) << 30, self.focus as u64);
            for (part, ahead) in axis.iter_mut().zip(forward) {
                *part += wide::narrow(wide::product(ahead, slope as i32 * offset.signum()), -30);
            }
        }
        moved
    }
}
