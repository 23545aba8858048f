//! What the fuzz targets do with their bytes. A check panics if Smalti does, or if tiles or memory
//! change a picture. It needs no fuzzer, so that plain tests can replay what one has found.

pub mod blob;
pub mod draws;
mod frames;
