//! Vertices and indices, the meshes that they make, and the shaders that move and multiply them.

use smalti::geometry::{
    Assembled, Assembly, Indices, LineStyle, Lines, PointStyle, Primitive, PrimitiveShader,
    Triangles, VertexShader,
};
use smalti::{Error, I16F16, Mesh, Rgba, Vec2, Vec3, Vertex};

use super::input::Input;

pub struct Shape {
    positions: Vec<Vec3>,
    normals: Vec<Vec3>,
    uvs: Vec<Vec2>,
    colors: Vec<Rgba>,
    narrow: Vec<u16>,
    wide: Vec<u32>,
    indexing: usize,
    topology: usize,
    /// Of a line or a point.
    pub size: I16F16,
    pub parts: u8,
    /// What billboards stand along.
    pub up: Option<Vec3>,
    pub mover: Mover,
}

impl Shape {
    pub fn new(input: &mut Input, budget: usize) -> Self {
        // Lists of both triangles and lines come out whole with six.
        let count = match input.below(32) {
            0..27 => 6,
            few => few - 27,
        };
        input.part();
        let positions = (0..count).map(|_| input.vector(2)).collect();
        input.part();
        let normals = (0..count).map(|_| input.direction()).collect();
        let uvs = (0..count).map(|_| uv(input)).collect();
        let colors = (0..count).map(|_| input.color()).collect();

        let length = match input.below(32) {
            0..28 => 6,
            28..30 => input.below(13),
            _ => 6 * input.below(budget / 6 + 1),
        };
        let choices = count.max(1) + usize::from(input.one_in(32));
        let seeds: [u8; 7] = if input.one_in(3) { input.any() } else { [0; 7] };
        let index = |place: usize| (place + usize::from(seeds[place % 7]) + place / 7) % choices;
        Self {
            positions,
            normals,
            uvs,
            colors,
            narrow: (0..length).map(|place| index(place) as u16).collect(),
            wide: (0..length).map(|place| index(place) as u32).collect(),
            indexing: input.below(3),
            topology: input.below(3),
            size: input.part().number(0, 6),
            parts: input.below(if length > 12 { 2 } else { 5 }) as u8,
            up: input.one_in(3).then(|| input.vector(1)),
            mover: Mover {
                distance: input.number(-1, 1),
                reach: input.any::<bool>().then(|| input.number(0, 2)),
                point_size: input.any::<bool>().then(|| input.number(0, 6)),
            },
        }
    }

    /// About how many primitives it makes; one at least.
    pub fn cost(&self) -> usize {
        self.narrow.len().max(self.positions.len()).max(1)
    }

    pub fn indexed(&self) -> Result<Mesh<'_>, Error> {
        self.dress(Mesh::new(&self.positions, self.narrow.as_chunks().0)?)
    }

    pub fn triangles(&self) -> Result<Mesh<'_, Assembled<'_>>, Error> {
        let topology = [Triangles::List, Triangles::Strip, Triangles::Fan][self.topology];
        self.dress(Mesh::triangles(&self.positions, topology, self.indices())?)
    }

    pub fn lines<L: LineStyle>(
        &self,
        style: fn(I16F16) -> L,
    ) -> Result<Mesh<'_, Assembled<'_, L>>, Error> {
        let topology = [Lines::List, Lines::Strip, Lines::Loop][self.topology];
        self.dress(Mesh::lines(
            &self.positions,
            topology,
            self.indices(),
            style(self.size),
        )?)
    }

    pub fn points<P: PointStyle>(
        &self,
        style: fn(I16F16) -> P,
    ) -> Result<Mesh<'_, Assembled<'_, P>>, Error> {
        self.dress(Mesh::points(
            &self.positions,
            self.indices(),
            style(self.size),
        )?)
    }

    fn indices(&self) -> Indices<'_> {
        match self.indexing {
            0 => Indices::Sequential,
            1 => Indices::U16(&self.narrow),
            _ => Indices::U32(&self.wide),
        }
    }

    fn dress<'a, A: Assembly>(&'a self, mesh: Mesh<'a, A>) -> Result<Mesh<'a, A>, Error> {
        mesh.with_normals(&self.normals)?
            .with_uvs(&self.uvs)?
            .with_colors(&self.colors)
    }
}

/// Up to the limit and just onto it: any more, and most wild meshes would be refused.
fn uv(input: &mut Input) -> Vec2 {
    let limit = I16F16::const_from_int(1024);
    let [u, v] = [(); 2].map(|()| match input.number(-2, 2) {
        greatest if greatest == I16F16::MAX => limit,
        other => other.clamp(I16F16::DELTA - limit, limit - I16F16::DELTA),
    });
    Vec2::new(u, v)
}

/// Moves vertices along their normals, whatever reach it claims. As a primitive shader it drops
/// some outputs and moves the others.
#[derive(Clone, Copy)]
pub struct Mover {
    distance: I16F16,
    reach: Option<I16F16>,
    point_size: Option<I16F16>,
}

impl VertexShader for Mover {
    fn vertex(&self, mut vertex: Vertex) -> Vertex {
        vertex.position += vertex.normal * self.distance;
        vertex.point_size = self.point_size.unwrap_or(vertex.point_size);
        vertex
    }

    fn reach(&self) -> Option<I16F16> {
        self.reach
    }
}

impl<const N: usize> PrimitiveShader<N> for Mover {
    fn outputs(&self) -> u32 {
        3
    }

    fn emit(&self, primitive: &Primitive<'_>, number: u32) -> Option<[Vertex; N]> {
        let (vertices, number) = (primitive.vertices, number as usize);
        let corner = |i: usize| match vertices.get((number + i) % (vertices.len() + 1)) {
            Some(&vertex) => self.vertex(vertex),
            None => vertices[0],
        };
        ((primitive.index + number) % 4 != 3).then(|| std::array::from_fn(corner))
    }

    fn reach(&self) -> Option<I16F16> {
        self.reach
    }
}
