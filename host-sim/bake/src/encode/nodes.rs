//! The node tree and its clips, with each node in a space of its own.

use fixed::types::{I1F15, I2F30, I8F24, I16F16};
use glam::{DQuat, DVec3};
use smalti::format::Section;
use smalti::format::rig::{self as record, NONE, Range, property};

use super::keys::{self, Key};
use super::motion::{self, Moment};
use super::space::{REACH, Space, largest};
use super::writer::Writer;
use crate::error::Cause;
use crate::scene::rig::{Clip, Property, Rig, Track};

/// The farthest that a node's origin may be from the world's, so that lengths within it fit.
const FARTHEST_ORIGIN: f64 = 1.8 * REACH;

pub struct Tree<'r> {
    rig: &'r Rig,
    world: Space,
    pub spaces: Vec<Space>,
    /// For each node, the least and the most of each weight, from rest and clips and 0 to 1.
    pub weight_ranges: Vec<Vec<[f64; 2]>>,
    first_weights: Vec<u32>,
    /// For each clip, the keys of each track.
    keys: Vec<Vec<Vec<Key>>>,
}

/// The origins, at rest, of the nodes that clips turn or scale. The world must hold them.
pub fn pivots(rig: &Rig) -> Vec<DVec3> {
    let worlds = Moment::at_rest(rig).worlds;
    let tracks = rig.clips.iter().flat_map(|clip| &clip.tracks);
    let pivoting = tracks.filter(|it| matches!(it.property, Property::Rotation | Property::Scale));
    pivoting
        .map(|track| worlds[track.node].translation)
        .collect()
}

impl<'r> Tree<'r> {
    pub fn new(rig: &'r Rig, world: Space) -> Self {
        let straighten = |clip: &Clip| clip.tracks.iter().map(keys::straighten).collect();
        let keys: Vec<Vec<_>> = rig.clips.iter().map(straighten).collect();
        let mut scales: Vec<_> = rig
            .nodes
            .iter()
            .map(|it| it.scale.abs().max_element())
            .collect();
        let range = |&weight: &f64| [weight.min(0.0), weight.max(1.0)];
        let mut weight_ranges: Vec<Vec<_>> = (rig
            .nodes
            .iter()
            .map(|it| it.weights.iter().map(range).collect()))
        .collect();
        let tracks = rig.clips.iter().flat_map(|clip| &clip.tracks);
        for (track, keys) in tracks.zip(keys.iter().flatten()) {
            for Key { value, .. } in keys {
                if track.property == Property::Scale {
                    scales[track.node] = scales[track.node].max(largest(value));
                } else if track.property == Property::Weights {
                    for ([least, most], &weight) in weight_ranges[track.node].iter_mut().zip(value)
                    {
                        (*least, *most) = (least.min(weight), most.max(weight));
                    }
                }
            }
        }

        let mut spaces: Vec<Space> = Vec::new();
        for ((node, own), placed) in rig
            .nodes
            .iter()
            .zip(scales)
            .zip(Moment::at_rest(rig).worlds)
        {
            let outer = node.parent.map_or(world, |parent| spaces[parent]).scale;
            let is_far = placed.translation.distance(world.center) * world.scale > FARTHEST_ORIGIN;
            let middle = Some(placed.inverse()).filter(|it| is_far && it.is_finite());
            spaces.push(Space {
                center: middle.map_or(DVec3::ZERO, |it| it.transform_point3(world.center)),
                scale: Some(outer * own)
                    .filter(|it| it.is_normal())
                    .unwrap_or(outer),
            });
        }
        let counts = rig.nodes.iter().map(|node| node.weights.len() as u32);
        let first_weights = counts.scan(0, |next, count| {
            Some(std::mem::replace(next, *next + count))
        });
        Self {
            rig,
            world,
            spaces,
            weight_ranges,
            first_weights: first_weights.collect(),
            keys,
        }
    }

    /// The same tree in a world that is so many times smaller.
    pub fn shrunk(mut self, times: f64) -> Self {
        for space in self.spaces.iter_mut().chain([&mut self.world]) {
            *space = space.shrunk(times);
        }
        self
    }

    /// Each node at rest and at each key that moves it, with how far out it is in its parent's space.
    pub fn reaches(&self) -> impl Iterator<Item = (usize, f64)> {
        let at_rest = self
            .rig
            .nodes
            .iter()
            .map(|node| node.translation)
            .enumerate();
        let tracks = self.rig.clips.iter().flat_map(|clip| &clip.tracks);
        let moved = tracks
            .zip(self.keys.iter().flatten())
            .filter(|(track, _)| track.property == Property::Translation)
            .flat_map(|(track, keys)| {
                keys.iter()
                    .map(move |key| (track.node, DVec3::from_slice(&key.value)))
            });
        at_rest.chain(moved).map(|(node, translation)| {
            (node, self.outer(node).reach(self.origin(node, translation)))
        })
    }

