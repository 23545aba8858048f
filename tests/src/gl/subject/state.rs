//! Gives a draw its depth, stencil, blend and cull state.

use smalti::geometry::Geometry;
use smalti::state::{
    Additive, AlphaBlend, Blending, Compare, Cull, Depth, Equation, Factor, Multiply,
    Premultiplied, Stencil, StencilOp, Winding,
};
use smalti::{Draw, I16F16, Pass, Renderable, Shader};

use super::Target;
use crate::gl::state::{self as gl, Face, Preset, State};
use crate::slices::color;

/// With the types that can hold any state.
pub fn general<G: Geometry, S: Shader>(
    draw: Draw<'_, G, S>,
    state: &State,
    pass: &mut Pass<'_, '_, Target>,
) {
    let (units, slope) = state.depth.map_or((0, 0.0), |it| (it.units, it.slope));
    let [front, back] = match state.stencil {
        Some(faces) => faces.map(stencil),
        None => [Stencil::new(Compare::Always, 0); 2],
    };
    let replace = Blending::new(Factor::One, Factor::Zero);
    faced(draw, state)
        .depth(depth(state).bias(units, I16F16::from_num(slope)))
        .stencil((front, back))
        .blend(state.blend.map_or(replace, blending))
        .color_mask(state.masked.map(|masked| !masked))
        .submit(pass);
}

/// With the most special types that hold this state, since those have loops of their own.
pub fn special<G: Geometry, S: Shader>(
    draw: Draw<'_, G, S>,
    state: &State,
    pass: &mut Pass<'_, '_, Target>,
) {
    let biased = (state.depth).is_some_and(|it| it.units != 0 || it.slope != 0.0);
    if biased || state.stencil.is_some() || state.masked != [false; 4] {
        return general(draw, state, pass);
    }
    let (draw, depth) = (faced(draw, state), depth(state));
    match state.blend.map(|it| it.preset) {
        None if depth == Depth::new(Compare::Less) => draw.submit(pass),
        None => draw.depth(depth).submit(pass),
        Some(Some(Preset::Alpha)) => draw.depth(depth).blend(AlphaBlend).submit(pass),
        Some(Some(Preset::Premultiplied)) => draw.depth(depth).blend(Premultiplied).submit(pass),
        Some(Some(Preset::Additive)) => draw.depth(depth).blend(Additive).submit(pass),
        Some(Some(Preset::Multiply)) => draw.depth(depth).blend(Multiply).submit(pass),
        Some(None) => general(draw, state, pass),
    }
}

fn faced<'a, G, S>(draw: Draw<'a, G, S>, state: &State) -> Draw<'a, G, S> {
    let cull = match state.cull {
        None => Cull::None,
        Some(Face::Front) => Cull::Front,
        Some(Face::Back) => Cull::Back,
    };
    draw.cull(cull).front_face(match state.clockwise {
        true => Winding::Clockwise,
        false => Winding::CounterClockwise,
    })
}

fn depth(state: &State) -> Depth {
    let on = |depth: gl::Depth| Depth::new(compare(depth.compare)).write(depth.write);
    state.depth.map_or(Depth::OFF, on)
}

fn stencil(face: gl::Stencil) -> Stencil {
    let [fail, depth_fail, pass] = face.operations.map(operation);
    Stencil::new(compare(face.compare), face.reference)
        .ops(fail, depth_fail, pass)
        .masks(face.read_mask, face.write_mask)
}

fn blending(blend: gl::Blend) -> Blending {
    let (rgb, alpha) = (blend.color, blend.alpha);
    Blending::new(factor(rgb.0), factor(rgb.1))
        .alpha_factors(factor(alpha.0), factor(alpha.1))
        .equations(equation(rgb.2), equation(alpha.2))
        .constant(color(blend.constant))
}

/// Functions from the description's enums to Smalti's, whose variants have the same names.
macro_rules! namesakes {
    ($($function:ident: $from:ident => $to:ident { $($variant:ident),* $(,)? })*) => {$(
        fn $function(choice: gl::$from) -> $to {
            match choice {
                $(gl::$from::$variant => $to::$variant),*
            }
        }
    )*};
}

namesakes! {
    compare: Compare => Compare {
        Never, Less, Equal, LessOrEqual, Greater, NotEqual, GreaterOrEqual, Always,
    }
    operation: Operation => StencilOp {
        Keep, Zero, Replace, Increment, Decrement, Invert, IncrementWrap, DecrementWrap,
    }
    factor: Factor => Factor {
        Zero, One, SrcColor, OneMinusSrcColor, DstColor, OneMinusDstColor,
        SrcAlpha, OneMinusSrcAlpha, DstAlpha, OneMinusDstAlpha, SrcAlphaSaturate,
        ConstantColor, OneMinusConstantColor, ConstantAlpha, OneMinusConstantAlpha,
    }
    equation: Equation => Equation { Add, Subtract, ReverseSubtract, Min, Max }
}
