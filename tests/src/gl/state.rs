//! The fixed-function state of a draw. Each enum has OpenGL's own numbers.

use super::SIZE;
use crate::scene::Color;

/// The default is OpenGL's: every test is off.
#[derive(Clone, Copy, Debug, Default)]
pub struct State {
    /// `None` neither tests nor writes.
    pub depth: Option<Depth>,
    /// For front faces and for back faces.
    pub stencil: Option<[Stencil; 2]>,
    /// `None` replaces the pixel.
    pub blend: Option<Blend>,
    /// Which of red, green, blue and alpha are left as they were.
    pub masked: [bool; 4],
    /// The faces that are left out.
    pub cull: Option<Face>,
    /// Whether front faces run clockwise.
    pub clockwise: bool,
    /// How varyings cross a primitive.
    pub interpolation: Interpolation,
    /// Where the camera's view lands.
    pub viewport: Rect,
    /// What may be drawn on.
    pub scissor: Option<Rect>,
}

/// In pixels, with y down. The default is the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    /// The top left pixel.
    pub corner: [i32; 2],
    /// Width and height.
    pub size: [u32; 2],
}

impl Default for Rect {
    fn default() -> Self {
        Self {
            corner: [0; 2],
            size: SIZE,
        }
    }
}

/// `glDepthFunc`, `glDepthMask` and `glPolygonOffset`.
#[derive(Clone, Copy, Debug)]
pub struct Depth {
    /// The fragment's depth is on the left.
    pub compare: Compare,
    /// Whether a fragment that passes leaves its depth.
    pub write: bool,
    /// Steps of a 16-bit depth, away from the eye.
    pub units: i16,
    /// Times the greatest change of depth from one pixel to the next.
    pub slope: f64,
}

impl Depth {
    /// Writes, with no bias.
    pub fn new(compare: Compare) -> Self {
        Self {
            compare,
            write: true,
            units: 0,
            slope: 0.0,
        }
    }
}

/// The stencil state of one face.
#[derive(Clone, Copy, Debug)]
pub struct Stencil {
    /// The reference is on the left.
    pub compare: Compare,
    /// What is compared, and what `Replace` writes.
    pub reference: u8,
    /// The bits that are compared.
    pub read_mask: u8,
    /// The bits that may change.
    pub write_mask: u8,
    /// For when the stencil test fails, when the depth test fails, and when both pass.
    pub operations: [Operation; 3],
}

/// How a fragment meets a pixel.
#[derive(Clone, Copy, Debug)]
pub struct Blend {
    /// For red, green and blue.
    pub color: Formula,
    /// For alpha.
    pub alpha: Formula,
    /// `glBlendColor`.
    pub constant: Color,
    /// What Smalti is given in place of the formulas, which then say what it should mean.
    pub preset: Option<Preset>,
}

/// The source's factor, the destination's, and what joins the products.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Formula(pub Factor, pub Factor, pub Equation);

/// Declares an enum, and `ALL` with each of its variants.
macro_rules! choices {
    ($(#[$doc:meta] $name:ident { $($variant:ident $(= $number:literal)?),* $(,)? })*) => {$(
        #[$doc]
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name {
            $(#[doc = stringify!($variant)] $variant $(= $number)?),*
        }

        impl $name {
            /// Every one.
            pub const ALL: &[Self] = &[$(Self::$variant),*];
        }
    )*};
}

choices! {
    /// A depth or stencil function.
    Compare {
        Never = 0x200, Less, Equal, LessOrEqual, Greater, NotEqual, GreaterOrEqual, Always,
    }

    /// What becomes of a stencil value.
    Operation {
        Zero = 0, Invert = 0x150a, Keep = 0x1e00, Replace, Increment, Decrement,
        IncrementWrap = 0x8507, DecrementWrap,
    }

    /// A blend factor.
    Factor {
        Zero = 0, One,
        SrcColor = 0x300, OneMinusSrcColor, SrcAlpha, OneMinusSrcAlpha,
        DstAlpha, OneMinusDstAlpha, DstColor, OneMinusDstColor, SrcAlphaSaturate,
        ConstantColor = 0x8001, OneMinusConstantColor, ConstantAlpha, OneMinusConstantAlpha,
    }

    /// A blend equation.
    Equation { Add = 0x8006, Min, Max, Subtract = 0x800a, ReverseSubtract }

    /// Smalti's ready-made blends.
    Preset { Alpha, Premultiplied, Additive, Multiply }

    /// A side of a triangle.
    Face { Front = 0x404, Back }
}

/// How varyings cross a primitive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Interpolation {
    /// With perspective.
    #[default]
    Smooth,
    /// Not at all: the last vertex gives them.
    Flat,
    /// Evenly on the screen, as GLSL's `noperspective`. Only for the vertices' colours.
    ScreenLinear,
}
