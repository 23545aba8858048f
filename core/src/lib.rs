//! A GPU's pipeline for microcontroller displays, with no framebuffer, heap or FPU.
//!
//! A frame's draws are binned, and then drawn a tile at a time in memory that the caller lends.
//! A pixel depends only on the scene: tile size, memory and CPU change the time, never the picture.
//!
//! ```
//! use embedded_graphics_core::{pixelcolor::Rgb565, prelude::*};
//! use smalti::materials::{Lit, Sun};
//! use smalti::{Affine, Angle, Camera, Draw, Mesh, Renderer, Vec3};
//!
//! let camera = Camera::perspective(Angle::degrees(60)).look_at(Vec3::ints(2, 2, 4), Vec3::ZERO);
//! let turn = Affine::IDENTITY.rotate_y(Angle::degrees(20));
//! let paint = Lit::new(Rgb565::RED, Sun::new(Vec3::ints(1, 3, 2)));
//! let cube = Draw::new(&Mesh::CUBE, camera.place(turn), paint);
//!
//! let mut memory = [0; 24 * 1024];
//! let mut renderer = Renderer::new(Size::new(320, 240), &mut memory)?;
//! let mut frame = renderer.frame(Rgb565::BLACK, &cube);
//! // `frame.draw_to(&mut display)` would hand every tile to an embedded-graphics display.
//! let mut covered = 0;
//! while let Some(tile) = frame.next_tile() {
//!     covered += tile.colors().filter(|&color| color != Rgb565::BLACK).count();
//! }
//! assert!(covered > 5000);
//! # Ok::<(), smalti::Error>(())
//! ```
//!
//! | To | See |
//! |---|---|
//! | draw a file from Blender | [`Model`], and the crate `smalti-bake` |
//! | draw your own triangles, lines or points | [`Mesh`] and [`geometry`] |
//! | colour, texture or light them | [`materials`] and [`texture`], or write a [`Shader`] |
//! | blend, or test depth and stencil | [`Draw`] and [`state`] |
//! | draw several things | [`Renderable`] |
//! | put text over the picture | [`output::Tile`] |
//! | send tiles by DMA | [`stream`] |
//! | add anti-aliasing, shadows or reflections | [`effects`] and [`target`] |
//! | do less work | [`cull`] and [`Renderer::split`] |
//!
//! # Numbers
//!
//! Lengths and factors are [`I16F16`], which runs to ±32,768 in steps of 1/65,536. It multiplies, divides and
//! compares with whole numbers, and [`scalar`] makes one of a literal: `scalar(0.25)`. `to_num()` converts
//! between it and the other types of [`fixed`].
//!
//! # Cargo features
//!
//! None is on by default, and none changes a pixel.
//!
//! | Feature | Adds |
//! |---|---|
//! | `defmt` | `defmt::Format` for public types |
//! | `micromath` | Conversions from and to its vectors and quaternions |
//! | `dsp` | Kernels for a Cortex-M33 that has the DSP extension. A Cortex-M4 or M7 always gets them |
//! | `helium` | Kernels for a Cortex-M52, M55 or M85, which `-Ctarget-cpu` must name |
//! | `wide` | Kernels for x86-64 and AArch64 |
//! | `ram-loops` | On bare metal, runs the hot loops from RAM |
//! | `kernel-check` | `check_kernels`, which tests this CPU's kernels |
//!
//! What this documentation does not show is not part of the API, and may change in any release.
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

mod bins;

mod cursor;

mod draw;

pub mod cull;

mod render;

pub mod stream;

pub mod materials;

pub mod geometry;

pub mod effects;

pub mod model;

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
