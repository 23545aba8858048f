//! Any bytes are refused as a model, or else draw the same in any tiles.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // A refusal is as good as a picture: only a panic is a fault.
    let _ = smalti_fuzz_checks::blob::check(bytes);
});
