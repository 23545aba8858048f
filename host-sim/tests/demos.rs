//! Replays inputs through the demos, and looks at their frames.

use std::collections::HashSet;

use embedded_graphics_core::geometry::{OriginDimensions, Size};
use embedded_graphics_core::pixelcolor::{Rgb565, RgbColor};
use smalti::{I16F16, Quat, Renderer};
use smalti_demos::internal::{Audience, EFFECTS, show_effect};
use smalti_demos::{Buttons, Demo, Input, Watch};
use smalti_sim::internal::{BOARD_DEMOS, demo_names, start_demo, to_image};
use smalti_sim::{Options, Picture};

const SQUARE: Size = Size::new(240, 240);
const FRAME_MILLIS: u32 = 33;
const NONE: Buttons = Buttons {
    left: false,
    right: false,
    up: false,
    down: false,
};
const LEFT: Buttons = Buttons { left: true, ..NONE };

fn draw(name: &str, inputs: &[Input], size: Size) -> Picture {
    draw_with(name, inputs, size, None, None)
}

fn draw_with(
    name: &str,
    inputs: &[Input],
    size: Size,
    tile: Option<Size>,
    memory: Option<usize>,
) -> Picture {
    let options = Options::new(size).tile(tile).memory(memory);
    let mut demo = start_demo(name, size).unwrap();
    demo.replay(inputs, &options).unwrap()
}

/// A frame's input for each of so many frames from the start.
fn holding(buttons: Buttons, frames: u32) -> Vec<Input> {
    (1..=frames)
        .map(|frame| Input::at(frame * FRAME_MILLIS).with_buttons(buttons))
        .collect()
}

#[test]
fn each_demo_draws_and_moves_from_frame_to_frame() {
    for name in demo_names() {
        let [now, next] = [1000, 1033].map(|millis| draw(name, &[Input::at(millis)], SQUARE));
        assert!(
            now.pixels().iter().collect::<HashSet<_>>().len() > 200,
            "{name}"
        );
        let pairs = now.pixels().iter().zip(next.pixels());
        assert!(
            pairs.filter(|(now, next)| now != next).count() > 1000,
            "{name}"
        );
    }
}

#[test]
fn same_inputs_give_the_same_frame() {
    for name in demo_names() {
        let inputs = holding(LEFT, 40);
        assert!(
            draw(name, &inputs, SQUARE) == draw(name, &inputs, SQUARE),
            "{name}"
        );
        assert!(
            draw(name, &[], SQUARE) == draw(name, &[Input::at(0)], SQUARE),
            "{name}"
        );
    }
}

#[test]
fn frames_without_buttons_may_be_left_out() {
    let inputs = holding(NONE, 700);
    for name in demo_names() {
        assert!(
            draw(name, &inputs, SQUARE) == draw(name, &inputs[699..], SQUARE),
            "{name}"
        );
    }
}

