//! Glass and water, which bend a picture of what lies behind them.

use fixed::types::{I12F20, I16F16};

use super::sight::{Sight, held, to_bits};
use crate::texture::{Filter, Nearest, Sampler, Texels, Texture, Uv, Wrap};
use crate::{Camera, Fragment, Mat3, Placement, Shader, Vec3, Vertex};

/// Shows a picture of the scene behind it, where rays end that are bent by Snell's law at each vertex
/// and then travel a set distance. A ray that leaves the picture sees its edge.
#[derive(Clone, Copy, Debug)]
pub struct Refractive<'a, T, F = Nearest> {
    picture: Sampler<T, F>,
    camera: &'a Camera,
    projection: Mat3,
    /// One over the index: up to 16.
    ratio: I16F16,
    distance: I16F16,
    sight: Sight,
}

/// Without perspective, how far it is from the middle of the picture to its edges, as a varying.
const FLAT_EDGE: I16F16 = I16F16::const_from_int(32);

impl<'a, T: Texels> Refractive<'a, T> {
    /// `camera` drew `picture`, at any resolution. It is the draw's own, or one at the same place that is
    /// turned and zoomed on the glass. `index` is 1.33 for water and 1.5 for glass, and at least 1/16.
    /// The mesh needs normals.
    pub fn new(picture: Texture<T>, camera: &'a Camera, index: I16F16, distance: I16F16) -> Self {
        Self {
            projection: camera.projection(picture.size()),
            picture: Sampler::new(picture),
            camera,
            ratio: index.max(I16F16::ONE / 16).recip(),
            distance: distance.max(I16F16::ZERO),
            sight: Sight::UNPLACED,
        }
    }
}

impl<'a, T: Texels, F: Filter> Refractive<'a, T, F> {
    /// Reads the picture with another filter.
    pub const fn filter<G: Filter>(self, filter: G) -> Refractive<'a, T, G> {
        Refractive {
            picture: self.picture.filter(filter),
            camera: self.camera,
            projection: self.projection,
            ratio: self.ratio,
            distance: self.distance,
            sight: self.sight,
        }
    }

    /// Where the ray through a vertex ends, as `x / z` and `y / z` of -1 to 1 across the picture.
    fn end(&self, vertex: &Vertex) -> Vec3 {
        let offset = self.sight.offset(vertex);
        let ray = self.sight.ray(offset).fast_normalize();
        let bend = refract(ray, self.sight.turn(vertex.normal), self.ratio) - ray;
        if !self.camera.is_perspective() {
            let Vec3 { x, y, .. } = self.projection.apply(offset + bend * self.distance);
            return held(Vec3::new(x, y, I16F16::ONE) * FLAT_EDGE);
        }
        // The end is drawn back along its line of sight to about the vertex's distance. What does not
        // bend then interpolates exactly, however large the triangle.
        let [before, after] = [offset.dot(ray), self.distance].map(|it| it.to_bits().max(0) as u64);
        let lever = I16F16::from_bits((before * after / (before + after).max(1)) as i32);
        let end = self.sight.scaled(offset + bend * lever);
        held(self.projection.apply(end))
    }
}

/// For directions of length one. Beyond the critical angle, the ray runs along the surface.
fn refract(ray: Vec3, normal: Vec3, ratio: I16F16) -> Vec3 {
    let along = (ray - normal * ray.fast_dot(normal)) * ratio;
    let sine_squared = along.dot(along).to_bits() as u32;
    if sine_squared >= 1 << 16 {
        return along.fast_normalize();
    }
    let cosine = (((1 << 16) - sine_squared) << 14).isqrt() << 1;
    along - normal * I16F16::from_bits(cosine as i32)
}

impl<T: Texels, F: Filter> Shader for Refractive<'_, T, F> {
    #[doc(hidden)]
    type Varyings = Vec3;
    type Color = T::Color;

    fn prepare(&mut self, placement: &Placement<'_>) {
        self.sight = Sight::new(self.camera, placement.transform());
    }

    #[inline(always)]
    fn varyings(&self, vertex: &Vertex) -> Vec3 {
        self.end(vertex)
    }

    #[inline(always)]
    fn fragment(&self, fragment: &Fragment<Vec3>) -> Option<T::Color> {
        let [x, y, z] = to_bits(fragment.varyings);
        let z = z.max(1);
        let shift = z.leading_zeros() - 1;
        // 31 bits over 15 leave 16 of fraction.
        let place = |part: i32| {
            let ratio = (part.max(-z).min(z) << shift) / (z << shift >> 16);
            I12F20::from_bits((ratio << 3) + (1 << 19))
        };
        let (u, v) = (place(x), place(y));
        Some(self.picture.wrap(Wrap::Clamp).sample(Uv { u, v }))
    }
}

#[cfg(feature = "defmt")]
impl<T, F> defmt::Format for Refractive<'_, T, F> {
    fn format(&self, out: defmt::Formatter<'_>) {
        let bits = [self.ratio.to_bits(), self.distance.to_bits()];
        defmt::write!(out, "Refractive(1/index and distance {}/2^16)", bits);
    }
}
