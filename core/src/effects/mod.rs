//! Work that takes megabytes on a framebuffer: anti-aliasing, deferred light, filters, shadows and more.
//!
//! Most effects are a [`Renderable`](crate::Renderable) that acts where it stands among a frame's draws,
//! on a [target](crate::target) with room for it. On a target without that room, `cargo build` fails
//! and says what is missing; `cargo check` does not notice. The manual's page of effects gives the cost of each.

mod accumulation;
mod average;
mod coarse;
mod deferred;
mod displacement;
mod fxaa;
mod history;
mod jitter;
mod lens;
mod motion;
mod outline;
mod post;
mod reflection_probe;
mod resolve;
mod screen;
pub mod shadow;
mod skybox;
mod stage;
mod temporal;
mod texture_space;
mod tone;
mod without_extras;

pub use accumulation::Accumulation;
pub use average::{Average, Supersampled};
pub use coarse::{Coarse, Foveated, Rate, Rates};
pub use deferred::{Deferred, Forward, Lighting, Lights, PointLight};
pub use displacement::Displacement;
pub use fxaa::Fxaa;
pub use jitter::{Jittered, Offset, Pattern};
pub use lens::Lens;
pub use outline::Outline;
pub use post::{Filter, PixelRef, Post};
pub use reflection_probe::ReflectionProbe;
pub use screen::{
    AmbientOcclusion, Bloom, ContactShadows, GlobalIllumination, Prepass, Reflective, Resolution,
};
pub use skybox::Skybox;
pub use stage::{Buffers, Stage, Surfaces};
pub use temporal::Temporal;
pub use texture_space::TextureSpace;
pub use tone::{ToneCurve, ToneMap};
pub use without_extras::WithoutExtras;
