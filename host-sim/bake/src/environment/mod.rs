//! Turns HDR images into the environments that light `smalti::materials::Pbr`.
//!
//! ```
//! use smalti_bake::environment::Options;
//!
//! # let folder = tempfile::tempdir()?;
//! # std::env::set_current_dir(&folder)?;
//! # std::fs::write("overcast.hdr", b"#?RADIANCE\n\n-Y 1 +X 1\n\x80\x80\x80\x81")?;
//! let baked = Options::new().side(8).bake("overcast.hdr")?;
//! assert_eq!(baked.bytes().len(), 24_804);
//! baked.save("overcast.smenv")?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! No step draws random samples or calls the host's maths library, so any host gives the same bytes.

mod blob;
mod brdf;
mod daylight;
mod gather;
mod panorama;
mod source;
mod sun;

use std::path::{Path, PathBuf};
use std::{fmt, io};

use smalti::materials::Environment;

use self::panorama::Panorama;
use self::source::Source;
use crate::error::{Cause, Error};
use crate::{build_script, save};

/// How to bake an environment.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Options {
    side: u32,
}

impl Default for Options {
    fn default() -> Self {
        Self { side: 64 }
    }
}

impl Options {
    /// The default.
    pub fn new() -> Self {
        Self::default()
    }

    /// The side of the sharpest cube map, which mirrors and backgrounds show. It is kept between 8 and
    /// 256, and starts at 64. A blob takes 67 KiB at 32, 213 KiB at 64 and 2.3 MiB at 256.
    pub fn side(mut self, side: u32) -> Self {
        self.side = side.clamp(8, 256);
        self
    }

    /// Bakes an equirectangular Radiance image, whose top is +y and whose middle is -z. Its light is scaled
    /// to a mean luminance of a half. A file that is already baked is validated and returned as it is.
    ///
    /// # Errors
    ///
    /// If the file is missing, truncated, malformed, unsupported or too large.
    pub fn bake(&self, path: impl AsRef<Path>) -> Result<Baked, Error> {
        let path = path.as_ref();
        let bytes = self.blob(path).map_err(|cause| Error::new(path, cause))?;
        Ok(Baked {
            bytes,
            input: Some(path.to_owned()),
        })
    }

    fn blob(&self, path: &Path) -> Result<Vec<u8>, Cause> {
        Ok(match source::read(path)? {
            Source::Baked(bytes) => bytes,
            Source::Image(image) => blob::encode(Panorama::of_image(&image, self.side), self.side),
        })
    }

    /// Bakes the built-in sky: an afternoon sun, clouds, hills and a plain.
    pub fn bake_daylight(&self) -> Baked {
        let panorama = Panorama::of_directions(daylight::radiance, self.side);
        Baked {
            bytes: blob::encode(panorama, self.side),
            input: None,
        }
    }

    /// Bakes an image from a build script, to `OUT_DIR/<stem>.smenv`, as
    /// [`build`](crate::Options::build) does a model. Firmware then has it as
    /// `include_bytes!(concat!(env!("OUT_DIR"), "/studio.smenv"))`.
    ///
    /// # Panics
    ///
    /// Outside a build script, where `OUT_DIR` is not set.
    pub fn build(&self, path: impl AsRef<Path>) {
        let path = path.as_ref();
        let baked = self.bake(path);
        let outcome = baked.as_ref().map(|it| (it.bytes(), &[][..]));
        build_script::deliver(path, "smenv", outcome, &[path.to_owned()]);
    }
}

/// The built-in sky's linear red, green and blue in a direction of length one. It is for Smalti's own
/// tests, and no part of the API.
#[doc(hidden)]
pub fn daylight(direction: [f64; 3]) -> [f64; 3] {
    daylight::radiance(direction.into()).into()
}

/// A valid baked environment.
#[derive(Clone)]
pub struct Baked {
    bytes: Vec<u8>,
    input: Option<PathBuf>,
}

impl Baked {
    /// The environment, ready to light with.
    pub fn environment(&self) -> Environment<'_> {
        Environment::from_bytes(&self.bytes).expect("the blob was valid when it was made")
    }

    /// The blob.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Writes the blob to a file, whole or not at all.
    ///
    /// # Errors
    ///
    /// If the file cannot be written, or is the one that was baked. The error names it.
    pub fn save(&self, path: impl AsRef<Path>) -> io::Result<()> {
        save::replace(path.as_ref(), &self.bytes, self.input.as_slice())
    }
}

impl fmt::Debug for Baked {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Baked")
            .field("length", &self.bytes.len())
            .field("input", &self.input)
            .finish_non_exhaustive()
    }
}
