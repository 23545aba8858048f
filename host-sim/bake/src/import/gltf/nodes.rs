//! Orders the nodes that the default scene needs, and places them in the world.

use std::collections::HashMap;
use std::ops::Range;

use glam::DAffine3;
use gltf::Document;

use super::limits::NODES;
use super::messages::label;
use super::placement::{Placement, require_modest};
use crate::error::{Cause, Warnings};
use crate::limits::NODE_DEPTH;
use crate::scene::rig::Node;

/// The scene's nodes, their skins' joints and the ancestors of both, depth first.
pub struct Tree<'a> {
    pub nodes: Vec<Node>,
    /// Of each of `nodes`, at rest.
    pub transforms: Vec<DAffine3>,
    /// Those in the scene, each with its place in `nodes`.
    pub shown: Vec<(usize, gltf::Node<'a>)>,
    /// Places in `nodes`, by the file's index.
    pub place_of: Vec<Option<usize>>,
    /// The children that carry an instanced node's mesh in its stead.
    pub copies: HashMap<usize, Range<usize>>,
}

impl<'a> Tree<'a> {
    pub fn read(
        document: &'a Document,
        placements: &[Placement],
        warnings: &mut Warnings,
    ) -> Result<Self, Cause> {
        NODES.check("the file", placements.len() as u64)?;
        let sources: Vec<_> = document.nodes().collect();
        let parents = parents(&sources)?;
        let scene = document.default_scene().or(document.scenes().next());
        let listed: Vec<_> = match scene {
            Some(scene) => scene.nodes().map(|node| node.index()).collect(),
            None => (0..sources.len()).collect(),
        };
        let order = depth_first(&sources, &parents, &listed)?;

        let mut shown = vec![false; sources.len()];
        for &index in &listed {
            shown[index] = true;
        }
        for &index in &order {
            shown[index] |= parents[index].is_some_and(|parent| shown[parent]);
        }
        let mut needed = shown.clone();
        let mut skin_seen = vec![false; document.skins().len()];
        let in_scene = sources.iter().filter(|node| shown[node.index()]);
        for skin in in_scene.filter_map(gltf::Node::skin) {
            if !std::mem::replace(&mut skin_seen[skin.index()], true) {
                skin.joints().for_each(|joint| needed[joint.index()] = true);
            }
        }
        for &index in order.iter().rev() {
            if let Some(parent) = parents[index] {
                needed[parent] |= needed[index];
            }
        }

        let mut tree = Self {
            nodes: Vec::new(),
            transforms: Vec::new(),
            shown: Vec::new(),
            place_of: vec![None; sources.len()],
            copies: HashMap::new(),
        };
        for index in order.into_iter().filter(|&index| needed[index]) {
            let source = &sources[index];
            let parent = parents[index].and_then(|parent| tree.place_of[parent]);
            let place = tree.add(&placements[index], parent, &node_label(source), warnings)?;
            tree.nodes[place].name = source.name().unwrap_or_default().into();
            tree.place_of[index] = Some(place);
            if shown[index] {
                tree.shown.push((place, source.clone()));
            }
        }
        Ok(tree)
    }

    /// The nodes that carry this one's mesh.
    pub fn carriers(&self, place: usize) -> Range<usize> {
        self.copies.get(&place).cloned().unwrap_or(place..place + 1)
    }

    /// Appends a node without a name, and gives its place.
    pub fn add(
        &mut self,
        placement: &Placement,
        parent: Option<usize>,
        label: &str,
        warnings: &mut Warnings,
    ) -> Result<usize, Cause> {
        let (node, local) = placement.read(label, warnings)?;
        let transform = parent.map_or(local, |parent| self.transforms[parent] * local);
        require_modest(label, transform)?;
        self.nodes.push(Node { parent, ..node });
        self.transforms.push(transform);
        Ok(self.nodes.len() - 1)
    }
}

pub fn node_label(node: &gltf::Node) -> String {
    label("node", node.index(), node.name())
}

fn parents(nodes: &[gltf::Node]) -> Result<Vec<Option<usize>>, Cause> {
    let mut parents = vec![None; nodes.len()];
    for node in nodes {
        for child in node.children() {
            if parents[child.index()].replace(node.index()).is_some() {
                let child = node_label(&child);
                return Err(Cause::Malformed(format!(
                    "{child} is in a cycle or has two parents"
                )));
            }
        }
    }
    Ok(parents)
}

/// Every node of the file, starting with the trees of those that are `listed`.
fn depth_first(
    nodes: &[gltf::Node],
    parents: &[Option<usize>],
    listed: &[usize],
) -> Result<Vec<usize>, Cause> {
    let mut order = Vec::new();
    let mut visited = vec![false; nodes.len()];
    let candidates = listed.iter().copied().chain(0..nodes.len());
    let roots = candidates.filter(|&index| parents[index].is_none());
    let mut pending: Vec<_> = roots.map(|root| (root, 1)).collect();
    pending.reverse();
    while let Some((index, depth)) = pending.pop() {
        if std::mem::replace(&mut visited[index], true) {
            continue;
        }
        NODE_DEPTH.check("the scene", depth)?;
        order.push(index);
        let first_child = pending.len();
        pending.extend(nodes[index].children().map(|it| (it.index(), depth + 1)));
        pending[first_child..].reverse();
    }
    match nodes.iter().find(|node| !visited[node.index()]) {
        Some(node) => Err(Cause::Malformed(format!(
            "{} is in or below a cycle of nodes",
            node_label(node)
        ))),
        None => Ok(order),
    }
}
