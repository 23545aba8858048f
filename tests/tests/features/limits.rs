//! The limits that are clamped, and so give no error to test.

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use smalti::geometry::{Dot, Indices, Lines, Stroke};
use smalti::{Draw, Mesh, Renderer, Rgba, Windowed};

use crate::stage::{FLAT, Shot, at, fixed, panel, pixels};

#[test]
fn the_manual_gives_the_memory_that_every_tile_needs() {
    let fixed = Renderer::minimum_memory(Size::new(8, 8)) - 8 * 8 * 4;
    let claim = format!("about {:.1} KiB", fixed as f64 / 1024.0);
    let page = include_str!("../../../docs/limits.md");
    assert!(page.contains(&claim), "docs/limits.md should say {claim}");
}

#[test]
fn lines_and_points_are_at_most_256_pixels_across() {
    // Both lie off the screen, and reach 28 pixels into it.
    let (ends, all) = ([at(-100.0, -50.0), at(-100.0, 150.0)], Indices::Sequential);
    let (middle, white) = ([at(-100.0, 48.0)], Rgba::WHITE);
    for size in [256.0, 257.0, 30_000.0].map(fixed) {
        let line = Mesh::lines(&ends, Lines::List, all, Stroke::new(size)).unwrap();
        let point = Mesh::points(&middle, all, Dot::new(size)).unwrap();
        for shot in [
            Shot::of(&[&Draw::new(&line, &FLAT, white)]),
            Shot::of(&[&Draw::new(&point, &FLAT, white)]),
        ] {
            assert_eq!(shot.lit(), pixels().filter(|it| it.0 < 28).collect());
        }
    }
}

#[test]
fn a_viewport_is_at_most_2048_a_side_and_may_lie_mostly_off_the_screen() {
    // The camera sees 96 units down the viewport, so three of them are 64 pixels.
    for (corner, [left, top], [x, y]) in [
        (Point::new(10, 20), [16.0, 0.0], [10, 20]),
        (Point::new(-1000, -1000), [64.0, 48.0], [24, 24]),
        (Point::new(-1970, -1960), [109.0, 93.0], [14, 24]),
    ] {
        let data = panel([left, top], [3.0, 3.0]);
        let mesh = data.mesh();
        let draw = Draw::new(&mesh, &FLAT, Rgba::WHITE);
        for side in [2048, 2049, u32::MAX] {
            let area = Rectangle::new(corner, Size::new_equal(side));
            let inside =
                |it: &(i32, i32)| (x..x + 64).contains(&it.0) && (y..y + 64).contains(&it.1);
            let lit = Shot::of(&[&Windowed::new(draw).viewport(area)]).lit();
            assert_eq!(lit, pixels().filter(inside).collect(), "{area:?}");
        }
    }
}
