//! `smalti view`, with keys, drags and time, and no window. `drive-window` has one.

#[path = "../../../tests/cli/folder.rs"]
mod folder;

use std::time::Duration;
use std::{fs, thread};

use clap::{Args, Command, FromArgMatches};
use embedded_graphics_core::geometry::Size;
use folder::{Folder, TRIANGLE, colors, extent};
use image::RgbImage;
use smalti_demos::{Buttons, Input};
use smalti_sim::Options;
use smalti_sim::internal::{demo_names, start_demo, to_image};

use crate::cli::Scene;
use crate::stage::{Preset, Shot, Subject};
use crate::viewer::Viewer;

const TICK: Duration = Duration::from_millis(250);

/// What these arguments of `view` or `render` choose. A model is in `folder`.
fn stage(folder: &Folder, arguments: &str) -> (Subject, Shot) {
    let words = arguments
        .split_whitespace()
        .map(|word| match word.ends_with(".gltf") {
            true => folder.path().join(word),
            false => word.into(),
        });
    let command = Scene::augment_args(Command::new("smalti").no_binary_name(true));
    let scene = Scene::from_arg_matches(&command.try_get_matches_from(words).unwrap());
    let staged = scene.unwrap().stage().unwrap();
    (staged.subject, staged.shot)
}

fn view(folder: &Folder, arguments: &str) -> Viewer {
    let (subject, shot) = stage(folder, arguments);
    Viewer::new(subject, shot, folder.path().into()).unwrap()
}

fn render(folder: &Folder, arguments: &str) -> RgbImage {
    let (mut subject, shot) = stage(folder, arguments);
    to_image(&subject.picture(&shot).unwrap())
}

/// What is on the panel after these keys and a tick.
fn after(viewer: &mut Viewer, keys: &str) -> RgbImage {
    keys.chars().for_each(|key| viewer.press(key));
    viewer.advance(TICK, Buttons::default());
    to_image(viewer.picture())
}

/// A bake runs on another thread.
fn next_log(viewer: &mut Viewer) -> String {
    for _ in 0..10_000 {
        viewer.advance(TICK, Buttons::default());
        if let log @ [_, ..] = &viewer.take_log()[..] {
            return log.join("\n");
        }
        thread::sleep(Duration::from_millis(2));
    }
    panic!("the viewer said nothing");
}

#[test]
fn model_follows_the_mouse_and_r_puts_it_back() {
    let folder = Folder::new();
    let mut viewer = view(&folder, "model.gltf");
    let home = after(&mut viewer, "");
    assert!(home == render(&folder, "model.gltf"));
    let [[left, right], [top, _]] = extent(&home);

    viewer.pan([20.0, 10.0]);
    let [[x, _], [y, _]] = extent(&after(&mut viewer, ""));
    assert!(
        x.abs_diff(left + 20) <= 2 && y.abs_diff(top + 10) <= 2,
        "{x} {y}"
    );
    assert!(after(&mut viewer, "r") == home);

    viewer.zoom(-5.0);
    let [[from, to], _] = extent(&after(&mut viewer, ""));
    assert!((to - from).abs_diff((right - left) / 2) <= 3);

    // Half a turn shows the back, which is not drawn.
    viewer.press('r');
    viewer.orbit([240.0, 0.0]);
    assert_eq!(colors(&after(&mut viewer, "")).len(), 1);
}

#[test]
fn built_in_scene_follows_the_mouse_from_its_own_camera() {
    let mut viewer = view(&Folder::new(), "");
    let home = after(&mut viewer, "");
    let mut changed_by = |drag| {
        viewer.orbit(drag);
        let picture = after(&mut viewer, "");
        let channels = picture.iter().zip(home.iter());
        channels.filter(|(a, b)| a.abs_diff(**b) > 16).count()
    };
    assert!(changed_by([0.0, 0.0]) < 200);
    assert!(changed_by([60.0, 0.0]) > 20_000);
    assert!(after(&mut viewer, "r") == home);
}

