//! Text read and then understood, both as it is and as a direction in a play.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    footlights_fuzz::understand(text);
    footlights_fuzz::understand(&format!("ADA. Yes.\n\nBEN. No. [{text}]\n\nADA. Well.\n"));
});
