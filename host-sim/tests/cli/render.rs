//! `smalti render`, to a PNG.

use std::collections::HashSet;

use embedded_graphics_core::geometry::Size;
use smalti_demos::Input;
use smalti_sim::Options;
use smalti_sim::internal::{demo_names, start_demo, to_image};

use crate::folder::{Folder, TRIANGLE, colors, extent};

#[test]
fn model_is_drawn_on_black_at_the_chosen_size() {
    let folder = Folder::new();
    for (option, size) in [("", (320, 240)), ("--size 33x70", (33, 70))] {
        let picture = folder.render(&format!("model.gltf {option}"));
        assert_eq!(picture.dimensions(), size);
        assert_eq!(colors(&picture), HashSet::from([[0, 0, 0], [255, 0, 0]]));
    }
}

#[test]
fn tile_and_memory_do_not_change_the_picture() {
    let folder = Folder::new();
    let expected = folder.render("");
    for options in [
        "--tile 33x7",
        "--tile 320x240",
        "--tile 16x16 --memory 8192",
        "--memory 1048576",
    ] {
        assert!(folder.render(options) == expected, "{options}");
    }
}

#[test]
fn warning_goes_to_stderr_and_the_picture_is_still_drawn() {
    let folder = Folder::new().with_dome();
    std::fs::remove_file(folder.path().join("skin.png")).unwrap();
    let output = folder.run("render dome.gltf --out dome.png");
    assert!(output.status.success());
    assert!(output.stderr.starts_with(b"warning: dome.gltf: "));
    assert!(colors(&folder.picture("dome.png")).len() > 5);
}

#[test]
fn bad_model_is_one_line_and_no_picture() {
    let folder = Folder::new();
    folder.write("cut.gltf", &TRIANGLE[..100]);
    folder.write("notes.txt", "not a model");
    folder.assert_refuses(
        "render gone.glb --out out.png",
        &["gone.glb", "cannot read"],
    );
    folder.assert_refuses("render cut.gltf --out out.png", &["cut.gltf", "truncated"]);
    folder.assert_refuses(
        "render notes.txt --out out.png",
        &["notes.txt", "unsupported"],
    );
}

#[test]
fn failure_leaves_an_earlier_picture_as_it_was() {
    let folder = Folder::new();
    folder.render("model.gltf");
    folder.assert_refuses("render gone.glb --out out.png", &["gone.glb"]);
}

#[test]
fn too_little_memory_is_told_the_minimum() {
    let minimum = smalti::Renderer::minimum_memory(Size::new(16, 16));
    let folder = Folder::new();
    folder.assert_refuses(
        "render --tile 16x16 --memory 100 --out out.png",
        &[&minimum.to_string()],
    );
    folder.render(&format!("--tile 16x16 --memory {minimum}"));
}

#[test]
fn impossible_sizes_are_refused() {
    let folder = Folder::new();
    for options in [
        "--size 0x0",
        "--size 1025x1",
        "--size 4000000000x4000000000",
        "--size 4000000000x4000000000 --tile 4000000000x4000000000",
        "--tile 0x8",
        "--memory 4000000000",
    ] {
        folder.assert_refuses(&format!("render model.gltf {options} --out out.png"), &[]);
    }
}

#[test]
fn listed_demos_are_drawn_at_the_chosen_time_and_size() {
    let folder = Folder::new();
    assert_eq!(
        folder.run("demos").stdout,
        b"watch\nhorizon\nflight\nantialias\noit\ndeferred\nfoveated\ntonemap\n\
          shadows\nnormalmap\nreflection\npbr\nssao\nssgi\nbloom\nspotlight\nlantern\ncascades\nisland\n"
    );
    for name in demo_names() {
        let render = |options| folder.render(&format!("--demo {name} {options}"));
        let size = Size::new(320, 240);
        let mut demo = start_demo(name, size).unwrap();
        let expected = demo.replay(&[Input::at(2500)], &Options::new(size));
        let picture = render("--time 2.5");
        assert!(picture == to_image(&expected.unwrap()), "{name}");
        assert!(picture == render("--time 2.5 --tile 33x7"), "{name}");
        assert!(render("") == render("--time 0"), "{name}");
        let latest = render("--time 4294967.295 --size 172x320");
        assert_eq!(latest.dimensions(), (172, 320));
    }
}

