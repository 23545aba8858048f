//! A model's blob, with what was learnt in making it.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use smalti::Model;
use smalti::model::Pose;

use crate::save;
use crate::sections::Sections;
use crate::summary::Summary;

/// A valid baked model, as [`Options::bake`](crate::Options::bake) gives it.
#[derive(Clone)]
pub struct Baked {
    /// Words, because a model is read in place and must be aligned.
    words: Vec<u32>,
    length: usize,
    warnings: Vec<String>,
    inputs: Vec<PathBuf>,
}

impl Baked {
    pub(crate) fn new(
        bytes: &[u8],
        warnings: Vec<String>,
        inputs: Vec<PathBuf>,
    ) -> Result<Self, smalti::Error> {
        let length = bytes.len();
        let mut words = vec![0; length.div_ceil(4)];
        bytemuck::cast_slice_mut(&mut words)[..length].copy_from_slice(bytes);
        let baked = Self {
            words,
            length,
            warnings,
            inputs,
        };
        let model = Model::from_bytes(baked.bytes())?;
        Pose::new(&model, &mut vec![0; model.pose_bytes()])?;
        if !Sections(baked.bytes()).has_valid_maps() {
            return Err(smalti::Error::Corrupt("maps"));
        }
        Ok(baked)
    }

    /// The model, ready to draw. Each call reads the whole blob once, as firmware does at start-up.
    pub fn model(&self) -> Model<'_> {
        Model::from_bytes(self.bytes()).expect("the blob was valid when it was made")
    }

    /// The blob, aligned to four bytes.
    pub fn bytes(&self) -> &[u8] {
        &bytemuck::cast_slice(&self.words)[..self.length]
    }

    /// What it holds, and what that costs.
    ///
    /// ```
    /// let summary = smalti_bake::Options::new().bake("examples/pyramid.obj")?.summary();
    /// assert!(summary.flash_bytes < 4096);
    /// assert_eq!(summary.parts[0].name, "Pyramid");
    /// # Ok::<(), smalti_bake::Error>(())
    /// ```
    pub fn summary(&self) -> Summary {
        Summary::new(&self.model(), Sections(self.bytes()))
    }

    /// What was left out or changed. Each is one line that names the file and is safe to print.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Every file that was read or looked for, once each, starting with the model's own.
    pub fn inputs(&self) -> &[PathBuf] {
        &self.inputs
    }

    /// Writes the blob to a file, whole or not at all.
    ///
    /// # Errors
    ///
    /// If the file cannot be written, or is one of the [inputs](Self::inputs). The error names it.
    pub fn save(&self, path: impl AsRef<Path>) -> io::Result<()> {
        save::replace(path.as_ref(), self.bytes(), &self.inputs)
    }
}

impl fmt::Debug for Baked {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Baked")
            .field("length", &self.length)
            .field("warnings", &self.warnings)
            .field("inputs", &self.inputs)
            .finish_non_exhaustive()
    }
}
