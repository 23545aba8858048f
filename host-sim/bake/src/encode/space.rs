//! Maps the file's units onto the renderer's, so that size and distance from the origin cost no
//! precision.

use fixed::types::{I2F30, I16F16};
use glam::{DAffine3, DVec3};
use smalti::format::rig::Matrix;

use super::stage::Stage;
use crate::error::Cause;
use crate::scene::{Camera, Extent, Lens};

/// Geometry and eye lie within this of the origin on each axis. It is just short of 8,192, to
/// leave room for rounding, and no distance inside such a cube overflows an `I16F16`.
pub const REACH: f64 = 8000.0;
/// The range of [`Matrix::exponent`].
const LEAST_EXPONENT: f64 = -64.0;
const GREATEST_EXPONENT: f64 = 16.0;

/// A translation followed by a uniform scale: the world's, a node's or a skin's.
#[derive(Clone, Copy)]
pub struct Space {
    pub center: DVec3,
    pub scale: f64,
}

impl Space {
    /// The world: it holds the stage, the eye and the `others`.
    pub fn around(stage: &Stage, camera: &Camera, others: impl Iterator<Item = DVec3>) -> Self {
        // Whole boxes, not just vertices: the renderer transforms their centres and corners too.
        let boxes: Vec<_> = stage
            .objects
            .iter()
            .map(|it| Extent::of(it.points()))
            .collect();
        let corners = stage.instances.iter().flat_map(|instance| {
            let corners = boxes[instance.object].corners();
            corners.map(|corner| instance.transform.transform_point3(corner))
        });
        let all = Extent::of(corners.chain([camera.eye]).chain(others));
        // The origin is the model's middle, so that a program can turn it where it stands.
        let center = Extent::of(stage.points()).center;
        let half = all.half + (all.center - center).abs();
        let reach = match camera.lens {
            Lens::Perspective { .. } => half.max_element(),
            Lens::Orthographic { half_height } => half.max_element().max(half_height),
        };
        let scale = REACH / reach;
        Self {
            center,
            scale: if scale.is_finite() { scale } else { 1.0 },
        }
    }

    pub fn shrunk(self, times: f64) -> Self {
        let scale = self.scale / times;
        Self { scale, ..self }
    }

    /// The largest coordinate that a point would have, if none saturated.
    pub fn reach(&self, point: DVec3) -> f64 {
        (point - self.center).abs().max_element() * self.scale
    }

    pub fn point(&self, point: DVec3) -> [I16F16; 3] {
        self.vector(point - self.center)
    }

    pub fn vector(&self, vector: DVec3) -> [I16F16; 3] {
        vector.to_array().map(|coordinate| self.length(coordinate))
    }

    /// Saturates, even at infinity.
    pub fn length(&self, length: f64) -> I16F16 {
        let most = f64::from(i16::MAX);
        I16F16::from_num((length * self.scale).max(-most).min(most))
    }

    /// From this space back to the file's.
    pub fn undo(&self) -> DAffine3 {
        DAffine3::from_translation(self.center)
            * DAffine3::from_scale(DVec3::splat(self.scale.recip()))
    }

    /// `transform`, and then the way into this space. What is scaled to nothing gets zeros.
    pub fn place(&self, transform: DAffine3, label: &str) -> Result<Matrix, Cause> {
        let linear = transform.matrix3 * self.scale;
        let exponent = largest(&linear.to_cols_array()).log2().ceil();
        if exponent > GREATEST_EXPONENT || !linear.is_finite() {
            return Err(Cause::TooLarge(format!(
                "{label} is stretched far more along one axis than its size; apply its scale"
            )));
        }
        let (linear, exponent) = match exponent < LEAST_EXPONENT {
            true => (linear * 0.0, 0.0),
            false => (linear / exponent.exp2(), exponent),
        };
        let rows = linear.transpose().to_cols_array_2d();
        Ok(Matrix {
            linear: rows.map(|row| row.map(I2F30::from_num)),
            exponent: exponent as i32,
            translation: self.point(transform.translation),
        })
    }
}

/// The greatest magnitude.
pub fn largest(numbers: &[f64]) -> f64 {
    numbers
        .iter()
        .map(|number| number.abs())
        .fold(0.0, f64::max)
}
