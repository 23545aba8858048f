//! Meshes of plain slices.

use super::{Geometry, Grid, GridPoint, Outline, Piece, SLOTS, Vertex};
use crate::color::Rgba;
use crate::error::Error;
use crate::format::{Triangle, UV_LIMIT};
use crate::math::{Vec2, Vec3};
use crate::sealed::Sealed;

/// The type of a mesh's indices: `u16` or `u32`.
pub trait Index: Copy + Into<u32> + Sealed {}

/// Triangles over vertices that lie in slices, in flash or in RAM.
///
/// Making one checks the indices and measures the positions, so drawing it cannot fail. Keep
/// neighbouring triangles near each other in the list: they are binned 64 at a time.
///
/// ```
/// # use smalti::{Mesh, Vec3};
/// let corners = [Vec3::ZERO, Vec3::X, Vec3::Y];
/// let mesh = Mesh::new(&corners, &[[0, 1, 2]])?.with_normals(&[Vec3::Z; 3])?;
/// # Ok::<(), smalti::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Mesh<'a, I = u16> {
    positions: &'a [Vec3],
    normals: &'a [Vec3],
    uvs: &'a [Vec2],
    colors: &'a [Rgba],
    triangles: &'a [[I; 3]],
    grid: Grid,
}

macro_rules! constructor {
    ($(#[$doc:meta])* $name:ident: $index:ty) => {
        impl Sealed for $index {}

        impl Index for $index {}

        impl<'a> Mesh<'a, $index> {
            $(#[$doc])*
            ///
            /// # Errors
            ///
            /// If a triangle names a position that is not there.
            pub const fn $name(
                positions: &'a [Vec3],
                triangles: &'a [[$index; 3]],
            ) -> Result<Self, Error> {
                let (indices, mut i) = (triangles.as_flattened(), 0);
                while i < indices.len() {
                    if indices[i] as usize >= positions.len() {
                        return Err(Error::Index { triangle: i / 3 });
                    }
                    i += 1;
                }
                let grid = measure(positions);
                Ok(Self { positions, normals: &[], uvs: &[], colors: &[], triangles, grid })
            }
        }
    };
}

constructor! {
    /// Triangles that run counter-clockwise when seen from the front.
    new: u16
}
constructor! {
    /// Like [`Mesh::new`], for more than 65,536 vertices.
    new_u32: u32
}

impl<'a, I: Index> Mesh<'a, I> {
    /// With a normal of length one for each position.
    ///
    /// # Errors
    ///
    /// If the counts differ.
    pub const fn with_normals(self, normals: &'a [Vec3]) -> Result<Self, Error> {
        Self { normals, ..self }.expecting(normals.len())
    }

    /// With texture coordinates for each position.
    ///
    /// # Errors
    ///
    /// If the counts differ, or a coordinate is not between -1024 and 1024.
    pub const fn with_uvs(self, uvs: &'a [Vec2]) -> Result<Self, Error> {
        let (limit, mut vertex) = ((UV_LIMIT as u32) << 16, 0);
        while vertex < uvs.len() {
            let Vec2 { x, y } = uvs[vertex];
            if x.to_bits().unsigned_abs() >= limit || y.to_bits().unsigned_abs() >= limit {
                return Err(Error::UvRange { vertex });
            }
            vertex += 1;
        }
        Self { uvs, ..self }.expecting(uvs.len())
    }

    /// With a colour for each position.
    ///
    /// # Errors
    ///
    /// If the counts differ.
    pub const fn with_colors(self, colors: &'a [Rgba]) -> Result<Self, Error> {
        Self { colors, ..self }.expecting(colors.len())
    }

    const fn expecting(self, given: usize) -> Result<Self, Error> {
        let expected = self.positions.len();
        if given == expected {
            Ok(self)
        } else {
            Err(Error::AttributeLength { given, expected })
        }
    }
}

const fn measure(positions: &[Vec3]) -> Grid {
    let first = if let [first, ..] = positions {
        first.to_bits()
    } else {
        [0; 3]
    };
    let (mut min, mut max, mut i) = (first, first, 0);
    while i < positions.len() {
        let (position, mut axis) = (positions[i].to_bits(), 0);
        while axis < 3 {
            if position[axis] < min[axis] {
                min[axis] = position[axis];
            } else if position[axis] > max[axis] {
                max[axis] = position[axis];
            }
            axis += 1;
        }
        i += 1;
    }
    Grid::around(Vec3::from_bits(min), Vec3::from_bits(max))
}

#[cfg(feature = "defmt")]
impl<I> defmt::Format for Mesh<'_, I> {
    fn format(&self, out: defmt::Formatter<'_>) {
        let (vertices, triangles) = (self.positions.len(), self.triangles.len());
        defmt::write!(
            out,
            "Mesh({=usize} vertices, {=usize} triangles)",
            vertices,
            triangles
        );
    }
}

impl<I> Sealed for Mesh<'_, I> {}

impl<I: Index> Geometry for Mesh<'_, I> {
    type Piece<'a>
        = Gathered<'a, I>
    where
        Self: 'a;

    fn outline(&self) -> Outline<'_> {
        let clusters = self.triangles.len().div_ceil(SLOTS) as u32;
        Outline {
            grid: self.grid,
            clusters,
            meshlets: &[],
        }
    }

    /// Gives each vertex a slot, until the triangles or the slots run out.
    #[inline(never)]
    fn piece(&self, cluster: u32, wanted: u64) -> Gathered<'_, I> {
        let cluster = self
            .triangles
            .chunks(SLOTS)
            .nth(cluster as usize)
            .unwrap_or_default();
        let mut piece = Gathered {
            mesh: self,
            taken: u64::MAX,
            triangles: [[0; 3]; SLOTS],
            count: cluster.len(),
            indices: [0; SLOTS],
            slots: 0,
        };
        // The slot last given to each hash of an index. A miss only transforms a vertex twice.
        let mut recent = [0u8; 128];
        let mut rest = wanted;
        for (number, (triangle, local)) in cluster.iter().zip(&mut piece.triangles).enumerate() {
            if rest & 1 != 0 {
                if piece.slots > SLOTS - 3 {
                    piece.taken = (1 << number) - 1;
                    break;
                }
                for (&index, local) in triangle.iter().zip(local) {
                    let index: u32 = index.into();
                    let slot = &mut recent[(index.wrapping_mul(0x9e37_79b9) >> 25) as usize];
                    if piece.slots == 0 || piece.indices[usize::from(*slot) % SLOTS] != index {
                        *slot = piece.slots as u8;
                        piece.indices[piece.slots % SLOTS] = index;
                        piece.slots += 1;
                    }
                    *local = *slot;
                }
            }
            rest >>= 1;
        }
        piece
    }
}

