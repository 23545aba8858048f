//! Turns a model's parts into draws, as each pass comes to them.

use core::fmt;

use heapless::Vec;

use super::basic::{self, FULL_LIGHT, Quick};
use super::general::{Paint, general};
use super::lamps::Lamplit;
use super::stand::Stand;
use super::texture::{AnyTexture, filtering, wrap_modes};
use super::{Basic, Kind, Model, Posed, Still, detail};
use crate::color::Rgba;
use crate::draw::{Pass, Renderable, Site};
use crate::format::{Material, Mesh, Part, alpha, topology};
use crate::materials::{Lit, Textured};
use crate::math::wide;
use crate::mesh::Geometry;
use crate::raster::sift::{Cull, Winding};
use crate::simd::keep_rolled;
use crate::target::{Target, is_565};
use crate::texture::{Bilinear, Sampler};
use crate::view::Camera;

/// A [`Model`] and the camera that sees it. It takes the same memory however many parts there are.
#[derive(Clone, Copy)]
#[must_use]
pub struct ModelDraw<'a, K: Kind = Still> {
    pub(super) model: &'a Model<'a, K>,
    camera: &'a Camera,
    /// The blended ones are last.
    parts: &'a [Part],
    is_finest: bool,
}

impl<K: Kind> fmt::Debug for ModelDraw<'_, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ModelDraw({:?}, {:?})", self.model, self.camera)
    }
}

#[cfg(feature = "defmt")]
impl<K: Kind> defmt::Format for ModelDraw<'_, K> {
    fn format(&self, out: defmt::Formatter<'_>) {
        defmt::write!(out, "ModelDraw({}, {})", self.model, self.camera);
    }
}

impl<T: Target> Renderable<T> for ModelDraw<'_> {
    fn submit(&self, pass: &mut Pass<'_, '_, T>) {
        self.submit_parts(pass);
    }
}

impl<T: Target> Renderable<T> for ModelDraw<'_, Posed<'_>> {
    fn submit(&self, pass: &mut Pass<'_, '_, T>) {
        self.submit_parts(pass);
    }
}

impl<T: Target<Pixel = u16>> Renderable<T> for ModelDraw<'_, Basic> {
    fn submit(&self, pass: &mut Pass<'_, '_, T>) {
        self.submit_parts(pass);
    }
}

/// Minus a part's distance, and its number: the order in which blended parts are drawn.
type Key = (i32, usize);

impl<'a, K: Kind> ModelDraw<'a, K> {
    pub(super) fn new(model: &'a Model<'a, K>, camera: &'a Camera) -> Self {
        Self {
            model,
            camera,
            parts: model.records.parts,
            is_finest: false,
        }
    }

    /// At its finest level of detail, however small it is. A model that is drawn in several passes, such
    /// as a shadow map and a frame, then has the same surface in each.
    pub fn finest(self) -> Self {
        Self {
            is_finest: true,
            ..self
        }
    }

    /// Its opaque parts and its blended ones, so that a sky or an effect can go between them.
    pub fn split(self) -> [Self; 2] {
        let materials = self.model.records.materials;
        let is_opaque = |part: &&Part| {
            (materials.get(part.material as usize)).is_some_and(|it| it.alpha_mode != alpha::BLEND)
        };
        let (opaque, blended) =
            (self.parts).split_at(self.parts.iter().take_while(is_opaque).count());
        [opaque, blended].map(|parts| Self { parts, ..self })
    }

    #[inline(always)]
    fn submit_parts<T: Target>(&self, pass: &mut Pass<'_, '_, T>) {
        self.in_order(|part| self.submit_part(part, pass));
    }

    #[inline(always)]
    pub(super) fn in_order(&self, mut submit: impl FnMut(&Part)) {
        let records = &self.model.records;
        let mut blended = self.parts;
        while let [part, rest @ ..] = blended
            && let Some(material) = records.materials.get(part.material as usize)
            && material.alpha_mode != alpha::BLEND
        {
            submit(part);
            blended = rest;
        }
        // Sorting takes the farthest few that are left, again and again, so it needs no list of all.
        let (mut done, mut left) = (None, blended.len());
        while left > 0 {
            for key @ (_, index) in self.farthest(blended, done) {
                submit(&blended[index]);
                (done, left) = (Some(key), left - 1);
            }
        }
    }

    /// The first keys after `done`, in order.
    #[inline(never)]
    fn farthest(&self, parts: &[Part], done: Option<Key>) -> Vec<Key, 16, u8> {
        let mut first = Vec::<Key, 16, u8>::new();
        for (index, part) in parts.iter().enumerate() {
            let mut key = (self.nearness(part), index);
            if Some(key) > done {
                // `insert` would link `memmove`, which is larger than all of this.
                for other in &mut first {
                    keep_rolled();
                    (*other, key) = (key.min(*other), key.max(*other));
                }
                first.push(key).ok();
            }
        }
        first
    }

