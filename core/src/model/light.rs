//! A model's lights, for programs that shade it in their own way.

use fixed::types::I16F16;

use super::general::times;
use super::lamps;
use super::records::{Records, vector};
use crate::format::{Lamp, Light};
use crate::math::Vec3;

/// A directional, point or spot light of a [`Model`](super::Model), in its world.
#[derive(Clone, Copy, Debug)]
pub struct ModelLight<'a>(Source<'a>);

#[derive(Clone, Copy, Debug)]
enum Source<'a> {
    Far(&'a Light),
    Near(&'a Lamp),
}

impl<'a> ModelLight<'a> {
    pub(super) fn all(records: &Records<'a>) -> impl Iterator<Item = Self> + use<'a> {
        let lamps = records.table(records.header.lamps).iter().map(Source::Near);
        records
            .lights
            .iter()
            .map(Source::Far)
            .chain(lamps)
            .map(Self)
    }

    /// Where it is, unless it is directional.
    pub fn position(&self) -> Option<Vec3> {
        match self.0 {
            Source::Far(_) => None,
            Source::Near(lamp) => Some(vector(lamp.position)),
        }
    }

    /// The direction towards it from `point`, of length one.
    pub fn toward(&self, point: Vec3) -> Vec3 {
        match self.0 {
            Source::Far(light) => vector(light.toward),
            Source::Near(lamp) => (vector(lamp.position) - point).fast_normalize(),
        }
    }

    /// The red, green and blue that it adds at `point`, where the `normal` is of length one.
    pub fn shine(&self, point: Vec3, normal: Vec3) -> [I16F16; 3] {
        match self.0 {
            Source::Far(light) => {
                let facing = normal.fast_dot(vector(light.toward)).max(I16F16::ZERO);
                light.color.map(|color| times(facing, color))
            }
            Source::Near(lamp) => lamps::shine(lamp, point, normal).unwrap_or_default(),
        }
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for ModelLight<'_> {
    fn format(&self, out: defmt::Formatter<'_>) {
        defmt::write!(out, "ModelLight({})", self.position());
    }
}
