//! A baked mesh under morph targets and a skin. Vertices are bent as tiles need them, so no copy of
//! the mesh is kept.

use bytemuck::{Pod, Zeroable};
use fixed::types::{I8F24, I16F16};

use super::records::Records;
use crate::cull::Aabb;
use crate::format::Triangle;
use crate::format::rig::{Influence, Morph, NormalDelta, PositionDelta};
use crate::math::{Affine, Vec3, curves, wide};
use crate::mesh::{BakedMesh, BakedPiece, Fill, Geometry, GridPoint, Outline, Pen, Piece, Vertex};
use crate::sealed::Sealed;

/// A joint's transform from its skin's space to the world's.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Bone {
    /// 22 fraction bits, and at most 2^29.
    rows: [[i32; 3]; 3],
    translation: [i32; 3],
}

impl Bone {
    pub fn new(
        Affine {
            linear,
            translation,
        }: &Affine,
    ) -> Self {
        let mut rows = linear.rows;
        for entry in rows.as_flattened_mut() {
            *entry = wide::narrow((*entry).into(), linear.exponent - 8).clamp(-(1 << 29), 1 << 29);
        }
        Self {
            rows,
            translation: translation.to_bits(),
        }
    }
}

/// The box around a posed skin.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Envelope {
    corners: [[i32; 3]; 2],
    /// 1 if most joints mirror. Then x is negated here and again by the part's transform, which is
    /// what tells the pipeline that faces have turned over.
    is_mirrored: u32,
}

impl Envelope {
    pub fn new(around: Option<Aabb>, is_mirrored: bool) -> Self {
        let mut corners = around.map_or([Vec3::ZERO; 2], |around| around.corners());
        if is_mirrored {
            (corners[0].x, corners[1].x) =
                (corners[1].x.saturating_neg(), corners[0].x.saturating_neg());
        }
        Self {
            corners: corners.map(Vec3::to_bits),
            is_mirrored: is_mirrored.into(),
        }
    }

    pub fn corners(&self) -> [Vec3; 2] {
        self.corners.map(Vec3::from_bits)
    }

    pub fn is_mirrored(&self) -> bool {
        self.is_mirrored == 1
    }
}

#[derive(Clone, Copy)]
pub struct Skinning<'a> {
    pub influences: &'a [Influence],
    pub bones: &'a [Bone],
    /// From the mesh's space to the skin's, with 22 fraction bits.
    pub scale: i32,
    pub offset: [i32; 3],
    pub is_mirrored: bool,
}

impl Skinning<'_> {
    /// The weighted mean of where the vertex's joints take a point, or else a direction.
    #[inline(never)]
    fn apply(&self, index: usize, vector: &[i32; 3], is_point: bool) -> Vec3 {
        let (mut sums, Some(influence)) = ([0; 3], self.influences.get(index)) else {
            return Vec3::ZERO;
        };
        for (&joint, &weight) in influence.joints.iter().zip(&influence.weights) {
            let (1.., Some(bone)) = (weight, self.bones.get(usize::from(joint))) else {
                break;
            };
            for (axis, sum) in sums.iter_mut().enumerate() {
                let shift = if is_point { bone.translation[axis] } else { 0 };
                let moved =
                    wide::saturate((wide::dot(&bone.rows[axis], vector) >> 22) + i64::from(shift));
                // 255 of these are one, to 24 bits.
                *sum += wide::product(moved, i32::from(weight) * 0x01_0101);
            }
        }
        if self.is_mirrored {
            sums[0] = -sums[0];
        }
        Vec3::from_bits(sums.map(|sum| wide::saturate((sum + (sum >> 24) + (1 << 23)) >> 24)))
    }
}

#[derive(Clone, Copy)]
pub struct Bend<'a> {
    pub pen: Pen,
    pub records: &'a Records<'a>,
    pub morphs: &'a [Morph],
    pub weights: &'a [I8F24],
    pub skinning: Option<Skinning<'a>>,
}

