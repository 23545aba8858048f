//! Meshes to start with. The compiler works them out, and links only those that a program names.

use super::Mesh;
use crate::math::{Angle, Vec2, Vec3};

impl Mesh<'static> {
    /// A cube from -1 to 1, with normals. Each face shows the whole of a texture.
    pub const CUBE: Self = CUBE.mesh();

    /// A sphere of radius one in 528 triangles, with normals. A texture wraps it as a map does a globe,
    /// with its top at +y and its middle at +z.
    pub const SPHERE: Self = SPHERE.mesh();
}

struct Shape<const VERTICES: usize, const TRIANGLES: usize> {
    positions: [Vec3; VERTICES],
    normals: [Vec3; VERTICES],
    uvs: [Vec2; VERTICES],
    triangles: [[u16; 3]; TRIANGLES],
}

impl<const VERTICES: usize, const TRIANGLES: usize> Shape<VERTICES, TRIANGLES> {
    const EMPTY: Self = Self {
        positions: [Vec3::ZERO; VERTICES],
        normals: [Vec3::ZERO; VERTICES],
        uvs: [Vec2::ZERO; VERTICES],
        triangles: [[0; 3]; TRIANGLES],
    };

    const fn mesh(&self) -> Mesh<'_> {
        if let Ok(mesh) = Mesh::new(&self.positions, &self.triangles)
            && let Ok(mesh) = mesh.with_normals(&self.normals)
            && let Ok(mesh) = mesh.with_uvs(&self.uvs)
        {
            return mesh;
        }
        panic!("a built-in shape is invalid")
    }
}

static CUBE: Shape<24, 12> = {
    /// Each face's normal, and the way to its texture's top.
    const FACES: [(Vec3, Vec3); 6] = [
        (Vec3::X, Vec3::Y),
        (Vec3::ints(-1, 0, 0), Vec3::Y),
        (Vec3::Y, Vec3::ints(0, 0, -1)),
        (Vec3::ints(0, -1, 0), Vec3::Z),
        (Vec3::Z, Vec3::Y),
        (Vec3::ints(0, 0, -1), Vec3::Y),
    ];
    let (mut shape, mut vertex) = (Shape::EMPTY, 0);
    while vertex < 24 {
        let (normal, up) = FACES[vertex / 4];
        let (u, v) = (vertex as i16 & 1, vertex as i16 >> 1 & 1);
        let Vec2 { x, y } = Vec2::ints(2 * u - 1, 1 - 2 * v);
        shape.positions[vertex] = normal.plus(up.cross(normal).times(x)).plus(up.times(y));
        shape.normals[vertex] = normal;
        shape.uvs[vertex] = Vec2::ints(u, v);
        if vertex % 4 == 0 {
            [shape.triangles[vertex / 2], shape.triangles[vertex / 2 + 1]] = quad(vertex, 2);
        }
        vertex += 1;
    }
    shape
};

const MERIDIANS: usize = 24;
const BANDS: usize = 12;

static SPHERE: Shape<{ (MERIDIANS + 1) * (BANDS + 1) }, { 2 * MERIDIANS * (BANDS - 1) }> = {
    let (mut shape, mut vertex, mut count) = (Shape::EMPTY, 0, 0);
    while vertex < shape.positions.len() {
        let (column, row) = (vertex % (MERIDIANS + 1), vertex / (MERIDIANS + 1));
        let (radius, y) = Angle::fraction(row as i32, 2 * BANDS as u32).sin_cos();
        let around = (column + MERIDIANS / 2) as i32;
        let (x, z) = Angle::fraction(around, MERIDIANS as u32).sin_cos();
        let point = Vec3::new(x.saturating_mul(radius), y, z.saturating_mul(radius));
        (shape.positions[vertex], shape.normals[vertex]) = (point, point);
        let (u, v) = (column as f32 / MERIDIANS as f32, row as f32 / BANDS as f32);
        shape.uvs[vertex] = Vec2::from_f32(u, v);
        if column < MERIDIANS && row < BANDS {
            // At a pole, one triangle of each pair has no area.
            let [upper, lower] = quad(vertex, MERIDIANS + 1);
            if row > 0 {
                shape.triangles[count] = upper;
                count += 1;
            }
            if row < BANDS - 1 {
                shape.triangles[count] = lower;
                count += 1;
            }
        }
        vertex += 1;
    }
    shape
};

/// The upper left and the lower right half of the square whose top left corner is `first`.
const fn quad(first: usize, row_length: usize) -> [[u16; 3]; 2] {
    let (above, below) = (first as u16, (first + row_length) as u16);
    [[above, below, above + 1], [above + 1, below, below + 1]]
}

#[cfg(test)]
mod tests {
    extern crate std;

    use std::vec::Vec;

    use super::*;

    fn corners<const V: usize, const T: usize>(shape: &Shape<V, T>) -> Vec<[Vec3; 3]> {
        let position = |index: u16| shape.positions[usize::from(index)];
        shape.triangles.map(|it| it.map(position)).into()
    }

    #[test]
    fn shapes_are_closed_and_face_outwards() {
        for triangles in [corners(&CUBE), corners(&SPHERE)] {
            let edges = triangles
                .iter()
                .flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]);
            let edges: Vec<_> = edges.collect();
            assert!(edges.iter().all(|&(a, b)| edges.contains(&(b, a))));
            let faces_outwards = |&[a, b, c]: &[Vec3; 3]| (b - a).cross(c - a).dot(a) > 0;
            assert!(triangles.iter().all(faces_outwards));
        }
    }

    #[test]
    fn textures_stand_upright_and_unmirrored_on_the_front() {
        let at = |mesh: Mesh<'_>, position: Vec3| {
            let mut vertices = (0..mesh.vertex_count()).map(|index| mesh.vertex(index));
            let found = vertices.find(|it| {
                it.position == position && (it.normal == position || it.normal == Vec3::Z)
            });
            found.unwrap().uv
        };
        assert_eq!(at(Mesh::SPHERE, Vec3::Z), Vec2::from_f32(0.5, 0.5).into());
        assert_eq!(at(Mesh::SPHERE, Vec3::X), Vec2::from_f32(0.75, 0.5).into());
        assert_eq!(at(Mesh::CUBE, Vec3::ints(-1, 1, 1)), Vec2::ZERO.into());
        assert_eq!(
            at(Mesh::CUBE, Vec3::ints(1, -1, 1)),
            Vec2::ints(1, 1).into()
        );
    }
}
