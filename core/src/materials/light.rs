//! Lights, as OpenGL ES 1 has them.

use fixed::types::I16F16;

use crate::color::Rgba;
use crate::math::{Angle, Vec3, curves};

/// A light in the world, for [`Shaded`](super::Shaded). It is white unless told otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Light {
    /// Where it is; or, if it is far away, the direction towards it, of length one.
    place: Vec3,
    far_away: bool,
    pub(super) color: Rgba,
    attenuation: [I16F16; 3],
    beam: Option<Beam>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Beam {
    /// Of length one.
    axis: Vec3,
    least_cosine: I16F16,
    exponent: I16F16,
}

impl Light {
    /// Shines from far away, from the direction `toward`.
    pub const fn directional(toward: Vec3) -> Self {
        Self {
            far_away: true,
            ..Self::point(toward.normalize())
        }
    }

    /// Shines every way from `position`.
    pub const fn point(position: Vec3) -> Self {
        let attenuation = [I16F16::ONE, I16F16::ZERO, I16F16::ZERO];
        Self {
            place: position,
            far_away: false,
            color: Rgba::WHITE,
            attenuation,
            beam: None,
        }
    }

    /// Shines from `position` to `cutoff` either side of `direction`, and fades away from that by
    /// the cosine to the power `exponent`.
    pub const fn spot(position: Vec3, direction: Vec3, cutoff: Angle, exponent: I16F16) -> Self {
        let least_cosine = I16F16::from_bits(cutoff.precise_sin_cos().1.to_bits() >> 14);
        let beam = Beam {
            axis: direction.normalize(),
            least_cosine,
            exponent: exponent.saturating_abs(),
        };
        Self {
            beam: Some(beam),
            ..Self::point(position)
        }
    }

    /// Of this colour.
    pub const fn color(self, color: Rgba) -> Self {
        Self { color, ..self }
    }

    /// Divided by `constant + linear * d + quadratic * d^2` at a distance `d`, which may make it
    /// up to 64 times brighter. A directional light is not.
    pub const fn attenuation(self, constant: I16F16, linear: I16F16, quadratic: I16F16) -> Self {
        Self {
            attenuation: [constant, linear, quadratic],
            ..self
        }
    }

    /// Whether it is the same everywhere.
    pub const fn is_directional(&self) -> bool {
        self.far_away
    }

    /// Its [`color`](Self::color).
    pub const fn tint(&self) -> Rgba {
        self.color
    }

    /// The direction towards it from a point of the world, and how much of it arrives: 0 to 64.
    pub fn arrive(&self, position: Vec3) -> (Vec3, I16F16) {
        if self.far_away {
            return (self.place, I16F16::ONE);
        }
        let (toward, distance) = curves::direction(self.place - position);
        let [constant, linear, quadratic] = self.attenuation;
        let divisor = quadratic
            .saturating_mul_add(distance, linear)
            .saturating_mul_add(distance, constant);
        let strength = I16F16::from_bits((u32::MAX / divisor.to_bits().max(1 << 10) as u32) as i32);
        let Some(Beam {
            axis,
            least_cosine,
            exponent,
        }) = self.beam
        else {
            return (toward, strength);
        };
        let cosine = -curves::cosine(toward, axis);
        let inside = if cosine < least_cosine {
            I16F16::ZERO
        } else {
            curves::power(cosine, exponent)
        };
        (toward, strength * inside)
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Light {
    fn format(&self, out: defmt::Formatter<'_>) {
        defmt::write!(out, "Light({}, {})", self.place, self.color);
    }
}

/// The gleam of a light on a smooth surface. It is added to the surface's colour, not multiplied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Highlight {
    pub(super) color: Rgba,
    shininess: I16F16,
    halfway: bool,
}

impl Highlight {
    /// By the angle between the reflected ray and the way to the eye. The greater `shininess`, the
    /// smaller the gleam.
    pub const fn phong(color: Rgba, shininess: I16F16) -> Self {
        Self {
            color,
            shininess: shininess.saturating_abs(),
            halfway: false,
        }
    }

    /// By the angle between the normal and the way halfway between the light and the eye.
    pub const fn blinn_phong(color: Rgba, shininess: I16F16) -> Self {
        Self {
            halfway: true,
            ..Self::phong(color, shininess)
        }
    }

    /// 0 to 1, from directions of length one.
    pub(super) fn strength(&self, normal: Vec3, to_light: Vec3, to_eye: Vec3) -> I16F16 {
        let cosine = match self.halfway {
            true => curves::cosine(normal, curves::direction(to_light + to_eye).0),
            false => curves::cosine(
                normal * (curves::cosine(normal, to_light) * 2) - to_light,
                to_eye,
            ),
        };
        curves::power(cosine, self.shininess)
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Highlight {
    fn format(&self, out: defmt::Formatter<'_>) {
        defmt::write!(
            out,
            "Highlight({}, {=i32}/2^16)",
            self.color,
            self.shininess.to_bits()
        );
    }
}
