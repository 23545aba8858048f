//! Blending by any of OpenGL's factors and equations.

use super::Blend;
use crate::color::Rgba;
use crate::sealed::Sealed;

/// What a colour is multiplied by. The source is the fragment and the destination is the pixel,
/// whose alpha is one if the target has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Factor {
    /// Nothing of it.
    Zero,
    /// All of it.
    One,
    /// The source's channel.
    SrcColor,
    /// One minus the source's channel.
    OneMinusSrcColor,
    /// The destination's channel.
    DstColor,
    /// One minus the destination's channel.
    OneMinusDstColor,
    /// The source's alpha.
    SrcAlpha,
    /// One minus the source's alpha.
    OneMinusSrcAlpha,
    /// The destination's alpha.
    DstAlpha,
    /// One minus the destination's alpha.
    OneMinusDstAlpha,
    /// The [constant](Blending::constant)'s channel.
    ConstantColor,
    /// One minus the constant's channel.
    OneMinusConstantColor,
    /// The constant's alpha.
    ConstantAlpha,
    /// One minus the constant's alpha.
    OneMinusConstantAlpha,
    /// The lesser of the source's alpha and one minus the destination's; for alpha itself, one.
    SrcAlphaSaturate,
}

/// How the two multiplied colours are combined. The result is clamped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Equation {
    /// Source plus destination.
    Add,
    /// Source minus destination.
    Subtract,
    /// Destination minus source.
    ReverseSubtract,
    /// The lesser, leaving out the factors.
    Min,
    /// The greater, leaving out the factors.
    Max,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
struct Formula {
    src: Factor,
    dst: Factor,
    equation: Equation,
}

/// A blend chosen at run time, in eight bits a channel. The presets are quicker.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[must_use]
pub struct Blending {
    color: Formula,
    alpha: Formula,
    constant: Rgba,
}

impl Blending {
    /// The source times `src`, plus the destination times `dst`.
    pub const fn new(src: Factor, dst: Factor) -> Self {
        let formula = Formula {
            src,
            dst,
            equation: Equation::Add,
        };
        Self {
            color: formula,
            alpha: formula,
            constant: Rgba::new(0, 0, 0, 0),
        }
    }

    /// With other factors for alpha.
    pub const fn alpha_factors(mut self, src: Factor, dst: Factor) -> Self {
        (self.alpha.src, self.alpha.dst) = (src, dst);
        self
    }

    /// With these equations for the colour and for alpha.
    pub const fn equations(mut self, color: Equation, alpha: Equation) -> Self {
        (self.color.equation, self.alpha.equation) = (color, alpha);
        self
    }

    /// With this constant colour instead of zeros.
    pub const fn constant(self, constant: Rgba) -> Self {
        Self { constant, ..self }
    }

    #[inline(always)]
    pub(super) fn apply(&self, src: Rgba, dst: Rgba) -> Rgba {
        let (color, constant) = (&self.color, self.constant);
        let alphas = [src.a, dst.a, constant.a, src.a.min(!dst.a)];
        Rgba::new(
            color.apply([src.r, dst.r, constant.r], alphas),
            color.apply([src.g, dst.g, constant.g], alphas),
            color.apply([src.b, dst.b, constant.b], alphas),
            self.alpha
                .apply([src.a, dst.a, constant.a], [src.a, dst.a, constant.a, 255]),
        )
    }
}

impl Formula {
    #[inline(always)]
    fn apply(&self, [src, dst, constant]: [u8; 3], alphas: [u8; 4]) -> u8 {
        let [src_alpha, dst_alpha, constant_alpha, saturate] = alphas;
        let times = |channel: u8, factor: Factor| {
            let factor = match factor {
                Factor::Zero => 0,
                Factor::One => 255,
                Factor::SrcColor => src,
                Factor::OneMinusSrcColor => !src,
                Factor::DstColor => dst,
                Factor::OneMinusDstColor => !dst,
                Factor::SrcAlpha => src_alpha,
                Factor::OneMinusSrcAlpha => !src_alpha,
                Factor::DstAlpha => dst_alpha,
                Factor::OneMinusDstAlpha => !dst_alpha,
                Factor::ConstantColor => constant,
                Factor::OneMinusConstantColor => !constant,
                Factor::ConstantAlpha => constant_alpha,
                Factor::OneMinusConstantAlpha => !constant_alpha,
                Factor::SrcAlphaSaturate => saturate,
            };
            i32::from(channel) * i32::from(factor)
        };
        let (front, behind) = (times(src, self.src), times(dst, self.dst));
        let sum = match self.equation {
            Equation::Add => front + behind,
            Equation::Subtract => front - behind,
            Equation::ReverseSubtract => behind - front,
            Equation::Min => return src.min(dst),
            Equation::Max => return src.max(dst),
        };
        // Over 255, rounded.
        ((sum * 257 + 0x8080) >> 16).clamp(0, 255) as u8
    }
}

impl Sealed for Blending {}

impl Blend for Blending {
    #[inline(never)]
    fn mix(&self, src: Rgba, dst: Rgba) -> Rgba {
        self.apply(src, dst)
    }
}
