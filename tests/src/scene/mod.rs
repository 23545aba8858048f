//! A frame as plain data, in OpenGL's terms and with no type of Smalti's.
//!
//! Colours are as a display shows them. Structs of settings have defaults, so that a new setting
//! changes no scene that does not name it.

pub mod shapes;
mod texture;

use std::rc::Rc;

use glam::{DAffine3, DMat3, DQuat, DVec2, DVec3};
pub use texture::{Filter, Format, Texture, Wrap};

/// Red, green, blue and straight alpha.
pub type Color = [u8; 4];

/// Opaque white.
pub const WHITE: Color = [255; 4];

/// Everything that decides a picture.
#[derive(Clone, Debug)]
pub struct Scene {
    /// Width and height in pixels.
    pub size: [u32; 2],
    /// What the draws cover.
    pub background: [u8; 3],
    /// What looks.
    pub camera: Camera,
    /// Towards the one white light. A lit surface gets `0.2 + 0.8 * max(normal . sun, 0)`.
    pub sun: DVec3,
    /// In order.
    pub draws: Vec<Draw>,
}

impl Scene {
    /// 160x120, over black.
    pub fn new(camera: Camera, draws: Vec<Draw>) -> Self {
        Self {
            size: [160, 120],
            background: [0; 3],
            camera,
            sun: DVec3::new(0.25, 0.75, 0.5),
            draws,
        }
    }

    /// The same picture from a world that is scaled and then moved.
    pub fn relocated(mut self, factor: f64, offset: DVec3) -> Self {
        for Draw { pose, .. } in &mut self.draws {
            pose.scale *= factor;
            pose.translation = pose.translation * factor + offset;
        }
        let camera = &mut self.camera;
        camera.eye = camera.eye * factor + offset;
        camera.near *= factor;
        camera.far *= factor;
        if let Lens::Orthographic { half_height } = &mut camera.lens {
            *half_height *= factor;
        }
        self
    }

    /// With every length rounded so that both 16.16 and `f32` hold it: then all renderers are given
    /// the very same scene.
    pub fn rounded(mut self) -> Self {
        let round = |value: f64| f64::from(((value * 65536.0).round() / 65536.0) as f32);
        for Draw { mesh, pose, .. } in &mut self.draws {
            pose.scale = pose.scale.map(round);
            pose.translation = pose.translation.map(round);
            for vertex in &mut Rc::make_mut(mesh).vertices {
                vertex.position = vertex.position.map(round);
                vertex.uv = vertex.uv.map(round);
            }
        }
        let camera = &mut self.camera;
        camera.eye = camera.eye.map(round);
        (camera.near, camera.far) = (round(camera.near), round(camera.far));
        if let Lens::Orthographic { half_height } = &mut camera.lens {
            *half_height = round(*half_height);
        }
        self
    }
}

/// A point of view. Unturned, it looks down -z with +y up.
#[derive(Clone, Copy, Debug)]
pub struct Camera {
    /// Where it stands.
    pub eye: DVec3,
    /// From its own axes to the world's.
    pub orientation: DQuat,
    /// How it projects.
    pub lens: Lens,
    /// The distance to the near plane.
    pub near: f64,
    /// The distance to the far plane.
    pub far: f64,
}

impl Camera {
    /// Sees 60 degrees, from 0.1 to 100, with +y up.
    pub fn looking(eye: DVec3, target: DVec3) -> Self {
        let back = (eye - target).normalize();
        let right = DVec3::Y.cross(back).normalize_or(DVec3::X);
        Self {
            eye,
            orientation: DQuat::from_mat3(&DMat3::from_cols(right, back.cross(right), back)),
            lens: Lens::Perspective { degrees: 60.0 },
            near: 0.1,
            far: 100.0,
        }
    }

    /// Turned about its line of sight.
    pub fn rolled(mut self, radians: f64) -> Self {
        self.orientation *= DQuat::from_rotation_z(radians);
        self
    }
}

