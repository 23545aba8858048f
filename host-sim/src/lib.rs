//! Draws Smalti scenes on the host, exactly as a board would, for a firmware's tests.
//!
//! [`render_scene`], [`render_model`] and [`render_demo`] each give a [`Picture`]. A [`Panel`] gives the
//! one that a display would show, from the bytes that a driver sends it.
//!
//! ```
//! use embedded_graphics_core::{image::GetPixel, pixelcolor::Rgb565, prelude::*};
//! use smalti::{Angle, Camera, Draw, Mesh, Vec3};
//! use smalti_sim::{Options, render_scene};
//!
//! let corners = [Vec3::ints(-1, -1, 0), Vec3::ints(1, -1, 0), Vec3::Y];
//! let triangle = Mesh::new(&corners, &[[0, 1, 2]])?;
//! let camera = Camera::perspective(Angle::degrees(60)).look_at(Vec3::ints(0, 0, 3), Vec3::ZERO);
//! let draw = Draw::new(&triangle, &camera, Rgb565::RED);
//!
//! let options = Options::new(Size::new(320, 240)).background(Rgb565::BLUE);
//! let picture = render_scene(&draw, &options)?;
//! assert_eq!(picture.pixel(Point::new(160, 120)), Some(Rgb565::RED));
//! assert_eq!(picture.pixel(Point::zero()), Some(Rgb565::BLUE));
//!
//! # let temporary = tempfile::tempdir()?;
//! # let folder = temporary.path();
//! picture.save_png(folder.join("triangle.png"))?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The default feature, `cli`, builds the `smalti` command. The library is the same without it, and
//! builds sooner.

// A module imports only those above it.
mod save;

mod options;

mod picture;

mod panel;

mod render;

#[doc(hidden)]
pub mod internal;

pub use options::Options;
pub use panel::{Glass, Misuse, Panel};
pub use picture::Picture;
pub use render::{render_demo, render_model, render_scene};
