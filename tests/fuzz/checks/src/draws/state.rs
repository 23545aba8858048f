//! Culling, depth, stencil and blending.

use smalti::state::{
    BiasedDepth, Blending, Compare, Cull, Depth, Equation, Factor, Stencil, StencilOp, Winding,
};

use super::input::Input;

pub struct State {
    pub cull: Cull,
    pub front: Winding,
    pub depth: Depth,
    pub biased: BiasedDepth,
    pub stencils: (Stencil, Stencil),
    pub blending: Blending,
    pub mask: [bool; 4],
}

impl State {
    pub fn new(input: &mut Input) -> Self {
        let depth = Depth::new(compare(input)).write(!input.one_in(4));
        let units = input.int(-9, 9).clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        Self {
            cull: match input.below(16) {
                0..9 => Cull::None,
                9..13 => Cull::Back,
                13..15 => Cull::Front,
                _ => Cull::All,
            },
            front: input.pick(&[Winding::CounterClockwise, Winding::Clockwise]),
            depth,
            biased: depth.bias(units, input.number(-3, 3)),
            stencils: (stencil(input), stencil(input)),
            blending: blending(input),
            mask: [(); 4].map(|()| !input.one_in(8)),
        }
    }
}

/// Often `Always`, since a fragment has two tests to pass before it is blended.
fn compare(input: &mut Input) -> Compare {
    use Compare::*;
    let any = [
        Always,
        Less,
        LessOrEqual,
        Equal,
        NotEqual,
        Greater,
        GreaterOrEqual,
        Never,
    ];
    any.get(input.below(14)).copied().unwrap_or(Always)
}

fn stencil(input: &mut Input) -> Stencil {
    use StencilOp::*;
    let any = [
        IncrementWrap,
        DecrementWrap,
        Increment,
        Decrement,
        Invert,
        Replace,
        Zero,
        Keep,
    ];
    Stencil::new(compare(input), input.any())
        .ops(input.pick(&any), input.pick(&any), input.pick(&any))
        .masks(!input.any::<u8>(), !input.any::<u8>())
}

fn blending(input: &mut Input) -> Blending {
    use Equation::*;
    use Factor::*;
    let factors = [
        SrcAlpha,
        OneMinusSrcAlpha,
        One,
        Zero,
        SrcColor,
        OneMinusSrcColor,
        DstColor,
        OneMinusDstColor,
        DstAlpha,
        OneMinusDstAlpha,
        ConstantColor,
        OneMinusConstantColor,
        ConstantAlpha,
        OneMinusConstantAlpha,
        SrcAlphaSaturate,
    ];
    let equations = [Add, Subtract, ReverseSubtract, Min, Max];
    Blending::new(input.pick(&factors), input.pick(&factors))
        .alpha_factors(input.pick(&factors), input.pick(&factors))
        .equations(input.pick(&equations), input.pick(&equations))
        .constant(input.color())
}
