//! How lines and points look. Each look is a type, so a program links only those that it uses.

use fixed::types::I16F16;

use crate::sealed::Sealed;

/// The widest line and the largest point, in pixels.
const LARGEST: i32 = 256;

/// What a mesh's primitives are drawn as.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Triangles,
    /// A line is a triangle whose last two corners are the same.
    Lines,
    /// The edges of triangles.
    Edges,
    Points,
    /// A sprite is a triangle of one vertex with three texture coordinates.
    Sprites,
}

/// How primitives look: [`Fill`], [`Stroke`], [`SmoothStroke`], [`Dot`] or [`Sprite`].
pub trait Style: Copy + Sealed {
    #[doc(hidden)]
    const KIND: Kind;
    #[doc(hidden)]
    const SMOOTH: bool = false;

    /// The width or the size, in pixels.
    #[doc(hidden)]
    fn size(self) -> I16F16;

    /// How many sub-pixels beyond its vertices a primitive may reach.
    #[doc(hidden)]
    #[inline(always)]
    fn margin(self) -> i32 {
        match Self::KIND {
            Kind::Triangles => 0,
            _ => (self.size().to_bits() >> 12) * 3 / 4 + 32,
        }
    }
}

/// How lines look.
pub trait LineStyle: Style {}

/// How points look.
pub trait PointStyle: Style {}

/// Triangles are filled.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Fill;

impl Sealed for Fill {}

impl Style for Fill {
    const KIND: Kind = Kind::Triangles;

    fn size(self) -> I16F16 {
        I16F16::ZERO
    }
}

macro_rules! styles {
    ($($(#[$doc:meta])* $name:ident: $family:ident, $kind:ident, smooth: $smooth:literal;)+) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct $name(I16F16);

        impl $name {
            /// One pixel across.
            pub const THIN: Self = Self(I16F16::ONE);

            /// So many pixels across: at most 256.
            pub const fn new(pixels: I16F16) -> Self {
                Self(match pixels.to_bits() >> 16 {
                    ..0 => I16F16::ZERO,
                    0..LARGEST => pixels,
                    _ => I16F16::from_bits(LARGEST << 16),
                })
            }
        }

        impl Sealed for $name {}

        impl $family for $name {}

        impl Style for $name {
            const KIND: Kind = Kind::$kind;
            const SMOOTH: bool = $smooth;

            fn size(self) -> I16F16 {
                self.0
            }
        }

        #[cfg(feature = "defmt")]
        impl defmt::Format for $name {
            fn format(&self, out: defmt::Formatter<'_>) {
                defmt::write!(out, "{=str}({=i32}/2^16)", stringify!($name), self.0.to_bits());
            }
        }
    )+};
}

styles! {
    /// Lines by OpenGL's diamond-exit rule, so that joined ones share no pixel. The width is rounded
    /// to whole pixels, at least one, and measured along the screen's axis that crosses the line most.
    Stroke: LineStyle, Lines, smooth: false;
    /// Anti-aliased lines: rectangles whose alpha is multiplied by how much of each pixel they
    /// cover. Draw them with [`AlphaBlend`](crate::state::AlphaBlend).
    SmoothStroke: LineStyle, Lines, smooth: true;
    /// Points as squares with their vertex's varyings.
    Dot: PointStyle, Points, smooth: false;
    /// Points as squares whose texture coordinates run from (0, 0) at the top left to (1, 1).
    Sprite: PointStyle, Sprites, smooth: false;
}

/// The edges of triangles, in a line style.
#[derive(Clone, Copy, Debug)]
pub struct Edges<L>(pub(super) L);

impl<L> Sealed for Edges<L> {}

impl<L: LineStyle> Style for Edges<L> {
    const KIND: Kind = Kind::Edges;
    const SMOOTH: bool = L::SMOOTH;

    fn size(self) -> I16F16 {
        self.0.size()
    }
}
