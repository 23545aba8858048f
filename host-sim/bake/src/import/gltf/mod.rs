//! glTF 2.0, as JSON or GLB.

mod accessors;
mod cameras;
mod clips;
mod dialects;
mod document;
mod instances;
mod instancing;
mod lights;
mod limits;
mod maps;
mod materials;
mod meshes;
mod messages;
mod nodes;
mod placement;
mod resources;
mod skins;
#[cfg(test)]
mod tests;
mod textures;
mod topology;

use std::path::Path;

use crate::error::{Cause, Warnings};
use crate::scene::Scene;
use crate::scene::rig::Rig;
use accessors::Accessors;
use materials::Materials;
use nodes::Tree;
use resources::Resources;

pub fn from_binary(
    bytes: &[u8],
    context: (&Path, bool),
    warnings: &mut Warnings,
) -> Result<Scene, Cause> {
    let glb = document::split(bytes)?;
    from_json(&glb.json, glb.bin.as_deref(), context, warnings)
}

pub fn from_json(
    json: &[u8],
    binary_chunk: Option<&[u8]>,
    (folder, is_pbr): (&Path, bool),
    warnings: &mut Warnings,
) -> Result<Scene, Cause> {
    let parsed = document::parse(json, warnings)?;
    let document = &parsed.document;
    let mut tree = Tree::read(document, &parsed.placements, warnings)?;
    let uses = instances::uses(&parsed, &tree)?;

    let resources = Resources::load(document, binary_chunk, folder)?;
    let mut accessors = Accessors::new(&resources);
    let mut materials = Materials::new(&parsed, &resources, is_pbr);
    let objects = meshes::read(document, &uses, &mut accessors, &mut materials, warnings)?;
    let (instances, skins) =
        instances::read(&parsed, &mut tree, &objects, &mut accessors, warnings)?;
    let clips = clips::read(document, &tree, &mut accessors, warnings)?;
    let (materials, images) = materials.finish();
    Ok(Scene {
        instances,
        objects: objects.list,
        materials,
        images,
        camera: cameras::first(document, &tree)?,
        lights: lights::read(&tree, &clips, warnings)?,
        rig: Rig {
            nodes: tree.nodes,
            skins,
            clips,
        },
    })
}
