//! What is baked for metallic-roughness shading.

use std::fs;

use serde_json::json;
use smalti::format::{Color, Map, Maps, NO_TEXTURE, filter, texel, wrap};
use smalti_bake::Options;

use crate::blob::Blob;
use crate::fixture::{Fixture, plain_image};

const SLOTS: [&str; 4] = [
    "/normalTexture",
    "/pbrMetallicRoughness/metallicRoughnessTexture",
    "/emissiveTexture",
    "/occlusionTexture",
];
const TEXELS: [Color; 4] = [
    [128, 128, 255, 255],
    [0, 255, 0, 255],
    [255, 0, 0, 255],
    [0, 0, 0, 255],
];

/// With all four maps, and no texture of its colour.
fn mapped() -> Fixture {
    let mut file = Fixture::triangle();
    file.attribute("TEXCOORD_0", &[[4.0, 4.0], [5.0, 4.0], [4.0, 5.0]]);
    file.json["samplers"] = json!([{}]);
    let [normal, metal, glow, shade] = TEXELS.map(|it| file.texture(&plain_image(it)));
    *file.material() = json!({
        "name": "brass",
        "pbrMetallicRoughness": {
            "metallicFactor": 0.2, "roughnessFactor": 0.6, "metallicRoughnessTexture": {"index": metal},
        },
        "normalTexture": {"index": normal, "scale": 0.5},
        "occlusionTexture": {"index": shade, "strength": 0.25},
        "emissiveTexture": {"index": glow},
        "emissiveFactor": [1.0, 0.5, 0.0],
        "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 3.0}},
    });
    file
}

fn bake_with(file: &Fixture, options: Options) -> Blob {
    Blob(options.bake(file.write("model.glb", file.glb())).unwrap())
}

fn for_pbr(file: &Fixture) -> (Blob, Maps) {
    let blob = bake_with(file, Options::new().pbr(true));
    let maps = blob.read::<Maps>(blob.header().maps)[0];
    (blob, maps)
}

fn each(maps: &Maps) -> [Map; 4] {
    [
        maps.normal,
        maps.metallic_roughness,
        maps.emissive,
        maps.occlusion,
    ]
}

#[test]
fn maps_and_their_factors_are_kept() {
    let (blob, maps) = for_pbr(&mapped());
    assert_eq!(blob.0.warnings(), [""; 0]);
    let material = blob.materials()[0];
    assert_eq!((material.metallic, material.roughness), (51, 153));
    assert_eq!((material.lit, material.texture), (1, NO_TEXTURE));
    assert_eq!(maps.emission, [3.0, 1.5, 0.0]);
    assert_eq!([maps.normal_scale, maps.occlusion_strength], [0.5, 0.25]);
    assert_eq!(blob.uvs(), [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]]);

    let [normal, others @ ..] = each(&maps).map(|it| blob.textures()[it.texture as usize]);
    assert_eq!(normal.format, texel::RGBA8888);
    assert_eq!(blob.read::<Color>(normal.texels)[0], TEXELS[0]);
    assert_eq!(
        others.map(|it| blob.read::<u16>(it.texels)[0]),
        [0x07e0, 0xf800, 0]
    );
}

#[test]
fn summary_lists_the_maps() {
    let listed = |blob: &Blob| {
        let it = blob.0.summary().materials.remove(0);
        let maps = [
            it.normal_map,
            it.metallic_roughness_map,
            it.emissive_map,
            it.occlusion_map,
        ];
        (it.emission, maps)
    };
    let (blob, maps) = for_pbr(&mapped());
    let textures = each(&maps).map(|it| Some(it.texture as usize));
    assert_eq!(listed(&blob), ([3.0, 1.5, 0.0], textures));
    assert_eq!(listed(&mapped().bake()), ([0.0; 3], [None; 4]));
}

#[test]
fn maps_take_no_flash_unless_they_are_asked_for() {
    let blob = mapped().bake();
    assert_eq!((blob.header().maps.count, blob.textures().len()), (0, 0));
    assert_eq!(blob.meshes()[0].uvs.count, 0);
    assert_eq!(blob.materials()[0].roughness, 153);
    blob.assert_warns("without its normal map, occlusion map, metallic-roughness map, emission");
}

