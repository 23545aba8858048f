//! What gives a fragment its colour, in the terms of OpenGL ES 1.

use glam::DVec3;

use crate::scene::{Color, Filter, Wrap};

/// A surface, perhaps lit, and perhaps in fog.
#[derive(Clone, Debug, Default)]
pub struct Material {
    /// Its own colour.
    pub surface: Surface,
    /// It multiplies the surface, as a white material's light does a texture.
    pub lighting: Option<Lighting>,
    /// By the distance along the line of sight.
    pub fog: Option<Fog>,
    /// Fragments of less alpha are discarded.
    pub cutoff: u8,
}

/// Where a colour comes from.
#[derive(Clone, Debug, Default)]
pub enum Surface {
    /// The vertices.
    #[default]
    Colors,
    /// Just this.
    Flat(Color),
    /// A texture, at the vertices' coordinates or across a point.
    Texture(Image, Sampling),
    /// The faces +x, -x, +y, -y, +z and -z, in the direction of the normal.
    Cube(Vec<Image>, Sampling),
}

/// Texels as they are stored, so that each renderer decodes them by itself.
#[derive(Clone, Debug)]
pub struct Image {
    /// Of the largest level.
    pub size: [u32; 2],
    /// How to read the levels.
    pub format: Format,
    /// The bytes of the largest level and of any mipmaps, row by row with no padding.
    pub levels: Vec<Vec<u8>>,
    /// The colours that indices stand for.
    pub palette: Vec<Color>,
}

/// How texels are stored. Those of 16 bits are in the host's byte order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Red in the top bits.
    Rgb565,
    /// Red in the top bits.
    Rgba4444,
    /// Red first.
    Rgba8888,
    /// Opaque grey.
    L8,
    /// The alpha of white.
    A8,
    /// Two indices to a byte, the first in the top bits.
    Palette4,
    /// An index to a byte.
    Palette8,
    /// Eight bytes for 4x4 texels, with one bit of alpha.
    Bc1,
}

impl Format {
    /// The length of a level.
    pub fn bytes(self, [width, height]: [u32; 2]) -> usize {
        (match self {
            Self::Rgba8888 => 4 * width * height,
            Self::Rgb565 | Self::Rgba4444 => 2 * width * height,
            Self::L8 | Self::A8 | Self::Palette8 => width * height,
            Self::Palette4 => (width * height).div_ceil(2),
            Self::Bc1 => 8 * width.div_ceil(4) * height.div_ceil(4),
        }) as usize
    }
}

/// The size of a mipmap.
pub fn level_size(size: [u32; 2], level: usize) -> [u32; 2] {
    size.map(|side| (side >> level).max(1))
}

/// `glTexParameter`.
#[derive(Clone, Copy, Debug)]
pub struct Sampling {
    /// Across and down.
    pub wrap: [Wrap; 2],
    /// Where a texel is larger than a pixel.
    pub magnify: Filter,
    /// Where it is smaller.
    pub minify: Filter,
    /// Between levels; `None` uses only the largest.
    pub mipmap: Option<Filter>,
}

/// Two-sided, with a local viewer under perspective, and with highlights added after the texture.
#[derive(Clone, Debug)]
pub struct Lighting {
    /// What every surface gets.
    pub ambient: [u8; 3],
    /// At most three.
    pub lights: Vec<Light>,
    /// The material's colour in a highlight.
    pub specular: [u8; 3],
    /// The highlight's exponent.
    pub shininess: u8,
    /// Whether light is found at each pixel, which takes GLSL, and not at each vertex.
    pub per_pixel: bool,
}

/// A light, in the world.
#[derive(Clone, Copy, Debug)]
pub struct Light {
    /// Both diffuse and specular.
    pub color: [u8; 3],
    /// Where it comes from.
    pub source: Source,
}

/// Where light comes from.
#[derive(Clone, Copy, Debug)]
pub enum Source {
    /// From far away in this direction.
    Directional(DVec3),
    /// From a place.
    Point {
        /// The place.
        position: DVec3,
        /// Constant, linear and quadratic.
        attenuation: [f64; 3],
        /// `None` shines every way.
        spot: Option<Spot>,
    },
}

/// A cone of light.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    /// Along its axis.
    pub direction: DVec3,
    /// From the axis to the edge.
    pub degrees: f64,
    /// Of the cosine from the axis.
    pub exponent: u8,
}

/// `glFog`.
#[derive(Clone, Copy, Debug)]
pub struct Fog {
    /// What distant things become. Alpha is kept.
    pub color: [u8; 3],
    /// How soon.
    pub falloff: Falloff,
}

/// How much of a colour is left at a distance.
#[derive(Clone, Copy, Debug)]
pub enum Falloff {
    /// All at the first distance, and none at the second.
    Linear(f64, f64),
    /// `exp(-density * distance)`.
    Exp(f64),
    /// `exp(-(density * distance)^2)`.
    Exp2(f64),
}
