//! Work that a frame shares out or leaves undone. None of it may change a pixel.

mod cores;
