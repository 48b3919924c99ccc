//! A drama, and the start of a story of it.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| footlights_fuzz::loaders::drama(text));
