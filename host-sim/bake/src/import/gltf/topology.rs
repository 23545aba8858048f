//! Turns each of the seven primitive modes into a list of triples of vertices.

use std::collections::HashMap;

use gltf::mesh::Mode;
use gltf::{Primitive, Semantic};

use super::accessors::Accessors;
use crate::error::Cause;
use crate::scene::Topology;

pub fn of(primitive: &Primitive) -> Topology {
    match primitive.mode() {
        Mode::Points => Topology::Points,
        Mode::Lines | Mode::LineLoop | Mode::LineStrip => Topology::Lines,
        Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan => Topology::Triangles,
    }
}

pub fn vertex_count(primitive: &Primitive) -> usize {
    let positions = primitive.get(&Semantic::Positions);
    positions.map_or(0, |positions| positions.count())
}

/// How many triangles, lines or points it has. It reads no data.
pub fn count(primitive: &Primitive) -> usize {
    let Some(positions) = primitive.get(&Semantic::Positions) else {
        return 0;
    };
    let corners = primitive.indices().unwrap_or(positions).count();
    match primitive.mode() {
        Mode::Points => corners,
        Mode::Lines => corners / 2,
        Mode::LineLoop if corners > 2 => corners,
        Mode::LineLoop | Mode::LineStrip => corners.saturating_sub(1),
        Mode::Triangles => corners / 3,
        Mode::TriangleStrip | Mode::TriangleFan => corners.saturating_sub(2),
    }
}

/// Gives triples over vertices numbered in order of first use, and the file's number for each.
pub fn read(
    primitive: &Primitive,
    mesh: &str,
    accessors: &mut Accessors,
) -> Result<(Vec<[u32; 3]>, Vec<u32>), Cause> {
    let vertices = vertex_count(primitive);
    let indices = match primitive.indices() {
        Some(accessor) => accessors.indices(&accessor)?,
        None => (0..).take(vertices).collect(),
    };
    if let Some(index) = indices.iter().find(|&&index| index as usize >= vertices) {
        return Err(Cause::Malformed(format!(
            "{mesh} has the index {index} but only {vertices} vertices"
        )));
    }
    let mode = primitive.mode();
    let corners = (0..count(primitive)).map(|n| match mode {
        Mode::Points => [n; 3],
        Mode::Lines => [2 * n, 2 * n + 1, 2 * n + 1],
        Mode::LineLoop | Mode::LineStrip => [n, (n + 1) % indices.len(), (n + 1) % indices.len()],
        Mode::Triangles => [3 * n, 3 * n + 1, 3 * n + 2],
        Mode::TriangleStrip => [n, n + 1 + n % 2, n + 2 - n % 2],
        Mode::TriangleFan => [n + 1, n + 2, 0],
    });

    let mut used = Vec::new();
    let mut numbers = HashMap::new();
    let mut number = |corner: usize| {
        *numbers.entry(indices[corner]).or_insert_with(|| {
            used.push(indices[corner]);
            used.len() as u32 - 1
        })
    };
    let triples = corners.map(|corners| corners.map(&mut number)).collect();
    Ok((triples, used))
}
