//! Puts the meshes on the scene's nodes, with their skins and morph weights.

use std::collections::HashMap;

use super::accessors::Accessors;
use super::document::Parsed;
use super::limits::{MORPH_WEIGHTS, NODES};
use super::meshes::{Objects, Use};
use super::messages::require_finite;
use super::nodes::{Tree, node_label};
use super::skins;
use crate::error::{Cause, Warnings};
use crate::scene::Instance;
use crate::scene::rig::Skin;

/// How the scene uses each of the file's meshes. It reads no data.
pub fn uses(parsed: &Parsed, tree: &Tree) -> Result<Vec<Use>, Cause> {
    let mut uses = vec![Use::default(); parsed.document.meshes().len()];
    let mut nodes = tree.nodes.len() as u64;
    for (_, node) in &tree.shown {
        let Some(mesh) = node.mesh() else { continue };
        let copies = parsed.copies[node.index()].count(&parsed.document, &node_label(node))?;
        nodes = nodes.saturating_add(copies.unwrap_or(0) as u64);
        NODES.check("the scene", nodes)?;
        uses[mesh.index()].instances += copies.unwrap_or(1) as u64;
        uses[mesh.index()].skinned |= node.skin().is_some();
    }
    Ok(uses)
}

/// Gives the nodes their weights, and adds one to the tree for each copy of an instanced mesh.
pub fn read(
    parsed: &Parsed,
    tree: &mut Tree,
    objects: &Objects,
    accessors: &mut Accessors,
    warnings: &mut Warnings,
) -> Result<(Vec<Instance>, Vec<Skin>), Cause> {
    let (mut instances, mut skins) = (Vec::new(), Vec::new());
    let mut skin_of = HashMap::new();
    let mut weight_count = 0;
    let joints_needed: Vec<_> = objects.list.iter().map(skins::joints_needed).collect();
    for (place, node) in tree.shown.clone() {
        let Some(object) = node.mesh().and_then(|mesh| objects.of_mesh[mesh.index()]) else {
            continue;
        };
        let (name, mesh) = (node_label(&node), &objects.list[object].label);

        let mut skin = None;
        if let (Some(source), Some(needed)) = (node.skin(), joints_needed[object]) {
            let index = *skin_of.entry(source.index()).or_insert(skins.len());
            if index == skins.len() {
                skins.push(skins::read(&source, tree, accessors)?);
            }
            let joints = skins[index].joints.len();
            if needed > joints {
                return Err(Cause::Malformed(format!(
                    "{mesh} has the joint index {} but the skin of {name} only {joints} joints",
                    needed - 1
                )));
            }
            skin = Some(index);
        } else if node.skin().is_some() {
            warnings.push(format!(
                "{name}: its skin is left out, as {mesh} has no joints"
            ));
        }

        let copies = &parsed.copies[node.index()];
        if let Some(count) = copies.count(&parsed.document, &name)? {
            let first = tree.nodes.len();
            for placement in copies.placements(count, &parsed.document, accessors)? {
                tree.add(&placement, Some(place), &name, warnings)?;
            }
            tree.copies.insert(place, first..first + count);
        }

        let weights = weights(&node, objects.list[object].surfaces[0].morphs.len())?;
        weight_count += weights.len() as u64 * tree.carriers(place).len() as u64;
        MORPH_WEIGHTS.check("the scene", weight_count)?;
        for carrier in tree.carriers(place) {
            tree.nodes[carrier].weights = weights.clone();
            instances.push(Instance {
                object,
                transform: tree.transforms[carrier],
                node: Some(carrier),
                skin,
            });
        }
    }
    Ok((instances, skins))
}

/// The node's own, or else its mesh's, or else zeros.
fn weights(node: &gltf::Node, targets: usize) -> Result<Vec<f64>, Cause> {
    let stated = node
        .weights()
        .or(node.mesh().and_then(|mesh| mesh.weights()));
    let Some(weights) = stated.filter(|weights| targets > 0 && !weights.is_empty()) else {
        return Ok(vec![0.0; targets]);
    };
    let name = node_label(node);
    if weights.len() != targets {
        return Err(Cause::Malformed(format!(
            "{name} has {} weights for {targets} morph targets",
            weights.len()
        )));
    }
    require_finite(&name, weights.iter().all(|weight| weight.is_finite()))?;
    Ok(weights.iter().map(|&weight| weight.into()).collect())
}
