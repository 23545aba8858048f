//! A camera that is moved about a point, in a model's world.

use std::f64::consts::{FRAC_PI_2, TAU};

use glam::{DQuat, DVec2, DVec3};
use smalti::fixed::types::{I2F30, U0F32};
use smalti::{Angle, Camera, I16F16, Quat, Vec3, format};
use smalti_demos::internal::StillLife;

use crate::error::Error;

/// Distances are kept within this, a little short of where `I16F16` ends.
const RANGE: f64 = 32_000.0;
/// A baked model and all its clips lie within 8,000 of the origin on each axis.
const WORLD_RADIUS: f64 = 13_900.0;
/// With the world shrunk by the least `I16F16`, an eye and a target this far out are still in range.
const FARTHEST: f64 = 1e9;
/// The nearest and the farthest that zooming goes, in radii of the model.
const ZOOM: [f64; 2] = [1e-3, 100.0];

/// A sphere around a model.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Ball {
    pub center: DVec3,
    /// Above zero.
    pub radius: f64,
}

/// A camera, and the point that it turns about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Orbit {
    model: Ball,
    target: DVec3,
    /// From looking down -z.
    orientation: DQuat,
    distance: f64,
    lens: Lens,
    spans_shorter_side: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Lens {
    Perspective { turns: U0F32 },
    Orthographic { half_height: f64 },
}

impl Orbit {
    /// Sees what a model's own camera does, and turns about a point as deep as the model's middle.
    pub(super) fn new(camera: &format::Camera, model: Ball) -> Self {
        let orientation = DQuat::from_array(camera.orientation.map(I2F30::to_num));
        let orientation = glam::DVec4::from(orientation).try_normalize();
        let orientation = orientation.map_or(DQuat::IDENTITY, DQuat::from_vec4);
        let eye = DVec3::from(camera.eye.map(I16F16::to_num::<f64>));
        let forward = orientation * DVec3::NEG_Z;
        let distance = (model.center - eye).dot(forward).max(model.radius / 8.0);
        Self {
            model,
            target: eye + forward * distance,
            orientation,
            distance,
            lens: match camera.field_of_view {
                turns if turns.is_zero() => Lens::Orthographic {
                    half_height: camera.half_height.to_num(),
                },
                turns => Lens::Perspective { turns },
            },
            spans_shorter_side: camera.spans_shorter_side == 1,
        }
    }

    /// Sees what the built-in scene's own camera does.
    pub(super) fn of_still_life() -> Self {
        let [eye, center] = [StillLife::EYE, StillLife::TARGET].map(float);
        Self {
            model: Ball {
                center,
                radius: StillLife::RADIUS.to_num(),
            },
            target: center,
            orientation: upright(eye - center),
            distance: eye.distance(center),
            lens: Lens::Perspective {
                turns: StillLife::FIELD_OF_VIEW.turns(),
            },
            spans_shorter_side: true,
        }
    }

    /// With +y up. The eye stays if it is not given, and the target is then the model's middle.
    pub(super) fn aim(self, eye: Option<DVec3>, target: Option<DVec3>) -> Result<Self, Error> {
        let eye = eye.unwrap_or(self.eye());
        let target = target.unwrap_or(self.model.center);
        if !(eye.length() < FARTHEST && target.length() < FARTHEST) {
            return Err(Error::TooFar);
        }
        let back = (eye - target).try_normalize().ok_or(Error::EyeAtTarget)?;
        Ok(Self {
            target,
            orientation: upright(back),
            distance: eye.distance(target),
            ..self
        })
    }

    /// The same view of a model that has been baked again.
    pub(super) fn around(self, model: Ball) -> Self {
        Self { model, ..self }
    }

