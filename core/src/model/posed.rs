//! A model's parts, where a pose has put their nodes.

use core::fmt;

use fixed::types::I8F24;

use super::flexed::{Bend, Bone, Envelope, Flexed, Skinning};
use super::kind::{Kind, Still};
use super::records::{self, Records, vector};
use super::rig::{Rig, within};
use crate::cull::Aabb;
use crate::format::Part;
use crate::format::rig::{Matrix, Mount};
use crate::math::{Affine, Vec3, wide};
use crate::mesh::{BakedMesh, Pen};
use crate::sealed::Sealed;
use crate::view::Camera;

const MIRROR: Affine = Affine::IDENTITY.stretch(Vec3::ints(-1, 1, 1));

/// The kind of model that [`Pose::model`](super::Pose::model) gives.
#[derive(Clone, Copy)]
pub struct Posed<'a> {
    pub(super) records: &'a Records<'a>,
    pub(super) rig: &'a Rig<'a>,
    pub(super) weights: &'a [I8F24],
    pub(super) worlds: &'a [Matrix],
    pub(super) bones: &'a [Bone],
    pub(super) envelopes: &'a [Envelope],
}

pub(super) fn unpack(matrix: &Matrix) -> Affine {
    records::transform(matrix.linear, matrix.exponent, matrix.translation)
}

impl<'a> Posed<'a> {
    /// `None` in a model without a rig.
    fn mount(&self, part: &Part) -> Option<&'a Mount> {
        self.rig
            .mounts
            .get(self.records.parts.element_offset(part)?)
    }

    /// `None` for a mesh that keeps its shape.
    #[inline(never)]
    fn bend(&self, part: &Part, mesh: usize) -> Option<Bend<'a>> {
        let (mount, flex) = (self.mount(part)?, self.rig.flexes.get(mesh)?);
        let (skins, skin) = (self.rig.skins, mount.skin as usize);
        let (corners, skinning) = match skins.get(skin).zip(self.envelopes.get(skin)) {
            Some((skin, envelope)) => {
                let skinning = Skinning {
                    influences: self.records.table(flex.influences),
                    bones: within(self.bones, skin.joints)?,
                    scale: wide::narrow(
                        mount.matrix.linear[0][0].to_bits().into(),
                        mount.matrix.exponent - 8,
                    ),
                    offset: vector(mount.matrix.translation).to_bits(),
                    is_mirrored: envelope.is_mirrored(),
                };
                (envelope.corners(), Some(skinning))
            }
            None if flex.morphs.count == 0 => return None,
            None => (
                Aabb::new(vector(mount.reach[0]), vector(mount.reach[1])).corners(),
                None,
            ),
        };
        Some(Bend {
            pen: Pen::between(corners),
            records: self.records,
            morphs: self.records.table(flex.morphs),
            weights: within(
                self.weights,
                self.rig.nodes.get(mount.node as usize)?.weights,
            )?,
            skinning,
        })
    }
}

impl Sealed for Posed<'_> {}

impl Kind for Posed<'_> {
    type Mesh<'a>
        = Flexed<'a>
    where
        Self: 'a;

    fn mesh_of(&self, part: &Part) -> usize {
        self.mount(part).map_or(part.mesh, |mount| mount.mesh) as usize
    }

    fn mesh<'a>(&'a self, part: &Part, index: usize, baked: BakedMesh<'a>) -> Flexed<'a> {
        let bend = self.bend(part, index);
        Flexed { baked, bend }
    }

    fn transform(&self, part: &Part) -> Affine {
        let Some(mount) = self.mount(part) else {
            return Still.transform(part);
        };
        match self.envelopes.get(mount.skin as usize) {
            Some(envelope) if envelope.is_mirrored() => MIRROR,
            Some(_) => Affine::IDENTITY,
            None => unpack(&mount.matrix).then(&unpack(&self.worlds[mount.node as usize])),
        }
    }

    fn middle(&self, records: &Records<'_>, part: &Part) -> Vec3 {
        let index = self.mesh_of(part);
        let baked = records.meshes.get(index).and_then(|it| records.mesh(it));
        baked.map_or(Vec3::ZERO, |baked| {
            Aabb::of(&self.mesh(part, index, baked)).center()
        })
    }

    fn carry(&self, camera: Camera) -> Camera {
        let Some(world) = self.rig.camera.and_then(|node| self.worlds.get(node)) else {
            return camera;
        };
        let world = unpack(world);
        let [_, up, back] = world.linear.transpose().rows.map(Vec3::from_bits);
        let mut camera = camera.look_at_with_up(back, Vec3::ZERO, up);
        camera.eye = world.translation;
        camera
    }
}

impl fmt::Debug for Posed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Posed")
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Posed<'_> {
    fn format(&self, out: defmt::Formatter<'_>) {
        defmt::write!(out, "Posed");
    }
}
