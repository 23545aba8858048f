//! Inputs, saving and build scripts.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use image::RgbaImage;
use serde_json::json;
use smalti_bake::{Options, environment};

use crate::bake;
use crate::fixture::{Fixture, plain_image, png};

fn with_missing_texture(uri: &str) -> Fixture {
    let mut file = Fixture::textured(&plain_image([255; 4]));
    file.json["images"][0] = json!({"uri": uri});
    file
}

#[test]
fn inputs_include_a_missing_texture() {
    let file = with_missing_texture("lost.png");
    let expected = ["model.glb", "lost.png"].map(|name| file.folder.path().join(name));
    assert_eq!(file.bake().0.inputs(), expected);
}

#[test]
fn inputs_are_every_place_for_a_lost_texture_but_only_the_place_of_a_found_one() {
    let file = with_missing_texture("maps\\lost.png");
    let paths = ["model.glb", "maps/lost.png", "lost.png"].map(|it| file.folder.path().join(it));
    assert_eq!(file.bake().0.inputs(), paths);
    let found = file.write("Lost.PNG", png(&plain_image([255; 4])));
    assert_eq!(file.bake().0.inputs()[1..], [found]);
}

#[test]
fn options_do_not_apply_to_a_baked_file() {
    let file = Fixture::textured(&RgbaImage::new(8, 8));
    let path = file.write("model.smalti", file.bake().0.bytes());
    assert!(Options::new().bake(&path).unwrap().warnings().is_empty());
    let again = Options::new().max_texture(2).bake(&path).unwrap();
    assert_eq!(again.bytes(), file.bake().0.bytes());
    assert!(again.warnings()[0].contains("already baked"));
}

#[test]
fn saving_replaces_a_file_and_leaves_nothing_else() {
    let file = Fixture::triangle();
    let (baked, out) = (bake(&file, Options::new()).0, file.write("out", "old"));
    let (new, permissions) = (
        out.with_file_name("new"),
        fs::metadata(&out).unwrap().permissions(),
    );
    for path in [&out, &new] {
        baked.save(path).unwrap();
        assert_eq!(fs::read(path).unwrap(), baked.bytes());
        assert_eq!(fs::metadata(path).unwrap().permissions(), permissions);
    }
    assert_eq!(fs::read_dir(file.folder.path()).unwrap().count(), 3);
}

#[test]
fn failed_save_names_the_file_and_damages_none() {
    let file = Fixture::triangle();
    let (baked, folder) = (file.bake().0, file.folder.path());
    fs::create_dir(folder.join("folder")).unwrap();
    for name in ["model.glb", "folder", "nowhere/out"] {
        let error = baked.save(folder.join(name)).unwrap_err();
        assert!(error.to_string().contains(name), "{error}");
    }
    assert_eq!(fs::read(folder.join("model.glb")).unwrap(), file.glb());
    assert_eq!(fs::read_dir(folder).unwrap().count(), 2);
}

/// Runs the calling test again in `folder`, as a script that builds `files`, and gives its directives.
fn run_script(folder: &Path, files: &[&str]) -> Vec<String> {
    if env::var_os("SMALTI_SCRIPT").is_some() {
        println!();
        for file in files {
            match file.ends_with(".hdr") {
                true => environment::Options::new().side(8).build(file),
                false => Options::new().build(file),
            }
        }
        std::process::exit(0);
    }
    fs::create_dir(folder.join("out")).unwrap();
    let output = Command::new(env::current_exe().unwrap())
        .args([
            "--exact",
            std::thread::current().name().unwrap(),
            "--nocapture",
        ])
        .current_dir(folder)
        .env("SMALTI_SCRIPT", "")
        .env("OUT_DIR", folder.join("out"))
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    let text = String::from_utf8(output.stdout).unwrap();
    let directives = text.lines().filter_map(|line| line.strip_prefix("cargo:"));
    directives
        .map(|line| line.trim_start_matches(':').into())
        .collect()
}

#[test]
fn script_watches_the_folder_of_a_missing_file_and_no_name_adds_a_directive() {
    let file = with_missing_texture("lost%0Acargo::rustc-cfg=x\ncargo::rustc-cfg=y");
    let folder = file.folder.path();
    fs::create_dir(folder.join("assets")).unwrap();
    file.write("assets/fox.v2.glb", file.glb());
    let directives = run_script(folder, &["assets/fox.v2.glb"]);
    let [model, texture, warning] = &directives[..] else {
        panic!("{directives:?}")
    };
    assert_eq!(model, "rerun-if-changed=assets/fox.v2.glb");
    assert_eq!(texture, "rerun-if-changed=assets");
    assert!(warning.starts_with("warning=assets/fox.v2.glb: "));
    let saved = fs::read(folder.join("out/fox.v2.smalti")).unwrap();
    assert_eq!(saved, file.bake().0.bytes());
}

#[test]
fn script_fails_on_a_missing_model_and_on_two_of_one_stem() {
    let file = Fixture::triangle();
    file.write("fox.glb", file.glb());
    file.write("Fox.bin", Fixture::textured(&plain_image([9; 4])).glb());
    let directives = run_script(file.folder.path(), &["fox.glb", "Fox.bin", "lost.glb"]);
    let [_, _, twins, watched, missing] = &directives[..] else {
        panic!("{directives:?}")
    };
    assert!(twins.starts_with("error=\"fox.glb\" and \"Fox.bin\""));
    assert_eq!(watched, "rerun-if-changed=lost.glb");
    assert!(missing.starts_with("error=lost.glb: cannot read"));
    assert_eq!(
        fs::read_dir(file.folder.path().join("out"))
            .unwrap()
            .count(),
        1
    );
}

#[test]
fn script_bakes_an_environment_beside_a_model_of_its_stem() {
    let file = Fixture::triangle();
    file.write("yard.glb", file.glb());
    let image = file.write("yard.hdr", b"#?RADIANCE\n\n-Y 1 +X 1\n\x80\x40\x20\x81");
    let directives = run_script(file.folder.path(), &["yard.glb", "yard.hdr", "lost.hdr"]);
    let [_, watched, _, missing] = &directives[..] else {
        panic!("{directives:?}")
    };
    assert_eq!(watched, "rerun-if-changed=yard.hdr");
    assert!(missing.starts_with("error=lost.hdr: cannot read"));
    let baked = environment::Options::new().side(8).bake(image).unwrap();
    assert!(fs::read(file.folder.path().join("out/yard.smenv")).unwrap() == baked.bytes());
}
