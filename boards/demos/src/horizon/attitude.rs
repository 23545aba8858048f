//! From a sensor's quaternion to the angles that a pilot reads.

use smalti::{Affine, I16F16, Quat, Vec3};

use crate::wave::{degrees, phase, wave};

/// Angles are in degrees, from -180 to 180.
pub struct Attitude {
    /// In Smalti's axes, with north along -z.
    pub rotation: Quat,
    /// East of north.
    pub heading: I16F16,
    /// Nose up.
    pub pitch: I16F16,
    /// Right wing down.
    pub bank: I16F16,
}

impl Attitude {
    pub fn new(sensed: Quat) -> Self {
        let [forward, right, down, w] = sensed.to_xyzw();
        let rotation = Quat::from_xyzw([right, -down, -forward, w]);
        let nose = rotation.rotate(-Vec3::Z);
        let heading = bearing(-nose.z, nose.x);
        let pitch = bearing(Vec3::new(nose.x, I16F16::ZERO, nose.z).length(), nose.y);
        // What is left when those are undone, which holds even with the nose straight up.
        let unturned = Affine::IDENTITY
            .rotate_y(degrees(heading))
            .rotate_x(-degrees(pitch));
        let wing = unturned.apply(rotation.rotate(Vec3::X));
        Self {
            rotation,
            heading,
            pitch,
            bank: bearing(wing.x, -wing.y),
        }
    }
}

/// The angle from the x axis to a point, found by halving.
fn bearing(x: I16F16, y: I16F16) -> I16F16 {
    let mut angle = I16F16::ZERO;
    for halvings in 0..16_u32 {
        let (sin, cos) = degrees(angle).precise_sin_cos();
        let step = I16F16::from_num(90) >> halvings;
        angle += if y.wide_mul(cos) >= x.wide_mul(sin) {
            step
        } else {
            -step
        };
    }
    angle
}

/// What a sensor would give in a lazy, weaving turn. It passes through `f32`, as a real reading does.
pub fn sway(millis: u32) -> Quat {
    let bank = degrees(wave(millis, 11_000) * 32 + I16F16::from_num(6));
    let pitch = degrees(wave(millis, 7_000) * 9 + I16F16::from_num(2));
    let heading = phase(millis, 240_000) - degrees(wave(millis.wrapping_add(2_750), 11_000) * 18);
    let turned = Quat::from_axis_angle(Vec3::X, bank)
        .then(Quat::from_axis_angle(Vec3::Y, pitch))
        .then(Quat::from_axis_angle(Vec3::Z, heading));
    let [x, y, z, w] = turned.to_xyzw().map(|part| part.to_num());
    Quat::from_f32(x, y, z, w)
}

#[cfg(test)]
mod tests {
    use smalti::Angle;

    use super::*;

    #[test]
    fn heading_pitch_and_bank_are_recovered() {
        for angles @ [heading, pitch, bank] in
            [[0, 0, 0], [90, 10, -30], [-135, -80, 170], [20, 45, 60]]
        {
            let turn = |axis, angle| Quat::from_axis_angle(axis, Angle::degrees(angle));
            let sensed = turn(Vec3::X, bank)
                .then(turn(Vec3::Y, pitch))
                .then(turn(Vec3::Z, heading));
            let found = Attitude::new(sensed);
            assert_eq!(
                [found.heading, found.pitch, found.bank].map(I16F16::round),
                angles
            );
        }
    }
}
