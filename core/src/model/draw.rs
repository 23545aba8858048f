//! Turns a model's parts into draws, as each pass comes to them.

use heapless::Vec;

use super::general::{Paint, Skin};
use super::records::AnyTexture;
use super::{Model, vector};
use crate::color::Rgba;
use crate::draw::{Draw, Drawable, Pass};
use crate::format::{Material, Part, alpha, filter, wrap};
use crate::materials::{Flat, Lit, Masked, Product, Sun, Textured};
use crate::math::{Vec3, wide};
use crate::mesh::{BakedMesh, Geometry};
use crate::raster::sift::Cull;
use crate::shader::Shader;
use crate::simd::keep_rolled;
use crate::state::AlphaBlend;
use crate::target::{Target, is_565};
use crate::texture::{Bilinear, Filtering, Sampler, TexelFilter, Wrap};
use crate::view::{Camera, Placement};

/// A [`Model`] and the camera that sees it. It takes the same memory however many parts there are.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct ModelDraw<'a> {
    model: &'a Model<'a>,
    camera: &'a Camera,
}

impl<T: Target> Drawable<T> for ModelDraw<'_> {
    fn submit(&self, pass: &mut Pass<'_, '_, T>) {
        let records = &self.model.records;
        let (solid, blended) = records
            .parts
            .split_at(records.parts.partition_point(|part| {
                records
                    .materials
                    .get(part.material as usize)
                    .is_some_and(|m| m.alpha_mode != alpha::BLEND)
            }));
        for part in solid {
            self.submit_part(part, pass);
        }
        // Sorting takes the farthest few that are left, again and again, so it needs no list of all.
        let (mut done, mut left) = (None, blended.len());
        while left > 0 {
            for key @ (_, index) in self.farthest(blended, done) {
                self.submit_part(&blended[index], pass);
                (done, left) = (Some(key), left - 1);
            }
        }
    }
}

/// Minus a part's distance, and its number: the order in which blended parts are drawn.
type Key = (i32, usize);

impl<'a> ModelDraw<'a> {
    pub(super) fn new(model: &'a Model<'a>, camera: &'a Camera) -> Self {
        Self { model, camera }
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
        let records = &self.model.records;
        let middle = records
            .meshes
            .get(part.mesh as usize)
            .map_or(Vec3::ZERO, |mesh| {
                let (min, max) = (mesh.bounds.min, mesh.bounds.max);
                let middle = |axis: usize| {
                    (i32::from(min[axis].to_bits()) + i32::from(max[axis].to_bits())) << 7
                };
                Vec3::from_bits([middle(0), middle(1), middle(2)])
            });
        let middle = self.model.transform(part).apply(middle).to_bits();
        -((wide::dot(&self.camera.axes.rows[2], &middle) >> 31) as i32)
    }

    #[inline(never)]
    fn submit_part<T: Target>(&self, part: &Part, pass: &mut Pass<'_, '_, T>) {
        let records = &self.model.records;
        // A model that was checked has all three.
        if let Some(mesh) = records.meshes.get(part.mesh as usize)
            && !pass.walk.skip(mesh.meshlets.count)
            && let Some(mesh) = records.mesh(mesh)
            && let Some(material) = records.materials.get(part.material as usize)
        {
            let placement = self.camera.place(self.model.transform(part));
            let cull = if material.two_sided == 1 {
                Cull::None
            } else {
                Cull::Back
            };
            self.shade(
                &mut Site {
                    mesh: &mesh,
                    placement: &placement,
                    cull,
                    pass,
                },
                material,
            );
        }
    }

