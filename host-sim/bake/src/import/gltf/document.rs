//! Parses and validates the JSON, checking first what the `gltf` crate would panic on.

use gltf::json::accessor::IndexComponentType;
use gltf::json::texture::Info;
use gltf::json::validation::Checked::Valid;
use gltf::json::validation::{Error, Validate};
use gltf::json::{Path, Root};
use gltf::{Document, Glb};
use serde::Deserialize;
use serde_json::Value;

use super::dialects;
use super::instancing::Copies;
use super::messages::label;
use super::placement::Placement;
use crate::error::{Cause, Warnings};

const EXTENSIONS: [&str; 7] = [
    "EXT_mesh_gpu_instancing",
    "KHR_lights_punctual",
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
];
/// The ends of the paths of what the crate insists on and the importer can do without.
const OPTIONAL: [&str; 5] = [".min", ".max", ".bufferView", ".source", "[\"POSITION\"]"];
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
struct Nodes<T> {
    #[serde(default = "Vec::new")]
    nodes: Vec<T>,
}

#[derive(Deserialize)]
struct Materials {
    #[serde(default)]
    materials: Vec<Infos>,
}

/// A material's references to the textures whose transforms the crate does not read.
#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Infos {
    pub normal_texture: Option<Info>,
    pub occlusion_texture: Option<Info>,
}

/// A document whose indices are all in range, and for each node and material what the crate does not
/// read.
pub struct Parsed {
    pub document: Document,
    pub placements: Vec<Placement>,
    pub copies: Vec<Copies>,
    pub infos: Vec<Infos>,
}

pub fn parse(json: &[u8], warnings: &mut Warnings) -> Result<Parsed, Cause> {
    let mut value: Value = serde_json::from_slice(json).map_err(|error| match error.is_eof() {
        true => Cause::Truncated(format!("JSON: {error}")),
        false => Cause::Malformed(format!("JSON: {error}")),
    })?;
    check_support(&typed(&value)?)?;
    dialects::translate(&mut value, warnings);

    let root: Root = typed(&value)?;
    check_attribute_indices(&root)?;
    check_sparse_index_types(&root)?;
    validate(&root)?;
    for name in unknown_extensions(&root.extensions_used) {
        warnings.push(format!("the extension {name} is ignored"));
    }
    Ok(Parsed {
        document: Document::from_json_without_validation(root),
        placements: typed::<Nodes<_>>(&value)?.nodes,
        copies: typed::<Nodes<_>>(&value)?.nodes,
        infos: typed::<Materials>(&value)?.materials,
    })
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

/// Reports the first fault only: the rest often follow from it.
fn validate(root: &Root) -> Result<(), Cause> {
    let mut first = None;
    let mut report = |path: &dyn Fn() -> Path, fault: Error| {
        let path = path();
        let harmless = match fault {
            Error::Missing => OPTIONAL.iter().any(|end| path.as_str().ends_with(end)),
            // The crate's list of extensions is not ours.
            Error::Unsupported => true,
            _ => false,
        };
        if !harmless && first.is_none() {
            first = Some(format!("{path}: {}", fault.to_string().to_lowercase()));
        }
    };
    root.validate(root, Path::new, &mut report);
    // The crate passes over these.
    for (index, animation) in root.animations.iter().enumerate() {
        for (number, channel) in animation.channels.iter().enumerate() {
            let animation = || Path::new().field("animations").index(index);
            let path = || animation().field("channels").index(number).field("target");
            channel.target.validate(root, path, &mut report);
        }
    }
    first.map_or(Ok(()), |fault| Err(Cause::Malformed(fault)))
}
