//! Boxes, as users give them.

use fixed::types::I16F16;

use crate::math::{Affine, Vec3};
use crate::mesh::{Geometry, Grid};

/// A box whose sides lie along the axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Aabb([Vec3; 2]);

impl Aabb {
    /// Between any two opposite corners.
    pub const fn new(corner: Vec3, opposite: Vec3) -> Self {
        Self([corner, opposite])
    }

    /// Around a mesh, in the mesh's own space.
    pub fn of(mesh: &impl Geometry) -> Self {
        Self(mesh.outline().grid.corners().into())
    }

    /// Its least and its greatest corner.
    pub fn corners(&self) -> [Vec3; 2] {
        [self.each_axis(I16F16::min), self.each_axis(I16F16::max)]
    }

    /// Around this box, once it has been through `transform`.
    pub(crate) fn moved(&self, transform: &Affine) -> Self {
        let mut spread = transform.linear;
        (spread.rows.as_flattened_mut().iter_mut()).for_each(|entry| *entry = entry.abs());
        let half = self
            .each_axis(|a, b| I16F16::from_bits((a.to_bits().abs_diff(b.to_bits()) / 2) as i32));
        let (middle, half) = (transform.apply(self.center()), spread.apply(half));
        Self([middle - half, middle + half])
    }

    pub(crate) fn union(self, other: Self) -> Self {
        let ([least, most], [other_least, other_most]) = (self.corners(), other.corners());
        Self([
            Self([least, other_least]).each_axis(I16F16::min),
            Self([most, other_most]).each_axis(I16F16::max),
        ])
    }

    /// Its middle.
    pub const fn center(&self) -> Vec3 {
        let [a, b] = self.0;
        Vec3::new(a.x.mean(b.x), a.y.mean(b.y), a.z.mean(b.z))
    }

    pub(crate) const fn diagonal(&self) -> Vec3 {
        let [a, b] = self.0;
        Vec3::new(
            a.x.saturating_sub(b.x),
            a.y.saturating_sub(b.y),
            a.z.saturating_sub(b.z),
        )
    }

    pub(super) fn grid(&self) -> Grid {
        // What is inside has been through a transform, which rounds.
        const SLACK: I16F16 = I16F16::from_bits(4);
        Grid::around(
            self.each_axis(|a, b| a.min(b).saturating_sub(SLACK)),
            self.each_axis(|a, b| a.max(b).saturating_add(SLACK)),
        )
    }

    fn each_axis(&self, join: impl Fn(I16F16, I16F16) -> I16F16) -> Vec3 {
        let [a, b] = self.0;
        Vec3::new(join(a.x, b.x), join(a.y, b.y), join(a.z, b.z))
    }
}
