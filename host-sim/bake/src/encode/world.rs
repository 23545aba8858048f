//! Maps the file's units onto the renderer's, so that size and distance from the origin cost no
//! precision.

use fixed::types::{I2F30, I16F16};
use glam::{DAffine3, DVec3};
use smalti::format::Part;

use crate::Cause;
use crate::scene::{Camera, Extent, Lens, Scene};

/// Geometry and eye lie within this of the origin on each axis. It is just short of 8,192, to
/// leave room for rounding, and no distance inside such a cube overflows an `I16F16`.
const REACH: f64 = 8000.0;
/// The range of [`Part::exponent`].
const LEAST_EXPONENT: f64 = -64.0;
const GREATEST_EXPONENT: f64 = 16.0;

/// A translation followed by a uniform scale.
pub struct World {
    center: DVec3,
    scale: f64,
}

impl World {
    pub fn around(scene: &Scene, camera: &Camera) -> Self {
        // Whole boxes, not just vertices: the renderer transforms their centres and corners too.
        let boxes: Vec<_> = scene
            .objects
            .iter()
            .map(|it| Extent::of(it.points()))
            .collect();
        let corners = scene.instances.iter().flat_map(|instance| {
            let corners = boxes[instance.object].corners();
            corners.map(|corner| instance.transform.transform_point3(corner))
        });
        let Extent { center, half } = Extent::of(corners.chain([camera.eye]));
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

    pub fn point(&self, point: DVec3) -> [I16F16; 3] {
        (point - self.center)
            .to_array()
            .map(|coordinate| self.length(coordinate))
    }

    /// Saturates, even at infinity.
    pub fn length(&self, length: f64) -> I16F16 {
        let most = f64::from(i16::MAX);
        I16F16::from_num((length * self.scale).clamp(-most, most))
    }

    /// A part with this transform from its grid to the file's world, and mesh and material zero.
    /// Gives `None` if it is scaled to nothing, which is how glTF hides a node.
    pub fn place(&self, transform: DAffine3, label: &str) -> Result<Option<Part>, Cause> {
        let linear = transform.matrix3 * self.scale;
        let largest = linear
            .to_cols_array()
            .into_iter()
            .map(f64::abs)
            .fold(0.0, f64::max);
        let exponent = largest.log2().ceil();
        if exponent < LEAST_EXPONENT {
            return Ok(None);
        }
        if exponent > GREATEST_EXPONENT {
            return Err(Cause::TooLarge(format!(
                "{label} is stretched far more along one axis than its size; apply its scale"
            )));
        }
        let rows = (linear / exponent.exp2()).transpose().to_cols_array_2d();
        Ok(Some(Part {
            mesh: 0,
            material: 0,
            linear: rows.map(|row| row.map(I2F30::from_num)),
            exponent: exponent as i32,
            translation: self.point(transform.translation),
        }))
    }
}
