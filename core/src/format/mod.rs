//! The records of a baked model, shared with `smalti-bake`. `docs/format.md` specifies them,
//! and a change to any takes a new [`VERSION`].
//!
//! Everything is little-endian. Offsets count bytes from the start of the file and are multiples
//! of four, so that firmware reads the records where they lie.

mod maps;
pub mod rig;
mod texture;

use bytemuck::{Pod, Zeroable};
use fixed::types::{I1F7, I2F30, I8F8, I8F24, I12F20, I16F16, U0F32};
pub use maps::*;
pub use texture::*;

/// The first four bytes.
pub const MAGIC: [u8; 4] = *b"SMLT";
/// The version that this library writes and reads.
pub const VERSION: u32 = 1;
/// The first four bytes of an environment.
pub const ENVIRONMENT_MAGIC: [u8; 4] = *b"SMEN";
/// The version of an environment that this library writes and reads.
pub const ENVIRONMENT_VERSION: u32 = 1;
/// The most vertices in a meshlet.
pub const MESHLET_VERTICES: usize = 64;
/// The most triangles in a meshlet.
pub const MESHLET_TRIANGLES: usize = 64;
/// Texture coordinates lie strictly between plus and minus this.
pub const UV_LIMIT: i32 = 1024;
/// The most directional lights in a model, and the most lamps.
pub const LIGHTS: usize = 8;
/// [`Material::texture`] of an untextured material.
pub const NO_TEXTURE: u32 = u32::MAX;

/// A position of a mesh with [`Mesh::wide`] 0.
pub type NarrowPosition = [I8F8; 3];
/// A position of a mesh with [`Mesh::wide`] 1.
pub type WidePosition = [I8F24; 3];
/// A unit vector, scaled by 127/128.
pub type Normal = [I1F7; 3];
/// Texture coordinates; (0, 0) is the top left corner.
pub type Uv = [I12F20; 2];
/// Red, green and blue, sRGB-encoded, and straight alpha.
pub type Color = [u8; 4];
/// Three of a meshlet's vertices, counter-clockwise from the front.
pub type Triangle = [u8; 3];

/// An array somewhere in the file.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Section {
    /// Where it starts.
    pub offset: u32,
    /// How many elements it has.
    pub count: u32,
}

/// The start of the file.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Header {
    /// [`MAGIC`].
    pub magic: [u8; 4],
    /// [`VERSION`].
    pub version: u32,
    /// The length of the whole file.
    pub size: u32,
    /// [`Part`]s, in drawing order; those that blend come last.
    pub parts: Section,
    /// [`Mesh`]es.
    pub meshes: Section,
    /// [`Material`]s.
    pub materials: Section,
    /// [`Texture`]s.
    pub textures: Section,
    /// At most [`LIGHTS`] [`Light`]s.
    pub lights: Section,
    /// The light that reaches every surface: red, green and blue, 0 to 1.
    pub ambient: [I16F16; 3],
    /// The file's camera.
    pub camera: Camera,
    /// At most [`LIGHTS`] [`Lamp`]s.
    pub lamps: Section,
    /// One [`Rig`](rig::Rig), or none if nothing moves.
    pub rig: Section,
    /// One [`Source`], or none.
    pub source: Section,
    /// The [`Maps`] of each material, or none.
    pub maps: Section,
}

/// The source file's units and names. Nothing checks it, and drawing never reads it.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Source {
    /// The bytes of three `f64`: the point of the source file that is the world's origin.
    pub origin: [[u8; 8]; 3],
    /// The bytes of an `f64`: the length in the world of one of its units.
    pub scale: [u8; 8],
    /// UTF-8: the name of each mesh and then of each material, each ended by a zero.
    pub names: Section,
}

/// A camera, looking down its own -z with +y up.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Camera {
    /// The unit quaternion (x, y, z, w) that turns the camera's axes into the world's.
    pub orientation: [I2F30; 4],
    /// Where it stands.
    pub eye: [I16F16; 3],
    /// The vertical field of view in turns, below a half; zero for an orthographic camera.
    pub field_of_view: U0F32,
    /// Half the height that an orthographic camera sees.
    pub half_height: I16F16,
    /// The distance to the near plane: above zero, unless orthographic.
    pub near: I16F16,
    /// The distance to the far plane, beyond `near`.
    pub far: I16F16,
    /// 1 if the field of view spans the screen's shorter side, 0 if its height.
    pub spans_shorter_side: u32,
}

/// A directional light.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Light {
    /// The unit vector that points at the light.
    pub toward: [I16F16; 3],
    /// What it adds to a surface that faces it: red, green and blue, 0 to 1.
    pub color: [I16F16; 3],
}

/// A point or spot light.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Lamp {
    /// Where it is.
    pub position: [I16F16; 3],
    /// What it adds to a surface that faces it from `reach` away: red, green and blue, 0 to 1.
    pub color: [I16F16; 3],
    /// At twice this distance it adds half as much, which is about a quarter of the light.
    pub reach: I16F16,
    /// It fades to nothing at this distance.
    pub range: I16F16,
    /// The unit vector against its beam; zero for a point light.
    pub toward: [I16F16; 3],
    /// The cosine of the angle from the beam's axis at which its light ends; -1 for a point light.
    pub edge: I16F16,
    /// One over the rise in that cosine to where its light is whole.
    pub sharpness: I16F16,
}

