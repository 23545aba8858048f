//! Reads what a material has for metallic-roughness shading.

use glam::Vec3;
use gltf::json::texture::Info;

use super::document::Parsed;
use super::messages::require_finite;
use super::textures::{Mapping, Textures};
use crate::error::{Cause, Warnings};
use crate::scene::Finish;

// Places in `Finish::maps`.
pub const NORMAL: usize = 0;
pub const METALLIC_ROUGHNESS: usize = 1;
pub const EMISSIVE: usize = 2;
pub const OCCLUSION: usize = 3;

/// In the order of [`Finish::maps`].
pub const ROLES: [&str; 4] = [
    "normal map",
    "metallic-roughness map",
    "emissive map",
    "occlusion map",
];

/// A material's references to its textures.
#[derive(Clone, Copy, Default)]
pub struct References<'a> {
    pub color: Option<&'a Info>,
    /// In the order of [`Finish::maps`].
    pub maps: [Option<&'a Info>; 4],
}

impl<'a> References<'a> {
    pub fn of(parsed: &'a Parsed, material: &gltf::Material) -> Self {
        material.index().map_or_else(Self::default, |index| {
            let (source, infos) = (
                &parsed.document.as_json().materials[index],
                &parsed.infos[index],
            );
            let base = &source.pbr_metallic_roughness;
            // An emissive map times no emission is nothing.
            let emits = material.emissive_factor() != [0.0; 3];
            Self {
                color: base.base_color_texture.as_ref(),
                maps: [
                    infos.normal_texture.as_ref(),
                    base.metallic_roughness_texture.as_ref(),
                    source.emissive_texture.as_ref().filter(|_| emits),
                    infos.occlusion_texture.as_ref(),
                ],
            }
        })
    }
}

/// With no maps and no emission.
pub fn factors(source: &gltf::Material, name: &str) -> Result<Finish, Cause> {
    let base = source.pbr_metallic_roughness();
    let (metallic, roughness) = (base.metallic_factor(), base.roughness_factor());
    require_finite(name, metallic.is_finite() && roughness.is_finite())?;
    Ok(Finish {
        metallic,
        roughness,
        ..Finish::PLASTIC
    })
}

/// A mesh has one set of coordinates: the `mapping` of the colour's texture, or else of the first map.
pub fn whole(
    (source, name): (&gltf::Material, &str),
    references: References,
    (textures, mapping): (&mut Textures, &mut Option<Mapping>),
    warnings: &mut Warnings,
) -> Result<Finish, Cause> {
    let mut maps = [None; 4];
    for ((map, info), role) in maps.iter_mut().zip(references.maps).zip(ROLES) {
        let Some(info) = info else { continue };
        let own = Mapping::of(info, name)?;
        if mapping.is_some_and(|shared| shared != own) {
            warnings.push(format!(
                "{name} is drawn without its {role}, which has texture coordinates of its own"
            ));
        } else if let Some(texture) = textures.get(info, (name, role), warnings)? {
            (*map, *mapping) = (Some(texture), Some(own));
        }
    }
    let emission = Vec3::from(source.emissive_factor());
    let normal_scale = source.normal_texture().map_or(1.0, |it| it.scale());
    let occlusion_strength = source.occlusion_texture().map_or(1.0, |it| it.strength());
    require_finite(
        name,
        emission.is_finite() && normal_scale.is_finite() && occlusion_strength.is_finite(),
    )?;
    // Without the map that confines it, the whole surface would glow.
    let lost_its_map = references.maps[EMISSIVE].is_some() && maps[EMISSIVE].is_none();
    Ok(Finish {
        emission: if lost_its_map { Vec3::ZERO } else { emission },
        normal_scale,
        occlusion_strength,
        maps,
        ..factors(source, name)?
    })
}
