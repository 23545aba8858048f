//! Hierarchies of boxes, and hints.

use std::cell::Cell;

use embedded_graphics::{pixelcolor::Rgb565, prelude::*};
use smalti::cull::{Aabb, Bounded, SkipHidden, Visibility};
use smalti::{Draw, Pass, Renderable, Vec3, scalar};
use smalti_tests::picture::{assert_identical, lit_pixels};

use crate::stage::{Asked, CAMERA, card, knot, pose, render, setup, square};

/// A row of cards from `start` up to `end`, split in halves again and again.
struct Row<'a> {
    start: i16,
    end: i16,
    bounded: bool,
    asked: &'a Cell<u32>,
}

impl Renderable for Row<'_> {
    fn submit(&self, pass: &mut Pass<'_, '_>) {
        let Self { start, end, .. } = *self;
        if end - start == 1 {
            let card = card(0.4, [f32::from(start) + 0.5, 0.0, -30.0], Rgb565::RED);
            return Asked(self.asked, card).submit(pass);
        }
        let middle = start.midpoint(end);
        let halves = [(start, middle), (middle, end)].map(|(start, end)| Row {
            start,
            end,
            ..*self
        });
        let bounds = Aabb::new(Vec3::ints(start, -1, -30), Vec3::ints(end, 1, -30));
        match self.bounded {
            true => Bounded::new(bounds, &CAMERA, halves).submit(pass),
            false => halves.submit(pass),
        }
    }
}

#[test]
fn a_hierarchy_asks_only_for_what_a_tile_may_show() {
    let asked = &Cell::new(0);
    let row = |bounded| Row {
        start: -2048,
        end: 2048,
        bounded,
        asked,
    };
    let (expected, plain) = render(setup(), &row(false));
    assert!(lit_pixels(&expected) > 0);
    assert_eq!(asked.take(), 4096 * (1 + plain.tiles));

    // Eighty cards are in view.
    let (picture, stats) = render(setup(), &row(true));
    assert_identical("row", &expected, &picture);
    assert!(stats.clusters < 90, "{stats:?}");
    assert!(asked.take() < 200);

    for spare in [0, 16, 100, 1000] {
        let (picture, stats) = render(setup().tiled(Size::new(40, 40), spare), &row(true));
        assert_identical("row with no room for records", &expected, &picture);
        assert!(stats.clusters < 90, "{stats:?}");
    }
}

#[test]
fn a_hidden_group_is_asked_only_to_be_binned() {
    let (asked, at) = (&Cell::new(0), [0.0, 0.0, -9.0]);
    let content = Asked(asked, card(5.0, at, Rgb565::GREEN));
    let group = Bounded::new(Aabb::of(square()), CAMERA.place(pose(5.0, at)), content);
    let wall = card(9.0, [0.0, 0.0, -3.0], Rgb565::RED);
    let (picture, _) = render(
        setup(),
        &SkipHidden::new([&wall as &dyn Renderable, &group]),
    );
    assert_identical("hidden group", &render(setup(), &wall).0, &picture);
    assert_eq!(asked.get(), 1);
}

#[test]
fn a_hint_saves_bins_when_right_and_no_pixel_when_wrong() {
    let (place, visibility) = (pose(1.0, [0.0, 0.0, -6.0]), Visibility::new());
    let model = knot("knot", place);
    let bounds = Aabb::new(Vec3::ints(-2, -2, -1), Vec3::ints(2, 2, 1));
    let group = Bounded::new(bounds, CAMERA.place(place), model.draw(&CAMERA));
    let frame = |wall_x: f32| {
        let wall = card(9.0, [wall_x, 0.0, -3.0], Rgb565::RED);
        let tracked = SkipHidden::new((&wall, group.track(&visibility)));
        let (expected, _) = render(setup(), &[&wall as &dyn Renderable, &model.draw(&CAMERA)]);
        let (picture, stats) = render(setup(), &tracked);
        assert_identical("hinted", &expected, &picture);
        (visibility.is_visible(), stats.bin_entries == 2)
    };
    // Whether it showed, and whether it was binned as one box.
    assert_eq!(frame(0.0), (false, false));
    assert_eq!(frame(0.0), (false, true));
    assert_eq!(frame(9.0), (true, true));
    assert_eq!(frame(9.0), (true, false));
    assert_eq!(frame(0.0), (false, false));
}

#[test]
fn a_group_out_of_view_is_not_visible_and_never_asked() {
    let (asked, visibility, at) = (&Cell::new(0), Visibility::new(), [0.0, 0.0, 9.0]);
    let content = Asked(asked, card(5.0, at, Rgb565::GREEN));
    let group = Bounded::new(Aabb::of(square()), CAMERA.place(pose(5.0, at)), content);
    render(setup(), &group.track(&visibility));
    assert_eq!((asked.get(), visibility.is_visible()), (0, false));
}

#[test]
fn a_small_box_far_from_the_origin_shows_between_close_planes() {
    let eye = Vec3::ints(9000, 0, 9000);
    let camera = CAMERA
        .range(scalar(0.001), scalar(0.004))
        .look_at(eye, eye - Vec3::Z);
    let place = pose(0.01, [0.0, 0.0, -0.002]).translate(eye);
    let draw = Draw::new(square(), camera.place(place), Rgb565::RED);
    let bounds = Aabb::new(
        place.apply(Vec3::ints(-1, -1, 0)),
        place.apply(Vec3::ints(1, 1, 0)),
    );
    let (picture, _) = render(setup(), &Bounded::new(bounds, &camera, draw));
    assert_eq!(lit_pixels(&picture), 160 * 120);
}
