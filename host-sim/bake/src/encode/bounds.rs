//! Boxes, spheres and cones that let the renderer skip a meshlet. They are measured on the
//! quantised positions and rounded outwards, so that skipping never changes a picture.

use fixed::types::{I1F7, I8F8};
use glam::{DVec3, IVec3};
use smalti::format::{Bounds, Triangle};

use super::grid::WIDE_BITS;
use super::meshlets::Cluster;
use super::vertices::{Vertex, quantise_direction};

/// Steps of the search for the narrowest cone. More gain less than the axis's rounding loses.
const CONE_STEPS: u32 = 128;

/// Rounds a position in wide steps down to narrow ones.
pub fn narrow(position: IVec3) -> [I8F8; 3] {
    position
        .to_array()
        .map(|axis| I8F8::from_bits((axis >> WIDE_BITS) as i16))
}

pub fn enclosing_box(vertices: &[Vertex]) -> Bounds {
    let positions = || vertices.iter().map(|vertex| vertex.position);
    Bounds {
        min: narrow(positions().fold(IVec3::MAX, IVec3::min)),
        max: narrow(positions().fold(IVec3::MIN, IVec3::max)),
    }
}

/// In narrow steps. Half the grid's diagonal is under 56,757 of them, so it always fits.
pub fn radius(vertices: &[Vertex], bounds: &Bounds) -> u16 {
    let steps = |corner: [I8F8; 3]| IVec3::from(corner.map(|axis| axis.to_bits().into()));
    let center = ((steps(bounds.min) + steps(bounds.max)) >> 1u32).as_dvec3();
    let distance =
        |vertex: &Vertex| (vertex.position.as_dvec3() / f64::from(1 << WIDE_BITS)).distance(center);
    vertices.iter().map(distance).fold(0.0, f64::max).ceil() as u16
}

/// Holds the normal of every face that has one.
pub struct Cone {
    pub axis: [I1F7; 3],
    pub sine: I1F7,
}

impl Cone {
    /// With no axis, the culling test fails from every side.
    pub const NONE: Self = Self {
        axis: [I1F7::ZERO; 3],
        sine: I1F7::MAX,
    };

    pub fn of(cluster: &Cluster) -> Option<Self> {
        let faces = cluster.triangles.iter();
        let normals: Vec<_> = faces
            .filter_map(|&face| face_normal(cluster, face))
            .collect();
        let axis = quantise_direction(central_direction(&normals)?);

        let stored = DVec3::from(axis.map(I1F7::to_num)).normalize();
        let cosine = normals
            .iter()
            .map(|normal| normal.dot(stored))
            .fold(1.0, f64::min);
        // One more than the floor also covers the rounding of the arithmetic above.
        let sine = ((1.0 - cosine * cosine).sqrt() * 128.0).floor() + 1.0;
        (cosine > 0.0 && sine < 127.0).then(|| Self {
            axis,
            sine: I1F7::from_bits(sine as i8),
        })
    }
}

/// The cross product is exact, so that even a sliver's normal points the right way.
fn face_normal(cluster: &Cluster, face: Triangle) -> Option<DVec3> {
    let [a, b, c] = face.map(|index| cluster.vertices[usize::from(index)].position);
    let edge = |to: IVec3| [0, 1, 2].map(|axis| i128::from(to[axis]) - i128::from(a[axis]));
    let (u, v) = (edge(b), edge(c));
    let cross = [(1, 2), (2, 0), (0, 1)].map(|(i, j)| (u[i] * v[j] - u[j] * v[i]) as f64);
    DVec3::from(cross).try_normalize()
}

/// Points at the centre of the smallest ball around the normals, which is found by ever shorter
/// steps towards the farthest one. Their mean would lean to wherever faces are many.
fn central_direction(normals: &[DVec3]) -> Option<DVec3> {
    let mut center = *normals.first()?;
    for step in 1..=CONE_STEPS {
        let farthest = normals
            .iter()
            .min_by(|a, b| a.dot(center).total_cmp(&b.dot(center)))?;
        center = center.lerp(*farthest, 1.0 / f64::from(step + 1));
    }
    center.try_normalize()
}
