//! Text that ends with bold cues, which make it Markdown.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    footlights_fuzz::read(format!("{text}\n\n**ADA:** Go.\n\n**BEN:** No.\n").as_bytes());
});