    /// Of the middle of a part's box, along the line of sight, from the world's origin.
    fn nearness(&self, part: &Part) -> i32 {
        let middle = self.model.kind.middle(&self.model.records, part);
        let middle = self.model.transform(part).apply(middle).to_bits();
        -((wide::dot(&self.camera.axes.rows[2], &middle) >> 31) as i32)
    }

    /// Hands `submit` a part at its level of detail, unless the pass can skip it.
    #[inline(always)]
    pub(super) fn stand<T: Target>(
        &self,
        part: &Part,
        pass: &mut Pass<'_, '_, T>,
        submit: impl FnOnce(&mut Stand<'_, '_, '_, T, K::Mesh<'a>>, &'a Mesh, &'a Material),
    ) {
        let records = &self.model.records;
        let mut index = self.model.kind.mesh_of(part);
        if !K::BASIC
            && records.meshes.get(index).is_some_and(|it| it.coarser != 0)
            && !self.is_finest
        {
            index = detail::choose(self.model, (part, index), self.camera, pass.walk.window());
        }
        // A model that was checked has all three.
        if let Some(record) = records.meshes.get(index)
            && !pass.walk.skip(record.meshlets.count)
            && let Some(mesh) = &self.model.mesh(part, index)
            && let Some(material) = records.materials.get(part.material as usize)
        {
            let placement = self.camera.place(self.model.transform(part));
            let cull = if material.two_sided == 1 {
                Cull::None
            } else {
                Cull::Back
            };
            let stand = &mut Stand {
                site: Site {
                    mesh,
                    placement,
                    cull,
                    front: Winding::CounterClockwise,
                },
                pass,
            };
            submit(stand, record, material);
        }
    }

    #[inline(never)]
    fn submit_part<T: Target>(&self, part: &Part, pass: &mut Pass<'_, '_, T>) {
        let records = &self.model.records;
        self.stand(
            part,
            pass,
            #[inline(always)]
            |stand, record, material| {
                match &Quick::new(records, record, material) {
                    Some(Quick::Tint(color)) => stand.blended(|| *color),
                    Some(Quick::Color(color, None)) => stand.opaque(|| *color),
                    Some(Quick::Color(color, Some(sun))) => stand.opaque(|| Lit::new(*color, *sun)),
                    Some(Quick::Nearest(texture, None)) if is_565::<T>() => {
                        stand.opaque(|| Textured::new(*texture))
                    }
                    Some(Quick::Nearest(texture, Some(sun))) if is_565::<T>() => {
                        stand.opaque(|| Lit::new(Textured::new(*texture), *sun));
                    }
                    Some(Quick::Bilinear(texture, sun)) if is_565::<T>() => {
                        let sampler = Sampler::new(*texture).filter(Bilinear);
                        stand.opaque(|| Lit::new(Textured::new(sampler), *sun));
                    }
                    // `Model::basic` has checked every part.
                    _ if K::BASIC => {}
                    _ => self.choose(stand, record, material),
                }
            },
        );
    }

    /// Picks the quickest of the other shaders that gives the material's colours.
    #[inline(always)]
    fn choose<T: Target>(
        &self,
        stand: &mut Stand<'_, '_, '_, T, impl Geometry>,
        mesh: &Mesh,
        material: &Material,
    ) {
        let records = &self.model.records;
        let [r, g, b, a] = material.color;
        let (color, lit) = (Rgba::new(r, g, b, a), material.lit == 1);
        let texture = records.texture(material.texture);
        let (plain, opaque) = (mesh.colors.count == 0, material.alpha_mode == alpha::OPAQUE);
        let filled = mesh.topology == topology::TRIANGLES;
        if let Some(AnyTexture::Rgb565(texture)) = texture
            && (is_565::<T>() && filled && plain && opaque && [r, g, b] == [255; 3])
            && let Some(sun) = if lit {
                basic::sun(records)
            } else {
                Some(FULL_LIGHT)
            }
        {
            let map = material.map();
            let sampler = Sampler::new(texture)
                .filter(filtering(&map))
                .wrap(wrap_modes(&map));
            return stand.opaque(|| Lit::new(Textured::new(sampler), sun));
        }
        if filled && lit && records.header.lamps.count != 0 {
            let surface = general::<T::Pixel>(records, (mesh, material), None);
            let blended = material.alpha_mode == alpha::BLEND;
            stand.lamplit(blended, || Lamplit::new(surface, records, !blended));
        } else if filled && opaque && texture.is_none() {
            stand.opaque(|| Paint::new(plain.then_some(color), lit.then_some(records)));
        } else {
            stand.general(records, mesh, material);
        }
    }
}
