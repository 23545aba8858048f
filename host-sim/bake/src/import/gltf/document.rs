//! Parses and validates the JSON, checking first what the `gltf` crate would panic on.

use gltf::json::Root;
use gltf::json::accessor::IndexComponentType;
use gltf::json::validation::Checked::Valid;
use gltf::{Document, Glb};
use serde::Deserialize;
use serde_json::{Value, json};

use super::label;
use super::nodes::Placement;
use crate::error::{Cause, Warnings};

const EXTENSIONS: [&str; 3] = [
    "KHR_lights_punctual",
    "KHR_materials_unlit",
    "KHR_texture_transform",
];
const GLB_HEADER_BYTES: usize = 12;

/// Splits a GLB into its chunks.
pub fn split(bytes: &[u8]) -> Result<Glb<'_>, Cause> {
    let length = bytes.len();
    let Some(&[.., a, b, c, d]) = bytes.first_chunk::<GLB_HEADER_BYTES>() else {
        return Err(Cause::Truncated(format!(
            "{length} bytes are less than a GLB header"
        )));
    };
    let stated = u32::from_le_bytes([a, b, c, d]) as usize;
    if stated > length {
        return Err(Cause::Truncated(format!(
            "the file has {length} of its {stated} bytes"
        )));
    }
    if stated < GLB_HEADER_BYTES {
        return Err(Cause::Malformed(format!(
            "the GLB header gives a length of {stated}"
        )));
    }
    Glb::from_slice(&bytes[..stated]).map_err(|error| match error {
        gltf::Error::Binary(gltf::binary::Error::Version(version)) => {
            Cause::Unsupported(format!("GLB version {version}"))
        }
        error => Cause::Malformed(error.to_string()),
    })
}

/// What decides whether the rest of the file can be understood.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Preamble {
    asset: Asset,
    #[serde(default)]
    extensions_required: Vec<String>,
}

#[derive(Deserialize)]
struct Asset {
    version: String,
}

#[derive(Deserialize)]
struct Placements {
    #[serde(default)]
    nodes: Vec<Placement>,
}

/// Gives a document whose indices are all in range, and the placement of each of its nodes.
pub fn parse(json: &[u8], warnings: &mut Warnings) -> Result<(Document, Vec<Placement>), Cause> {
    let mut value: Value = serde_json::from_slice(json).map_err(|error| match error.is_eof() {
        true => Cause::Truncated(format!("JSON: {error}")),
        false => Cause::Malformed(format!("JSON: {error}")),
    })?;
    check_support(&typed(&value)?)?;
    allow_empty_scenes(&mut value);

    let root: Root = typed(&value)?;
    check_attribute_indices(&root)?;
    check_sparse_index_types(&root)?;
    warn_of_unused_features(&root, warnings);
    let document = Document::from_json(root).map_err(explain)?;
    Ok((document, typed::<Placements>(&value)?.nodes))
}

fn typed<'a, T: Deserialize<'a>>(value: &'a Value) -> Result<T, Cause> {
    serde_path_to_error::deserialize(value).map_err(|error| Cause::Malformed(error.to_string()))
}

fn check_support(preamble: &Preamble) -> Result<(), Cause> {
    let version = &preamble.asset.version;
    if version.split('.').next() != Some("2") {
        return Err(Cause::Unsupported(format!(
            "glTF version {version:?}; export it as 2.0"
        )));
    }
    match unknown_extensions(&preamble.extensions_required).next() {
        Some(name) => Err(Cause::Unsupported(format!(
            "the file requires the extension {name}"
        ))),
        None => Ok(()),
    }
}

fn unknown_extensions(names: &[String]) -> impl Iterator<Item = &String> {
    names
        .iter()
        .filter(|name| !EXTENSIONS.contains(&name.as_str()))
}

/// A scene may leave out `nodes`, as Blender's empty ones do, but the `gltf` crate insists.
fn allow_empty_scenes(value: &mut Value) {
    let scenes = value.get_mut("scenes").and_then(Value::as_array_mut);
    for scene in scenes
        .into_iter()
        .flatten()
        .filter_map(Value::as_object_mut)
    {
        scene.entry("nodes").or_insert(json!([]));
    }
}

/// The crate's validation follows these indices before it checks them.
fn check_attribute_indices(root: &Root) -> Result<(), Cause> {
    for (index, mesh) in root.meshes.iter().enumerate() {
        let mut accessors = mesh.primitives.iter().flat_map(|it| it.attributes.values());
        if let Some(accessor) = accessors.find(|&&accessor| root.get(accessor).is_none()) {
            let mesh = label("mesh", index, mesh.name.as_deref());
            return Err(Cause::Malformed(format!(
                "{mesh} uses accessor {accessor}, which does not exist"
            )));
        }
    }
    Ok(())
}

/// The crate's validation lets any component type through here, and its reader then panics.
fn check_sparse_index_types(root: &Root) -> Result<(), Cause> {
    use gltf::accessor::DataType::{U8, U16, U32};
    for (index, accessor) in root.accessors.iter().enumerate() {
        if let Some(sparse) = &accessor.sparse
            && !matches!(
                sparse.indices.component_type,
                Valid(IndexComponentType(U8 | U16 | U32))
            )
        {
            return Err(Cause::Malformed(format!(
                "accessor {index} has the wrong type for sparse indices"
            )));
        }
    }
    Ok(())
}

fn warn_of_unused_features(root: &Root, warnings: &mut Warnings) {
    for name in unknown_extensions(&root.extensions_used) {
        warnings.push(format!("the extension {name} is ignored"));
    }
    for (index, animation) in root.animations.iter().enumerate() {
        let animation = label("animation", index, animation.name.as_deref());
        warnings.push(format!("{animation} is left out"));
    }
}

/// Reports the first fault only: the rest often follow from it.
fn explain(error: gltf::Error) -> Cause {
    Cause::Malformed(match &error {
        gltf::Error::Validation(faults) if let Some((path, fault)) = faults.first() => {
            format!("{path}: {}", fault.to_string().to_lowercase())
        }
        _ => error.to_string(),
    })
}
