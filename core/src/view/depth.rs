//! How distance becomes depth.
//!
//! Inside, depth is reversed: the near plane is greatest, and a cleared pixel is zero.

use crate::math::wide::{self, Scaled};
use crate::simd::DEPTH_FRACTION;

/// The depth of the far plane. Rounding stays inside the margin, so depth never wraps.
pub const FARTHEST: i32 = 2 << DEPTH_FRACTION;
/// The depth of the near plane.
pub const NEAREST: i32 = 0xffff << DEPTH_FRACTION;

const RANGE: u64 = (NEAREST - FARTHEST) as u64;

/// A camera's depth, from distances in steps of `I16F16`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct DepthMap {
    /// Perspective: `depth = scale / distance + offset`, and the mantissa's lower half is zero.
    /// Orthographic: `depth = offset - scale * distance`.
    pub scale: Scaled,
    pub offset: i64,
    /// With planes so close together that `scale / distance` would need more than 31 bits, both are
    /// scaled down, and depth is shifted left by this afterwards.
    pub stretch: u32,
}

impl DepthMap {
    /// For `0 < near < far`.
    pub const fn perspective(near: i32, far: i32) -> Self {
        let near = near as u64;
        // The division keeps 18 bits, so planes any closer than this would only magnify its error.
        let far = if far as u64 > near + near / 256 {
            far as u64
        } else {
            near + near / 256 + 1
        };
        let stretch = wide::width(wide::quotient(near, far - near)) as u32;
        let range = RANGE >> stretch;
        let mut scale = Scaled::new((range + wide::quotient(range * near, far - near)) * near, 0);
        scale.mantissa &= !0xffff;
        let at_far = wide::quotient(
            wide::shift(scale.mantissa as i64, scale.exponent) as u64,
            far,
        );
        Self {
            scale,
            offset: (FARTHEST >> stretch) as i64 - at_far as i64,
            stretch,
        }
    }

    /// For `near < far`.
    pub const fn orthographic(near: i32, far: i32) -> Self {
        let scale = Scaled::ratio(RANGE, far.abs_diff(near) as u64);
        let at_near = wide::shift(scale.mantissa as i64 * near as i64, scale.exponent);
        Self {
            scale,
            offset: NEAREST as i64 + at_near,
            stretch: 0,
        }
    }
}
