//! A library's file, and a scene that is staged with it.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| footlights_fuzz::loaders::library(text));
