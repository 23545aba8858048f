//! The commonest projection: with perspective, and a depth that needs no care.

use super::projector::{self, Clip, Corner, Nearness};
use crate::mesh::GridPoint;
use crate::simd::RECIPROCALS;

/// All that it takes, in the order in which kernels load it.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Plain {
    /// For z, x and y.
    rows: [[i32; 4]; 3],
    reciprocals: &'static [i32; 257],
    /// 1 if a point may need clipping, and 0 if none does.
    tests: u32,
    middle: [i32; 2],
    nearness: Nearness,
    near: i32,
    far: i32,
}

impl Plain {
    #[inline(always)]
    pub(super) fn new(
        [x, y, z]: [[i32; 4]; 3],
        middle: [i32; 2],
        nearness: Nearness,
        [near, far]: [i32; 2],
    ) -> Self {
        Self {
            rows: [z, x, y],
            reciprocals: &RECIPROCALS,
            tests: 1,
            middle,
            nearness,
            near,
            far,
        }
    }

    /// Stops testing points, if all those in this box pass.
    #[inline(always)]
    pub fn trust(&mut self, (min, max): (Clip, Clip)) {
        let passes = self.holds(min) && self.holds(Clip { z: min.z, ..max }) && max.z <= self.far;
        self.tests = u32::from(!passes);
    }

    #[inline(always)]
    fn holds(&self, Clip { x, y, z }: Clip) -> bool {
        let guard = (z - (z >> 8)) as u32;
        let within = |side: i32| (side as u32).wrapping_add(guard) <= guard << 1;
        z >= self.near && z <= self.far && within(x) && within(y)
    }

    /// What the projector makes of a point, unless that needs clipping.
    #[inline(always)]
    #[cfg_attr(all(asm_stages, not(feature = "kernel-check")), expect(dead_code))]
    pub fn project(&self, point: GridPoint) -> Option<Corner> {
        let row = |row: usize| projector::apply(&self.rows[row], point);
        let clip @ Clip { x, y, z } = Clip {
            z: row(0),
            x: row(1),
            y: row(2),
        };
        if self.tests != 0 && !self.holds(clip) {
            return None;
        }
        let inverse = projector::half_inverse(z);
        Some(Corner {
            at: projector::divide_both([x, y], inverse, self.middle),
            depth: self
                .nearness
                .depth(inverse, self.nearness.shift - inverse.zeros),
            w: z as u32,
        })
    }
}
