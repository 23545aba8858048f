//! Finds and checks a model's rig. Only a program that poses a model links this.

use fixed::types::{I8F24, I16F16};

use super::records::{Records, array};
use super::validate;
use crate::error::Error;
use crate::format::rig::{
    self, Clip, Flex, Influence, Joint, Matrix, Morph, Mount, NONE, Node, NormalDelta,
    PositionDelta, Range, RotationKey, Skin, Track, property,
};
use crate::format::{Mesh, Section};

/// The tables of [`rig::Rig`]. All are empty for a model without one.
#[derive(Clone, Copy)]
pub struct Rig<'a> {
    pub nodes: &'a [Node],
    pub mounts: &'a [Mount],
    pub flexes: &'a [Flex],
    pub skins: &'a [Skin],
    pub joints: &'a [Joint],
    pub weights: &'a [I8F24],
    pub clips: &'a [Clip],
    pub camera: Option<usize>,
}

impl<'a> Rig<'a> {
    pub const NONE: Self = Self {
        nodes: &[],
        mounts: &[],
        flexes: &[],
        skins: &[],
        joints: &[],
        weights: &[],
        clips: &[],
        camera: None,
    };

    pub fn find(records: &Records<'a>) -> Option<Self> {
        let bytes = records.bytes;
        let Some(rig) = array::<rig::Rig>(bytes, records.header.rig)?.first() else {
            return Some(Self::NONE);
        };
        Some(Self {
            nodes: array(bytes, rig.nodes)?,
            mounts: array(bytes, rig.mounts)?,
            flexes: array(bytes, rig.flexes)?,
            skins: array(bytes, rig.skins)?,
            joints: array(bytes, rig.joints)?,
            weights: array(bytes, rig.weights)?,
            clips: array(bytes, rig.clips)?,
            camera: (rig.camera != NONE).then_some(rig.camera as usize),
        })
    }

    /// Checks that every section and every number of a record names something. Any other value only
    /// bends the picture.
    pub fn checked(records: &Records<'a>) -> Result<Self, Error> {
        let check = |valid: bool, part| valid.then_some(()).ok_or(Error::Corrupt(part));
        let rig = Self::find(records).ok_or(Error::Corrupt("rig"))?;
        let mounts = if rig.nodes.is_empty() {
            0
        } else {
            records.parts.len()
        };
        check(
            records.header.rig.count <= 1
                && rig.mounts.len() == mounts
                && [0, records.meshes.len()].contains(&rig.flexes.len())
                && rig.camera.is_none_or(|node| node < rig.nodes.len()),
            "rig",
        )?;
        let node = |(index, node): (u32, &Node)| {
            (node.parent == NONE || node.parent < index)
                && text(records, node.name).is_some()
                && within(rig.weights, node.weights).is_some()
                && (-64..=64).contains(&node.unit_exponent)
        };
        check((0..).zip(rig.nodes).all(node), "node")?;
        let mut next = 0;
        let skin = |skin: &Skin| {
            let first =
                core::mem::replace(&mut next, skin.joints.first.wrapping_add(skin.joints.count));
            skin.joints.first == first && within(rig.joints, skin.joints).is_some()
        };
        let joint = |joint: &Joint| (joint.node as usize) < rig.nodes.len() && matrix(&joint.bind);
        check(
            rig.skins.iter().all(skin) && rig.joints.iter().all(joint),
            "skin",
        )?;
        let mount = |mount: &Mount| {
            (mount.mesh as usize) < records.meshes.len()
                && (mount.node as usize) < rig.nodes.len()
                && (mount.skin == NONE || (mount.skin as usize) < rig.skins.len())
                && matrix(&mount.matrix)
        };
        check(rig.mounts.iter().all(mount), "mount")?;
        // No two share records, which bounds the time that checking them takes.
        let morphs = rig.flexes.iter().map(|flex| flex.morphs);
        let records_in = morphs.chain(rig.clips.iter().map(|clip| clip.tracks));
        let total: u64 = records_in.map(|section| u64::from(section.count)).sum();
        check(total <= u64::from(records.header.size), "rig")?;
        let mut flexes = rig.flexes.iter().zip(records.meshes);
        check(flexes.all(|(it, mesh)| flex(records, it, mesh)), "flex")?;
        check(rig.clips.iter().all(|it| rig.clip(records, it)), "clip")?;
        Ok(rig)
    }

    fn clip(&self, records: &Records<'_>, clip: &Clip) -> bool {
        let track = |track: &Track| {
            let (keys, values) = (track.times.count, track.values);
            let (targets, has_values) = match track.property {
                property::TRANSLATION | property::SCALE => {
                    (self.nodes.len(), has::<[i32; 3]>(records, values, keys))
                }
                property::ROTATION => (self.nodes.len(), has::<RotationKey>(records, values, keys)),
                property::WEIGHT => (self.weights.len(), has::<I8F24>(records, values, keys)),
                _ => return false,
            };
            has_values
                && values.count > 0
                && has::<I16F16>(records, track.times, keys)
                && (track.target as usize) < targets
        };
        clip.duration >= I16F16::ZERO
            && text(records, clip.name).is_some()
            && array(records.bytes, clip.tracks).is_some_and(|tracks| tracks.iter().all(track))
    }
}

fn flex(records: &Records<'_>, flex: &Flex, mesh: &Mesh) -> bool {
    let vertices = mesh.positions.count;
    let morph = |morph: &Morph| {
        morph.shift <= 15
            && has::<PositionDelta>(records, morph.positions, vertices)
            && has::<NormalDelta>(records, morph.normals, vertices)
    };
    has::<Influence>(records, flex.influences, vertices)
        && array(records.bytes, flex.morphs).is_some_and(|morphs| morphs.iter().all(morph))
}

/// Whether the section lies in the model, and has so many elements or none.
fn has<T: bytemuck::Pod>(records: &Records<'_>, section: Section, count: u32) -> bool {
    [0, count].contains(&section.count) && array::<T>(records.bytes, section).is_some()
}

fn matrix(matrix: &Matrix) -> bool {
    validate::matrix(&matrix.linear, matrix.exponent)
}

/// A name's bytes. They are not checked for UTF-8 unless they are asked for as text.
pub fn text<'a>(records: &Records<'a>, name: Section) -> Option<&'a [u8]> {
    array(records.bytes, name)
}

pub fn within<T>(table: &[T], range: Range) -> Option<&[T]> {
    table
        .get(range.first as usize..)?
        .get(..range.count as usize)
}
