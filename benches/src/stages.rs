//! Which stage of the pipeline an instruction serves, by the source file that it came from.

use std::path::Path;

use addr2line::Loader;
use anyhow::{Result, anyhow};
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(into = "&str")]
pub enum Stage {
    CullAndBin,
    Vertex,
    SetUp,
    Spans,
    Clear,
}

impl Stage {
    pub const ALL: [Self; 5] = [
        Self::CullAndBin,
        Self::Vertex,
        Self::SetUp,
        Self::Spans,
        Self::Clear,
    ];

    /// Modules of `smalti`, each with all that is in it.
    ///
    /// One that is not listed, such as `math`, `view` or `materials`, works for several stages and
    /// counts towards its caller's.
    fn modules(self) -> &'static [&'static str] {
        match self {
            Self::CullAndBin => &[
                "bin",
                "cursor",
                "cull",
                "draw/culler",
                "draw/pass",
                "draw/site",
                "view/cone",
            ],
            Self::Vertex => &[
                "draw/visit",
                "raster/marks",
                "raster/sift",
                "raster/vertices",
            ],
            Self::SetUp => &[
                "clip",
                "raster/affine",
                "raster/curved",
                "raster/edges",
                "raster/faces",
                "raster/fan",
                "raster/lanes",
                "raster/level",
                "raster/paths",
                "raster/perspective",
                "raster/segments",
                "raster/small",
                "raster/weights",
            ],
            Self::Spans => &[
                "draw/shade",
                "draw/staged",
                "kernels",
                "raster/dots",
                "stretch",
            ],
            Self::Clear => &["simd/bulk"],
        }
    }

    fn of_module(module: &str) -> Option<Self> {
        let holds = |outer: &&str| Path::new(module).starts_with(outer);
        Self::ALL
            .into_iter()
            .find(|stage| stage.modules().iter().any(holds))
    }

    fn of_file(file: &str) -> Option<Self> {
        let file = file.replace('\\', "/");
        Self::of_module(file.rsplit_once("core/src/")?.1.strip_suffix(".rs")?)
    }

    fn of_symbol(name: &str) -> Option<Self> {
        let path = name.strip_prefix("smalti::")?;
        match path.split("::").collect::<Vec<_>>()[..] {
            // A back end's stage is named after the module of its scalar form.
            ["raster", "asm", _, "dots", ..] => Self::of_module("raster/dots"),
            _ => Self::of_module(&path.replace("::", "/")),
        }
    }
}

impl From<Stage> for &str {
    fn from(stage: Stage) -> Self {
        match stage {
            Stage::CullAndBin => "cull and bin",
            Stage::Vertex => "vertex",
            Stage::SetUp => "set-up",
            Stage::Spans => "spans",
            Stage::Clear => "clear",
        }
    }
}

/// A firmware's line tables and inline frames.
pub struct Sources(Loader);

impl Sources {
    pub fn load(elf: &Path) -> Result<Self> {
        let loader = Loader::new(elf).map_err(|error| anyhow!("{}: {error}", elf.display()))?;
        Ok(Self(loader))
    }

    /// That of the innermost inlined function that has one. Assembly has only its `symbol`.
    pub fn stage_at(&self, address: u32, symbol: &str) -> Result<Option<Stage>> {
        let frames = self.0.find_frames(address.into());
        let mut frames = frames.map_err(|error| anyhow!("{address:#x}: {error}"))?;
        while let Some(frame) = frames.next()? {
            if let Some(stage) = frame.location.and_then(|it| Stage::of_file(it.file?)) {
                return Ok(Some(stage));
            }
        }
        Ok(Stage::of_symbol(symbol))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_has_the_stage_of_its_module_or_of_one_around_it() {
        assert_eq!(
            Stage::of_file("/a/core/src/bin.rs"),
            Some(Stage::CullAndBin)
        );
        assert_eq!(
            Stage::of_file(r"C:\core\src\kernels\dsp\mod.rs"),
            Some(Stage::Spans)
        );
        assert_eq!(Stage::of_file("/a/core/src/math/wide.rs"), None);
        assert_eq!(Stage::of_file("/a/core/src/binary.rs"), None);
    }

    #[test]
    fn assembly_has_the_stage_of_its_name() {
        assert_eq!(
            Stage::of_symbol("smalti::raster::asm::dsp::dots::two"),
            Some(Stage::Spans)
        );
        assert_eq!(Stage::of_symbol("__aeabi_memcpy4"), None);
    }
}
