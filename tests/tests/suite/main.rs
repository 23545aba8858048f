//! Smalti through its public API, a file for each feature.

mod aiming;
mod blobs;
mod cameras;
mod coverage;
mod errors;
mod extremes;
mod faults;
mod materials;
mod maths;
mod programs;
mod stored;
mod tiling;

use proptest::test_runner::{Config, RngSeed};

/// The same cases on every run, so that a failure needs no file to come back.
fn seeded(cases: u32) -> Config {
    Config {
        cases: smalti_tests::random::cases(cases),
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 300,
        ..Config::default()
    }
}
