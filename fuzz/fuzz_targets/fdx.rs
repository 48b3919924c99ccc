//! The inside of a Final Draft document.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    footlights_fuzz::read(format!("<FinalDraft>{text}</FinalDraft>").as_bytes());
});
