//! Writes an environment in the format of `docs/format.md`.

use glam::DVec3;
use smalti::format::{ENVIRONMENT_MAGIC, ENVIRONMENT_VERSION};

use super::gather::{Lobe, Tree};
use super::panorama::Panorama;
use super::{brdf, sun};

/// One, for a direction, a share of light and light.
const UNIT: f64 = 16384.0;
const WHOLE: f64 = 4096.0;
const WHITE: f64 = 2048.0;
/// The side of the most blurred cube maps.
const SMALLEST: u32 = 8;

/// `side` is that of the sharpest cube map: [`SMALLEST`] to 256.
pub fn encode(mut panorama: Panorama, side: u32) -> Vec<u8> {
    let sun = sun::take(&mut panorama);
    let tree = Tree::new(&panorama);
    // A cell in the middle of a face spans `2 / side`. The first map is the irradiance.
    let mut cubes = vec![
        (SMALLEST, Lobe::Ggx(1.0)),
        (side, Lobe::Disc(2.5 / f64::from(side))),
    ];
    cubes.extend((1..=5).map(|level| {
        let lobe = Lobe::Ggx(f64::from(level) / 5.0);
        ((side.min(64) >> level).max(SMALLEST), lobe)
    }));

    let mut numbers: Vec<u16> = cubes.iter().map(|&(side, _)| side as u16).collect();
    numbers.extend((sun.toward.to_array()).map(|part| (part * UNIT).round() as i16 as u16));
    numbers.extend(texel(sun.color));
    numbers.push((sun.roughness * WHOLE).round() as u16);
    for [scale, bias] in brdf::table() {
        let [all, bias] = [scale + bias, bias].map(|it| (it * WHOLE).round().min(WHOLE - 1.0));
        numbers.extend([(all - bias) as u16, bias as u16]);
    }
    for (side, lobe) in cubes {
        numbers.extend(directions(side).map(tree.blurred(lobe)).flat_map(texel));
    }
    let mut bytes = [ENVIRONMENT_MAGIC, ENVIRONMENT_VERSION.to_le_bytes()].concat();
    bytes.extend(numbers.into_iter().flat_map(u16::to_le_bytes));
    bytes
}

/// What is too bright keeps its hue.
fn texel(color: DVec3) -> [u16; 3] {
    let gain = WHITE.min(f64::from(u16::MAX) / color.max_element());
    color.to_array().map(|it| (it * gain).round() as u16)
}

/// Of a cube map's texels, in order.
fn directions(side: u32) -> impl Iterator<Item = DVec3> {
    let row = side + 1;
    (0..6 * row * row).map(move |index| {
        let (face, mut direction) = ((index / (row * row)) as usize, DVec3::ZERO);
        let offset = |step: u32| f64::from(2 * (step % row)) - f64::from(side);
        direction[face / 2] = f64::from(side) * [1.0, -1.0][face % 2];
        direction[(face / 2 + 1) % 3] = offset(index);
        direction[(face / 2 + 2) % 3] = offset(index / row);
        direction.normalize()
    })
}
