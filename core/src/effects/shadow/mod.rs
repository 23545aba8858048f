//! Shadow maps, for suns, spots and lamps.
//!
//! A [`ShadowCamera`] draws what casts shadows into a buffer. The [`ShadowMap`] that it gives is a
//! [`Shadow`](crate::materials::Shadow), for materials such as [`Shadowed`](crate::materials::Shadowed).

mod filter;

mod taps;

mod projection;

mod lamp;
mod slab;

mod cascades;
mod cube;
mod directional;
mod spot;

mod map;

mod camera;

pub use camera::ShadowCamera;
pub use cascades::Cascades;
pub use cube::Omnidirectional;
pub use directional::Directional;
pub use map::ShadowMap;
pub use projection::Projection;
pub use spot::Spot;
pub use taps::{Kernel, Taps};
