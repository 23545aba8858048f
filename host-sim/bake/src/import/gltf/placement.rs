//! A node's transform. The `gltf` crate reads it as `f32`, too coarse far from the origin.

use glam::{DAffine3, DMat3, DMat4, DQuat, DVec3, DVec4};
use serde::Deserialize;

use super::messages::require_finite;
use crate::error::{Cause, Warnings};
use crate::scene::rig::Node;

/// Products and squares of numbers below this stay finite.
const LARGEST_ENTRY: f64 = 1e60;
/// Of an axis's length. Less is an exporter's rounding.
const LEAST_SHEAR: f64 = 1e-3;

#[derive(Default, Deserialize)]
pub struct Placement {
    pub matrix: Option<[f64; 16]>,
    pub translation: Option<[f64; 3]>,
    pub rotation: Option<[f64; 4]>,
    pub scale: Option<[f64; 3]>,
}

impl Placement {
    /// Gives a node without name or parent, and the exact transform, which may have shear.
    pub fn read(&self, label: &str, warnings: &mut Warnings) -> Result<(Node, DAffine3), Cause> {
        let (scale, rotation, transform) = match &self.matrix {
            Some(matrix) => {
                let transform = DAffine3::from_mat4(DMat4::from_cols_array(matrix));
                require_modest(label, transform)?;
                let (scale, rotation) = decompose(transform.matrix3);
                if has_shear(transform.matrix3, scale, rotation) {
                    warnings.push(format!("{label} has shear, which is lost when it is posed"));
                }
                (scale, rotation, transform)
            }
            None => {
                let scale = self.scale.map_or(DVec3::ONE, DVec3::from);
                let rotation = self.rotation.map_or(DVec4::W, DVec4::from).try_normalize();
                let rotation = rotation.map(DQuat::from_vec4).ok_or_else(|| {
                    Cause::Malformed(format!("{label} has a rotation that cannot be normalised"))
                })?;
                let offset = self.translation.map_or(DVec3::ZERO, DVec3::from);
                let transform = DAffine3::from_scale_rotation_translation(scale, rotation, offset);
                require_modest(label, transform)?;
                (scale, rotation, transform)
            }
        };
        let node = Node {
            name: String::new(),
            parent: None,
            translation: transform.translation,
            rotation,
            scale,
            weights: Vec::new(),
        };
        Ok((node, transform))
    }
}

pub fn require_modest(label: &str, transform: DAffine3) -> Result<(), Cause> {
    let entries = transform.to_cols_array();
    require_finite(label, entries.iter().all(|it| it.abs() < LARGEST_ENTRY))
}

/// Gram-Schmidt from the longest axis down. `glam`'s own divides by a scale that may be zero.
fn decompose(matrix: DMat3) -> (DVec3, DQuat) {
    let mut columns = [matrix.x_axis, matrix.y_axis, matrix.z_axis];
    let mut order = [0, 1, 2];
    if matrix.determinant() < 0.0 {
        // Mirroring the axis that points most backwards leaves the least to turn.
        let forward = |axis: usize| columns[axis].normalize_or_zero()[axis];
        order.sort_by(|&a, &b| forward(a).total_cmp(&forward(b)));
        columns[order[0]] *= -1.0;
    }
    order.sort_by(|&a, &b| columns[b].length().total_cmp(&columns[a].length()));
    let [first, second, third] = order;

    let mut axes = DVec3::AXES;
    axes[first] = columns[first].normalize_or(axes[first]);
    let across = [columns[second], axes[second], axes[third]]
        .map(|guess| {
            guess
                .normalize_or_zero()
                .reject_from_normalized(axes[first])
        })
        .into_iter()
        .find(|across| across.length() > 1e-6);
    axes[second] = across.map_or(axes[second], DVec3::normalize);
    axes[third] = axes[(third + 1) % 3].cross(axes[(third + 2) % 3]);

    let scale = [0, 1, 2].map(|axis| matrix.col(axis).dot(axes[axis]));
    let [x, y, z] = axes;
    (scale.into(), DQuat::from_rotation_axes(x, y, z).normalize())
}

fn has_shear(matrix: DMat3, scale: DVec3, rotation: DQuat) -> bool {
    (0..3).any(|axis| {
        let rebuilt = rotation * (DVec3::AXES[axis] * scale);
        matrix.col(axis).distance(rebuilt) > LEAST_SHEAR * matrix.col(axis).length()
    })
}
