//! Writes a scene as a GLB file.

use std::io::Cursor;
use std::rc::Rc;

use glam::{DQuat, DVec3};
use serde_json::{Value, json};

use super::to_linear;
use crate::scene::{Blend, Cull, Draw, Filter, Lens, Scene, Texture, WHITE, Wrap};

/// The file's bytes. Draws that differ only in their pose share a mesh.
///
/// # Panics
///
/// If a draw culls front faces, or both masks and blends: glTF can say neither.
pub fn write(scene: &Scene) -> Vec<u8> {
    let mut file = File {
        json: json!({ "asset": { "version": "2.0" } }),
        binary: Vec::new(),
    };
    let mut meshes: Vec<(&Draw, usize)> = Vec::new();
    for draw in &scene.draws {
        let material = file.material(draw);
        let twin = meshes
            .iter()
            .position(|it| Rc::ptr_eq(&it.0.mesh, &draw.mesh) && it.1 == material);
        let mesh = twin.unwrap_or_else(|| {
            meshes.push((draw, material));
            file.mesh(draw, material)
        });
        let node = json!({
            "mesh": mesh,
            "scale": draw.pose.scale.to_array(),
            "rotation": draw.pose.rotation.to_array(),
            "translation": draw.pose.translation.to_array(),
        });
        file.push("nodes", node);
    }
    file.camera_and_sun(scene);
    file.finish()
}

struct File {
    json: Value,
    binary: Vec<u8>,
}

impl File {
    fn list(&mut self, name: &str) -> &mut Vec<Value> {
        let root = self.json.as_object_mut().expect("an object");
        root.entry(name)
            .or_insert(json!([]))
            .as_array_mut()
            .expect("an array")
    }

    fn push(&mut self, name: &str, value: Value) -> usize {
        let list = self.list(name);
        list.push(value);
        list.len() - 1
    }

    fn view(&mut self, bytes: &[u8]) -> usize {
        let view =
            json!({ "buffer": 0, "byteOffset": self.binary.len(), "byteLength": bytes.len() });
        self.binary.extend(bytes);
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        self.push("bufferViews", view)
    }

    fn attribute<const N: usize>(&mut self, values: impl Iterator<Item = [f32; N]>) -> usize {
        let values: Vec<_> = values.collect();
        let end = |pick: fn(f32, f32) -> f32| -> Vec<_> {
            (0..N)
                .map(|i| values.iter().map(|value| value[i]).reduce(pick))
                .collect()
        };
        let accessor = json!({
            "bufferView": self.view(bytemuck::cast_slice(values.as_flattened())),
            "componentType": 5126,
            "count": values.len(),
            "type": format!("VEC{N}"),
            "min": end(f32::min),
            "max": end(f32::max),
        });
        self.push("accessors", accessor)
    }

    fn mesh(&mut self, draw: &Draw, material: usize) -> usize {
        let vertices = || draw.mesh.vertices.iter();
        let mut attributes = json!({
            "POSITION": self.attribute(vertices().map(|it| it.position.as_vec3().to_array())),
            "NORMAL": self.attribute(vertices().map(|it| it.normal.as_vec3().to_array())),
            "TEXCOORD_0": self.attribute(vertices().map(|it| it.uv.as_vec2().to_array())),
        });
        if draw.material.color.is_none() {
            attributes["COLOR_0"] = self
                .attribute(vertices().map(|it| to_linear(it.color)))
                .into();
        }
        let indices = draw.mesh.triangles.as_flattened();
        let indices = json!({
            "bufferView": self.view(bytemuck::cast_slice(indices)),
            "componentType": 5125,
            "count": indices.len(),
            "type": "SCALAR",
        });
        let indices = self.push("accessors", indices);
        let primitive =
            json!({ "attributes": attributes, "indices": indices, "material": material });
        self.push("meshes", json!({ "primitives": [primitive] }))
    }

