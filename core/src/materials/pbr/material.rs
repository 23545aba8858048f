//! The shader, and its settings.

use super::cube::LIGHT_BITS;
use super::environment::Environment;
use super::maps::{Maps, NoMaps, tilt};
use super::reflect::{Base, Surface, each};
use super::share::{self, SHARE_BITS, WHOLE, times};
use super::sun::Sunlight;
use super::tone::Exposure;
use super::unit;
use super::view::View;
use crate::materials::{NoShadow, Shadow};
use crate::texture::Uv;
use crate::{Fragment, I16F16, Placement, Radiance, Rgba, Shader, Vec3, Vertex};

/// glTF's metallic-roughness material, lit at each pixel by an [`Environment`] and its sun.
///
/// Its base colour, alpha and discards are another shader's. Its colours are tone-mapped and ready to
/// show, so it needs no [`Hdr`](crate::target::Hdr) target. The mesh needs normals.
///
/// ```
/// # use smalti::materials::{Environment, Pbr};
/// # use smalti::{Rgba, Shader, scalar};
/// fn gold<'a>(sky: &Environment<'a>) -> impl Shader + 'a {
///     Pbr::new(Rgba::rgb(255, 205, 110), sky).metallic(scalar(1.0)).roughness(scalar(0.2))
/// }
/// ```
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[must_use]
pub struct Pbr<'a, S, M = NoMaps, H = NoShadow> {
    surface: S,
    maps: M,
    shadow: H,
    settings: Settings<'a>,
    view: View,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
struct Settings<'a> {
    /// A copy, whose fields a pixel loop need not load again.
    environment: Environment<'a>,
    sun: Option<Sunlight>,
    /// At most [`WHOLE`], like `roughness`.
    metallic: u32,
    roughness: u32,
    /// Below 64, with [`LIGHT_BITS`].
    emissive: [u32; 3],
    exposure: Exposure,
    /// The surface's colour, if it has only one.
    uniform: Base,
}

/// With so many fraction bits.
#[inline(always)]
fn linear(color: impl Into<Radiance>, bits: u32) -> [u32; 3] {
    let channels = color.into().rgb();
    channels.map(|channel| channel.to_bits() as u32 >> (16 - bits))
}

fn shining(sun: Sunlight) -> Option<Sunlight> {
    (sun.color != [0; 3]).then_some(sun)
}

impl<'a, S: Shader> Pbr<'a, S> {
    /// `surface` gives the base colour. It starts as no metal, with a roughness of a half.
    pub fn new(surface: S, environment: &Environment<'a>) -> Self {
        Self {
            surface,
            maps: NoMaps,
            shadow: NoShadow,
            settings: Settings {
                environment: *environment,
                sun: shining(environment.sun),
                metallic: 0,
                roughness: WHOLE / 2,
                emissive: [0; 3],
                exposure: Exposure::new(I16F16::ONE),
                uniform: Base::default(),
            },
            view: View::UNPLACED,
        }
    }
}

impl<'a, S, M, H> Pbr<'a, S, M, H> {
    /// From 0 for plastic, paint or stone to 1 for bare metal.
    pub const fn metallic(mut self, metallic: I16F16) -> Self {
        self.settings.metallic = share::of_scalar(metallic);
        self
    }

    /// From 0 for a mirror to 1. A whole number of fifths is quickest.
    pub const fn roughness(mut self, roughness: I16F16) -> Self {
        self.settings.roughness = share::of_scalar(roughness);
        self
    }

    /// Light of its own, which falls on nothing else. It starts black.
    pub fn emissive(mut self, color: impl Into<Radiance>) -> Self {
        self.settings.emissive = linear(color, LIGHT_BITS);
        self
    }

    /// What all light is multiplied by before the tone curve: 0 to 16, in 128ths. It starts at one.
    pub const fn exposure(mut self, exposure: I16F16) -> Self {
        self.settings.exposure = Exposure::new(exposure);
        self
    }

    /// In place of the environment's sun, one that shines from the direction `toward`. `color`, of up to 32,
    /// is that of a white matte surface that faces it. Black is no sun, which is quicker.
    pub fn sun(mut self, toward: Vec3, color: impl Into<Radiance>) -> Self {
        let color = linear(color, LIGHT_BITS).map(|channel| channel.min(u16::MAX.into()));
        self.settings.sun = shining(Sunlight::new(unit::exact(toward), color, 0));
        self
    }

    /// The sun's light passes through `shadow`. The environment's does not.
    pub fn shadow<G: Shadow>(self, shadow: G) -> Pbr<'a, S, M, G> {
        Pbr {
            surface: self.surface,
            maps: self.maps,
            shadow,
            settings: self.settings,
            view: self.view,
        }
    }

    /// With these textures, at the mesh's texture coordinates.
    pub fn maps<N: Maps>(self, maps: N) -> Pbr<'a, S, N, H> {
        Pbr {
            surface: self.surface,
            maps,
            shadow: self.shadow,
            settings: self.settings,
            view: self.view,
        }
    }
}

