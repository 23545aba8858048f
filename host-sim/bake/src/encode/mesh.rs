//! Writes surfaces as meshes: their meshlets, and those meshlets' triangles and vertices in order.

use std::collections::HashMap;
use std::iter;

use bytemuck::Pod;
use fixed::types::{I8F8, I8F24};
use smalti::format::rig::{Flex, Morph, NormalDelta};
use smalti::format::{Mesh, Meshlet, Section, WidePosition, topology};

use super::bounds::{self, Cone};
use super::grid::Grid;
use super::stage::Stage;
use super::vertices::{self, Vertex, Welded};
use super::writer::Writer;
use super::{meshlets, morphs};
use crate::error::Cause;
use crate::scene::{Alpha, Material, Topology};

/// The meshes so far. An object is written when a part first needs it.
pub struct Meshes<'s> {
    stage: &'s Stage<'s>,
    materials: &'s [Material],
    grids: &'s [Grid],
    can_bend: bool,
    by_object: HashMap<usize, Vec<u32>>,
    pub records: Vec<Mesh>,
    pub flexes: Vec<Flex>,
    pub names: Vec<&'s str>,
}

impl<'s> Meshes<'s> {
    pub fn new(
        stage: &'s Stage,
        materials: &'s [Material],
        grids: &'s [Grid],
        can_bend: bool,
    ) -> Self {
        Self {
            stage,
            materials,
            grids,
            can_bend,
            by_object: HashMap::new(),
            records: Vec::new(),
            flexes: Vec::new(),
            names: Vec::new(),
        }
    }

    /// The number of each surface's finest mesh.
    pub fn of(&mut self, index: usize, writer: &mut Writer) -> Result<Vec<u32>, Cause> {
        if let Some(numbers) = self.by_object.get(&index) {
            return Ok(numbers.clone());
        }
        let (object, grid) = (&self.stage.objects[index], &self.grids[index]);
        let shifts = self.can_bend.then(|| morphs::shifts(object, grid));
        let mut numbers = Vec::new();
        for surface in &object.surfaces {
            numbers.push(self.records.len() as u32);
            let material = &self.materials[surface.material];
            let levels =
                iter::once(&surface.triangles).chain(surface.levels.iter().map(|it| &it.triangles));
            let steps = |error: f64| {
                (error * grid.space().scale / I8F8::DELTA.to_num::<f64>()).ceil() as u16
            };
            let errors = surface.levels.iter().map(|level| steps(level.error).max(1));
            for (triangles, coarser) in levels.zip(errors.chain([0])) {
                let welded = vertices::weld(
                    (surface, triangles),
                    material,
                    (grid, shifts.as_deref()),
                    &object.label,
                )?;
                let (mesh, vertices) =
                    write(&welded, (material, surface.topology), grid.wide, writer);
                self.records.push(Mesh { coarser, ..mesh });
                self.flexes.push(flex(
                    &welded,
                    &vertices,
                    shifts.as_deref().unwrap_or_default(),
                    writer,
                ));
                self.names.push(&object.name);
            }
        }
        self.by_object.insert(index, numbers.clone());
        Ok(numbers)
    }
}

fn flex(surface: &Welded, vertices: &[Vertex], shifts: &[u32], writer: &mut Writer) -> Flex {
    let morph = |(target, &shift): (usize, &u32)| {
        let deltas = |vertex: &Vertex| surface.deltas[vertex.deltas as usize][target];
        let moves = vertices.iter().any(|it| deltas(it).0 != [0; 3]);
        let turns = vertices
            .iter()
            .any(|it| it.normal.is_some() && deltas(it).1 != NormalDelta::default());
        Morph {
            positions: attribute(writer, vertices, |it| moves.then(|| deltas(it).0)),
            normals: attribute(writer, vertices, |it| turns.then(|| deltas(it).1)),
            shift,
        }
    };
    let morphs: Vec<_> = shifts.iter().enumerate().map(morph).collect();
    Flex {
        influences: attribute(writer, vertices, |vertex| vertex.influence),
        morphs: writer.section(&morphs),
    }
}

/// Also gives the vertices as they were written.
fn write(
    surface: &Welded,
    (material, kind): (&Material, Topology),
    wide: bool,
    writer: &mut Writer,
) -> (Mesh, Vec<Vertex>) {
    let is_filled = kind == Topology::Triangles;
    let mut meshlets = Vec::new();
    let mut vertices = Vec::new();
    let mut triangles = Vec::new();
    for cluster in meshlets::split(surface, material.alpha == Alpha::Blend || !is_filled) {
        let bounds = bounds::enclosing_box(&cluster.vertices);
        let cone = if material.two_sided || !is_filled {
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

    let mesh = Mesh {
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
        topology: match kind {
            Topology::Triangles => topology::TRIANGLES,
            Topology::Lines => topology::LINES,
            Topology::Points => topology::POINTS,
        },
        coarser: 0,
    };
    (mesh, vertices)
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