/// A projection. Pixels are square.
#[derive(Clone, Copy, Debug)]
pub enum Lens {
    /// Farther is smaller.
    Perspective {
        /// From the top of the screen to the bottom.
        degrees: f64,
    },
    /// Distance changes nothing.
    Orthographic {
        /// From the middle of the screen to the top.
        half_height: f64,
    },
}

/// One draw call.
#[derive(Clone, Debug, Default)]
pub struct Draw {
    /// What is drawn.
    pub mesh: Rc<Mesh>,
    /// Where.
    pub pose: Pose,
    /// The colour of its fragments.
    pub material: Material,
    /// What becomes of them.
    pub state: State,
}

impl Draw {
    /// Unmoved, opaque, and without its back faces.
    pub fn new(mesh: Mesh, material: Material) -> Self {
        Self {
            mesh: Rc::new(mesh),
            material,
            ..Self::default()
        }
    }
}

/// Indexed triangles, counter-clockwise from the front.
#[derive(Clone, Debug, Default)]
pub struct Mesh {
    /// The corners.
    pub vertices: Vec<Vertex>,
    /// Indices into `vertices`.
    pub triangles: Vec<[u32; 3]>,
}

/// A corner, with every attribute.
#[derive(Clone, Copy, Debug)]
pub struct Vertex {
    /// In the mesh's space.
    pub position: DVec3,
    /// Of length one.
    pub normal: DVec3,
    /// (0, 0) is a texture's top left corner.
    pub uv: DVec2,
    /// Used by a material with no colour of its own.
    pub color: Color,
}

/// A scale, then a rotation, then a move.
#[derive(Clone, Copy, Debug)]
pub struct Pose {
    /// Along each axis. Mirroring leaves a mesh's front its front, as in glTF.
    pub scale: DVec3,
    /// About the origin.
    pub rotation: DQuat,
    /// Where the origin lands.
    pub translation: DVec3,
}

impl Pose {
    /// From the mesh's space to the world's.
    pub fn matrix(&self) -> DAffine3 {
        DAffine3::from_scale_rotation_translation(self.scale, self.rotation, self.translation)
    }
}

impl Default for Pose {
    fn default() -> Self {
        Self {
            scale: DVec3::ONE,
            rotation: DQuat::IDENTITY,
            translation: DVec3::ZERO,
        }
    }
}

/// A fragment is colour x texel x light.
#[derive(Clone, Debug, Default)]
pub struct Material {
    /// `None` for the vertices' colours.
    pub color: Option<Color>,
    /// `None` for white.
    pub texture: Option<Texture>,
    /// Whether the sun shades it, at each vertex. A back face's normals are reversed.
    pub lit: bool,
    /// Fragments of less alpha are discarded.
    pub cutoff: u8,
}

impl Material {
    /// One unlit colour.
    pub fn flat(color: Color) -> Self {
        Self {
            color: Some(color),
            ..Self::default()
        }
    }

    /// An unlit texture.
    pub fn textured(texture: Texture) -> Self {
        Self {
            texture: Some(texture),
            ..Self::flat(WHITE)
        }
    }

    /// The same, in the sun.
    pub fn lit(self) -> Self {
        Self { lit: true, ..self }
    }
}

/// The fixed-function state. A fragment passes if it is nearer than the pixel.
#[derive(Clone, Copy, Debug, Default)]
pub struct State {
    /// The faces that are left out.
    pub cull: Cull,
    /// How a fragment meets the pixel.
    pub blend: Blend,
}

/// Which faces are left out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Cull {
    /// Those that face away.
    #[default]
    Back,
    /// Those that face the eye.
    Front,
    /// None.
    None,
}

/// How a fragment meets a pixel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Blend {
    /// It replaces colour and depth.
    #[default]
    Replace,
    /// It covers the colour as far as its alpha says, and leaves the depth.
    Alpha,
}
