//! Reads animations as clips.

use std::collections::HashSet;

use glam::DVec4;
use gltf::Document;
use gltf::accessor::Dimensions;
use gltf::animation::{self, Channel};

use super::accessors::Accessors;
use super::limits::KEY_NUMBERS;
use super::messages::label;
use super::nodes::{Tree, node_label};
use crate::error::{Cause, Warnings};
use crate::scene::rig::{Clip, Interpolation, Property, Track};

/// The tree's nodes must have their weights.
pub fn read(
    document: &Document,
    tree: &Tree,
    accessors: &mut Accessors,
    warnings: &mut Warnings,
) -> Result<Vec<Clip>, Cause> {
    let mut clips = Vec::new();
    let mut numbers = 0u64;
    for source in document.animations() {
        let name = label("animation", source.index(), source.name());
        let mut tracks = Vec::new();
        let mut driven = HashSet::new();
        for channel in source.channels() {
            let (target, sampler) = (channel.target().node(), channel.sampler());
            let Some(place) = tree.place_of[target.index()] else {
                continue;
            };
            let what = format!("{name}, for {},", node_label(&target));
            let property = property(&channel);
            if !driven.insert((place, property as u8)) {
                warnings.push(format!(
                    "{what} has two channels for one property; the first is kept"
                ));
                continue;
            }
            let nodes = match property {
                Property::Weights => tree.carriers(place),
                _ => place..place + 1,
            };
            for node in nodes {
                let width = match property {
                    Property::Translation | Property::Scale => 3,
                    Property::Rotation => 4,
                    Property::Weights => tree.nodes[node].weights.len(),
                };
                if width == 0 {
                    warnings.push(format!(
                        "{what} has weights but no morph targets to apply them to"
                    ));
                    break;
                }
                let values = sampler.output().count() as u64;
                let values =
                    values.saturating_mul(sampler.output().dimensions().multiplicity() as u64);
                numbers = numbers
                    .saturating_add(values)
                    .saturating_add(sampler.input().count() as u64);
                KEY_NUMBERS.check("the model", numbers)?;
                tracks.push(track(&channel, node, width, &what, accessors)?);
            }
        }
        if tracks.is_empty() {
            warnings.push(format!("{name} is left out: it moves nothing in the scene"));
            continue;
        }
        let start = tracks.iter().map(|it| it.times[0]).fold(0.0, f64::min);
        if start < 0.0 {
            warnings.push(format!(
                "{name} starts at {start:.3} s, and is moved to start at 0"
            ));
            let times = tracks.iter_mut().flat_map(|track| &mut track.times);
            times.for_each(|time| *time -= start);
        }
        clips.push(Clip {
            name: source.name().unwrap_or_default().into(),
            tracks,
        });
    }
    Ok(clips)
}

fn property(channel: &Channel) -> Property {
    match channel.target().property() {
        animation::Property::Translation => Property::Translation,
        animation::Property::Rotation => Property::Rotation,
        animation::Property::Scale => Property::Scale,
        animation::Property::MorphTargetWeights => Property::Weights,
    }
}

/// `width` is how many numbers the property has.
fn track(
    channel: &Channel,
    node: usize,
    width: usize,
    what: &str,
    accessors: &mut Accessors,
) -> Result<Track, Cause> {
    let fault = |fault: &str| Cause::Malformed(format!("{what} {fault}"));
    let (sampler, property) = (channel.sampler(), property(channel));
    let (interpolation, groups) = match sampler.interpolation() {
        animation::Interpolation::Step => (Interpolation::Step, 1),
        animation::Interpolation::Linear => (Interpolation::Linear, 1),
        animation::Interpolation::CubicSpline => (Interpolation::Cubic, 3),
    };
    let shape = match property {
        Property::Translation | Property::Scale => Dimensions::Vec3,
        Property::Rotation => Dimensions::Vec4,
        Property::Weights => Dimensions::Scalar,
    };

    let times = accessors.numbers(&sampler.input(), Dimensions::Scalar)?;
    if times.is_empty() || !times.is_sorted() {
        return Err(fault("needs one or more keys, in order of time"));
    }
    let mut values = accessors.numbers(&sampler.output(), shape)?;
    let needed = times.len() * groups * width;
    if values.len() != needed {
        let (keys, numbers) = (times.len(), values.len());
        return Err(fault(&format!(
            "has {numbers} numbers where its {keys} keys need {needed}"
        )));
    }
    if property == Property::Rotation {
        // Quantised rotations are only nearly of length one.
        for rotation in values.chunks_mut(width).skip(groups / 2).step_by(groups) {
            let unit = DVec4::from_slice(rotation).try_normalize();
            let unit = unit.ok_or_else(|| fault("has a rotation of length zero"))?;
            rotation.copy_from_slice(&unit.to_array());
        }
    }
    Ok(Track {
        node,
        property,
        interpolation,
        times,
        values,
    })
}
