//! Runs the `smalti` command as a user does.

use std::collections::HashSet;
use std::fs;
use std::process::{Command, Output};

use image::RgbImage;
use smalti_demos::Input;
use smalti_sim::Options;
use tempfile::TempDir;

/// One unlit red triangle, with room for more primitives in place of `MORE`.
const TRIANGLE: &str = r#"{
    "asset": {"version": "2.0"},
    "scenes": [{"nodes": [0]}],
    "nodes": [{"mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0} MORE]}],
    "materials": [{
        "pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]},
        "extensions": {"KHR_materials_unlit": {}}
    }],
    "accessors": [{
        "bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3,
        "min": [0, 0, 0], "max": [1, 1, 0]
    }],
    "bufferViews": [{"buffer": 0, "byteLength": 36}],
    "buffers": [{
        "byteLength": 36,
        "uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"
    }]
}"#;

/// A working folder that starts with `model.gltf` in it.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("model.gltf", TRIANGLE.replace("MORE", ""));
        folder
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), bytes).unwrap();
    }

    fn picture(&self, name: &str) -> RgbImage {
        image::open(self.0.path().join(name)).unwrap().into_rgb8()
    }

    fn contents(&self) -> HashSet<(std::path::PathBuf, Vec<u8>)> {
        let paths = fs::read_dir(&self.0)
            .unwrap()
            .map(|entry| entry.unwrap().path());
        paths
            .map(|path| (path.clone(), fs::read(path).unwrap()))
            .collect()
    }

    fn run(&self, arguments: &str) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_smalti"));
        command
            .args(arguments.split_whitespace())
            .current_dir(&self.0)
            .output()
            .unwrap()
    }

    #[track_caller]
    fn render(&self, arguments: &str) -> RgbImage {
        let output = self.run(&format!("render {arguments} --out out.png"));
        assert!(
            output.status.success() && output.stderr.is_empty(),
            "{output:?}"
        );
        self.picture("out.png")
    }

    /// Checks for one line with all of `words`, a failing exit and an untouched folder.
    #[track_caller]
    fn assert_refuses(&self, arguments: &str, words: &[&str]) {
        let before = self.contents();
        let output = self.run(&format!("render {arguments}"));
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(
            (output.status.code(), message.lines().count()),
            (Some(1), 1),
            "{message}"
        );
        assert!(words.iter().all(|word| message.contains(word)), "{message}");
        assert_eq!(self.contents(), before);
    }
}

fn colors(picture: &RgbImage) -> HashSet<[u8; 3]> {
    picture.pixels().map(|pixel| pixel.0).collect()
}

#[test]
fn bare_command_draws_the_built_in_scene_and_says_where() {
    let folder = Folder::new();
    let output = folder.run("");
    assert!(
        String::from_utf8(output.stdout)
            .unwrap()
            .contains("smalti.png")
    );
    let picture = folder.picture("smalti.png");
    assert!(colors(&picture).len() > 100);
    assert!(picture == folder.render(""));
}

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
fn baked_file_draws_like_its_source() {
    let folder = Folder::new();
    let baked = smalti_bake::bake(folder.0.path().join("model.gltf")).unwrap();
    folder.write("model.smalti", baked.bytes());
    assert!(folder.render("model.smalti") == folder.render("model.gltf"));
}

#[test]
fn warning_goes_to_stderr_and_the_picture_is_still_drawn() {
    let folder = Folder::new();
    let points = r#", {"attributes": {"POSITION": 0}, "mode": 0}"#;
    folder.write("points.gltf", TRIANGLE.replace("MORE", points));
    let output = folder.run("render points.gltf --out points.png");
    assert!(output.status.success());
    assert!(output.stderr.starts_with(b"warning: points.gltf: "));
    assert!(folder.picture("points.png") == folder.render("model.gltf"));
}

#[test]
fn bad_model_is_one_line_and_no_picture() {
    let folder = Folder::new();
    folder.write("cut.gltf", &TRIANGLE[..100]);
    folder.write("notes.txt", "not a model");
    folder.assert_refuses("gone.glb --out out.png", &["gone.glb", "cannot read"]);
    folder.assert_refuses("cut.gltf --out out.png", &["cut.gltf", "truncated"]);
    folder.assert_refuses("notes.txt --out out.png", &["notes.txt", "unsupported"]);
}

#[test]
fn failure_leaves_an_earlier_picture_as_it_was() {
    let folder = Folder::new();
    folder.render("model.gltf");
    folder.assert_refuses("gone.glb --out out.png", &["gone.glb"]);
}

#[test]
fn too_little_memory_is_told_the_minimum() {
    let minimum = smalti::Renderer::minimum_memory(smalti_sim::parse_size("16x16").unwrap());
    let folder = Folder::new();
    folder.assert_refuses(
        "--tile 16x16 --memory 100 --out out.png",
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
        folder.assert_refuses(&format!("model.gltf {options} --out out.png"), &[]);
    }
}

#[test]
fn listed_demos_are_drawn_at_the_chosen_time_and_size() {
    let folder = Folder::new();
    assert_eq!(folder.run("demos").stdout, b"watch\nhorizon\nflight\n");
    for name in smalti_sim::demo_names() {
        let render = |options| folder.render(&format!("--demo {name} {options}"));
        let expected = smalti_sim::render_demo(name, &[Input::at(2500)], &Options::default());
        let picture = render("--time 2.5");
        assert!(picture == expected.unwrap().to_image(), "{name}");
        assert!(
            picture == render("--time 2.5 --tile 33x7 --memory 8192"),
            "{name}"
        );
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
            &format!("--demo watch --time {time} --out out.png"),
            &["time", time],
        );
    }
    for (options, words) in [
        ("--demo clock", ["clock", "watch, horizon, flight"]),
        ("model.gltf --demo watch", ["--demo", "MODEL"]),
        ("model.gltf --time 1", ["--time", "--demo"]),
        ("--time 1", ["--time", "--demo"]),
    ] {
        folder.assert_refuses(&format!("{options} --out out.png"), &words);
    }
    for name in smalti_sim::demo_names() {
        for options in ["--size 0x0", "--size 4000000000x4000000000", "--memory 100"] {
            folder.assert_refuses(&format!("--demo {name} {options} --out out.png"), &[]);
        }
    }
}

#[test]
fn unwritable_output_is_named() {
    Folder::new().assert_refuses("model.gltf --out nowhere/out.png", &["nowhere/out.png"]);
}
