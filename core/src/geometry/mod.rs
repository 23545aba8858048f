//! Lines, points and strips, and the stages that change a [`Mesh`](crate::Mesh) before it is drawn.
//!
//! | Wanted | Geometry |
//! |---|---|
//! | lines | `Mesh::lines(&positions, Lines::Strip, Indices::Sequential, Stroke::THIN)` |
//! | points | `Mesh::points(&positions, Indices::Sequential, Dot::new(pixels))` |
//! | a mesh's edges | [`Wireframe`], or [`HiddenLines`] |
//! | moved vertices | [`Deformed`], with a [`VertexShader`] or a closure |
//! | other primitives | [`Emitted`], with a [`PrimitiveShader`] such as [`Billboards`] or [`Subdivide`] |

mod billboards;
mod hidden_lines;
mod subdivide;

pub use billboards::Billboards;
pub use hidden_lines::HiddenLines;
pub use subdivide::Subdivide;

pub use crate::mesh::{
    Assembled, Assembly, Deformed, Dot, Emitted, Fill, Geometry, Indices, LineStyle, Lines,
    PointStyle, Primitive, PrimitiveShader, SmoothStroke, Sprite, Stroke, Style, Triangles,
    VertexShader, Wireframe,
};
