//! A fixed-point tile rasterizer for microcontroller displays.
#![no_std]

#[doc(hidden)]
#[path = "model/format.rs"]
pub mod format;