#[test]
fn bad_demo_options_are_one_line_that_names_the_cause() {
    let folder = Folder::new();
    for time in ["-1", "-0.0001", "4294967.296", "1e99", "inf", "NaN", "soon"] {
        folder.assert_refuses(
            &format!("render --demo watch --time {time} --out out.png"),
            &["time", time],
        );
    }
    for (options, words) in [
        ("--demo clock", ["clock", "watch, horizon, flight"]),
        ("model.gltf --demo watch", ["--demo", "MODEL"]),
        ("--demo watch --clip 0", ["--clip", "MODEL"]),
        ("--demo watch --eye 1,2,3", ["--eye", "MODEL"]),
        ("--demo watch --aa fxaa", ["--aa", "MODEL"]),
        ("--demo watch --dither", ["--dither", "MODEL"]),
        ("--demo watch --still", ["baking", "MODEL"]),
        ("--demo watch --view wireframe", ["wireframe", "MODEL"]),
        ("--time 1", ["--time", "--demo"]),
    ] {
        folder.assert_refuses(&format!("render {options} --out out.png"), &words);
    }
    for name in demo_names() {
        for options in ["--size 0x0", "--size 4000000000x4000000000", "--memory 100"] {
            folder.assert_refuses(
                &format!("render --demo {name} {options} --out out.png"),
                &[],
            );
        }
    }
}

#[test]
fn unwritable_output_is_named() {
    Folder::new().assert_refuses(
        "render model.gltf --out nowhere/out.png",
        &["nowhere/out.png"],
    );
}

#[test]
fn output_is_a_png_or_a_gif_and_never_an_input() {
    let folder = Folder::new().with_dome();
    for out in ["out.jpg", "out", "model.gltf"] {
        folder.assert_refuses(
            &format!("render model.gltf --out {out}"),
            &[out, ".png", ".gif"],
        );
    }
    folder.assert_refuses("render dome.gltf --out ./skin.png", &["skin.png", "input"]);
    folder.stdout("render model.gltf --out LOUD.PNG");
    assert!(folder.picture("LOUD.PNG") == folder.render("model.gltf"));
}

#[test]
fn bad_command_line_is_one_line() {
    let folder = Folder::new();
    for (arguments, word) in [
        ("render", "--out"),
        ("rendr", "'render'"),
        ("render --out a.png --eye 1,2", "three numbers"),
        ("render --out a.png --eye 1,2,NaN", "three numbers"),
        ("render --out a.png --background 12345", "RRGGBB"),
        ("render --out a.png --background 255", "RRGGBB"),
        ("render --out a.png --panel crt", "ssd1306"),
        ("render --out a.png --\u{7}", "unexpected"),
    ] {
        folder.assert_refuses(arguments, &[word]);
    }
}

#[test]
fn choices_are_read_in_either_case() {
    let folder = Folder::new();
    let flags = "--aa fxaa --view tiles --panel ssd1327 --shading flat --background white";
    let words = flags.split(' ').map(|word| match word.starts_with("--") {
        true => word.to_owned(),
        false => word.to_uppercase(),
    });
    let render = |flags: &str| folder.render(&format!("model.gltf {flags}"));
    assert!(render(flags) == render(&Vec::from_iter(words).join(" ")));
}

#[test]
fn background_has_several_spellings() {
    let folder = Folder::new();
    for color in ["#00ffff", "00FFFF", "#0ff", "0,255,255"] {
        let picture = folder.render(&format!("model.gltf --background {color}"));
        assert_eq!(
            colors(&picture),
            HashSet::from([[0, 255, 255], [255, 0, 0]])
        );
    }
    for scene in ["", "--demo watch"] {
        let picture = folder.render(&format!("{scene} --background white"));
        assert_eq!(picture[(0, 0)].0, [255; 3], "{scene}");
    }
}

