//! Files as people have them.

use serde_json::json;
use smalti_bake::{ErrorKind, Options};

use crate::fixture::{Fixture, plain_image, png, sheet};

#[test]
fn same_input_gives_the_same_bytes() {
    let file = sheet(30, |u, v| [u, v, (u * v * 9.0).sin()]);
    assert_eq!(file.bake().0.bytes(), file.bake().0.bytes());
}

#[test]
fn baked_file_is_returned_as_it_is() {
    let file = Fixture::triangle();
    let blob = file.bake();
    let again = Options::new()
        .bake(file.write("model.bin", blob.0.bytes()))
        .unwrap();
    assert_eq!(again.bytes(), blob.0.bytes());
}

#[test]
fn windows_text_and_awkward_names_bake_like_a_glb() {
    let image = plain_image([10, 200, 30, 255]);
    let mut file = Fixture::textured(&image);
    let expected = file.bake();
    std::fs::create_dir(file.folder.path().join("maps")).unwrap();
    file.write("maps/théière.PNG", png(&image));
    file.write("café au lait.bin", &file.buffer);
    file.json["images"][0] = json!({"uri": "maps\\théière.PNG"});
    file.json["buffers"][0]["uri"] = "caf%C3%A9%20au%20lait.bin".into();
    let text = format!("\u{feff}{:#}\n", file.json).replace('\n', "\r\n");
    let baked = Options::new().bake(file.write("MODEL.GLTF", text)).unwrap();
    assert_eq!(baked.bytes(), expected.0.bytes());
    assert!(baked.warnings().is_empty());
}

#[test]
fn texture_is_found_however_another_computer_named_it() {
    let image = plain_image([10, 200, 30, 255]);
    let mut file = Fixture::textured(&image);
    let expected = file.bake();
    file.write("Café.png", png(&image));
    file.write("a%20b.png", png(&image));
    for uri in [
        "CAFÉ.PNG",
        "Cafe\u{301}.png",
        "Caf%E9.png",
        "C:\\My maps\\Café.png",
        "a%20b.png",
    ] {
        file.json["images"][0] = json!({"uri": uri});
        assert_eq!(file.bake().0.bytes(), expected.0.bytes(), "{uri}");
    }
}

#[test]
fn data_uri_bakes_like_a_binary_chunk() {
    let mut file = Fixture::triangle();
    let expected = file.bake();
    let data = "AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA";
    file.json["buffers"][0]["uri"] = format!("data:application/octet-stream;base64,{data}").into();
    let baked = Options::new()
        .bake(file.write("model.gltf", file.json.to_string()))
        .unwrap();
    assert_eq!(baked.bytes(), expected.0.bytes());
}

#[test]
fn custom_attributes_are_ignored() {
    let mut file = Fixture::triangle();
    file.attribute("_VELOCITY", &[[1.0; 3]; 3]);
    assert_eq!(file.bake().0.bytes(), Fixture::triangle().bake().0.bytes());
}

#[test]
fn missing_texture_is_a_warning() {
    let mut file = Fixture::textured(&plain_image([0; 4]));
    file.json["images"][0] = json!({"uri": "gone.png"});
    let blob = file.bake();
    blob.assert_warns("gone.png");
    assert_eq!(blob.0.bytes(), Fixture::triangle().bake().0.bytes());
}

#[test]
fn missing_buffer_is_an_error() {
    let mut file = Fixture::triangle();
    file.json["buffers"][0]["uri"] = "gone.bin".into();
    let error = file.try_bake().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Read);
    assert!(error.to_string().contains("gone.bin"), "{error}");
}

#[test]
fn names_cannot_carry_control_codes() {
    let hostile = "a\u{1b}[2J\n\u{202e}b";
    let is_safe = |line: &str| line.is_ascii() && !line.contains(char::is_control);
    let mut file = Fixture::triangle();
    file.json["meshes"][0]["name"] = hostile.into();
    file.json["extensionsUsed"] = json!([hostile]);
    file.primitive()["mode"] = 0.into();
    let folder = file.folder.path().display().to_string();
    let blob = file.bake();
    blob.assert_warns("[2J");
    assert!(
        blob.0
            .warnings()
            .iter()
            .all(|line| is_safe(&line.replace(&folder, "")))
    );

    file.json["extensionsRequired"] = json!([hostile]);
    assert!(is_safe(
        &file
            .try_bake()
            .unwrap_err()
            .to_string()
            .replace(&folder, "")
    ));
}
