//! Seeded scenes of every kind of draw, in nested groups with any hints, from any camera.

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use smalti::cull::{Aabb, Bounded, SkipHidden, Visibility};
use smalti::state::{AlphaBlend, Compare, Cull, Depth, Stencil, StencilOp};
use smalti::target::WithStencil;
use smalti::{
    Affine, Angle, Camera, Draw, Model, Pass, Renderable, Renderer, Rgba, Stats, Vec3, Windowed,
    scalar,
};
use smalti_tests::random::{Dice, cases};

use crate::stage::{knot, square};

type Target = WithStencil;

enum Node {
    Card {
        pose: Affine,
        color: Rgba,
        kind: u8,
    },
    Model(Box<Model<'static>>),
    Group {
        bounds: Aabb,
        visibility: Visibility,
        members: Vec<Node>,
    },
    Scissored(Rectangle, Box<Node>),
}

struct Seen<'a> {
    node: &'a Node,
    camera: &'a Camera,
    bounded: bool,
}

impl Renderable<Target> for Seen<'_> {
    fn submit(&self, pass: &mut Pass<'_, '_, Target>) {
        let seen = |node| Seen { node, ..*self };
        match self.node {
            &Node::Card { pose, color, kind } => {
                let card = Draw::new(square(), self.camera.place(pose), color).cull(Cull::None);
                let (keep, invert) = (StencilOp::Keep, StencilOp::Invert);
                match kind {
                    0 => card.blend(AlphaBlend).submit(pass),
                    1 => card.depth(Depth::OFF).submit(pass),
                    2 => card.depth(Depth::new(Compare::Greater)).submit(pass),
                    3 => card
                        .depth(Depth::new(Compare::Less).bias(-9000, scalar(-1.0)))
                        .submit(pass),
                    4 => card
                        .stencil(Stencil::new(Compare::Always, 0).ops(keep, invert, keep))
                        .submit(pass),
                    5 => card
                        .stencil(Stencil::new(Compare::NotEqual, 0))
                        .submit(pass),
                    6..12 => card.depth(Depth::new(Compare::LessOrEqual)).submit(pass),
                    _ => card.submit(pass),
                }
            }
            Node::Model(model) => model.draw(self.camera).submit(pass),
            Node::Scissored(area, node) => Windowed::new(seen(node)).scissor(*area).submit(pass),
            Node::Group {
                bounds,
                visibility,
                members,
            } => {
                let members: Vec<_> = members.iter().map(seen).collect();
                match self.bounded {
                    true => Bounded::new(*bounds, self.camera, &members[..])
                        .track(visibility)
                        .submit(pass),
                    false => members.submit(pass),
                }
            }
        }
    }
}

fn point(dice: &mut Dice, reach: f64) -> Vec3 {
    let [x, y, z] = dice.point(reach).to_array().map(|part| part as f32);
    Vec3::from_f32(x, y, z)
}

/// Something near `around`, and points whose box holds it.
fn node(dice: &mut Dice, around: Vec3, reach: f64, depth: u32) -> (Node, Vec<Vec3>) {
    let at = around + point(dice, reach);
    let mut turn = || Angle::degrees(dice.pick(&[0, 0, 0, 90, 1, 37, 200]));
    let pose = Affine::IDENTITY.rotate_x(turn()).rotate_y(turn());
    let pose = pose
        .scale(scalar((reach * dice.number(0.1..1.5)) as f32))
        .translate(at);
    let corners = |side: i16, thickness: i16| {
        let end = |corner: i16, bit: i16, half: i16| if corner & bit == 0 { -half } else { half };
        let corner = |n| {
            pose.apply(Vec3::ints(
                end(n, 1, side),
                end(n, 2, side),
                end(n, 4, thickness),
            ))
        };
        (0..8).map(corner).collect()
    };
    match dice.rng.u8(..20) {
        _ if depth == 0 => group(dice, at, reach, depth),
        0 => (Node::Model(Box::new(knot("knot", pose))), corners(2, 1)),
        1 => {
            let (inner, points) = node(dice, around, reach, depth);
            let corner = Point::new(dice.rng.i32(-9..50), dice.rng.i32(-9..40));
            (
                Node::Scissored(Rectangle::new(corner, Size::new(37, 29)), Box::new(inner)),
                points,
            )
        }
        2..10 if depth < 3 => group(dice, at, reach / 2.0, depth),
        _ => {
            let color = Rgba::new(dice.rng.u8(..), dice.rng.u8(..), dice.rng.u8(..), 128);
            (
                Node::Card {
                    pose,
                    color,
                    kind: dice.rng.u8(..90),
                },
                corners(1, 0),
            )
        }
    }
}

