//! Tiles and memory change no pixel, on any screen.

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use smalti::{Error, Model, Renderer};
use smalti_tests::judge::{Route, Verdict};
use smalti_tests::picture::{Setup, assert_identical, gather};
use smalti_tests::random::Dice;
use smalti_tests::scene::Scene;
use smalti_tests::stored::{self, SIZE};
use smalti_tests::{baked, slices};

const KIB: usize = 1024;

fn assert_all_alike(size: Size, setups: &[Setup]) {
    for name in stored::names() {
        let model = stored::baked(name);
        let whole = baked::draw(model, Setup::new(size).tiled(size, 64 * KIB));
        for (index, &setup) in setups.iter().enumerate() {
            let setup = Setup {
                misalignment: index % 4,
                ..setup
            };
            let label = format!("{name} {:?} {}", setup.tile, setup.memory);
            assert_identical(&label, &whole, &baked::draw(model, setup));
        }
    }
}

#[test]
fn tile_size_changes_no_pixel() {
    let default = Setup::new(SIZE);
    let tiled = |width, height| default.tiled(Size::new(width, height), 16 * KIB);
    assert_all_alike(
        SIZE,
        &[
            default,
            tiled(16, 16),
            tiled(33, 7),
            tiled(320, 8),
            tiled(5, 240),
        ],
    );
}

#[test]
fn tiles_of_one_pixel_change_no_pixel() {
    let size = Size::new(27, 19);
    assert_all_alike(size, &[Setup::new(size).tiled(Size::new(1, 1), 16 * KIB)]);
}

#[test]
fn memory_changes_no_pixel() {
    let default = Setup::new(SIZE);
    let sized = |memory| Setup { memory, ..default };
    let small_tile = Setup {
        tile: Some(Size::new(16, 16)),
        ..sized(8 * KIB)
    };
    let least = default.tiled(Size::new(64, 48), 0);
    assert_all_alike(
        SIZE,
        &[
            small_tile,
            least,
            sized(8 * KIB),
            sized(100_001),
            sized(1024 * KIB),
        ],
    );
}

#[test]
fn screens_of_any_shape_are_right() {
    let sizes = [
        [1, 1],
        [1024, 1],
        [1, 1024],
        [2, 3],
        [135, 241],
        [1023, 77],
        [1024, 1024],
    ];
    let mut verdict = Verdict::default();
    for (seed, size) in (0..).zip(sizes) {
        let scene = Scene {
            size,
            ..Dice::new(seed).still_life().rounded()
        };
        let (name, setup) = (format!("screen {size:?}"), slices::setup(&scene));
        let picture = slices::draw(&scene, setup);
        verdict.judge(&name, &scene, Route::Slices, &picture);
        for tile in [Size::new(37, 29), Size::new(1024, 1024)] {
            assert_identical(&name, &picture, &slices::draw(&scene, setup.tiled(tile, 0)));
        }
    }
    verdict.assert_right();
}

#[test]
fn too_little_memory_gives_a_minimum_that_works() {
    let model = stored::baked("globe");
    for size in [Size::new(1, 1), Size::new(5, 300), Size::new(97, 61)] {
        let expected = baked::draw(model, Setup::new(size));
        for tile in [
            None,
            Some(Size::new(33, 7)),
            Some(Size::new(u32::MAX, u32::MAX)),
        ] {
            let refusal = |given| {
                let mut memory = vec![0; given];
                match tile {
                    Some(tile) => Renderer::with_tile(size, tile, &mut memory).err(),
                    None => Renderer::new(size, &mut memory).err(),
                }
            };
            let Some(Error::Memory { given: 0, minimum }) = refusal(0) else {
                panic!("no memory was not refused with a minimum");
            };
            let given = minimum - 1;
            assert_eq!(
                refusal(given),
                Some(Error::Memory { given, minimum }),
                "{size} {tile:?}"
            );
            for misalignment in 0..4 {
                let setup = Setup {
                    tile,
                    memory: minimum,
                    misalignment,
                    ..Setup::new(size)
                };
                assert_identical("least memory", &expected, &baked::draw(model, setup));
            }
        }
    }
}

#[test]
fn more_memory_is_never_refused() {
    let mut memory = vec![0; 12 * KIB];
    for size in [
        SIZE,
        Size::new(1, 1),
        Size::new(1024, 1),
        Size::new(3, 1024),
        Size::new(9, 9),
    ] {
        let accepted: Vec<_> = (0..memory.len())
            .map(|given| Renderer::new(size, &mut memory[..given]).is_ok())
            .collect();
        assert!(accepted.is_sorted() && accepted[8 * KIB], "{size}");
    }
}

#[test]
fn an_abandoned_frame_leaves_nothing_behind() {
    let [first, second] =
        ["knot", "room"].map(|name| Model::from_bytes(stored::baked(name).bytes()).unwrap());
    let cameras = [first.camera(), second.fit_depth(second.camera(), SIZE)];
    let mut memory = vec![0; 16 * KIB];
    let mut renderer = Renderer::new(SIZE, &mut memory).unwrap();
    {
        let scene = first.draw(&cameras[0]);
        let mut frame = renderer.frame(Rgb565::RED, &scene);
        (0..10).for_each(|_| assert!(frame.next_tile().is_some()));
    }
    assert_identical(
        "after an abandoned frame",
        &baked::draw(stored::baked("room"), Setup::new(SIZE)),
        &gather(&mut renderer, Rgb565::BLACK, &[&second.draw(&cameras[1])]),
    );
}