#[test]
fn eye_and_target_are_in_the_files_units() {
    let folder = Folder::new();
    // The field of view is 40 degrees, over 240 pixels. From 30 away the world has to be shrunk.
    for distance in [6.0, 30.0] {
        let side = 120.0 / 20f64.to_radians().tan() / distance;
        let picture = folder.render(&format!("model.gltf --eye -1,0,{distance} --target -1,0,0"));
        let expected = [160.0 + side, 160.0 + 2.0 * side, 120.0 - side, 120.0];
        for (found, expected) in extent(&picture).concat().into_iter().zip(expected) {
            assert!(
                (f64::from(found) + 0.5 - expected).abs() < 2.0,
                "{found} {expected}"
            );
        }
    }
    let behind = folder.render("model.gltf --eye 0,0,-4");
    assert_eq!(colors(&behind), HashSet::from([[0; 3]]));
    folder.assert_refuses(
        "render model.gltf --eye 1,2,3 --target 1,2,3 --out a.png",
        &["same"],
    );
    folder.assert_refuses(
        "render model.gltf --eye 1e308,0,0 --out a.png",
        &["too far"],
    );
}

#[test]
fn clip_is_chosen_by_name_or_number_and_holds_its_end() {
    let folder = Folder::new().with_clips();
    let render = |flags| folder.render(&format!("clips.gltf --eye 0,0,8 --target 0,0,0 {flags}"));
    let [across, down] = extent(&render(""));
    let risen = render("--time 0.5");
    // Half a unit from 8 away is 20.6 pixels.
    assert_eq!(extent(&risen)[0][0], across[0]);
    assert!(matches!(down[1] - extent(&risen)[1][1], 20 | 21));
    assert!(risen == render("--clip Rise --time 0.5") && risen == render("--clip 0 --time 0.5"));
    assert!(matches!(
        across[0] - extent(&render("--clip 1 --time 0.5"))[0][0],
        20 | 21
    ));
    assert!(render("--time 1") == render("--time 4000000"));
}

#[test]
fn unknown_clip_lists_the_real_ones_as_text() {
    let folder = Folder::new().with_clips();
    for clip in ["Run", "2"] {
        let arguments = format!("render clips.gltf --clip {clip} --out a.png");
        folder.assert_refuses(&arguments, &[clip, "Rise", r"Left\u{1b}[2J\n"]);
    }
    folder.assert_refuses("render model.gltf --clip 0 --out a.png", &["has none"]);
    let output = folder.run("render model.gltf --time 1 --out a.png");
    assert!(output.status.success() && output.stderr.starts_with(b"warning: --time"));
}

#[test]
fn dither_mixes_the_steps_of_a_gradient_and_leaves_the_background() {
    let folder = Folder::new().with_dome();
    let render = |flag| folder.render(&format!("dome.gltf --background 336699 {flag}"));
    let (plain, dithered) = (render(""), render("--dither"));
    let changes = |picture: &image::RgbImage| {
        let pairs = picture.pixels().zip(picture.pixels().skip(1));
        pairs.filter(|(a, b)| a != b).count()
    };
    assert!(changes(&dithered) > 3 * changes(&plain) / 2);
    assert!((0..8).all(|x| dithered[(x, 0)] == plain[(x, 0)]));
    assert!(dithered == render("--dither --tile 33x7"));
}

#[test]
fn panel_sets_the_size_the_shape_and_the_colours() {
    let folder = Folder::new();
    let round = folder.render("--panel round --background white");
    assert_eq!(round.dimensions(), (240, 240));
    assert_eq!([round[(30, 30)].0, round[(120, 0)].0], [[0; 3], [255; 3]]);
    let mono = folder.render("--panel ssd1306");
    assert_eq!(mono.dimensions(), (128, 64));
    assert_eq!(colors(&mono), HashSet::from([[0; 3], [255; 3]]));
    assert!((8..=16).contains(&colors(&folder.render("--panel ssd1327")).len()));
}

#[test]
fn each_way_to_smooth_edges_adds_shades_in_any_tiles_and_layers_change_no_opaque_model() {
    let folder = Folder::new().with_dome();
    let render = |flags: &str| folder.render(&format!("dome.gltf --size 80x60 {flags}"));
    let plain = render("");
    assert!(render("--aa none --oit") == plain);
    for mode in ["msaa2", "msaa4", "ssaa4", "fxaa"] {
        let smooth = render(&format!("--aa {mode}"));
        let lit = |picture: &image::RgbImage| picture.pixels().filter(|it| it.0 != [0; 3]).count();
        assert!(lit(&smooth) > lit(&plain), "{mode}");
        assert!(
            render(&format!("--aa {mode} --oit --tile 13x7")) == smooth,
            "{mode}"
        );
    }
}
