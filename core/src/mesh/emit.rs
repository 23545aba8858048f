//! The programmable primitive stage.

use fixed::types::I16F16;

use super::assembly::Assembly;
use super::style::{Fill, Kind, LineStyle, PointStyle, Style};
use super::{Geometry, GridPoint, Mesh, Outline, Pen, Piece, SLOTS, Vertex};
use crate::error::Error;
use crate::format::Triangle;
use crate::sealed::Sealed;

/// The most primitives that a mesh may emit.
const MOST_OUTPUTS: u64 = 1 << 30;
/// How many are held at a time.
const HELD: usize = 8;

/// Drops a mesh's primitives or makes others of them, as a geometry shader does. What it emits has
/// `N` vertices: triangles, unless it says otherwise.
///
/// It is asked for each output by number, only when a tile needs that one, and perhaps more than
/// once. So it needs no buffer, and results must depend on nothing else.
pub trait PrimitiveShader<const N: usize = 3> {
    /// How many outputs each primitive has at most.
    fn outputs(&self) -> u32;

    /// The output `number` of a primitive, in the mesh's own space, or `None` for nothing.
    fn emit(&self, primitive: &Primitive<'_>, number: u32) -> Option<[Vertex; N]>;

    /// As [`VertexShader::reach`](super::VertexShader::reach).
    fn reach(&self) -> Option<I16F16> {
        None
    }
}

/// A triangle, a line or a point of a mesh.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Primitive<'a> {
    /// Three, two or one.
    pub vertices: &'a [Vertex],
    /// Which of the mesh's primitives it is.
    pub index: usize,
}

/// What a [`PrimitiveShader`] makes of a mesh.
#[derive(Clone, Copy, Debug)]
pub struct Emitted<'a, A, P, St = Fill, const N: usize = 3> {
    mesh: &'a Mesh<'a, A>,
    shader: P,
    style: St,
    outputs: u32,
    pen: Pen,
}

impl<'a, A: Assembly, P: PrimitiveShader> Emitted<'a, A, P> {
    /// The triangles that `shader` emits.
    ///
    /// # Errors
    ///
    /// If there could be more than 2^30 of them.
    pub fn new(mesh: &'a Mesh<'a, A>, shader: P) -> Result<Self, Error> {
        Self::styled(mesh, shader, Fill)
    }
}

impl<'a, A: Assembly, P: PrimitiveShader<2>, St: LineStyle> Emitted<'a, A, P, St, 2> {
    /// The lines that `shader` emits.
    ///
    /// # Errors
    ///
    /// If there could be more than 2^30 of them.
    pub fn lines(mesh: &'a Mesh<'a, A>, shader: P, style: St) -> Result<Self, Error> {
        Self::styled(mesh, shader, style)
    }
}

impl<'a, A: Assembly, P: PrimitiveShader<1>, St: PointStyle> Emitted<'a, A, P, St, 1> {
    /// The points that `shader` emits. Those made from a mesh's triangles or lines need a
    /// [`point_size`](Vertex::point_size).
    ///
    /// # Errors
    ///
    /// If there could be more than 2^30 of them.
    pub fn points(mesh: &'a Mesh<'a, A>, shader: P, style: St) -> Result<Self, Error> {
        Self::styled(mesh, shader, style)
    }
}

impl<'a, A: Assembly, P: PrimitiveShader<N>, St: Style, const N: usize> Emitted<'a, A, P, St, N> {
    fn styled(mesh: &'a Mesh<'a, A>, shader: P, style: St) -> Result<Self, Error> {
        let (outputs, pen) = (
            shader.outputs(),
            Pen::new(&mesh.outline().grid, shader.reach()),
        );
        if (mesh.assembly.count() as u64).saturating_mul(outputs.into()) > MOST_OUTPUTS {
            return Err(Error::TooManyPrimitives);
        }
        Ok(Self {
            mesh,
            shader,
            style,
            outputs,
            pen,
        })
    }

    fn count(&self) -> u32 {
        self.mesh.assembly.count() as u32 * self.outputs
    }

    fn output(&self, number: u32) -> Option<[Vertex; N]> {
        let index = (number / self.outputs) as usize;
        let vertices = self
            .mesh
            .assembly
            .primitive(index)
            .map(|index| self.mesh.vertex(index as usize));
        let vertices = match A::Style::KIND {
            Kind::Triangles | Kind::Edges => &vertices[..],
            Kind::Lines => &vertices[..2],
            Kind::Points | Kind::Sprites => &vertices[..1],
        };
        self.shader
            .emit(&Primitive { vertices, index }, number % self.outputs)
    }
}

impl<A, P, St, const N: usize> Sealed for Emitted<'_, A, P, St, N> {}

impl<A: Assembly, P: PrimitiveShader<N>, St: Style, const N: usize> Geometry
    for Emitted<'_, A, P, St, N>
{
    type Style = St;
    type Piece<'a>
        = Outputs
    where
        Self: 'a;

    fn style(&self) -> St {
        self.style
    }

    fn outline(&self) -> Outline<'_> {
        Outline {
            grid: self.pen.grid,
            clusters: self.count().div_ceil(SLOTS as u32),
            meshlets: &[],
        }
    }

    #[inline(never)]
    fn piece(&self, cluster: u32, wanted: u64) -> Outputs {
        let mut piece = Outputs {
            taken: u64::MAX,
            present: 0,
            triangles: [[0; 3]; SLOTS],
            vertices: heapless::Vec::new(),
            pen: self.pen,
        };
        let numbers = (cluster * SLOTS as u32..self.count()).take(SLOTS);
        for (bit, number) in numbers
            .enumerate()
            .filter(|(bit, _)| wanted >> bit & 1 != 0)
        {
            if piece.vertices.is_full() {
                piece.taken = (1 << bit) - 1;
                break;
            }
            if let Some(output) = self.output(number) {
                let first = piece.vertices.len() as u8;
                (piece.triangles[bit], piece.present) =
                    ([first, first + 1, first + 2], piece.present | 1 << bit);
                piece.vertices.extend((0..3).map(|corner| {
                    self.pen
                        .hold(output[corner.min(N - 1)])
                        .at_corner::<St>(corner)
                }));
            }
        }
        piece
    }
}

pub struct Outputs {
    taken: u64,
    present: u64,
    triangles: [Triangle; SLOTS],
    vertices: heapless::Vec<Vertex, { 3 * HELD }, u8>,
    pen: Pen,
}

impl Piece for Outputs {
    fn taken(&self) -> u64 {
        self.taken
    }

    fn present(&self) -> u64 {
        self.present
    }

    fn triangles(&self) -> &[Triangle] {
        &self.triangles
    }

    fn slots(&self) -> usize {
        self.vertices.len()
    }

    #[inline(always)]
    fn position(&self, slot: usize) -> GridPoint {
        self.pen.grid.point(self.vertices[slot].position)
    }

    #[inline(always)]
    fn vertex(&self, slot: usize, back: bool) -> Vertex {
        self.vertices[slot].seen_from(back)
    }
}
