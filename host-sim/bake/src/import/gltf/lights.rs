//! `KHR_lights_punctual`, placed in the world at rest.

use std::f64::consts::FRAC_PI_2;

use glam::{DAffine3, DVec3, Vec3};
use gltf::khr_lights_punctual::{Kind, Light as Source};

use super::messages::{label, require_finite};
use super::nodes::Tree;
use crate::error::{Cause, Warnings};
use crate::scene::rig::{Clip, Property};
use crate::scene::{Lamp, Light};

/// The most that a spot's inner angle may be of its outer one. Exporters make the two equal for a
/// hard edge.
const HARDEST_EDGE: f64 = 0.99;

pub fn read(tree: &Tree, clips: &[Clip], warnings: &mut Warnings) -> Result<Vec<Light>, Cause> {
    let moving = moving(tree, clips);
    let mut lights = Vec::new();
    for (place, node) in &tree.shown {
        let Some(source) = node.light() else { continue };
        let name = label("light", source.index(), source.name());
        let finite = Vec3::from(source.color()).is_finite() && source.intensity().is_finite();
        require_finite(&name, finite)?;
        match light(&source, tree.transforms[*place]) {
            Ok(light) => {
                if moving[*place] {
                    warnings.push(format!("{name} is on an animated node, but stays at rest"));
                }
                lights.push(light);
            }
            Err(reason) => warnings.push(format!("{name} is left out: {reason}")),
        }
    }
    Ok(lights)
}

/// For each node, whether a clip moves it or one above it.
fn moving(tree: &Tree, clips: &[Clip]) -> Vec<bool> {
    let mut moving = vec![false; tree.nodes.len()];
    for track in clips.iter().flat_map(|clip| &clip.tracks) {
        moving[track.node] |= track.property != Property::Weights;
    }
    for (place, node) in tree.nodes.iter().enumerate() {
        moving[place] |= node.parent.is_some_and(|parent| moving[parent]);
    }
    moving
}

/// The error is why it would light nothing.
fn light(source: &Source, transform: DAffine3) -> Result<Light, &'static str> {
    let color = Vec3::from(source.color());
    if source.intensity() <= 0.0 || color.max_element() <= 0.0 {
        return Err("it has no intensity");
    }
    let axis = transform.matrix3.z_axis.try_normalize();
    let axis = axis.ok_or("its node is scaled to nothing");
    let range = source.range().filter(|&range| range > 0.0);
    let lamp = |cone| Lamp {
        position: transform.translation,
        range: range.map_or(f64::INFINITY, f64::from),
        cone,
    };
    let (toward, lamp) = match source.kind() {
        Kind::Directional => (axis?, None),
        Kind::Point => (axis.unwrap_or(DVec3::Z), Some(lamp(None))),
        Kind::Spot {
            inner_cone_angle,
            outer_cone_angle,
        } => {
            let outer = f64::from(outer_cone_angle).min(FRAC_PI_2);
            if outer <= 0.0 {
                return Err("its cone has no width");
            }
            let inner = f64::from(inner_cone_angle).clamp(0.0, HARDEST_EDGE * outer);
            (axis?, Some(lamp(Some([inner, outer]))))
        }
    };
    Ok(Light {
        toward,
        color,
        intensity: source.intensity().into(),
        lamp,
    })
}
