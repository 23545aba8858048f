//! Reflections of what is on the screen.

use core::fmt;

use embedded_graphics_core::geometry::Point;
use fixed::types::I16F16;

use super::march::{Caster, March};
use super::optics::nearness;
use super::patch::Patch;
use super::prepass::{Prepass, View};
use super::resolution::{Place, Square, weighted};
use crate::target::Pixel;
use crate::{Color, Error, Fragment, NormalMatrix, Placement, Radiance, Shader, Vec3, Vertex};

const STEPS: u16 = 64;

/// A shader's surface, polished: it mirrors what a [`Prepass`] has seen. The mesh needs normals.
///
/// Each pixel casts a ray. Where that meets nothing on the screen, the surface keeps its own colour.
#[derive(Clone, Copy)]
pub struct Reflective<'a, S> {
    surface: S,
    mirror: Mirror<'a>,
    /// From the mesh to view space.
    normals: NormalMatrix,
}

#[derive(Clone, Copy)]
struct Mirror<'a> {
    /// Nothing if there is nothing to mirror.
    scene: Option<(View<'a>, Caster<'a>)>,
    /// Out of 256.
    reflectance: u32,
}

impl<'a, S: Shader> Reflective<'a, S> {
    /// A perfect mirror. Rays go as far as `reach`, and reflections fade in the last quarter of that. A
    /// thing is taken to go on for `thickness` behind its surface. Both are in the world's units.
    ///
    /// # Errors
    ///
    /// If the prepass keeps no colours.
    pub fn new(
        surface: S,
        prepass: &'a Prepass<impl AsRef<[u32]>>,
        reach: I16F16,
        thickness: I16F16,
    ) -> Result<Self, Error> {
        let march = March {
            reach,
            thickness,
            steps: STEPS,
        };
        let view = prepass.colored_view()?;
        let mirror = Mirror {
            scene: view.and_then(|view| Some((view, view.caster(march)?))),
            reflectance: 256,
        };
        Ok(Self {
            surface,
            mirror,
            normals: NormalMatrix::IDENTITY,
        })
    }

    /// It mirrors this share of the light when seen head-on, 0 to 1, and more at a glancing angle.
    pub fn reflectance(mut self, reflectance: I16F16) -> Self {
        self.mirror.reflectance = (reflectance.to_bits() >> 8).clamp(0, 256) as u32;
        self
    }
}

impl<S: Shader> Shader for Reflective<'_, S> {
    #[doc(hidden)]
    type Varyings = (S::Varyings, Vec3);
    type Color = Radiance;

    const DERIVATIVES: bool = S::DERIVATIVES;
    const WRITES_DEPTH: bool = S::WRITES_DEPTH;

    fn prepare(&mut self, placement: &Placement<'_>) {
        self.surface.prepare(placement);
        if let Some((view, _)) = &self.mirror.scene {
            let to_view = placement.transform().linear.then(&view.shot.optics.axes);
            self.normals = NormalMatrix::new(&to_view);
        }
    }

    fn varyings(&self, vertex: &Vertex) -> Self::Varyings {
        let normal = self.normals.apply(vertex.normal);
        (self.surface.varyings(vertex), normal)
    }

    #[inline(always)]
    fn fragment(&self, fragment: &Fragment<Self::Varyings>) -> Option<Radiance> {
        let own = self.surface.fragment(&fragment.map(|(own, _)| own))?;
        let (own, (_, normal)) = (own.to_radiance(), fragment.varyings);
        let normal = if fragment.front_facing {
            normal
        } else {
            -normal
        };
        let mirrored = (self.mirror).over(own, fragment.position, fragment.depth, normal);
        Some(mirrored.unwrap_or(own))
    }

    #[inline(always)]
    fn depth(&self, fragment: &Fragment<Self::Varyings>) -> I16F16 {
        self.surface.depth(&fragment.map(|(own, _)| own))
    }
}

impl Mirror<'_> {
    /// A pixel's own colour with what it mirrors, if that is anything.
    #[inline(never)]
    fn over(&self, own: Radiance, pixel: Point, depth: I16F16, normal: Vec3) -> Option<Radiance> {
        let (view, caster) = self.scene.as_ref()?;
        let (optics, place) = (view.depths.optics, view.shot.mapping.place(pixel));
        let inside = |axis: usize| {
            let last = (optics.size[axis] << 16) - 1;
            I16F16::from_bits(place[axis].to_bits().min(last).max(0))
        };
        let normal = normal.fast_normalize();
        let patch = Patch::new(optics, [inside(0), inside(1)], nearness(depth)).turned(normal)?;
        let ray = patch.ray().fast_normalize();
        let cosine = -ray.fast_dot(normal);
        let bounce = |ray: I16F16, normal: I16F16| ray + normal.wrapping_mul(cosine * 2);
        let direction = Vec3::new(
            bounce(ray.x, normal.x),
            bounce(ray.y, normal.y),
            bounce(ray.z, normal.z),
        );
        let hit = caster.cast(&patch, direction, 0)?;

        // Schlick's fit to Fresnel's equations.
        let glancing = (256 - (cosine.to_bits() >> 8)).clamp(0, 256) as u32;
        let fifth = ((((glancing.pow(3) >> 8) * glancing) >> 8) * glancing) >> 16;
        let share = self.reflectance + (((256 - self.reflectance) * fifth) >> 8);
        let fade = (4 * (256 - hit.spent)).min(inset(hit.place, optics.size));
        let share = (share * fade) >> 8;

        let square = Square::around(hit.place, optics.size);
        let corners = (square.read(view.colors)?)
            .map(|pixel| pixel.color().rgb().map(|light| light.to_bits() as u32));
        // Light has 22 bits, which leaves ten for weights.
        let weights = square.weights().map(|weight| weight >> 6);
        let channel = |at: usize| {
            let mirrored = weighted(&corners, &weights, at) >> 10;
            let own = own.rgb()[at].to_bits() as u32;
            I16F16::from_bits(((own * (256 - share) + mirrored * share) >> 8) as i32)
        };
        Some(Radiance::new([channel(0), channel(1), channel(2)]).with_alpha(own.alpha()))
    }
}

/// Zero at the screen's edge, and 256 from a 32nd of the way across.
#[inline(always)]
fn inset(place: Place, size: [i32; 2]) -> u32 {
    let along = |axis: usize| {
        let across = (place[axis].to_bits() / size[axis]) as u32;
        across.min((1 << 16) - across) >> 3
    };
    along(0).min(along(1)).min(256)
}

impl<S: fmt::Debug> fmt::Debug for Reflective<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Reflective").field(&self.surface).finish()
    }
}

#[cfg(feature = "defmt")]
impl<S: defmt::Format> defmt::Format for Reflective<'_, S> {
    fn format(&self, out: defmt::Formatter<'_>) {
        defmt::write!(out, "Reflective({})", self.surface);
    }
}
