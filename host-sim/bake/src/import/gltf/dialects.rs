//! Rewrites what exporters write, and the `gltf` crate does not read, as what it does.

use serde_json::{Map, Value, json};

use super::messages::label;
use crate::error::Warnings;

type Fields = Map<String, Value>;

/// Leaves whatever has the wrong type for the parser to report.
pub fn translate(root: &mut Value, warnings: &mut Warnings) {
    show_loose_meshes(root);
    // Blender's empty scenes have no list of nodes.
    for scene in items(root, "scenes") {
        scene.entry("nodes").or_insert(json!([]));
    }
    // Early exporters wrote a stride of zero for "packed".
    for view in items(root, "bufferViews") {
        view.retain(|key, value| key != "byteStride" || *value != 0);
    }
    for material in items(root, "materials") {
        use_diffuse_as_base(material);
        apply_emissive_strength(material);
    }
    for (index, animation) in items(root, "animations").enumerate() {
        animation.entry("samplers").or_insert(json!([]));
        let name = label(
            "animation",
            index,
            animation.get("name").and_then(Value::as_str),
        );
        if let Value::Array(channels) = animation.entry("channels").or_insert(json!([])) {
            let count = channels.len();
            channels.retain(|it| {
                it["target"].get("node").is_some() && it["target"]["path"] != "pointer"
            });
            if channels.len() < count {
                warnings.push(format!(
                    "{name}: its channels that move no node are left out"
                ));
            }
        }
    }
}

fn items<'a>(root: &'a mut Value, array: &str) -> impl Iterator<Item = &'a mut Fields> + use<'a> {
    let items = root.get_mut(array).and_then(Value::as_array_mut);
    items.into_iter().flatten().filter_map(Value::as_object_mut)
}

/// A file may be a library of meshes, without nodes.
fn show_loose_meshes(root: &mut Value) {
    let meshes = root["meshes"].as_array().map_or(0, Vec::len);
    if let Some(root) = root.as_object_mut()
        && !root.contains_key("scenes")
    {
        let nodes = || (0..meshes).map(|mesh| json!({"mesh": mesh})).collect();
        root.entry("nodes").or_insert_with(nodes);
    }
}

fn extension<'a>(material: &'a Fields, name: &str) -> Option<&'a Value> {
    material.get("extensions")?.get(name)
}

/// A base colour that the file has as well is the better one: a metal's diffuse colour is black.
fn use_diffuse_as_base(material: &mut Fields) {
    let Some(old) = extension(material, "KHR_materials_pbrSpecularGlossiness").cloned() else {
        return;
    };
    let names = [
        ("diffuseFactor", "baseColorFactor"),
        ("diffuseTexture", "baseColorTexture"),
    ];
    if let Value::Object(base) = material.entry("pbrMetallicRoughness").or_insert(json!({}))
        && !names.iter().any(|(_, new)| base.contains_key(*new))
    {
        for (diffuse, new) in names {
            base.extend(old.get(diffuse).map(|value| (new.into(), value.clone())));
        }
        let gloss = old["glossinessFactor"].as_f64();
        // With a map, the factor alone is not how glossy the surface is.
        let plain = old.get("specularGlossinessTexture").is_none();
        let roughness = if plain {
            1.0 - gloss.unwrap_or(1.0)
        } else {
            0.5
        };
        base.entry("metallicFactor").or_insert(json!(0));
        base.entry("roughnessFactor").or_insert(json!(roughness));
    }
}

fn apply_emissive_strength(material: &mut Fields) {
    if let Some(extension) = extension(material, "KHR_materials_emissive_strength")
        && let Some(strength) = extension["emissiveStrength"].as_f64()
        && let Some(Value::Array(channels)) = material.get_mut("emissiveFactor")
    {
        for channel in channels {
            if let Some(value) = channel.as_f64() {
                *channel = json!(value * strength);
            }
        }
    }
}