fn group(dice: &mut Dice, around: Vec3, reach: f64, depth: u32) -> (Node, Vec<Vec3>) {
    let count = dice.rng.usize(..if depth == 0 { 40 } else { 6 });
    let (members, points): (_, Vec<_>) = (0..count)
        .map(|_| node(dice, around, reach, depth + 1))
        .unzip();
    let points = points.concat();
    let first = points.first().copied().unwrap_or(around);
    let (min, max) = points.iter().fold((first, first), |(min, max), p| {
        (
            Vec3::new(min.x.min(p.x), min.y.min(p.y), min.z.min(p.z)),
            Vec3::new(max.x.max(p.x), max.y.max(p.y), max.z.max(p.z)),
        )
    });
    let group = Node::Group {
        bounds: Aabb::new(max, min),
        visibility: Visibility::new(),
        members,
    };
    (group, points)
}

fn camera(dice: &mut Dice, middle: Vec3, reach: f64) -> Camera {
    let lens = match dice.rng.u8(..4) {
        0 => Camera::orthographic(scalar((reach * dice.number(0.2..2.0)) as f32)),
        _ => Camera::perspective(Angle::degrees(dice.rng.i32(5..150))),
    };
    let near = reach * dice.magnitude(0.001..1.5);
    let far = near + reach * dice.pick(&[0.1, 5.0, 5.0, 20.0]);
    let eye = match dice.rng.bool() {
        true => middle + point(dice, 2.0 * reach),
        false => middle + Vec3::Z * scalar(2.0 * reach as f32),
    };
    lens.range(scalar(near as f32), scalar(far as f32))
        .look_at(eye, middle)
}

/// Colours, depths and stencils, pixel by pixel.
fn buffers(
    tile: Size,
    spare: usize,
    scene: &dyn Renderable<Target>,
) -> (Vec<(u16, i32, u8)>, Stats) {
    const SIZE: Size = Size::new(97, 71);
    let mut memory = vec![0xa5; Renderer::<Target>::minimum_for_target(tile) + spare];
    let mut renderer = Renderer::<Target>::for_target(SIZE, Some(tile), &mut memory).unwrap();
    let (draws, mut pixels) = ([scene], vec![(0, 0, 0); 97 * 71]);
    let mut frame = renderer.frame(Rgba::BLACK, &draws);
    while let Some(tile) = frame.next_tile() {
        for (i, (at, depth)) in tile.area().points().zip(tile.depths()).enumerate() {
            pixels[(at.y * 97 + at.x) as usize] =
                (tile.pixels()[i], depth.to_bits(), tile.stencils()[i]);
        }
    }
    (pixels, frame.stats())
}

#[test]
fn no_saving_changes_a_colour_a_depth_or_a_stencil() {
    let (mut plain_visits, mut visits) = (0, 0);
    for seed in 0..cases(150) {
        let dice = &mut Dice::new(seed.into());
        let reach = dice.magnitude(0.05..500.0);
        let distance = dice.pick(&[0.0, 10.0 * reach, 9000.0]);
        let middle = point(dice, distance.max(1e-6));
        let (node, _) = &node(dice, middle, reach, 0);
        let mut view = camera(dice, middle, reach);
        // Each frame leaves hints for the next, which every other time has another camera.
        for frame in 0..4 {
            if frame == 2 {
                view = camera(dice, middle, reach);
            }
            let seen = |bounded| Seen {
                node,
                camera: &view,
                bounded,
            };
            let tile = Size::new(dice.rng.u32(4..98), dice.rng.u32(4..72));
            let spare = dice.pick(&[0, 64, 400, 20_000, 20_000]);
            let (expected, plain) = buffers(tile, spare, &seen(false));
            let ways: [&dyn Renderable<Target>; 3] = [
                &SkipHidden::new(seen(false)),
                &SkipHidden::new(seen(true)),
                &SkipHidden::new(SkipHidden::new(seen(true))),
            ];
            let without_depth: &dyn Renderable<Target> = &seen(true);
            for (way, scene) in [without_depth].into_iter().chain(ways).enumerate() {
                let (pixels, stats) = buffers(tile, spare, scene);
                assert!(pixels == expected, "seed {seed}, frame {frame}, way {way}");
                if way == 1 {
                    (plain_visits, visits) = (plain_visits + plain.visits, visits + stats.visits);
                }
            }
        }
    }
    assert!(
        visits < plain_visits * 9 / 10,
        "{visits} of {plain_visits}: too little is hidden to tell"
    );
}
