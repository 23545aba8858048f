//! Broken files get one line that names the file and the cause, and never a panic.

use std::panic::{AssertUnwindSafe, catch_unwind};

use image::codecs::jpeg::JpegEncoder;
use serde_json::{Value, json};
use smalti_bake::{ErrorKind, Options};

use crate::fixture::{FLOAT, Fixture, TRIANGLE, UNSIGNED_BYTE, plain_image};

#[track_caller]
fn assert_refused(file: &Fixture, words: &str) {
    let line = file.try_bake().unwrap_err().to_string();
    assert!(
        line.contains("model.glb: ") && line.contains(words),
        "{line}"
    );
    assert_eq!(line.lines().count(), 1);
}

#[test]
fn every_truncation_is_refused() {
    let file = Fixture::triangle();
    for whole in [file.glb(), file.json.to_string().into_bytes()] {
        for length in 4..whole.len() {
            let error = Options::new()
                .bake(file.write("cut", &whole[..length]))
                .unwrap_err();
            assert_eq!(error.kind(), ErrorKind::Truncated, "{error}");
        }
    }
}

#[test]
fn truncated_baked_file_is_refused() {
    let file = Fixture::triangle();
    let blob = file.bake();
    for length in 4..blob.0.bytes().len() {
        let error = Options::new()
            .bake(file.write("cut", &blob.0.bytes()[..length]))
            .unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidBlob, "{error}");
    }
}

#[test]
fn glb_that_states_an_impossible_length_is_refused() {
    let file = Fixture::triangle();
    let mut bytes = file.glb();
    bytes[8..12].copy_from_slice(&5u32.to_le_bytes());
    let error = Options::new()
        .bake(file.write("model.glb", bytes))
        .unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Malformed);
}

#[test]
fn folder_is_not_a_model() {
    let error = Options::new()
        .bake(Fixture::triangle().folder.path())
        .unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Read);
}

#[test]
fn required_extension_is_named() {
    let mut file = Fixture::triangle();
    file.json["extensionsRequired"] = json!(["KHR_materials_unlit", "KHR_draco_mesh_compression"]);
    file.json["accessors"][0]["bufferView"].take();
    assert_refused(&file, "requires the extension KHR_draco_mesh_compression");
}

#[test]
fn first_version_of_gltf_is_named() {
    let mut file = Fixture::triangle();
    file.json = json!({"asset": {"version": "1.0"}, "nodes": {"root": {}}});
    assert_refused(&file, "version \"1.0\"");
}

#[test]
fn bad_index_is_refused() {
    let mut file = Fixture::triangle();
    file.indices(&[0, 1, 3]);
    assert_refused(&file, "index 3 but only 3 vertices");
}

#[test]
fn nan_is_refused() {
    let file = Fixture::new(&[TRIANGLE[0], TRIANGLE[1], [0.0, f32::NAN, 0.0]]);
    assert_refused(&file, "NaN");
}

#[test]
fn accessor_out_of_range_is_refused() {
    let mut file = Fixture::triangle();
    file.json["accessors"][0]["count"] = 6.into();
    assert_refused(&file, "accessor 0 reaches outside");
    file.primitive()["attributes"]["POSITION"] = 7.into();
    assert_refused(&file, "accessor 7");
}

#[test]
fn node_cycle_is_refused() {
    let mut file = Fixture::triangle();
    file.json["nodes"] = json!([{"children": [1]}, {"children": [0]}]);
    assert_refused(&file, "cycle");
}

#[test]
fn absurd_node_depth_is_refused() {
    let mut file = Fixture::triangle();
    file.json["nodes"] = (1..5000)
        .map(|child| json!({"children": [child]}))
        .collect();
    file.push("nodes", json!({"mesh": 0}));
    assert_refused(&file, "levels of nodes");
}

#[test]
fn absurd_counts_are_refused_before_they_are_read() {
    let mut file = Fixture::triangle();
    file.move_sparsely(0, [1.0; 3]);
    file.json["accessors"][0]["bufferView"].take();
    file.json["accessors"][0]["count"] = u32::MAX.into();
    assert_refused(&file, "triangles");
    file.indices(&[0, 1, 2]);
    assert_refused(&file, "accessor elements");
}

#[test]
fn absurd_image_is_refused_before_it_is_decoded() {
    let mut jpeg = Vec::new();
    JpegEncoder::new(&mut jpeg)
        .encode_image(&image::RgbImage::new(1, 1))
        .unwrap();
    let frame = jpeg
        .windows(2)
        .position(|marker| marker == [0xff, 0xc0])
        .unwrap();
    jpeg[frame + 5..][..4].copy_from_slice([16_000u16.to_be_bytes(); 2].as_flattened());
    let mut file = Fixture::textured(&plain_image([0; 4]));
    file.json["images"][0]["bufferView"] = file.view(&jpeg).into();
    assert_refused(&file, "too large: image 0");
}

#[test]
fn damaged_image_is_refused() {
    let mut file = Fixture::textured(&plain_image([0; 4]));
    let view = file.json["images"][0]["bufferView"].as_u64().unwrap();
    file.json["bufferViews"][view as usize]["byteLength"] = 40.into();
    assert_refused(&file, "image 0");
}

