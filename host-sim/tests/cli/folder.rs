//! A folder with small models in it.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use image::{Rgb, RgbImage};
use serde_json::{Value, json};
use tempfile::TempDir;

/// One unlit red triangle, from the origin to 1 along x and y.
pub const TRIANGLE: &str = r#"{
    "asset": {"version": "2.0"},
    "scenes": [{"nodes": [0]}],
    "nodes": [{"mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
    "materials": [{
        "pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]},
        "extensions": {"KHR_materials_unlit": {}}
    }],
    "accessors": [{
        "bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3,
        "min": [0, 0, 0], "max": [1, 1, 0]
    }],
    "bufferViews": [{"buffer": 0, "byteLength": 36}],
    "buffers": [{
        "byteLength": 36,
        "uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"
    }]
}"#;

/// A working folder that starts with `model.gltf` in it.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("model.gltf", TRIANGLE);
        folder
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), bytes).unwrap();
    }

    pub fn picture(&self, name: &str) -> RgbImage {
        image::open(self.0.path().join(name)).unwrap().into_rgb8()
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path().join(name)).unwrap()
    }

    /// Adds `clips.gltf`: the triangle, which "Rise" moves up by 1 in a second and a second clip, whose
    /// name would clear a terminal, moves left by 1.
    pub fn with_clips(self) -> Self {
        let mut model: Value = serde_json::from_str(TRIANGLE).unwrap();
        let mut add = |list: &str, item| model[list].as_array_mut().unwrap().push(item);
        add("buffers", json!({"byteLength": 56, "uri": "keys.bin"}));
        add("bufferViews", json!({"buffer": 1, "byteLength": 56}));
        add(
            "accessors",
            json!({
                "bufferView": 1, "componentType": 5126, "type": "SCALAR", "count": 2, "min": [0], "max": [1]
            }),
        );
        for offset in [8, 32] {
            add(
                "accessors",
                json!({
                    "bufferView": 1, "byteOffset": offset, "componentType": 5126, "type": "VEC3", "count": 2
                }),
            );
        }
        let clip = |name: &str, output: u32| {
            json!({
                "name": name,
                "samplers": [{"input": 1, "output": output}],
                "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]
            })
        };
        model["animations"] = json!([clip("Rise", 2), clip("Left\u{1b}[2J\n", 3)]);
        self.write("clips.gltf", model.to_string());
        let keys: [f32; 14] = [0., 1., 0., 0., 0., 0., 1., 0., 0., 0., 0., -1., 0., 0.];
        self.write("keys.bin", keys.map(f32::to_le_bytes).concat());
        self
    }

    /// Adds `dome.gltf`: 128 lit triangles with a texture, `skin.png`, of 32x32.
    pub fn with_dome(self) -> Self {
        let cells = (0..64).map(|cell| (cell % 8, cell / 8));
        let corners = [(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)];
        let numbers = cells.flat_map(|(x, y)| {
            corners.map(|(u, v)| {
                let [u, v] = [x + u, y + v].map(|step| step as f32 / 8.0);
                let (x, y) = (u - 0.5, v - 0.5);
                let z = (1.0 - x * x - y * y).sqrt();
                [x, y, z, x, y, z, u, v]
            })
        });
        let bytes: Vec<u8> = numbers.flatten().flat_map(f32::to_le_bytes).collect();
        let accessor = |offset: u32, kind: &str| {
            json!({
                "bufferView": 0, "byteOffset": offset, "componentType": 5126, "type": kind, "count": 384
            })
        };
        let mut model = json!({
            "asset": {"version": "2.0"},
            "scenes": [{"nodes": [0]}],
            "nodes": [{"mesh": 0}],
            "meshes": [{"name": "Dome", "primitives": [{
                "attributes": {"POSITION": 0, "NORMAL": 1, "TEXCOORD_0": 2}, "material": 0
            }]}],
            "materials": [{"name": "Glaze", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
            "textures": [{"source": 0}],
            "images": [{"uri": "skin.png"}],
            "accessors": [accessor(0, "VEC3"), accessor(12, "VEC3"), accessor(24, "VEC2")],
            "bufferViews": [{"buffer": 0, "byteLength": bytes.len(), "byteStride": 32}],
            "buffers": [{"byteLength": bytes.len(), "uri": "dome.bin"}]
        });
        model["accessors"][0]["min"] = json!([-0.5, -0.5, 0.7]);
        model["accessors"][0]["max"] = json!([0.5, 0.5, 1]);
        self.write("dome.gltf", model.to_string());
        self.write("dome.bin", bytes);
        let skin = RgbImage::from_fn(32, 32, |x, y| Rgb([128 + 4 * x as u8, 8 * y as u8, 200]));
        skin.save(self.path().join("skin.png")).unwrap();
        self
    }
}

pub fn colors(picture: &RgbImage) -> HashSet<[u8; 3]> {
    picture.pixels().map(|pixel| pixel.0).collect()
}

/// The least and the greatest x and y of what is not black.
pub fn extent(picture: &RgbImage) -> [[u32; 2]; 2] {
    let drawn = || {
        picture
            .enumerate_pixels()
            .filter(|(_, _, it)| it.0 != [0; 3])
    };
    let (xs, ys) = (|| drawn().map(|it| it.0), || drawn().map(|it| it.1));
    [[xs().min(), xs().max()], [ys().min(), ys().max()]].map(|ends| ends.map(Option::unwrap))
}
