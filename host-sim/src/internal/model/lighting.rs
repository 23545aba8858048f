//! How a model is lit, chosen at run time.

use std::sync::LazyLock;

use clap::ValueEnum;
use smalti::Error;
use smalti::materials::Environment;
use smalti_bake::environment::{Baked, Options};

static DAYLIGHT: LazyLock<Baked> = LazyLock::new(|| Options::new().bake_daylight());

/// Where light is worked out, and by which model of a surface.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Shading {
    /// The model's lights on each face's own normal
    Flat,
    /// Its directional lights at each vertex, as firmware draws it by default
    #[default]
    Gouraud,
    /// Its lights at each pixel, with highlights
    Phong,
    /// Metal and roughness under an environment
    Pbr,
}

/// The light on a model.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Lighting {
    /// How lit materials are shaded.
    pub shading: Shading,
    /// A baked environment for [`Shading::Pbr`], or else the built-in sky.
    pub environment: Option<&'static [u8]>,
    /// Whether each light has a shadow map.
    pub shadows: bool,
    /// Whether corners are darkened by ambient occlusion.
    pub ssao: bool,
}

impl Lighting {
    /// What lights the model in place of its own lights, if anything does.
    ///
    /// # Errors
    ///
    /// If the environment's bytes are not valid.
    pub fn surroundings(&self) -> Result<Option<Environment<'static>>, Error> {
        let bytes = || self.environment.unwrap_or_else(|| DAYLIGHT.bytes());
        let found = (self.shading == Shading::Pbr).then(|| Environment::from_bytes(bytes()));
        found.transpose()
    }
}
