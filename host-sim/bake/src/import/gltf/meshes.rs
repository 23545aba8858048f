//! Reads meshes as objects, each once, however many nodes show it.

use glam::{DVec2, Vec3, Vec4, Vec4Swizzles};
use gltf::accessor::DataType;
use gltf::accessor::Dimensions::{self, Vec2 as Two, Vec3 as Three, Vec4 as Four};
use gltf::{Accessor, Document, Mesh, Primitive, Semantic};

use super::accessors::Accessors;
use super::limits::MORPH_OFFSETS;
use super::materials::{Binding, Materials};
use super::messages::label;
use super::skins::{self, Set};
use super::textures::Mapping;
use super::topology;
use crate::error::{Cause, Warnings};
use crate::limits::TRIANGLES;
use crate::scene::rig::{Influences, Morph};
use crate::scene::{Object, Surface, Topology};

/// How the scene uses a mesh.
#[derive(Clone, Copy, Default)]
pub struct Use {
    pub instances: u64,
    pub skinned: bool,
}

pub struct Objects {
    pub list: Vec<Object>,
    /// By the file's index; `None` for a mesh that is unused or empty.
    pub of_mesh: Vec<Option<usize>>,
}

pub fn read(
    document: &Document,
    uses: &[Use],
    accessors: &mut Accessors,
    materials: &mut Materials,
    warnings: &mut Warnings,
) -> Result<Objects, Cause> {
    let used = || {
        document
            .meshes()
            .filter(|mesh| uses[mesh.index()].instances > 0)
    };
    check_size(used(), uses)?;
    let mut objects = Objects {
        list: Vec::new(),
        of_mesh: vec![None; uses.len()],
    };
    for mesh in used() {
        let label = label("mesh", mesh.index(), mesh.name());
        let has_joints = mesh
            .primitives()
            .any(|it| it.get(&Semantic::Joints(0)).is_some());
        let skinned = uses[mesh.index()].skinned && has_joints;
        let targets = target_count(&mesh);
        let mut surfaces = Vec::new();
        for primitive in mesh.primitives() {
            if topology::count(&primitive) == 0 {
                warnings.push(format!(
                    "{label}: its primitive {} is empty",
                    primitive.index()
                ));
                continue;
            }
            let lightable = topology::of(&primitive) == Topology::Triangles
                || primitive.get(&Semantic::Normals).is_some();
            let binding = materials.bind(&primitive.material(), lightable, warnings)?;
            let (triangles, used) = topology::read(&primitive, &label, accessors)?;
            let mut vertices = Vertices {
                primitive: &primitive,
                mesh: &label,
                used,
                accessors,
            };
            let mut surface = vertices.surface(triangles, binding, warnings)?;
            surface.influences = skinned.then(|| vertices.influences(warnings)).transpose()?;
            surface.morphs = vertices.morphs(targets)?;
            surfaces.push(surface);
        }
        if !surfaces.is_empty() {
            objects.of_mesh[mesh.index()] = Some(objects.list.len());
            objects.list.push(Object {
                label,
                name: mesh.name().unwrap_or_default().into(),
                surfaces,
            });
        }
    }
    Ok(objects)
}

/// It reads no data. A line or a point counts as a triangle, which it is stored as.
fn check_size<'a>(meshes: impl Iterator<Item = Mesh<'a>>, uses: &[Use]) -> Result<(), Cause> {
    let (mut triangles, mut offsets) = (0u64, 0u64);
    for mesh in meshes {
        let targets = target_count(&mesh) as u64;
        for primitive in mesh.primitives() {
            let count = topology::count(&primitive) as u64;
            let drawn = count.saturating_mul(uses[mesh.index()].instances);
            triangles = triangles.saturating_add(drawn);
            TRIANGLES.check("the scene", triangles)?;
            offsets += targets * (topology::vertex_count(&primitive) as u64).min(3 * count);
            MORPH_OFFSETS.check("the scene", offsets)?;
        }
    }
    Ok(())
}

/// Some exporters give no targets to the primitives that do not move.
fn target_count(mesh: &Mesh) -> usize {
    let counts = mesh.primitives().map(|it| it.morph_targets().count());
    counts.max().unwrap_or(0)
}

/// Reads the attributes of the vertices that a primitive uses.
struct Vertices<'a, 'b> {
    primitive: &'a Primitive<'a>,
    mesh: &'a str,
    used: Vec<u32>,
    accessors: &'a mut Accessors<'b>,
}

