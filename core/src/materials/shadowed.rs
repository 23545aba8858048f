//! Lighting by one light that casts shadows.

use fixed::types::{I12F20, I16F16};

use super::{Light, Shadow};
use crate::{Affine, Fragment, NormalMatrix, Placement, Rgba, Shader, Vec3, Vertex};

/// A shader's colour times the ambient light, and as much of one [`Light`] as a [`Shadow`] lets through.
///
/// For more lights, draw again with a black ambient, [`Additive`](crate::state::Additive) and a depth test
/// that lets equals pass.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Shadowed<'a, S, W, const PER_PIXEL: bool = false> {
    surface: S,
    shadow: W,
    scene: Scene<'a>,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
struct Scene<'a> {
    light: &'a Light,
    /// Red, green and blue, out of 2^18.
    ambient: [u32; 3],
    /// The light's, out of 256.
    tint: [u32; 3],
    transform: Affine,
    normals: NormalMatrix,
    /// Towards a directional light in the mesh's own space, which spares moving each vertex.
    ray: Option<Vec3>,
}

impl<'a, S: Shader, W: Shadow> Shadowed<'a, S, W> {
    /// The light is found at each vertex, and the shadow at each pixel. The mesh needs normals.
    pub const fn new(surface: S, ambient: Rgba, light: &'a Light, shadow: W) -> Self {
        const fn scaled(Rgba { r, g, b, .. }: Rgba, white: u32) -> [u32; 3] {
            const fn channel(value: u8, white: u32) -> u32 {
                (value as u32 * white + 127) / 255
            }
            [channel(r, white), channel(g, white), channel(b, white)]
        }
        let scene = Scene {
            light,
            ambient: scaled(ambient, 1 << 18),
            tint: scaled(light.tint(), 256),
            transform: Affine::IDENTITY,
            normals: NormalMatrix::IDENTITY,
            ray: None,
        };
        Self {
            surface,
            shadow,
            scene,
        }
    }

    /// With the light found at each pixel too: slower, but spots and lamps show on large triangles.
    pub fn per_pixel(self) -> Shadowed<'a, S, W, true> {
        Shadowed {
            surface: self.surface,
            shadow: self.shadow,
            scene: self.scene,
        }
    }
}

impl Scene<'_> {
    fn prepare(&mut self, placement: &Placement<'_>) {
        self.transform = *placement.transform();
        self.normals = NormalMatrix::new(&self.transform.linear);
        self.ray = match self.light.is_directional() {
            true => self.normals.pull_back(self.light.arrive(Vec3::ZERO).0),
            false => None,
        };
    }

    fn in_world(&self, vertex: &Vertex) -> (Vec3, Vec3) {
        (
            self.transform.apply(vertex.position),
            self.normals.apply(vertex.normal),
        )
    }

    /// From -64 to 64. It is negative where the surface faces away, so that interpolation finds where
    /// the light ends.
    fn falling_on(&self, (position, normal): (Vec3, Vec3)) -> I12F20 {
        let (toward, strength) = self.light.arrive(position);
        let facing = normal.fast_dot(toward).clamp(-I16F16::ONE, I16F16::ONE);
        I12F20::from_bits((strength * facing).to_bits() << 4)
    }

    /// The shadow is not asked where no light falls.
    #[inline(always)]
    fn shade(&self, color: Rgba, falling: I12F20, shadow: impl FnOnce() -> I16F16) -> Rgba {
        // Out of 1024.
        let mut direct = (falling.to_bits() >> 10).clamp(0, 0xffff) as u32;
        if direct > 0 {
            direct = direct.wrapping_mul(shadow().to_bits() as u32) >> 16;
        }
        let channel = |own: u8, i: usize| {
            let light = ((self.ambient[i] + self.tint[i] * direct) as i32).clamp(0, (1 << 18) - 1);
            ((i32::from(own) * light + (1 << 17)) >> 18) as u8
        };
        let Rgba { r, g, b, a } = color;
        Rgba::new(channel(r, 0), channel(g, 1), channel(b, 2), a)
    }
}

macro_rules! shared_with_the_surface {
    () => {
        type Color = Rgba;

        const DERIVATIVES: bool = S::DERIVATIVES;
        const WRITES_DEPTH: bool = S::WRITES_DEPTH;

        fn prepare(&mut self, placement: &Placement<'_>) {
            self.surface.prepare(placement);
            self.shadow.prepare(placement);
            self.scene.prepare(placement);
        }

        #[inline(always)]
        fn depth(&self, fragment: &Fragment<Self::Varyings>) -> I16F16 {
            self.surface.depth(&fragment.map(|varyings| varyings.0))
        }
    };
}

impl<S: Shader, W: Shadow> Shader for Shadowed<'_, S, W, false> {
    #[doc(hidden)]
    type Varyings = (S::Varyings, W::Varyings, I12F20);

    shared_with_the_surface!();

    #[inline(always)]
    fn varyings(&self, vertex: &Vertex) -> Self::Varyings {
        (
            self.surface.varyings(vertex),
            self.shadow.varyings(vertex),
            match self.scene.ray {
                Some(ray) => I12F20::from_bits(vertex.normal.fast_dot(ray).to_bits() << 4),
                None => self.scene.falling_on(self.scene.in_world(vertex)),
            },
        )
    }

    #[inline(always)]
    fn fragment(&self, fragment: &Fragment<Self::Varyings>) -> Option<Rgba> {
        let color = (self.surface).fragment(&fragment.map(|varyings| varyings.0))?;
        Some(self.scene.shade(
            color.into(),
            fragment.varyings.2,
            #[inline(always)]
            || self.shadow.light(&fragment.map(|varyings| varyings.1)),
        ))
    }
}

impl<S: Shader, W: Shadow> Shader for Shadowed<'_, S, W, true> {
    /// The surface's, the shadow's, half the position and 256 times the normal: those fit a varying's
    /// range, and its rounding.
    #[doc(hidden)]
    type Varyings = (S::Varyings, W::Varyings, Vec3, Vec3);

    shared_with_the_surface!();

    #[inline(always)]
    fn varyings(&self, vertex: &Vertex) -> Self::Varyings {
        let (position, normal) = self.scene.in_world(vertex);
        (
            self.surface.varyings(vertex),
            self.shadow.varyings(vertex),
            position * (I16F16::ONE / 2),
            normal * I16F16::const_from_int(256),
        )
    }

    #[inline(always)]
    fn fragment(&self, fragment: &Fragment<Self::Varyings>) -> Option<Rgba> {
        let color = (self.surface).fragment(&fragment.map(|varyings| varyings.0))?;
        let (_, _, half, normal) = fragment.varyings;
        Some(
            self.scene.shade(
                color.into(),
                self.scene
                    .falling_on((half + half, normal.fast_normalize())),
                #[inline(always)]
                || self.shadow.light(&fragment.map(|varyings| varyings.1)),
            ),
        )
    }
}
