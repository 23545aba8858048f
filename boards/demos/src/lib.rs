//! Scenes made in code, shared by the simulator and the boards.
//!
//! The compiler builds their meshes and textures, so they lie in flash and cost no RAM.
#![no_std]

mod city;
mod lathe;
mod mosaic;
mod still_life;

pub use city::{City, Savings};
pub use still_life::StillLife;

/// Unwraps in a constant, where a failure stops the build.
const fn checked<T: Copy>(result: Result<T, smalti::Error>) -> T {
    match result {
        Ok(value) => value,
        Err(_) => panic!("a demo's mesh or texture is invalid"),
    }
}
