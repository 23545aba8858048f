//! Surfaces of revolution, turned at compile time.

use smalti::{Affine, Angle, Mesh, Vec2, Vec3};

use crate::checked;

/// A profile turned about the y axis: `RINGS` rings of `SPOKES` vertices. The last spoke lies on
/// the first, so that a texture can end where it began.
pub struct Lathe<const RINGS: usize, const SPOKES: usize> {
    positions: [[Vec3; SPOKES]; RINGS],
    normals: [[Vec3; SPOKES]; RINGS],
    uvs: [[Vec2; SPOKES]; RINGS],
    /// Two for each quad. Lengths cannot be computed from `RINGS`, so the end is unused.
    triangles: [[[[u16; 3]; 2]; SPOKES]; RINGS],
    /// How many are used.
    count: usize,
}

impl<const RINGS: usize, const SPOKES: usize> Lathe<RINGS, SPOKES> {
    /// `profile` holds radius and height, and runs upwards on the outside. It has a point before
    /// the first ring and one after the last, which only steer the normals. The texture repeats
    /// `repeats` times around the axis and once along the profile.
    pub const fn new(profile: &[[f32; 2]], repeats: usize) -> Self {
        assert!(profile.len() == RINGS + 2);
        let mut lathe = Self {
            positions: [[Vec3::ZERO; SPOKES]; RINGS],
            normals: [[Vec3::ZERO; SPOKES]; RINGS],
            uvs: [[Vec2::ZERO; SPOKES]; RINGS],
            triangles: [[[[0; 3]; 2]; SPOKES]; RINGS],
            count: 2 * (RINGS - 1) * (SPOKES - 1),
        };
        let mut vertex = 0;
        while vertex < RINGS * SPOKES {
            let (ring, spoke) = (vertex / SPOKES, vertex % SPOKES);
            let (before, [radius, height], after) =
                (profile[ring], profile[ring + 1], profile[ring + 2]);
            let outward = Vec3::from_f32(after[1] - before[1], before[0] - after[0], 0.0);
            let turn = Affine::IDENTITY.rotate_y(Angle::fraction(spoke as i32, SPOKES as u32 - 1));
            lathe.positions[ring][spoke] = turn.apply(Vec3::from_f32(radius, height, 0.0));
            lathe.normals[ring][spoke] = turn.apply(outward.normalize());
            lathe.uvs[ring][spoke] = Vec2::from_f32(
                (spoke * repeats) as f32 / (SPOKES - 1) as f32,
                1.0 - ring as f32 / (RINGS - 1) as f32,
            );
            if ring + 1 < RINGS && spoke + 1 < SPOKES {
                let (here, above) = (vertex as u16, (vertex + SPOKES) as u16);
                lathe.triangles.as_flattened_mut()[vertex - ring] =
                    [[here, here + 1, above], [here + 1, above + 1, above]];
            }
            vertex += 1;
        }
        lathe
    }

    /// For a profile that starts and ends on the axis, where half of the triangles have no area. It
    /// leaves those out, and lists the rest spoke by spoke in bands of so many rings, so that a cluster's
    /// triangles share more of their vertices.
    pub const fn closed_in_bands(mut self, rings: usize) -> Self {
        assert!((RINGS - 1).is_multiple_of(rings));
        let (by_ring, spokes) = (self.triangles, SPOKES - 1);
        let listed = self.triangles.as_flattened_mut().as_flattened_mut();
        let (mut triangle, mut count) = (0, 0);
        while triangle < self.count {
            let (quad, half) = (triangle / 2, triangle % 2);
            let (ring, spoke) = (
                quad / (rings * spokes) * rings + quad % rings,
                quad / rings % spokes,
            );
            if ring != [0, RINGS - 2][half] {
                listed[count] = by_ring.as_flattened()[ring * spokes + spoke][half];
                count += 1;
            }
            triangle += 1;
        }
        Self { count, ..self }
    }

    const fn triangles(&self) -> &[[u16; 3]] {
        let all = self.triangles.as_flattened().as_flattened();
        all.split_at(self.count).0
    }

    /// Of each triangle.
    #[cfg(test)]
    pub fn corners(&self) -> impl Iterator<Item = [Vec3; 3]> {
        (self.triangles().iter())
            .map(|triangle| triangle.map(|index| self.positions.as_flattened()[usize::from(index)]))
    }

    pub const fn mesh(&self) -> Mesh<'_> {
        let mesh = checked(Mesh::new(self.positions.as_flattened(), self.triangles()));
        let mesh = checked(mesh.with_normals(self.normals.as_flattened()));
        checked(mesh.with_uvs(self.uvs.as_flattened()))
    }
}

/// The profile of a torus, for a lathe of `POINTS - 2` rings.
pub const fn circle<const POINTS: usize>(distance: f32, radius: f32) -> [[f32; 2]; POINTS] {
    let mut profile = [[0.0; 2]; POINTS];
    let mut point = 0;
    while point < POINTS {
        let (sin, cos) = Angle::fraction(point as i32, POINTS as u32 - 3).precise_sin_cos();
        let step = radius / (1 << 30) as f32;
        profile[point] = [
            distance + step * cos.to_bits() as f32,
            step * sin.to_bits() as f32,
        ];
        point += 1;
    }
    profile
}

/// The profile of a sphere of radius one, for a lathe of `POINTS - 2` rings.
pub const fn semicircle<const POINTS: usize>() -> [[f32; 2]; POINTS] {
    let mut profile = [[0.0; 2]; POINTS];
    let mut point = 0;
    while point < POINTS {
        let (sin, cos) =
            Angle::fraction(point as i32 - 1, 2 * (POINTS as u32 - 3)).precise_sin_cos();
        let step = 1.0 / (1 << 30) as f32;
        profile[point] = [step * sin.to_bits() as f32, -step * cos.to_bits() as f32];
        point += 1;
    }
    profile
}
