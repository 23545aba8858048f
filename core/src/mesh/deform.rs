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
/// # use smalti::geometry::Deformed;
/// # use smalti::{Mesh, Vec3, Vertex};
/// # let mesh = Mesh::new(&[Vec3::ZERO, Vec3::X, Vec3::Y], &[[0, 1, 2]])?;
/// let leaning = Deformed::new(&mesh, |mut vertex: Vertex| {
///     vertex.position.x += vertex.position.y / 4;
///     vertex
/// });
/// # Ok::<(), smalti::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Deformed<'a, G, V> {
    mesh: &'a G,
    shader: V,
    pen: Pen,
}

impl<'a, G: Geometry, V: VertexShader> Deformed<'a, G, V> {
    /// `mesh`, with each vertex passed through `shader`.
    pub fn new(mesh: &'a G, shader: V) -> Self {
        Self {
            mesh,
            pen: Pen::new(&mesh.outline().grid, shader.reach()),
            shader,
        }
    }

    /// With this [reach](VertexShader::reach) instead of the shader's, as a closure has none.
    pub fn reach(self, reach: I16F16) -> Self {
        Self {
            pen: Pen::new(&self.mesh.outline().grid, Some(reach)),
            ..self
        }
    }
}

/// The box that moved vertices are kept in, so that culling by it is never wrong.
#[derive(Clone, Copy, Debug)]
pub struct Pen {
    min: Vec3,
    max: Vec3,
    pub grid: Grid,
}

impl Pen {
    pub fn new(unmoved: &Grid, reach: Option<I16F16>) -> Self {
        let (min, max) = unmoved.corners();
        let reach = reach.map(I16F16::saturating_abs).unwrap_or_else(|| {
            let size = max - min;
            size.x
                .max(size.y)
                .max(size.z)
                .saturating_mul_int(16)
                .max(I16F16::const_from_int(256))
        });
        let reach = Vec3::new(reach, reach, reach);
        Self::between([min - reach, max + reach])
    }

    /// From its least corner to its greatest.
    pub fn between([min, max]: [Vec3; 2]) -> Self {
        Self {
            min,
            max,
            grid: Grid::around(min, max),
        }
    }

    #[inline(always)]
    pub fn hold(&self, mut vertex: Vertex) -> Vertex {
        vertex.position = self.keep(vertex.position);
        vertex
    }

    #[inline(always)]
    pub fn keep(&self, Vec3 { x, y, z }: Vec3) -> Vec3 {
        let Self { min, max, .. } = self;
        Vec3::new(
            x.max(min.x).min(max.x),
            y.max(min.y).min(max.y),
            z.max(min.z).min(max.z),
        )
    }
}

impl<G, V> Sealed for Deformed<'_, G, V> {}

impl<G: Geometry, V: VertexShader> Geometry for Deformed<'_, G, V> {
    type Style = G::Style;
    type Piece<'a>
        = Moved<'a, G, V>
    where
        Self: 'a;

    fn style(&self) -> G::Style {
        self.mesh.style()
    }

    fn outline(&self) -> Outline<'_> {
        Outline {
            grid: self.pen.grid,
            meshlets: &[],
            ..self.mesh.outline()
        }
    }

    #[inline(always)]
    fn piece(&self, cluster: u32, wanted: u64) -> Moved<'_, G, V> {
        Moved {
            piece: self.mesh.piece(cluster, wanted),
            by: self,
        }
    }
}

pub struct Moved<'a, G: Geometry + 'a, V> {
    piece: G::Piece<'a>,
    by: &'a Deformed<'a, G, V>,
}

impl<G: Geometry, V: VertexShader> Piece for Moved<'_, G, V> {
    #[inline(always)]
    fn taken(&self) -> u64 {
        self.piece.taken()
    }

    #[inline(always)]
    fn present(&self) -> u64 {
        self.piece.present()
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
        self.by.pen.grid.point(self.vertex(slot, false).position)
    }

    #[inline(always)]
    fn vertex(&self, slot: usize, back: bool) -> Vertex {
        self.by
            .pen
            .hold(self.by.shader.vertex(self.piece.vertex(slot, false)))
            .seen_from(back)
    }
}
