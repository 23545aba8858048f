//! Bumps that are lit but not modelled.
//!
//! The light is brought into the texture's own axes at each vertex, so a pixel takes one dot product
//! with its texel, and no root.

use fixed::types::I16F16;

use super::gloss::{Gloss, dot};
use super::sight::{Sight, from_bits, to_bits};
use super::{Light, NoShadow, Shadow, Tangent};
use crate::{Affine, Fragment, Placement, Rgba, Shader, Vec3, Vertex, scalar};

/// A shader's colour under one [`Light`], with the normals of a map in tangent space.
///
/// The map is any shader, usually a [`Textured`](super::Textured). As in glTF, its red points right, its
/// green up and its blue out of the surface, and 128 is zero. The light's direction and strength are
/// found at each vertex, so a lamp needs triangles that are small beside its distance.
///
/// `GLEAMS` is 1 with a [`gloss`](Self::gloss), and otherwise 0.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct NormalMapped<'a, S, M, D = NoShadow, const GLEAMS: usize = 0> {
    surface: S,
    map: M,
    shadow: D,
    gloss: [Gloss; GLEAMS],
    scene: Scene<'a>,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
struct Scene<'a> {
    tangents: &'a [Tangent],
    light: Light,
    /// Red, green and blue, out of 2^16.
    ambient: [i32; 3],
    /// Out of 255.
    tint: [i32; 3],
    transform: Affine,
    mirrors: bool,
    sight: Sight,
}

/// It makes up for a texel's normal, which is 127 long, and for a tint that is out of 255.
const FULL_LIGHT: I16F16 = scalar(128.0 / 127.0 * 256.0 / 255.0);
/// Of a white surface, out of 2^16. Added to the ambient light, it rounds.
const HALF_LEVEL: i32 = 128;
const BRIGHTEST: I16F16 = I16F16::const_from_int(8);

const fn channels(Rgba { r, g, b, .. }: Rgba, factor: i32) -> [i32; 3] {
    [r as i32 * factor, g as i32 * factor, b as i32 * factor]
}

impl<'a, S: Shader, M: Shader> NormalMapped<'a, S, M> {
    /// `surface`, lit by `ambient` everywhere and by `light`, at up to eight times its strength. Together they
    /// may make it brighter than its own colour.
    ///
    /// The mesh needs normals. Its `tangents` are found by [`Vertex::index`]; one that is missing counts
    /// as [`Tangent::X`].
    pub const fn new(
        surface: S,
        map: M,
        tangents: &'a [Tangent],
        ambient: Rgba,
        light: Light,
    ) -> Self {
        let [r, g, b] = channels(ambient, 257);
        let scene = Scene {
            tangents,
            light,
            ambient: [r + HALF_LEVEL, g + HALF_LEVEL, b + HALF_LEVEL],
            tint: channels(light.tint(), 1),
            transform: Affine::IDENTITY,
            mirrors: false,
            sight: Sight::UNPLACED,
        };
        Self {
            surface,
            map,
            shadow: NoShadow,
            gloss: [],
            scene,
        }
    }
}

impl<'a, S: Shader, M: Shader, D: Shadow, const GLEAMS: usize> NormalMapped<'a, S, M, D, GLEAMS> {
    /// Adds a gleam: `color` times the light that falls on a bump, times Blinn and Phong's cosine to the
    /// power `shininess`, which is rounded down to an even number from 2.
    pub fn gloss(self, color: Rgba, shininess: u8) -> NormalMapped<'a, S, M, D, 1> {
        NormalMapped {
            gloss: [Gloss::new(
                color.modulate(self.scene.light.tint()),
                shininess,
            )],
            surface: self.surface,
            map: self.map,
            shadow: self.shadow,
            scene: self.scene,
        }
    }

    /// With its light dimmed by `shadow`.
    pub fn shadow<E: Shadow>(self, shadow: E) -> NormalMapped<'a, S, M, E, GLEAMS> {
        NormalMapped {
            shadow,
            surface: self.surface,
            map: self.map,
            gloss: self.gloss,
            scene: self.scene,
        }
    }
}

