//! Colours, texture coordinates and textures.

use image::RgbaImage;
use serde_json::json;
use smalti::format::{Color, alpha, filter, texel, wrap};
use smalti_bake::ErrorKind;

use crate::fixture::{Fixture, UNSIGNED_BYTE, plain_image};

const RED: Color = [255, 0, 0, 255];
const CLEAR_GREEN: Color = [0, 255, 0, 0];

#[test]
fn factor_and_vertex_colour_are_multiplied_and_then_encoded() {
    let mut file = Fixture::triangle();
    file.material()["pbrMetallicRoughness"]["baseColorFactor"] = json!([0.5, 1.0, 0.0, 0.5]);
    file.material()["alphaMode"] = "BLEND".into();
    file.attribute("COLOR_0", &[[0.2; 3]; 3]);
    let blob = file.bake();
    assert_eq!(blob.materials()[0].color, [188, 255, 0, 128]);
    assert_eq!(
        blob.read::<Color>(blob.meshes()[0].colors),
        [[89, 124, 0, 128]; 3]
    );

    let view = file.view(&[[51u8, 51, 51, 255]; 3]);
    file.json["accessors"][1] = json!({
        "bufferView": view, "componentType": UNSIGNED_BYTE, "normalized": true, "type": "VEC4", "count": 3,
    });
    assert_eq!(file.bake().0.bytes(), blob.0.bytes());
}

#[test]
fn attributes_that_the_material_ignores_are_dropped() {
    let mut file = Fixture::triangle();
    file.attribute("NORMAL", &[[0.0, 0.0, 1.0]; 3]);
    file.attribute("TEXCOORD_0", &[[0.0; 2]; 3]);
    file.material()["extensions"]["KHR_materials_unlit"] = json!({});
    let blob = file.bake();
    assert_eq!(
        (blob.meshes()[0].normals.count, blob.meshes()[0].uvs.count),
        (0, 0)
    );
}

#[test]
fn blended_parts_come_last() {
    let mut file = Fixture::triangle();
    file.json["materials"] = json!([{"alphaMode": "BLEND"}, {"alphaMode": "MASK"}, {}]);
    let primitives =
        [0, 1, 2].map(|material| json!({"attributes": {"POSITION": 0}, "material": material}));
    file.json["meshes"][0]["primitives"] = json!(primitives);
    let blob = file.bake();
    let materials = blob
        .parts()
        .iter()
        .map(|part| blob.materials()[part.material as usize]);
    let modes: Vec<_> = materials
        .map(|it| (it.alpha_mode, it.alpha_cutoff))
        .collect();
    assert_eq!(
        modes,
        [(alpha::MASK, 128), (alpha::OPAQUE, 0), (alpha::BLEND, 0)]
    );
}

#[test]
fn texture_transform_applies_to_the_chosen_set() {
    let mut file = Fixture::textured(&plain_image(RED));
    file.attribute("TEXCOORD_1", &[[0.0, 0.0], [0.25, 0.0], [0.0, 0.25]]);
    file.material()["pbrMetallicRoughness"]["baseColorTexture"] = json!({
        "index": 0,
        "texCoord": 1,
        "extensions": {"KHR_texture_transform": {
            "offset": [0.0, 1.0], "rotation": std::f64::consts::FRAC_PI_2, "scale": [2.0, 1.0],
        }},
    });
    assert_eq!(file.bake().uvs(), [[0.0, 1.0], [0.0, 0.5], [0.25, 1.0]]);
}

#[test]
fn repeating_coordinates_move_by_an_even_number_and_clamped_ones_stay() {
    let mut file = Fixture::textured(&plain_image(RED));
    file.attribute("TEXCOORD_0", &[[5001.0, 7.0], [5001.5, 7.0], [5001.0, 8.0]]);
    file.json["samplers"][0] = json!({"wrapS": 33648, "wrapT": 33071});
    let blob = file.bake();
    assert_eq!(blob.materials()[0].wrap, [wrap::MIRROR, wrap::CLAMP]);
    assert_eq!(blob.uvs(), [[-1.0, 7.0], [-0.5, 7.0], [-1.0, 8.0]]);
}

#[test]
fn coordinates_past_the_limit_are_refused() {
    let mut file = Fixture::textured(&plain_image(RED));
    file.attribute("TEXCOORD_0", &[[0.0, 0.0], [2048.0, 0.0], [0.0, 1.0]]);
    let error = file.try_bake().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::TooLarge);
    assert!(error.to_string().contains("texture coordinates"), "{error}");
}

#[test]
fn alpha_is_stored_only_where_it_shows() {
    let cases = [
        (CLEAR_GREEN, "OPAQUE", texel::RGB565),
        (RED, "BLEND", texel::RGB565),
        (CLEAR_GREEN, "MASK", texel::RGBA8888),
    ];
    for (color, mode, format) in cases {
        let mut file = Fixture::textured(&plain_image(color));
        file.material()["alphaMode"] = mode.into();
        assert_eq!(file.bake().textures()[0].format, format);
    }
}

#[test]
fn mipmaps_are_made_only_for_a_sampler_that_uses_them() {
    let mut file = Fixture::textured(&RgbaImage::from_pixel(5, 9, RED.into()));
    let blob = file.bake();
    assert_eq!(blob.materials()[0].mipmap, filter::LINEAR);
    assert_eq!(blob.textures()[0].levels, 4);
    assert_eq!(
        blob.read::<u16>(blob.textures()[0].texels),
        [0xf800; 45 + 8 + 2 + 1]
    );

    file.json["samplers"][0]["minFilter"] = 9729.into();
    let blob = file.bake();
    assert_eq!(
        (blob.materials()[0].mipmap, blob.textures()[0].levels),
        (filter::NONE, 1)
    );
}

#[test]
fn mipmaps_cover_odd_sides_and_ignore_invisible_colour() {
    let texels = [RED, CLEAR_GREEN, [0, 0, 200, 255]];
    let mut file = Fixture::textured(&RgbaImage::from_raw(3, 1, texels.concat()).unwrap());
    file.material()["alphaMode"] = "BLEND".into();
    let blob = file.bake();
    assert_eq!(
        blob.read::<Color>(blob.textures()[0].texels)[3..],
        [[128, 0, 100, 170]]
    );
}

#[test]
fn identical_images_share_a_texture() {
    let mut file = Fixture::textured(&plain_image(RED));
    let mut primitives = vec![file.primitive().clone(); 3];
    for (primitive, color) in primitives.iter_mut().zip([RED, CLEAR_GREEN]) {
        let texture = json!({"baseColorTexture": {"index": file.texture(&plain_image(color))}});
        primitive["material"] = file
            .push("materials", json!({"pbrMetallicRoughness": texture}))
            .into();
    }
    file.json["meshes"][0]["primitives"] = primitives.into();
    let blob = file.bake();
    let textures: Vec<_> = blob
        .materials()
        .iter()
        .map(|material| material.texture)
        .collect();
    assert_eq!(textures, [0, 1, 0]);
}

#[test]
fn oversized_image_is_shrunk_with_a_warning() {
    let blob = Fixture::textured(&RgbaImage::from_pixel(5000, 2, RED.into())).bake();
    assert_eq!(
        (blob.textures()[0].width, blob.textures()[0].height),
        (4096, 2)
    );
    blob.assert_warns("from 5000x2 to 4096x2");
}

#[test]
fn unused_image_is_not_decoded() {
    let mut file = Fixture::triangle();
    file.push("images", json!({"bufferView": 0, "mimeType": "image/png"}));
    assert_eq!(file.bake().0.bytes(), Fixture::triangle().bake().0.bytes());
}
