//! From a file to a model: `import` reads it into a `Scene`, which knows no file format, `fit` reduces
//! that, and `encode` turns it into the records of `smalti::format`.

use std::path::{Path, PathBuf};

use smalti::format::{Header, MAGIC};

use crate::baked::Baked;
use crate::error::{Cause, Error, Warnings};
use crate::options::Options;
use crate::{build_script, encode, fit, import, inputs};

/// The most that usual boards have, in MiB.
const LARGE_FLASH: usize = 16;

impl Options {
    /// Bakes a glTF, GLB, OBJ or STL file. One that is already baked is validated and returned as it is.
    ///
    /// # Errors
    ///
    /// If an option is out of range, or if the file or one of its buffers is missing, truncated,
    /// malformed, unsupported or too large.
    pub fn bake(&self, path: impl AsRef<Path>) -> Result<Baked, Error> {
        bake(path.as_ref(), self).0
    }

    /// Bakes a model from a build script, to `OUT_DIR/<stem>.smalti`.
    ///
    /// ```
    /// # let out = tempfile::tempdir()?;
    /// # unsafe { std::env::set_var("OUT_DIR", out.path()) };
    /// smalti_bake::Options::new().build("examples/pyramid.obj");
    /// # assert!(out.path().join("pyramid.smalti").is_file());
    /// # Ok::<(), std::io::Error>(())
    /// ```
    ///
    /// Firmware then has it as `include_model!(concat!(env!("OUT_DIR"), "/pyramid.smalti"))`. Cargo shows
    /// the warnings, and bakes again when any input changes. An error fails the build, and so does a
    /// second model with the same stem.
    ///
    /// # Panics
    ///
    /// Outside a build script, where `OUT_DIR` is not set.
    pub fn build(&self, path: impl AsRef<Path>) {
        let path = path.as_ref();
        let (baked, inputs) = bake(path, self);
        let outcome = baked.as_ref().map(|it| (it.bytes(), it.warnings()));
        build_script::deliver(path, "smalti", outcome, &inputs);
    }
}

/// Also gives the inputs, which a build script needs even after an error.
fn bake(path: &Path, options: &Options) -> (Result<Baked, Error>, Vec<PathBuf>) {
    let mut warnings = Warnings::default();
    let (bytes, inputs) = inputs::record(path, || blob(path, options, &mut warnings));
    let warnings = warnings.into_lines(path);
    let baked = bytes.and_then(|bytes| Ok(Baked::new(&bytes, warnings, inputs.clone())?));
    (baked.map_err(|cause| Error::new(path, cause)), inputs)
}

fn blob(path: &Path, options: &Options, warnings: &mut Warnings) -> Result<Vec<u8>, Cause> {
    options.check()?;
    let source = inputs::read(path).map_err(Cause::Read)?;
    if source.starts_with(&MAGIC) {
        warn_of_unused_options(&source, options, warnings);
        return Ok(source);
    }
    let mut scene = import::scene(path, &source, options.is_pbr, warnings)?;
    drop(source);
    fit::apply(&mut scene, options, warnings);
    let bytes = encode::blob(&scene, options, warnings)?;
    if bytes.len() > LARGE_FLASH << 20 {
        warnings.push(format!(
            "the baked model takes {:.1} MiB, and few boards have more than {LARGE_FLASH}; \
             shrink it with the max-texture, texture-format or max-triangles option",
            bytes.len() as f64 / f64::from(1 << 20)
        ));
    }
    Ok(bytes)
}

fn warn_of_unused_options(baked: &[u8], options: &Options, warnings: &mut Warnings) {
    if *options != Options::new().pbr(options.is_pbr) {
        warnings.push("the model is already baked, so the options do not apply");
    }
    let header = baked.get(..size_of::<Header>());
    let header: Option<Header> = header.map(bytemuck::pod_read_unaligned);
    if options.is_pbr && header.is_some_and(|it| it.maps.count < it.materials.count) {
        warnings.push("the model was baked without the pbr option, so it has no maps or emission");
    }
}
