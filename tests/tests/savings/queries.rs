//! Occlusion queries.

use embedded_graphics::{pixelcolor::Rgb565, prelude::*};
use smalti::cull::SkipHidden;
use smalti::state::{AlphaBlend, Compare, Depth, Query, Stencil, StencilOp};
use smalti::target::{DepthOnly, Target, WithStencil};
use smalti::{Draw, Mesh, Renderable, Renderer, Rgba};
use smalti_tests::picture::{assert_identical, lit_pixels};

use crate::stage::{CAMERA, SIZE, Watched, card, pose, render, setup, square};

/// Covers 60x60 pixels.
fn target() -> Draw<'static, Mesh<'static>, Rgba> {
    card(5.0, [0.0, 0.0, -10.0], Rgb565::GREEN)
}

/// Covers the left half of the screen.
fn wall() -> Draw<'static, Mesh<'static>, Rgba> {
    card(5.0, [-5.0, 0.0, -3.0], Rgb565::BLACK)
}

fn run<T: Target>(draws: &[&dyn Renderable<T>]) {
    let mut memory = [0; 8192];
    let mut renderer = Renderer::<T>::for_target(SIZE, None, &mut memory).unwrap();
    let mut frame = renderer.frame(Rgb565::BLACK, &draws);
    while frame.next_tile().is_some() {}
}

#[test]
fn a_query_counts_what_shows_and_changes_nothing() {
    let query = Query::new();
    let (expected, _) = render(setup(), &[wall(), target()]);
    let scene: [&dyn Renderable; 2] = [&wall(), &target().query(&query)];
    assert_eq!(lit_pixels(&expected), 1800);
    for tile in [Size::new(7, 5), SIZE] {
        for scene in [&scene as &dyn Renderable, &SkipHidden::new(scene)] {
            assert_identical(
                "queried",
                &expected,
                &render(setup().tiled(tile, 0), scene).0,
            );
            assert_eq!(query.take(), 1800);
        }
    }
    assert_eq!(query.take(), 0);
}

#[test]
fn a_stand_in_answers_without_drawing() {
    let query = Query::new();
    let frame = |x: f32| {
        let stand_in = card(2.0, [x, 0.0, -10.0], Rgb565::RED)
            .query(&query)
            .color_mask([false; 4])
            .depth(Depth::new(Compare::Less).write(false));
        let (picture, _) = render(setup(), &[&wall() as &dyn Renderable, &stand_in, &target()]);
        assert_identical(
            "stand-in",
            &render(setup(), &[wall(), target()]).0,
            &picture,
        );
        query.take()
    };
    assert_eq!([frame(-3.0), frame(0.0), frame(3.0)], [0, 288, 576]);
}

#[test]
fn any_blend_and_any_target_is_counted() {
    let query = Query::new();
    let queried = target().query(&query);
    run::<DepthOnly>(&[&wall(), &queried]);
    assert_eq!(query.take(), 1800);
    run::<Rgba>(&[&queried.dither()]);
    assert_eq!(query.take(), 3600);
    let pane = target().blend(AlphaBlend).query(&query);
    run::<Rgb565>(&[&pane, &pane]);
    assert_eq!(query.take(), 7200);
}

#[test]
fn fragments_that_are_discarded_or_fail_the_stencil_are_not_counted() {
    let query = Query::new();
    let stripes = Watched(Rgba::WHITE, |at: Point| at.y % 2 == 0);
    let placement = CAMERA.place(pose(5.0, [0.0, 0.0, -10.0]));
    run::<Rgb565>(&[&Draw::new(square(), placement, stripes).query(&query)]);
    assert_eq!(query.take(), 1800);

    let invert = StencilOp::Invert;
    let never = Stencil::new(Compare::Never, 0).ops(invert, invert, invert);
    run::<WithStencil>(&[&target().stencil(never).query(&query)]);
    assert_eq!(query.take(), 0);
}
