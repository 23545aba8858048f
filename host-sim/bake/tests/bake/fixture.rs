//! Builds glTF files.

use std::fs;
use std::io::Cursor;
use std::path::PathBuf;

use bytemuck::Pod;
use image::{ImageFormat, RgbaImage};
use serde_json::{Value, json};
use smalti_bake::{Error, Options};
use tempfile::TempDir;

use crate::blob::Blob;

pub const TRIANGLE: [[f32; 3]; 3] = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]];
pub const FLOAT: u32 = 5126;
pub const UNSIGNED_INT: u32 = 5125;
pub const UNSIGNED_BYTE: u32 = 5121;

/// A file whose scene starts as one node with one primitive and one material.
pub struct Fixture {
    pub json: Value,
    pub buffer: Vec<u8>,
    pub folder: TempDir,
}

impl Fixture {
    pub fn new(positions: &[[f32; 3]]) -> Self {
        let json = json!({
            "asset": {"version": "2.0"},
            "scene": 0,
            "scenes": [{"nodes": [0]}],
            "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {}, "material": 0}]}],
            "materials": [{}],
            "buffers": [{"byteLength": 0}],
        });
        let mut file = Self {
            json,
            buffer: Vec::new(),
            folder: TempDir::new().unwrap(),
        };
        file.attribute("POSITION", positions);
        file
    }

    pub fn triangle() -> Self {
        Self::new(&TRIANGLE)
    }

    pub fn textured(image: &RgbaImage) -> Self {
        let mut file = Self::triangle();
        file.attribute("TEXCOORD_0", &[[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]]);
        file.json["samplers"] = json!([{}]);
        let texture = file.texture(image);
        file.material()["pbrMetallicRoughness"]["baseColorTexture"]["index"] = texture.into();
        file
    }

    pub fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    pub fn material(&mut self) -> &mut Value {
        &mut self.json["materials"][0]
    }

    /// Appends to a top-level array, and gives the new index.
    pub fn push(&mut self, array: &str, item: Value) -> usize {
        let items = self
            .json
            .as_object_mut()
            .unwrap()
            .entry(array)
            .or_insert(json!([]));
        let items = items.as_array_mut().unwrap();
        items.push(item);
        items.len() - 1
    }

    pub fn root_node(&mut self, node: Value) {
        let index = self.push("nodes", node);
        self.json["scenes"][0]["nodes"]
            .as_array_mut()
            .unwrap()
            .push(index.into());
    }

    /// Adds a perspective camera that looks down -z.
    pub fn camera(&mut self, eye: [f64; 3], near: f64) {
        let lens = json!({"type": "perspective", "perspective": {"yfov": 1.0, "znear": near}});
        let camera = self.push("cameras", lens);
        self.root_node(json!({"camera": camera, "translation": eye}));
    }

    pub fn lights(&mut self, lights: &[Value]) {
        self.json["extensions"]["KHR_lights_punctual"]["lights"] = lights.into();
        for light in 0..lights.len() {
            self.root_node(json!({"extensions": {"KHR_lights_punctual": {"light": light}}}));
        }
    }

    pub fn view<T: Pod>(&mut self, elements: &[T]) -> usize {
        let view = json!({"buffer": 0, "byteOffset": self.buffer.len(), "byteLength": size_of_val(elements)});
        self.buffer
            .extend_from_slice(bytemuck::cast_slice(elements));
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        self.json["buffers"][0]["byteLength"] = self.buffer.len().into();
        self.push("bufferViews", view)
    }

    pub fn attribute<const N: usize>(&mut self, name: &str, elements: &[[f32; N]]) {
        let view = self.view(elements);
        let least: Vec<_> = (0..N)
            .map(|axis| elements.iter().map(|it| it[axis]).fold(f32::MAX, f32::min))
            .collect();
        let most: Vec<_> = (0..N)
            .map(|axis| elements.iter().map(|it| it[axis]).fold(f32::MIN, f32::max))
            .collect();
        let accessor = json!({
            "bufferView": view, "componentType": FLOAT, "type": format!("VEC{N}"),
            "count": elements.len(), "min": least, "max": most,
        });
        self.primitive()["attributes"][name] = self.push("accessors", accessor).into();
    }

    pub fn indices(&mut self, indices: &[u32]) {
        let view = self.view(indices);
        let accessor = json!({
            "bufferView": view, "componentType": UNSIGNED_INT, "type": "SCALAR", "count": indices.len(),
        });
        self.primitive()["indices"] = self.push("accessors", accessor).into();
    }

    /// Replaces one of the positions by way of a sparse accessor.
    pub fn move_sparsely(&mut self, vertex: u8, position: [f32; 3]) {
        self.json["accessors"][0]["sparse"] = json!({
            "count": 1,
            "indices": {"bufferView": self.view(&[vertex]), "componentType": UNSIGNED_BYTE},
            "values": {"bufferView": self.view(&position)},
        });
    }

    pub fn texture(&mut self, image: &RgbaImage) -> usize {
        let view = self.view(&png(image));
        let image = self.push(
            "images",
            json!({"bufferView": view, "mimeType": "image/png"}),
        );
        self.push("textures", json!({"source": image, "sampler": 0}))
    }

    pub fn glb(&self) -> Vec<u8> {
        let header = gltf::binary::Header {
            magic: *b"glTF",
            version: 2,
            length: 0,
        };
        let json = serde_json::to_vec(&self.json).unwrap().into();
        gltf::Glb {
            header,
            json,
            bin: Some(self.buffer.as_slice().into()),
        }
        .to_vec()
        .unwrap()
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.folder.path().join(name);
        // ext4 flushes a file that is overwritten, which takes far longer than a small bake.
        fs::remove_file(&path).ok();
        fs::write(&path, bytes).unwrap();
        path
    }

    pub fn try_bake(&self) -> Result<Blob, Error> {
        Options::new()
            .bake(self.write("model.glb", self.glb()))
            .map(Blob)
    }

    #[track_caller]
    pub fn bake(&self) -> Blob {
        self.try_bake().unwrap()
    }
}

pub fn png(image: &RgbaImage) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

pub fn plain_image(color: [u8; 4]) -> RgbaImage {
    RgbaImage::from_pixel(2, 2, color.into())
}

/// An indexed sheet of `side` x `side` quads, placed by a function of two numbers from 0 to 1.
pub fn sheet(side: u32, mut place: impl FnMut(f32, f32) -> [f32; 3]) -> Fixture {
    let row = side + 1;
    let share = |step: u32| step as f32 / side as f32;
    let positions: Vec<_> = (0..row * row)
        .map(|n| place(share(n % row), share(n / row)))
        .collect();
    let corners = (0..side * side).map(|quad| quad / side * row + quad % side);
    let indices = corners.flat_map(|n| [n, n + 1, n + row, n + 1, n + row + 1, n + row]);
    let mut file = Fixture::new(&positions);
    file.indices(&indices.collect::<Vec<_>>());
    file
}
