//! A shadow map for each of a model's lights.

use embedded_graphics_core::geometry::Size;
use smalti::cull::Aabb;
use smalti::effects::shadow::{Cascades, Directional, Omnidirectional, ShadowCamera, ShadowMap};
use smalti::model::Posed;
use smalti::state::Cull;
use smalti::target::DepthOnly;
use smalti::{Camera, Draw, Error, I16F16, Model, Pass, Renderable, Vec3, scalar};

const SUN_SIDE: usize = 1024;
const LAMP_TEXELS: usize = ShadowCamera::<Omnidirectional>::texels(512);
/// A lamp's map misses what is within a 64th of its reach. A second, so many times smaller, has that.
const INNER_DIVISOR: i32 = 48;

/// Where a light comes from.
#[derive(Clone, Copy)]
pub enum Source {
    Toward(Vec3),
    At(Vec3),
}

pub enum Shadows<'a> {
    Sun(ShadowMap<'a, Directional>),
    Cascades(ShadowMap<'a, Cascades<4>>),
    Lamp([ShadowMap<'a, Omnidirectional>; 2]),
}

impl<'a> Shadows<'a> {
    /// Draws those of a model's opaque parts into `depths`, which grows to hold them.
    pub fn cast(
        model: &Model<'_, Posed<'_>>,
        (camera, screen): (&Camera, Size),
        source: Source,
        depths: &'a mut Vec<u16>,
        memory: &mut [u8],
    ) -> Result<Self, Error> {
        // What the light sees from behind casts none, so a room that is open to the eye is open to it too.
        let casters = |camera: &Camera, pass: &mut Pass<'_, '_, DepthOnly>| {
            for part in model.parts().filter(|part| !part.is_blended()) {
                let draw = Draw::new(part.mesh(), camera.place(part.transform()), part.surface());
                let cull = if part.is_two_sided() {
                    Cull::None
                } else {
                    Cull::Back
                };
                draw.cull(cull).submit(pass);
            }
        };
        let bounds = model.bounds();
        Ok(match source {
            Source::Toward(toward) if is_among(camera, bounds) => {
                depths.resize(ShadowCamera::<Cascades<4>>::texels(SUN_SIDE), 0);
                let light = ShadowCamera::directional(toward, bounds).cascades(camera, screen);
                Self::Cascades(light.render(depths, memory, casters)?)
            }
            Source::Toward(toward) => {
                depths.resize(ShadowCamera::<Directional>::texels(SUN_SIDE), 0);
                let light = ShadowCamera::directional(toward, bounds);
                Self::Sun(light.render(depths, memory, casters)?)
            }
            Source::At(position) => {
                depths.resize(2 * LAMP_TEXELS, 0);
                let (outer, inner) = depths.split_at_mut(LAMP_TEXELS);
                let offsets = bounds.corners().map(|corner| corner - position);
                let parts = offsets.into_iter().flat_map(|it| [it.x, it.y, it.z]);
                let farthest = parts.fold(I16F16::ONE, |most, it| most.max(it.saturating_abs()));
                let reach = farthest.saturating_add(farthest / 16);
                let mut cast = |reach, depths| {
                    ShadowCamera::point(position, reach).render(depths, memory, casters)
                };
                Self::Lamp([cast(reach, outer)?, cast(reach / INNER_DIVISOR, inner)?])
            }
        })
    }

    /// From 0 in full shadow to 1.
    pub fn light_at(&self, point: Vec3, normal: Vec3) -> I16F16 {
        match self {
            Self::Sun(map) => map.light_at(point, normal),
            Self::Cascades(map) => map.light_at(point, normal),
            Self::Lamp([outer, inner]) => {
                (outer.light_at(point, normal)).min(inner.light_at(point, normal))
            }
        }
    }
}

/// Whether the eye is so near that one map of the whole box would look coarse.
fn is_among(camera: &Camera, bounds: Aabb) -> bool {
    let [low, high] = bounds.corners();
    let half = (high - low) * const { scalar(0.5) };
    camera.is_perspective() && (camera.eye() - (low + half)).length() < half.length()
}
