//! Sorting by depth and by state.

use std::cell::{Cell, RefCell};

use embedded_graphics::{pixelcolor::Rgb565, prelude::*};
use smalti::cull::{Aabb, Bounded, SkipHidden, Sorted};
use smalti::state::{AlphaBlend, Depth};
use smalti::{Draw, Error, Renderable, Rgba};
use smalti_tests::picture::{assert_identical, lit_pixels};

use crate::stage::{CAMERA, Watched, card, pose, render, setup, square};

const DISTANCES: [u8; 6] = [40, 20, 30, 8, 12, 4];

#[test]
fn nearest_first_shades_each_pixel_once() {
    let shaded = &Cell::new(0);
    let count = |_| {
        shaded.update(|count| count + 1);
        true
    };
    let cards = DISTANCES.map(|z| {
        let placement = CAMERA.place(pose(3.0, [f32::from(z) / 8.0, 0.0, -f32::from(z)]));
        Draw::new(
            square(),
            placement,
            Watched(Rgba::rgb(255, 6 * z, 0), count),
        )
    });
    let (expected, plain) = render(setup(), &cards);
    assert!(shaded.take() > lit_pixels(&expected));

    let mut keys = [0; 6];
    let sorted = Sorted::nearest_first(&cards, &mut keys).unwrap();
    assert_identical("sorted", &expected, &render(setup(), &sorted).0);
    assert_eq!(shaded.take(), lit_pixels(&expected));
    let (_, skipping) = render(setup(), &SkipHidden::new(sorted));
    assert!(2 * skipping.visits < plain.visits);
}

#[test]
fn by_state_keeps_each_state_together_and_near_to_far() {
    let order = &RefCell::new(Vec::new());
    let cards = DISTANCES.map(|z| {
        let note = move |_| {
            order.borrow_mut().push(z);
            true
        };
        let at = [
            f32::from(z) * (f32::from(z) / 20.0 - 1.0),
            0.0,
            -f32::from(z),
        ];
        let placement = CAMERA.place(pose(f32::from(z) / 20.0, at));
        Draw::new(square(), placement, Watched(Rgba::WHITE, note))
    });
    let one_tile = setup().tiled(setup().size, 1024);
    let (expected, _) = render(one_tile, &cards);
    order.take();

    let is_odd = |card: &_| (cards.element_offset(card).unwrap() % 2) as u16;
    let mut keys = [0; 6];
    let sorted = Sorted::by_state(&cards, &mut keys, is_odd).unwrap();
    assert_identical("by state", &expected, &render(one_tile, &sorted).0);
    order.borrow_mut().dedup();
    assert_eq!(order.take(), [12, 30, 40, 4, 8, 20]);
}

#[test]
fn nothing_moves_past_a_draw_whose_place_matters() {
    let (far, near) = ([0.0, 0.0, -20.0], [2.0, 0.0, -4.0]);
    let middle = card(6.0, [0.0, 0.0, -10.0], Rgba::new(0, 255, 0, 128));
    let bounds = CAMERA.place(pose(6.0, [0.0, 0.0, -10.0]));
    let awkward: [&dyn Renderable; 4] = [
        &middle.blend(AlphaBlend),
        &middle.depth(Depth::OFF),
        &middle.color_mask([false, true, false, false]),
        &Bounded::new(Aabb::of(square()), bounds, middle.blend(AlphaBlend)),
    ];
    for middle in awkward {
        let list = [
            &card(15.0, far, Rgb565::RED),
            middle,
            &card(2.0, near, Rgb565::BLUE),
        ];
        let mut keys = [0; 3];
        let sorted = Sorted::nearest_first(&list, &mut keys).unwrap();
        assert_identical(
            "awkward",
            &render(setup(), &list).0,
            &render(setup(), &sorted).0,
        );
    }
}

#[test]
fn farthest_first_blends_panes_in_the_right_order() {
    let pane = |z: u8| {
        card(
            9.0,
            [0.0, 0.0, -f32::from(z)],
            Rgba::new(6 * z, 255 - 6 * z, 0, 128),
        )
        .blend(AlphaBlend)
    };
    let (expected, _) = render(setup(), &[40, 30, 20, 12, 8, 4].map(pane));
    let (panes, mut keys) = (DISTANCES.map(pane), [0; 9]);
    assert_ne!(render(setup(), &panes).0, expected);
    let sorted = Sorted::farthest_first(&panes, &mut keys).unwrap();
    assert_identical("panes", &expected, &render(setup(), &sorted).0);
}

#[test]
fn a_list_needs_a_key_for_each_item() {
    let cards = vec![card(1.0, [0.0; 3], Rgb565::RED); 65_537];
    let mut keys = vec![0; 70_000];
    let mut error = |given: usize, room: usize| {
        Sorted::<_>::nearest_first(&cards[..given], &mut keys[..room]).err()
    };
    let too_many = |given, most| Some(Error::TooManyToSort { given, most });
    assert_eq!(error(0, 0), None);
    assert_eq!(error(3, 2), too_many(3, 2));
    assert_eq!(error(65_536, 70_000), None);
    assert_eq!(error(65_537, 70_000), too_many(65_537, 65_536));
}
