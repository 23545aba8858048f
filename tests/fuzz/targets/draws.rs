//! Any stream of draws ends without a panic, and is the same in any tiles.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    smalti_fuzz_checks::draws::check(bytes);
});
