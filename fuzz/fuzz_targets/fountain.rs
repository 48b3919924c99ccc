//! Text under a heading that makes it a screenplay.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    footlights_fuzz::read(format!("{text}\n\nINT. SHED\n").as_bytes());
});