impl Bend<'_> {
    /// Adds each target's `delta`, times its weight.
    #[inline(always)]
    fn morph(&self, mut vector: Vec3, delta: impl Fn(&Morph) -> Option<[i32; 3]>) -> Vec3 {
        for (morph, weight) in self.morphs.iter().zip(self.weights) {
            if *weight != I8F24::ZERO
                && let Some(delta) = delta(morph)
            {
                let weighted = |part| wide::saturate(wide::product(part, weight.to_bits()) >> 24);
                vector += Vec3::from_bits(delta.map(weighted));
            }
        }
        vector
    }

    #[inline(never)]
    fn position(&self, index: usize, rest: Vec3) -> Vec3 {
        let mut position = self.morph(rest, |morph| {
            let delta = self
                .records
                .table::<PositionDelta>(morph.positions)
                .get(index)?;
            Some(delta.map(|part| i32::from(part) << morph.shift))
        });
        if let Some(skinning) = &self.skinning {
            let mut point = position.to_bits();
            for (part, offset) in point.iter_mut().zip(skinning.offset) {
                *part = wide::saturate(
                    (wide::product(*part, skinning.scale) >> 22) + i64::from(offset),
                );
            }
            position = skinning.apply(index, &point, true);
        }
        self.pen.keep(position)
    }

    #[inline(never)]
    fn normal(&self, index: usize, rest: Vec3) -> Vec3 {
        let mut normal = self.morph(rest, |morph| {
            let delta = self
                .records
                .table::<NormalDelta>(morph.normals)
                .get(index)?;
            Some(delta.map(|part| i32::from(part.to_bits()) << 10))
        });
        if let Some(skinning) = &self.skinning {
            // Longer, so that it keeps its direction through a joint that has shrunk.
            normal = skinning.apply(
                index,
                &normal.times(I16F16::const_from_int(64)).to_bits(),
                false,
            );
        }
        curves::direction(normal).0
    }
}

/// A posed model's mesh. One type serves rigid parts too, so that each shader is linked once.
#[derive(Clone, Copy)]
pub struct Flexed<'a> {
    pub baked: BakedMesh<'a>,
    pub bend: Option<Bend<'a>>,
}

impl Sealed for Flexed<'_> {}

impl Geometry for Flexed<'_> {
    type Style = Fill;
    type Piece<'a>
        = FlexedPiece<'a>
    where
        Self: 'a;

    const MESHLETS: bool = true;

    fn style(&self) -> Fill {
        Fill
    }

    fn outline(&self) -> Outline<'_> {
        let rigid = self.baked.outline();
        self.bend.as_ref().map_or(rigid, |bend| Outline {
            grid: bend.pen.grid,
            meshlets: &[],
            ..rigid
        })
    }

    #[inline(always)]
    fn piece(&self, cluster: u32, wanted: u64) -> FlexedPiece<'_> {
        FlexedPiece {
            rigid: self.baked.piece(cluster, wanted),
            bend: self.bend.as_ref(),
        }
    }
}

pub struct FlexedPiece<'a> {
    rigid: BakedPiece<'a>,
    bend: Option<&'a Bend<'a>>,
}

impl Piece for FlexedPiece<'_> {
    #[inline(always)]
    fn taken(&self) -> u64 {
        self.rigid.taken()
    }

    #[inline(always)]
    fn triangles(&self) -> &[Triangle] {
        self.rigid.triangles()
    }

    #[inline(always)]
    fn slots(&self) -> usize {
        self.rigid.slots()
    }

    #[inline(always)]
    fn position(&self, slot: usize) -> GridPoint {
        let Some(bend) = self.bend else {
            return self.rigid.position(slot);
        };
        let Vertex {
            index, position, ..
        } = self.rigid.vertex(slot, false);
        bend.pen.grid.point(bend.position(index, position))
    }

    #[inline(always)]
    fn narrow_positions(&self) -> Option<&[[i16; 3]]> {
        self.rigid
            .narrow_positions()
            .filter(|_| self.bend.is_none())
    }

    #[inline(always)]
    fn vertex(&self, slot: usize, back: bool) -> Vertex {
        let mut vertex = self.rigid.vertex(slot, false);
        if let Some(bend) = self.bend {
            vertex.position = bend.position(vertex.index, vertex.position);
            vertex.normal = bend.normal(vertex.index, vertex.normal);
        }
        vertex.seen_from(back)
    }
}
