//! The inside of a BML block, and of a scene that has one.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    footlights_fuzz::read(format!("<bml>{text}</bml>").as_bytes());
    footlights_fuzz::read(format!("<scene width=\"8\" depth=\"5\">{text}<bml/></scene>").as_bytes());
});
