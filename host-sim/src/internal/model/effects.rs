//! Anti-aliasing and order-independent transparency, chosen at run time.

use clap::{Args, ValueEnum};
use embedded_graphics_core::pixelcolor::Rgb565;
use smalti::effects::{Fxaa, Pattern, Post, Supersampled};
use smalti::target::{Target, WithApron, WithLayers, WithSamples, WithSums};
use smalti::{Error, Renderable};

use super::lit::Lit;
use crate::options::Options;
use crate::render::{Capture, capture_scene};

/// How edges are smoothed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum AntiAliasing {
    /// One sample a pixel
    #[default]
    None,
    /// Two samples of coverage and depth, shaded once
    Msaa2,
    /// Four samples of coverage and depth, shaded once
    Msaa4,
    /// The mean of four pictures, on a rotated grid
    Ssaa4,
    /// A filter that finds edges in the finished picture
    Fxaa,
}

impl AntiAliasing {
    /// Each of them.
    pub const ALL: [Self; 5] = [
        Self::None,
        Self::Msaa2,
        Self::Msaa4,
        Self::Ssaa4,
        Self::Fxaa,
    ];

    /// As `--aa` takes it.
    pub const fn name(self) -> &'static str {
        ["none", "msaa2", "msaa4", "ssaa4", "fxaa"][self as usize]
    }
}

/// The effects that any model can be drawn with.
#[derive(Args, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effects {
    /// How to smooth a model's edges
    #[arg(
        long,
        value_enum,
        default_value_t,
        value_name = "MODE",
        ignore_case = true
    )]
    pub aa: AntiAliasing,
    /// Sort a model's translucent surfaces at each pixel, in four layers
    #[arg(long)]
    pub oit: bool,
}

impl Effects {
    /// Neither.
    pub const NONE: Self = Self {
        aa: AntiAliasing::None,
        oit: false,
    };

    pub(super) fn capture(self, scene: Lit<'_>, options: &Options) -> Result<Capture, Error> {
        match self.aa {
            AntiAliasing::None => self.on::<Rgb565>(scene, options),
            AntiAliasing::Msaa2 => self.on::<WithSamples<2>>(scene, options),
            AntiAliasing::Msaa4 => self.on::<WithSamples<4>>(scene, options),
            AntiAliasing::Ssaa4 => self.on::<WithSums>(
                Supersampled::new(scene, Pattern::<4>::ROTATED_GRID),
                options,
            ),
            AntiAliasing::Fxaa => self.on::<WithApron<4>>((scene, Post::new(Fxaa)), options),
        }
    }

    fn on<T: Target<Pixel = u16>>(
        self,
        scene: impl Renderable<T> + Renderable<WithLayers<4, T>>,
        options: &Options,
    ) -> Result<Capture, Error> {
        match self.oit {
            true => capture_scene::<WithLayers<4, T>>(&scene, options),
            false => capture_scene::<T>(&scene, options),
        }
    }
}
