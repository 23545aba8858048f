//! Drives embedded-3dgfx as its examples do: record the meshes, then execute into a whole frame.

use std::convert::Infallible;

use embedded_3dgfx::prelude::*;
use embedded_graphics_core::pixelcolor::{Rgb565, Rgb888};
use embedded_graphics_core::{Pixel, prelude::*};
use nalgebra::Vector3;
use smalti_tests::scene::{Draw, Lens, Scene};

use crate::{PIXELS, SIZE};

/// Room for the front faces of `dense`.
const COMMANDS: usize = 24 * 1024;

/// A draw's mesh in the world, as the peer reads it.
pub struct Arrays {
    vertices: Vec<[f32; 3]>,
    vertex_normals: Vec<[f32; 3]>,
    uvs: Vec<[f32; 2]>,
    faces: Vec<[usize; 3]>,
    face_normals: Vec<[f32; 3]>,
}

impl Arrays {
    pub fn of(scene: &Scene) -> Vec<Self> {
        scene.draws.iter().map(Self::new).collect()
    }

    fn new(Draw { mesh, pose, .. }: &Draw) -> Self {
        let place = |index: usize| {
            pose.matrix()
                .transform_point3(mesh.vertices[index].position)
        };
        let faces: Vec<_> = mesh
            .triangles
            .iter()
            .map(|it| it.map(|index| index as usize))
            .collect();
        let face_normals = faces.iter().map(|face| {
            let [a, b, c] = face.map(place);
            (b - a).cross(c - a).normalize_or_zero().as_vec3().into()
        });
        let each = || mesh.vertices.iter();
        Self {
            vertices: (0..mesh.vertices.len())
                .map(|index| place(index).as_vec3().into())
                .collect(),
            vertex_normals: each()
                .map(|it| (pose.rotation * it.normal).as_vec3().into())
                .collect(),
            uvs: each().map(|it| it.uv.as_vec2().into()).collect(),
            face_normals: face_normals.collect(),
            faces,
        }
    }
}

pub struct Peer<'a> {
    engine: K3dengine,
    meshes: Vec<K3dMesh<'a>>,
    textures: TextureManager<4>,
    commands: Box<CommandBuffer<COMMANDS>>,
    depths: Vec<ZDepth>,
}

impl<'a> Peer<'a> {
    pub fn new(scene: &Scene, arrays: &'a [Arrays]) -> Self {
        let mut textures = TextureManager::new();
        // The peer negates the light's z.
        let sun = scene.sun.as_vec3();
        let sun = Vector3::new(sun.x, sun.y, -sun.z);
        let meshes = scene.draws.iter().zip(arrays).map(|(draw, arrays)| {
            let texture_id = draw.material.texture.as_ref().map(|texture| {
                let image = &texture.levels[0];
                let texels = image.pixels().map(|texel| to_565(texel.0));
                let texture =
                    Texture::new(Vec::from_iter(texels).leak(), image.width(), image.height());
                textures.add_texture(texture).expect("room for a texture")
            });
            let mut mesh = K3dMesh::new(Geometry {
                vertices: &arrays.vertices,
                faces: &arrays.faces,
                normals: &arrays.face_normals,
                vertex_normals: &arrays.vertex_normals,
                uvs: &arrays.uvs,
                texture_id,
                ..Geometry::default()
            });
            mesh.set_color(draw.material.color.map_or(Rgb565::WHITE, to_565));
            mesh.set_render_mode(match (texture_id, draw.material.lit) {
                (Some(_), true) => RenderMode::TexturedGouraud(sun),
                (Some(_), false) => RenderMode::Textured,
                (None, true) => RenderMode::GouraudLightDir(sun),
                (None, false) => RenderMode::Solid,
            });
            mesh
        });
        Self {
            engine: engine(scene),
            meshes: meshes.collect(),
            textures,
            commands: Box::new(CommandBuffer::new()),
            depths: vec![Z_MAX_VALUE; PIXELS],
        }
    }

    pub fn draw(&mut self, screen: &mut [u16]) {
        let Self {
            engine,
            meshes,
            textures,
            commands,
            depths,
        } = self;
        screen.fill(0);
        engine
            .record(&*meshes, commands, None)
            .expect("room for the commands");
        let frame = &mut FrameCtx {
            zbuffer: depths,
            width: SIZE.width as usize,
            height: SIZE.height as usize,
        };
        let drawn =
            engine.execute_with_textures(&mut Screen(screen), frame, commands, textures, None);
        drawn.expect("a frame of the engine's size");
    }
}

fn engine(Scene { camera, .. }: &Scene) -> K3dengine {
    let Lens::Perspective { degrees } = camera.lens else {
        panic!("the peer has only perspective");
    };
    let target = camera.eye - camera.orientation.mul_vec3([0.0, 0.0, 1.0].into());
    let mut engine = K3dengine::new(SIZE.width as u16, SIZE.height as u16);
    engine.camera.set_fovy(degrees.to_radians() as f32);
    engine
        .camera
        .set_near_far(camera.near as f32, camera.far as f32);
    engine
        .camera
        .set_position(camera.eye.as_vec3().to_array().into());
    engine.camera.set_target(target.as_vec3().to_array().into());
    engine
}

fn to_565([red, green, blue, _]: [u8; 4]) -> Rgb565 {
    Rgb888::new(red, green, blue).into()
}

struct Screen<'a>(&'a mut [u16]);

impl OriginDimensions for Screen<'_> {
    fn size(&self) -> Size {
        SIZE
    }
}

impl DrawTarget for Screen<'_> {
    type Color = Rgb565;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb565>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        for Pixel(point, color) in pixels {
            let (x, y) = (point.x as u32, point.y as u32);
            if x < SIZE.width && y < SIZE.height {
                self.0[(y * SIZE.width + x) as usize] = color.into_storage();
            }
        }
        Ok(())
    }
}
