//! A saved performance, and all that is made from one.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| footlights_fuzz::loaders::performance(text));
