//! Writes a surface as a mesh: its meshlets, and their triangles and vertices in order.

use bytemuck::Pod;
use fixed::types::I8F24;
use smalti::format::{Mesh, Meshlet, Section, WidePosition};

use super::bounds::{self, Cone};
use super::meshlets;
use super::vertices::{Vertex, Welded};
use super::writer::Writer;
use crate::scene::{Alpha, Material};

pub fn write(surface: &Welded, material: &Material, wide: bool, writer: &mut Writer) -> Mesh {
    let mut meshlets = Vec::new();
    let mut vertices = Vec::new();
    let mut triangles = Vec::new();
    for cluster in meshlets::split(surface, material.alpha == Alpha::Blend) {
        let bounds = bounds::enclosing_box(&cluster.vertices);
        let cone = if material.two_sided {
            None
        } else {
            Cone::of(&cluster)
        };
        let cone = cone.unwrap_or(Cone::NONE);
        meshlets.push(Meshlet {
            first_vertex: vertices.len() as u32,
            first_triangle: triangles.len() as u32,
            bounds,
            radius: bounds::radius(&cluster.vertices, &bounds),
            vertex_count: cluster.vertices.len() as u8,
            triangle_count: cluster.triangles.len() as u8,
            cone_axis: cone.axis,
            cone_sine: cone.sine,
        });
        vertices.extend(cluster.vertices);
        triangles.extend(cluster.triangles);
    }

    Mesh {
        meshlets: writer.section(&meshlets),
        triangles: writer.section(&triangles),
        positions: if wide {
            attribute(writer, &vertices, |vertex| Some(wide_position(vertex)))
        } else {
            attribute(writer, &vertices, |vertex| {
                Some(bounds::narrow(vertex.position))
            })
        },
        normals: attribute(writer, &vertices, |vertex| vertex.normal),
        uvs: attribute(writer, &vertices, |vertex| vertex.uv),
        colors: attribute(writer, &vertices, |vertex| vertex.color),
        bounds: bounds::enclosing_box(&vertices),
        wide: wide.into(),
    }
}

fn wide_position(vertex: &Vertex) -> WidePosition {
    vertex.position.to_array().map(I8F24::from_bits)
}

fn attribute<T: Pod>(
    writer: &mut Writer,
    vertices: &[Vertex],
    pick: impl Fn(&Vertex) -> Option<T>,
) -> Section {
    writer.section(&vertices.iter().filter_map(pick).collect::<Vec<_>>())
}
