//! `smalti bake` and `smalti info`.

use serde_json::Value;
use smalti_bake::{Options, TextureFormat};

use crate::folder::{Folder, TRIANGLE};

fn info(folder: &Folder, arguments: &str) -> Value {
    serde_json::from_str(&folder.stdout(&format!("info {arguments} --json"))).unwrap()
}

#[test]
fn each_flag_is_the_bakers_option() {
    let folder = Folder::new().with_dome().with_clips();
    let new = Options::new;
    for (model, flags, options) in [
        ("dome.gltf", "--max-triangles 40", new().max_triangles(40)),
        ("dome.gltf", "--simplify 0.5", new().simplify(0.5)),
        ("dome.gltf", "--levels 1", new().levels(1)),
        ("dome.gltf", "--max-texture 8", new().max_texture(8)),
        (
            "dome.gltf",
            "--texture-format BC1",
            new().texture_format(TextureFormat::Bc1),
        ),
        ("dome.gltf", "--mipmaps", new().mipmaps(true)),
        ("dome.gltf", "--no-mipmaps", new().mipmaps(false)),
        ("clips.gltf", "--still", new().still(true)),
    ] {
        let baked = options.bake(folder.path().join(model)).unwrap();
        folder.stdout(&format!("bake {model} {flags} --out out.smalti"));
        assert!(folder.read("out.smalti") == baked.bytes(), "{flags}");
        let summary = info(&folder, &format!("{model} {flags}"));
        assert_eq!(summary["flash_bytes"], baked.bytes().len(), "{flags}");
    }
}

#[test]
fn every_command_takes_a_baked_file_as_its_source() {
    let folder = Folder::new().with_clips();
    folder.stdout("bake clips.gltf --out clips.smalti");
    let flags = "--clip Rise --time 0.3 --eye 1,2,5";
    let render = |name| folder.render(&format!("{name} {flags}"));
    assert!(render("clips.smalti") == render("clips.gltf"));
    assert_eq!(info(&folder, "clips.smalti"), info(&folder, "clips.gltf"));
    folder.stdout("bake clips.smalti --out again.smalti");
    assert!(folder.read("again.smalti") == folder.read("clips.smalti"));
}

#[test]
fn info_counts_and_names_what_a_model_holds() {
    let folder = Folder::new().with_dome().with_clips();
    assert_eq!(info(&folder, "dome.gltf")["triangles"], 128);
    let text = folder.stdout("info dome.gltf");
    assert!(
        ["128", "Dome", "Glaze", "32x32"]
            .iter()
            .all(|it| text.contains(it)),
        "{text}"
    );
    assert_eq!(
        info(&folder, "clips.gltf")["clips"][1]["name"],
        "Left\u{1b}[2J\n"
    );
    let text = folder.stdout("info clips.gltf");
    assert!(
        text.contains(r"Left\u{1b}[2J\n") && !text.contains('\u{1b}'),
        "{text}"
    );
}

#[test]
fn json_keeps_a_name_whole_and_gives_a_terminal_nothing_to_obey() {
    let (folder, name) = (Folder::new(), "th\u{e9}\u{202e}\u{9b}2J\u{e0001}\\\"");
    folder.write(
        "a.obj",
        format!("o {name}\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"),
    );
    assert_eq!(info(&folder, "a.obj")["parts"][0]["name"], name);
    let text = folder.stdout("info a.obj --json");
    assert!(text.replace('\u{e9}', "").is_ascii(), "{text}");
}

#[test]
fn failed_bake_leaves_every_file_as_it_was() {
    let folder = Folder::new().with_dome();
    folder.write("cut.gltf", &TRIANGLE[..100]);
    folder.stdout("bake model.gltf --out out.smalti");
    for (arguments, word) in [
        ("bake cut.gltf --out out.smalti", "cut.gltf"),
        ("bake model.gltf --simplify -1 --out out.smalti", "0 to 1"),
        (
            "bake model.gltf --texture-format jpeg --out out.smalti",
            "rgb565",
        ),
        ("bake model.gltf --out ./model.gltf", "model.gltf"),
        ("bake model.gltf --out dome.gltf", "dome.gltf"),
        ("bake dome.gltf --out dome.bin", "dome.bin"),
        ("bake model.gltf --out nowhere/out.smalti", "nowhere"),
        ("info cut.gltf --json", "cut.gltf"),
        ("view cut.gltf", "cut.gltf"),
    ] {
        folder.assert_refuses(arguments, &[word]);
    }
}

#[test]
fn closed_pipe_is_no_failure() {
    let folder = Folder::new();
    for (arguments, code) in [
        ("info model.gltf", 0),
        ("info model.gltf --json", 0),
        ("bake model.gltf --out out.smalti", 0),
        ("demos", 0),
        ("--help", 0),
        ("info gone.glb", 1),
    ] {
        let (_, pipe) = std::io::pipe().unwrap();
        let mut command = folder.command(arguments);
        let status = command
            .stdout(pipe.try_clone().unwrap())
            .stderr(pipe)
            .status();
        assert_eq!(status.unwrap().code(), Some(code), "{arguments}");
    }
}