impl<S: Shader, M, H: Shadow> Pbr<'_, S, M, H> {
    #[inline(always)]
    fn unmapped(&self, base: Rgba, normal: [i32; 3]) -> Surface {
        Surface {
            normal,
            base: match self.surface.uniform() {
                Some(_) => self.settings.uniform,
                None => Base::new(linear(base, SHARE_BITS)),
            },
            metallic: self.settings.metallic,
            roughness: self.settings.roughness,
            open: None,
        }
    }

    #[inline(always)]
    fn shade(
        &self,
        (surface, emissive, alpha): (Surface, [u32; 3], u8),
        to_eye: Vec3,
        in_shadow: &Fragment<H::Varyings>,
    ) -> Rgba {
        let to_eye = unit::rough(to_eye);
        let lights = (&self.settings.environment, self.settings.sun.as_ref());
        let [r, g, b] = surface.light(to_eye, lights, || {
            share::of_scalar(self.shadow.light(in_shadow))
        });
        let light = [r + emissive[0], g + emissive[1], b + emissive[2]];
        self.settings.exposure.display(light, alpha)
    }
}

macro_rules! with_or_without_maps {
    () => {
        type Color = Rgba;

        const WRITES_DEPTH: bool = S::WRITES_DEPTH;

        fn prepare(&mut self, placement: &Placement<'_>) {
            self.surface.prepare(placement);
            self.shadow.prepare(placement);
            self.view = View::new(placement);
            if let Some(color) = self.surface.uniform() {
                let color: Rgba = color.into();
                self.settings.uniform = Base::new(linear(color, SHARE_BITS));
            }
        }

        #[inline(always)]
        fn depth(&self, fragment: &Fragment<Self::Varyings>) -> I16F16 {
            self.surface.depth(&fragment.map(|varyings| varyings.0))
        }
    };
}

impl<S: Shader, H: Shadow> Shader for Pbr<'_, S, NoMaps, H> {
    #[doc(hidden)]
    type Varyings = (S::Varyings, H::Varyings, [Vec3; 2]);

    const DERIVATIVES: bool = S::DERIVATIVES;

    with_or_without_maps!();

    #[inline(always)]
    fn varyings(&self, vertex: &Vertex) -> Self::Varyings {
        let [normal, to_eye] = self.view.varyings(vertex);
        (
            self.surface.varyings(vertex),
            self.shadow.varyings(vertex),
            [normal, self.view.parallel.unwrap_or(to_eye)],
        )
    }

    #[inline(always)]
    fn fragment(&self, fragment: &Fragment<Self::Varyings>) -> Option<Rgba> {
        let base: Rgba = self.surface.fragment(&fragment.map(|all| all.0))?.into();
        let [normal, to_eye] = fragment.varyings.2;
        let surface = self.unmapped(base, unit::of_normal(normal));
        let material = (surface, self.settings.emissive, base.a);
        Some(self.shade(material, to_eye, &fragment.map(|all| all.1)))
    }
}

impl<S: Shader, M: Maps, H: Shadow> Shader for Pbr<'_, S, M, H> {
    #[doc(hidden)]
    type Varyings = (S::Varyings, H::Varyings, [Vec3; 2], Uv);

    const DERIVATIVES: bool = true;

    with_or_without_maps!();

    #[inline(always)]
    fn varyings(&self, vertex: &Vertex) -> Self::Varyings {
        (
            self.surface.varyings(vertex),
            self.shadow.varyings(vertex),
            self.view.varyings(vertex),
            vertex.uv,
        )
    }

    #[inline(always)]
    fn fragment(&self, fragment: &Fragment<Self::Varyings>) -> Option<Rgba> {
        let base: Rgba = self.surface.fragment(&fragment.map(|all| all.0))?.into();
        let ([normal, to_eye], uv) = (fragment.varyings.2, &fragment.map(|all| all.3));
        let mut normal = unit::of_normal(normal);
        if let Some(texel) = self.maps.normal(uv) {
            let map = (texel, self.maps.normal_scale());
            normal = tilt(normal, map, uv, &fragment.map(|all| all.2[1]));
        }
        let mut surface = self.unmapped(base, normal);
        if let Some(texel) = self.maps.metallic_roughness(uv) {
            surface.metallic = times(surface.metallic, share::of_byte(texel.b));
            surface.roughness = times(surface.roughness, share::of_byte(texel.g));
        }
        surface.open = self.maps.occlusion(uv).map(|texel| share::of_byte(texel.r));
        let mut emissive = self.settings.emissive;
        if let Some(texel) = self.maps.emissive(uv) {
            let shares = linear(texel, SHARE_BITS);
            emissive = each(|i| times(emissive[i], shares[i]));
        }
        // The varying stays a position even without perspective, for the normal map's sake.
        let to_eye = self.view.parallel.unwrap_or(to_eye);
        Some(self.shade(
            (surface, emissive, base.a),
            to_eye,
            &fragment.map(|all| all.1),
        ))
    }
}