#[test]
fn camera_stops_at_the_pole_and_at_the_ends_of_its_zoom() {
    let folder = Folder::new().with_dome();
    let mut viewer = view(&folder, "dome.gltf");
    viewer.orbit([0.0, 1000.0]);
    let above = extent(&after(&mut viewer, ""));
    viewer.orbit([0.0, 50.0]);
    assert_eq!(extent(&after(&mut viewer, "")), above);
    viewer.press('r');
    viewer.zoom(-1000.0);
    assert!(colors(&after(&mut viewer, "")).len() > 1);
    // All the way in is inside the dome, and the way out is no longer for having scrolled on.
    viewer.zoom(1000.0);
    viewer.zoom(-60.0);
    assert!(colors(&after(&mut viewer, "")).len() > 1);
}

#[test]
fn clips_play_loop_pause_step_and_switch() {
    let folder = Folder::new().with_clips();
    let mut viewer = view(&folder, "clips.gltf");
    let at = |clip, time| render(&folder, &format!("clips.gltf --clip {clip} --time {time}"));
    let quarter = at(0, 0.25);
    assert!(after(&mut viewer, "\t") == quarter);
    viewer.advance(3 * TICK, Buttons::default());
    assert!(after(&mut viewer, "") == quarter);
    assert!(after(&mut viewer, " ") == quarter);
    assert!(after(&mut viewer, "...") == at(0, 0.35));
    assert!(after(&mut viewer, "\t,,,") == at(1, 0.9));
    assert!(after(&mut viewer, "\t") == render(&folder, "clips.gltf"));
}

#[test]
fn buttons_reach_a_demo_as_on_a_board() {
    let (folder, size) = (Folder::new(), Preset::default().size);
    let replay = |inputs: &[Input]| {
        let mut flight = start_demo("flight", size).unwrap();
        flight.replay(inputs, &Options::new(size)).unwrap()
    };
    let mut viewer = view(&folder, "--demo flight");
    let buttons = Buttons {
        left: true,
        ..Buttons::default()
    };
    let mut inputs = vec![Input::at(0)];
    for tick in 1..=3 {
        viewer.advance(TICK, buttons);
        inputs.push(Input::at(250 * tick).with_buttons(buttons));
    }
    assert!(*viewer.picture() == replay(&inputs));
    assert!(*viewer.picture() != replay(&[Input::at(750)]));
    let to_the_end = demo_names()
        .iter()
        .skip_while(|&&it| it != "flight")
        .count();
    assert!(after(&mut viewer, &"\t".repeat(to_the_end)) == render(&folder, ""));
    assert!(after(&mut viewer, "\t") == render(&folder, "--demo watch --time 0.25"));
}

#[test]
fn frames_come_no_faster_than_the_bus_allows() {
    let rates = Preset::ALL.map(|panel| panel.frame_rate(panel.size).round());
    assert_eq!(rates, [51.0, 68.0, 68.0, 45.0, 20.0, 153.0, 43.0, 21.0]);
    let folder = Folder::new().with_dome();
    let mut viewer = view(&folder, "dome.gltf");
    let mut frames = |keys| {
        let mut last = after(&mut viewer, keys);
        let is_new = |_: &u32| {
            viewer.advance(Duration::from_millis(10), Buttons::default());
            let picture = to_image(viewer.picture());
            std::mem::replace(&mut last, picture) != last
        };
        (0..30).filter(is_new).count()
    };
    // The fifth panel carries 19.5 frames a second, and one may be left over from before.
    assert!(matches!(frames("tpppp"), 6 | 7));
    assert_eq!(frames("b"), 30);
}

#[test]
fn keys_choose_what_the_flags_do() {
    let folder = Folder::new().with_dome();
    let mut viewer = view(&folder, "dome.gltf");
    for (keys, flags) in [
        ("2", "--view depth"),
        ("3", "--view overdraw"),
        ("4", "--view wireframe"),
        ("5", "--view tiles"),
        ("1D", "--dither"),
        ("dpp", "--panel round"),
    ] {
        assert!(
            after(&mut viewer, keys) == render(&folder, &format!("dome.gltf {flags}")),
            "{keys}"
        );
    }
}

