//! Makes larger scenes of the stored ones, whose first node has their one mesh and second their camera.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use bytemuck::Pod;
use serde_json::{Value, json};

const FLOAT: u32 = 5126;
const UNSIGNED_SHORT: u32 = 5123;
const UNSIGNED_INT: u32 = 5125;

/// The order in which copies take their places.
#[derive(Clone, Copy)]
pub enum Spread {
    Rows,
    /// Neighbours in the list are far apart on the screen: the worst for bins.
    Shuffled,
}

pub struct Glb {
    json: Value,
    buffer: Vec<u8>,
}

impl Glb {
    pub fn read(path: &Path) -> Result<Self> {
        let parse = || {
            let bytes = std::fs::read(path).ok()?;
            let (length, rest) = bytes.get(12..)?.split_first_chunk()?;
            let (json, rest) = rest
                .get(4..)?
                .split_at_checked(u32::from_le_bytes(*length) as usize)?;
            Some(Self {
                json: serde_json::from_slice(json).ok()?,
                buffer: rest.get(8..)?.to_vec(),
            })
        };
        parse().with_context(|| format!("cannot read {}", path.display()))
    }

    pub fn bytes(mut self) -> Vec<u8> {
        self.json["buffers"][0]["byteLength"] = self.buffer.len().into();
        let mut json = self.json.to_string().into_bytes();
        json.resize(json.len().next_multiple_of(4), b' ');
        let word = |value: usize| (value as u32).to_le_bytes();
        let total = 28 + json.len() + self.buffer.len();
        let header = [*b"glTF", word(2), word(total), word(json.len()), *b"JSON"];
        let middle = [word(self.buffer.len()), *b"BIN\0"];
        [
            header.as_flattened(),
            &json,
            middle.as_flattened(),
            &self.buffer,
        ]
        .concat()
    }

    /// With `count` copies of a mesh of radius two at most, all of one size and wholly in view.
    pub fn copied(mut self, count: u32, spread: Spread) -> Result<Self> {
        const COLUMNS: u32 = 40;
        const ROWS: u32 = 25;
        const PLACES: u32 = COLUMNS * ROWS;
        ensure!(
            PLACES.is_multiple_of(count),
            "{count} copies cannot be spread evenly"
        );
        let mut places: Vec<_> = (0..PLACES).collect();
        places.sort_by_key(|place| scramble(*place));
        places.truncate(count as usize);
        if let Spread::Rows = spread {
            places.sort();
        }
        let copy = |place: &u32| {
            let centred =
                |index: u32, count: u32| 4.0 * (f64::from(index) - f64::from(count - 1) / 2.0);
            let (x, y) = (
                centred(place % COLUMNS, COLUMNS),
                centred(place / COLUMNS, ROWS),
            );
            json!({ "mesh": 0, "translation": [x, -y, -130.0], "rotation": [0.2, 0.4, 0.0, 0.8f64.sqrt()] })
        };
        let camera = json!({ "camera": 0 });
        self.json["nodes"] = [camera]
            .into_iter()
            .chain(places.iter().map(copy))
            .collect();
        self.json["scenes"][0]["nodes"] = (0..=count).collect();
        self.json["cameras"][0]["perspective"] =
            json!({ "yfov": 0.9, "znear": 1.0, "zfar": 200.0 });
        Ok(self)
    }

    /// The same surface in ten times the triangles: each is cut in nine, and every other in eleven.
    pub fn subdivided(mut self) -> Result<Self> {
        let primitive = self.json["meshes"][0]["primitives"][0].clone();
        let triangles: Vec<[u16; 3]> = self.elements(&primitive["indices"], UNSIGNED_SHORT)?;
        // A new vertex is a sum of old ones, in ninths. Sorting those lets neighbours share it.
        let (mut sums, mut numbers, mut indices) = (Vec::new(), HashMap::new(), Vec::new());
        for (number, corners) in triangles.iter().enumerate() {
            let mut add = |ninths: [[u8; 2]; 3]| {
                indices.extend(ninths.map(|[b, c]| {
                    let mut sum = [(9 - b - c, corners[0]), (b, corners[1]), (c, corners[2])]
                        .map(|(weight, corner)| (weight, if weight == 0 { 0 } else { corner }));
                    sum.sort_unstable();
                    *numbers.entry(sum).or_insert_with(|| {
                        sums.push(sum);
                        sums.len() as u32 - 1
                    })
                }));
            };
            for [b, c] in [[3, 0], [6, 0], [0, 3], [3, 3], [0, 6]] {
                add([[b, c], [b + 3, c], [b, c + 3]]);
            }
            for [b, c] in [[0, 0], [3, 0], [0, 3]] {
                add([[b + 3, c], [b + 3, c + 3], [b, c + 3]]);
            }
            let [a, b, c, middle] = [[0, 0], [3, 0], [0, 3], [1, 1]];
            match number % 2 {
                0 => [[a, b, middle], [b, c, middle], [c, a, middle]]
                    .into_iter()
                    .for_each(add),
                _ => add([a, b, c]),
            }
        }
        for name in ["POSITION", "NORMAL"] {
            let accessor = &primitive["attributes"][name];
            let old: Vec<[f32; 3]> = self.elements(accessor, FLOAT)?;
            let mix = |sum: &[(u8, u16); 3]| {
                let part = |axis: usize| {
                    sum.map(|(weight, at)| f32::from(weight) * old[usize::from(at)][axis])
                };
                [0, 1, 2].map(|axis| part(axis).iter().sum::<f32>() / 9.0)
            };
            self.replace(accessor, FLOAT, &sums.iter().map(mix).collect::<Vec<_>>())?;
        }
        self.replace(&primitive["indices"], UNSIGNED_INT, &indices)?;
        Ok(self)
    }

    /// Of an accessor that fills its view.
    fn elements<T: Pod>(&self, accessor: &Value, component: u32) -> Result<Vec<T>> {
        let accessor = &self.json["accessors"][index(accessor)?];
        ensure!(
            accessor["componentType"] == component,
            "an accessor is of another type"
        );
        let view = &self.json["bufferViews"][index(&accessor["bufferView"])?];
        let start = index(&view["byteOffset"])?;
        let bytes = self.buffer.get(start..start + index(&view["byteLength"])?);
        let bytes = bytes.context("a view leaves its buffer")?;
        Ok(bytes
            .chunks_exact(size_of::<T>())
            .map(bytemuck::pod_read_unaligned)
            .collect())
    }

    fn replace<T: Pod>(&mut self, accessor: &Value, component: u32, elements: &[T]) -> Result<()> {
        let accessor = &mut self.json["accessors"][index(accessor)?];
        (accessor["count"], accessor["componentType"]) = (elements.len().into(), component.into());
        let view = index(&accessor["bufferView"])?;
        let view = &mut self.json["bufferViews"][view];
        (view["byteOffset"], view["byteLength"]) =
            (self.buffer.len().into(), size_of_val(elements).into());
        self.buffer.extend(bytemuck::cast_slice::<T, u8>(elements));
        Ok(())
    }
}

fn index(value: &Value) -> Result<usize> {
    Ok(value.as_u64().context("a number is missing")? as usize)
}

fn scramble(number: u32) -> u32 {
    let round = |value: u32| (value ^ value >> 15).wrapping_mul(0x9e37_79b9);
    round(round(round(number + 1)))
}
