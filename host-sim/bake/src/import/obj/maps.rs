//! The arguments of an MTL's `map_` statements, and the images that they name.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use glam::{DAffine2, DVec2};
use image::imageops::{self, FilterType};
use image::{Pixel, Rgba, RgbaImage};

use crate::error::{Cause, Warnings};
use crate::import::{companions, images, text};
use crate::inputs;
use crate::scene::{Alpha, Image};

/// A cut-out has fewer than one partly clear texel in this many: those along its edges.
const TEXELS_PER_EDGE_TEXEL: usize = 10;

pub struct Map<'a> {
    name: &'a str,
    path: PathBuf,
    pub is_clamped: bool,
    /// From the file's texture coordinates, with v up, to the image's, with v down.
    pub mapping: DAffine2,
}

impl<'a> Map<'a> {
    /// Reads options, and then a file name, which may have spaces.
    pub fn new(mut arguments: &'a str, folders: &[&Path]) -> Self {
        let (mut scale, mut offset, mut is_clamped) = ([1.0; 3], [0.0; 3], false);
        loop {
            let (option, rest) = text::first_word(arguments);
            arguments = match option {
                "-s" => take_numbers(rest, &mut scale),
                "-o" => take_numbers(rest, &mut offset),
                "-t" => take_numbers(rest, &mut [0.0; 3]),
                "-mm" => take_numbers(rest, &mut [0.0; 2]),
                "-clamp" => {
                    is_clamped = text::first_word(rest).0 == "on";
                    text::first_word(rest).1
                }
                "-blendu" | "-blendv" | "-bm" | "-boost" | "-cc" | "-colorspace" | "-imfchan"
                | "-texres" | "-type" => text::first_word(rest).1,
                _ => break,
            };
        }
        let path = companions::find(folders, &[arguments, text::without_comment(arguments)]);
        Self {
            name: arguments,
            path,
            is_clamped,
            mapping: DAffine2::from_translation(DVec2::new(offset[0], 1.0 - offset[1]))
                * DAffine2::from_scale(DVec2::new(scale[0], -scale[1])),
        }
    }
}

/// Fills as many of `numbers` as are given, and returns what follows them.
fn take_numbers<'a>(mut arguments: &'a str, numbers: &mut [f64]) -> &'a str {
    for number in numbers {
        let (word, rest) = text::first_word(arguments);
        match text::finite_number(word) {
            Ok(value) if !rest.is_empty() => (*number, arguments) = (value, rest),
            _ => break,
        }
    }
    arguments
}

/// An image's number, and the alpha mode that it asks for.
type Picture = (usize, Alpha);

#[derive(Default)]
pub struct Pictures {
    pub images: Vec<Image>,
    /// By the paths of the colour and the opacity.
    known: HashMap<[Option<PathBuf>; 2], Option<Picture>>,
}

impl Pictures {
    /// One image of a colour map and an opacity map; `None` if neither can be had.
    pub fn get(
        &mut self,
        maps: [Option<&Map>; 2],
        warnings: &mut Warnings,
    ) -> Result<Option<Picture>, Cause> {
        let key = maps.map(|map| map.map(|it| it.path.clone()));
        if let Some(&picture) = self.known.get(&key) {
            return Ok(picture);
        }
        let [color, opacity] = maps.map(|map| map.map_or(Ok(None), |it| self.load(it, warnings)));
        let combined = match (color?, opacity?) {
            (color, None) => color.map(|image| (image, Alpha::Opaque)),
            (color, Some(opacity)) => Some(with_opacity(color, opacity)),
        };
        let picture = combined.map(|(image, alpha)| {
            self.images.push(image);
            (self.images.len() - 1, alpha)
        });
        self.known.insert(key, picture);
        Ok(picture)
    }

    fn load(&self, map: &Map, warnings: &mut Warnings) -> Result<Option<Image>, Cause> {
        let label = format!("texture {}", map.name);
        let image = inputs::read(&map.path)
            .map_err(|error| Cause::Companion(label.clone(), error))
            .and_then(|bytes| images::decode(label, &bytes, &self.images));
        match image {
            Err(absent @ (Cause::Companion(..) | Cause::Unsupported(_))) => {
                warnings.push(format!("{absent}; the model is drawn without it"));
                Ok(None)
            }
            image => image.map(Some),
        }
    }
}

/// Opacity is a map's alpha if it has any, and otherwise its brightness.
fn with_opacity(color: Option<Image>, opacity: Image) -> (Image, Alpha) {
    let mut mask = opacity.pixels;
    let has_alpha = mask.pixels().any(|texel| texel[3] < u8::MAX);
    let mut image = color.unwrap_or_else(|| Image {
        label: opacity.label,
        pixels: RgbaImage::from_pixel(mask.width(), mask.height(), Rgba([u8::MAX; 4])),
    });
    // Exporters name the colour map twice to mean its alpha, even when that is all opaque.
    if !has_alpha && mask == image.pixels {
        return (image, Alpha::Opaque);
    }
    // The larger sets the size, so that a sharp mask survives on a plain colour.
    if mask.len() > image.pixels.len() {
        image.pixels = resized_like(&image.pixels, &mask);
    } else if mask.dimensions() != image.pixels.dimensions() {
        mask = resized_like(&mask, &image.pixels);
    }
    for (texel, mask) in image.pixels.pixels_mut().zip(mask.pixels()) {
        texel[3] = if has_alpha {
            mask[3]
        } else {
            mask.to_luma()[0]
        };
    }

    let alphas = || image.pixels.pixels().map(|texel| texel[3]);
    let partial = alphas().filter(|alpha| (8..248).contains(alpha)).count();
    let alpha = if alphas().all(|alpha| alpha == u8::MAX) {
        Alpha::Opaque
    } else if partial * TEXELS_PER_EDGE_TEXEL < alphas().len() {
        Alpha::Mask { cutoff: 0.5 }
    } else {
        Alpha::Blend
    };
    (image, alpha)
}

fn resized_like(image: &RgbaImage, other: &RgbaImage) -> RgbaImage {
    imageops::resize(image, other.width(), other.height(), FilterType::Triangle)
}
