//! Where a mesh's surface is, and which way it faces, as the eye has it.

use super::unit::NORMAL_BITS;
use crate::{Affine, I16F16, NormalMatrix, Placement, Vec3, Vertex};

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct View {
    /// From the mesh's space to the world's, with the eye at the origin.
    transform: Affine,
    normals: NormalMatrix,
    /// Without perspective, the direction towards the eye, long enough to interpolate.
    pub parallel: Option<Vec3>,
}

impl View {
    pub const UNPLACED: Self = Self {
        transform: Affine::IDENTITY,
        normals: NormalMatrix::IDENTITY,
        parallel: None,
    };

    pub fn new(placement: &Placement<'_>) -> Self {
        let (camera, transform) = (placement.camera(), placement.transform());
        let backward = || camera.forward() * I16F16::const_from_int(-256);
        Self {
            transform: Affine::new(transform.linear, transform.translation - camera.eye()),
            normals: NormalMatrix::new(&transform.linear),
            parallel: (!camera.is_perspective()).then(backward),
        }
    }

    /// The normal with [`NORMAL_BITS`], and half the way to the eye, which fits a varying's range.
    #[inline(always)]
    pub fn varyings(&self, vertex: &Vertex) -> [Vec3; 2] {
        let normal = self.normals.apply(vertex.normal);
        let from_eye = self.transform.apply(vertex.position);
        [
            each_part(normal, |part| part << (NORMAL_BITS - 16)),
            each_part(from_eye, |part| -(part >> 1u32)),
        ]
    }
}

#[inline(always)]
fn each_part(Vec3 { x, y, z }: Vec3, change: impl Fn(I16F16) -> I16F16) -> Vec3 {
    Vec3::new(change(x), change(y), change(z))
}
