//! Bytes as a screen, a target, a way to tile them and a few draws.

mod call;
mod input;
mod recipes;
mod shading;
mod shape;
mod space;
mod state;
mod textures;

use call::Call;
use embedded_graphics_core::geometry::Size;
use embedded_graphics_core::pixelcolor::Rgb565;
use input::Input;
use recipes::Recipes;
use smalti::target::{DepthOnly, NoDepth, WithStencil};
use smalti::{I16F16, Renderable, Rgba};

use crate::frames::{Sample, Screen, Tiling, assert_tiles_agree};

/// These keep an input quick, so that one which takes seconds is a fault.
const MOST_CALLS: usize = 4;
const MOST_TILES: u32 = 40;
const MOST_PRIMITIVES: usize = 160;

/// How many combinations of target, geometry, shader and state types there are.
pub const RECIPES: usize = Rgb565::COUNT
    + <WithStencil<Rgba>>::COUNT
    + <WithStencil>::COUNT
    + DepthOnly::COUNT
    + <NoDepth>::COUNT;

/// What an input came to.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// The target's type.
    pub target: &'static str,
    /// Each draw's recipe, among the target's.
    pub recipes: Vec<usize>,
    /// How many pixels stand out from the first.
    pub drawn: usize,
}

/// Draws what the bytes describe in one tile and in several, and compares the two.
pub fn check(bytes: &[u8]) -> Outcome {
    let input = &mut Input::new(bytes);
    match input.below(16) {
        0..7 => check_target::<Rgb565>(input),
        7..13 => check_target::<WithStencil<Rgba>>(input),
        13 => check_target::<WithStencil>(input),
        14 => check_target::<DepthOnly>(input),
        _ => check_target::<NoDepth>(input),
    }
}

fn check_target<T: Recipes>(input: &mut Input) -> Outcome {
    let screen = screen(input.part());
    let tiling = tiling(input, screen.size);
    let (mut calls, mut budget) = (Vec::new(), MOST_PRIMITIVES);
    for _ in 0..=input.below(MOST_CALLS) {
        calls.push(Call::new(input, T::COUNT, screen.size, &mut budget));
        if input.is_empty() {
            break;
        }
    }
    let draws: Vec<_> = calls.iter().map(|it| it as &dyn Renderable<T>).collect();
    Outcome {
        target: std::any::type_name::<T>(),
        recipes: calls.iter().map(|call| call.recipe).collect(),
        drawn: assert_tiles_agree(screen, tiling, &draws),
    }
}

fn screen(input: &mut Input) -> Screen {
    let (width, height) = (32 - input.below(32) as u32, 24 - input.below(24) as u32);
    let size = match input.below(32) {
        30 => Size::new(992 + width, 1 + height % 2),
        31 => Size::new(1 + width % 2, 1000 + height),
        24..30 => Size::new(width, height),
        _ => Size::new(32, 24),
    };
    let depth = input.number(0, 1);
    let clear = Sample {
        color: input.color(),
        depth: if input.one_in(4) { depth } else { I16F16::ONE },
        stencil: input.any(),
    };
    Screen { size, clear }
}

fn tiling(input: &mut Input, screen: Size) -> Tiling {
    let mut tile = Size::new(1 + input.below(20) as u32, 1 + input.below(20) as u32);
    loop {
        let columns = screen.width.div_ceil(tile.width);
        let rows = screen.height.div_ceil(tile.height);
        match (columns * rows <= MOST_TILES, columns > rows) {
            (true, _) => break,
            (false, true) => tile.width += tile.width.div_ceil(2),
            (false, false) => tile.height += tile.height.div_ceil(2),
        }
    }
    Tiling {
        tile: (!input.one_in(8)).then_some(tile),
        spare: input.below(256) * input.pick(&[0, 1, 9]),
    }
}
