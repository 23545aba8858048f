//! Primitives, targets, texel formats and lights, where Mesa cannot be the judge.

mod assembly;
mod billboards;
mod blending;
mod emitting;
mod fragments;
mod hiding;
mod lights;
mod limits;
mod lines;
mod outputs;
mod points;
mod stage;
mod targets;
mod texels;
mod tiling;
mod wireframes;
