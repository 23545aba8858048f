use core::fmt;

/// Why something could not be made. Whatever has been made draws without errors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Error {
    /// A side of the screen is not 1 to 1024.
    ScreenSize,
    /// A side of the tile is zero.
    TileSize,
    /// The renderer was given too little memory.
    Memory {
        /// The bytes that it was given.
        given: usize,
        /// The fewest bytes that will do.
        minimum: usize,
    },
    /// A triangle names a vertex that the mesh does not have.
    Index {
        /// Which triangle, from zero.
        triangle: usize,
    },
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
        /// The texels that it was given.
        given: usize,
        /// The texels of its largest level.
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
            Self::Index { triangle } => {
                write!(
                    f,
                    "triangle {triangle} names a vertex that the mesh does not have"
                )
            }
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
                "a texture has {given} texels: neither {expected}, nor those and all their mipmaps"
            ),
            Self::NotAModel => f.write_str("not a baked model"),
            Self::Misaligned => f.write_str("the model's bytes are not aligned to four"),
            Self::Version(version) => write!(f, "the model has unknown format version {version}"),
            Self::Truncated => f.write_str("the model is truncated"),
            Self::Corrupt(part) => write!(f, "the model is corrupt: bad {part}"),
        }
    }
}

impl core::error::Error for Error {}
