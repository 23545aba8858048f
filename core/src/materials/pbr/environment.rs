//! A baked environment, read in place.

use core::fmt;

use super::cube::{Cube, LIGHT_BITS, Place, Rgb};
use super::share::{SHARE_BITS, WHOLE};
use super::sun::Sunlight;
use super::tone::Exposure;
use super::unit::shortened;
use crate::format::{ENVIRONMENT_MAGIC, ENVIRONMENT_VERSION};
use crate::{Error, I16F16, Radiance, Rgba, Vec3};

const MAGIC: u32 = u32::from_le_bytes(ENVIRONMENT_MAGIC);
const HEADER_BYTES: usize = 36;
/// Of roughness, evenly from 0 to 1.
const LEVELS: usize = 6;
/// The BRDF table's steps of roughness, and of the cosine. It has an entry at both ends.
const TABLE_STEPS: usize = 32;
const TABLE_BYTES: usize = size_of::<Table>();

type Table = [[[u8; 4]; TABLE_STEPS + 1]; TABLE_STEPS + 1];

/// The light that arrives from every direction, as `smalti-bake` makes it of an HDR image. It lights
/// [`Pbr`](crate::materials::Pbr) surfaces.
#[derive(Clone, Copy)]
pub struct Environment<'a> {
    /// In each entry, the two shares add up to less than one.
    table: &'a Table,
    irradiance: Cube<'a>,
    levels: [Cube<'a>; LEVELS],
    pub(super) sun: Sunlight,
}

const fn word(bytes: &[u8], at: usize) -> u32 {
    u32::from_le_bytes([bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]])
}

const fn half(bytes: &[u8], at: usize) -> u16 {
    u16::from_le_bytes([bytes[at], bytes[at + 1]])
}

const fn sun(header: &[u8]) -> Result<Sunlight, Error> {
    let (mut toward, mut color, mut square, mut i) = ([0; 3], [0; 3], 0, 0);
    while i < 3 {
        toward[i] = half(header, 22 + 2 * i) as i16 as i32;
        color[i] = half(header, 28 + 2 * i) as u32;
        square += toward[i].pow(2) as u32;
        i += 1;
    }
    let roughness = half(header, 34) as u32;
    if square.abs_diff(1 << 28) > 1 << 17 || roughness > WHOLE {
        return Err(Error::CorruptEnvironment("sun"));
    }
    Ok(Sunlight::new(toward, color, roughness))
}

impl<'a> Environment<'a> {
    /// Checks a blob, and borrows it. It may have any alignment, so `include_bytes!` will do.
    ///
    /// # Errors
    ///
    /// If the bytes are not a whole, valid environment of a known version.
    pub const fn from_bytes(bytes: &'a [u8]) -> Result<Self, Error> {
        let given = bytes.len();
        if given < 4 || word(bytes, 0) != MAGIC {
            return Err(Error::NotAnEnvironment);
        }
        if given >= 8 && word(bytes, 4) != ENVIRONMENT_VERSION {
            return Err(Error::EnvironmentVersion(word(bytes, 4)));
        }
        let mut expected = HEADER_BYTES + TABLE_BYTES;
        if given < HEADER_BYTES {
            return Err(Error::EnvironmentLength { given, expected });
        }
        let (mut cubes, mut i) = ([Cube::EMPTY; 1 + LEVELS], 0);
        while i < cubes.len() {
            let side = half(bytes, 8 + 2 * i);
            if side == 0 || side > Cube::LARGEST_SIDE {
                return Err(Error::CorruptEnvironment("cube size"));
            }
            let start = expected;
            expected += Cube::bytes(side);
            if expected <= given {
                cubes[i] = Cube::new(bytes.split_at(expected).0.split_at(start).1, side);
            }
            i += 1;
        }
        if given != expected {
            return Err(Error::EnvironmentLength { given, expected });
        }
        let (header, rest) = bytes.split_at(HEADER_BYTES);
        let (entries, mut i) = (rest.split_at(TABLE_BYTES).0.as_chunks::<4>().0, 0);
        while i < entries.len() {
            if half(&entries[i], 0) as u32 + half(&entries[i], 2) as u32 >= WHOLE {
                return Err(Error::CorruptEnvironment("BRDF table"));
            }
            i += 1;
        }
        let table = &entries.as_chunks().0.as_chunks().0[0];
        let [irradiance, levels @ ..] = cubes;
        match sun(header) {
            Ok(sun) => Ok(Self {
                table,
                irradiance,
                levels,
                sun,
            }),
            Err(error) => Err(error),
        }
    }

