//! Work that a frame shares out or leaves undone. None of it may change a pixel.

mod bounds;
mod city;
mod cores;
mod detail;
mod extremes;
mod hidden;
mod jumble;
mod queries;
mod runs;
mod sorting;
mod stage;
