//! Skins, and the joints that move each vertex.

use glam::{DAffine3, Mat4, Vec4};

use super::accessors::Accessors;
use super::limits::JOINTS;
use super::messages::label;
use super::nodes::Tree;
use crate::error::{Cause, Warnings};
use crate::scene::Object;
use crate::scene::rig::{Influences, Joint, Skin};

/// For a vertex that has no weights.
pub const FIRST_JOINT: Influences = [(0, 1.0), (0, 0.0), (0, 0.0), (0, 0.0)];

/// One `JOINTS_n` attribute and its `WEIGHTS_n`.
pub struct Set {
    pub joints: Vec<Vec4>,
    pub weights: Vec<Vec4>,
}

/// Takes the skin of a node in the scene.
pub fn read(source: &gltf::Skin, tree: &Tree, accessors: &mut Accessors) -> Result<Skin, Cause> {
    let name = label("skin", source.index(), source.name());
    let count = source.joints().count();
    JOINTS.check(&name, count as u64)?;
    let matrices = match source.inverse_bind_matrices() {
        Some(accessor) => accessors.matrices(&accessor)?,
        None => vec![Mat4::IDENTITY; count],
    };
    if matrices.len() < count {
        return Err(Cause::Malformed(format!(
            "{name} has {count} joints but {} inverse bind matrices",
            matrices.len()
        )));
    }
    let joints = source.joints().zip(matrices).map(|(node, matrix)| Joint {
        node: tree.place_of[node.index()].expect("the tree has the joints of the scene's skins"),
        inverse_bind: DAffine3::from_mat4(matrix.as_dmat4()),
    });
    Ok(Skin {
        joints: joints.collect(),
    })
}

/// One more than the highest joint that an object names; `None` if it has no influences.
pub fn joints_needed(object: &Object) -> Option<usize> {
    let vertices = object
        .surfaces
        .iter()
        .flat_map(|it| &it.influences)
        .flatten();
    vertices
        .flatten()
        .map(|&(joint, _)| usize::from(joint) + 1)
        .max()
}

/// Each vertex's four heaviest joints, heaviest first. A slot without weight names joint zero.
/// There must be at least one set.
pub fn influences(sets: &[Set], mesh: &str, warnings: &mut Warnings) -> Vec<Influences> {
    let (mut crowded, mut weightless) = (0, 0);
    let mut all: Vec<(u16, f64)> = Vec::new();
    let of_vertex = |vertex: usize| {
        all.clear();
        for set in sets {
            let pairs = set.joints[vertex]
                .to_array()
                .into_iter()
                .zip(set.weights[vertex].to_array());
            all.extend(
                pairs
                    .filter(|it| it.1 > 0.0)
                    .map(|it| (it.0 as u16, f64::from(it.1))),
            );
        }
        all.sort_by(|a, b| b.1.total_cmp(&a.1));
        crowded += usize::from(all.len() > 4);
        weightless += usize::from(all.is_empty());
        all.truncate(4);
        let total: f64 = all.iter().map(|it| it.1).sum();
        let mut influences = FIRST_JOINT;
        for (slot, &(joint, weight)) in influences.iter_mut().zip(&all) {
            *slot = (joint, (weight / total) as f32);
        }
        influences
    };
    let influences = (0..sets[0].joints.len()).map(of_vertex).collect();
    if crowded > 0 {
        warnings.push(format!(
            "{mesh}: {crowded} of its vertices keep only their four heaviest joints"
        ));
    }
    if weightless > 0 {
        warnings.push(format!(
            "{mesh}: {weightless} of its vertices have no weights, and follow the first joint"
        ));
    }
    influences
}
