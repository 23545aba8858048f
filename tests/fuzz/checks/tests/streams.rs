//! The `draws` target's check, on seeded random bytes.

use std::cell::RefCell;
use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use smalti_fuzz_checks::draws;

#[test]
fn any_stream_of_draws_ends_and_is_the_same_in_any_tiles() {
    let config = smalti_tests::random::seeded(4000);
    let cases = config.cases;
    let mut runner = TestRunner::new(config);
    // A seed is shorter to report than the bytes that it stands for.
    let outcomes = RefCell::new(Vec::new());
    let result = runner.run(&any::<u64>(), |seed| {
        let mut bytes = [0; 3072];
        fastrand::Rng::with_seed(seed).fill(&mut bytes);
        let outcome = draws::check(&bytes);
        outcomes.borrow_mut().push(outcome);
        Ok(())
    });
    result.unwrap();

    // Blank pictures are equal too, so most must show something, and each recipe must on its own.
    let mut outcomes = outcomes.into_inner();
    outcomes.retain(|outcome| outcome.drawn > 0);
    assert!(
        outcomes.len() > cases as usize / 2,
        "{} drew",
        outcomes.len()
    );
    let alone = outcomes.iter().filter(|outcome| outcome.recipes.len() == 1);
    let seen: BTreeSet<_> = alone.map(|it| (it.target, it.recipes[0])).collect();
    assert_eq!(seen.len(), draws::RECIPES, "only {seen:?} drew");
}
