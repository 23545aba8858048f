//! Smalti through its public API, a file for each feature.

mod aiming;
mod blobs;
mod cameras;
mod coverage;
mod errors;
mod examples;
mod extremes;
mod faults;
mod flash;
mod formats;
mod materials;
mod maths;
mod models;
mod programs;
mod stored;
mod tiling;
