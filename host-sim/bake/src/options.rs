//! How a model is fitted to flash.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;

use crate::error::Cause;

/// How to bake a model. The default keeps all that `Model::draw` shows.
///
/// ```
/// use smalti_bake::{Options, TextureFormat};
///
/// let small = Options::new().max_triangles(2000).texture_format(TextureFormat::Bc1).still(true);
/// let baked = small.bake("examples/pyramid.obj")?;
/// assert!(baked.warnings().is_empty());
/// # Ok::<(), smalti_bake::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Options {
    pub(crate) max_triangles: Option<u32>,
    pub(crate) share: Option<f32>,
    pub(crate) levels: u32,
    pub(crate) max_texture: Option<u32>,
    pub(crate) texture_format: TextureFormat,
    pub(crate) mipmaps: Option<bool>,
    pub(crate) is_pbr: bool,
    pub(crate) is_still: bool,
}

impl Options {
    /// The default.
    pub fn new() -> Self {
        Self::default()
    }

    /// Simplifies the scene to at most so many triangles, counting every instance. They are taken
    /// from where they show least. If seams and borders need more, there is a warning.
    pub fn max_triangles(mut self, count: u32) -> Self {
        self.max_triangles = Some(count);
        self
    }

    /// Simplifies the scene to this share of its triangles, from 0 to 1. With
    /// [`max_triangles`](Self::max_triangles), the lower count holds.
    pub fn simplify(mut self, share: f32) -> Self {
        self.share = Some(share);
        self
    }

    /// Adds up to so many levels of detail, each with about half the triangles of the last.
    pub fn levels(mut self, count: u32) -> Self {
        self.levels = count;
        self
    }

    /// Shrinks each texture, keeping its aspect, until no side is longer than this.
    pub fn max_texture(mut self, side: u32) -> Self {
        self.max_texture = Some(side);
        self
    }

    /// Stores every texture in this format.
    pub fn texture_format(mut self, format: TextureFormat) -> Self {
        self.texture_format = format;
        self
    }

    /// Gives every texture mipmaps, or none. Otherwise the model's samplers decide.
    pub fn mipmaps(mut self, wanted: bool) -> Self {
        self.mipmaps = Some(wanted);
        self
    }

    /// Whether to bake the model at rest, without its nodes, skins, morph targets and clips.
    pub fn still(mut self, wanted: bool) -> Self {
        self.is_still = wanted;
        self
    }

    /// Whether to keep what only the `Pbr` material shows: emission, and glTF's normal,
    /// metallic-roughness, emissive and occlusion maps.
    pub fn pbr(mut self, wanted: bool) -> Self {
        self.is_pbr = wanted;
        self
    }

    pub(crate) fn check(&self) -> Result<(), Cause> {
        if let Some(share) = self.share
            && !(0.0..=1.0).contains(&share)
        {
            return Err(Cause::OutOfRange(format!(
                "simplifying to a share of {share}; it must be from 0 to 1"
            )));
        }
        if self.max_texture == Some(0) {
            return Err(Cause::OutOfRange(
                "a longest texture side of 0; it must be 1 or more".into(),
            ));
        }
        Ok(())
    }
}

/// How texels are stored. It displays as, and parses from, its name in lower case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum TextureFormat {
    /// RGB565 if no transparency shows. Otherwise RGBA8888, or a palette that loses nothing. A normal
    /// map is RGBA8888.
    #[default]
    Auto,
    /// 16 bits a texel, opaque. It is the quickest to draw.
    Rgb565,
    /// 32 bits a texel.
    Rgba8888,
    /// 16 bits a texel.
    Rgba4444,
    /// 8 bits a texel, and up to 256 colours with alpha.
    Palette8,
    /// 4 bits a texel, and up to 16 colours with alpha.
    Palette4,
    /// 8 bits a texel, of opaque grey.
    Luminance,
    /// 4 bits a texel, in compressed blocks. A texel is opaque or clear.
    Bc1,
}

impl TextureFormat {
    /// Every format.
    pub const ALL: &[Self] = &[
        Self::Auto,
        Self::Rgb565,
        Self::Rgba8888,
        Self::Rgba4444,
        Self::Palette8,
        Self::Palette4,
        Self::Luminance,
        Self::Bc1,
    ];

    fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Rgb565 => "rgb565",
            Self::Rgba8888 => "rgba8888",
            Self::Rgba4444 => "rgba4444",
            Self::Palette8 => "palette8",
            Self::Palette4 => "palette4",
            Self::Luminance => "luminance",
            Self::Bc1 => "bc1",
        }
    }
}

impl fmt::Display for TextureFormat {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name())
    }
}

impl FromStr for TextureFormat {
    type Err = ParseTextureFormatError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Self::ALL
            .iter()
            .copied()
            .find(|format| format.name().eq_ignore_ascii_case(name))
            .ok_or_else(|| ParseTextureFormatError(name.into()))
    }
}

/// A name that no [`TextureFormat`] has. Its message lists the names.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{0:?} is not a texture format; use one of {names}",
    names = Vec::from_iter(TextureFormat::ALL.iter().map(|it| it.name())).join(", ")
)]
pub struct ParseTextureFormatError(String);
