//! The shader of every `--shading`. It is one type, because each is compiled for every target.

use smalti::materials::{Environment, Maps, Pbr, Shadow};
use smalti::model::{ModelLight, Surface};
use smalti::texture::Uv;
use smalti::{Affine, Camera, Vec3, Vertex, scalar};
use smalti::{Fragment, I16F16, NormalMatrix, Placement, Rgba, Shader};

use super::lighting::Shading;
use super::shadows::Shadows;

/// A highlight's cosine is squared so many times, which makes Blinn's exponent 32.
const SQUARINGS: u32 = 5;
const GLOSS: I16F16 = scalar(0.5);

/// All the light of a frame.
pub struct Studio<'a> {
    pub shading: Shading,
    pub camera: &'a Camera,
    pub ambient: [I16F16; 3],
    pub lights: Vec<ModelLight<'a>>,
    /// In place of those two.
    pub environment: Option<Environment<'a>>,
    /// Of each light or of the environment's sun, or none.
    pub shadows: Vec<Shadows<'a>>,
}

impl<'a> Studio<'a> {
    pub fn shader(&'a self, surface: Surface<'a>) -> impl Shader + use<'a> {
        let site = Site {
            shadows: self.shadows.first(),
            transform: Affine::IDENTITY,
            normals: NormalMatrix::IDENTITY,
        };
        match &self.environment {
            Some(environment) => Look::Physical(surface.pbr(environment).shadow(site)),
            None => Look::Classic(surface, site, self),
        }
    }

    fn shade(&self, color: Rgba, place: &Fragment<Place>) -> Rgba {
        let (point, mut normal) = unpack(place.varyings);
        if self.shading == Shading::Flat {
            normal = (place.dy.0.normalize()).cross(place.dx.0.normalize());
        }
        let normal = normal.normalize();
        let to_eye = (self.shading == Shading::Phong).then(|| match self.camera.is_perspective() {
            true => (self.camera.eye() - point).normalize(),
            false => -self.camera.forward(),
        });
        let (mut diffuse, mut highlight) = (self.ambient, [I16F16::ZERO; 3]);
        for (number, light) in self.lights.iter().enumerate() {
            let shine = light.shine(point, normal);
            if shine == [I16F16::ZERO; 3] {
                continue;
            }
            let shadows = self.shadows.get(number);
            let share = shadows.map_or(I16F16::ONE, |it| it.light_at(point, normal));
            let glint = to_eye.map_or(I16F16::ZERO, |it| glint(normal, light.toward(point), it));
            for (channel, arrived) in shine.map(|it| it * share).into_iter().enumerate() {
                diffuse[channel] = diffuse[channel].saturating_add(arrived);
                highlight[channel] = arrived.saturating_mul_add(glint, highlight[channel]);
            }
        }
        let channel = |own: u8, at: usize| {
            let [diffuse, highlight] = [diffuse[at], highlight[at]].map(|it| it.min(I16F16::ONE));
            (diffuse * i32::from(own) + highlight * 255)
                .round()
                .saturating_to_num()
        };
        let Rgba { r, g, b, a } = color;
        Rgba::new(channel(r, 0), channel(g, 1), channel(b, 2), a)
    }
}

fn glint(normal: Vec3, to_light: Vec3, to_eye: Vec3) -> I16F16 {
    let cosine = normal.dot((to_light + to_eye).normalize());
    (0..SQUARINGS).fold(cosine.clamp(I16F16::ZERO, I16F16::ONE), |it, _| it * it) * GLOSS
}

/// Half the position in the world, and 256 times the normal: those fit a varying's range and rounding.
type Place = (Vec3, Vec3);

fn unpack((half, normal): Place) -> (Vec3, Vec3) {
    (half + half, normal)
}

/// Finds where a fragment is, and how much of the first light reaches it.
#[derive(Clone, Copy)]
struct Site<'a> {
    shadows: Option<&'a Shadows<'a>>,
    transform: Affine,
    normals: NormalMatrix,
}

impl Shadow for Site<'_> {
    type Varyings = Place;

    fn prepare(&mut self, placement: &Placement<'_>) {
        self.transform = *placement.transform();
        self.normals = NormalMatrix::new(&self.transform.linear);
    }

    fn varyings(&self, vertex: &Vertex) -> Place {
        (
            self.transform.apply(vertex.position) * const { scalar(0.5) },
            self.normals.apply(vertex.normal) * const { scalar(256.0) },
        )
    }

    fn light(&self, fragment: &Fragment<Place>) -> I16F16 {
        let (point, normal) = unpack(fragment.varyings);
        (self.shadows).map_or(I16F16::ONE, |it| it.light_at(point, normal))
    }
}

#[derive(Clone)]
#[expect(
    clippy::large_enum_variant,
    reason = "one is made for each draw, and none is kept"
)]
enum Look<'a, M> {
    Classic(Surface<'a>, Site<'a>, &'a Studio<'a>),
    Physical(Pbr<'a, Surface<'a>, M, Site<'a>>),
}

impl<'a, M: Maps> Shader for Look<'a, M> {
    /// `Pbr`'s. The classic looks use the first two.
    type Varyings = (<Surface<'a> as Shader>::Varyings, Place, [Vec3; 2], Uv);
    type Color = Rgba;

    const DERIVATIVES: bool = true;

    #[inline(never)]
    fn prepare(&mut self, placement: &Placement<'_>) {
        match self {
            Self::Physical(pbr) => pbr.prepare(placement),
            Self::Classic(surface, site, _) => {
                surface.prepare(placement);
                site.prepare(placement);
            }
        }
    }

    #[inline(never)]
    fn varyings(&self, vertex: &Vertex) -> Self::Varyings {
        match self {
            Self::Physical(pbr) => pbr.varyings(vertex),
            Self::Classic(surface, site, _) => {
                let unused = [Vec3::ZERO; 2];
                (
                    surface.varyings(vertex),
                    site.varyings(vertex),
                    unused,
                    vertex.uv,
                )
            }
        }
    }

    #[inline(never)]
    fn fragment(&self, fragment: &Fragment<Self::Varyings>) -> Option<Rgba> {
        match self {
            Self::Physical(pbr) => pbr.fragment(fragment),
            Self::Classic(surface, _, studio) => {
                let color = surface.fragment(&fragment.map(|all| all.0))?;
                Some(studio.shade(color, &fragment.map(|all| all.1)))
            }
        }
    }
}