/// A mesh placed in the world: `world = linear * 2^exponent * position + translation`.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Part {
    /// Which mesh.
    pub mesh: u32,
    /// Which material.
    pub material: u32,
    /// Rows of the matrix, -1 to 1. With a negative determinant, clockwise faces are the front.
    pub linear: [[I2F30; 3]; 3],
    /// -64 to 16.
    pub exponent: i32,
    /// Where the mesh's origin lands.
    pub translation: [I16F16; 3],
}

/// A box that holds positions, each rounded down to [`I8F8`]. Both ends are inclusive.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Bounds {
    /// The least x, y and z.
    pub min: [I8F8; 3],
    /// The greatest.
    pub max: [I8F8; 3],
}

/// Triangles of one material. An attribute has one element for each position, or none at all.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Mesh {
    /// [`Meshlet`]s, in drawing order. They use up the vertices and triangles in order.
    pub meshlets: Section,
    /// [`Triangle`]s.
    pub triangles: Section,
    /// [`NarrowPosition`]s or [`WidePosition`]s.
    pub positions: Section,
    /// [`Normal`]s.
    pub normals: Section,
    /// [`Uv`]s.
    pub uvs: Section,
    /// [`Color`]s. They replace the material's colour, which the baker has multiplied in.
    pub colors: Section,
    /// Holds the bounds of every meshlet.
    pub bounds: Bounds,
    /// 1 for wide positions, 0 for narrow ones.
    pub wide: u8,
    /// One of [`topology`].
    pub topology: u8,
    /// If it is not zero, the next mesh is a coarser level of detail, which strays from the finest by
    /// so many steps of [`I8F8`].
    pub coarser: u16,
}

/// A few neighbouring triangles with vertices of their own.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Meshlet {
    /// Where its vertices start in the mesh.
    pub first_vertex: u32,
    /// Where its triangles start in the mesh.
    pub first_triangle: u32,
    /// Holds its vertices.
    pub bounds: Bounds,
    /// The radius, rounded up, of a sphere around `(min + max) >> 1` that holds its vertices, in
    /// steps of [`I8F8`].
    pub radius: u16,
    /// 1 to [`MESHLET_VERTICES`].
    pub vertex_count: u8,
    /// 1 to [`MESHLET_TRIANGLES`].
    pub triangle_count: u8,
    /// The axis of a cone that holds the normal of every face. Its length is at most 1.
    pub cone_axis: [I1F7; 3],
    /// The sine, rounded up, of the greatest angle between a face's normal and the axis as it is
    /// stored. [`I1F7::MAX`] if there is no such cone.
    pub cone_sine: I1F7,
}

/// How a part is shaded.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Material {
    /// Multiplies the texture, if the mesh has no colours.
    pub color: Color,
    /// Which texture, or [`NO_TEXTURE`].
    pub texture: u32,
    /// 1 if lights shade it.
    pub lit: u8,
    /// 1 if back faces are drawn.
    pub two_sided: u8,
    /// One of [`alpha`].
    pub alpha_mode: u8,
    /// With [`alpha::MASK`], fragments of less alpha are discarded.
    pub alpha_cutoff: u8,
    /// One of [`wrap`] for u, and one for v.
    pub wrap: [u8; 2],
    /// [`filter::NEAREST`] or [`filter::LINEAR`], where a texel is larger than a pixel.
    pub magnify: u8,
    /// The same, where it is smaller.
    pub minify: u8,
    /// One of [`filter`], between mipmap levels.
    pub mipmap: u8,
    /// From 0 for none of it to 255 for bare metal.
    pub metallic: u8,
    /// From 0 for a mirror to 255.
    pub roughness: u8,
    /// Zero.
    pub reserved: u8,
}

/// Values of [`Mesh::topology`].
pub mod topology {
    /// Triangles.
    pub const TRIANGLES: u8 = 0;
    /// A line is a triangle whose last two corners are the same.
    pub const LINES: u8 = 1;
    /// A point is a triangle of one vertex.
    pub const POINTS: u8 = 2;
}

/// Values of [`Material::alpha_mode`].
pub mod alpha {
    /// Alpha is ignored.
    pub const OPAQUE: u8 = 0;
    /// Alpha decides whether a fragment is drawn.
    pub const MASK: u8 = 1;
    /// Alpha mixes a fragment with what is behind it.
    pub const BLEND: u8 = 2;
}

/// Values of [`Material::wrap`].
pub mod wrap {
    /// The image repeats.
    pub const REPEAT: u8 = 0;
    /// Every other repeat is mirrored.
    pub const MIRROR: u8 = 1;
    /// The edge goes on for ever.
    pub const CLAMP: u8 = 2;
}

/// Values of a material's filters.
pub mod filter {
    /// The nearest texel or level.
    pub const NEAREST: u8 = 0;
    /// A mix of the neighbouring texels or levels.
    pub const LINEAR: u8 = 1;
    /// No mipmaps: always the largest level.
    pub const NONE: u8 = 2;
}