    fn outer(&self, node: usize) -> Space {
        self.rig.nodes[node]
            .parent
            .map_or(self.world, |parent| self.spaces[parent])
    }

    /// Where the centre of a node's space is, in the units that the file has for its parent.
    fn origin(&self, index: usize, translation: DVec3) -> DVec3 {
        let node = &self.rig.nodes[index];
        translation + node.rotation * (node.scale * self.spaces[index].center)
    }

    fn translation(&self, node: usize, translation: DVec3) -> [I16F16; 3] {
        self.outer(node).point(self.origin(node, translation))
    }

    fn scale(&self, node: usize, scale: DVec3) -> [I8F24; 3] {
        let scale = scale * (self.outer(node).scale / self.spaces[node].scale);
        scale.to_array().map(I8F24::saturating_from_num)
    }

    pub fn write_nodes(&self, writer: &mut Writer) -> Section {
        let nodes = self.rig.nodes.iter().enumerate().map(|(index, node)| {
            let unit = self.outer(index).scale;
            let unit_exponent = unit.log2().ceil().clamp(-64.0, 64.0);
            record::Node {
                name: writer.section(node.name.as_bytes()),
                parent: node.parent.map_or(NONE, |parent| parent as u32),
                rest: record::Local {
                    translation: self.translation(index, node.translation),
                    rotation: node.rotation.to_array().map(I2F30::from_num),
                    scale: self.scale(index, node.scale),
                },
                weights: Range {
                    first: self.first_weights[index],
                    count: node.weights.len() as u32,
                },
                unit: I2F30::saturating_from_num(unit / unit_exponent.exp2()),
                unit_exponent: unit_exponent as i32,
            }
        });
        let nodes: Vec<_> = nodes.collect();
        writer.section(&nodes)
    }

    pub fn write_weights(&self, writer: &mut Writer) -> Result<Section, Cause> {
        if let Some([least, most]) = self
            .weight_ranges
            .iter()
            .flatten()
            .find(|it| largest(*it) > 127.0)
        {
            return Err(Cause::TooLarge(format!(
                "a morph weight goes from {least} to {most}, past \u{b1}127"
            )));
        }
        let weights = self.rig.nodes.iter().flat_map(|node| &node.weights);
        Ok(writer.section(&weights.map(|&it| I8F24::from_num(it)).collect::<Vec<_>>()))
    }

    pub fn write_clips(&self, writer: &mut Writer) -> Result<Section, Cause> {
        let mut clips = Vec::new();
        for (clip, keys) in self.rig.clips.iter().zip(&self.keys) {
            let duration = I16F16::checked_from_num(motion::duration(clip)).ok_or_else(|| {
                Cause::TooLarge(format!("clip {:?} is longer than 32767 seconds", clip.name))
            })?;
            let tracks = clip.tracks.iter().zip(keys);
            let tracks: Vec<_> = tracks
                .flat_map(|(track, keys)| self.write_track(track, keys, writer))
                .collect();
            clips.push(record::Clip {
                name: writer.section(clip.name.as_bytes()),
                duration,
                tracks: writer.section(&tracks),
            });
        }
        Ok(writer.section(&clips))
    }

    /// Weights get a record each.
    fn write_track(&self, track: &Track, keys: &[Key], writer: &mut Writer) -> Vec<record::Track> {
        let node = track.node;
        let times = writer.each(keys, |key| I16F16::saturating_from_num(key.time));
        let record = |target: u32, property, values| record::Track {
            target,
            property,
            times,
            values,
        };
        let vector = |key: &Key| DVec3::from_slice(&key.value);
        let (property, values) = match track.property {
            Property::Translation => (
                property::TRANSLATION,
                writer.each(keys, |key| self.translation(node, vector(key))),
            ),
            Property::Scale => (
                property::SCALE,
                writer.each(keys, |key| self.scale(node, vector(key))),
            ),
            Property::Rotation => {
                let rotation = |key: &Key| {
                    DQuat::from_slice(&key.value)
                        .to_array()
                        .map(I1F15::saturating_from_num)
                };
                (property::ROTATION, writer.each(keys, rotation))
            }
            Property::Weights => {
                let weight = |index: usize| {
                    let values =
                        writer.each(keys, |key| I8F24::saturating_from_num(key.value[index]));
                    record(
                        self.first_weights[node] + index as u32,
                        property::WEIGHT,
                        values,
                    )
                };
                return (0..motion::width(track)).map(weight).collect();
            }
        };
        vec![record(node as u32, property, values)]
    }
}
