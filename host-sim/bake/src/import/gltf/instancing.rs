//! `EXT_mesh_gpu_instancing`: a node's mesh, drawn once for each of a list of transforms.

use std::collections::BTreeMap;

use gltf::accessor::Dimensions;
use gltf::{Accessor, Document};
use serde::Deserialize;

use super::accessors::Accessors;
use super::placement::Placement;
use crate::error::Cause;

/// The part of a node's JSON that asks for copies.
#[derive(Deserialize)]
pub struct Copies {
    extensions: Option<Extensions>,
}

#[derive(Deserialize)]
struct Extensions {
    #[serde(rename = "EXT_mesh_gpu_instancing")]
    instancing: Option<Instancing>,
}

#[derive(Deserialize)]
struct Instancing {
    attributes: BTreeMap<String, usize>,
}

impl Copies {
    /// Gives `None` for an ordinary node.
    pub fn count(&self, document: &Document, node: &str) -> Result<Option<usize>, Cause> {
        let mut count = None;
        for (name, accessor) in self.attributes(document) {
            let length = accessor.map(|accessor| accessor.count());
            if length.is_none() || count.is_some_and(|count| Some(count) != length) {
                return Err(Cause::Malformed(format!(
                    "{node} has instances whose {name} is missing or of another length"
                )));
            }
            count = length;
        }
        Ok(count)
    }

    /// Within the node. `count` is what [`Self::count`] gave.
    pub fn placements(
        &self,
        count: usize,
        document: &Document,
        accessors: &mut Accessors,
    ) -> Result<Vec<Placement>, Cause> {
        let mut read = |wanted: &str, shape: Dimensions| {
            let found = self.attributes(document).find(|(name, _)| *name == wanted);
            let accessor = found.and_then(|(_, accessor)| accessor);
            accessor
                .map(|it| accessors.vectors(&it, &[shape]))
                .transpose()
        };
        let translations = read("TRANSLATION", Dimensions::Vec3)?;
        let rotations = read("ROTATION", Dimensions::Vec4)?;
        let scales = read("SCALE", Dimensions::Vec3)?;
        let placement = |copy: usize| Placement {
            matrix: None,
            translation: translations
                .as_ref()
                .map(|all| all[copy].as_dvec4().truncate().into()),
            rotation: rotations.as_ref().map(|all| all[copy].as_dvec4().into()),
            scale: scales
                .as_ref()
                .map(|all| all[copy].as_dvec4().truncate().into()),
        };
        Ok((0..count).map(placement).collect())
    }

    fn attributes<'a>(
        &'a self,
        document: &'a Document,
    ) -> impl Iterator<Item = (&'a str, Option<Accessor<'a>>)> {
        let instancing = self.extensions.iter().flat_map(|it| &it.instancing);
        let attributes = instancing.flat_map(|it| &it.attributes);
        attributes.map(|(name, &index)| (name.as_str(), document.accessors().nth(index)))
    }
}
