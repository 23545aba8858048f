//! The city, with each saving.

use smalti::Stats;
use smalti_demos::internal::{City, Savings};
use smalti_tests::picture::{Picture, Setup, assert_identical, lit_pixels};
use smalti_tests::stored;

use crate::stage::render;

fn frame(city: &City, view: usize) -> (Picture, Stats) {
    city.frame(&City::VIEWS[view], |scene| {
        render(Setup::new(stored::SIZE), scene)
    })
}

fn differing(a: &Picture, b: &Picture) -> usize {
    a.pixels().zip(b.pixels()).filter(|(a, b)| a != b).count()
}

#[test]
fn culling_changes_no_pixel_and_sorting_only_ties() {
    let culling = Savings::BOUNDS | Savings::SKIP_HIDDEN | Savings::HINTS | Savings::QUERY;
    for order in [Savings::NONE, Savings::NEAREST_FIRST, Savings::BY_STATE] {
        let culled = City::new(order | culling);
        for view in [0, 0, 1, 2, 3, 3, 0] {
            let (expected, _) = frame(&City::new(order), view);
            assert!(lit_pixels(&expected) > 40_000);
            assert_identical("city", &expected, &frame(&culled, view).0);
            let ties = differing(&expected, &frame(&City::new(Savings::NONE), view).0);
            assert!(ties < 20, "{ties} pixels from view {view}");
        }
    }
}

#[test]
fn each_saving_pays_in_the_street() {
    let stats = |savings| {
        let city = City::new(savings);
        frame(&city, 0);
        frame(&city, 0).1
    };
    let plain = stats(Savings::NONE);
    assert!(stats(Savings::BOUNDS).clusters < plain.clusters);
    assert!(2 * stats(Savings::DETAIL).vertices < plain.vertices);

    let hidden = Savings::NEAREST_FIRST | Savings::SKIP_HIDDEN;
    assert!(2 * stats(hidden).vertices < plain.vertices);
    let groups = hidden | Savings::BOUNDS;
    let (unhinted, hinted) = (stats(groups), stats(groups | Savings::HINTS));
    assert!(hinted.bin_entries < unhinted.bin_entries);
}
