//! A demo for each effect.

mod antialias;
mod bloom;
mod carvings;
mod cascades;
mod deferred;
mod foveated;
mod island;
mod lamps;
mod normalmap;
mod oit;
mod pbr;
mod props;
mod reflection;
mod shadows;
mod ssao;
mod ssgi;
mod studio;
mod temple;
mod terrace;
mod tonemap;

use smalti::effects::shadow::{Omnidirectional, Spot};

use crate::Demo;

/// Takes a demo that is chosen at run time.
pub trait Audience {
    /// What it makes of one.
    type Output;

    /// Of the demo `D`.
    fn watch<D: Demo + 'static>(self) -> Self::Output;
}

macro_rules! effects {
    ($($number:literal: $demo:ty,)+) => {
        /// The names of the effects' demos. The boards' firmware does not play them.
        pub const EFFECTS: &[&str] = &[$(<$demo>::NAME),+];

        /// Hands `audience` the demo at this place in [`EFFECTS`].
        pub fn show_effect<A: Audience>(number: usize, audience: A) -> Option<A::Output> {
            match number {
                $($number => Some(audience.watch::<$demo>()),)+
                _ => None,
            }
        }
    };
}

effects! {
    0: antialias::Antialias,
    1: oit::Oit,
    2: deferred::Fireflies,
    3: foveated::Fovea,
    4: tonemap::Tonemap,
    5: shadows::Shadows,
    6: normalmap::Normalmap,
    7: reflection::Reflection,
    8: pbr::Bearing,
    9: ssao::Ssao,
    10: ssgi::Ssgi,
    11: bloom::Neon,
    12: lamps::Night<Spot>,
    13: lamps::Night<Omnidirectional>,
    14: cascades::Avenue,
    15: island::Island,
}