    /// The direction towards its strongest light, of length one: where shadows are cast from.
    pub fn toward_sun(&self) -> Vec3 {
        let [x, y, z] = self.sun.toward.map(|part| I16F16::from_bits(part << 2));
        Vec3::new(x, y, z)
    }

    /// The colour of a white matte surface that faces that light, and has no other. It is black if no
    /// light stands out, as under an overcast sky.
    pub fn sun_color(&self) -> Radiance {
        let fixed = |channel: u32| I16F16::from_bits((channel << (16 - LIGHT_BITS)) as i32);
        Radiance::new(self.sun.color.map(fixed))
    }

    /// What is seen in a direction of any length, to draw behind a scene. It is tone-mapped as a
    /// [`Pbr`](crate::materials::Pbr) of this [`exposure`](crate::materials::Pbr::exposure) is.
    #[inline(always)]
    pub fn sky(&self, direction: Vec3, exposure: I16F16) -> Rgba {
        let light = self.levels[0].sample(Place::new(shortened(direction)));
        Exposure::new(exposure).display(light, u8::MAX)
    }

    /// What a white matte surface with this normal gives back, without the sun.
    #[inline(always)]
    pub(super) fn diffuse(&self, normal: [i32; 3]) -> Rgb {
        self.irradiance.sample(Place::new(normal))
    }

    /// The light around a mirrored ray, without the sun. `roughness` is at most [`WHOLE`].
    #[inline(always)]
    pub(super) fn blurred(&self, ray: [i32; 3], roughness: u32) -> Rgb {
        // In 64ths, rounded so that a roughness of so many fifths reads one level alone.
        let level = (roughness * (LEVELS as u32 - 1) + (1 << (SHARE_BITS - 7))) >> (SHARE_BITS - 6);
        let (index, beyond, place) = (level as usize / 64, level % 64, Place::new(ray));
        let sharper = self.levels[index.min(LEVELS - 1)].sample(place);
        if beyond == 0 {
            return sharper;
        }
        let softer = self.levels[(index + 1).min(LEVELS - 1)].sample(place);
        let channel = |i: usize| (sharper[i] * (64 - beyond) + softer[i] * beyond) / 64;
        [channel(0), channel(1), channel(2)]
    }

    /// A surface reflects `scale * f0 + bias` of that light, if it reflects `f0` head on. This gives
    /// `[scale, bias]`, which add up to less than [`WHOLE`]. `facing` is below 2^14, which is one.
    #[inline(always)]
    pub(super) fn reflectance(&self, facing: u32, roughness: u32) -> [u32; 2] {
        let row = (roughness * TABLE_STEPS as u32 + WHOLE / 2) as usize >> SHARE_BITS;
        let (row, column) = (&self.table[row.min(TABLE_STEPS)], facing as usize >> 9);
        let (before, after) = (&row[column], &row[column + 1]);
        // Both shares at once: each has four bits to spare.
        let along = facing >> 5 & 15;
        let both = u32::from_le_bytes(*before) * (16 - along) + u32::from_le_bytes(*after) * along;
        [(both & 0xffff) >> 4, both >> 20]
    }
}

impl fmt::Debug for Environment<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Environment")
            .field("side", &self.levels[0].side())
            .field("sun", &self.sun)
            .finish_non_exhaustive()
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Environment<'_> {
    fn format(&self, out: defmt::Formatter<'_>) {
        let side = self.levels[0].side();
        defmt::write!(out, "Environment(side {=u16}, {})", side, self.sun);
    }
}
