//! Lighting by any number of coloured lights, with highlights, at each vertex or each pixel.

use fixed::types::I16F16;

use super::{Highlight, Light};
use crate::color::Rgba;
use crate::math::{Affine, NormalMatrix, Vec3, curves};
use crate::mesh::Vertex;
use crate::sealed::Sealed;
use crate::shader::{Fragment, Shader};
use crate::varying::Varying;
use crate::view::Placement;

/// Red, green and blue, from 0 to 1.
type Rgb = [I16F16; 3];

/// A shader's colour times the light that reaches it, plus highlights. For one white light and no
/// highlight, [`Lit`](super::Lit) is several times quicker.
///
/// ```
/// # use smalti::materials::{Highlight, Light, Shaded};
/// # use smalti::{Rgba, Vec3, scalar};
/// let lights = [Light::point(Vec3::ints(0, 4, 2)).color(Rgba::rgb(255, 220, 180))];
/// let glossy = Shaded::new(Rgba::rgb(200, 30, 30), Rgba::rgb(40, 40, 50), &lights)
///     .highlight(Highlight::blinn_phong(Rgba::WHITE, scalar(40.0)))
///     .per_pixel();
/// ```
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Shaded<'a, S, H = Matte, const PER_PIXEL: bool = false> {
    surface: S,
    scene: Scene<'a>,
    finish: H,
}

/// A [`Shaded`] surface's finish: [`Matte`] or a [`Highlight`].
pub trait Finish: Copy + Sealed {
    #[doc(hidden)]
    type Gleam: Varying;

    #[doc(hidden)]
    fn highlight(&self) -> Option<&Highlight>;

    #[doc(hidden)]
    fn pack(gleam: Rgb) -> Self::Gleam;

    #[doc(hidden)]
    fn unpack(gleam: Self::Gleam) -> Rgb;
}

/// No highlight.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Matte;

impl Sealed for Matte {}

impl Finish for Matte {
    type Gleam = ();

    fn highlight(&self) -> Option<&Highlight> {
        None
    }

    fn pack(_: Rgb) {}

    fn unpack((): ()) -> Rgb {
        [I16F16::ZERO; 3]
    }
}

impl Sealed for Highlight {}

impl Finish for Highlight {
    type Gleam = Rgb;

    fn highlight(&self) -> Option<&Highlight> {
        Some(self)
    }

    fn pack(gleam: Rgb) -> Rgb {
        gleam
    }

    fn unpack(gleam: Rgb) -> Rgb {
        gleam
    }
}

impl<'a, S: Shader> Shaded<'a, S> {
    /// `surface`, lit at each vertex by `lights`, and by `ambient` everywhere. The mesh needs normals.
    pub const fn new(surface: S, ambient: Rgba, lights: &'a [Light]) -> Self {
        let (transform, normals) = (Affine::IDENTITY, NormalMatrix::IDENTITY);
        let scene = Scene {
            ambient,
            lights,
            transform,
            normals,
            eye: Vec3::ZERO,
            perspective: true,
        };
        Self {
            surface,
            scene,
            finish: Matte,
        }
    }
}

impl<'a, S: Shader, H: Finish, const PER_PIXEL: bool> Shaded<'a, S, H, PER_PIXEL> {
    /// With this highlight.
    pub fn highlight(self, finish: Highlight) -> Shaded<'a, S, Highlight, PER_PIXEL> {
        Shaded {
            surface: self.surface,
            scene: self.scene,
            finish,
        }
    }

    /// Lit at each pixel instead: slower, but small highlights and spots show on large triangles.
    pub fn per_pixel(self) -> Shaded<'a, S, H, true> {
        Shaded {
            surface: self.surface,
            scene: self.scene,
            finish: self.finish,
        }
    }
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
struct Scene<'a> {
    ambient: Rgba,
    lights: &'a [Light],
    transform: Affine,
    normals: NormalMatrix,
    /// Where the eye is; or, without perspective, the direction towards it.
    eye: Vec3,
    perspective: bool,
}