#[test]
fn baked_file_without_maps_says_so_when_they_are_asked_for() {
    let file = mapped();
    let again = |blob: Blob| {
        let path = file.write("model.smalti", blob.0.bytes());
        Blob(Options::new().pbr(true).bake(path).unwrap())
    };
    again(file.bake()).assert_warns("baked without the pbr option");
    assert_eq!(again(for_pbr(&file).0).0.warnings(), [""; 0]);
}

#[test]
fn map_with_coordinates_of_its_own_is_left_out_by_name() {
    let shifted = json!({"KHR_texture_transform": {"offset": [0.5, 0.0]}});
    for (key, value) in [("texCoord", json!(1)), ("extensions", shifted.clone())] {
        let mut file = mapped();
        file.material()["occlusionTexture"][key] = value;
        let (blob, maps) = for_pbr(&file);
        blob.assert_warns("\"brass\" is drawn without its occlusion map");
        assert_eq!(
            each(&maps).map(|it| it.texture != NO_TEXTURE),
            [true, true, true, false]
        );
    }

    let mut file = mapped();
    for slot in SLOTS {
        file.material().pointer_mut(slot).unwrap()["extensions"] = shifted.clone();
    }
    let (blob, _) = for_pbr(&file);
    assert_eq!(blob.0.warnings(), [""; 0]);
    assert_eq!(blob.uvs(), [[0.5, 0.0], [1.5, 0.0], [0.5, 1.0]]);
}

#[test]
fn emission_goes_with_its_missing_map() {
    let mut file = mapped();
    file.json["images"][2] = json!({"uri": "gone.png"});
    let (blob, maps) = for_pbr(&file);
    blob.assert_warns("gone.png");
    assert_eq!(maps.emission, [0; 3]);
}

#[test]
fn one_clamped_map_keeps_the_coordinates_in_place() {
    let mut file = mapped();
    let clamped = file.push("samplers", json!({"wrapS": 33071}));
    file.json["textures"][3]["sampler"] = clamped.into();
    let (blob, maps) = for_pbr(&file);
    assert_eq!(maps.occlusion.wrap, [wrap::CLAMP, wrap::REPEAT]);
    assert_eq!(blob.uvs()[0], [4.0, 0.0]);
}

#[test]
fn maps_are_fitted_to_flash_like_any_texture() {
    let blob = bake_with(&mapped(), Options::new().pbr(true).mipmaps(false));
    let maps = blob.read::<Maps>(blob.header().maps)[0];
    assert_eq!(each(&maps).map(|it| it.mipmap), [filter::NONE; 4]);
    let blob = bake_with(&mapped(), Options::new().pbr(true).max_texture(1));
    assert!(blob.textures().iter().all(|it| it.width == 1));
}

#[test]
fn index_of_no_texture_is_refused() {
    for slot in SLOTS {
        let mut file = mapped();
        file.material().pointer_mut(slot).unwrap()["index"] = 9.into();
        let path = file.write("model.glb", file.glb());
        let error = Options::new().pbr(true).bake(path).unwrap_err().to_string();
        assert!(error.contains(slot.rsplit('/').next().unwrap()), "{error}");
    }
}

#[test]
fn mtl_gives_roughness_by_its_shininess_or_outright() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.obj");
    let obj = "mtllib a.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
    fs::write(&path, obj).unwrap();
    for (lines, expected) in [
        ("Kd 1 1 1", (0, 128)),
        ("Ns 640", (0, 51)),
        ("Ns -5", (0, 128)),
        ("Ns 640\nPr 0.6\nPm 1", (255, 153)),
    ] {
        fs::write(path.with_extension("mtl"), format!("newmtl a\n{lines}\n")).unwrap();
        let material = Blob(smalti_bake::Options::new().bake(&path).unwrap()).materials()[0];
        assert_eq!((material.metallic, material.roughness), expected, "{lines}");
    }
}
