//! An OBJ's geometry as `tobj` reads it. A corner is a place in its lists of indices.

use std::io::Cursor;
use std::iter;
use std::ops::Range;

use glam::{DVec2, DVec3, Vec4};
use tobj::{LoadError, LoadOptions};

use super::statements::{Outline, Style};
use crate::error::Cause;

/// A colour above this shows that the file counts to 255.
const BRIGHTEST_FRACTION: f64 = 2.0;

pub struct Mesh {
    lists: tobj::Mesh,
    /// The value of a colour at its brightest.
    white: f64,
}

impl Mesh {
    pub fn parse(geometry: String) -> Result<Self, Cause> {
        let mut file = Cursor::new(geometry);
        let no_library = |_: &_| Err(LoadError::OpenFileFailed);
        let (mut models, _) = tobj::load_obj_buf(&mut file, &LoadOptions::default(), no_library)
            .map_err(|fault| {
                let line = file.get_ref()[..file.position() as usize].lines().count();
                Cause::Malformed(format!("line {line}: {fault}"))
            })?;
        let lists = models.pop().map(|model| model.mesh).unwrap_or_default();
        // The range of the other formats, in which products of coordinates stay finite.
        let mut coordinates = lists.positions.iter().chain(&lists.texcoords);
        if let Some(far) = coordinates.find(|it| it.abs() > f64::from(f32::MAX)) {
            return Err(Cause::TooLarge(format!(
                "a coordinate, {far:e}, is beyond \u{b1}{:e}",
                f32::MAX
            )));
        }
        let is_bytes = lists.vertex_color.iter().any(|&it| it > BRIGHTEST_FRACTION);
        let white = if is_bytes { 255.0 } else { 1.0 };
        Ok(Self { lists, white })
    }

    /// Each element's style and corners.
    pub fn elements(&self, outline: &Outline) -> impl Iterator<Item = (Style, Range<usize>)> {
        let runs = outline.runs.iter();
        let styles = runs.flat_map(|&(style, count)| iter::repeat_n(style, count));
        // `tobj` lists none if all are three.
        let arities = self.lists.face_arities.iter().chain(iter::repeat(&3));
        styles.zip(arities).scan(0, |end, (style, &arity)| {
            let start = *end;
            *end += arity as usize;
            Some((style, start..*end))
        })
    }

    pub fn vertex(&self, corner: usize) -> u32 {
        self.lists.indices[corner]
    }

    pub fn position(&self, corner: usize) -> DVec3 {
        DVec3::from_slice(&self.lists.positions[3 * self.vertex(corner) as usize..])
    }

    /// With v upwards, as in the file.
    pub fn uv(&self, corner: usize) -> DVec2 {
        let index = self.lists.texcoord_indices[corner] as usize;
        DVec2::from_slice(&self.lists.texcoords[2 * index..])
    }

    pub fn normal(&self, corner: usize) -> DVec3 {
        let index = self.lists.normal_indices[corner] as usize;
        DVec3::from_slice(&self.lists.normals[3 * index..])
    }

    /// Linear. Blender and scanners write sRGB.
    pub fn color(&self, corner: usize) -> Option<Vec4> {
        let (colors, _) = self.lists.vertex_color.as_chunks::<3>();
        let color = colors.get(self.vertex(corner) as usize)?;
        let [red, green, blue] = color.map(|it| linear((it / self.white).clamp(0.0, 1.0)) as f32);
        (*color != [-1.0; 3]).then(|| Vec4::new(red, green, blue, 1.0))
    }
}

fn linear(srgb: f64) -> f64 {
    if srgb <= 0.04045 {
        srgb / 12.92
    } else {
        ((srgb + 0.055) / 1.055).powf(2.4)
    }
}
