//! Where a model's nodes are.

use core::fmt;

use bytemuck::Pod;
use fixed::types::{I8F24, I16F16};

use super::clip::{Clip, mix};
use super::flexed::{Bone, Envelope};
use super::posed::{Posed, unpack};
use super::records::vector;
use super::rig::{self, Rig};
use super::{Kind, Model};
use crate::cull::Aabb;
use crate::error::Error;
use crate::format::rig::{Local, Matrix, property};
use crate::math::{Affine, Mat3, Quat, Vec3, wide};

/// A node of a model: a joint, a gauge's needle, a camera.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Node(usize);

impl<K: Kind> Model<'_, K> {
    /// Its first node of this name. Searching takes time, so keep the result.
    pub fn node(&self, name: &str) -> Option<Node> {
        let mut nodes = Rig::find(&self.records)?.nodes.iter();
        let is_named = |text: &[u8]| !text.is_empty() && text == name.as_bytes();
        (nodes.position(|node| rig::text(&self.records, node.name).is_some_and(is_named))).map(Node)
    }

    /// The memory that a [`Pose`] of it needs.
    pub fn pose_bytes(&self) -> usize {
        let rig = Rig::find(&self.records).unwrap_or(Rig::NONE);
        let bytes = rig.nodes.len() * (size_of::<Local>() + size_of::<Matrix>())
            + rig.joints.len() * size_of::<Bone>()
            + rig.skins.len() * size_of::<Envelope>()
            + size_of_val(rig.weights);
        // The memory may start anywhere.
        if bytes == 0 { 0 } else { bytes + 3 }
    }
}

/// Where a model's nodes are: at rest, in a clip, or wherever firmware puts them.
///
/// ```
/// # use smalti::model::Pose;
/// # use smalti::{Angle, Model, Quat, Vec3, include_model, scalar};
/// # let bytes = include_model!(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/sprout.smalti"));
/// let sprout = Model::from_bytes(bytes)?;
/// let (sway, neck) = (sprout.clip("Sway").unwrap(), sprout.node("Neck").unwrap());
/// let mut memory = [0; 1024];
/// let mut pose = Pose::new(&sprout, &mut memory)?;
///
/// pose.play(sway, sway.looped(scalar(7.5)));
/// pose.set_rotation(neck, Quat::from_axis_angle(Vec3::Z, Angle::degrees(40)));
/// let posed = pose.model();
/// let camera = posed.camera();
/// let draw = posed.draw(&camera);
/// # Ok::<(), smalti::Error>(())
/// ```
///
/// Clips and nodes are those of its model. With another model's, it does nothing useful, but is safe.
pub struct Pose<'a> {
    model: Model<'a>,
    rig: Rig<'a>,
    /// At rest it draws the still model, to the bit.
    has_moved: bool,
    locals: &'a mut [Local],
    weights: &'a mut [I8F24],
    worlds: &'a mut [Matrix],
    bones: &'a mut [Bone],
    envelopes: &'a mut [Envelope],
}

impl<'a> Pose<'a> {
    /// The model at rest. It checks the model's nodes and clips, and reads no vertex.
    ///
    /// # Errors
    ///
    /// If `memory` is less than [`Model::pose_bytes`], or those records are corrupt.
    pub fn new(model: &Model<'a>, memory: &'a mut [u8]) -> Result<Self, Error> {
        let rig = Rig::checked(&model.records)?;
        let (given, minimum) = (memory.len(), model.pose_bytes());
        if given < minimum {
            return Err(Error::Memory { given, minimum });
        }
        let (_, mut words, _) = bytemuck::pod_align_to_mut(memory);
        let mut pose = Self {
            model: *model,
            rig,
            has_moved: false,
            locals: carve(&mut words, rig.nodes.len()),
            weights: carve(&mut words, rig.weights.len()),
            worlds: carve(&mut words, rig.nodes.len()),
            bones: carve(&mut words, rig.joints.len()),
            envelopes: carve(&mut words, rig.skins.len()),
        };
        pose.rest();
        Ok(pose)
    }

    /// Puts everything back where the source file had it.
    pub fn rest(&mut self) {
        self.has_moved = false;
        for (local, node) in self.locals.iter_mut().zip(self.rig.nodes) {
            *local = node.rest;
        }
        self.weights.copy_from_slice(self.rig.weights);
    }

    /// Puts everything where `clip` has it at this time, or else at rest. Past its end a clip holds
    /// its last keys; [`Clip::looped`] repeats it.
    pub fn play(&mut self, clip: Clip<'_>, seconds: I16F16) {
        self.rest();
        self.mix(clip, seconds, I16F16::ONE);
    }

    /// Takes what `clip` moves a `share` of the way, 0 to 1, to where it has it at this time. That
    /// fades from one clip to the next, or lays a wave over a walk.
    pub fn mix(&mut self, clip: Clip<'_>, seconds: I16F16, share: I16F16) {
        self.has_moved = true;
        let share = share.to_bits().clamp(0, 1 << 16) << 14;
        for track in clip.tracks() {
            let target = track.target as usize;
            let now: &mut [i32] = match (track.property, self.locals.get_mut(target)) {
                (property::WEIGHT, _) => {
                    bytemuck::cast_slice_mut(self.weights.get_mut(target..).unwrap_or_default())
                }
                (property::TRANSLATION, Some(local)) => {
                    bytemuck::cast_slice_mut(&mut local.translation)
                }
                (property::ROTATION, Some(local)) => bytemuck::cast_slice_mut(&mut local.rotation),
                (property::SCALE, Some(local)) => bytemuck::cast_slice_mut(&mut local.scale),
                _ => continue,
            };
            let Some(mut value) = clip.sample(track, seconds) else {
                continue;
            };
            // A quaternion and its negative are one rotation. The nearer is the short way round.
            let along = |(now, end): (&i32, i32)| i64::from(now >> 16) * i64::from(end >> 16);
            if track.property == property::ROTATION
                && now.iter().zip(value).map(along).sum::<i64>() < 0
            {
                value = value.map(i32::wrapping_neg);
            }
            let count = if track.property == property::WEIGHT {
                1
            } else {
                4
            };
            mix(now, &value[..count], share);
        }
    }

