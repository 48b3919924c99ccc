//! The bytes as a PDF, and as the instructions on the pages of a sound one.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    footlights_fuzz::read(&[b"%PDF-", bytes].concat());
    footlights_fuzz::read(&footlights_fuzz::pdf(bytes));
});