impl Scene<'_> {
    fn prepare(&mut self, placement: &Placement<'_>) {
        let camera = placement.camera();
        (self.transform, self.perspective) = (*placement.transform(), camera.is_perspective());
        self.normals = NormalMatrix::new(&self.transform.linear);
        self.eye = if self.perspective {
            camera.eye()
        } else {
            -camera.forward()
        };
    }

    /// The light that multiplies the surface, and the gleam that is added, at a point of the world.
    #[inline(always)]
    fn light(&self, position: Vec3, normal: Vec3, highlight: Option<&Highlight>) -> (Rgb, Rgb) {
        let normal = curves::direction(normal).0;
        let to_eye = highlight.map(|_| {
            if self.perspective {
                curves::direction(self.eye - position).0
            } else {
                self.eye
            }
        });
        let (mut diffuse, mut gleam) = ([I16F16::ZERO; 3], [I16F16::ZERO; 3]);
        add(&mut diffuse, self.ambient, I16F16::ONE);
        for light in self.lights {
            let (to_light, strength) = light.arrive(position);
            let facing = curves::cosine(normal, to_light);
            if facing > I16F16::ZERO && strength > I16F16::ZERO {
                add(&mut diffuse, light.color, strength * facing);
                if let Some((highlight, to_eye)) = highlight.zip(to_eye) {
                    let amount = strength * highlight.strength(normal, to_light, to_eye);
                    add(&mut gleam, light.color.modulate(highlight.color), amount);
                }
            }
        }
        (diffuse, gleam)
    }
}

/// Adds `amount`, which is below 100, of `color`, up to white.
fn add(total: &mut Rgb, color: Rgba, amount: I16F16) {
    for (total, channel) in total.iter_mut().zip([color.r, color.g, color.b]) {
        let part = (amount * i32::from(channel)).to_bits();
        *total = (*total + I16F16::from_bits((part >> 8) + (part >> 16))).min(I16F16::ONE);
    }
}

#[inline(always)]
fn combine(Rgba { r, g, b, a }: Rgba, (diffuse, gleam): (Rgb, Rgb)) -> Rgba {
    let channel = |surface: u8, i: usize| {
        let sum = diffuse[i]
            .wrapping_mul_int(surface.into())
            .wrapping_add(gleam[i].wrapping_mul_int(255));
        (sum.to_bits().wrapping_add(1 << 15) >> 16).clamp(0, 255) as u8
    };
    Rgba::new(channel(r, 0), channel(g, 1), channel(b, 2), a)
}

macro_rules! shared_with_the_surface {
    () => {
        type Color = Rgba;

        const DERIVATIVES: bool = S::DERIVATIVES;
        const WRITES_DEPTH: bool = S::WRITES_DEPTH;

        fn prepare(&mut self, placement: &Placement<'_>) {
            self.surface.prepare(placement);
            self.scene.prepare(placement);
        }

        #[inline(always)]
        fn depth(&self, fragment: &Fragment<Self::Varyings>) -> I16F16 {
            self.surface.depth(&fragment.map(|varyings| varyings.0))
        }
    };
}

impl<S: Shader, H: Finish> Shader for Shaded<'_, S, H, false> {
    #[doc(hidden)]
    type Varyings = (S::Varyings, Rgb, H::Gleam);

    shared_with_the_surface!();

    #[inline(always)]
    fn varyings(&self, vertex: &Vertex) -> Self::Varyings {
        let Scene {
            transform, normals, ..
        } = &self.scene;
        let (position, normal) = (
            transform.apply(vertex.position),
            normals.apply(vertex.normal),
        );
        let (diffuse, gleam) = self.scene.light(position, normal, self.finish.highlight());
        (self.surface.varyings(vertex), diffuse, H::pack(gleam))
    }

    #[inline(always)]
    fn fragment(&self, fragment: &Fragment<Self::Varyings>) -> Option<Rgba> {
        let color = self
            .surface
            .fragment(&fragment.map(|varyings| varyings.0))?;
        Some(combine(
            color.into(),
            (fragment.varyings.1, H::unpack(fragment.varyings.2)),
        ))
    }
}

impl<S: Shader, H: Finish> Shader for Shaded<'_, S, H, true> {
    /// The surface's, half the position and 256 times the normal: those fit a varying's range, and
    /// its rounding.
    #[doc(hidden)]
    type Varyings = (S::Varyings, Vec3, Vec3);

    shared_with_the_surface!();

    #[inline(always)]
    fn varyings(&self, vertex: &Vertex) -> Self::Varyings {
        let Scene {
            transform, normals, ..
        } = &self.scene;
        let half = Varying::zip([transform.apply(vertex.position)], &|[part]| part >> 1);
        let normal = Varying::zip([normals.apply(vertex.normal)], &|[part]| part << 8);
        (self.surface.varyings(vertex), half, normal)
    }

    #[inline(always)]
    fn fragment(&self, fragment: &Fragment<Self::Varyings>) -> Option<Rgba> {
        let color = self
            .surface
            .fragment(&fragment.map(|varyings| varyings.0))?;
        let (_, half, normal) = fragment.varyings;
        Some(combine(
            color.into(),
            self.scene
                .light(half + half, normal, self.finish.highlight()),
        ))
    }
}
