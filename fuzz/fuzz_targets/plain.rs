//! Text whose conventions are to be worked out.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    footlights_fuzz::read(text.as_bytes());
});
