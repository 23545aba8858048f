//! A model's parts, for programs that shade them in their own way.

use super::records::Records;
use super::texture::AnyTexture;
use super::{Kind, Still, Surface};
use crate::format::{Material, Mesh, alpha, filter, wrap};
use crate::math::Affine;
use crate::mesh::{Fill, Geometry};
use crate::texture::Texture;

/// Triangles of one material in a [`Model`](super::Model), to draw with a shader of your own.
#[derive(Clone, Copy)]
pub struct Part<'a, K: Kind + 'a = Still> {
    pub(super) mesh: K::Mesh<'a>,
    pub(super) transform: Affine,
    pub(super) records: &'a Records<'a>,
    pub(super) material: &'a Material,
    pub(super) record: &'a Mesh,
}

impl<'a, K: Kind> Part<'a, K> {
    /// At its finest level of detail.
    pub fn mesh(&self) -> &impl Geometry<Style = Fill> {
        &self.mesh
    }

    /// From the mesh's space to the world's.
    pub fn transform(&self) -> Affine {
        self.transform
    }

    /// Whether its back faces are drawn.
    pub fn is_two_sided(&self) -> bool {
        self.material.two_sided == 1
    }

    /// Whether it is translucent.
    pub fn is_blended(&self) -> bool {
        self.material.alpha_mode == alpha::BLEND
    }

    /// Whether lights shine on it. If not, its mesh may have no normals.
    pub fn is_lit(&self) -> bool {
        self.material.lit == 1
    }

    /// Its material without light.
    pub fn surface(&self) -> Surface<'a> {
        Surface::new(self.records, self.record, self.material)
    }

    /// Its texture, if [`Textured::new`](crate::materials::Textured::new) of that is all of its
    /// [`surface`](Self::surface). That shader is much quicker.
    pub fn plain_texture(&self) -> Option<Texture<&'a [u16]>> {
        let material = self.material;
        let AnyTexture::Rgb565(texture) = self.records.texture(material.texture)? else {
            return None;
        };
        let is_plain = self.record.colors.count == 0
            && material.alpha_mode == alpha::OPAQUE
            && material.color[..3] == [255; 3]
            && material.wrap == [wrap::REPEAT; 2]
            && [material.magnify, material.minify] == [filter::NEAREST; 2]
            && texture.levels() == 1;
        is_plain.then_some(texture)
    }
}
