//! The boundary: `f32`, `micromath` and `defmt`. Out of range saturates, and NaN is zero.

use fixed::types::{I16F16, U0F32};

use super::{Angle, Quat, Vec2, Vec3};

/// The fixed-point number nearest to `value`.
pub const fn scalar(value: f32) -> I16F16 {
    let (steps, whole) = (value * 65536.0, (value * 65536.0) as i32);
    I16F16::from_bits(whole.saturating_add(((steps - whole as f32) * 2.0) as i32))
}

impl Angle {
    /// From radians.
    pub const fn radians(radians: f32) -> Self {
        const STEPS: f32 = (1u64 << 32) as f32 / core::f32::consts::TAU;
        Self::from_turns(U0F32::from_bits((radians * STEPS) as i64 as u32))
    }
}

impl Vec2 {
    /// The nearest vector to these components.
    pub const fn from_f32(x: f32, y: f32) -> Self {
        Self::new(scalar(x), scalar(y))
    }
}

impl Vec3 {
    /// The nearest vector to these components.
    pub const fn from_f32(x: f32, y: f32, z: f32) -> Self {
        Self::new(scalar(x), scalar(y), scalar(z))
    }
}

impl Quat {
    /// From components that need not be of unit length.
    pub const fn from_f32(x: f32, y: f32, z: f32, w: f32) -> Self {
        const ONE: f32 = (1u64 << 40) as f32;
        Self::from_wide([
            (x * ONE) as i64,
            (y * ONE) as i64,
            (z * ONE) as i64,
            (w * ONE) as i64,
        ])
    }
}

impl From<[f32; 2]> for Vec2 {
    fn from([x, y]: [f32; 2]) -> Self {
        Self::from_f32(x, y)
    }
}

impl From<[f32; 3]> for Vec3 {
    fn from([x, y, z]: [f32; 3]) -> Self {
        Self::from_f32(x, y, z)
    }
}

impl From<Vec3> for [f32; 3] {
    fn from(vector: Vec3) -> Self {
        [vector.x, vector.y, vector.z].map(I16F16::to_num)
    }
}

#[cfg(feature = "micromath")]
mod sensors {
    use micromath::Quaternion;
    use micromath::vector::{F32x2, F32x3};

    use super::{Quat, Vec2, Vec3};

    impl From<F32x2> for Vec2 {
        fn from(vector: F32x2) -> Self {
            Self::from_f32(vector.x, vector.y)
        }
    }

    impl From<F32x3> for Vec3 {
        fn from(vector: F32x3) -> Self {
            Self::from_f32(vector.x, vector.y, vector.z)
        }
    }

    impl From<Vec3> for F32x3 {
        fn from(vector: Vec3) -> Self {
            let [x, y, z] = vector.into();
            Self { x, y, z }
        }
    }

    impl From<Quaternion> for Quat {
        fn from(rotation: Quaternion) -> Self {
            Self::from_f32(rotation.x(), rotation.y(), rotation.z(), rotation.w())
        }
    }

    impl From<Quat> for Quaternion {
        fn from(rotation: Quat) -> Self {
            let [x, y, z, w] = rotation.to_xyzw().map(|part| part.to_num());
            Self::new(w, x, y, z)
        }
    }
}

/// Logs give the bits and their scale, so that logging links no floating point.
#[cfg(feature = "defmt")]
mod logs {
    use defmt::{Format, Formatter, write};

    use super::{Angle, Quat, Vec2, Vec3};

    impl Format for Angle {
        fn format(&self, out: Formatter<'_>) {
            write!(out, "Angle({=u32}/2^32 turns)", self.turns().to_bits());
        }
    }

    impl Format for Vec2 {
        fn format(&self, out: Formatter<'_>) {
            write!(out, "Vec2({}/2^16)", [self.x.to_bits(), self.y.to_bits()]);
        }
    }

    impl Format for Vec3 {
        fn format(&self, out: Formatter<'_>) {
            write!(out, "Vec3({}/2^16)", self.to_bits());
        }
    }

    impl Format for Quat {
        fn format(&self, out: Formatter<'_>) {
            write!(
                out,
                "Quat({}/2^30)",
                self.to_xyzw().map(|part| part.to_bits())
            );
        }
    }
}
