//! Colours, lights and fog, and a shader that shows everything a fragment is told.

use smalti::fixed::types::I12F20;
use smalti::materials::{Fog, Highlight, Light, Shaded, Sun};
use smalti::texture::Uv;
use smalti::{Fragment, I16F16, Rgba, Shader, Vec3, Vertex};

use super::input::Input;
use super::textures::{Image, Lookup};

pub struct Shading {
    pub flat: Rgba,
    pub cutoff: u8,
    pub image: Image,
    pub sun: Sun,
    pub fog: Fog,
    pub highlight: Highlight,
    lookup: Lookup,
    /// Whether texture coordinates come from normals, which no mesh limits.
    unlimited: bool,
    ambient: Rgba,
    lights: Vec<Light>,
}

impl Shading {
    pub fn new(input: &mut Input) -> Self {
        let image = Image::new(input);
        let highlight = input.pick(&[Highlight::phong, Highlight::blinn_phong]);
        Self {
            flat: input.color(),
            cutoff: input.any(),
            image,
            lookup: image.lookup(input),
            unlimited: input.one_in(4),
            sun: Sun::new(input.part().vector(1))
                .strength(input.number(0, 1))
                .ambient(input.number(0, 1)),
            fog: match input.below(3) {
                0 => Fog::linear(input.color(), input.number(0, 3), input.number(2, 9)),
                1 => Fog::exponential(input.color(), input.number(0, 1)),
                _ => Fog::exponential_squared(input.color(), input.number(0, 1)),
            },
            highlight: highlight(input.color(), input.number(0, 128)),
            ambient: input.color(),
            lights: (0..input.below(4)).map(|_| light(input)).collect(),
        }
    }

    pub fn shaded<S: Shader>(&self, surface: S) -> Shaded<'_, S> {
        Shaded::new(surface, self.ambient, &self.lights)
    }

    pub fn probe(&self) -> Probe<'_, false> {
        Probe(self)
    }

    pub fn depth_probe(&self) -> Probe<'_, true> {
        Probe(self)
    }
}

fn light(input: &mut Input) -> Light {
    let place = input.part().vector(3);
    let light = match input.below(3) {
        0 => Light::directional(place),
        1 => Light::point(place),
        _ => Light::spot(
            place,
            input.vector(1),
            input.angle(0, 120),
            input.number(0, 9),
        ),
    };
    let [constant, linear, quadratic] = [(); 3].map(|()| input.number(0, 1));
    light
        .color(input.color())
        .attenuation(constant, linear, quadratic)
}

/// Samples any texture and discards some fragments. Every bit that a fragment is given goes into
/// its red, so that tiles cannot change one unseen.
#[derive(Clone, Copy)]
pub struct Probe<'a, const WRITES_DEPTH: bool>(&'a Shading);

impl<const WRITES_DEPTH: bool> Shader for Probe<'_, WRITES_DEPTH> {
    type Varyings = (Uv, Vec3);
    type Color = Rgba;

    const DERIVATIVES: bool = true;
    const WRITES_DEPTH: bool = WRITES_DEPTH;

    fn varyings(&self, vertex: &Vertex) -> (Uv, Vec3) {
        let Vec3 { x, y, .. } = vertex.normal;
        let [u, v] = [x, y].map(|it| I12F20::from_bits(it.to_bits()));
        let uv = if self.0.unlimited {
            Uv { u, v }
        } else {
            vertex.uv
        };
        (uv, vertex.position)
    }

    fn fragment(&self, fragment: &Fragment<(Uv, Vec3)>) -> Option<Rgba> {
        let bits = |(Uv { u, v }, Vec3 { x, y, z }): (Uv, Vec3)| {
            [
                u.to_bits(),
                v.to_bits(),
                x.to_bits(),
                y.to_bits(),
                z.to_bits(),
            ]
        };
        let Fragment {
            position,
            depth,
            front_facing,
            ..
        } = *fragment;
        let rest = [
            position.x,
            position.y,
            depth.to_bits(),
            front_facing.into(),
            0,
        ];
        let all = [
            bits(fragment.varyings),
            bits(fragment.dx),
            bits(fragment.dy),
            rest,
        ];
        let mix = |hash: u32, &bits: &i32| (hash ^ bits as u32).wrapping_mul(0x9e37_79b9);
        let r = (all.as_flattened().iter().fold(0, mix) >> 24) as u8;
        (r >= self.0.cutoff / 4).then(|| Rgba {
            r,
            ..(self.0.lookup)(fragment)
        })
    }

    fn depth(&self, fragment: &Fragment<(Uv, Vec3)>) -> I16F16 {
        fragment.depth.saturating_add(fragment.varyings.1.z / 4)
    }
}
