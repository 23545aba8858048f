//! Material records.

use glam::Vec4;
use smalti::format::{self, alpha, filter, wrap};

use super::color::tinted;
use super::texture::Textures;
use crate::error::Warnings;
use crate::scene::{Alpha, Material};

pub fn record(
    material: &Material,
    textures: &mut Textures,
    warnings: &mut Warnings,
) -> format::Material {
    let (alpha_mode, alpha_cutoff) = match material.alpha {
        Alpha::Opaque => (alpha::OPAQUE, 0),
        Alpha::Mask { cutoff } => (alpha::MASK, (cutoff * 255.0).ceil() as u8),
        Alpha::Blend => (alpha::BLEND, 0),
    };
    let untextured = format::Material {
        color: tinted(material, Vec4::ONE),
        texture: format::NO_TEXTURE,
        lit: material.lit.into(),
        two_sided: material.two_sided.into(),
        alpha_mode,
        alpha_cutoff,
        wrap: [wrap::REPEAT; 2],
        magnify: filter::NEAREST,
        minify: filter::NEAREST,
        mipmap: filter::NONE,
        reserved: [0; 3],
    };
    material
        .texture
        .map_or(untextured, |texture| format::Material {
            texture: textures.add(&texture, material.alpha != Alpha::Opaque, warnings),
            wrap: texture.wrap,
            magnify: texture.magnify,
            minify: texture.minify,
            mipmap: texture.mipmap,
            ..untextured
        })
}
