//! Boxes, as users give them.

use fixed::types::I16F16;

use crate::math::Vec3;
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

    pub(super) const fn middle(&self) -> Vec3 {
        let [a, b] = self.0;
        Vec3::new(a.x.mean(b.x), a.y.mean(b.y), a.z.mean(b.z))
    }

    pub(super) const fn diagonal(&self) -> Vec3 {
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
