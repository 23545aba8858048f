//! Fog, by the distance ahead of the eye.

use fixed::types::{I4F28, I16F16, I17F15};

use crate::color::{Color, Rgba};
use crate::math::{Mat3, Vec3, curves, scalar};
use crate::mesh::Vertex;
use crate::shader::{Fragment, Shader};
use crate::view::Placement;

/// How fog thickens with the distance `d` along the camera's axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fog {
    color: Rgba,
    curve: Curve,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Curve {
    /// `per_distance` is one over the distance from `start` to the end, with 44 fraction bits.
    Linear {
        start: I16F16,
        end: I16F16,
        per_distance: i64,
    },
    Exponential {
        density: I16F16,
        squared: bool,
    },
}

impl Fog {
    /// From none at `start` evenly to nothing else at `end`.
    pub const fn linear(color: Rgba, start: I16F16, end: I16F16) -> Self {
        let range = end.to_bits() as i64 - start.to_bits() as i64;
        let per_distance = (1 << 60) / if range == 0 { 1 } else { range };
        Self {
            color,
            curve: Curve::Linear {
                start,
                end,
                per_distance,
            },
        }
    }

    /// Leaves `e^-(density * d)` of the surface.
    pub const fn exponential(color: Rgba, density: I16F16) -> Self {
        Self {
            color,
            curve: Curve::Exponential {
                density,
                squared: false,
            },
        }
    }

    /// Leaves `e^-(density * d)^2` of the surface.
    pub const fn exponential_squared(color: Rgba, density: I16F16) -> Self {
        Self {
            color,
            curve: Curve::Exponential {
                density,
                squared: true,
            },
        }
    }

    #[inline(always)]
    fn thickness(&self, distance: I16F16) -> I4F28 {
        match self.curve {
            Curve::Linear {
                start,
                end,
                per_distance,
            } => {
                let distance = distance.max(start.min(end)).min(start.max(end));
                let into = i64::from(distance.to_bits()) - i64::from(start.to_bits());
                I4F28::from_bits(((into * per_distance) >> 32) as i32)
            }
            Curve::Exponential { density, squared } => {
                let depth = density.saturating_mul(distance).saturating_abs();
                let depth = if squared {
                    depth.saturating_mul(depth)
                } else {
                    depth
                };
                let left = curves::exp2_negative(
                    depth.saturating_mul(const { scalar(core::f32::consts::LOG2_E) }),
                );
                I4F28::from_num(I16F16::ONE - left)
            }
        }
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Fog {
    fn format(&self, out: defmt::Formatter<'_>) {
        defmt::write!(out, "Fog({})", self.color);
    }
}

/// A shader's colour, seen through fog that is found at each pixel. Alpha is kept.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Fogged<S> {
    surface: S,
    fog: Fog,
    /// From the mesh's space to the camera's, whose z is the distance ahead.
    view: Mat3,
    origin: Vec3,
}

impl<S: Shader> Fogged<S> {
    /// `surface`, in `fog`.
    pub const fn new(surface: S, fog: Fog) -> Self {
        Self {
            surface,
            fog,
            view: Mat3::IDENTITY,
            origin: Vec3::ZERO,
        }
    }
}

impl<S: Shader> Shader for Fogged<S> {
    #[doc(hidden)]
    type Varyings = (S::Varyings, I17F15);
    type Color = S::Color;

    const DERIVATIVES: bool = S::DERIVATIVES;
    const WRITES_DEPTH: bool = S::WRITES_DEPTH;

    fn prepare(&mut self, placement: &Placement<'_>) {
        self.surface.prepare(placement);
        let Placement {
            camera, transform, ..
        } = placement;
        self.view = transform.linear.then(&camera.axes);
        self.origin = camera.axes.apply(transform.translation - camera.eye);
    }

    #[inline(always)]
    fn varyings(&self, vertex: &Vertex) -> Self::Varyings {
        let distance = self
            .view
            .apply_row(2, vertex.position)
            .saturating_add(self.origin.z);
        (self.surface.varyings(vertex), I17F15::from_num(distance))
    }

    #[inline(always)]
    fn fragment(&self, fragment: &Fragment<Self::Varyings>) -> Option<S::Color> {
        let color = self
            .surface
            .fragment(&fragment.map(|varyings| varyings.0))?;
        Some(color.toward_unclamped(
            self.fog.color,
            self.fog.thickness(fragment.varyings.1.saturating_to_num()),
        ))
    }

    #[inline(always)]
    fn depth(&self, fragment: &Fragment<Self::Varyings>) -> I16F16 {
        self.surface.depth(&fragment.map(|varyings| varyings.0))
    }
}