impl Vertices<'_, '_> {
    fn surface(
        &mut self,
        triangles: Vec<[u32; 3]>,
        binding: Binding,
        warnings: &mut Warnings,
    ) -> Result<Surface, Cause> {
        let primitive = self.primitive;
        let positions = primitive.get(&Semantic::Positions);
        if positions
            .as_ref()
            .is_some_and(|it| it.view().is_none() && it.sparse().is_none())
        {
            return Err(self.fault("has no data for its positions"));
        }
        let colors = primitive
            .get(&Semantic::Colors(0))
            .filter(|_| binding.tinted);
        if colors
            .as_ref()
            .is_some_and(|it| it.data_type() != DataType::F32 && !it.normalized())
        {
            return Err(self.fault("has integer colours that are not marked as normalized"));
        }
        let positions = self.read(positions, &[Three], |it| it.xyz().as_dvec3())?;
        Ok(Surface {
            material: binding.material,
            topology: topology::of(primitive),
            triangles,
            positions: positions.unwrap_or_default(),
            normals: self.read(primitive.get(&Semantic::Normals), &[Three], Vec4::truncate)?,
            uvs: binding
                .mapping
                .map(|mapping| self.uvs(mapping, warnings))
                .transpose()?,
            colors: self.read(colors, &[Three, Four], |it| it)?,
            ..Surface::default()
        })
    }

    fn uvs(&mut self, mapping: Mapping, warnings: &mut Warnings) -> Result<Vec<DVec2>, Cause> {
        let Mapping { set, transform } = mapping;
        let place = |uv: Vec4| transform.transform_point2(uv.xy().as_dvec2());
        let uvs = self.read(self.primitive.get(&Semantic::TexCoords(set)), &[Two], place)?;
        Ok(uvs.unwrap_or_else(|| {
            warnings.push(format!("{} has a texture but no TEXCOORD_{set}", self.mesh));
            vec![DVec2::ZERO; self.used.len()]
        }))
    }

    fn influences(&mut self, warnings: &mut Warnings) -> Result<Vec<Influences>, Cause> {
        let primitive = self.primitive;
        let mut sets = Vec::new();
        while let Some(joints) = primitive.get(&Semantic::Joints(sets.len() as u32)) {
            let set = sets.len() as u32;
            let whole = !joints.normalized();
            let joints = self
                .read(Some(joints), &[Four], |it| it)?
                .unwrap_or_default();
            let is_index = |it: &Vec4| *it == it.as_ivec4().map(|it| it & 0xffff).as_vec4();
            if !whole || !joints.iter().all(is_index) {
                return Err(self.fault(&format!("has a JOINTS_{set} that is not indices")));
            }
            let weights = self.read(primitive.get(&Semantic::Weights(set)), &[Four], |it| it)?;
            let lack = || self.fault(&format!("has JOINTS_{set} but no WEIGHTS_{set}"));
            let weights = weights.ok_or_else(lack)?;
            sets.push(Set { joints, weights });
        }
        if sets.is_empty() {
            warnings.push(format!(
                "{}: a primitive without joints follows the first one",
                self.mesh
            ));
            return Ok(vec![skins::FIRST_JOINT; self.used.len()]);
        }
        Ok(skins::influences(&sets, self.mesh, warnings))
    }

    fn morphs(&mut self, count: usize) -> Result<Vec<Morph>, Cause> {
        let (primitive, vertices) = (self.primitive, self.used.len());
        let has_normals = primitive.get(&Semantic::Normals).is_some();
        let mut targets = primitive.morph_targets();
        let morph = |_| {
            let target = targets.next();
            let positions = target.as_ref().and_then(|it| it.positions());
            let normals = target.and_then(|it| it.normals()).filter(|_| has_normals);
            let positions = self.read(positions, &[Three], Vec4::truncate)?;
            Ok(Morph {
                positions: positions.unwrap_or_else(|| vec![Vec3::ZERO; vertices]),
                normals: self.read(normals, &[Three], Vec4::truncate)?,
            })
        };
        (0..count).map(morph).collect()
    }

    fn read<T>(
        &mut self,
        accessor: Option<Accessor>,
        shapes: &[Dimensions],
        convert: impl Fn(Vec4) -> T,
    ) -> Result<Option<Vec<T>>, Cause> {
        let Some(accessor) = accessor else {
            return Ok(None);
        };
        if accessor.count() != topology::vertex_count(self.primitive) {
            return Err(self.fault("has attributes of different lengths"));
        }
        let all = self.accessors.vectors(&accessor, shapes)?;
        let picked = self.used.iter().map(|&index| convert(all[index as usize]));
        Ok(Some(picked.collect()))
    }

    fn fault(&self, what: &str) -> Cause {
        Cause::Malformed(format!("{} {what}", self.mesh))
    }
}
