use core::ops::Mul;

use fixed::types::I16F16;

use super::{Angle, Mat3, Quat, Vec3};

/// Where something is: a matrix, and then a move.
///
/// Steps apply in the order in which they are written:
///
/// ```
/// # use smalti::{Angle, Affine, Vec3};
/// const PLACE: Affine = Affine::IDENTITY
///     .rotate_y(Angle::degrees(90))
///     .translate(Vec3::ints(0, 2, 0));
/// assert_eq!(PLACE.apply(Vec3::X), Vec3::ints(0, 2, -1));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[must_use]
pub struct Affine {
    /// Applied first.
    pub linear: Mat3,
    /// Where the origin lands.
    pub translation: Vec3,
}

impl Affine {
    /// Leaves everything where it is.
    pub const IDENTITY: Self = Self::new(Mat3::IDENTITY, Vec3::ZERO);

    /// `linear`, and then a move by `translation`.
    pub const fn new(linear: Mat3, translation: Vec3) -> Self {
        Self {
            linear,
            translation,
        }
    }

    /// This, and then a move.
    pub const fn translate(self, offset: Vec3) -> Self {
        Self::new(self.linear, self.translation.plus(offset))
    }

    /// This, and then a rotation about the origin.
    pub const fn rotate(self, rotation: Quat) -> Self {
        self.then(&Self::new(rotation.to_matrix(), Vec3::ZERO))
    }

    /// This, and then a turn about the x axis.
    pub const fn rotate_x(self, angle: Angle) -> Self {
        self.then(&Self::new(Mat3::about_axis(0, angle), Vec3::ZERO))
    }

    /// This, and then a turn about the y axis.
    pub const fn rotate_y(self, angle: Angle) -> Self {
        self.then(&Self::new(Mat3::about_axis(1, angle), Vec3::ZERO))
    }

    /// This, and then a turn about the z axis.
    pub const fn rotate_z(self, angle: Angle) -> Self {
        self.then(&Self::new(Mat3::about_axis(2, angle), Vec3::ZERO))
    }

    /// This, and then a change of size about the origin.
    pub const fn scale(self, factor: I16F16) -> Self {
        self.stretch(Vec3::new(factor, factor, factor))
    }

    /// This, and then a factor along each axis. A negative one mirrors.
    pub const fn stretch(self, factors: Vec3) -> Self {
        self.then(&Self::new(Mat3::from_scale(factors), Vec3::ZERO))
    }

    /// This, and then `next`; the same as `next * self`.
    pub const fn then(&self, next: &Self) -> Self {
        Self::new(self.linear.then(&next.linear), next.apply(self.translation))
    }

    /// Where `point` lands.
    pub const fn apply(&self, point: Vec3) -> Vec3 {
        self.linear.apply(point).plus(self.translation)
    }
}

impl Mul for Affine {
    type Output = Self;

    fn mul(self, first: Self) -> Self {
        first.then(&self)
    }
}
