//! Culls meshlets whose every triangle faces away.
//!
//! The test runs in the mesh's own space, where it is right under any scale or mirroring.

use super::camera::Placement;
use crate::format::Meshlet;
use crate::math::wide::{self, Scaled};
use crate::mesh::Grid;

/// The eye, in the upper halves of grid points, shifted right until it fits 14 bits.
pub struct Viewpoint {
    eye: [i32; 3],
    /// 1 to 31.
    shift: u32,
}

impl Viewpoint {
    /// `None` if the mesh is squashed too flat to tell.
    #[inline(never)]
    pub fn new(placement: &Placement<'_>, grid: &Grid) -> Option<Self> {
        let Placement {
            camera, transform, ..
        } = placement;
        let cofactors = transform.linear.cofactors();
        let determinant = wide::dot(&transform.linear.rows[0], &cofactors.rows[0]);
        if wide::width(determinant.unsigned_abs()) < 45 {
            return None;
        }
        // Without perspective, the eye is behind the camera and endlessly far.
        let (toward, distance) = if camera.perspective {
            let (eye, origin) = (camera.eye.to_bits(), transform.translation.to_bits());
            let offset = |axis: usize| i64::from(eye[axis]) - i64::from(origin[axis]);
            let offsets = [offset(0), offset(1), offset(2)];
            let excess = wide::widest(&offsets, 0) - 30;
            (
                offsets.map(|offset| wide::shift(offset, -excess) as i32),
                excess,
            )
        } else {
            (camera.axes.rows[2].map(|part| -part), 1000)
        };
        let eye = cofactors.transpose().products(&toward);
        let inverse = Scaled::ratio(1, determinant.unsigned_abs());
        let factor = i64::from(inverse.mantissa) * determinant.signum();
        let eye = eye.map(|part| (part >> 31) * factor);
        // `eye * 2^exponent` is in cells.
        let exponent =
            61 + inverse.exponent + distance - transform.linear.exponent + grid.shift as i32 - 16;
        let shift = (wide::widest(&eye, 0) + exponent - 14).max(1);
        Some(Self {
            eye: eye.map(|part| wide::shift(part, exponent - shift) as i32),
            shift: shift.min(31) as u32,
        })
    }

    #[inline]
    pub fn is_behind(&self, meshlet: &Meshlet) -> bool {
        let sine = i32::from(meshlet.cone_sine.to_bits());
        if sine == i32::from(i8::MAX) {
            return false;
        }
        let (mut along, mut squares) = (0, 0);
        for axis in 0..3 {
            let (min, max) = (meshlet.bounds.min[axis], meshlet.bounds.max[axis]);
            let centre = (i32::from(min.to_bits()) + i32::from(max.to_bits())) >> 1;
            let offset = (centre >> self.shift) - self.eye[axis];
            along += offset * i32::from(meshlet.cone_axis[axis].to_bits());
            squares += (offset * offset) as u32;
        }
        // Eight steps cover what the shifts dropped.
        let margin = (along >> 7) - (i32::from(meshlet.radius) >> self.shift) - 8;
        let limit = ((squares >> 14) + 1) * (sine * sine) as u32;
        margin > 0 && (margin as u32).wrapping_mul(margin as u32) >= limit
    }
}
