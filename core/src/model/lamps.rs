//! A model's point and spot lights. They are found at each pixel, as a beam can fall inside a triangle.

use fixed::types::I16F16;

use super::general::{daylight, lit, times};
use super::records::{Records, vector};
use crate::color::Rgba;
use crate::format::Lamp;
use crate::math::{Affine, NormalMatrix, Vec3, curves};
use crate::mesh::Vertex;
use crate::shader::{Fragment, Shader};
use crate::varying::Varying;
use crate::view::Placement;

/// A surface under all of the model's lights.
#[derive(Clone, Copy)]
pub struct Lamplit<'a, S> {
    surface: S,
    records: &'a Records<'a>,
    lamps: &'a [Lamp],
    /// Whether what is not discarded is opaque.
    is_solid: bool,
    transform: Affine,
    normals: NormalMatrix,
}

impl<'a, S> Lamplit<'a, S> {
    pub fn new(surface: S, records: &'a Records<'a>, is_solid: bool) -> Self {
        Self {
            surface,
            records,
            lamps: records.table(records.header.lamps),
            is_solid,
            transform: Affine::IDENTITY,
            normals: NormalMatrix::IDENTITY,
        }
    }
}

impl<S: Shader> Shader for Lamplit<'_, S> {
    /// The surface's, half the position and 256 times the normal, as `Shaded` has them.
    #[doc(hidden)]
    type Varyings = (S::Varyings, Vec3, Vec3);
    type Color = Rgba;

    const DERIVATIVES: bool = S::DERIVATIVES;

    fn prepare(&mut self, placement: &Placement<'_>) {
        self.surface.prepare(placement);
        self.transform = *placement.transform();
        self.normals = NormalMatrix::new(&self.transform.linear);
    }

    #[inline(never)]
    fn varyings(&self, vertex: &Vertex) -> Self::Varyings {
        let half = Varying::zip([self.transform.apply(vertex.position)], &|[part]| part >> 1);
        let normal = Varying::zip([self.normals.apply(vertex.normal)], &|[part]| part << 8);
        (self.surface.varyings(vertex), half, normal)
    }

    #[inline(never)]
    fn fragment(&self, fragment: &Fragment<Self::Varyings>) -> Option<Rgba> {
        let surface = self
            .surface
            .fragment(&fragment.map(|varyings| varyings.0))?;
        let mut color: Rgba = surface.into();
        if self.is_solid {
            color.a = u8::MAX;
        }
        let (_, half, normal) = fragment.varyings;
        let light = light(self.records, self.lamps, half + half, normal);
        Some(Rgba::from_unit(lit(color.to_unit(), light)))
    }
}

#[inline(never)]
fn light(records: &Records<'_>, lamps: &[Lamp], position: Vec3, normal: Vec3) -> [I16F16; 3] {
    let normal = curves::direction(normal).0;
    let mut total = daylight(records, normal);
    for lamp in lamps {
        if let Some(added) = shine(lamp, position, normal) {
            for (total, added) in total.iter_mut().zip(added) {
                *total += added;
            }
        }
    }
    total
}

/// What a lamp adds, unless it misses.
#[inline(always)]
pub fn shine(lamp: &Lamp, position: Vec3, normal: Vec3) -> Option<[I16F16; 3]> {
    let (toward, distance) = curves::direction(vector(lamp.position) - position);
    let inside = curves::cosine(toward, vector(lamp.toward)).saturating_sub(lamp.edge);
    let beam = share(inside.saturating_mul(lamp.sharpness));
    let facing = times(share(curves::cosine(normal, toward)), beam);
    if facing == I16F16::ZERO || distance >= lamp.range {
        return None;
    }
    let out = ratio(distance, lamp.range);
    let fade = I16F16::ONE - times(times(out, out), times(out, out));
    let strength = times(times(facing, share(fade)), ratio(lamp.reach, distance));
    let [r, g, b] = lamp.color;
    let add = |color| times(strength, share(color));
    Some([add(r), add(g), add(b)])
}

fn share(value: I16F16) -> I16F16 {
    value.clamp(I16F16::ZERO, I16F16::ONE)
}

/// To twelve bits, and at most 7, so that `times` can take it.
fn ratio(over: I16F16, under: I16F16) -> I16F16 {
    let [over, under] = [over, under].map(|length| length.to_bits().max(1) as u32);
    let excess = 13u32.saturating_sub((over | under).leading_zeros());
    let quotient = (over >> excess << 12) / (under >> excess).max(1);
    I16F16::from_bits((quotient.min(7 << 12) << 4) as i32)
}
