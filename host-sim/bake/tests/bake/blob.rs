//! Reads a baked model's records, independently of the renderer.

use bytemuck::Pod;
use fixed::traits::Fixed;
use glam::{DMat3, DVec3};
use smalti::format::{
    Header, Material, Mesh, Meshlet, NarrowPosition, Part, Section, Texture, Triangle, Uv,
    WidePosition,
};
use smalti_bake::Baked;

#[derive(Debug)]
pub struct Blob(pub Baked);

pub fn vector<T: Fixed>(axes: [T; 3]) -> DVec3 {
    axes.map(T::to_num::<f64>).into()
}

impl Blob {
    pub fn header(&self) -> &Header {
        bytemuck::from_bytes(&self.0.bytes()[..size_of::<Header>()])
    }

    pub fn read<T: Pod>(&self, section: Section) -> &[T] {
        let length = section.count as usize * size_of::<T>();
        bytemuck::cast_slice(&self.0.bytes()[section.offset as usize..][..length])
    }

    pub fn parts(&self) -> &[Part] {
        self.read(self.header().parts)
    }

    pub fn meshes(&self) -> &[Mesh] {
        self.read(self.header().meshes)
    }

    pub fn materials(&self) -> &[Material] {
        self.read(self.header().materials)
    }

    pub fn textures(&self) -> &[Texture] {
        self.read(self.header().textures)
    }

    pub fn positions(&self, mesh: &Mesh) -> Vec<DVec3> {
        match mesh.wide {
            0 => self
                .read::<NarrowPosition>(mesh.positions)
                .iter()
                .copied()
                .map(vector)
                .collect(),
            _ => self
                .read::<WidePosition>(mesh.positions)
                .iter()
                .copied()
                .map(vector)
                .collect(),
        }
    }

    /// Those of the first mesh.
    pub fn uvs(&self) -> Vec<[f64; 2]> {
        let uvs = self.read::<Uv>(self.meshes()[0].uvs);
        uvs.iter().map(|uv| uv.map(|axis| axis.to_num())).collect()
    }

    /// Each meshlet with its faces, in the mesh's own space.
    pub fn meshlets(&self, mesh: &Mesh) -> Vec<(Meshlet, Vec<[DVec3; 3]>)> {
        let positions = self.positions(mesh);
        let triangles = self.read::<Triangle>(mesh.triangles);
        let with_faces = |meshlet: &Meshlet| {
            let own = &positions[meshlet.first_vertex as usize..][..meshlet.vertex_count.into()];
            let faces = triangles[meshlet.first_triangle as usize..].iter();
            let faces = faces.take(meshlet.triangle_count.into());
            (
                *meshlet,
                faces
                    .map(|face| face.map(|index| own[usize::from(index)]))
                    .collect(),
            )
        };
        self.read(mesh.meshlets).iter().map(with_faces).collect()
    }

    /// Every face in the world, in drawing order.
    pub fn faces(&self) -> Vec<[DVec3; 3]> {
        let placed = |part: &Part| {
            let [x, y, z] = part.linear.map(vector);
            let linear = DMat3::from_cols(x, y, z).transpose() * 2f64.powi(part.exponent);
            let translation = vector(part.translation);
            let meshlets = self.meshlets(&self.meshes()[part.mesh as usize]);
            let faces = meshlets.into_iter().flat_map(|(_, faces)| faces);
            faces.map(move |face| face.map(|corner| linear * corner + translation))
        };
        self.parts().iter().flat_map(placed).collect()
    }

    #[track_caller]
    pub fn assert_warns(&self, words: &str) {
        let warnings = self.0.warnings();
        assert!(
            warnings.iter().any(|line| line.contains(words)),
            "{warnings:?}"
        );
    }
}