#[test]
fn tile_and_memory_change_no_pixel() {
    for name in BOARD_DEMOS {
        for (width, height, millis) in [
            (240, 240, 900),
            (320, 240, 6000),
            (172, 320, 13_700),
            (51, 33, 0),
        ] {
            let (size, inputs) = (Size::new(width, height), [Input::at(millis)]);
            let expected = draw(name, &inputs, size);
            for tile in [
                size,
                Size::new(width, 1),
                Size::new(3, height),
                Size::new(33, 7),
            ] {
                for memory in [None, Some(Renderer::minimum_memory(tile))] {
                    let picture = draw_with(name, &inputs, size, Some(tile), memory);
                    assert!(
                        picture == expected,
                        "{name} at {size} in {tile} and {memory:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn tiles_change_no_pixel_of_an_effect() {
    let (size, inputs) = (Size::new(150, 111), [Input::at(4200)]);
    for name in EFFECTS {
        let expected = draw(name, &inputs, size);
        for tile in [size, Size::new(33, 7)].map(Some) {
            let picture = draw_with(name, &inputs, size, tile, None);
            assert!(picture == expected, "{name} in {tile:?}");
        }
    }
}

/// The depth from which a surface is only a sky.
const BACKDROP: I16F16 = smalti::scalar(0.9);

/// Finds the share of a square screen that has something nearer in it, at this time.
struct Coverage(u32);

impl Audience for Coverage {
    type Output = f64;

    fn watch<D: Demo + 'static>(self) -> f64 {
        let (mut demo, mut memory) = (Box::new(D::new(SQUARE)), vec![0; 1 << 16]);
        demo.advance(&Input::at(self.0));
        demo.prepare(&mut memory).unwrap();
        let mut renderer = Renderer::for_target(SQUARE, None, &mut memory).unwrap();
        let scene = demo.scene();
        let (mut frame, mut covered) = (renderer.frame(Rgb565::BLACK, &scene), 0);
        while let Some(tile) = frame.next_tile() {
            covered += tile.depths().filter(|&it| it < BACKDROP).count();
        }
        covered as f64 / f64::from(SQUARE.width * SQUARE.height)
    }
}

#[test]
fn demos_of_light_cover_half_the_screen() {
    let of_light = EFFECTS.iter().enumerate();
    for (number, name) in of_light.skip_while(|it| *it.1 != "shadows").take(7) {
        for millis in [0, 1000, 7300, 15_000] {
            let share = show_effect(number, Coverage(millis)).unwrap();
            assert!(share >= 0.5, "{name} at {millis}: {share}");
        }
    }
}

#[test]
fn extreme_sizes_and_times_are_drawn() {
    let inputs =
        [u32::MAX - 1, 7, 1 << 31, u32::MAX].map(|millis| Input::at(millis).with_buttons(LEFT));
    for name in demo_names() {
        let side = if BOARD_DEMOS.contains(&name) {
            1024
        } else {
            200
        };
        for (width, height) in [(1, 1), (1024, 1), (1, 1024), (side, side)] {
            let size = Size::new(width, height);
            for inputs in [&[Input::at(u32::MAX)], &inputs[..]] {
                assert_eq!(draw(name, inputs, size).size(), size);
            }
        }
    }
}

#[test]
fn flight_shows_its_valley_all_the_way_round_from_every_corner() {
    let mut inputs = Vec::new();
    for frame in 0..200 {
        let (right, up) = (frame / 9 % 2 == 0, frame / 14 % 2 == 0);
        let buttons = Buttons {
            left: !right,
            right,
            up,
            down: !up,
        };
        inputs.push(Input::at(170 * frame).with_buttons(buttons));
        let picture = draw("flight", &inputs, Size::new(80, 60));
        let ground: HashSet<_> = picture.pixels()[80 * 40..].iter().collect();
        assert!(ground.len() > 10, "frame {frame}");
    }
}

#[test]
fn watch_model_covers_a_third_of_the_screen_and_turns_every_frame() {
    let mut memory = vec![0; Renderer::minimum_memory(SQUARE) + 1024];
    let mut renderer = Renderer::with_tile(SQUARE, SQUARE, &mut memory).unwrap();
    let (mut watch, mut before) = (Watch::new(SQUARE), Vec::new());
    for input in holding(NONE, 500) {
        watch.advance(&input);
        let scene = watch.scene();
        let mut frame = renderer.frame(Rgb565::MAGENTA, &scene);
        let colors: Vec<_> = frame.next_tile().unwrap().colors().collect();
        let covered = colors.iter().filter(|&&color| color != Rgb565::MAGENTA);
        assert!(3 * covered.count() >= colors.len());
        assert!(colors != before);
        // Of 64 triangles each.
        assert_eq!(frame.stats().clusters, 9);
        before = colors;
    }
}

#[test]
fn each_button_changes_the_flight_that_is_drawn() {
    let flown = |buttons| draw("flight", &holding(buttons, 15), SQUARE);
    // Opposite buttons cancel, and take the controls.
    let straight = flown(Buttons {
        right: true,
        ..LEFT
    });
    for buttons in [
        LEFT,
        Buttons {
            right: true,
            ..NONE
        },
        Buttons { up: true, ..NONE },
        Buttons { down: true, ..NONE },
    ] {
        assert!(flown(buttons) != straight, "{buttons:?}");
    }
}

/// `horizon`, turned by so many degrees about the body's forward, right or down axis.
fn turned(axis: [f32; 3], degrees: f32) -> Picture {
    let (sin, cos) = (degrees.to_radians() / 2.0).sin_cos();
    let [x, y, z] = axis.map(|part| part * sin);
    sensing(Quat::from_f32(x, y, z, cos))
}

fn sensing(attitude: Quat) -> Picture {
    draw("horizon", &[Input::at(0).with_attitude(attitude)], SQUARE)
}

/// The percentage of the left half that is blue, and of the right.
fn sky(picture: &Picture) -> [usize; 2] {
    let mut counts = [0; 2];
    for (x, _, pixel) in to_image(picture).enumerate_pixels() {
        counts[x as usize / 120] += usize::from(pixel[2] > pixel[0].saturating_add(40));
    }
    counts.map(|count| 100 * count / (120 * 240))
}

#[test]
fn nose_up_shows_more_sky() {
    let [dive, level, climb] =
        [-15.0, 0.0, 15.0].map(|pitch| sky(&turned([0.0, 1.0, 0.0], pitch))[0]);
    assert!((40..=50).contains(&level), "{level}");
    assert!(
        dive + 15 < level && level + 15 < climb,
        "{dive} {level} {climb}"
    );
}

#[test]
fn lowered_wing_has_the_ground_on_its_side() {
    let [left, right] = sky(&turned([1.0, 0.0, 0.0], 40.0));
    assert!(left > right + 25, "{left} {right}");
    let [left, right] = sky(&turned([1.0, 0.0, 0.0], -40.0));
    assert!(right > left + 25, "{left} {right}");
}

#[test]
fn vertical_and_senseless_attitudes_are_drawn() {
    assert!(sky(&turned([0.0, 1.0, 0.0], 90.0))[0] > 70);
    assert!(sky(&turned([0.0, 1.0, 0.0], -90.0))[0] < 5);
    for part in [0.0, f32::NAN] {
        assert!(sensing(Quat::from_f32(part, part, part, part)) == sensing(Quat::IDENTITY));
    }
}
