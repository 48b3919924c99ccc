//! The inside of a TEI document.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    footlights_fuzz::read(format!("<TEI>{text}</TEI>").as_bytes());
});
