//! The inputs that fuzzing has kept.

use std::fs;
use std::path::Path;

use smalti::Error;
use smalti_fuzz_checks::{blob, draws};

/// What `check` makes of each of a target's inputs.
fn replay<T>(target: &str, check: impl Fn(&[u8]) -> T) -> Vec<T> {
    let inputs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../inputs");
    let outcomes = fs::read_dir(inputs.join(target)).unwrap().map(|entry| {
        let path = entry.unwrap().path();
        // After a panic, the last line names the input.
        println!("{}", path.display());
        check(&fs::read(path).unwrap())
    });
    outcomes.collect()
}

#[test]
fn kept_streams_end_and_are_the_same_in_any_tiles() {
    let outcomes = replay("draws", draws::check);
    let drew = outcomes.iter().filter(|it| it.drawn > 0).count();
    assert!(drew > outcomes.len() / 2, "{drew} of {}", outcomes.len());
}

#[test]
fn kept_blobs_are_refused_or_are_the_same_in_any_tiles() {
    let outcomes = replay("blob", blob::check);
    assert!(
        outcomes.iter().any(|it| matches!(it, Ok(1..))),
        "none draws: fuzz again after a change to the format"
    );
    assert!(
        outcomes
            .iter()
            .any(|it| matches!(it, Err(Error::Corrupt(_))))
    );
}
