//! One frame on two threads.

use std::sync::Mutex;
use std::thread;

use embedded_graphics::{pixelcolor::Rgb565, prelude::*};
use smalti::{Error, Renderable, Renderer, Stats};
use smalti_tests::picture::{Picture, Setup, assert_identical, widen};
use smalti_tests::stored;

/// Draws on two threads at once, and checks that together they make each pixel once.
pub fn on_two_cores(
    renderer: Renderer,
    second_memory: usize,
    scene: &(impl Renderable + Sync),
) -> (Picture, [Stats; 2]) {
    let Size { width, height } = renderer.size();
    let display = &Mutex::new(vec![None; (width * height) as usize]);
    let mut memory = vec![0xa5; second_memory];
    let halves = renderer.split(&mut memory).unwrap();
    let stats = thread::scope(|cores| {
        let threads = halves.map(|mut half| {
            cores.spawn(move || {
                let mut frame = half.frame(Rgb565::BLACK, scene);
                while let Some(tile) = frame.next_tile() {
                    let (area, mut display) = (tile.area(), display.lock().unwrap());
                    let points = area
                        .rows()
                        .flat_map(|y| area.columns().map(move |x| (x, y)));
                    for ((x, y), &pixel) in points.zip(tile.pixels()) {
                        let slot = &mut display[(y * width as i32 + x) as usize];
                        assert!(slot.replace(pixel).is_none(), "{x},{y} is drawn twice");
                    }
                }
                frame.stats()
            })
        });
        threads.map(|thread| thread.join().unwrap())
    });
    let pixels = display.lock().unwrap();
    let pixel = |x, y| pixels[(y * width + x) as usize].expect("no core drew a pixel");
    let picture = Picture::from_fn(width, height, |x, y| widen(pixel(x, y)).into());
    (picture, stats)
}

#[test]
fn two_cores_draw_what_one_does_and_each_does_less() {
    for name in stored::names() {
        let model = stored::baked(name).model();
        let camera = model.fit_depth(model.camera(), stored::SIZE);
        let (draw, setup) = (model.draw(&camera), Setup::new(stored::SIZE));
        let mut memory = vec![0; setup.memory];
        let mut renderer = Renderer::new(setup.size, &mut memory).unwrap();
        let mut image = vec![0; 320 * 240];
        let alone = renderer.frame(Rgb565::BLACK, &draw).render_to(&mut image);

        let (picture, [first, second]) = on_two_cores(renderer, setup.memory, &draw);
        assert_identical(name, &setup.draw(&[&draw]), &picture);
        let alone = alone.unwrap();
        assert!(first.tiles.abs_diff(second.tiles) <= 1, "{name}");
        assert!(first.visits.max(second.visits) < alone.visits, "{name}");
    }
}

#[test]
fn halves_share_any_screen_in_any_tiles_and_memory() {
    let model = stored::baked("knot").model();
    let screens = [(1, 1), (1, 37), (37, 1), (64, 48), (65, 49)];
    let tiles = [(1, 1), (5, 7), (16, 16), (33, 48), (99, 5), (99, 99)];
    for size in screens.map(Size::from) {
        let camera = model.fit_depth(model.camera(), size);
        let draw = model.draw(&camera);
        let expected = Setup::new(size).draw(&[&draw]);
        for tile in tiles.map(Size::from) {
            let least = Renderer::minimum_memory(tile.component_min(size));
            let mut memory = vec![0; least + 4096];
            let renderer = Renderer::with_tile(size, tile, &mut memory).unwrap();
            let (picture, _) = on_two_cores(renderer, least, &draw);
            assert_identical(&format!("{size} in {tile}"), &expected, &picture);
        }
    }
}

#[test]
fn the_second_core_needs_room_for_the_first_ones_tiles() {
    let mut memory = [0; 26 * 1024];
    let renderer = Renderer::new(stored::SIZE, &mut memory).unwrap();
    let minimum = Renderer::minimum_memory(renderer.tile_size());
    let given = minimum - 1;
    let error = renderer.split(&mut vec![0; given]).err();
    assert_eq!(error, Some(Error::Memory { given, minimum }));
}
