//! Ready-made shaders.
//!
//! Three give a surface its colour, and the others wrap any shader:
//!
//! | Wanted | Shader |
//! |---|---|
//! | one colour | `Flat::new(color)` |
//! | the mesh's colours | `VertexColor` |
//! | a texture | `Textured::new(texture)`, or a sampler |
//! | Gouraud lighting | `Lit::new(Flat::new(color), sun)` |
//! | lit and textured | `Lit::new(Textured::new(texture), sun)` |
//! | a texture times a colour | `Product::new(Textured::new(texture), VertexColor)` |
//! | an alpha mask | `Masked::new(Textured::new(texture), 128)` |
//! | alpha blending | any of them, in a draw with `.blend(AlphaBlend)` |

mod combine;
mod lit;
mod surface;

pub use combine::{Masked, Product};
pub use lit::{Lit, Sun};
pub use surface::{Flat, Textured, VertexColor};
