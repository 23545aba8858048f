//! A full bin table.

use std::cell::Cell;

use embedded_graphics::{pixelcolor::Rgb565, prelude::*};
use smalti_tests::picture::{assert_identical, lit_pixels};
use smalti_tests::random::Dice;

use crate::stage::{card, pose, render, setup};

#[test]
fn four_times_too_many_instances_in_no_order_cost_a_tile_little_more() {
    let mut dice = Dice::new(1);
    let places = [(); 1000].map(|()| dice.point(25.0).as_vec3());
    let asked = Cell::new(0);
    let scattered = card(1.0, [0.0; 3], Rgb565::RED).instances(1000, |instance| {
        asked.update(|count| count + 1);
        let place = places[instance as usize];
        pose(0.5, [place.x, place.y, -30.0])
    });
    let with_entries = |entries: usize| setup().tiled(Size::new(32, 24), 16 * entries);
    let (expected, _) = render(with_entries(1000), &scattered);
    let with_room = asked.take();
    assert!(lit_pixels(&expected) > 2000);

    let (picture, stats) = render(with_entries(250), &scattered);
    assert_identical("runs", &expected, &picture);
    assert!(stats.bin_entries < 270);
    assert!(asked.get() < with_room * 11 / 10, "{asked:?}, {with_room}");
}
