//! Texture sampling by OpenGL's rules.

use glam::{DVec2, DVec4};
use image::RgbaImage;

use super::unit;
use crate::scene::{Filter, Texture, Wrap};

/// The colour at `uv`, which changes by `slopes` in a pixel to the right and a pixel down.
pub fn sample(texture: &Texture, uv: DVec2, slopes: [DVec2; 2], level_bias: f64) -> DVec4 {
    let [across, down] = slopes.map(|slope| (slope * size(&texture.levels[0])).length());
    let level = across.max(down).log2() + level_bias;
    let filter = if level > 0.0 {
        texture.minify
    } else {
        texture.magnify
    };
    let at = |level: f64| filtered(&texture.levels[level as usize], filter, texture.wrap, uv);
    let level = level.clamp(0.0, (texture.levels.len() - 1) as f64);
    match texture.mipmap {
        None => at(0.0),
        Some(Filter::Nearest) => at(level.round()),
        Some(Filter::Linear) => at(level.floor()).lerp(at(level.ceil()), level.fract()),
    }
}

fn filtered(image: &RgbaImage, filter: Filter, wrap: [Wrap; 2], uv: DVec2) -> DVec4 {
    let texel = |at: DVec2| {
        let x = wrapped(wrap[0], at.x, image.width());
        unit(image[(x, wrapped(wrap[1], at.y, image.height()))].0)
    };
    let at = uv * size(image);
    match filter {
        Filter::Nearest => texel(at),
        Filter::Linear => {
            let first = at - 0.5;
            let along = first - first.floor();
            let row = |left: DVec2| texel(left).lerp(texel(left + DVec2::X), along.x);
            row(first).lerp(row(first + DVec2::Y), along.y)
        }
    }
}

fn wrapped(wrap: Wrap, coordinate: f64, side: u32) -> u32 {
    let (texel, side) = (coordinate.floor() as i64, i64::from(side));
    let in_pair = texel.rem_euclid(2 * side);
    let inside = match wrap {
        Wrap::Repeat => in_pair % side,
        Wrap::Mirror => in_pair.min(2 * side - 1 - in_pair),
        Wrap::Clamp => texel.clamp(0, side - 1),
    };
    inside as u32
}

fn size(image: &RgbaImage) -> DVec2 {
    DVec2::new(image.width().into(), image.height().into())
}