fn file_with_every_feature() -> Fixture {
    let mut file = Fixture::textured(&plain_image([9; 4]));
    file.attribute("NORMAL", &[[0.0, 0.0, 1.0]; 3]);
    file.attribute("COLOR_0", &[[0.5; 4]; 3]);
    file.indices(&[0, 1, 2]);
    file.move_sparsely(1, [2.0; 3]);
    file.camera([0.0, 0.0, 3.0], 0.1);
    file.lights(&[
        json!({"type": "directional", "intensity": 2, "color": [1, 1, 1]}),
        json!({"type": "spot", "spot": {}}),
    ]);
    file.root_node(json!({"mesh": 0, "matrix": glam::DMat4::IDENTITY.to_cols_array()}));
    let child = file.push(
        "nodes",
        json!({"mesh": 0, "scale": [1, 2, 3], "rotation": [0, 0, 0, 1]}),
    );
    file.json["nodes"][0]["children"] = json!([child]);
    file.json["bufferViews"][0]["byteStride"] = 12.into();
    file.json["accessors"][0]["byteOffset"] = 0.into();
    file.json["cameras"][0]["perspective"]["zfar"] = 9.into();
    file.json["samplers"][0] = json!({"magFilter": 9728, "minFilter": 9987, "wrapS": 33071});
    file.primitive()["mode"] = 4.into();
    file.json["materials"][0] = json!({
        "alphaMode": "MASK",
        "alphaCutoff": 0.5,
        "normalTexture": {"index": 0},
        "pbrMetallicRoughness": {
            "baseColorFactor": [1, 1, 1, 1],
            "baseColorTexture": {"index": 0, "texCoord": 0, "extensions": {
                "KHR_texture_transform": {"offset": [0, 0], "rotation": 1, "scale": [1, 1]},
            }},
        },
    });
    file
}

/// The JSON pointer of everything below `value`.
fn pointers(value: &Value, path: &str) -> Vec<String> {
    let keys: Vec<_> = match value {
        Value::Object(fields) => fields.keys().map(|key| format!("/{key}")).collect(),
        Value::Array(items) => (0..items.len()).map(|index| format!("/{index}")).collect(),
        _ => Vec::new(),
    };
    let with_descendants = |key: &String| {
        let path = format!("{path}{key}");
        [pointers(value.pointer(key).unwrap(), &path), vec![path]].concat()
    };
    keys.iter().flat_map(with_descendants).collect()
}

fn file_that_moves() -> Fixture {
    let mut file = Fixture::triangle();
    let joints = json!({"bufferView": file.view(&[0u32; 3]), "componentType": UNSIGNED_BYTE, "type": "VEC4", "count": 3});
    file.primitive()["attributes"]["JOINTS_0"] = file.push("accessors", joints).into();
    file.attribute("WEIGHTS_0", &[[0.25; 4]; 3]);
    let times = json!({"bufferView": file.view(&[0f32, 1.0, 2.0]), "componentType": FLOAT, "type": "SCALAR", "count": 3});
    let times = file.push("accessors", times);
    file.primitive()["targets"] = json!([{"POSITION": 0}]);
    file.json["skins"] = json!([{"joints": [1]}]);
    file.json["nodes"] = json!([
        {"mesh": 0, "skin": 0, "weights": [0.5], "children": [1]},
        {"mesh": 0, "scale": [1, 1, 1], "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}}},
    ]);
    file.json["animations"] = json!([{
        "samplers": [{"input": times, "output": 0}, {"input": times, "output": times}],
        "channels": [
            {"sampler": 0, "target": {"node": 1, "path": "scale"}},
            {"sampler": 1, "target": {"node": 0, "path": "weights"}},
        ],
    }]);
    file
}

#[test]
fn no_single_wrong_value_causes_a_panic_or_an_invalid_blob() {
    try_wrong_values(file_with_every_feature(), |_| true);
}

#[test]
fn no_single_wrong_value_in_a_rig_causes_a_panic_or_an_invalid_blob() {
    let rig = [
        "/animations",
        "/meshes",
        "/nodes",
        "/skins",
        "/accessors/1",
        "/accessors/3",
    ];
    try_wrong_values(file_that_moves(), |pointer| {
        rig.iter().any(|it| pointer.starts_with(it))
    });
}

fn try_wrong_values(mut file: Fixture, wanted: impl Fn(&String) -> bool) {
    let wrong_values = json!([
        null,
        {},
        [],
        -1,
        0,
        1,
        2,
        4,
        99,
        5120,
        5123,
        5126,
        u32::MAX,
        u64::MAX,
        1e-44,
        1e30,
        1e50,
        -1e300,
        "",
        "%ff",
        "SCALAR",
        "VEC2",
        "MAT4",
        "orthographic",
        "spot",
    ]);
    let sound = file.json.clone();
    file.bake();
    for pointer in pointers(&sound, "").into_iter().filter(wanted) {
        for value in wrong_values.as_array().unwrap() {
            file.json = sound.clone();
            *file.json.pointer_mut(&pointer).unwrap() = value.clone();
            let outcome = catch_unwind(AssertUnwindSafe(|| file.try_bake()));
            let outcome = outcome.unwrap_or_else(|_| panic!("{pointer} = {value} panicked"));
            if let Err(error) = outcome {
                assert_eq!(error.to_string().lines().count(), 1);
                assert!(
                    error.kind() != ErrorKind::InvalidBlob,
                    "{pointer} = {value}: {error}"
                );
            }
        }
    }
}
