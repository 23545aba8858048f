//! Reads the stored scenes, without the baker. It knows only as much glTF as they use.

use std::path::Path;
use std::rc::Rc;

use glam::{DVec3, Quat, Vec2, Vec3, Vec4};
use gltf::camera::Projection;
use gltf::material::AlphaMode;
use gltf::texture::{MagFilter, MinFilter, WrappingMode};

use super::{from_linear, sort};
use crate::scene::{
    Blend, Camera, Cull, Draw, Filter, Format, Lens, Material, Mesh, Pose, Scene, State, Texture,
    Vertex, Wrap,
};

/// The scene in a GLB file that has a camera and no nested nodes.
pub fn read(path: &Path) -> Scene {
    let file = gltf::Gltf::open(path).expect("a GLB file");
    let binary = file.blob.as_deref().expect("a binary chunk");
    let (mut camera, mut sun, mut draws) = (None, DVec3::Z, Vec::new());
    for node in file.nodes() {
        assert_eq!(node.children().len(), 0, "nested nodes");
        let (translation, rotation, scale) = node.transform().decomposed();
        let pose = Pose {
            scale: Vec3::from(scale).into(),
            rotation: Quat::from_array(rotation).as_dquat().normalize(),
            translation: Vec3::from(translation).into(),
        };
        camera = camera.or(node.camera().map(|it| read_camera(&it, pose)));
        if node.light().is_some() {
            sun = pose.rotation * DVec3::Z;
        }
        for primitive in node.mesh().iter().flat_map(gltf::Mesh::primitives) {
            draws.push(read_draw(&primitive, pose, binary));
        }
    }
    let mut scene = Scene {
        sun,
        ..Scene::new(camera.expect("a camera"), draws)
    };
    sort(&mut scene);
    scene
}

fn read_camera(camera: &gltf::Camera, pose: Pose) -> Camera {
    let (lens, near, far) = match camera.projection() {
        Projection::Perspective(it) => {
            let degrees = f64::from(it.yfov()).to_degrees();
            (
                Lens::Perspective { degrees },
                it.znear(),
                it.zfar().expect("a far plane"),
            )
        }
        Projection::Orthographic(it) => (
            Lens::Orthographic {
                half_height: it.ymag().into(),
            },
            it.znear(),
            it.zfar(),
        ),
    };
    Camera {
        eye: pose.translation,
        orientation: pose.rotation,
        lens,
        near: near.into(),
        far: far.into(),
    }
}

fn read_draw(primitive: &gltf::Primitive, pose: Pose, binary: &[u8]) -> Draw {
    let (material, reader) = (primitive.material(), primitive.reader(|_| Some(binary)));
    let base = material.pbr_metallic_roughness();
    let factor = Vec4::from(base.base_color_factor());
    let mut normals = reader.read_normals().into_iter().flatten();
    let mut uvs = reader
        .read_tex_coords(0)
        .into_iter()
        .flat_map(|it| it.into_f32());
    let mut colors = reader
        .read_colors(0)
        .into_iter()
        .flat_map(|it| it.into_rgba_f32());
    let vertices = reader
        .read_positions()
        .expect("positions")
        .map(|position| Vertex {
            position: Vec3::from(position).into(),
            normal: normals.next().map_or(Vec3::Z, Vec3::from).into(),
            uv: uvs.next().map_or(Vec2::ZERO, Vec2::from).into(),
            color: from_linear((colors.next().map_or(Vec4::ONE, Vec4::from) * factor).into()),
        });
    let indices: Vec<_> = reader.read_indices().expect("indices").into_u32().collect();
    let mode = material.alpha_mode();
    let cutoff = (material.alpha_cutoff().unwrap_or(0.5) * 255.0).ceil() as u8;
    Draw {
        mesh: Rc::new(Mesh {
            vertices: vertices.collect(),
            triangles: indices.as_chunks().0.to_vec(),
        }),
        pose,
        material: Material {
            color: reader
                .read_colors(0)
                .is_none()
                .then(|| from_linear(factor.into())),
            texture: base
                .base_color_texture()
                .map(|it| read_texture(&it.texture(), binary)),
            lit: !material.unlit(),
            cutoff: if mode == AlphaMode::Mask { cutoff } else { 0 },
        },
        state: State {
            cull: if material.double_sided() {
                Cull::None
            } else {
                Cull::Back
            },
            blend: if mode == AlphaMode::Blend {
                Blend::Alpha
            } else {
                Blend::Replace
            },
        },
    }
}

fn read_texture(texture: &gltf::Texture, binary: &[u8]) -> Texture {
    use Filter::{Linear, Nearest};

    let gltf::image::Source::View { view, .. } = texture.source().source() else {
        panic!("an image outside the file");
    };
    let image = image::load_from_memory(&binary[view.offset()..][..view.length()]).expect("a PNG");
    let sampler = texture.sampler();
    let (minify, mipmap) = match sampler.min_filter().expect("a filter") {
        MinFilter::Nearest => (Nearest, None),
        MinFilter::Linear => (Linear, None),
        MinFilter::NearestMipmapNearest => (Nearest, Some(Nearest)),
        MinFilter::LinearMipmapNearest => (Linear, Some(Nearest)),
        MinFilter::NearestMipmapLinear => (Nearest, Some(Linear)),
        MinFilter::LinearMipmapLinear => (Linear, Some(Linear)),
    };
    Texture {
        wrap: [sampler.wrap_s(), sampler.wrap_t()].map(|mode| match mode {
            WrappingMode::Repeat => Wrap::Repeat,
            WrappingMode::MirroredRepeat => Wrap::Mirror,
            WrappingMode::ClampToEdge => Wrap::Clamp,
        }),
        magnify: match sampler.mag_filter().expect("a filter") {
            MagFilter::Nearest => Nearest,
            MagFilter::Linear => Linear,
        },
        minify,
        mipmap,
        ..Texture::new(image.into_rgba8(), Format::Rgba8888)
    }
}