#[test]
fn bad_save_keeps_the_last_model_until_a_good_one() {
    let folder = Folder::new();
    let mut viewer = view(&folder, "model.gltf");
    viewer.pan([30.0, 0.0]);
    let (red, size) = (after(&mut viewer, ""), viewer.window_size());
    let calm = viewer.paint(size);

    folder.write("model.gltf", &TRIANGLE[..100]);
    assert!(next_log(&mut viewer).contains("model.gltf: truncated"));
    assert!(after(&mut viewer, "") == red && viewer.paint(size).pixels()[0] != calm.pixels()[0]);

    folder.write(
        "model.gltf",
        TRIANGLE.replace("[1, 0, 0, 1]", "[0, 1, 0, 1]"),
    );
    assert_eq!(next_log(&mut viewer), "Reloaded model.gltf");
    let green = after(&mut viewer, "");
    assert!(colors(&green).contains(&[0, 255, 0]) && extent(&green) == extent(&red));
    assert_eq!(viewer.paint(size).pixels()[0], calm.pixels()[0]);
}

#[test]
fn texture_that_goes_and_comes_back_is_reloaded() {
    let folder = Folder::new().with_dome();
    let mut viewer = view(&folder, "dome.gltf");
    let (whole, skin) = (after(&mut viewer, ""), folder.read("skin.png"));
    fs::remove_file(folder.path().join("skin.png")).unwrap();
    assert!(next_log(&mut viewer).contains("skin.png"));
    assert!(after(&mut viewer, "") != whole);
    folder.write("skin.png", skin);
    assert_eq!(next_log(&mut viewer), "Reloaded dome.gltf");
    assert!(after(&mut viewer, "") == whole);
}

#[test]
fn texture_named_on_another_computer_is_loaded_when_it_is_put_beside_the_model() {
    let folder = Folder::new().with_dome();
    let (whole, skin) = (render(&folder, "dome.gltf"), folder.read("skin.png"));
    let dome = String::from_utf8(folder.read("dome.gltf")).unwrap();
    folder.write("dome.gltf", dome.replace("skin.png", "C:/Maps/LATE.PNG"));
    let mut viewer = view(&folder, "dome.gltf");
    assert!(after(&mut viewer, "") != whole);
    folder.write("late.png", skin);
    assert_eq!(next_log(&mut viewer), "Reloaded dome.gltf");
    assert!(after(&mut viewer, "") == whole);
}

#[test]
fn missing_buffer_is_found_when_it_arrives_in_a_busy_folder() {
    let folder = Folder::new().with_dome();
    let mut viewer = view(&folder, "model.gltf");
    let dome = String::from_utf8(folder.read("dome.gltf")).unwrap();
    folder.write("model.gltf", dome.replace("dome.bin", "late.bin"));
    assert!(next_log(&mut viewer).contains("late.bin"));
    folder.write("late.bin", folder.read("dome.bin"));
    let is_reloaded = |number: u32| {
        folder.write(&format!("{number}.txt"), "");
        thread::sleep(Duration::from_millis(10));
        after(&mut viewer, "");
        viewer.take_log() == ["Reloaded model.gltf"]
    };
    assert!((0..2000).any(is_reloaded));
}

#[test]
fn screenshot_overwrites_nothing() {
    let folder = Folder::new();
    folder.write("smalti.png", "precious");
    let mut viewer = view(&folder, "model.gltf");
    let shown = after(&mut viewer, "s");
    assert!(next_log(&mut viewer).ends_with("smalti-2.png"));
    assert!(folder.picture("smalti-2.png") == shown && folder.read("smalti.png") == b"precious");
}

#[test]
fn escape_closes_the_help_before_the_viewer_in_a_window_of_any_size() {
    let mut viewer = view(&Folder::new(), "");
    let size = viewer.window_size();
    let plain = viewer.paint(size);
    viewer.press('?');
    assert!(viewer.paint(size) != plain);
    for (width, height) in [(1, 1), (40, 900), (900, 20), (300, 200)] {
        let canvas = viewer.paint(Size::new(width, height));
        assert_eq!(canvas.pixels().len() as u32, width * height);
    }
    viewer.press('\x1b');
    assert!(viewer.paint(size) == plain && !viewer.is_closed());
    viewer.press('\x1b');
    assert!(viewer.is_closed());
}
