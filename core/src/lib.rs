//! A GPU's pipeline for microcontroller displays, with no framebuffer, heap or FPU.
//!
//! A frame's draws are binned, and then drawn a tile at a time in memory that the caller lends.
//! A pixel depends only on the scene: tile size, memory and CPU change the time, never the picture.
//!
//! ```
//! use embedded_graphics_core::{pixelcolor::Rgb565, prelude::*};
//! use smalti::{Angle, Camera, Draw, Mesh, Renderer, Affine, Vec3};
//!
//! let corners = [Vec3::ints(-1, -1, 0), Vec3::ints(1, -1, 0), Vec3::Y];
//! let triangle = Mesh::new(&corners, &[[0, 1, 2]])?;
//! let camera = Camera::perspective(Angle::degrees(60)).look_at(Vec3::ints(0, 0, 3), Vec3::ZERO);
//! let pose = Affine::IDENTITY.rotate_y(Angle::degrees(30));
//! let draw = Draw::new(&triangle, camera.place(pose), Rgb565::RED);
//!
//! let mut memory = [0; 16 * 1024];
//! let mut renderer = Renderer::new(Size::new(320, 240), &mut memory)?;
//! let mut frame = renderer.frame(Rgb565::BLACK, &draw);
//! let mut red = 0;
//! while let Some(tile) = frame.next_tile() {
//!     // Or hand the whole frame to a display: `frame.draw_to(&mut display)`.
//!     red += tile.colors().filter(|&color| color == Rgb565::RED).count();
//! }
//! assert!(red > 5000);
//! # Ok::<(), smalti::Error>(())
//! ```
#![no_std]
#![cfg_attr(ram_loops, allow(unsafe_code, reason = "`link_section`"))]

// A module imports only those above it.
mod sealed {
    pub trait Sealed {}
}

#[doc(hidden)]
pub mod format;

mod error;

mod simd;

mod math;

mod color;

pub mod texture;

mod words;

mod varying;

mod mesh;

mod view;

mod clip;

mod raster;

mod kernels;

pub mod target;

pub mod state;

#[cfg(vectors)]
mod stretch;

pub mod output;

mod shader;

mod tiles;

mod bin;

mod cursor;

mod draw;

pub mod cull;

mod render;

pub mod stream;

pub mod materials;

pub mod geometry;

pub mod effects;

pub mod model;

#[cfg(feature = "defmt")]
mod logging;

#[cfg(ram_loops)]
mod ram_loops;

#[cfg(any(test, feature = "kernel-check"))]
mod check;

#[cfg(feature = "kernel-check")]
pub use check::check_kernels;
pub use color::{Color, Radiance, Rgba};
pub use draw::{Draw, Instances, Pass, Renderable, Stats, Windowed};
pub use error::Error;
#[doc(no_inline)]
pub use fixed::{self, types::I16F16};
pub use math::{Affine, Angle, Mat3, NormalMatrix, Quat, Vec2, Vec3, scalar};
pub use mesh::{Mesh, Vertex};
pub use model::Model;
pub use render::{Frame, HalfRenderer, Renderer};
pub use shader::{Fragment, Shader};
pub use varying::{Constant, Varying};
pub use view::{Camera, Placement, Rays};
