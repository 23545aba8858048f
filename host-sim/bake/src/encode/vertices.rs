//! Quantises a surface's vertices and merges those that come out the same.

use std::collections::HashMap;
use std::hash::Hash;

use fixed::types::{I1F7, I12F20};
use glam::{DVec2, DVec3, IVec3};
use smalti::format::rig::Influence;
use smalti::format::{Color, Normal, UV_LIMIT, Uv, wrap};

use super::color::tinted;
use super::grid::Grid;
use super::morphs::{self, Deltas};
use crate::error::Cause;
use crate::scene::rig::Influences;
use crate::scene::{Material, Surface};

/// A vertex with the attributes that its material needs. All of a surface's have the same ones.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Vertex {
    /// In wide steps.
    pub position: IVec3,
    pub normal: Option<Normal>,
    pub uv: Option<Uv>,
    pub color: Option<Color>,
    pub influence: Option<Influence>,
    /// Which of the surface's [`Welded::deltas`].
    pub deltas: u32,
}

/// Triangles, in their first order, over distinct vertices.
pub struct Welded {
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<[u32; 3]>,
    /// Empty without morphs.
    pub deltas: Vec<Deltas>,
}

/// Welds the `triangles` of one of a surface's levels. With the `shifts` of its morphs, it can be bent.
pub fn weld(
    (surface, triangles): (&Surface, &[[u32; 3]]),
    material: &Material,
    (grid, shifts): (&Grid, Option<&[u32]>),
    label: &str,
) -> Result<Welded, Cause> {
    let repeats = [0, 1].map(|axis| material.textures().all(|it| it.wrap[axis] != wrap::CLAMP));
    let uvs = match (&surface.uvs, material.textures().next()) {
        (Some(uvs), Some(_)) => Some(quantise_uvs(uvs, repeats, label)?),
        _ => None,
    };
    let colors: Option<Vec<_>> = (surface.colors.as_ref())
        .map(|colors| colors.iter().map(|&tint| tinted(material, tint)).collect());

    let influences = surface.influences.as_ref().filter(|_| shifts.is_some());
    let shifts = shifts.filter(|shifts| !shifts.is_empty());

    let (mut vertices, mut deltas) = (Distinct::default(), Distinct::default());
    let triangles = triangles.iter().map(|&triangle| {
        let [a, b, c] = surface.corners(triangle);
        let face = (b - a).cross(c - a).normalize_or(DVec3::Z);
        triangle.map(|index| {
            let index = index as usize;
            let normal = surface
                .normals
                .as_ref()
                .map_or(face, |it| it[index].as_dvec3());
            vertices.number(Vertex {
                position: grid.snap(surface.positions[index]),
                normal: material
                    .lit
                    .then(|| quantise_direction(normal.normalize_or(face))),
                uv: uvs.as_ref().map(|uvs| uvs[index]),
                color: colors.as_ref().map(|colors| colors[index]),
                influence: influences.map(|all| quantise_influences(&all[index])),
                deltas: shifts.map_or(0, |it| {
                    deltas.number(morphs::deltas(surface, (grid, it), triangle, index))
                }),
            })
        })
    });
    let triangles = triangles.collect();
    Ok(Welded {
        vertices: vertices.values,
        triangles,
        deltas: deltas.values,
    })
}

/// Values, numbered in the order in which they first came.
struct Distinct<T> {
    values: Vec<T>,
    numbers: HashMap<T, u32>,
}

impl<T> Default for Distinct<T> {
    fn default() -> Self {
        Self {
            values: Vec::new(),
            numbers: HashMap::new(),
        }
    }
}

impl<T: Clone + Eq + Hash> Distinct<T> {
    fn number(&mut self, value: T) -> u32 {
        *self.numbers.entry(value).or_insert_with_key(|value| {
            self.values.push(value.clone());
            self.values.len() as u32 - 1
        })
    }
}

/// Heaviest first. That one takes what rounding leaves over.
pub fn quantise_influences(influences: &Influences) -> Influence {
    let mut sorted = *influences;
    sorted.sort_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
    let mut weights = sorted.map(|(_, weight)| (weight * 255.0).round() as u8);
    weights[0] = weights[1..]
        .iter()
        .fold(u8::MAX, |left, &it| left.saturating_sub(it));
    let joints = std::array::from_fn(|at| if weights[at] == 0 { 0 } else { sorted[at].0 });
    Influence { joints, weights }
}

/// Scales a unit vector by 127/128. Rounding adds less than one step, so it stays shorter than 1.
pub fn quantise_direction(unit: DVec3) -> Normal {
    unit.to_array()
        .map(|axis| I1F7::from_bits((axis * 127.0).round() as i8))
}

fn quantise_uvs(uvs: &[DVec2], repeats: [bool; 2], label: &str) -> Result<Vec<Uv>, Cause> {
    let min = uvs.iter().copied().fold(DVec2::INFINITY, DVec2::min);
    let max = uvs.iter().copied().fold(DVec2::NEG_INFINITY, DVec2::max);
    // An even number of repeats changes nothing, mirrored or not. A tie goes towards zero.
    let pairs = min.midpoint(max) / 2.0;
    let even = (pairs.abs() - 0.5).ceil().copysign(pairs) * 2.0;
    let offset = even * DVec2::from(repeats.map(f64::from));

    let quantise = |coordinate: f64| {
        let fixed = I12F20::checked_from_num(coordinate);
        fixed
            .filter(|&fixed| -UV_LIMIT < fixed && fixed < UV_LIMIT)
            .ok_or_else(|| {
                Cause::TooLarge(format!(
                    "{label} has texture coordinates from {min} to {max}; they must fit within \
                 \u{b1}{UV_LIMIT}, after centring if the texture repeats"
                ))
            })
    };
    uvs.iter()
        .map(|uv| Ok([quantise(uv.x - offset.x)?, quantise(uv.y - offset.y)?]))
        .collect()
}
