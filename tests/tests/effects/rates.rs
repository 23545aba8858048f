//! Coarse shading.

use std::cell::Cell;

use embedded_graphics::geometry::Point;
use image::Rgb;
use smalti::effects::{Coarse, Foveated, Rate, Rates};
use smalti::state::Cull;
use smalti::target::WithBlocks;
use smalti::{Affine, Angle, Draw, Fragment, Rgba, Shader, Vertex, scalar};
use smalti_tests::picture::{Picture, assert_identical, lit_pixels};

use crate::stage::{CAMERA, SIZE, in_any_tiles, render, square};

/// Its colour says where it was run, and for which copy.
#[derive(Clone)]
struct Where<'a>(u8, &'a Cell<usize>);

impl Shader for Where<'_> {
    type Varyings = ();
    type Color = Rgba;

    fn varyings(&self, _: &Vertex) {}

    fn fragment(&self, fragment: &Fragment<()>) -> Option<Rgba> {
        self.1.set(self.1.get() + 1);
        Some(Rgba::rgb(
            fragment.position.x as u8,
            fragment.position.y as u8,
            self.0,
        ))
    }
}

/// Two squares that cross, one of which the near plane cuts; and how often the shader ran.
fn crossed(rates: &dyn Fn(Point) -> Rate) -> (Picture, usize) {
    let (mesh, runs) = (square(), Cell::new(0));
    let draws = [(100, 1.0, 30), (200, 3.5, -70)].map(|(copy, size, turn)| {
        let place = Affine::IDENTITY
            .scale(scalar(size))
            .rotate_y(Angle::degrees(turn))
            .rotate_z(Angle::degrees(17));
        Draw::new(
            &mesh,
            CAMERA.place(place),
            Coarse::new(Where(copy, &runs), rates),
        )
        .cull(Cull::None)
    });
    let picture = in_any_tiles::<WithBlocks<Rgba>>(SIZE, Rgba::BLACK, &[&draws]);
    runs.set(0);
    render::<WithBlocks<Rgba>>(SIZE, Some(SIZE), Rgba::BLACK, &[&draws]);
    (picture, runs.get())
}

#[test]
fn a_block_is_shaded_once_and_edges_and_crossings_stay_at_every_pixel() {
    let (full, all) = crossed(&|_| Rate::Full);
    assert!(lit_pixels(&full) > 1500);
    for (rate, side) in [(Rate::Half, 2), (Rate::Quarter, 4)] {
        let (picture, runs) = crossed(&|_| rate);
        assert!(
            runs * (side * side) as usize <= all * 3 / 2,
            "{runs} of {all} at {rate:?}"
        );
        for (x, y, &Rgb([from_x, from_y, copy])) in picture.enumerate_pixels() {
            assert_eq!(copy, full[(x, y)][2]);
            assert!(
                copy == 0
                    || [from_x, from_y].map(|it| u32::from(it) / side) == [x / side, y / side]
            );
        }
    }
}

#[test]
fn a_fovea_keeps_the_full_rate() {
    let fovea = Foveated::new(Point::new(30, 24), 10, 20);
    assert_eq!(
        [40, 41, 50, 51].map(|x| fovea.rate(Point::new(x, 24))),
        [Rate::Full, Rate::Half, Rate::Half, Rate::Quarter]
    );
    let ((full, all), (picture, runs)) = (crossed(&|_| Rate::Full), crossed(&|at| fovea.rate(at)));
    let middle = |picture: &Picture| image::imageops::crop_imm(picture, 24, 20, 12, 8).to_image();
    assert_identical("the fovea", &middle(&full), &middle(&picture));
    assert!(runs < all / 2);
}
