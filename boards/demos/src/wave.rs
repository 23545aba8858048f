//! Things that come round again.

use smalti::{Angle, I16F16};

/// How far round `time` is, of a turn that takes `period`.
pub const fn phase(time: u32, period: u32) -> Angle {
    Angle::fraction((time % period) as i32, period)
}

/// The sine of the [`phase`].
pub const fn wave(time: u32, period: u32) -> I16F16 {
    I16F16::from_bits(phase(time, period).precise_sin_cos().0.to_bits() >> 14)
}

/// An angle that need not be whole.
pub const fn degrees(degrees: I16F16) -> Angle {
    Angle::fraction(degrees.to_bits(), 360 << 16)
}
