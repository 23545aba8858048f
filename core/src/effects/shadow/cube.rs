//! Six maps around a point of light.

use fixed::types::{I16F16, I20F12};

use super::lamp::Lamp;
use super::projection::{Faces, Fitted, Kind, Projection, Quality};
use super::projection::{bits, lengthen, shorten, vector};
use super::taps::Width;
use crate::{Angle, Camera, Mat3, Vec3};

/// The projection of [`ShadowCamera::point`](super::ShadowCamera::point).
#[derive(Clone, Copy, Debug)]
pub struct Omnidirectional {
    pub(super) position: Vec3,
    pub(super) reach: I16F16,
}

impl Projection for Omnidirectional {}

impl Kind for Omnidirectional {
    const FACES: usize = 6;

    type Fitted = Bulb;

    fn fit(&self, quality: Quality) -> Bulb {
        Bulb {
            position: self.position,
            lamp: Lamp::new(const { Angle::degrees(45) }, self.reach, quality),
        }
    }
}

/// A lamp that faces along +x, -x, +y, -y, +z and -z. The faces overlap by the filter's width, so no
/// filter crosses an edge.
#[derive(Clone, Copy)]
pub struct Bulb {
    position: Vec3,
    lamp: Lamp,
}

/// From the world's axes to a face's right, down and forward.
#[inline(always)]
fn turned([x, y, z]: [i32; 3], face: usize) -> [i32; 3] {
    let [right, down, forward] = match face / 2 {
        0 => [y, z, x],
        1 => [z, x, y],
        _ => [x, y, z],
    };
    match face % 2 {
        0 => [right, down, forward],
        _ => [right.wrapping_neg(), down, forward.wrapping_neg()],
    }
}

impl Fitted for Bulb {
    type Varyings<F: Width> = (Vec3, Vec3);

    fn camera(&self, face: usize) -> Camera {
        let axes = [Vec3::X, Vec3::Y, Vec3::Z];
        let (along, down) = (axes[face / 2], axes[(face / 2 + 2) % 3]);
        let target = self.position + [along, -along][face % 2];
        (self.lamp.lens()).look_at_with_up(self.position, target, -down)
    }

    fn space(&self) -> (Vec3, &Mat3) {
        (self.position, &Mat3::IDENTITY)
    }

    fn varyings<F: Width>(&self, point: [i32; 3], normal: [i32; 3]) -> Self::Varyings<F> {
        (vector(self.lamp.scaled(point)), lengthen(normal))
    }

    fn light<F: Width>(&self, faces: Faces<'_>, (point, normal): Self::Varyings<F>) -> I16F16 {
        let point = bits(point);
        let axis = match point.map(i32::unsigned_abs) {
            [x, y, z] if x >= y && x >= z => 0,
            [_, y, z] if y >= z => 1,
            _ => 2,
        };
        let face = 2 * axis + usize::from(point[axis] < 0);
        let biased = (self.lamp).biased::<F>(turned(point, face), turned(shorten(normal), face));
        let Some(mut lookup) = self.lamp.lookup::<F>(biased) else {
            return I16F16::ONE;
        };
        // A large bias may take a point beyond the overlap.
        let least = I20F12::from_bits(F::TAPS << 11);
        let most = I20F12::from_bits(self.lamp.quality.side << 12) - least;
        lookup.place = lookup.place.map(|part| part.max(least).min(most));
        F::light(faces.face(face), lookup)
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Omnidirectional {
    fn format(&self, out: defmt::Formatter<'_>) {
        defmt::write!(out, "Omnidirectional({})", self.position);
    }
}
