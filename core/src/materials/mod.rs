//! Ready-made shaders.
//!
//! Some give a surface its colour, and the others wrap any shader:
//!
//! | Wanted | Shader |
//! |---|---|
//! | one colour | the colour itself: an [`Rgba`](crate::Rgba), or an `Rgb565` or `Rgb888` of embedded-graphics |
//! | the mesh's colours | `VertexColor` |
//! | a texture | `Textured::new(texture)`, or a sampler |
//! | Gouraud lighting | `Lit::new(color, sun)` |
//! | lit and textured | `Lit::new(Textured::new(texture), sun)` |
//! | coloured, point or spot lights; highlights | `Shaded::new(surface, ambient, &lights)` |
//! | metal or paint under a sky | `Pbr::new(surface, &environment)` |
//! | a normal map | `NormalMapped::new(surface, Textured::new(normals), &tangents, ambient, light)` |
//! | a light map | `Product::new(surface, LightMap::new(texture))` |
//! | chrome | `Mirror::new(&cube_map)` |
//! | glass | `Fresnel::new(Refractive::new(..), Mirror::new(&cube_map), head_on)` |
//! | a light that casts shadows | `Shadowed::new(surface, ambient, &light, map)` |
//! | fog | `Fogged::new(surface, fog)` |
//! | a texture times a colour | `Product::new(Textured::new(texture), VertexColor)` |
//! | an alpha mask | `Masked::new(Textured::new(texture), 128)` |
//! | alpha blending | any of them, in a draw with `.blend(AlphaBlend)` |
//!
//! Varyings that these pages do not show may change between releases.

mod combine;
mod fog;
mod gloss;
mod light;
mod light_map;
mod lit;
mod normal_map;
mod pbr;
mod reflection;
mod refraction;
mod shaded;
mod shadow;
mod shadowed;
mod sight;
mod surface;
mod tangent;

pub use combine::{Masked, Product};
pub use fog::{Fog, Fogged};
pub use light::{Highlight, Light};
pub use light_map::LightMap;
pub use lit::{Lit, Sun};
pub use normal_map::NormalMapped;
pub use pbr::{Environment, Maps, NoMaps, Pbr};
pub use reflection::{Fresnel, Mirror, Surroundings};
pub use refraction::Refractive;
pub use shaded::{Finish, Matte, Shaded};
pub use shadow::{NoShadow, Shadow};
pub use shadowed::Shadowed;
pub use surface::{Textured, VertexColor};
pub use tangent::Tangent;

pub use crate::draw::{Compact, FlatVaryings, ScreenLinear};
