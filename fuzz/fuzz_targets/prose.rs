//! Text that ends with quoted speech, which makes it a story.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    footlights_fuzz::read(format!("{text}\n\n\"Go,\" said Ada.\n").as_bytes());
});
