use fixed::types::I16F16;

use super::depth::DepthMap;
use crate::math::wide::{self, Scaled};
use crate::math::{Affine, Angle, Mat3, NormalMatrix, Quat, Vec3, scalar};

/// A point of view and a lens. Pixels are square, so the screen's shape decides the width in view.
///
/// A new camera stands at the origin, looks down -z with +y up, and sees from 0.1 to 100.
///
/// ```
/// # use smalti::{Angle, Camera, Vec3};
/// const CAMERA: Camera =
///     Camera::perspective(Angle::degrees(60)).look_at(Vec3::ints(2, 2, 3), Vec3::ZERO);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[must_use]
pub struct Camera {
    /// Rows: right, down and forward. The exponent is zero.
    pub(crate) axes: Mat3,
    pub(crate) eye: Vec3,
    /// One over half the height in view; with perspective, at a distance of one.
    pub(crate) zoom: Scaled,
    /// In steps of `I16F16`, like `far`, which is greater.
    pub(super) near: i32,
    pub(super) far: i32,
    pub(super) depth: DepthMap,
    pub(crate) perspective: bool,
    pub(super) spans_shorter_side: bool,
}

const ONE: i32 = 1 << 30;

impl Camera {
    /// Sees `field_of_view` from the top of the screen to the bottom: less than a half turn.
    pub const fn perspective(field_of_view: Angle) -> Self {
        let (sin, cos) = field_of_view.half().precise_sin_cos();
        let (sin, cos) = (sin.to_bits().unsigned_abs(), cos.to_bits().unsigned_abs());
        Self::new(true, Scaled::ratio(cos as u64, sin as u64))
    }

    /// Sees `half_height` above and below the middle of the screen, at any distance.
    pub const fn orthographic(half_height: I16F16) -> Self {
        Self::new(
            false,
            Scaled::ratio(1 << 16, half_height.to_bits().unsigned_abs() as u64),
        )
    }

    const fn new(perspective: bool, zoom: Scaled) -> Self {
        const NEAR: i32 = scalar(0.1).to_bits();
        const FAR: i32 = 100 << 16;
        Self {
            axes: Mat3 {
                rows: [[ONE, 0, 0], [0, -ONE, 0], [0, 0, -ONE]],
                exponent: 0,
            },
            eye: Vec3::ZERO,
            zoom,
            near: NEAR,
            far: FAR,
            depth: if perspective {
                const { DepthMap::perspective(NEAR, FAR) }
            } else {
                const { DepthMap::orthographic(NEAR, FAR) }
            },
            perspective,
            spans_shorter_side: false,
        }
    }

    /// Sees only what lies between the distances `near` and `far`.
    ///
    /// With perspective, depth steps by `distance^2 / (65536 * near)`, so set `near` as far out as
    /// the scene allows; it is kept above zero. `far` is kept beyond `near`.
    pub const fn range(mut self, near: I16F16, far: I16F16) -> Self {
        self.near = match near.to_bits() {
            ..=0 if self.perspective => 1,
            i32::MAX => i32::MAX - 1,
            near => near,
        };
        self.far = if far.to_bits() > self.near {
            far.to_bits()
        } else {
            self.near + 1
        };
        self.depth = if self.perspective {
            DepthMap::perspective(self.near, self.far)
        } else {
            DepthMap::orthographic(self.near, self.far)
        };
        self
    }

    /// Measures the field of view along the screen's shorter side, so that what fits a wide screen
    /// fits a tall one.
    pub const fn span_shorter_side(mut self) -> Self {
        self.spans_shorter_side = true;
        self
    }

    /// Stands at `eye` and looks at `target`, with +y up.
    pub const fn look_at(self, eye: Vec3, target: Vec3) -> Self {
        self.look_at_with_up(eye, target, Vec3::Y)
    }

    /// Stands at `eye` and looks at `target`, with `up` towards the top of the screen.
    ///
    /// Looking along `up`, the top is -z instead, or else +y. With `target` at `eye`, it looks
    /// down -z.
    pub const fn look_at_with_up(mut self, eye: Vec3, target: Vec3, up: Vec3) -> Self {
        let (from, to) = (eye.to_wide(), target.to_wide());
        let forward = match wide::unit([to[0] - from[0], to[1] - from[1], to[2] - from[2]]) {
            Some(forward) => forward,
            None => [0, 0, -ONE],
        };
        let right = match wide::unit(wide::cross(&forward, &up.to_bits())) {
            Some(right) => right,
            None => match wide::unit(wide::cross(&forward, &[0, 0, -1])) {
                Some(right) => right,
                None => [-forward[2], 0, 0],
            },
        };
        let [x, y, z] = wide::cross(&forward, &right);
        self.axes.rows = [
            right,
            [(x >> 30) as i32, (y >> 30) as i32, (z >> 30) as i32],
            forward,
        ];
        self.eye = eye;
        self
    }

    /// Stands at `eye`, turned by `orientation` from looking down -z.
    pub const fn pose(mut self, eye: Vec3, orientation: Quat) -> Self {
        let [right, up, back] = orientation.to_matrix().transpose().rows;
        self.axes.rows = [
            right,
            [-up[0], -up[1], -up[2]],
            [-back[0], -back[1], -back[2]],
        ];
        self.eye = eye;
        self
    }

    /// Where it stands.
    pub const fn eye(&self) -> Vec3 {
        self.eye
    }

    /// The direction in which it looks, of length one.
    pub const fn forward(&self) -> Vec3 {
        let [x, y, z] = self.axes.rows[2];
        Vec3::from_wide([x as i64, y as i64, z as i64], -14)
    }

    /// Whether it has perspective.
    pub const fn is_perspective(&self) -> bool {
        self.perspective
    }

    /// The distance to the near plane.
    pub const fn near(&self) -> I16F16 {
        I16F16::from_bits(self.near)
    }

    /// The distance to the far plane.
    pub const fn far(&self) -> I16F16 {
        I16F16::from_bits(self.far)
    }

    /// Something at `transform` in the world, seen by this camera.
    pub const fn place(&self, transform: Affine) -> Placement<'_> {
        Placement {
            camera: self,
            transform,
            instance: 0,
        }
    }
}

/// Where something is, and what looks at it. A `&Camera` converts to one that moves nothing.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Placement<'a> {
    pub(crate) camera: &'a Camera,
    pub(crate) transform: Affine,
    pub(crate) instance: u32,
}

impl Placement<'_> {
    /// What looks.
    pub const fn camera(&self) -> &Camera {
        self.camera
    }

    /// Which of a draw's [instances](crate::Draw::instances) this is, or zero.
    pub const fn instance(&self) -> u32 {
        self.instance
    }

    /// Takes the mesh's normals to the world. Find it once, in [`Shader::prepare`](crate::Shader::prepare).
    #[inline(always)]
    pub fn normal_matrix(&self) -> NormalMatrix {
        NormalMatrix::new(&self.transform.linear)
    }

    /// From the mesh's space to the world's.
    pub const fn transform(&self) -> &Affine {
        &self.transform
    }
}

impl<'a> From<&'a Camera> for Placement<'a> {
    fn from(camera: &'a Camera) -> Self {
        camera.place(Affine::IDENTITY)
    }
}
