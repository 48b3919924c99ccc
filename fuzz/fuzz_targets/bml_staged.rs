//! The inside of a scene in BML, and its staging.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| footlights_fuzz::loaders::bml(text));
