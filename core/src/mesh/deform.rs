//! The programmable vertex stage.

use fixed::types::I16F16;

use super::{Geometry, Grid, GridPoint, Outline, Piece, Vertex};
use crate::format::Triangle;
use crate::math::Vec3;
use crate::sealed::Sealed;

/// Changes vertices before they are projected and shaded: waves, skinning, morphing. Its fields are
/// its uniforms. A closure is one too.
///
/// A vertex is run once for each tile that needs it, so the result must depend on nothing else.
pub trait VertexShader {
    /// The changed vertex, still in the mesh's own space.
    fn vertex(&self, vertex: Vertex) -> Vertex;

    /// How far a vertex moves along any axis at most. One that leaves the mesh's box by more stops
    /// there. `None` allows 256, or 16 times the mesh's size if that is more; the less it is, the
    /// more finely the mesh is projected and the sooner it is culled.
    fn reach(&self) -> Option<I16F16> {
        None
    }
}

impl<F: Fn(Vertex) -> Vertex> VertexShader for F {
    #[inline(always)]
    fn vertex(&self, vertex: Vertex) -> Vertex {
        self(vertex)
    }
}

/// A mesh seen through a [`VertexShader`].
///
/// ```
/// # use smalti::{Deformed, Mesh, Vec3, Vertex};
/// # let mesh = Mesh::new(&[Vec3::ZERO, Vec3::X, Vec3::Y], &[[0, 1, 2]])?;
/// let leaning = Deformed::new(&mesh, |mut vertex: Vertex| {
///     vertex.position.x += vertex.position.y / 4;
///     vertex
/// });
/// # Ok::<(), smalti::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Deformed<'a, G, V> {
    mesh: &'a G,
    shader: V,
    min: Vec3,
    max: Vec3,
}

impl<'a, G: Geometry, V: VertexShader> Deformed<'a, G, V> {
    /// `mesh`, with each vertex passed through `shader`.
    pub fn new(mesh: &'a G, shader: V) -> Self {
        let (min, max) = mesh.outline().grid.corners();
        let reach = shader
            .reach()
            .map(I16F16::saturating_abs)
            .unwrap_or_else(|| {
                let size = max - min;
                size.x
                    .max(size.y)
                    .max(size.z)
                    .saturating_mul_int(16)
                    .max(I16F16::const_from_int(256))
            });
        let reach = Vec3::new(reach, reach, reach);
        let (min, max) = (min - reach, max + reach);
        Self {
            mesh,
            shader,
            min,
            max,
        }
    }
}

impl<G, V> Sealed for Deformed<'_, G, V> {}

impl<G: Geometry, V: VertexShader> Geometry for Deformed<'_, G, V> {
    type Piece<'a>
        = Moved<'a, G, V>
    where
        Self: 'a;

    fn outline(&self) -> Outline<'_> {
        Outline {
            grid: Grid::around(self.min, self.max),
            meshlets: &[],
            ..self.mesh.outline()
        }
    }

    #[inline(always)]
    fn piece(&self, cluster: u32, wanted: u64) -> Moved<'_, G, V> {
        let grid = Grid::around(self.min, self.max);
        Moved {
            piece: self.mesh.piece(cluster, wanted),
            by: self,
            grid,
        }
    }
}

pub struct Moved<'a, G: Geometry + 'a, V> {
    piece: G::Piece<'a>,
    by: &'a Deformed<'a, G, V>,
    grid: Grid,
}

impl<G: Geometry, V: VertexShader> Piece for Moved<'_, G, V> {
    #[inline(always)]
    fn taken(&self) -> u64 {
        self.piece.taken()
    }

    #[inline(always)]
    fn triangles(&self) -> &[Triangle] {
        self.piece.triangles()
    }

    #[inline(always)]
    fn slots(&self) -> usize {
        self.piece.slots()
    }

    #[inline(always)]
    fn position(&self, slot: usize) -> GridPoint {
        self.grid.point(self.vertex(slot, false).position)
    }

    #[inline(always)]
    fn vertex(&self, slot: usize, back: bool) -> Vertex {
        let Deformed {
            shader, min, max, ..
        } = self.by;
        let mut vertex = shader.vertex(self.piece.vertex(slot, false));
        let Vec3 { x, y, z } = vertex.position;
        vertex.position = Vec3::new(
            x.max(min.x).min(max.x),
            y.max(min.y).min(max.y),
            z.max(min.z).min(max.z),
        );
        vertex.seen_from(back)
    }
}
