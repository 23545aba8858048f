//! Turns glTF, GLB, OBJ and STL models into blobs that Smalti draws from flash.
//!
//! ```
//! use smalti_bake::Options;
//!
//! let baked = Options::new().max_texture(128).bake("examples/pyramid.obj")?;
//! assert_eq!(baked.model().triangle_count(), 6);
//! # let folder = tempfile::tempdir()?;
//! # std::env::set_current_dir(&folder)?;
//! baked.save("pyramid.smalti")?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A build script calls [`Options::build`] instead, and [`environment`] bakes HDR images.
//!
//! One version of this crate always makes the same bytes of the same input. A later version may make
//! other bytes, and Smalti still loads the earlier ones.

#[cfg(target_endian = "big")]
compile_error!("baked models are little-endian and are written as they lie in memory");

// A module imports only those above it.
mod error;

mod limits;

mod inputs;

mod save;

mod build_script;

mod options;

mod scene;

mod import;

mod fit;

mod encode;

mod sections;

pub mod summary;

mod baked;

mod pipeline;

pub mod environment;

pub use baked::Baked;
pub use error::{Error, ErrorKind};
pub use options::{Options, ParseTextureFormatError, TextureFormat};
