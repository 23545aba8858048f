//! OpenGL ES draws as plain data, and Mesa as their judge.
//!
//! [`mesa`] and [`subject`] draw the same [`Scene`] with OSMesa and with Smalti. [`doubt`] finds the
//! pixels that OpenGL leaves open, and [`trial`] compares the rest.

pub mod doubt;
pub mod material;
pub mod mesa;
pub mod stage;
pub mod state;
pub mod subject;
pub mod trial;

use glam::{DVec2, DVec3};

use crate::scene::{Camera, Color, Pose};
use material::Material;
use state::State;

/// The screen's width and height.
pub const SIZE: [u32; 2] = [112, 80];

/// A clear and some draws.
#[derive(Clone, Debug)]
pub struct Scene {
    /// Its pixels are square in each draw's viewport.
    pub camera: Camera,
    /// `glClearColor`.
    pub color: Color,
    /// `glClearDepthf`.
    pub depth: f64,
    /// `glClearStencil`.
    pub stencil: u8,
    /// In order.
    pub draws: Vec<Draw>,
}

/// `glDrawArrays` or `glDrawElements`, with all the state that it sees.
#[derive(Clone, Debug)]
pub struct Draw {
    /// What the vertices make.
    pub mode: Mode,
    /// The arrays.
    pub vertices: Vec<Vertex>,
    /// `None` takes the vertices in order.
    pub indices: Option<Vec<u16>>,
    /// The width of lines or the size of points, in pixels.
    pub width: f64,
    /// From the vertices' space to the world's.
    pub pose: Pose,
    /// The colour of fragments.
    pub material: Material,
    /// What becomes of them.
    pub state: State,
}

impl Draw {
    /// In the vertices' colours, with OpenGL's first state.
    pub fn new(mode: Mode, vertices: Vec<Vertex>) -> Self {
        Self {
            mode,
            vertices,
            indices: None,
            width: 1.0,
            pose: Pose::default(),
            material: Material::default(),
            state: State::default(),
        }
    }

    /// The vertices in the order in which they are drawn.
    pub fn stream(&self) -> Vec<Vertex> {
        match &self.indices {
            Some(indices) => (indices.iter().map(|&it| self.vertices[usize::from(it)])).collect(),
            None => self.vertices.clone(),
        }
    }
}

/// A corner, with every attribute.
#[derive(Clone, Copy, Debug)]
pub struct Vertex {
    /// In the draw's own space.
    pub position: DVec3,
    /// Of length one under a light. It is also the direction in which a cube map is read.
    pub normal: DVec3,
    /// (0, 0) is a texture's first texel.
    pub uv: DVec2,
    /// With straight alpha.
    pub color: Color,
}

/// The kinds of primitive, with OpenGL's numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names are OpenGL's")]
pub enum Mode {
    Points = 0,
    Lines,
    LineLoop,
    LineStrip,
    Triangles,
    TriangleStrip,
    TriangleFan,
}

/// What a renderer made of a scene, row by row from the top left.
#[derive(Clone, Debug)]
pub struct Buffers {
    /// RGBA8888.
    pub colors: Vec<Color>,
    /// From 0 at the near plane to 65,535 at the far one.
    pub depths: Vec<f64>,
    /// Eight bits.
    pub stencils: Vec<u8>,
}