    fn material(
        &mut self,
        Draw {
            material, state, ..
        }: &Draw,
    ) -> usize {
        assert_ne!(state.cull, Cull::Front, "glTF cannot cull front faces");
        let mut json = json!({
            "doubleSided": state.cull == Cull::None,
            "pbrMetallicRoughness": {
                "baseColorFactor": to_linear(material.color.unwrap_or(WHITE)),
                "metallicFactor": 0,
            },
        });
        match (state.blend, material.cutoff) {
            (Blend::Replace, 0) => {}
            (Blend::Replace, cutoff) => {
                json["alphaMode"] = "MASK".into();
                json["alphaCutoff"] = ((f64::from(cutoff) - 0.5) / 255.0).into();
            }
            (Blend::Alpha, 0) => json["alphaMode"] = "BLEND".into(),
            (Blend::Alpha, _) => panic!("glTF cannot both mask and blend"),
        }
        if !material.lit {
            json["extensions"] = json!({ "KHR_materials_unlit": {} });
        }
        if let Some(texture) = &material.texture {
            json["pbrMetallicRoughness"]["baseColorTexture"] =
                json!({ "index": self.texture(texture) });
        }
        let twin = self
            .list("materials")
            .iter()
            .position(|other| *other == json);
        twin.unwrap_or_else(|| self.push("materials", json))
    }

    fn texture(&mut self, texture: &Texture) -> usize {
        let mut png = Cursor::new(Vec::new());
        texture.levels[0]
            .write_to(&mut png, image::ImageFormat::Png)
            .expect("a PNG");
        let image = json!({ "bufferView": self.view(png.get_ref()), "mimeType": "image/png" });
        // OpenGL's constants.
        let linear = |filter| u32::from(filter == Filter::Linear);
        let [across, down] = texture.wrap.map(|wrap| match wrap {
            Wrap::Repeat => 0x2901,
            Wrap::Mirror => 0x8370,
            Wrap::Clamp => 0x812f,
        });
        let levels = texture
            .mipmap
            .map_or(0x2600, |between| 0x2700 + 2 * linear(between));
        let sampler = json!({
            "magFilter": 0x2600 + linear(texture.magnify),
            "minFilter": levels + linear(texture.minify),
            "wrapS": across,
            "wrapT": down,
        });
        let texture = json!({ "source": self.push("images", image), "sampler": self.push("samplers", sampler) });
        self.push("textures", texture)
    }

    fn camera_and_sun(&mut self, Scene { camera, sun, .. }: &Scene) {
        let (kind, mut lens) = match camera.lens {
            Lens::Perspective { degrees } => {
                ("perspective", json!({ "yfov": degrees.to_radians() }))
            }
            Lens::Orthographic { half_height } => (
                "orthographic",
                json!({ "xmag": half_height, "ymag": half_height }),
            ),
        };
        (lens["znear"], lens["zfar"]) = (camera.near.into(), camera.far.into());
        let camera = json!({
            "camera": self.push("cameras", json!({ "type": kind, kind: lens })),
            "translation": camera.eye.to_array(),
            "rotation": camera.orientation.to_array(),
        });
        self.push("nodes", camera);
        let sun = json!({
            "rotation": DQuat::from_rotation_arc(DVec3::Z, sun.normalize()).to_array(),
            "extensions": { "KHR_lights_punctual": { "light": 0 } },
        });
        self.push("nodes", sun);
        self.json["extensions"] =
            json!({ "KHR_lights_punctual": { "lights": [{ "type": "directional" }] } });
    }

    fn finish(mut self) -> Vec<u8> {
        let nodes: Vec<_> = (0..self.list("nodes").len()).collect();
        self.json["scene"] = self.push("scenes", json!({ "nodes": nodes })).into();
        self.json["buffers"] = json!([{ "byteLength": self.binary.len() }]);
        self.json["extensionsUsed"] = json!(["KHR_lights_punctual", "KHR_materials_unlit"]);
        let glb = gltf::Glb {
            // Writing works the length out.
            header: gltf::binary::Header {
                magic: *b"glTF",
                version: 2,
                length: 0,
            },
            json: self.json.to_string().into_bytes().into(),
            bin: Some(self.binary.into()),
        };
        glb.to_vec().expect("a GLB")
    }
}