impl Scene<'_> {
    fn prepare(&mut self, placement: &Placement<'_>) {
        self.transform = *placement.transform();
        self.sight = Sight::new(placement.camera(), &self.transform);
        let [x, y, z] = [Vec3::X, Vec3::Y, Vec3::Z].map(|axis| self.sight.turn(axis));
        self.mirrors = x.cross(y).normalize().dot(z) < 0;
    }

    /// The map's right, up and out, in the world.
    fn axes(&self, vertex: &Vertex) -> [Vec3; 3] {
        let tangent = self.tangents.get(vertex.index).unwrap_or(&Tangent::X);
        let out = self.sight.turn(vertex.normal);
        // What is at right angles to the tangent moves as a normal does, at any scale.
        let across = self.sight.turn(cross(vertex.normal, tangent.direction));
        let right = cross(across, out).fast_normalize();
        let up = cross(out, right);
        [
            if self.mirrors { -right } else { right },
            if tangent.handedness < 0 { -up } else { up },
            out,
        ]
    }

    /// Along the map's axes, with 24 fraction bits: the way to the light, as long as that is strong, and
    /// the way halfway to the eye.
    #[inline(never)]
    fn directions<const GLEAMS: usize>(&self, vertex: &Vertex) -> (Vec3, [Vec3; GLEAMS]) {
        let axes = self.axes(vertex);
        let local = |direction: Vec3, length: I16F16| {
            let length = i64::from(length.to_bits());
            let part = |i: usize| (i64::from(axes[i].fast_dot(direction).to_bits()) * length) >> 8;
            from_bits([part(0) as i32, part(1) as i32, part(2) as i32])
        };
        let (to_light, strength) = self.light.arrive(self.transform.apply(vertex.position));
        let halfway = [(); GLEAMS].map(|()| {
            let ray = self.sight.ray(self.sight.offset(vertex)).fast_normalize();
            local((to_light - ray).fast_normalize(), I16F16::ONE)
        });
        (
            local(to_light, strength.min(BRIGHTEST) * FULL_LIGHT),
            halfway,
        )
    }
}

/// Of vectors no longer than one.
#[inline(always)]
fn cross(a: Vec3, b: Vec3) -> Vec3 {
    let (a, b) = (to_bits(a), to_bits(b));
    let times = |i: usize, j: usize| (a[i] >> 1).wrapping_mul(b[j] >> 1);
    let part = |i: usize, j: usize| times(i, j).wrapping_sub(times(j, i)) >> 14;
    from_bits([part(1, 2), part(2, 0), part(0, 1)])
}

impl<S: Shader, M: Shader, D: Shadow, const GLEAMS: usize> Shader
    for NormalMapped<'_, S, M, D, GLEAMS>
{
    #[doc(hidden)]
    type Varyings = (
        S::Varyings,
        M::Varyings,
        D::Varyings,
        (Vec3, [Vec3; GLEAMS]),
    );
    type Color = Rgba;

    const DERIVATIVES: bool = S::DERIVATIVES || M::DERIVATIVES;
    const WRITES_DEPTH: bool = S::WRITES_DEPTH;

    fn prepare(&mut self, placement: &Placement<'_>) {
        self.surface.prepare(placement);
        self.map.prepare(placement);
        self.shadow.prepare(placement);
        self.scene.prepare(placement);
    }

    #[inline(always)]
    fn varyings(&self, vertex: &Vertex) -> Self::Varyings {
        (
            self.surface.varyings(vertex),
            self.map.varyings(vertex),
            self.shadow.varyings(vertex),
            self.scene.directions(vertex),
        )
    }

    #[inline(always)]
    fn fragment(&self, fragment: &Fragment<Self::Varyings>) -> Option<Rgba> {
        let texel: Rgba = self.map.fragment(&fragment.map(|all| all.1))?.into();
        let [right, up, out] = channels(texel, 1).map(|part| part - 128);
        // A back face's reversed normal has reversed the other two axes.
        let normal = [if fragment.front_facing { right } else { -right }, up, out];

        let (to_light, halfway) = fragment.varyings.3;
        let [x, y, z] = to_bits(to_light);
        let facing = dot(normal, [x >> 12, y >> 12, z >> 12]);
        // Out of 2^8, up to 16.
        let facing = ((facing + (1 << 10)) >> 11).clamp(0, 0xfff);
        let unshadowed = self.shadow.light(&fragment.map(|all| all.2)).to_bits();
        let facing = (facing * unshadowed.clamp(0, 1 << 16) + (1 << 15)) >> 16;

        // Out of 2^24, like the sums below.
        let mut gleam = [0; 3];
        if let Some((gloss, &halfway)) = self.gloss.first().zip(halfway.first())
            && let Some(strength) = gloss.strength(normal, halfway)
        {
            gleam = channels(gloss.color, (facing * strength as i32) >> 7);
        }

        let color: Rgba = self.surface.fragment(&fragment.map(|all| all.0))?.into();
        let Scene { ambient, tint, .. } = &self.scene;
        let lit = |surface: u8, i: usize| {
            let sum = i32::from(surface) * (ambient[i] + tint[i] * facing) + gleam[i];
            (sum >> 16).clamp(0, 255) as u8
        };
        let Rgba { r, g, b, a } = color;
        Some(Rgba::new(lit(r, 0), lit(g, 1), lit(b, 2), a))
    }

    #[inline(always)]
    fn depth(&self, fragment: &Fragment<Self::Varyings>) -> I16F16 {
        self.surface.depth(&fragment.map(|all| all.0))
    }
}