    /// Turns a node from how it rests, about its own origin and axes.
    pub fn set_rotation(&mut self, node: Node, rotation: Quat) {
        self.has_moved = true;
        if let Some((local, record)) = self.locals.get_mut(node.0).zip(self.rig.nodes.get(node.0)) {
            local.rotation = rotation
                .then(Quat::from_xyzw(record.rest.rotation))
                .to_xyzw();
        }
    }

    /// Moves a node from where it rests, along its parent's axes and in the source file's units.
    pub fn set_translation(&mut self, node: Node, offset: Vec3) {
        self.has_moved = true;
        if let Some((local, record)) = self.locals.get_mut(node.0).zip(self.rig.nodes.get(node.0)) {
            let scaled = offset
                .to_bits()
                .map(|part| wide::product(part, record.unit.to_bits()));
            let Vec3 { x, y, z } = vector(record.rest.translation)
                + Vec3::from_wide(scaled, record.unit_exponent - 30);
            local.translation = [x, y, z];
        }
    }

    /// Multiplies the scale with which a node rests, by up to 127. Zero hides it.
    pub fn set_scale(&mut self, node: Node, factors: Vec3) {
        self.has_moved = true;
        if let Some((local, record)) = self.locals.get_mut(node.0).zip(self.rig.nodes.get(node.0)) {
            for ((scale, rest), factor) in local
                .scale
                .iter_mut()
                .zip(record.rest.scale)
                .zip(factors.to_bits())
            {
                *scale = I8F24::from_bits(wide::narrow(wide::product(rest.to_bits(), factor), -16));
            }
        }
    }

    /// Sets the weights of a node's first morph targets. They may go from 0 to 1, or as far as the
    /// model's clips take them; beyond that, vertices stop at the box that holds all those shapes.
    pub fn set_weights(&mut self, node: Node, weights: &[I16F16]) {
        self.has_moved = true;
        if let Some(record) = self.rig.nodes.get(node.0) {
            let own = self.weights.iter_mut().skip(record.weights.first as usize);
            for (weight, &value) in own.take(record.weights.count as usize).zip(weights) {
                *weight = I8F24::saturating_from_num(value);
            }
        }
    }

    /// The model in this pose, ready to draw. It places every node, so call it once a frame.
    pub fn model(&mut self) -> Model<'_, Posed<'_>> {
        if self.has_moved {
            self.place_nodes();
            self.place_skins();
        }
        let records = &self.model.records;
        let rig = if self.has_moved {
            &self.rig
        } else {
            &Rig::NONE
        };
        Model {
            records: *records,
            place: self.model.place,
            kind: Posed {
                records,
                rig,
                weights: self.weights,
                worlds: self.worlds,
                bones: self.bones,
                envelopes: self.envelopes,
            },
        }
    }

    fn place_nodes(&mut self) {
        for (index, (local, node)) in self.locals.iter().zip(self.rig.nodes).enumerate() {
            let mut scale = Mat3::from_scale(Vec3::from_bits(bytemuck::cast(local.scale)));
            scale.exponent -= 8;
            let linear = scale.then(&Quat::from_xyzw(local.rotation).to_matrix());
            let mut world = Affine::new(linear, vector(local.translation));
            if let Some(parent) = self.worlds.get(node.parent as usize) {
                world = world.then(&unpack(parent));
            }
            self.worlds[index] = Matrix {
                linear: bytemuck::cast(world.linear.rows),
                exponent: world.linear.exponent,
                translation: bytemuck::cast(world.translation.to_bits()),
            };
        }
    }

    fn place_skins(&mut self) {
        let mut joints = self.rig.joints.iter().zip(self.bones.iter_mut());
        for (skin, envelope) in self.rig.skins.iter().zip(self.envelopes.iter_mut()) {
            let (mut around, mut mirrored) = (None, 0i32);
            for (joint, bone) in joints.by_ref().take(skin.joints.count as usize) {
                let transform =
                    unpack(&joint.bind).then(&unpack(&self.worlds[joint.node as usize]));
                *bone = Bone::new(&transform);
                if joint.half[0] >= I16F16::ZERO {
                    let (middle, half) = (vector(joint.middle), vector(joint.half));
                    let own = Aabb::new(middle - half, middle + half).moved(&transform);
                    around = Some(around.map_or(own, |all| own.union(all)));
                    mirrored += if transform.linear.mirrors() { 1 } else { -1 };
                }
            }
            *envelope = Envelope::new(around, mirrored > 0);
        }
    }
}

/// Takes so many values from the start of `words`, which has room for them.
fn carve<'a, T: Pod>(words: &mut &'a mut [u32], count: usize) -> &'a mut [T] {
    let taken = words.split_off_mut(..count * (size_of::<T>() / 4));
    bytemuck::try_cast_slice_mut(taken.unwrap_or_default()).unwrap_or_default()
}

impl fmt::Debug for Pose<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Pose({} nodes)", self.locals.len())
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Pose<'_> {
    fn format(&self, out: defmt::Formatter<'_>) {
        defmt::write!(out, "Pose({=usize} nodes)", self.locals.len());
    }
}