    /// Picks the quickest shader that gives the material's colours.
    #[inline(always)]
    fn shade<T: Target>(&self, site: &mut Site<'_, '_, '_, BakedMesh<'_>, T>, material: &Material) {
        let records = &self.model.records;
        let [r, g, b, a] = material.color;
        let (color, lit) = (Rgba::new(r, g, b, a), material.lit == 1);
        let texture = records.texture(material.texture);
        let sun = if lit { self.sun() } else { Some(FULL_LIGHT) };
        let (plain, opaque) = (
            site.mesh.colors.is_empty(),
            material.alpha_mode == alpha::OPAQUE,
        );
        let blended = material.alpha_mode == alpha::BLEND;
        let (wrap, filtering) = (material.wrap.map(wrap_mode), filtering(material));
        match (texture, sun) {
            (None, _) if plain && blended && !lit => return site.blended(Flat::new(color)),
            (None, _) if plain && opaque && !lit => return site.opaque(Flat::new(color)),
            (None, Some(sun)) if plain && opaque => {
                return site.opaque(Lit::new(Flat::new(color), sun));
            }
            (Some(AnyTexture::Rgb565(texture)), Some(sun))
                if is_565::<T>() && plain && opaque && [r, g, b] == [255; 3] =>
            {
                let sampler = Sampler::new(texture);
                let simple = wrap == [Wrap::Repeat; 2]
                    && material.magnify == material.minify
                    && texture.levels() == 1;
                return match (simple, material.magnify, lit) {
                    (true, filter::NEAREST, false) => site.opaque(Textured::new(sampler)),
                    (true, filter::NEAREST, true) => {
                        site.opaque(Lit::new(Textured::new(sampler), sun))
                    }
                    (true, ..) => {
                        site.opaque(Lit::new(Textured::new(sampler.filter(Bilinear)), sun))
                    }
                    _ => site.opaque(Lit::new(
                        Textured::new(sampler.filter(filtering).wrap(wrap)),
                        sun,
                    )),
                };
            }
            _ => {}
        }
        let paint = Paint::new(plain.then_some(color), lit.then_some(records));
        let cutoff = if material.alpha_mode == alpha::MASK {
            material.alpha_cutoff
        } else {
            0
        };
        let general = || {
            Masked::new(
                Product::new(
                    Skin::<T::Pixel> {
                        texture,
                        filtering,
                        wrap,
                        pixel: core::marker::PhantomData,
                    },
                    paint,
                ),
                cutoff,
            )
        };
        match texture {
            None if opaque => site.opaque(paint),
            _ if blended => site.blended(general()),
            _ => site.opaque(general()),
        }
    }

    /// The model's lights, if they are no more than one white one.
    fn sun(&self) -> Option<Sun> {
        let records = &self.model.records;
        let grey = |[r, g, b]: [fixed::types::I16F16; 3]| (r == g && g == b).then_some(r);
        let sun = match records.lights {
            [] => FULL_LIGHT,
            [light] => Sun::unit(vector(light.toward)).strength(grey(light.color)?),
            _ => return None,
        };
        Some(sun.ambient(grey(records.header.ambient)?))
    }
}

const FULL_LIGHT: Sun = Sun::new(Vec3::ZERO).ambient(fixed::types::I16F16::ONE);

/// A part that lacks only its shader.
struct Site<'a, 'p, 'm, G, T> {
    mesh: &'a G,
    placement: &'a Placement<'a>,
    cull: Cull,
    pass: &'a mut Pass<'p, 'm, T>,
}

impl<G: Geometry, T: Target> Site<'_, '_, '_, G, T> {
    #[inline(never)]
    fn opaque(&mut self, shader: impl Shader) {
        Draw::new(self.mesh, *self.placement, shader)
            .cull(self.cull)
            .submit(self.pass);
    }

    #[inline(never)]
    fn blended(&mut self, shader: impl Shader) {
        Draw::new(self.mesh, *self.placement, shader)
            .cull(self.cull)
            .blend(AlphaBlend)
            .submit(self.pass);
    }
}

fn wrap_mode(code: u8) -> Wrap {
    match code {
        wrap::REPEAT => Wrap::Repeat,
        wrap::MIRROR => Wrap::Mirror,
        _ => Wrap::Clamp,
    }
}

fn filtering(material: &Material) -> Filtering {
    let of = |code| {
        if code == filter::NEAREST {
            TexelFilter::Nearest
        } else {
            TexelFilter::Linear
        }
    };
    let mipmap = (material.mipmap != filter::NONE).then(|| of(material.mipmap));
    Filtering::new(of(material.magnify), of(material.minify), mipmap)
}
