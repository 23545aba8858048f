//! Reads textures, and the images that they use, as materials ask for them.

use std::borrow::Cow;
use std::collections::HashMap;

use glam::{DAffine2, Vec2};
use gltf::Document;
use gltf::json::texture::Info;
use gltf::texture::{MagFilter, MinFilter, Sampler, WrappingMode};
use smalti::format::filter::{LINEAR, NEAREST, NONE};
use smalti::format::wrap;

use super::messages::{label, require_finite};
use super::resources::{Resources, with_file_name};
use crate::error::{Cause, Warnings};
use crate::import::images;
use crate::scene::{Image, Texture};

/// Where a texture's coordinates come from.
#[derive(Clone, Copy, PartialEq)]
pub struct Mapping {
    pub set: u32,
    pub transform: DAffine2,
}

impl Mapping {
    pub fn of(info: &Info, material: &str) -> Result<Self, Cause> {
        let extensions = info.extensions.as_ref();
        let Some(extension) = extensions.and_then(|it| it.texture_transform.as_ref()) else {
            return Ok(Self {
                set: info.tex_coord,
                transform: DAffine2::IDENTITY,
            });
        };
        let transform = DAffine2::from_scale_angle_translation(
            Vec2::from(extension.scale.0).as_dvec2(),
            // The angle is counter-clockwise as seen, and v points down.
            -f64::from(extension.rotation.0),
            Vec2::from(extension.offset.0).as_dvec2(),
        );
        require_finite(material, transform.is_finite())?;
        Ok(Self {
            set: extension.tex_coord.unwrap_or(info.tex_coord),
            transform,
        })
    }
}

pub struct Textures<'a> {
    document: &'a Document,
    resources: &'a Resources<'a>,
    pub images: Vec<Image>,
    /// By the file's index; `None` is an image that is missing or of an unknown kind.
    image_of: HashMap<usize, Option<usize>>,
}

impl<'a> Textures<'a> {
    pub fn new(document: &'a Document, resources: &'a Resources<'a>) -> Self {
        Self {
            document,
            resources,
            images: Vec::new(),
            image_of: HashMap::new(),
        }
    }

    /// `None`, with a warning that names the `material` and the texture's `role`, if it has no image.
    pub fn get(
        &mut self,
        info: &Info,
        (material, role): (&str, &str),
        warnings: &mut Warnings,
    ) -> Result<Option<Texture>, Cause> {
        let (document, number) = (self.document, info.index.value());
        let source = document.as_json().textures[number].source;
        if document.as_json().get(source).is_none() {
            warnings.push(format!(
                "{material} is drawn without its {role}, which has no PNG or JPEG"
            ));
            return Ok(None);
        }
        let image = self.image(source.value(), warnings)?;
        let found = image.zip(document.textures().nth(number));
        Ok(found.map(|(image, texture)| sampled(image, &texture.sampler())))
    }

    fn image(&mut self, index: usize, warnings: &mut Warnings) -> Result<Option<usize>, Cause> {
        if let Some(&image) = self.image_of.get(&index) {
            return Ok(image);
        }
        let image = match self.decode(index) {
            Ok(image) => {
                self.images.push(image);
                Some(self.images.len() - 1)
            }
            Err(missing @ (Cause::Companion(..) | Cause::Unsupported(_))) => {
                warnings.push(format!("{missing}; the model is drawn without it"));
                None
            }
            Err(cause) => return Err(cause),
        };
        self.image_of.insert(index, image);
        Ok(image)
    }

    /// Takes the raw record, because the crate's wrapper panics without a URI or a MIME type.
    fn decode(&self, index: usize) -> Result<Image, Cause> {
        let source = &self.document.as_json().images[index];
        let mut name = label("image", index, source.name.as_deref());
        let view = source
            .buffer_view
            .and_then(|view| self.document.views().nth(view.value()));
        let bytes = match (view, &source.uri) {
            (Some(view), _) => Cow::Borrowed(self.resources.view(&view)?),
            (None, Some(uri)) => {
                name = with_file_name(name, uri);
                Cow::Owned(self.resources.fetch(&name, uri)?)
            }
            (None, None) => return Err(Cause::Malformed(format!("{name} has no data"))),
        };
        images::decode(name, &bytes, &self.images)
    }
}

fn sampled(image: usize, sampler: &Sampler) -> Texture {
    let (minify, mipmap) = match sampler.min_filter() {
        Some(MinFilter::Nearest) => (NEAREST, NONE),
        Some(MinFilter::Linear) => (LINEAR, NONE),
        Some(MinFilter::NearestMipmapNearest) => (NEAREST, NEAREST),
        Some(MinFilter::LinearMipmapNearest) => (LINEAR, NEAREST),
        Some(MinFilter::NearestMipmapLinear) => (NEAREST, LINEAR),
        Some(MinFilter::LinearMipmapLinear) | None => (LINEAR, LINEAR),
    };
    let magnify = match sampler.mag_filter() {
        Some(MagFilter::Nearest) => NEAREST,
        Some(MagFilter::Linear) | None => LINEAR,
    };
    let wrap = [sampler.wrap_s(), sampler.wrap_t()].map(|mode| match mode {
        WrappingMode::Repeat => wrap::REPEAT,
        WrappingMode::MirroredRepeat => wrap::MIRROR,
        WrappingMode::ClampToEdge => wrap::CLAMP,
    });
    Texture {
        image,
        wrap,
        magnify,
        minify,
        mipmap,
    }
}
