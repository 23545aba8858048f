//! Limits far above real use, checked before the memory that they guard is allocated.

use crate::error::Cause;

/// The most of something that a model may have.
#[derive(Clone, Copy)]
pub struct Limit {
    most: u64,
    unit: &'static str,
}

pub const FILE_BYTES: Limit = Limit::new(1 << 31, "bytes");
/// Every instance of a mesh counts.
pub const TRIANGLES: Limit = Limit::new(5_000_000, "triangles");
/// Of an OBJ's positions, of its normals and of its texture coordinates.
pub const VERTICES: Limit = Limit::new(15_000_000, "vertices");
/// Cutting a polygon into triangles takes more than linear time.
pub const POLYGON_CORNERS: Limit = Limit::new(16_384, "corners");
/// Over all the accessors that are read. A sparse one can be huge in a tiny file.
pub const ACCESSOR_ELEMENTS: Limit = Limit::new(80_000_000, "accessor elements");
pub const NODE_DEPTH: Limit = Limit::new(1024, "levels of nodes");
pub const IMAGE_PIXELS: Limit = Limit::new(8192 * 8192, "pixels");
pub const MODEL_PIXELS: Limit = Limit::new(4 * 8192 * 8192, "pixels of texture");

impl Limit {
    pub const fn new(most: u64, unit: &'static str) -> Self {
        Self { most, unit }
    }

    /// Refuses an `owner` that has `count` of the limited thing, if that is too many.
    pub fn check(self, owner: &str, count: u64) -> Result<(), Cause> {
        let Self { most, unit } = self;
        if count > most {
            return Err(Cause::TooLarge(format!(
                "{owner} has more than {most} {unit}"
            )));
        }
        Ok(())
    }
}
