//! A model under the light that a shot asks for, with the passes that come before its frame.

use embedded_graphics_core::pixelcolor::Rgb565;
use smalti::cull::Aabb;
use smalti::effects::{AmbientOcclusion, Prepass, Resolution};
use smalti::model::{ModelDraw, ModelLight, Posed};
use smalti::target::{DepthOnly, Target};
use smalti::{Camera, Error, Model, Pass, Renderable, Vec3};

use super::lighting::{Lighting, Shading};
use super::look::Studio;
use super::shadows::{Shadows, Source};
use crate::options::Options;

/// Occlusion reaches the diagonal of the model's box over this.
const OCCLUSION_DIVISOR: i32 = 10;

type Occlusion = (Prepass<Vec<u32>>, AmbientOcclusion<Vec<u32>>);

#[derive(Clone, Copy)]
pub struct Lit<'a> {
    draw: ModelDraw<'a, Posed<'a>>,
    /// Unless the model shades itself.
    studio: Option<&'a Studio<'a>>,
    occlusion: Option<&'a Occlusion>,
}

impl<T: Target> Renderable<T> for Lit<'_> {
    fn submit(&self, pass: &mut Pass<'_, '_, T>) {
        let [opaque, blended] = self.draw.split();
        self.submit_parts(opaque, pass);
        if let Some((prepass, occlusion)) = self.occlusion {
            occlusion.apply(prepass).submit(pass);
        }
        self.submit_parts(blended, pass);
    }
}

impl<'a> Lit<'a> {
    fn submit_parts<T: Target>(&self, parts: ModelDraw<'a, Posed<'a>>, pass: &mut Pass<'_, '_, T>) {
        match self.studio {
            Some(studio) => parts.shade(|it| studio.shader(it)).submit(pass),
            None => parts.submit(pass),
        }
    }
}

/// Draws the shadow maps and the occlusion, and then hands `frame` the scene.
pub fn light<R>(
    (model, camera): (&Model<'_, Posed<'_>>, &Camera),
    lighting: Lighting,
    options: &Options,
    frame: impl FnOnce(Lit<'_>) -> Result<R, Error>,
) -> Result<R, Error> {
    let environment = lighting.surroundings()?;
    let sources: Vec<Source> = match &environment {
        _ if !lighting.shadows => Vec::new(),
        Some(environment) => vec![Source::Toward(environment.toward_sun())],
        None => model.lights().map(source).collect(),
    };
    let mut buffers = vec![Vec::new(); sources.len()];
    let mut memory = options.pass_memory::<DepthOnly>();
    let shadows = (sources.into_iter().zip(&mut buffers)).map(|(source, depths)| {
        Shadows::cast(model, (camera, options.size), source, depths, &mut memory)
    });
    let studio = Studio {
        shading: lighting.shading,
        camera,
        ambient: model.ambient(),
        lights: model.lights().collect(),
        environment,
        shadows: shadows.collect::<Result<_, _>>()?,
    };
    // A coarser level would lie partly in the shadow of the finest, which casts them.
    let draw = model.draw(camera);
    let draw = if lighting.shadows {
        draw.finest()
    } else {
        draw
    };
    let occlusion = lighting
        .ssao
        .then(|| occlude(draw, (model.bounds(), camera), options));
    frame(Lit {
        draw,
        studio: (lighting.shadows || lighting.shading != Shading::Gouraud).then_some(&studio),
        occlusion: occlusion.transpose()?.as_ref(),
    })
}

fn source(light: ModelLight<'_>) -> Source {
    (light.position()).map_or(Source::Toward(light.toward(Vec3::ZERO)), Source::At)
}

fn occlude(
    draw: ModelDraw<'_, Posed<'_>>,
    (bounds, camera): (Aabb, &Camera),
    options: &Options,
) -> Result<Occlusion, Error> {
    let whole = Resolution::new(options.size, 1);
    let [low, high] = bounds.corners();
    let radius = (high - low).length() / OCCLUSION_DIVISOR;
    let mut prepass = Prepass::new(whole, vec![0; Prepass::words(whole)]);
    let mut occlusion = AmbientOcclusion::new(radius, vec![0; AmbientOcclusion::words(whole)]);
    let memory = &mut options.pass_memory::<Rgb565>();
    prepass.render::<Rgb565>(camera, &draw, memory)?;
    occlusion.update(&prepass)?;
    Ok((prepass, occlusion))
}