pub struct Gathered<'a, I> {
    mesh: &'a Mesh<'a, I>,
    taken: u64,
    triangles: [Triangle; SLOTS],
    count: usize,
    indices: [u32; SLOTS],
    slots: usize,
}

impl<I> Piece for Gathered<'_, I> {
    #[inline(always)]
    fn taken(&self) -> u64 {
        self.taken
    }

    #[inline(always)]
    fn triangles(&self) -> &[Triangle] {
        &self.triangles[..self.count.min(SLOTS)]
    }

    #[inline(always)]
    fn slots(&self) -> usize {
        self.slots
    }

    #[inline(always)]
    fn position(&self, slot: usize) -> GridPoint {
        self.mesh.grid.point(self.vertex(slot, false).position)
    }

    #[inline(always)]
    fn vertex(&self, slot: usize, back: bool) -> Vertex {
        let (mesh, index) = (self.mesh, self.indices[slot % SLOTS] as usize);
        Vertex {
            position: mesh.positions.get(index).copied().unwrap_or_default(),
            normal: mesh.normals.get(index).copied().unwrap_or(Vec3::Z),
            uv: mesh.uvs.get(index).copied().unwrap_or_default().into(),
            color: mesh.colors.get(index).copied().unwrap_or(Rgba::WHITE),
            index,
        }
        .seen_from(back)
    }
}
