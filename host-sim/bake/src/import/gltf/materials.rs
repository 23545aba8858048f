//! Reads materials as primitives ask for them.

use std::collections::HashMap;

use glam::{Vec3, Vec4};
use gltf::material::AlphaMode;
use gltf::texture::Info;

use super::document::Parsed;
use super::maps::{self, ROLES, References};
use super::messages::{label, require_finite};
use super::resources::Resources;
use super::textures::{Mapping, Textures};
use crate::error::{Cause, Warnings};
use crate::scene::{Alpha, Image, Material};

/// A material, and what it needs from a primitive.
#[derive(Clone, Copy)]
pub struct Binding {
    pub material: usize,
    pub mapping: Option<Mapping>,
    /// Whether vertex colours apply: they do not to emission.
    pub tinted: bool,
}

pub struct Materials<'a> {
    parsed: &'a Parsed,
    is_pbr: bool,
    materials: Vec<Material>,
    textures: Textures<'a>,
    /// By the file's index, where `None` is the default material, and by whether it is lit.
    bindings: HashMap<(Option<usize>, bool), Binding>,
}

impl<'a> Materials<'a> {
    pub fn new(parsed: &'a Parsed, resources: &'a Resources<'a>, is_pbr: bool) -> Self {
        Self {
            parsed,
            is_pbr,
            materials: Vec::new(),
            textures: Textures::new(&parsed.document, resources),
            bindings: HashMap::new(),
        }
    }

    pub fn finish(self) -> (Vec<Material>, Vec<Image>) {
        (self.materials, self.textures.images)
    }

    /// A primitive that is not `lightable` gets an unlit copy of a lit material.
    pub fn bind(
        &mut self,
        source: &gltf::Material,
        lightable: bool,
        warnings: &mut Warnings,
    ) -> Result<Binding, Cause> {
        let keeps_maps = self.is_pbr && lightable && !source.unlit();
        let glows = !keeps_maps && glows(source);
        let lit = lightable && !source.unlit() && !glows;
        if let Some(&binding) = self.bindings.get(&(source.index(), lit)) {
            return Ok(binding);
        }
        let name = label(
            "material",
            source.index().unwrap_or_default(),
            source.name(),
        );
        let references = References::of(self.parsed, source);
        if !keeps_maps && !source.unlit() {
            warn_of_unused_features(source, references, &name, warnings);
        }

        let mut color = Vec4::from(source.pbr_metallic_roughness().base_color_factor());
        let mut map = references.color;
        if glows {
            // Past white, the hue is kept.
            let emission = Vec3::from(source.emissive_factor());
            color = (emission / emission.max_element().max(1.0)).extend(color.w);
            map = references.maps[maps::EMISSIVE];
        }
        require_finite(&name, color.is_finite())?;
        let (mut texture, mut mapping) = (None, None);
        if let Some(info) = map {
            texture = self.textures.get(info, (&name, "texture"), warnings)?;
            mapping = texture.map(|_| Mapping::of(info, &name)).transpose()?;
        }
        let finish = match keeps_maps {
            true => {
                let shared = (&mut self.textures, &mut mapping);
                maps::whole((source, &name), references, shared, warnings)?
            }
            false => maps::factors(source, &name)?,
        };
        let cutoff = source.alpha_cutoff().unwrap_or(0.5);
        require_finite(&name, cutoff.is_finite())?;

        let binding = Binding {
            material: self.materials.len(),
            mapping,
            tinted: !glows,
        };
        self.bindings.insert((source.index(), lit), binding);
        self.materials.push(Material {
            name: source.name().unwrap_or_default().into(),
            color,
            texture,
            lit,
            two_sided: source.double_sided(),
            alpha: match source.alpha_mode() {
                AlphaMode::Opaque => Alpha::Opaque,
                AlphaMode::Mask => Alpha::Mask { cutoff },
                AlphaMode::Blend => Alpha::Blend,
            },
            finish,
        });
        Ok(binding)
    }
}

/// Whether emission is all or most of what shows, so that the material is best drawn unlit.
fn glows(source: &gltf::Material) -> bool {
    let base = source.pbr_metallic_roughness();
    let reflected = Vec4::from(base.base_color_factor())
        .truncate()
        .max_element();
    let emitted = Vec3::from(source.emissive_factor()).max_element();
    let outshines = emitted >= reflected && has_one_map(source);
    !source.unlit() && emitted > 0.0 && (reflected <= 0.0 || outshines)
}

/// Whether base colour and emission have the same texture, or both have none.
fn has_one_map(source: &gltf::Material) -> bool {
    let index = |map: Option<Info>| map.map(|info| info.texture().index());
    index(source.pbr_metallic_roughness().base_color_texture()) == index(source.emissive_texture())
}

fn warn_of_unused_features(
    source: &gltf::Material,
    references: References,
    name: &str,
    warnings: &mut Warnings,
) {
    let base = source.pbr_metallic_roughness();
    let glows = glows(source);
    let reflects = base.base_color_factor()[..3] != [0.0; 3];
    let alpha_map = source.alpha_mode() != AlphaMode::Opaque && references.color.is_some();
    let map = |index: usize| (references.maps[index].is_some(), ROLES[index]);
    let features = [
        map(maps::NORMAL),
        map(maps::OCCLUSION),
        map(maps::METALLIC_ROUGHNESS),
        (!glows && source.emissive_factor() != [0.0; 3], "emission"),
        (
            glows && reflects,
            "base colour, which its emission outshines",
        ),
        (glows && alpha_map && !has_one_map(source), "alpha map"),
    ];
    let present: Vec<_> = features.iter().filter(|it| it.0).map(|it| it.1).collect();
    if !present.is_empty() {
        warnings.push(format!(
            "{name} is drawn without its {}; only pbr shading shows that",
            present.join(", ")
        ));
    }
}
