use core::fmt;

use crate::format::{ENVIRONMENT_VERSION, VERSION};

/// Why something could not be made. Whatever has been made draws without errors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Error {
    /// A side of the screen is not 1 to 1024.
    ScreenSize,
    /// A side of the tile is zero.
    TileSize,
    /// A renderer, a pose or an effect was given too little memory. Both figures are bytes, even for a
    /// buffer of words.
    Memory {
        /// The bytes that it was given.
        given: usize,
        /// The fewest bytes that will do.
        minimum: usize,
    },
    /// An index names a vertex that the mesh does not have.
    Index {
        /// Which index, from zero.
        place: usize,
    },
    /// A mesh's last primitive lacks a vertex.
    Incomplete {
        /// How many vertices or indices it was given.
        vertices: usize,
    },
    /// A primitive shader could emit more than 2^30 primitives.
    TooManyPrimitives,
    /// A list is too long to sort.
    TooManyToSort {
        /// Its items.
        given: usize,
        /// The most that there are keys for.
        most: usize,
    },
    /// An image to draw into, such as a frame's or a reflection probe's, has the wrong length.
    ImageSize {
        /// Its pixels.
        given: usize,
        /// Those that it should have.
        expected: usize,
    },
    /// A screen-space effect needs colours, and its prepass keeps only depths.
    NoColors,
    /// A texel names a colour that the palette does not have.
    PaletteIndex {
        /// Which texel, from zero.
        texel: usize,
    },
    /// The faces of a cube map are not squares of one size.
    CubeFaces,
    /// A mesh's attribute does not have one element for each position.
    AttributeLength {
        /// The elements that it has.
        given: usize,
        /// The mesh's positions.
        expected: usize,
    },
    /// A texture coordinate is not between -1024 and 1024.
    UvRange {
        /// Which vertex, from zero.
        vertex: usize,
    },
    /// A side of a texture is not 1 to 4096.
    TextureSize,
    /// A texture has neither the texels of one level nor those of all its mipmaps.
    TexelCount {
        /// The length of the slice that it was given.
        given: usize,
        /// The length for its largest level alone.
        expected: usize,
    },
    /// The bytes are not a baked model.
    NotAModel,
    /// The model's bytes do not start at a multiple of four: use
    /// [`include_model!`](crate::include_model).
    Misaligned,
    /// The model is of a format version that this library does not know.
    Version(u32),
    /// The model's end is missing.
    Truncated,
    /// The named part of the model breaks the format's rules.
    Corrupt(&'static str),
    /// A model is not [basic](crate::Model::basic).
    NotBasic {
        /// The first part that needs another shader, from zero.
        part: usize,
    },
    /// The bytes are not a baked environment.
    NotAnEnvironment,
    /// The environment is of a format version that this library does not know.
    EnvironmentVersion(u32),
    /// The environment's end is missing, or more follows it.
    EnvironmentLength {
        /// The bytes that it has.
        given: usize,
        /// Those that it should have, as far as they tell.
        expected: usize,
    },
    /// The named part of the environment breaks the format's rules.
    CorruptEnvironment(&'static str),
    /// `check_kernels` found that the named kernel differs from its scalar form.
    Kernel(&'static str),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::ScreenSize => f.write_str("each side of the screen must be 1 to 1024 pixels"),
            Self::TileSize => f.write_str("each side of the tile must be at least 1 pixel"),
            Self::Memory { given, minimum } => {
                write!(
                    f,
                    "{given} bytes of memory are too few: the minimum is {minimum}"
                )
            }
            Self::Index { place } => write!(
                f,
                "index {place} names a vertex that the mesh does not have"
            ),
            Self::Incomplete { vertices } => {
                write!(f, "{vertices} vertices leave a primitive incomplete")
            }
            Self::TooManyPrimitives => f.write_str("a mesh may emit at most 2^30 primitives"),
            Self::TooManyToSort { given, most } => {
                write!(f, "{given} items are too many to sort: the most is {most}")
            }
            Self::ImageSize { given, expected } => write!(
                f,
                "the image to draw into has {given} pixels, and not {expected}"
            ),
            Self::NoColors => f.write_str("the effect needs a prepass `with_colors`"),
            Self::PaletteIndex { texel } => write!(
                f,
                "texel {texel} names a colour that the palette does not have"
            ),
            Self::CubeFaces => f.write_str("a cube map's faces must be squares of one size"),
            Self::AttributeLength { given, expected } => {
                write!(
                    f,
                    "an attribute has {given} elements for {expected} positions"
                )
            }
            Self::UvRange { vertex } => {
                write!(
                    f,
                    "vertex {vertex} has a texture coordinate outside -1024 to 1024"
                )
            }
            Self::TextureSize => f.write_str("each side of a texture must be 1 to 4096 texels"),
            Self::TexelCount { given, expected } => write!(
                f,
                "a texture has {given} elements: neither {expected}, nor those and all their mipmaps"
            ),
            Self::NotAModel => f.write_str("not a baked model"),
            Self::Misaligned => f.write_str("the model's bytes are not aligned to four"),
            Self::Version(version) => write!(
                f,
                "the model has format version {version}, and this Smalti reads version {VERSION}"
            ),
            Self::Truncated => f.write_str("the model is truncated"),
            Self::Corrupt(part) => write!(f, "the model is corrupt: bad {part}"),
            Self::NotBasic { part } => write!(
                f,
                "part {part} of the model needs more than the basic shaders"
            ),
            Self::NotAnEnvironment => f.write_str("not a baked environment"),
            Self::EnvironmentVersion(version) => {
                write!(
                    f,
                    "the environment has format version {version}, and this Smalti reads version {ENVIRONMENT_VERSION}"
                )
            }
            Self::EnvironmentLength { given, expected } => {
                write!(f, "the environment has {given} bytes, and not {expected}")
            }
            Self::CorruptEnvironment(part) => write!(f, "the environment is corrupt: bad {part}"),
            Self::Kernel(name) => write!(f, "the kernel {name} differs from its scalar form"),
        }
    }
}

impl core::error::Error for Error {}