    /// Drags the model right and down by these angles in radians. It stops at the poles.
    pub fn turn(&mut self, by: DVec2) {
        let up = self.orientation * DVec3::Y;
        let rise = (self.orientation * DVec3::Z).y.atan2(up.y);
        let tilt = (rise + by.y).clamp(rise.min(-FRAC_PI_2), rise.max(FRAC_PI_2)) - rise;
        let turned =
            DQuat::from_rotation_y(-by.x) * self.orientation * DQuat::from_rotation_x(-tilt);
        self.orientation = turned.normalize();
    }

    /// Drags the model right and down by so many pixels of a screen of this size.
    pub fn pan(&mut self, by: DVec2, screen: DVec2) {
        let pixels = match self.spans_shorter_side {
            true => screen.min_element(),
            false => screen.y,
        };
        let by = by * 2.0 * self.half_height() / pixels;
        let target = self.target + self.orientation * DVec3::new(-by.x, by.y, 0.0);
        self.target = target.clamp_length_max(FARTHEST);
    }

    /// Makes the model `factor` times as large.
    pub fn zoom(&mut self, factor: f64) {
        let length = match &mut self.lens {
            Lens::Perspective { .. } => &mut self.distance,
            Lens::Orthographic { half_height } => half_height,
        };
        let [least, most] = ZOOM.map(|radii| radii * self.model.radius);
        *length = (*length / factor).clamp(least.min(*length), most.max(*length));
    }

    pub(super) fn target(&self) -> DVec3 {
        self.target
    }

    /// The camera, in a world that is scaled by the number that comes with it. That is one, unless
    /// the model is too far away for `I16F16`.
    pub(super) fn camera(&self) -> (Camera, I16F16) {
        let (eye, radius) = (self.eye(), self.model.radius);
        let mut reach = eye.length() + WORLD_RADIUS;
        if let Lens::Orthographic { half_height } = self.lens {
            reach = reach.max(half_height);
        }
        let scale = (RANGE / reach).log2().floor().clamp(-16.0, 0.0).exp2();
        let length = |length: f64| I16F16::saturating_from_num(length * scale);
        let lens = match self.lens {
            Lens::Perspective { turns } => Camera::perspective(Angle::from_turns(turns)),
            Lens::Orthographic { half_height } => Camera::orthographic(length(half_height)),
        };
        let lens = match self.spans_shorter_side {
            true => lens.span_shorter_side(),
            false => lens,
        };
        let orientation = Quat::from_xyzw(self.orientation.to_array().map(I2F30::from_num));
        let camera = lens
            .pose(fixed(eye * scale), orientation)
            .range(length(self.distance.min(radius) / 100.0), I16F16::MAX);
        (camera, I16F16::from_num(scale))
    }

    /// The camera, with its near plane moved up to the ball, for a scene that cannot fit its own.
    pub(super) fn camera_on_ball(&self) -> Camera {
        let (camera, _) = self.camera();
        let depth = (self.eye() - self.model.center).dot(self.orientation * DVec3::Z);
        let near = (depth - self.model.radius).max(self.distance / 16.0);
        camera.range(I16F16::saturating_from_num(near), camera.far())
    }

    fn eye(&self) -> DVec3 {
        self.target + self.orientation * DVec3::Z * self.distance
    }

    /// Of what is in view at the target.
    fn half_height(&self) -> f64 {
        match self.lens {
            Lens::Perspective { turns } => {
                self.distance * (turns.to_num::<f64>() * TAU / 2.0).tan()
            }
            Lens::Orthographic { half_height } => half_height,
        }
    }
}

/// Looking against `back`, with +y up.
fn upright(back: DVec3) -> DQuat {
    let rise = back.y.atan2(back.x.hypot(back.z));
    DQuat::from_rotation_y(back.x.atan2(back.z)) * DQuat::from_rotation_x(-rise)
}

pub(super) fn float(point: Vec3) -> DVec3 {
    DVec3::from([point.x, point.y, point.z].map(I16F16::to_num::<f64>))
}

/// Saturates.
pub(super) fn fixed(point: DVec3) -> Vec3 {
    let [x, y, z] = point.to_array().map(I16F16::saturating_from_num);
    Vec3::new(x, y, z)
}
